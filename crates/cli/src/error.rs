//! Why the program stops, or cannot do what was asked.

use std::path::PathBuf;

use visavis_console::UsageError;
use visavis_protocol::InviteError;
use visavis_rules::{ListError, OptionError, SetupError};
use visavis_session::{Problem, StoreError};
use visavis_table::TextError;

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum AppError {
    #[error("{0}")]
    Usage(String),
    #[error(transparent)]
    Options(#[from] OptionError),
    #[error("that name cannot be used: {0}")]
    Name(TextError),
    #[error(transparent)]
    Invite(#[from] InviteError),
    #[error(transparent)]
    Moves(#[from] ListError),
    #[error(transparent)]
    Position(#[from] SetupError),
    #[error("{0}")]
    GameFile(String),
    #[error("--dice takes five of 9, 10, J, Q, K and A, not {0:?}")]
    Dice(String),
    #[error("the data folder {path:?} cannot be written to: {cause}; name another with --data-dir")]
    DataDir { path: PathBuf, cause: String },
    #[error("this system has no home folder; name a data folder with --data-dir")]
    NoHome,
    #[error("{path:?}, line {line}: {cause}; the file is left as it is")]
    BadLine { path: PathBuf, line: usize, cause: String },
    #[error("{path:?}, line {line}: {key} must be {expected}; the file is left as it is")]
    BadValue { path: PathBuf, line: usize, key: String, expected: String },
    #[error("{path:?} is not valid UTF-8 (it was read as {encoding}), so it is left as it is; save it as UTF-8")]
    Encoding { path: PathBuf, encoding: &'static str },
    #[error("the overlay cannot be served on port {port}: {cause}")]
    Overlay { port: u16, cause: String },
    #[error(transparent)]
    Problem(#[from] Problem),
    #[error("you have played nobody{0} over a network; host a game and send its link")]
    NoPastOpponent(String),
    #[error("cannot open a window: {0}; add --text to play in a terminal")]
    Window(&'static str),
    #[error("the graphics driver has failed; your game is saved, so start again to go on")]
    Graphics,
}

impl From<StoreError> for AppError {
    fn from(error: StoreError) -> Self {
        Self::Problem(error.into())
    }
}

impl From<UsageError> for AppError {
    fn from(error: UsageError) -> Self {
        Self::Usage(error.to_string())
    }
}

impl AppError {
    pub(crate) fn exit_status(&self) -> u8 {
        match self {
            Self::Usage(_) | Self::Options(_) => 2,
            Self::Position(setup) if !matches!(setup, SetupError::Stone(..)) => 2,
            _ => 1,
        }
    }
}
