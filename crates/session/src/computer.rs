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
    Chat(ChatSeat),
}

/// A stream's chat, whose viewers vote on the moves. Part of the side file's format.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct ChatSeat {
    pub channel: String,
    /// None for Twitch.
    pub server: Option<String>,
    /// How long a vote lasts.
    pub seconds: u16,
    /// How many seconds the viewers are behind. Their countdown ends that much sooner.
    pub delay: u16,
}

impl ChatSeat {
    pub const USUAL_SECONDS: u16 = 20;
    pub const USUAL_DELAY: u16 = 4;
    pub const LONGEST_VOTE: u16 = 600;
}

/// How the chat's vote on a move stands.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Poll {
    /// Legal moves, the one that would win first.
    pub moves: Vec<(Move, u32)>,
    /// Until the vote closes.
    pub seconds: u32,
    /// Until a vote that is typed by what the stream shows would come too late.
    pub countdown: u32,
}

/// Whether the chat is being read. Whatever is wrong, it is dialed again.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::Display)]
#[strum(serialize_all = "kebab-case")]
pub enum ChatLink {
    Connecting,
    Reading,
    Unreachable,
    Untrusted,
    NotLetIn,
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
