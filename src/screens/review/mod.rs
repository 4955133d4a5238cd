//! Going over a game with the computer.

mod board;
mod commentary;
mod graph;

use bevy_egui::egui::{Align, Align2, Key, Layout as Direction, Rect, ScrollArea, Ui, UiBuilder};
use egui_phosphor::regular as icon;
use visavis_app::{Analyst, HINT_TIME, Mistake, Study};
use visavis_bots::Analysis;
use visavis_client::{Holder, MatchView};
use visavis_rules::{Color, Game, Keep, Move};

use super::{Go, Stage, game::layout::Layout, page::Page};
use crate::{
    boards::{Motion, marks::Marks},
    look::{
        Look, strips, theme,
        widgets::{self, Button},
    },
    pace::Waker,
    probe,
    words::Explain,
};

/// A move that was not played, and what comes of it.
struct Trial {
    mv: Move,
    game: Game,
    analyst: Analyst,
}

pub struct Review {
    study: Study,
    analyst: Analyst,
    /// With the progress at which they were found. Judging every move is too slow for each frame.
    mistakes: (f32, Vec<Mistake>),
    waker: Waker,
    /// How many of the game's moves are on the board.
    position: usize,
    /// These follow them.
    trials: Vec<Trial>,
    motion: Motion,
    keep: Keep,
    /// About the last click.
    remark: Option<String>,
    marks: Marks,
    /// Whose card the stream has below.
    near: Color,
    /// Whether going back leads to a game that is being watched.
    is_beside_live_game: bool,
    streams_evaluation: bool,
}

impl Review {
    /// `live` is the match at the board from which the player has come.
    pub fn new(study: Study, live: Option<&MatchView>, waker: Waker) -> Self {
        let wake = waker.clone();
        let analyst = Analyst::of_game(&study, move || wake());
        let position = study.moves().len();
        Self {
            study,
            analyst,
            mistakes: (0.0, Vec::new()),
            waker,
            position,
            trials: Vec::new(),
            motion: Motion::default(),
            keep: Keep::NONE,
            remark: None,
            marks: Marks::default(),
            near: live.map_or(Color::Black, |view| view.color_of(view.near_seat())),
            is_beside_live_game: live.is_some_and(|view| view.holder == Holder::Spectator),
            streams_evaluation: false,
        }
    }

    fn game(&self) -> &Game {
        self.trials.last().map_or(self.study.position(self.position), |trial| &trial.game)
    }

    fn analysis(&self) -> Option<Analysis> {
        self.trials.last().map_or(self.analyst.get(self.position), |trial| trial.analyst.get(0))
    }

    fn name(&self, ui: &Ui, final_color: Color) -> String {
        ui.words().player(self.study.record(), final_color)
    }

    fn look_at(&mut self, position: usize) {
        self.position = position.min(self.study.moves().len());
        self.trials = Vec::new();
        self.remark = None;
        self.keep = self.game().dice().map_or(Keep::NONE, |dice| dice.kept());
    }

    fn step_back(&mut self) {
        self.remark = None;
        if self.trials.pop().is_none() {
            self.look_at(self.position.saturating_sub(1));
        }
    }

    fn try_move(&mut self, ui: &Ui, mv: Move) {
        let mut game = self.game().clone();
        self.remark = None;
        if let Err(illegal) = game.play(mv) {
            self.remark = Some(illegal.explain(ui.words()));
        } else if let Some(points) = visavis_bots::points_given_away(self.game(), mv) {
            // There is no telling what the dice would have done next.
            self.remark = Some(t!(
                ui,
                "review-costs",
                what = ui.words().advice(self.game(), mv),
                points = format!("{points:.1}")
            ));
        } else if self.trials.is_empty() && self.study.moves().get(self.position) == Some(&mv) {
            self.look_at(self.position + 1);
        } else {
            let wake = self.waker.clone();
            self.trials.push(Trial {
                mv,
                analyst: Analyst::start(vec![game.clone()], HINT_TIME, move || wake()),
                game,
            });
        }
    }

    pub(super) fn show(&mut self, ui: &mut Ui, stage: &mut Stage<'_>, page: Page<'_>) -> Option<Go> {
        let Layout { board, mut first, second } = Layout::new(ui.max_rect());
        let progress = self.analyst.progress();
        for trial in &mut self.trials {
            trial.analyst.progress();
        }
        if progress > self.mistakes.0 {
            self.mistakes = (progress, self.analyst.mistakes(&self.study));
        }
        let mistakes = self.mistakes.1.clone();
        let mut go = self.show_title(ui, strips::take_top(&mut first, 34.0));
        widgets::within(ui, "stepper", strips::take_bottom(&mut first, 28.0), |ui| self.show_stepper(ui));
        self.show_graph(ui, strips::take_top(&mut first, if second.is_some() { 170.0 } else { 104.0 }), &mistakes);
        widgets::within(ui, "findings", first, |ui| {
            ScrollArea::vertical().show(ui, |ui| {
                page.show_banner(ui);
                go = self.show_commentary(ui).or(go.take());
                self.show_position(ui);
                match second {
                    Some(_) => self.show_summary(ui),
                    None => self.show_mistakes(ui, &mistakes, progress),
                }
                if second.is_none() {
                    self.show_summary(ui);
                }
            })
        });
        if let Some(second) = second {
            widgets::within(ui, "mistakes", second, |ui| self.show_mistakes(ui, &mistakes, progress));
        }
        self.show_board(ui, stage, board);
        go.or(self.take_keys(ui))
    }

