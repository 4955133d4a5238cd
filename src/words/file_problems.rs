//! Words for what goes wrong with files: ours, and other programs'.

use visavis_cli::{AppError, OpenError};
use visavis_records::{FileError, MAX_FILE_BYTES, MAX_GAMES, MoveFault, RecordFault, Unsupported};

use super::{Explain, Words};

#[expect(clippy::wildcard_enum_match_arm, reason = "the rest end the program before there is a window")]
impl Explain for AppError {
    fn explain(&self, words: Words) -> String {
        match self {
            Self::Problem(problem) => problem.explain(words),
            Self::BadLine { path, line, cause } => {
                t!(words, "file-bad-line", path = path.to_string_lossy(), line = *line, cause = cause)
            }
            Self::BadValue { path, line, key, expected } => {
                t!(words, "file-bad-value", path = path.to_string_lossy(), line = *line, key = key, expected = expected)
            }
            Self::Encoding { path, encoding } => {
                t!(words, "file-encoding", path = path.to_string_lossy(), encoding = *encoding)
            }
            Self::Overlay { port, cause } => t!(words, "overlay-failed", port = port.to_string(), cause = cause),
            // Only the command line meets the others.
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
        }
    }
}

impl Explain for RecordFault {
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
        }
    }
}

impl Explain for MoveFault {
    fn explain(&self, words: Words) -> String {
        match self {
            Self::NotAMove => t!(words, "record-not-a-move"),
            Self::OutOfTurn(_) => t!(words, "record-out-of-turn"),
            Self::Illegal(illegal) => illegal.explain(words),
        }
    }
}

impl Explain for Unsupported {
    fn explain(&self, words: Words) -> String {
        match self {
            Self::Game(what) | Self::Variant(what) => t!(words, "record-unsupported", what = what),
            Self::Format(name) => t!(words, "record-foreign", name = *name),
            Self::BoardSize(size) => t!(words, "record-size", size = size),
            Self::EditedBoard | Self::PositionWithOpening => t!(words, "record-edited"),
        }
    }
}
