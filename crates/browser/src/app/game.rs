//! Hands the game screen's actions to its model, and does what only the page can.

use visavis_session::{Computer, Store};
use visavis_table::{Setup, Starter, Timestamp};
use visavis_view::game::{FrontEnd, GameAction, GameContext, GameExit, GameModel, PlayOptions};

use super::App;
use crate::action::{Aim, Dialog, Draft, Panel};

impl App {
    pub(super) fn front_end(&self) -> FrontEnd {
        FrontEnd::Page { has_storage: self.shelf().is_lasting() }
    }

    /// None away from a board.
    pub(super) fn game_context(&self, now: Timestamp) -> Option<GameContext<'_>> {
        Some(GameContext {
            words: self.words(),
            view: self.state.view()?,
            situation: self.state.replay.is_none().then_some(&self.state.situation),
            now,
            options: PlayOptions {
                confirms_moves: false,
                allows_premoves: !self.settings.refuses_premoves,
                animates: !self.reduces_motion,
            },
            front_end: self.front_end(),
        })
    }

    /// None away from a board.
    pub(super) fn change_game<T>(
        &mut self,
        now: Timestamp,
        change: impl FnOnce(&mut GameModel, GameContext<'_>) -> T,
    ) -> Option<T> {
        // The context borrows the whole page.
        let mut model = std::mem::take(&mut self.state.game);
        let result = self.game_context(now).map(|cx| change(&mut model, cx));
        self.state.game = model;
        self.send_game_commands(now);
        result
    }

    pub(super) fn send_game_commands(&mut self, now: Timestamp) {
        while let Some(command) = self.state.game.poll_command() {
            self.driver.handle_command(command, now);
        }
    }

    pub(super) fn act_at_board(&mut self, action: GameAction, is_touch: bool, now: Timestamp) {
        let action = match action {
            GameAction::Press(point) => {
                self.state.cursor = Some(point);
                if is_touch { GameAction::Tap(point) } else { action }
            }
            GameAction::Go(GameExit::JoinLine) => return self.look(now),
            _ => action,
        };
        // The menu has done its job, and what its button leads to needs the room.
        if !matches!(action, GameAction::LookAt(_)) {
            self.state.panel.take_if(|panel| *panel == Panel::Menu);
        }
        if matches!(action, GameAction::Emote(_)) {
            self.state.panel = None;
        }
        match self.change_game(now, |model, cx| model.act(action, cx)) {
            Some(Some(exit)) => self.leave_board(exit, now),
            Some(None) => {}
            // A viewer may be called before they have seen a game.
            None => {
                if let Some(command) = action.command() {
                    self.driver.handle_command(command, now);
                }
            }
        }
    }

    fn leave_board(&mut self, exit: GameExit, now: Timestamp) {
        let Some(view) = self.state.view().cloned() else { return };
        match exit {
            GameExit::Leave => self.ask_to_leave(now),
            GameExit::Rules => self.state.dialog = Some(Dialog::Rules(view.terms.setup.variant)),
            GameExit::OtherGame => {
                let aim = match self.state.situation.computer {
                    Some(Computer::Level(level)) => Aim::Computer(level),
                    _ => Aim::Propose,
                };
                let setup = Setup { starter: Starter::Random, ..view.terms.setup };
                self.state.dialog = Some(Dialog::Setup(Draft { aim, setup }));
            }
            GameExit::Save => {
                if let Some(name) = view.record.as_ref().and_then(|path| path.to_str()) {
                    self.download(name);
                }
            }
            GameExit::Review => self.wants_study = true,
            GameExit::Hint => self.ask_for_hint(&view, now),
            GameExit::JoinLine | GameExit::HighScores => {}
        }
    }
}
