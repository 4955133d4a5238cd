//! How a game stands, and how it ended.

use strum::Display;

use crate::Color;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Outcome {
    pub winner: Option<Color>,
    pub reason: Reason,
    /// The recorded points of a game decided by counting, Black's first; otherwise empty.
    pub score: Vec<u16>,
}

impl Outcome {
    pub fn new(winner: Option<Color>, reason: Reason) -> Self {
        Self { winner, reason, score: Vec::new() }
    }

    pub(crate) fn by_score(score: Vec<u16>) -> Self {
        let winner = match score[..] {
            [black, white] if black > white => Some(Color::Black),
            [black, white] if white > black => Some(Color::White),
            _ => None,
        };
        Self { winner, reason: Reason::Score, score }
    }
}

/// The rules give the first five; the others come from the match around the game. New variants go at the end.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, serde::Serialize, serde::Deserialize, Display)]
#[strum(serialize_all = "lowercase")]
pub enum Reason {
    Line,
    Full,
    Score,
    Foul,
    Passes,
    Resigned,
    Time,
    Abandoned,
    Agreed,
    Aborted,
}

/// What a player has so far, in a game that is decided by counting. Only a new game adds to these.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Score {
    /// On the board. The recorded score of a finished game also counts the empty squares.
    Discs(u16),
    Points(u16),
}

impl Score {
    /// The number, without what it counts.
    pub fn count(self) -> u16 {
        match self {
            Self::Discs(count) | Self::Points(count) => count,
        }
    }
}
