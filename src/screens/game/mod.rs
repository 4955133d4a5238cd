//! The game screen: for playing, watching and replaying alike.

mod absence;
mod actions;
mod board;
mod chat;
mod dialogs;
mod guidance;
mod keys;
pub(super) mod layout;
mod move_input;
mod moves;
mod notices;
mod players;
mod remarks;
mod result;

use bevy_egui::egui::{Align2, Rect, ScrollArea, Sense, Ui, vec2};
use visavis_app::{AppError, Placing, Preferences, Study};
use visavis_client::{Change, Command, Event, Holder, MatchView, Situation};
use visavis_net::FromLobby;
use visavis_panels::broadcast::{Analysis, Position};
use visavis_rules::{Kind, Move, Point};
use visavis_table::Seat;

use self::{
    absence::AbsenceCard,
    actions::StudyTool,
    board::Board,
    chat::ChatPanel,
    dialogs::{Dialog, Dialogs},
    layout::Layout,
    move_input::MoveInput,
    moves::MoveList,
    remarks::Remarks,
    result::ResultCard,
};
use super::{Go, Stage, lobby::Beside, queue::QueuePanel};
use crate::{
    live::Live,
    look::{Look, strips, theme, widgets},
    words::{Explain, Words},
};

/// Lays its parts out, and passes on what one of them means for another.
#[derive(Default)]
pub struct GameScreen {
    board: Board,
    input: MoveInput,
    moves: MoveList,
    chat: ChatPanel,
    remarks: Remarks,
    result: ResultCard,
    absence: AbsenceCard,
    dialogs: Dialogs,
    pub(super) queue: QueuePanel,
}

/// The match on the screen, and its client unless it is a replay.
#[derive(Clone, Copy)]
struct Shown<'a> {
    view: &'a MatchView,
    live: Option<&'a Live>,
    lobby: &'a Beside,
}

impl<'a> Shown<'a> {
    fn send(self, command: Command) {
        if let Some(live) = self.live {
            live.send(command);
        }
    }

    fn situation(self) -> Option<&'a Situation> {
        self.live.map(|live| &live.situation)
    }

    fn is_player(self) -> bool {
        self.live.is_some() && self.view.holder != Holder::Spectator
    }

    /// Whether leaving would interrupt a game of the player's own.
    fn is_playing(self) -> bool {
        self.is_player() && self.view.verdict.is_none()
    }

    /// Whether the player watches a game that is not their own, from another program either.
    fn is_onlooker(self) -> bool {
        let is_in_it = |live: &Live| self.view.terms.players.iter().any(|player| player.key == live.key);
        self.view.holder == Holder::Spectator && self.live.is_some_and(|live| !is_in_it(live))
    }

    fn is_networked(self) -> bool {
        self.live.is_some() && !self.view.is_local
    }

    /// Whoever is at the other end of the link.
    fn peer_name(self) -> &'a str {
        self.view.name(self.view.holder.seat().map_or(Seat::Zero, Seat::other)).as_str()
    }
}

impl GameScreen {
    pub fn complaint(&self) -> Option<&str> {
        self.remarks.text()
    }

    /// For the stream: none while the match is shown as it stands. `view` is disguised already.
    pub fn analysis(&self, view: &MatchView, words: Words) -> Option<Analysis> {
        let plies = self.moves.plies_shown(view);
        let marks = self.board.marks.on(view.game_after(plies));
        (plies < view.plies.len() || !marks.is_empty()).then(|| Analysis {
            position: Position::of_match(view, plies, marks),
            near: view.color_of(view.near_seat()),
            details: t!(words, "review-after", number = plies.to_string(), total = view.plies.len().to_string()),
            chance: None,
        })
    }

    /// Opens the question about leaving, unless there is nothing to lose or it is open already.
    pub fn ask_before_exit(&mut self, live: &Live) -> bool {
        let question = Dialog::Leave { exit: true };
        let is_at_stake =
            |view: &MatchView| view.holder != Holder::Spectator && view.verdict.is_none() && !view.is_slow();
        let playing = live.situation.view.as_deref().is_some_and(is_at_stake);
        if !playing || self.dialogs.is_showing(question) {
            return false;
        }
        self.dialogs.open(question);
        true
    }

    pub fn notice(
        &mut self,
        event: &Event,
        placing: Result<Option<Placing>, AppError>,
        preferences: &Preferences,
        time: f64,
    ) {
        match event {
            Event::Match(Change::Started, _) => {
                *self = Self { chat: std::mem::take(&mut self.chat), ..Self::default() }
            }
            Event::Match(change @ (Change::Moved | Change::TakenBack), view) => {
                if self.input.is_advising() {
                    self.remarks.clear_passing();
                }
                self.input.start_turn(view);
                if *change == Change::TakenBack {
                    self.moves.look_at(self.moves.plies_shown(view), view);
                }
            }
            Event::Match(Change::Ended, _) => self.input.cancel(),
            Event::Lobby(FromLobby::Rated { before, after, .. }) => self.result.ratings = Some((*before, *after)),
            _ => {}
        }
        self.remarks.notice(event, preferences, time);
        match placing {
            Ok(Some(placing)) => self.result.placing = Some(placing),
            Ok(None) => {}
            Err(error) => self.remarks.warn(error.explain(Words::new(preferences))),
        }
    }

