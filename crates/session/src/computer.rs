//! A program on seat 1 of a match on this computer. The client keeps the match; whoever runs it does the thinking.

use serde::{Deserialize, Serialize};
use visavis_rules::Move;
use visavis_table::{MatchId, Millis, Seat, TimeControl, Timestamp};

use crate::MatchView;

/// How long the best level thinks without a clock, and at most with one.
const THINKING_TIME: Millis = 1500;

/// Part of the side file's format: new variants go at the end.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Computer {
    /// From 1 to 5.
    Level(u8),
    /// Another program's command line.
    Engine(String),
}

impl Computer {
    /// How long it may think about the move that is due.
    pub fn thinking_time(view: &MatchView, now: Timestamp) -> Millis {
        let left = view.clocks.map_or(0, |clocks| clocks.left(Seat::One, now));
        let share = match view.terms.setup.time {
            TimeControl::None => THINKING_TIME,
            TimeControl::Budget { increment, .. } => (left / 30 + increment / 2).min(left / 4),
            // An opening or a turn of dice is several decisions on one clock.
            TimeControl::PerMove(_) => left / 4,
        };
        share.min(THINKING_TIME)
    }

    /// How long that move should take at least, so that the one before can be seen.
    pub fn pause(view: &MatchView, now: Timestamp) -> Millis {
        let has_thrown = view.game().dice().is_some_and(|dice| dice.faces().is_some());
        Self::thinking_time(view, now).min(if has_thrown { 1400 } else { 550 })
    }
}

/// What the computer does in the match named, when its log is so long. A late answer is ignored.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Decision {
    pub id: MatchId,
    pub entries: u32,
    pub choice: Result<Move, EngineFault>,
}

/// Its texts are free of control characters.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum EngineFault {
    #[error("the engine cannot be started: {0}")]
    NotStarted(String),
    #[error("an engine can play only Gomoku, Renju and Reversi")]
    OtherGame,
    #[error("the engine has not answered for {0} s")]
    Silent(u64),
    #[error("the engine has stopped running")]
    Crashed,
    #[error("the engine has refused: {0:?}")]
    Refused(String),
    #[error("the engine has answered {0:?}, which is not a legal move")]
    Illegal(String),
    #[error("the engine resigns")]
    Resigned,
    /// With its last lines on standard error.
    #[error("the engine has stopped running: {0}")]
    Exited(String),
}
