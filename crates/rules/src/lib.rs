//! The games of Vis-à-vis: positions, legal moves, results, notation and the state hash.
//!
//! Nothing here reads a file, a clock or a random source.
//!
//! ```
//! use visavis_rules::{Color, Game, Variant};
//!
//! let mut game = Game::new(Variant::TicTacToe)?;
//! game.play_list("a1 a2 b1 b2 c1")?;
//! assert_eq!(game.outcome().and_then(|outcome| outcome.winner), Some(Color::Black));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

#![warn(unreachable_pub)]

mod board;
mod dice;
mod five;
mod game;
mod kind;
mod moves;
mod notation;
mod outcome;
mod reversi;
mod tictactoe;
mod variant;
mod word;

pub use board::{Board, Color, Line, Point};
pub use dice::{Dice, Face, Keep, Row, Sheet};
pub use five::{Five, Foul, FoulKind, Step};
pub use game::{Game, Phase, Pieces, Role, SetupError};
pub use kind::{EngineProtocol, Facts, Kind};
pub use moves::{IllegalMove, Move};
pub use notation::{ListError, NotationError};
pub use outcome::{Outcome, Reason, Score};
pub use variant::{Fouls, Opening, OptionError, Options, Variant};
pub use word::UnknownWord;

/// Changes whenever the same moves would lead to another state hash.
pub const RULES_VERSION: u16 = 1;
