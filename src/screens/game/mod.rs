//! Draws the game screen, for playing, watching and replaying alike. `visavis-view` says what it shows.

mod actions;
mod board;
mod chat;
mod dialogs;
mod fresh_link;
mod hint;
mod keys;
pub(super) mod layout;
mod moves;
pub(super) mod notices;
mod offers;
mod players;
mod result;

use std::sync::mpsc::Receiver;

use bevy_egui::egui::{Rect, Ui};
use visavis_analysis::{Hint, Study};
use visavis_cli::{Animation, AppError, Placing, Preferences};
use visavis_client::now;
use visavis_protocol::FromLobby;
use visavis_session::{Change, Command, Event, MatchView};
use visavis_view::{
    broadcast::{Analysis, Position},
    game::{FrontEnd, GameAction, GameContext, GameExit, GameModel, GameQuestion, PlayOptions},
    move_number,
};

use self::{board::Board, chat::ChatPanel, keys::Keyboard, layout::Layout, moves::MoveList};
use super::{Go, Stage, lobby::Beside, queue::QueuePanel, setup::Purpose};
use crate::{
    live::Live,
    look::{Look, strips, theme, widgets},
    words::{Explain, Words},
};

const TABS_HEIGHT: f32 = 28.0;

/// Lays its parts out, and hands what the player does to the model.
#[derive(Default)]
pub struct GameScreen {
    model: GameModel,
    board: Board,
    keyboard: Keyboard,
    moves: MoveList,
    chat: ChatPanel,
    /// Where the result's card was drawn last. It stands on its lower edge, so the next frame needs its height.
    result_rect: Option<Rect>,
    fresh_link: String,
    awaited_hint: Option<Receiver<Option<Hint>>>,
    /// Whether the question about leaving has come from the window's close button.
    is_exiting: bool,
    /// Done at the end of the frame.
    exit: Option<GameExit>,
    pub(super) queue: QueuePanel,
}

fn context<'a>(view: &'a MatchView, live: Option<&'a Live>, preferences: &Preferences) -> GameContext<'a> {
    let options = PlayOptions {
        confirms_moves: preferences.confirm_moves,
        allows_premoves: preferences.premoves,
        animates: preferences.animation != Animation::None,
    };
    let situation = live.map(|live| &live.situation);
    GameContext { words: preferences.words(), view, situation, now: now(), options, front_end: FrontEnd::Window }
}

impl GameScreen {
    pub fn complaint(&self) -> Option<&str> {
        self.model.remarks.get().map(|remark| remark.text.as_str())
    }

    /// For the stream: none while the match is shown as it stands. `view` is disguised already.
    pub fn analysis(&self, view: &MatchView, preferences: &Preferences) -> Option<Analysis> {
        let cx = context(view, None, preferences);
        let plies = self.model.plies_shown(cx);
        let marks = self.board.marks.on(view.game_after(plies));
        let (number, total) = (move_number(view, plies), move_number(view, usize::MAX));
        (plies < view.plies.len() || !marks.is_empty()).then(|| Analysis {
            position: Position::of_match(view, plies, marks),
            near: view.color_of(view.near_seat()),
            details: t!(Words::new(preferences), "review-after", number = number, total = total),
            chance: None,
        })
    }

    /// Opens the question about leaving, unless there is nothing to lose or it is open already.
    pub fn ask_before_exit(&mut self, live: &Live, preferences: &Preferences) -> bool {
        let Some(view) = &live.situation.view else { return false };
        let asks = context(view, Some(live), preferences).leave_control().action == GameQuestion::Leave.into();
        if !asks || self.is_exiting {
            return false;
        }
        self.is_exiting = true;
        self.model.ask(GameQuestion::Leave);
        true
    }

    pub fn hear(
        &mut self,
        event: &Event,
        placing: Result<Option<Placing>, AppError>,
        preferences: &Preferences,
        live: &Live,
    ) {
        match event {
            Event::BoardVisit(_) => *self = Self::default(),
            Event::Match(Change::Started, _) => {
                *self = Self { chat: std::mem::take(&mut self.chat), ..Self::default() }
            }
            Event::Match(Change::Moved | Change::TakenBack, _) => {
                self.awaited_hint = None;
                self.keyboard.forget_advice();
            }
            Event::Match(Change::Ended, _) => (self.keyboard, self.board.landing) = (Keyboard::default(), None),
            Event::Problem(_) => self.board.landing = None,
            _ => {}
        }
        self.model.hear(event, now());
        if !(preferences.mute_chat && matches!(event, Event::Lobby(FromLobby::Told { .. }))) {
            self.model.remarks.hear(event, preferences.words(), now());
        }
        match placing {
            Ok(Some(Placing(place))) => self.model.high_score_place = Some(place),
            Ok(None) => {}
            Err(error) => self.model.remarks.warn(error.explain(Words::new(preferences))),
        }
        self.send_commands(live);
    }

    fn send_commands(&mut self, live: &Live) {
        while let Some(command) = self.model.poll_command() {
            if let (Command::Play(mv), Some(view)) = (&command, &live.situation.view) {
                self.board.expect_landing(*mv, view);
            }
            live.send(command);
        }
    }

