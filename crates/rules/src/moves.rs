//! What a player can do in a game, and why it may be refused.

use serde::{Deserialize, Serialize};

use crate::{Color, FoulKind, Keep, Point, Row};

/// Part of the wire and file formats: new variants go at the end.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Move {
    /// Places a piece; in an opening, also offers or keeps a fifth stone.
    Place(Point),
    Pass,
    Choose(Color),
    ClaimFoul,
    Roll(Keep),
    Score(Row),
}

impl Move {
    /// None for a move that is not made on the board.
    pub fn point(self) -> Option<Point> {
        if let Self::Place(point) = self { Some(point) } else { None }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum IllegalMove {
    #[error("the game is over")]
    GameOver,
    #[error("this game has no such move")]
    NotInThisGame,
    #[error("that is off the board")]
    OffBoard,
    #[error("that place is taken")]
    Occupied,
    #[error("a disc must flip at least one of the other color")]
    NoFlips,
    #[error("passing is not allowed while there is a move to make")]
    CannotPass,
    #[error("there is no passing during the opening")]
    PassInOpening,
    #[error("that point is forbidden for Black: {0}")]
    Forbidden(FoulKind),
    #[error("the first stone goes on the center")]
    NotCenter,
    #[error("this stone must go within the central {0} x {0} points")]
    OutsideZone(u8),
    #[error("choose a color first: black or white")]
    MustChoose,
    #[error("there is no color to choose now")]
    NothingToChoose,
    #[error("that point is already offered")]
    AlreadyOffered,
    #[error("by symmetry that is the same move as one already offered")]
    SymmetricOffer,
    #[error("keep one of the offered fifth stones")]
    NotOffered,
    #[error("there is no foul to claim")]
    NoFoul,
    #[error("throw all five dice first")]
    RollFirst,
    #[error("no throws are left: write a score")]
    NoThrowsLeft,
    #[error("leave at least one die to throw, or write a score")]
    NothingToThrow,
    #[error("that row is already filled")]
    RowUsed,
    #[error("the dice are still rolling")]
    DiceRolling,
}
