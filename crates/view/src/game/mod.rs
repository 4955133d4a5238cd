//! The game screen of the window and the page, for playing, watching and replaying alike.
//!
//! [`GameModel`] hears a client's events, and says what to draw. Each control carries a [`GameAction`], which goes
//! back to [`GameModel::act`]. What that asks of the client comes from [`GameModel::poll_command`].

mod action;
mod board;
mod buttons;
mod computer_seat;
mod context;
mod dialogs;
mod notices;
mod remarks;
mod result;
#[cfg(test)]
mod tests;
mod votes;

use crate::{Emotes, Persona};
use std::collections::VecDeque;

pub use action::{GameAction, GameControl, GameExit, GameQuestion};
pub use board::BoardState;
pub use buttons::OfferStrip;
pub use computer_seat::{ComputerSeat, ComputerTask};
pub use context::{FrontEnd, GameContext, PlayOptions, SignalMark};
pub use dialogs::{GameDialog, SpectatorList};
pub use notices::{GameNotice, clock_is_running, next_second};
pub use remarks::{Remarks, ShownRemark};
pub use result::ResultCard;
use visavis_i18n::Explain;
use visavis_protocol::{FromLobby, Rating, ReviewLine, ToLobby, Wish};
use visavis_rules::Keep;
use visavis_session::{Ask, AskState, Change, Command, Computer, Event, MatchView, Speaker};
use visavis_table::{Setup, Starter, TextError, Timestamp};

use self::board::MoveDraft;

/// What the screen knows beyond the match itself.
#[derive(Default)]
pub struct GameModel {
    pub remarks: Remarks,
    pub emotes: Emotes,
    /// The dice that the player means to keep.
    pub keep: Keep,
    /// Where the finished sheet has come among the high scores, from 1.
    pub high_score_place: Option<usize>,
    draft: MoveDraft,
    /// How many moves are shown while the player looks back.
    looking_back: Option<usize>,
    /// When the last move has been seen, until the player turns to something else.
    ended: Option<Timestamp>,
    began: Option<Timestamp>,
    /// Before and after a rated game.
    ratings: Option<(Rating, Rating)>,
    /// What has become of the last offer, until the game moves on.
    answer: Option<(Ask, AskState)>,
    question: Option<GameQuestion>,
    lines_sent: u32,
    commands: VecDeque<Command>,
}

impl GameModel {
    /// Remarks are apart, since a lobby may show them instead: see [`Remarks::hear`].
    pub fn hear(&mut self, event: &Event, now: Timestamp) {
        self.commands.extend(self.draft.premove.hear(event).map(Command::Play));
        self.emotes.hear(event, now);
        match event {
            Event::Match(change, view) => self.follow_match(*change, view, now),
            Event::BoardVisit(_) => self.reset(),
            Event::Chat(line) if line.speaker == Speaker::Me => self.lines_sent += 1,
            &Event::Offer { ask, state, .. } => self.answer = (state != AskState::Pending).then_some((ask, state)),
            Event::Lobby(FromLobby::Rated { before, after, .. }) => self.ratings = Some((*before, *after)),
            _ => {}
        }
    }

    /// For another match.
    pub fn reset(&mut self) {
        *self = Self {
            remarks: std::mem::take(&mut self.remarks),
            emotes: self.emotes,
            lines_sent: self.lines_sent,
            ..Self::default()
        };
    }

    fn follow_match(&mut self, change: Change, view: &MatchView, now: Timestamp) {
        match change {
            Change::Detail => return,
            Change::Started => {
                self.reset();
                self.began = Some(now);
            }
            Change::Moved => {}
            Change::TakenBack => self.looking_back = self.looking_back.filter(|plies| *plies < view.plies.len()),
            Change::Ended => {
                self.question.take_if(|question| *question != GameQuestion::Spectators);
                self.looking_back = None;
                self.ended = Some(now);
            }
        }
        if change != Change::TakenBack {
            self.answer = None;
        }
        self.keep = view.game().dice().map_or(Keep::NONE, |dice| dice.kept());
        self.draft = MoveDraft { premove: self.draft.premove, ..MoveDraft::default() };
    }

