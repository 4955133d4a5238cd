//! The card that tells how the game has ended, and offers what comes next: first on the board, and then where the
//! game's buttons were.

use bevy_egui::egui::{Align2, Rect, Ui, vec2};
use egui_phosphor::regular as icon;
use visavis_cli::{Animation, Placing, Study};
use visavis_protocol::Rating;
use visavis_session::{Ask, Command, Situation};
use visavis_table::Verdict;
use visavis_view::{CountOut, Headline};

use super::{Go, Shown, Stage, offers};
use crate::{
    look::{
        Look, strips, theme,
        widgets::{self, Button},
    },
    probe,
    screens::setup::Purpose,
};

const WIDTH_ON_BOARD: f32 = 340.0;

#[derive(Clone, Copy, Default, PartialEq)]
enum Moment {
    /// The last move is still to be seen.
    Near,
    /// Since this time.
    Counting(f64),
    OnBoard,
    #[default]
    Past,
}

#[derive(Default)]
pub(super) struct ResultCard {
    /// Among the high scores.
    pub(super) placing: Option<Placing>,
    /// Before and after a rated game.
    pub(super) ratings: Option<(Rating, Rating)>,
    moment: Moment,
    pub(super) count: CountOut,
    /// Where it was drawn last. It stands on its lower edge, so the next frame needs its height.
    drawn: Option<Rect>,
}

impl ResultCard {
    pub(super) fn begin(&mut self) {
        self.moment = Moment::Near;
    }

    /// Tells whether it was on the board, or on its way there.
    pub(super) fn step_aside(&mut self) -> bool {
        self.count = CountOut::default();
        std::mem::take(&mut self.moment) != Moment::Past
    }

    /// The part of the board that it hides.
    pub(super) fn cover(&self) -> Option<Rect> {
        self.drawn.filter(|_| self.moment == Moment::OnBoard)
    }

    /// Takes its room off the foot of `column` once it has left the board.
    pub(super) fn show(
        &mut self,
        ui: &mut Ui,
        stage: &mut Stage<'_>,
        board: Rect,
        column: &mut Rect,
        shown: Shown<'_>,
        is_moving: bool,
    ) -> Option<Go> {
        let view = shown.view;
        let verdict = view.verdict.as_ref()?;
        if self.moment == Moment::Near && !is_moving {
            self.moment = Moment::Counting(stage.time);
        }
        if let Moment::Counting(since) = self.moment {
            let elapsed = if ui.preferences().animation == Animation::None { f64::MAX } else { stage.time - since };
            self.count = CountOut::new(view.game(), (1000.0 * elapsed) as u32);
            if !self.count.is_running {
                self.moment = Moment::OnBoard;
            }
            stage.pace.animate();
        }
        let height = self.drawn.map_or(160.0, |drawn| drawn.height());
        let rect = match self.moment {
            Moment::Near | Moment::Counting(_) => return None,
            Moment::Past => strips::take_bottom(column, height),
            Moment::OnBoard => {
                // Away from the last move.
                let last = view.plies.last().and_then(|ply| ply.mv.point()).zip(view.game().board());
                let is_below = last.is_some_and(|(last, board)| last.row < board.size() / 2);
                let side =
                    if is_below || view.game().dice().is_some() { Align2::CENTER_BOTTOM } else { Align2::CENTER_TOP };
                side.align_size_within_rect(vec2(WIDTH_ON_BOARD, height), board.shrink(board.width() * 0.07))
            }
        };
        let (go, drawn) = widgets::within(ui, "result", rect, |ui| (self.show_card(ui, verdict, shown), ui.min_rect()));
        probe::note(ui, "notice-result", drawn);
        if self.drawn.replace(drawn).is_none_or(|before| (before.height() - drawn.height()).abs() > 0.5) {
            stage.pace.animate();
        }
        if go.is_some() {
            self.step_aside();
        }
        go
    }

