//! Everything that the screens are drawn from, and how the events change it.

use std::{collections::VecDeque, sync::Arc};

use visavis_protocol::{FromLobby, Invite, List, LobbyLine, Page, Person, Preview, Rating, TableCard};
use visavis_rules::{Foul, Keep, Point};
use visavis_session::{Change, ChatLine, Event, MatchView, Situation};
use visavis_table::{Millis, Name, Timestamp};
use visavis_words::{Remark, Words};

use crate::action::Dialog;

/// How long a passing remark stays.
const REMARK_TIME: Millis = 6000;

const CHAT_LINES: usize = 300;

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
    pub lobby: LobbyState,
    pub dialog: Option<Dialog>,
    /// With when it was made.
    pub remark: Option<(Remark, Timestamp)>,
    /// Counts the lines that were sent. A chat field empties when this changes.
    pub lines_sent: u32,
}

#[derive(Default)]
pub(crate) struct GameState {
    pub chat: VecDeque<ChatLine>,
    /// How many moves are shown while the player looks back.
    pub looking_back: Option<usize>,
    /// The keyboard's place on the board.
    pub cursor: Option<Point>,
    pub aimed: Option<Point>,
    pub keep: Keep,
    /// The foul that the player has just tried to make.
    pub refused_foul: Option<Foul>,
    /// Before and after a rated game.
    pub ratings: Option<(Rating, Rating)>,
}

#[derive(Default)]
pub(crate) struct LobbyState {
    pub people: Option<Page<Person>>,
    pub tables: Option<Page<TableCard>>,
    /// Each with whom it was privately for, if anybody.
    pub lines: VecDeque<(LobbyLine, Option<Name>)>,
    pub whisper_to: Option<Name>,
}

impl GameState {
    pub(crate) fn plies_shown(&self, view: &MatchView) -> usize {
        self.looking_back.map_or(view.plies.len(), |shown| shown.min(view.plies.len()))
    }
}

impl State {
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
        if let Some(remark) = words.remark(event)
            && (self.situation.view.is_some() || !matches!(event, Event::Lobby(FromLobby::Told { .. })))
        {
            self.remark = Some((remark, now));
        }
        match event {
            Event::Match(change, view) => self.follow_match(*change, view),
            Event::Chat(line) => self.game.chat.push_back(line.clone()),
            Event::Outing(_) => self.game = GameState::default(),
            Event::Lobby(news) => self.hear_lobby(news, words, now),
            // The relay sends its recent lines again.
            Event::LobbyLink(true) => {
                self.lobby.lines.retain(|(_, to)| to.is_some());
                self.remark = None;
            }
            Event::Preview(preview) => {
                if let Some(doorstep) = &mut self.doorstep {
                    doorstep.preview.clone_from(preview);
                }
            }
            _ => {}
        }
        self.game.chat.drain(..self.game.chat.len().saturating_sub(CHAT_LINES));
        self.lobby.lines.drain(..self.lobby.lines.len().saturating_sub(CHAT_LINES));
    }

    fn follow_match(&mut self, change: Change, view: &MatchView) {
        match change {
            Change::Detail => return,
            Change::Started => {
                self.game = GameState { chat: std::mem::take(&mut self.game.chat), ..GameState::default() };
                self.doorstep = None;
                self.dialog = None;
                self.remark = None;
            }
            Change::Moved | Change::TakenBack => drop(self.remark.take_if(|(remark, _)| remark.is_trouble)),
            Change::Ended => drop(self.dialog.take_if(|dialog| matches!(dialog, Dialog::Resign | Dialog::Leave))),
        }
        self.game.keep = view.game().dice().map_or(Keep::NONE, |dice| dice.kept());
        self.game.aimed = None;
        self.game.refused_foul = None;
    }

    fn hear_lobby(&mut self, news: &FromLobby, words: Words, now: Timestamp) {
        match news {
            FromLobby::Listed(list) | FromLobby::Updated(list) => match list {
                List::People(page) => self.lobby.people = Some(page.clone()),
                List::Tables(page) => self.lobby.tables = Some(page.clone()),
                List::Ranking(..) | List::History(_) => {}
            },
            FromLobby::Lines(lines) => self.lobby.lines.extend(lines.iter().map(|line| (line.clone(), None))),
            FromLobby::Told { to, line } => self.lobby.lines.push_back((line.clone(), Some(to.clone()))),
            FromLobby::You(me) => self.lobby.lines.retain(|(line, _)| !me.blocked.contains(&line.from)),
            FromLobby::Confirmed(_) => self.dialog = None,
            FromLobby::Challenge(challenge, state) => {
                if let Some(text) = words.challenge_outcome(challenge, *state) {
                    self.say(text, now);
                }
            }
            FromLobby::Rated { before, after, .. } => self.game.ratings = Some((*before, *after)),
            _ => {}
        }
    }
}
