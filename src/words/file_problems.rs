//! Words for what goes wrong with files: ours, and other programs'.

use visavis_cli::{AppError, OpenError};
use visavis_records::{
    FileError, MAX_FILE_BYTES, MAX_GAMES, MAX_SEARCHED_BYTES, MoveFault, ReadingNote, RecordFault, Unsupported,
};
use visavis_rules::Color;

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
            Self::TooLongToSearch => t!(words, "record-too-long-to-search", size = MAX_SEARCHED_BYTES >> 20),
            Self::LinkWithoutMoves => t!(words, "record-empty-link"),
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
            Self::UnclearGame(problem) => t!(words, "record-unclear-game", what = problem.explain(words)),
            Self::UnknownRule(name) => t!(words, "record-unknown-rule", name = name),
            Self::BadJson { line, column } => {
                t!(words, "record-bad-json", line = line.to_string(), column = column.to_string())
            }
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
            Self::Drawing => t!(words, "record-drawing"),
            Self::BoardSize(size) => t!(words, "record-size", size = size),
            Self::EditedBoard | Self::PositionWithOpening => t!(words, "record-edited"),
        }
    }
}

impl Explain for ReadingNote {
    fn explain(&self, words: Words) -> String {
        match self {
            Self::AssumedRule { kind, size } => {
                t!(words, "record-assumed-rule", game = words.game_name(*kind), size = size.to_string())
            }
            Self::AssumedTurn(Color::Black) => t!(words, "record-assumed-black"),
            Self::AssumedTurn(Color::White) => t!(words, "record-assumed-white"),
            Self::AssumedReason => t!(words, "record-assumed-reason"),
            Self::AssumedEncoding(name) => t!(words, "record-assumed-encoding", name = *name),
            Self::MirroredRows => t!(words, "record-mirrored"),
            Self::JoinedLines => t!(words, "record-joined"),
            Self::SkippedText(text) => t!(words, "record-skipped-text", text = text),
            Self::SkippedPoints(text) => t!(words, "record-skipped-points", text = text),
            Self::SkippedFields(text) => t!(words, "record-skipped-fields", text = text),
            Self::SkippedGames(games) => t!(words, "record-skipped-games", total = (games + 1).to_string()),
            Self::SkippedAnnotations => t!(words, "record-skipped-annotations"),
            Self::SkippedResult(text) => t!(words, "record-skipped-result", text = text),
            Self::MissingNames => t!(words, "record-missing-names"),
        }
    }
}