    fn show_card(&mut self, ui: &mut Ui, verdict: &Verdict, shown: Shown<'_>) -> Option<Go> {
        let view = shown.view;
        let is_on_board = self.moment == Moment::OnBoard;
        let headline = Headline::new(view, verdict);
        let ink = match headline {
            Headline::YouWin => ui.colors().success,
            Headline::YouLose => ui.colors().warning,
            _ => ui.colors().accent,
        };
        let title = if self.placing == Some(Placing(1)) { t!(ui, "record") } else { headline.text(ui.words()) };
        let (outline, padding, size) = if is_on_board { (ink, 16, 30.0) } else { (ui.colors().border, 8, 19.0) };
        widgets::card(ui, outline, padding, |ui| {
            ui.spacing_mut().item_spacing.y = if is_on_board { theme::GAP } else { 4.0 };
            let corner = Align2::RIGHT_TOP.align_size_within_rect(vec2(28.0, 28.0), ui.max_rect());
            if is_on_board
                && widgets::within(ui, "close", corner, |ui| Button::symbol("result-close", icon::X).show(ui))
            {
                self.step_aside();
                ui.request_repaint();
            }
            ui.scope(|ui| {
                ui.set_max_width(ui.available_width() - if is_on_board { 30.0 } else { 0.0 });
                widgets::text(ui, title, theme::strong(size), ink);
            });
            widgets::text(
                ui,
                visavis_view::reason_text(view, verdict, ui.words()),
                theme::regular(13.5),
                ui.colors().text,
            );
            if let Some(placing) = &self.placing {
                widgets::hint(ui, t!(ui, "high-score-place", place = placing.0));
            }
            if let Some((before, after)) = self.ratings {
                let change = format!("{:+}", i32::from(after.points) - i32::from(before.points));
                widgets::hint(ui, t!(ui, "rating-change", rating = after.to_string(), change = change));
            }
            show_buttons(ui, shown)
        })
    }
}

type Choice = Option<(Button, Go)>;

/// The next game, and another way on.
fn ways_on(situation: &Situation, shown: Shown<'_>) -> (Choice, Choice) {
    let view = shown.view;
    if situation.queue.is_some() && (situation.is_between_guests() || situation.absence.is_some()) {
        return (None, None);
    }
    if situation.absence.is_some() || situation.tournament_at_board().is_some() {
        let way_out = if situation.lobby.is_some() { Button::new("go-lobby") } else { Button::new("go-home") };
        return (None, Some((way_out, Go::Home)));
    }
    let (again, other) = if view.terms.setup.variant.is_solo() {
        (Button::new("new-game"), (Button::new("high-scores"), Go::Scores))
    } else {
        let purpose = Purpose::Propose(view.terms.setup, view.near_seat(), situation.computer.clone());
        (Button::new("rematch"), (Button::new("other-game"), Go::Setup(purpose)))
    };
    let again = again.primary().enabled(situation.offers.is_empty());
    (Some((again, Go::Command(Command::Offer(Ask::Next(view.rematch))))), Some(other))
}

fn show_buttons(ui: &mut Ui, shown: Shown<'_>) -> Option<Go> {
    let live = shown.live.filter(|_| shown.is_player());
    let (again, other) = live.map_or((None, None), |live| ways_on(&live.situation, shown));
    let mut go = None;
    ui.horizontal(|ui| {
        if let Some((button, target)) = again
            && button.width((ui.available_width() - theme::GAP) / 2.0).show(ui)
        {
            go = Some(target);
        }
        if Button::new("review").width(ui.available_width()).show(ui) {
            go = Some(shown.review());
        }
    });
    if live.is_some_and(|live| offers::show(ui, live, shown.view)) {
        return go;
    }
    ui.allocate_ui(vec2(ui.available_width(), offers::HEIGHT), |ui| {
        ui.horizontal_centered(|ui| {
            let mut save = Button::new("save-go").icon(icon::FLOPPY_DISK).width(ui.available_width());
            if let Some((button, target)) = other {
                save = Button::symbol("save-go", icon::FLOPPY_DISK);
                if button.width(ui.available_width() - 28.0 - theme::GAP).show(ui) {
                    go = Some(target);
                }
            }
            if save.probed_as("save").show(ui) {
                go = Some(Go::Save(Box::new(Study::from(shown.view))));
            }
        })
    });
    if let Some(answer) = live.and_then(|live| offers::answer(ui, live)) {
        widgets::hint(ui, answer);
    }
    go
}
