//! A program on seat 1 of a match on this computer. The client keeps the match; whoever runs it does the thinking.

use serde::{Deserialize, Serialize};
use visavis_rules::Move;
use visavis_table::MatchId;

/// Part of the side file's format: new variants go at the end.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Computer {
    /// From 1 to 5.
    Level(u8),
    /// Another program's command line.
    Engine(String),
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