    /// Gives what only the front end can do.
    pub fn act(&mut self, action: GameAction, cx: GameContext<'_>) -> Option<GameExit> {
        if action.closes_dialog() {
            self.question = None;
        }
        self.commands.extend(action.command());
        match action {
            GameAction::Press(point) => self.press(point, false, cx),
            GameAction::Tap(point) => self.press(point, true, cx),
            GameAction::Choose(mv) => self.choose(mv, cx),
            GameAction::Confirm => self.confirm(cx),
            GameAction::CancelMove => self.draft = MoveDraft::default(),
            GameAction::ToggleDie(die) => self.keep = self.keep.toggled(usize::from(die % 5)),
            GameAction::PlaceStones(is_placing) => self.draft.is_placing = is_placing,
            GameAction::LookAt(plies) => self.look_at(plies, cx),
            GameAction::ShowBoard => self.ended = None,
            GameAction::Follow(true) => {
                self.ended = None;
                self.commands.push_back(Command::Review(cx.situation.map(|situation| situation.review.line.clone())));
            }
            GameAction::Follow(false) => self.commands.push_back(Command::Review(None)),
            GameAction::Ask(question) => self.question = Some(question),
            GameAction::NewOpponent => self.seek_again(cx),
            GameAction::NextLevel(level) => {
                let name = Persona::at(level).player_name(cx.words)?;
                self.commands.push_back(Command::NextAgainst(cx.view.rematch, Computer::Level(level), name));
            }
            GameAction::ResignAndLeave => return Some(GameExit::Leave),
            GameAction::Go(exit) => return Some(exit),
            GameAction::Close
            | GameAction::Play(_)
            | GameAction::Offer(_)
            | GameAction::Answer(..)
            | GameAction::Withdraw(_)
            | GameAction::Emote(_)
            | GameAction::Resign
            | GameAction::Abort
            | GameAction::ClaimWin
            | GameAction::OpenGallery(_)
            | GameAction::RemoveWatcher(_)
            | GameAction::NextViewer
            | GameAction::TakeSeat => {}
        }
        None
    }

    pub fn poll_command(&mut self) -> Option<Command> {
        self.commands.pop_front()
    }

    /// Sends a line of chat. It stays in its field until [`Self::lines_sent`] changes, since it may be refused.
    pub fn say(&mut self, typed: &str, cx: GameContext<'_>) {
        match typed.parse() {
            Ok(text) => self.commands.push_back(Command::Say(text)),
            Err(TextError::Empty) => {}
            Err(error) => self.remarks.say(error.explain(cx.words), cx.now),
        }
    }

    /// Counts the lines that were taken.
    pub fn lines_sent(&self) -> u32 {
        self.lines_sent
    }

    /// How many of the match's moves are on the board.
    pub fn plies_shown(&self, cx: GameContext<'_>) -> usize {
        let looking_back = cx.shared_line().map(|line| line.played as usize).or(self.looking_back);
        looking_back.unwrap_or(usize::MAX).min(cx.view.plies.len())
    }

    pub fn is_looking_back(&self) -> bool {
        self.looking_back.is_some()
    }

    fn seek_again(&mut self, cx: GameContext<'_>) {
        if cx.situation.and_then(|situation| situation.lobby.as_ref()).is_some_and(|lobby| lobby.seat.is_some()) {
            self.commands.push_back(ToLobby::Stand.into());
        }
        let setup = Setup { starter: Starter::Random, ..cx.view.terms.setup };
        self.commands.push_back(ToLobby::Seek(vec![Wish::exactly(setup)]).into());
    }

    fn look_at(&mut self, plies: u32, cx: GameContext<'_>) {
        let played = plies.min(cx.view.plies.len() as u32);
        if cx.shared_line().is_some() {
            return self.commands.push_back(Command::Review(Some(ReviewLine::new(played, Vec::new()))));
        }
        self.looking_back = Some(played as usize).filter(|plies| *plies < cx.view.plies.len());
        self.ended = None;
        self.draft.refused_foul = None;
    }
}
