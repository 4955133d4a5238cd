//! Everything that the screens are drawn from, and how the events change it.

use std::sync::Arc;

use visavis_analysis::learn::LearnPlace;
use visavis_i18n::Words;
use visavis_protocol::{Denial, FromLobby, Invite, Preview, RoomCode, Secret};
use visavis_rules::Point;
use visavis_session::{BoardPurpose, Change, ChatLine, Event, MatchView, Problem, Queued, Situation, Speaker};
use visavis_table::{Millis, Timestamp};
use visavis_view::{ChatLog, Emote, game::GameModel, lobby::LobbyModel};

use crate::action::{Dialog, Panel};

/// How long the last move of a game takes to be seen.
const LAST_MOVE_TIME: Millis = 700;

/// How long a line of chat shows while the chat is closed.
const PEEK_TIME: Millis = 5000;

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
    /// A past game, from the lobby's lists or from this browser's.
    pub replay: Option<Arc<MatchView>>,
    /// While this browser's games are listed: how many of them.
    pub games_listed: Option<usize>,
    /// The analysis board as its desk has drawn it. It is empty until the first answer.
    pub study: Option<String>,
    /// Where the player is learning. The desk draws that too.
    pub learning: Option<LearnPlace>,
    /// The point of a hint.
    pub advised: Option<Point>,
    pub dialog: Option<Dialog>,
    pub panel: Option<Panel>,
    /// Lines that have come while the chat was closed.
    pub unread: usize,
    /// The last of them, and until when it shows.
    pub peek: Option<(ChatLine, Timestamp)>,
    /// A seat has just been refused at a game that can be watched.
    pub may_watch_instead: bool,
    /// The room that was last asked for by its code.
    pub room_code: Option<RoomCode>,
    /// For the game that the player is about to watch from the lobby.
    pub watch_ticket: Option<Secret>,
}

impl State {
    /// The match on the screen.
    pub(crate) fn view(&self) -> Option<&Arc<MatchView>> {
        self.replay.as_ref().or(self.situation.view.as_ref())
    }

    /// Whether the player waits for a match, on a screen of its own.
    pub(crate) fn is_waiting(&self) -> bool {
        let situation = &self.situation;
        situation.countdown.is_some()
            || situation.queued.is_some()
            || situation.is_host_away
            || situation.lobby.as_ref().is_some_and(|lobby| matches!(lobby.board_visit, Some(BoardPurpose::Hosting(_))))
    }

    pub(crate) fn toggle(&mut self, panel: Panel) {
        self.panel = if self.panel == Some(panel) { None } else { Some(panel) };
        if self.panel == Some(Panel::Chat) {
            (self.unread, self.peek) = (0, None);
        }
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
        } else {
            self.lobby.follow_request(event);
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
        self.advised.take_if(|_| matches!(event, Event::Match(change, _) if *change != Change::Detail));
        match event {
            Event::Match(Change::Started, _) => {
                (self.doorstep, self.replay, self.dialog, self.cursor) = (None, None, None, None);
                (self.games_listed, self.study) = (None, None);
                self.panel.take_if(|panel| *panel == Panel::Menu);
            }
            // It shows on the opponent's card.
            Event::Chat(line) if line.speaker == Speaker::Opponent && Emote::of(&line.text).is_some() => {
                self.peek = None
            }
            Event::Chat(line) if line.speaker != Speaker::Me && self.panel != Some(Panel::Chat) => {
                self.unread += 1;
                self.peek = Some((line.clone(), now + PEEK_TIME));
            }
            // A call from a host's line has only a few seconds.
            Event::Queued(Queued::Called(_)) => self.study = None,
            Event::Problem(problem) => self.may_watch_instead = leaves_watching_open(problem),
            Event::Match(Change::Ended, view) if view.game().outcome().is_some() => {
                self.game.await_pieces(now + LAST_MOVE_TIME);
            }
            Event::BoardVisit(_) => {
                (self.replay, self.games_listed, self.panel, self.peek) = (None, None, None, None);
                (self.unread, self.study) = (0, None);
            }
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

pub(crate) fn leaves_watching_open(problem: &Problem) -> bool {
    use Denial::{Full, HasPlayed, InviteUsed, LineClosed, LineFull};
    matches!(problem, Problem::Denied(InviteUsed | Full | LineClosed | LineFull | HasPlayed))
}
