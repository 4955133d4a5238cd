//! Everything that the screens are drawn from, and how the events change it.

use std::sync::Arc;

use visavis_i18n::Words;
use visavis_protocol::{FromLobby, Invite, Preview};
use visavis_rules::Point;
use visavis_session::{Change, Event, MatchView, Situation};
use visavis_table::{Millis, Timestamp};
use visavis_view::{ChatLog, game::GameModel, lobby::LobbyModel};

use crate::action::Dialog;

/// How long the last move of a game takes to be seen.
const LAST_MOVE_TIME: Millis = 700;

/// An invite that the player has yet to take up.
pub(crate) struct Doorstep {
    pub invite: Invite,
    pub preview: Option<Arc<Preview>>,
}

#[derive(Default)]
pub(crate) struct State {
    pub situation: Situation,
    pub doorstep: Option<Doorstep>,
    /// Its remarks show on the other screens too.
    pub game: GameModel,
    pub chat: ChatLog,
    /// The keyboard's place on the board.
    pub cursor: Option<Point>,
    pub lobby: LobbyModel,
    /// A past game from the lobby's lists.
    pub replay: Option<Arc<MatchView>>,
    pub dialog: Option<Dialog>,
}

impl State {
    /// The match on the screen.
    pub(crate) fn view(&self) -> Option<&Arc<MatchView>> {
        self.replay.as_ref().or(self.situation.view.as_ref())
    }

    pub(crate) fn say(&mut self, text: String, now: Timestamp) {
        self.game.remarks.say(text, now);
    }

    pub(crate) fn warn(&mut self, text: String) {
        self.game.remarks.warn(text);
    }

    pub(crate) fn apply(&mut self, event: &Event, words: Words, now: Timestamp) {
        self.situation.apply(event);
        let is_problem = matches!(event, Event::Problem(_));
        if self.situation.lobby.is_some() && (!is_problem || self.lobby.has_dialog()) {
            self.lobby.hear(event, &self.situation, words, now);
        }
        let is_shown_in_lobby = match event {
            Event::Problem(_) => self.lobby.has_dialog(),
            Event::Lobby(_) | Event::Announcement(_) => self.situation.view.is_none() && self.situation.lobby.is_some(),
            _ => false,
        };
        if !is_shown_in_lobby {
            self.game.remarks.hear(event, words, now);
        }
        self.game.hear(event, now);
        match event {
            Event::Match(Change::Started, _) => {
                (self.doorstep, self.replay, self.dialog, self.cursor) = (None, None, None, None);
            }
            Event::Match(Change::Ended, view) if view.game().outcome().is_some() => {
                self.game.await_pieces(now + LAST_MOVE_TIME);
            }
            Event::BoardVisit(_) => self.replay = None,
            Event::Replay(view) if view.record.is_none() && self.situation.view.is_none() => {
                self.game.reset();
                (self.replay, self.cursor) = (Some(view.clone()), None);
            }
            Event::Lobby(FromLobby::Confirmed(_)) => self.dialog = None,
            Event::LobbyLink(true) => self.game.remarks.clear(),
            Event::Preview(preview) => {
                if let Some(doorstep) = &mut self.doorstep {
                    doorstep.preview.clone_from(preview);
                }
            }
            _ => {}
        }
    }
}