    pub(super) fn show(
        &mut self,
        ui: &mut Ui,
        stage: &mut Stage<'_>,
        view: &MatchView,
        mut live: Option<&mut Live>,
        lobby: &Beside,
    ) -> Option<Go> {
        let layout = Layout::new(ui.max_rect());
        let has_two_columns = layout.second.is_some();
        if let Some(live) = &mut live
            && (has_two_columns || self.chat.is_in_front)
        {
            live.unread = 0;
        }
        let shown = Shown { view, live: live.as_deref(), lobby };
        self.follow_hint(ui, view, stage.time);
        let is_covered = self.dialogs.covers(ui);
        if let Some(point) = self.board.show(ui, stage, layout.board, shown, &self.moves, &mut self.input, is_covered) {
            self.input.cursor = None;
            self.click(ui, point, shown, stage.time);
            stage.pace.animate();
        }

        let mut column = players::show(ui, stage, layout.first, shown, self.moves.plies_shown(view), has_two_columns);
        let mut go = widgets::within(ui, "title", strips::take_top(&mut column, 62.0), |ui| self.show_title(ui, shown));
        if shown.is_playing() {
            actions::show_actions(
                ui,
                strips::take_bottom(&mut column, theme::CONTROL_HEIGHT),
                shown,
                &mut self.dialogs,
            );
        }
        if view.is_local || view.verdict.is_some() || shown.is_onlooker() {
            go =
                self.show_study_tools(ui, stage, strips::take_bottom(&mut column, theme::CONTROL_HEIGHT), shown).or(go);
        }
        let mut beside = layout.second.unwrap_or(column);
        go = self.show_notices(ui, stage, &mut beside, shown).or(go);
        match shown.live.filter(|_| shown.is_networked()) {
            Some(live) if has_two_columns => {
                self.moves.show(ui, column, view);
                self.chat.show(ui, beside, live, &mut self.remarks, stage.time);
            }
            None if has_two_columns => {
                self.moves.show(ui, column, view);
                show_rules_in_brief(ui, beside, view.terms.setup.variant.kind());
            }
            Some(live) => {
                self.chat.show_tabs(ui, strips::take_top(&mut beside, 28.0), live);
                if self.chat.is_in_front {
                    self.chat.show(ui, beside, live, &mut self.remarks, stage.time);
                } else {
                    self.moves.show(ui, beside, view);
                }
            }
            None => self.moves.show(ui, beside, view),
        }
        self.take_keys(ui, shown, stage.time);
        if shown.live.is_none() && widgets::escape_goes_back(ui) {
            go = go.or(Some(Go::Back));
        }
        self.remarks.wake_for_end(stage);
        if let Some(live) = shown.live {
            self.queue.show_dialogs(ui, live);
        }
        self.dialogs.show(ui, shown).or(go)
    }

    fn click(&mut self, ui: &Ui, point: Point, shown: Shown<'_>, time: f64) {
        if shown.live.is_none() {
            self.remarks.say(t!(ui, "replay-only"), time);
        } else if self.moves.is_looking_back() {
            self.moves.return_to_present();
            self.remarks.say(t!(ui, "back-at-present"), time);
        } else {
            self.remarks.clear_passing();
            self.input.place(ui, point, shown);
        }
    }

    fn follow_hint(&mut self, ui: &Ui, view: &MatchView, time: f64) {
        let Some(best) = self.input.take_hint(view) else { return };
        if let Move::Place(_) = best {
            self.moves.return_to_present();
        }
        self.remarks.say(t!(ui, "hint-given", what = ui.words().advice(view.game(), best)), time);
    }

    fn show_study_tools(&mut self, ui: &mut Ui, stage: &Stage<'_>, rect: Rect, shown: Shown<'_>) -> Option<Go> {
        match actions::show_study_tools(ui, rect, shown)? {
            StudyTool::Review => Some(Go::Review(Box::new(Study::from(shown.view)))),
            StudyTool::Save => Some(Go::Save(Box::new(Study::from(shown.view)))),
            StudyTool::Hint => {
                self.input.ask_for_hint(shown.view, stage);
                self.remarks.say(t!(ui, "thinking"), stage.time);
                None
            }
        }
    }

    fn show_title(&mut self, ui: &mut Ui, shown: Shown<'_>) -> Option<Go> {
        let view = shown.view;
        let width = ui.available_width();
        let mut rect = ui.allocate_exact_size(ui.available_size(), Sense::hover()).0;
        let head = rect.with_max_y(rect.top() + 28.0);
        let (go, used) = actions::show_tools(ui, head, shown, &mut self.dialogs);
        let name = ui.words().game_name(view.terms.setup.variant.kind());
        widgets::paint_line(
            ui,
            head.left_center(),
            Align2::LEFT_CENTER,
            &name,
            theme::strong(theme::HEADING),
            ui.colors().text,
            width - used,
        );
        rect.min.y = head.bottom() + 2.0;
        for line in [ui.words().setup_details(&view.terms.setup), ui.words().series(view)] {
            widgets::paint_line(
                ui,
                rect.min,
                Align2::LEFT_TOP,
                &line,
                theme::regular(theme::SMALL),
                ui.colors().muted,
                width,
            );
            rect.min += vec2(0.0, 17.0);
        }
        go
    }
}

/// Stands where the chat would, in a game without one.
fn show_rules_in_brief(ui: &mut Ui, rect: Rect, kind: Kind) {
    if rect.height() > 120.0 {
        ui.painter().rect_filled(rect, theme::RADIUS, ui.colors().panel);
        widgets::within(ui, "brief", rect.shrink(12.0), |ui| {
            widgets::heading(ui, t!(ui, "rules"));
            ScrollArea::vertical().show(ui, |ui| widgets::body(ui, ui.words().get(&format!("rules-{kind}"))));
        });
    }
}
