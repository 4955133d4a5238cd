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
mod offers;
mod players;
mod remarks;
mod result;

use bevy_egui::egui::{Align2, Rect, Sense, Ui, vec2};
use visavis_cli::{AppError, HighScores, Placing, Preferences, Study};
use visavis_protocol::FromLobby;
use visavis_rules::Point;
use visavis_session::{Change, Command, Event, Holder, MatchView, Situation};
use visavis_view::{
    broadcast::{Analysis, Position},
    move_number,
};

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

const TABS_HEIGHT: f32 = 28.0;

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
        self.view.peer_name().as_str()
    }

    fn review(self) -> Go {
        Go::Review(Box::new(self.view.into()))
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
            details: t!(
                words,
                "review-after",
                number = move_number(view, plies),
                total = move_number(view, usize::MAX)
            ),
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
        live: &Live,
        time: f64,
    ) {
        if let Some(mv) = self.input.premove.hear(event) {
            live.send(Command::Play(mv));
        }
        match event {
            Event::Match(Change::Started, _) => {
                *self = Self { chat: std::mem::take(&mut self.chat), ..Self::default() }
            }
            Event::Match(change @ (Change::Moved | Change::TakenBack), view) => {
                self.input.start_turn(view);
                if *change == Change::TakenBack {
                    self.moves.look_at(self.moves.plies_shown(view), view);
                }
            }
            Event::Match(Change::Ended, _) => {
                self.input.cancel();
                self.result.begin();
            }
            Event::Problem(_) => self.input.take_refusal(),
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
        let has_chat = live.is_some() && !view.is_local;
        let layout = Layout::of(ui, has_chat);
        let has_two_columns = layout.second.is_some();
        if let Some(live) = &mut live
            && (has_two_columns || self.chat.is_in_front)
        {
            live.unread = 0;
        }
        let shown = Shown { view, live: live.as_deref(), lobby };
        self.follow_hint(ui, view, stage.time);
        self.show_board(ui, stage, layout.board, shown);

        let is_roomy = has_two_columns || (!has_chat && layout.first.height() > 650.0);
        let mut column = players::show(ui, stage, layout.first, shown, self.moves.plies_shown(view), is_roomy);
        // While offers have a strip, the series stands there.
        let has_strip = has_chat && shown.is_playing();
        let title = strips::take_top(&mut column, if has_strip { 45.0 } else { 62.0 });
        let mut go = widgets::within(ui, "title", title, |ui| self.show_title(ui, shown, !has_strip));
        go = self.show_buttons(ui, stage, layout.board, &mut column, shown).or(go);
        go = self.show_lists(ui, stage, column, layout.second, shown).or(go);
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

    fn show_board(&mut self, ui: &mut Ui, stage: &mut Stage<'_>, rect: Rect, shown: Shown<'_>) {
        if self.moves.is_looking_back() {
            self.result.step_aside();
        }
        let is_covered = self.dialogs.covers(ui);
        if let Some(point) =
            self.board.show(ui, stage, rect, shown, &self.moves, &mut self.input, &self.result, is_covered)
        {
            self.input.cursor = None;
            if !self.result.step_aside() {
                self.click(ui, point, shown, stage.time);
            }
            stage.pace.animate();
        }
    }

    /// Takes their room off the foot of `column`.
    fn show_buttons(
        &mut self,
        ui: &mut Ui,
        stage: &mut Stage<'_>,
        board: Rect,
        column: &mut Rect,
        shown: Shown<'_>,
    ) -> Option<Go> {
        if shown.view.verdict.is_some() {
            return self.result.show(ui, stage, board, column, shown, self.board.motion.is_moving());
        }
        if shown.is_playing() {
            actions::show_actions(ui, strips::take_bottom(column, theme::CONTROL_HEIGHT), shown, &mut self.dialogs);
        }
        if shown.view.is_local || shown.is_onlooker() {
            return self.show_study_tools(ui, stage, strips::take_bottom(column, theme::CONTROL_HEIGHT), shown);
        }
        if let Some(live) = shown.live.filter(|_| shown.is_playing()) {
            offers::show_in_place(ui, strips::take_bottom(column, offers::HEIGHT), live, shown.view);
        }
        None
    }

    /// The notices, the moves and the chat.
    fn show_lists(
        &mut self,
        ui: &mut Ui,
        stage: &mut Stage<'_>,
        column: Rect,
        second: Option<Rect>,
        shown: Shown<'_>,
    ) -> Option<Go> {
        let mut beside = second.unwrap_or(column);
        let live = shown.live.filter(|_| shown.is_networked());
        let shows_chat = second.is_some() || self.chat.is_in_front;
        let kept = match live {
            None => 0.0,
            Some(_) => TABS_HEIGHT + 2.0 * theme::GAP + if shows_chat { chat::LEAST_HEIGHT } else { 0.0 },
        };
        let go = self.show_notices(ui, stage, &mut beside, kept, shown);
        if let Some(live) = live.filter(|_| second.is_none()) {
            self.chat.show_tabs(ui, strips::take_top(&mut beside, TABS_HEIGHT), live);
        }
        match live.filter(|_| shows_chat) {
            Some(live) => self.chat.show(ui, beside, live, &mut self.remarks, stage.time),
            None => self.moves.show(ui, beside, shown.view),
        }
        if second.is_some() {
            self.moves.show(ui, column, shown.view);
        }
        go
    }

    /// The chat, for the analysis board.
    pub(super) fn show_chat(&mut self, ui: &mut Ui, rect: Rect, live: &mut Live, time: f64) {
        live.unread = 0;
        self.chat.show(ui, rect, live, &mut self.remarks, time);
    }

    /// The opponent's offer, or one's own, for the analysis board.
    pub(super) fn show_offer(ui: &mut Ui, live: &Live) {
        if let Some(view) = &live.situation.view {
            offers::show(ui, live, &ui.preferences().disguise(view));
        }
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
        let Some(analysis) = self.input.take_hint(ui, view) else { return };
        self.moves.return_to_present();
        self.remarks.say(ui.words().hint(view.game(), &analysis), time);
    }

    fn show_study_tools(&mut self, ui: &mut Ui, stage: &Stage<'_>, rect: Rect, shown: Shown<'_>) -> Option<Go> {
        match actions::show_study_tools(ui, rect, shown)? {
            StudyTool::Review => Some(shown.review()),
            StudyTool::Save => Some(Go::Save(Box::new(Study::from(shown.view)))),
            StudyTool::Hint => {
                match HighScores::note_hint(shown.view) {
                    Ok(()) => {
                        self.input.ask_for_hint(shown.view, stage);
                        self.remarks.say(t!(ui, "thinking"), stage.time);
                    }
                    Err(error) => self.remarks.warn(error.explain(ui.words())),
                }
                None
            }
        }
    }

    fn show_title(&mut self, ui: &mut Ui, shown: Shown<'_>, with_series: bool) -> Option<Go> {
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
        for line in [ui.words().setup_details(&view.terms.setup)]
            .into_iter()
            .chain(with_series.then(|| visavis_view::series_text(view, ui.words())))
        {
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