    fn show_title(&self, ui: &mut Ui, rect: Rect) -> Option<Go> {
        let ui = &mut ui.new_child(UiBuilder::new().max_rect(rect).layout(Direction::right_to_left(Align::Center)));
        ui.spacing_mut().item_spacing.x = 2.0;
        let back = Button::symbol("back", icon::SIGN_OUT).show(ui).then_some(Go::Back);
        let save =
            Button::symbol("save-title", icon::FLOPPY_DISK).show(ui).then(|| Go::Save(Box::new(self.study.clone())));
        let font = theme::strong(theme::HEADING);
        widgets::paint_line(
            ui,
            rect.left_center(),
            Align2::LEFT_CENTER,
            &t!(ui, "review"),
            font,
            ui.colors().text,
            rect.width() - 64.0,
        );
        back.or(save)
    }

    fn show_summary(&self, ui: &mut Ui) {
        widgets::heading(ui, ui.words().pairing(self.study.record()));
        widgets::hint(ui, ui.words().record_details(self.study.record(), self.study.outcome().as_ref()));
    }

    fn show_position(&mut self, ui: &mut Ui) {
        let is_trial = !self.trials.is_empty();
        widgets::card(ui, if is_trial { ui.colors().accent } else { ui.colors().border }, 12, |ui| {
            let game = self.game();
            widgets::heading(ui, self.heading(ui.words()));
            let finding = match (game.to_move(), self.analysis()) {
                (None, _) => t!(ui, "result-over"),
                (Some(_), None) => t!(ui, "thinking"),
                (Some(color), Some(analysis)) => ui.words().finding(game, color, &analysis),
            };
            probe::note(ui, if self.analysis().is_some() { "finding" } else { "no-finding" }, ui.min_rect());
            widgets::text(ui, finding, theme::regular(13.5), ui.colors().text);
            widgets::hint(ui, self.remark.clone().unwrap_or_else(|| t!(ui, "review-try")));
            let mut others = game.legal_moves();
            others.retain(|mv| matches!(mv, Move::Pass | Move::Choose(_)));
            let others: Vec<_> = others
                .into_iter()
                .map(|mv| (Button::labeled("review-other", ui.words().advice(game, mv)), mv))
                .collect();
            if !others.is_empty()
                && let Some(mv) = widgets::button_row(ui, others)
            {
                self.try_move(ui, mv);
            }
            if is_trial && Button::new("review-return").primary().width(ui.available_width()).show(ui) {
                self.look_at(self.position);
            }
        });
    }

    fn show_mistakes(&mut self, ui: &mut Ui, mistakes: &[Mistake], progress: f32) {
        widgets::heading(ui, t!(ui, "review-mistakes"));
        for (mistake, index) in mistakes.iter().zip(1..) {
            let game = self.study.position(mistake.position);
            let loss = if game.dice().is_some() {
                format!("−{:.1}", mistake.loss)
            } else {
                format!("−{:.0}%", 100.0 * mistake.loss)
            };
            let title = format!("{}. {} ({loss})", mistake.position + 1, ui.words().advice(game, mistake.played));
            let better = t!(
                ui,
                "review-better",
                name = self.name(ui, mistake.by),
                what = ui.words().advice(game, mistake.better)
            );
            let row = widgets::ListRow::new(ui, 50.0, mistake.position, mistake.position == self.position);
            let look = Button::symbol("review-look", icon::MAGNIFYING_GLASS).probed_as(&format!("mistake-{index}"));
            if row.finish(ui, &title, &better, |ui| look.show(ui)) {
                self.look_at(mistake.position);
            }
        }
        if progress < 1.0 {
            widgets::hint(ui, t!(ui, "review-progress", percent = (100.0 * progress) as u8));
        } else {
            if mistakes.is_empty() {
                widgets::hint(ui, t!(ui, "review-flawless"));
            }
            probe::note(ui, "review-done", ui.min_rect());
        }
    }

    fn show_stepper(&mut self, ui: &mut Ui) {
        let may_go_back = self.position + self.trials.len() > 0;
        let may_go_on = self.position < self.study.moves().len();
        let width = (ui.available_width() - 3.0 * theme::GAP) / 4.0;
        ui.horizontal_centered(|ui| {
            let mut step = |id, icon, enabled| Button::symbol(id, icon).enabled(enabled).width(width).show(ui);
            if step("step-first", icon::CARET_LINE_LEFT, may_go_back) {
                self.look_at(0);
            }
            if step("step-back", icon::CARET_LEFT, may_go_back) {
                self.step_back();
            }
            if step("step-forward", icon::CARET_RIGHT, may_go_on) {
                self.look_at(self.position + 1);
            }
            if step("step-last", icon::CARET_LINE_RIGHT, may_go_on) {
                self.look_at(usize::MAX);
            }
        });
    }

    fn take_keys(&mut self, ui: &Ui) -> Option<Go> {
        if ui.memory(|memory| memory.top_modal_layer().is_some()) {
            return None;
        }
        let pressed = |key| ui.input(|input| input.num_presses(key));
        if ui.memory(|memory| memory.focused().is_none()) {
            for _ in 0..pressed(Key::ArrowLeft) {
                self.step_back();
            }
            for _ in 0..pressed(Key::ArrowRight) {
                self.look_at(self.position + 1);
            }
            if pressed(Key::Home) + pressed(Key::ArrowUp) > 0 {
                self.look_at(0);
            }
            if pressed(Key::End) + pressed(Key::ArrowDown) > 0 {
                self.look_at(usize::MAX);
            }
            if pressed(Key::Space) > 0
                && let Some(analysis) = self.analysis()
            {
                self.try_move(ui, analysis.best);
            }
        }
        widgets::escape_goes_back(ui).then_some(Go::Back)
    }
}
