//! The formats that games can be saved in.

use std::{fmt, path::Path};

use crate::{ExportObstacle, Record, WriteError, ggf, list, psq, score_sheet::ScoreSheet, sgf};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Format {
    MoveList,
    Sgf,
    Psq,
    Ggf,
}

impl Format {
    pub const ALL: [Self; 4] = [Self::MoveList, Self::Sgf, Self::Psq, Self::Ggf];

    /// The format that the file's ending stands for, in any letter case.
    pub fn from_path(path: impl AsRef<Path>) -> Option<Self> {
        let ending = path.as_ref().extension()?;
        Self::ALL.into_iter().find(|format| ending.eq_ignore_ascii_case(format.ending()))
    }

    /// The file ending, without the dot.
    pub fn ending(self) -> &'static str {
        match self {
            Self::MoveList => "txt",
            Self::Sgf => "sgf",
            Self::Psq => "psq",
            Self::Ggf => "ggf",
        }
    }

    fn write_game(self, record: &Record, alone: bool) -> Result<String, ExportObstacle> {
        let sheet = ScoreSheet::new(record)?;
        match self {
            Self::MoveList => Ok(list::write(&sheet, alone)),
            Self::Sgf => sgf::write(&sheet),
            Self::Psq => psq::write(&sheet),
            Self::Ggf => ggf::write(&sheet),
        }
    }
}

impl fmt::Display for Format {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, ".{}", self.ending())
    }
}

/// The text of a file with these games, to be saved as UTF-8.
pub fn write(records: &[Record], format: Format) -> Result<String, WriteError> {
    let alone = records.len() == 1;
    let write_game = |(record, game)| {
        format.write_game(record, alone).map_err(|obstacle| WriteError::CannotHold { game, format, obstacle })
    };
    let games = records.iter().zip(1..).map(write_game).collect::<Result<Vec<_>, _>>()?;
    match format {
        _ if games.is_empty() => Err(WriteError::NoGames),
        Format::Psq if !alone => Err(WriteError::OneGameOnly(format)),
        Format::MoveList => Ok(games.join("\n")),
        _ => Ok(games.concat()),
    }
}
