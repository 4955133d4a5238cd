//! The list of games, and one table of what is true of each.

use std::str::FromStr;

use serde::{Deserialize, Serialize};
use strum::{Display, VariantArray};

use crate::{Opening, UnknownWord};

/// A game, without its options. Part of the wire and file formats: new variants go at the end.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize, Display, VariantArray)]
#[strum(serialize_all = "lowercase")]
pub enum Kind {
    TicTacToe,
    Gomoku,
    Renju,
    Reversi,
    Dice,
}

/// What is true of a game whatever its options.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Facts {
    /// Its English name, as it stands inside a sentence.
    pub title: &'static str,
    /// Whether the row numbered 1 is the lowest, and not the highest.
    pub counts_rows_upward: bool,
    /// Whether chance takes part, so that the moves alone do not tell the game.
    pub has_chance: bool,
    /// Whether a board points out where one may move, because few empty places allow it.
    pub marks_legal_moves: bool,
    /// Those that it can be played with.
    pub openings: &'static [Opening],
    /// What other programs that play it speak.
    pub engine_protocol: Option<EngineProtocol>,
}

/// A protocol by which programs play each other. Only a new game adds to these.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Display)]
pub enum EngineProtocol {
    Gomocup,
    #[strum(to_string = "GTP")]
    Gtp,
}

impl Kind {
    pub const ALL: &[Self] = Self::VARIANTS;

    /// The words for all games, as "a, b or c".
    pub fn choices() -> String {
        let words: Vec<String> = Self::ALL.iter().map(Self::to_string).collect();
        match words.split_last() {
            Some((last, others)) => format!("{} or {last}", others.join(", ")),
            None => String::new(),
        }
    }

    /// This game's row of the table.
    pub fn facts(self) -> Facts {
        match self {
            Self::TicTacToe => Facts {
                title: "TicTacToe",
                counts_rows_upward: false,
                has_chance: false,
                marks_legal_moves: false,
                openings: &[],
                engine_protocol: None,
            },
            Self::Gomoku => Facts {
                title: "Gomoku",
                counts_rows_upward: true,
                has_chance: false,
                marks_legal_moves: false,
                openings: &[Opening::Free, Opening::Center, Opening::Swap2],
                engine_protocol: Some(EngineProtocol::Gomocup),
            },
            Self::Renju => Facts {
                title: "Renju",
                counts_rows_upward: true,
                has_chance: false,
                marks_legal_moves: false,
                openings: Opening::ALL,
                engine_protocol: Some(EngineProtocol::Gomocup),
            },
            Self::Reversi => Facts {
                title: "Reversi",
                counts_rows_upward: false,
                has_chance: false,
                marks_legal_moves: true,
                openings: &[],
                engine_protocol: Some(EngineProtocol::Gtp),
            },
            Self::Dice => Facts {
                title: "dice poker",
                counts_rows_upward: false,
                has_chance: true,
                marks_legal_moves: false,
                openings: &[],
                engine_protocol: None,
            },
        }
    }
}

impl FromStr for Kind {
    type Err = UnknownWord;

    fn from_str(word: &str) -> Result<Self, UnknownWord> {
        UnknownWord::find(word, Self::ALL)
    }
}
