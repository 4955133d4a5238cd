//! Words for what goes wrong with other programs' files, and with their engines.

use visavis_app::OpenError;
use visavis_client::EngineFault;
use visavis_records::{FileError, MAX_FILE_BYTES, MAX_GAMES, MoveFault, Problem, Unsupported};

use super::{Explain, game_name};

impl Explain for EngineFault {
    fn explain(&self) -> String {
        match self {
            Self::NotStarted(cause) => t!("engine-not-started", cause = cause),
            Self::OtherGame => t!("engine-other-game"),
            Self::Silent(seconds) => t!("engine-silent", seconds = *seconds),
            Self::Crashed => t!("engine-crashed"),
            Self::Refused(answer) => t!("engine-refused", answer = answer),
            Self::Illegal(answer) => t!("engine-illegal", answer = answer),
            Self::Resigned => t!("engine-resigned"),
            _ => self.to_string(),
        }
    }
}

impl Explain for OpenError {
    fn explain(&self) -> String {
        match self {
            Self::Match(error) => error.explain(),
            Self::Records(path, error) => {
                format!("{}: {}", path.file_name().unwrap_or_default().to_string_lossy(), error.explain())
            }
            _ => self.to_string(),
        }
    }
}

impl Explain for FileError {
    fn explain(&self) -> String {
        match self {
            Self::Io(cause) => cause.to_string(),
            Self::NotAFile => t!("record-not-a-file"),
            Self::TooLarge | Self::TooManyGames => {
                t!("record-too-large", size = MAX_FILE_BYTES >> 20, games = MAX_GAMES.to_string())
            }
            Self::UnknownFormat => t!("record-unknown"),
            Self::NoGames => t!("record-empty"),
            Self::Unsupported(what) => what.explain(),
            _ => self.to_string(),
        }
    }
}

impl Explain for Problem {
    fn explain(&self) -> String {
        match self {
            Self::BadMove { number, text, cause } => {
                t!("record-bad-move", number = *number, text = text, cause = cause.explain())
            }
            Self::BadStone { text, cause } => t!("record-bad-stone", text = text, cause = cause.explain()),
            Self::Unsupported(what) => what.explain(),
            Self::WrongGame { found, wanted } => {
                t!("record-wrong-game", found = game_name(*found), wanted = game_name(*wanted))
            }
            Self::BadField { name, value } => t!("record-bad-field", name = name, value = value),
            Self::CutOff => t!("record-cut-off"),
            Self::TooDeep | Self::TooLong => t!("record-too-long"),
            Self::WrongSize { .. } | Self::Options(_) => t!("record-unsupported", what = self.to_string()),
            _ => self.to_string(),
        }
    }
}

impl Explain for MoveFault {
    fn explain(&self) -> String {
        match self {
            Self::NotAMove => t!("record-not-a-move"),
            Self::OutOfTurn(_) => t!("record-out-of-turn"),
            Self::Illegal(illegal) => illegal.explain(),
            _ => self.to_string(),
        }
    }
}

impl Explain for Unsupported {
    fn explain(&self) -> String {
        match self {
            Self::Game(what) | Self::Variant(what) => t!("record-unsupported", what = what),
            Self::BoardSize(size) => t!("record-size", size = size),
            Self::EditedBoard | Self::PositionWithOpening => t!("record-edited"),
            _ => self.to_string(),
        }
    }
}