    fn act(&mut self, ui: &Ui, action: Option<GameAction>, cx: GameContext<'_>) {
        if let Some(action) = action {
            self.exit = self.model.act(action, cx).or(self.exit);
            ui.request_repaint();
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
        let live = live.as_deref();
        let cx = context(view, live, &ui.preferences());
        self.follow_hint(ui, cx);
        self.show_board(ui, stage, layout.board, cx);

        let is_roomy = has_two_columns || (!has_chat && layout.first.height() > 650.0);
        let mut column = players::show(ui, stage, layout.first, cx, &self.model, is_roomy);
        // While offers have a strip, the series stands there.
        let has_strip = has_chat && cx.is_playing();
        let title = strips::take_top(&mut column, if has_strip { 45.0 } else { 62.0 });
        let mut go = self.show_title(ui, title, cx, lobby, !has_strip);
        self.show_result(ui, stage, &mut column, cx);
        if let Some(live) = live {
            self.show_buttons(ui, &mut column, cx, live);
        }
        go = self.show_lists(ui, stage, column, layout.second, cx, live, lobby).or(go);
        self.take_keys(ui, cx);
        if live.is_none() && widgets::escape_goes_back(ui) {
            self.exit = Some(GameExit::Leave);
        }
        if let Some(live) = live {
            self.queue.show_dialogs(ui, live);
            self.show_dialog(ui, cx, live);
            self.send_commands(live);
        }
        let exit = self.exit.take().and_then(|exit| self.follow_exit(exit, stage, cx));
        self.is_exiting &= self.model.question() == Some(GameQuestion::Leave);
        exit.or(go)
    }

    fn follow_exit(&mut self, exit: GameExit, stage: &Stage<'_>, cx: GameContext<'_>) -> Option<Go> {
        let view = cx.view;
        if exit == GameExit::Hint {
            self.ask_for_hint(stage, cx);
            return None;
        }
        self.model.act(GameAction::ShowBoard, cx);
        Some(match exit {
            GameExit::Leave if cx.situation.is_none() => Go::Back,
            GameExit::Leave if self.is_exiting => Go::Exit,
            GameExit::Leave => Go::Home,
            GameExit::Rules => Go::Rules(view.terms.setup.variant),
            GameExit::HighScores => Go::Scores,
            GameExit::OtherGame => {
                Go::Setup(Purpose::Propose(view.terms.setup, view.near_seat(), cx.situation?.computer.clone()))
            }
            GameExit::Review => Go::Review(Box::new(view.into())),
            GameExit::Save => Go::Save(Box::new(Study::from(view))),
            GameExit::JoinLine => Go::StartOver { with_new_link: false },
            GameExit::Hint => return None,
        })
    }

    /// The notices, the moves and the chat.
    fn show_lists(
        &mut self,
        ui: &mut Ui,
        stage: &mut Stage<'_>,
        column: Rect,
        second: Option<Rect>,
        cx: GameContext<'_>,
        live: Option<&Live>,
        lobby: &Beside,
    ) -> Option<Go> {
        let mut beside = second.unwrap_or(column);
        let shows_chat = second.is_some() || self.chat.is_in_front;
        let chat_height = if shows_chat { chat::LEAST_HEIGHT } else { 0.0 };
        let kept = if cx.is_networked() { TABS_HEIGHT + 2.0 * theme::GAP + chat_height } else { 0.0 };
        let go = self.show_notices(ui, stage, &mut beside, kept, cx, live, lobby);
        match live {
            Some(live) if cx.is_networked() => {
                if second.is_none() {
                    self.chat.show_tabs(ui, strips::take_top(&mut beside, TABS_HEIGHT), live);
                }
                if shows_chat {
                    self.chat.show(ui, beside, live, &mut self.model, cx)
                } else {
                    self.show_moves(ui, beside, cx)
                }
            }
            _ => self.show_moves(ui, beside, cx),
        }
        if second.is_some() {
            self.show_moves(ui, column, cx);
        }
        go
    }

    fn show_moves(&mut self, ui: &mut Ui, rect: Rect, cx: GameContext<'_>) {
        let action = self.moves.show(ui, rect, cx, self.model.plies_shown(cx));
        self.act(ui, action, cx);
    }

    /// The chat, for the analysis board.
    pub(super) fn show_chat(&mut self, ui: &mut Ui, rect: Rect, live: &mut Live) {
        live.unread = 0;
        if let Some(view) = &live.situation.view {
            self.chat.show(ui, rect, live, &mut self.model, context(view, Some(live), &ui.preferences()));
            self.send_commands(live);
        }
    }

    /// The open offers, for the analysis board.
    pub(super) fn show_offer(ui: &mut Ui, live: &Live) {
        let Some(view) = live.situation.view.as_ref().map(|view| ui.preferences().disguise(view)) else { return };
        let offers = context(&view, Some(live), &ui.preferences()).offers();
        if let Some(command) = offers::show_all(ui, offers).and_then(GameAction::command) {
            live.send(command);
        }
    }
}
