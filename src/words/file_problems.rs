//! Words for what goes wrong with other programs' files, and with their engines.

use visavis_app::OpenError;
use visavis_client::EngineFault;
use visavis_records::{FileError, MAX_FILE_BYTES, MAX_GAMES, MoveFault, Problem, Unsupported};

use super::{Explain, Words};

impl Explain for EngineFault {
    fn explain(&self, words: Words) -> String {
        match self {
            Self::NotStarted(cause) => t!(words, "engine-not-started", cause = cause),
            Self::OtherGame => t!(words, "engine-other-game"),
            Self::Silent(seconds) => t!(words, "engine-silent", seconds = *seconds),
            Self::Crashed => t!(words, "engine-crashed"),
            Self::Refused(answer) => t!(words, "engine-refused", answer = answer),
            Self::Illegal(answer) => t!(words, "engine-illegal", answer = answer),
            Self::Resigned => t!(words, "engine-resigned"),
            _ => self.to_string(),
        }
    }
}

impl Explain for OpenError {
    fn explain(&self, words: Words) -> String {
        match self {
            Self::Match(error) => error.explain(words),
            Self::Records(path, error) => {
                format!("{}: {}", path.file_name().unwrap_or_default().to_string_lossy(), error.explain(words))
            }
            _ => self.to_string(),
        }
    }
}

impl Explain for FileError {
    fn explain(&self, words: Words) -> String {
        match self {
            Self::Io(cause) => cause.to_string(),
            Self::NotAFile => t!(words, "record-not-a-file"),
            Self::TooLarge | Self::TooManyGames => {
                t!(words, "record-too-large", size = MAX_FILE_BYTES >> 20, games = MAX_GAMES.to_string())
            }
            Self::UnknownFormat => t!(words, "record-unknown"),
            Self::NoGames => t!(words, "record-empty"),
            Self::Unsupported(what) => what.explain(words),
            _ => self.to_string(),
        }
    }
}

impl Explain for Problem {
    fn explain(&self, words: Words) -> String {
        match self {
            Self::BadMove { number, text, cause } => {
                t!(words, "record-bad-move", number = *number, text = text, cause = cause.explain(words))
            }
            Self::BadStone { text, cause } => t!(words, "record-bad-stone", text = text, cause = cause.explain(words)),
            Self::Unsupported(what) => what.explain(words),
            Self::WrongGame { found, wanted } => {
                t!(words, "record-wrong-game", found = words.game_name(*found), wanted = words.game_name(*wanted))
            }
            Self::BadField { name, value } => t!(words, "record-bad-field", name = name, value = value),
            Self::CutOff => t!(words, "record-cut-off"),
            Self::TooDeep | Self::TooLong => t!(words, "record-too-long"),
            Self::WrongSize { .. } | Self::Options(_) => t!(words, "record-unsupported", what = self.to_string()),
            _ => self.to_string(),
        }
    }
}

impl Explain for MoveFault {
    fn explain(&self, words: Words) -> String {
        match self {
            Self::NotAMove => t!(words, "record-not-a-move"),
            Self::OutOfTurn(_) => t!(words, "record-out-of-turn"),
            Self::Illegal(illegal) => illegal.explain(words),
            _ => self.to_string(),
        }
    }
}

impl Explain for Unsupported {
    fn explain(&self, words: Words) -> String {
        match self {
            Self::Game(what) | Self::Variant(what) => t!(words, "record-unsupported", what = what),
            Self::BoardSize(size) => t!(words, "record-size", size = size),
            Self::EditedBoard | Self::PositionWithOpening => t!(words, "record-edited"),
            _ => self.to_string(),
        }
    }
}
