//! Everything that the screens are drawn from, and how the events change it.

use std::sync::Arc;

use visavis_i18n::{Remark, Words};
use visavis_protocol::{FromLobby, Invite, Preview, Rating};
use visavis_rules::{Foul, Keep, Point};
use visavis_session::{Change, Event, MatchView, Situation};
use visavis_table::{Millis, Timestamp};
use visavis_view::{ChatLog, CountOut, Premove, lobby::Panels};

use crate::action::Dialog;

/// How long a passing remark stays.
const REMARK_TIME: Millis = 6000;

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
    pub game: GameState,
    pub panels: Panels,
    /// A past game from the lobby's lists.
    pub replay: Option<Arc<MatchView>>,
    pub dialog: Option<Dialog>,
    /// With when it was made.
    pub remark: Option<(Remark, Timestamp)>,
    /// Counts the lines that were sent. A chat field empties when this changes.
    pub lines_sent: u32,
}

#[derive(Default)]
pub(crate) struct GameState {
    pub chat: ChatLog,
    /// How many moves are shown while the player looks back.
    pub looking_back: Option<usize>,
    /// The keyboard's place on the board.
    pub cursor: Option<Point>,
    pub aimed: Option<Point>,
    pub premove: Premove,
    /// The player has taken an opening's third choice.
    pub is_placing: bool,
    /// When the game has ended, for as long as its result belongs on the board.
    pub ended: Option<Timestamp>,
    pub keep: Keep,
    /// The foul that the player has just tried to make.
    pub refused_foul: Option<Foul>,
    /// Before and after a rated game.
    pub ratings: Option<(Rating, Rating)>,
}

impl GameState {
    pub(crate) fn plies_shown(&self, view: &MatchView) -> usize {
        self.looking_back.map_or(view.plies.len(), |shown| shown.min(view.plies.len()))
    }

    pub(crate) fn count_out(&self, view: &MatchView, now: Timestamp) -> CountOut {
        self.ended.map(|ended| CountOut::new(view.game(), now.since(ended + LAST_MOVE_TIME))).unwrap_or_default()
    }

    /// Whether the result waits for the last move, or for the discs to be counted.
    pub(crate) fn is_ending(&self, view: &MatchView, now: Timestamp) -> bool {
        let is_moving = self.ended.is_some_and(|ended| now < ended + LAST_MOVE_TIME);
        (is_moving && view.game().outcome().is_some()) || self.count_out(view, now).is_running
    }
}

impl State {
    /// The match on the screen.
    pub(crate) fn view(&self) -> Option<&Arc<MatchView>> {
        self.replay.as_ref().or(self.situation.view.as_ref())
    }

    pub(crate) fn say(&mut self, text: String, now: Timestamp) {
        self.remark = Some((Remark { text, is_trouble: false }, now));
    }

    pub(crate) fn warn(&mut self, text: String) {
        self.remark = Some((Remark { text, is_trouble: true }, Timestamp::default()));
    }

    /// When the remark goes by itself. Away from a board none does, since it may be all that there is to see.
    pub(crate) fn remark_ends(&self) -> Option<Timestamp> {
        let (remark, made) = self.remark.as_ref()?;
        (!remark.is_trouble && self.situation.view.is_some()).then(|| *made + REMARK_TIME)
    }

    pub(crate) fn apply(&mut self, event: &Event, words: Words, now: Timestamp) {
        self.situation.apply(event);
        let is_problem = matches!(event, Event::Problem(_));
        if self.situation.lobby.is_some() && (!is_problem || self.panels.has_dialog()) {
            self.panels.hear(event, &self.situation, words, now);
        }
        let is_in_panels = match event {
            Event::Problem(_) => self.panels.has_dialog(),
            Event::Lobby(_) | Event::Announcement(_) => self.situation.view.is_none() && self.situation.lobby.is_some(),
            _ => false,
        };
        if let Some(remark) = words.remark(event).filter(|_| !is_in_panels) {
            self.remark = Some((remark, now));
        }
        match event {
            Event::Match(change, view) => self.follow_match(*change, view, now),
            Event::Review { review, .. } if review.mine => {
                self.game.looking_back = Some(review.line.played as usize);
                self.game.ended = None;
            }
            Event::Outing(_) => (self.game, self.replay) = (GameState::default(), None),
            Event::Replay(view) if view.record.is_none() && self.situation.view.is_none() => {
                (self.game, self.replay) = (GameState::default(), Some(view.clone()));
            }
            Event::Lobby(FromLobby::Confirmed(_)) => self.dialog = None,
            Event::Lobby(FromLobby::Rated { before, after, .. }) => self.game.ratings = Some((*before, *after)),
            Event::LobbyLink(true) => self.remark = None,
            Event::Preview(preview) => {
                if let Some(doorstep) = &mut self.doorstep {
                    doorstep.preview.clone_from(preview);
                }
            }
            _ => {}
        }
    }

    fn follow_match(&mut self, change: Change, view: &MatchView, now: Timestamp) {
        match change {
            Change::Detail => return,
            Change::Started => {
                self.game = GameState { chat: std::mem::take(&mut self.game.chat), ..GameState::default() };
                self.doorstep = None;
                self.replay = None;
                self.dialog = None;
                self.remark = None;
            }
            Change::Moved | Change::TakenBack => drop(self.remark.take_if(|(remark, _)| remark.is_trouble)),
            Change::Ended => {
                self.dialog.take_if(|dialog| matches!(dialog, Dialog::Resign | Dialog::Leave));
                self.game.ended = Some(now);
                self.game.looking_back = None;
            }
        }
        self.game.keep = view.game().dice().map_or(Keep::NONE, |dice| dice.kept());
        self.game.aimed = None;
        self.game.is_placing = false;
        self.game.refused_foul = None;
    }
}
