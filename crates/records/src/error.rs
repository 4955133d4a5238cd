//! Why a file or a game cannot be read or written. Strings in here quote the file; they are never prose.

use std::io;

use visavis_rules::{Color, IllegalMove, Kind, NotationError, OptionError};

use crate::{Format, MAX_FILE_BYTES, MAX_GAMES, MAX_NESTING, MAX_SEARCHED_BYTES, text::quote};

/// Why none of a file can be read.
#[derive(Debug, thiserror::Error)]
pub enum FileError {
    #[error(transparent)]
    Io(#[from] io::Error),
    #[error("it is not a regular file")]
    NotAFile,
    #[error("it is larger than the limit of {} MiB", MAX_FILE_BYTES >> 20)]
    TooLarge,
    #[error("it holds more than the limit of {MAX_GAMES} games")]
    TooManyGames,
    #[error("it is not a move list, SGF, Piskvork, GGF, PGN, WTHOR, RenjuNet or Edax file")]
    UnknownFormat,
    #[error("it is no plain list of moves, and past the limit of {} MiB for finding them among other text", MAX_SEARCHED_BYTES >> 20)]
    TooLongToSearch,
    #[error("the link holds no moves, and links are never fetched")]
    LinkWithoutMoves,
    #[error("it holds no games")]
    NoGames,
    #[error(transparent)]
    Unsupported(#[from] Unsupported),
}

/// A game that cannot be read.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("game {game}: {problem}")]
pub struct GameError {
    /// The game's place in the file, counted from 1.
    pub game: usize,
    pub problem: RecordFault,
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum RecordFault {
    /// Moves are counted from 1 as the file has them, with any passes that it spells out.
    #[error("move {number} ({text:?}): {cause}")]
    BadMove { number: usize, text: String, cause: MoveFault },
    #[error("the stone on {text:?} cannot be set: {cause}")]
    BadStone { text: String, cause: MoveFault },
    #[error(transparent)]
    Unsupported(#[from] Unsupported),
    #[error("this is a game of {found}, not {wanted}")]
    WrongGame { found: Kind, wanted: Kind },
    #[error("the board has {found} lines, not {wanted}")]
    WrongSize { found: u8, wanted: u8 },
    #[error(transparent)]
    Options(#[from] OptionError),
    #[error("{name} cannot be {value:?}")]
    BadField { name: String, value: String },
    #[error(
        "it looks like Reversi, but is not legal from the usual start: {0}. If it is another game, name it with --game"
    )]
    UnclearGame(Box<RecordFault>),
    #[error("the rule {0:?} is not known. Name the game with --game")]
    UnknownRule(String),
    #[error("the JSON is broken in line {line}, column {column}")]
    BadJson { line: usize, column: usize },
    #[error("the record is cut off")]
    CutOff,
    #[error("its variations are nested deeper than the limit of {MAX_NESTING}")]
    TooDeep,
    #[error("its main line is longer than any game can be")]
    TooLong,
}

impl RecordFault {
    pub(crate) fn bad_field(name: &str, value: &str) -> Self {
        Self::BadField { name: quote(name), value: quote(value) }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum MoveFault {
    #[error("that is not a move")]
    NotAMove,
    #[error("it is not {0}'s turn")]
    OutOfTurn(Color),
    #[error(transparent)]
    Illegal(#[from] IllegalMove),
}

impl From<NotationError> for MoveFault {
    fn from(error: NotationError) -> Self {
        match error {
            NotationError::Illegal(why) => Self::Illegal(why),
            _ => Self::NotAMove,
        }
    }
}

/// Something that a format can say and these rules cannot play.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Unsupported {
    #[error("the game {0:?} is not supported")]
    Game(String),
    #[error("the variant {0:?} is not supported")]
    Variant(String),
    #[error("a board of size {0} is not supported for this game")]
    BoardSize(String),
    #[error("stones that are set or removed during a game are not supported")]
    EditedBoard,
    #[error("a set position together with an opening rule is not supported")]
    PositionWithOpening,
    #[error("moves beside a board that is drawn in this way are not supported")]
    Drawing,
    /// The name of a format that is recognized and not read.
    #[error("files in the {0} format are not supported")]
    Format(&'static str),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum WriteError {
    #[error("there are no games to write")]
    NoGames,
    #[error("a {0} file holds one game only")]
    OneGameOnly(Format),
    #[error("game {game}: a {format} file cannot hold {obstacle}")]
    CannotHold { game: usize, format: Format, obstacle: ExportObstacle },
}

/// The part of a game that a format has no way to express.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum ExportObstacle {
    #[error("a game of {0}")]
    Game(Kind),
    #[error("this starting position")]
    Position,
    #[error("a pass")]
    Pass,
    #[error("a foul that was not claimed")]
    UnclaimedFoul,
    #[error("move {number}: {cause}")]
    IllegalMove { number: usize, cause: IllegalMove },
}
