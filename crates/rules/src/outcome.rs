//! How a game ended.

use std::fmt;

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
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, serde::Serialize, serde::Deserialize)]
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

impl fmt::Display for Reason {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Line => "line",
            Self::Full => "full",
            Self::Score => "score",
            Self::Foul => "foul",
            Self::Passes => "passes",
            Self::Resigned => "resigned",
            Self::Time => "time",
            Self::Abandoned => "abandoned",
            Self::Agreed => "agreed",
            Self::Aborted => "aborted",
        })
    }
}
