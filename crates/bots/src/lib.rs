//! Computer opponents and analysis. Everything here blocks, and stops searching when its [`Limit`] is reached.
//!
//! ```
//! use visavis_bots::{Limit, analyze};
//! use visavis_rules::{Game, Variant};
//!
//! let mut game = Game::new(Variant::TicTacToe)?;
//! game.play_list("a1 a2 b1 b2")?;
//! let analysis = analyze(&game, &Limit::none()).ok_or("the game is over")?;
//! assert_eq!(game.variant().move_name(analysis.best), "c1");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

#![warn(unreachable_pub)]

mod dice;
mod five;
mod limit;
mod lines;
mod reversi;
mod rows;
mod tictactoe;

pub use dice::points_given_away;
pub use five::train as train_five;
pub use five::{Referee, Ruling, threats};
pub use limit::{Level, Limit};
pub use lines::{Variation, lines};
use rand::rngs::StdRng;
pub use reversi::train as train_reversi;
pub use rows::{StoneEffect, blocks, moves_to_win, stone_effect};
use serde::{Deserialize, Serialize};
use visavis_rules::{Game, Kind, Move};

/// A position as the player who must act sees it.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Analysis {
    pub best: Move,
    /// In Reversi the final disc difference, and in dice the final points. Elsewhere only its sign and order mean anything.
    pub score: i32,
    /// The share of the point that they can expect, from 0 to 1.
    pub chance: f32,
    /// Whether it is proved that they win.
    pub forced_win: bool,
    /// Whether more thought could not change who wins nor, in Reversi and dice, the score.
    pub is_exact: bool,
}

/// A legal move, of that strength. None if the game is over.
pub fn choose(game: &Game, level: Level, limit: &Limit, rng: &mut StdRng) -> Option<Move> {
    game.to_move()?;
    match game.variant().kind() {
        Kind::Reversi => reversi::choose(game, level, limit, rng),
        Kind::Gomoku | Kind::Renju => five::choose(game, level, limit, rng),
        Kind::TicTacToe => tictactoe::choose(game, level, rng),
        Kind::Dice => dice::choose(game, level, rng),
    }
}

/// At full strength. None if the game is over.
pub fn analyze(game: &Game, limit: &Limit) -> Option<Analysis> {
    game.to_move()?;
    match game.variant().kind() {
        Kind::Reversi => reversi::analyze(game, limit),
        Kind::Gomoku | Kind::Renju => five::analyze(game, limit),
        Kind::TicTacToe => tictactoe::analyze(game),
        Kind::Dice => dice::analyze(game),
    }
}

/// Solves a game of Reversi exactly. None for another game or one that is over, or if the limit is reached first.
pub fn solve(game: &Game, limit: &Limit) -> Option<Analysis> {
    if game.variant().kind() != Kind::Reversi || game.to_move().is_none() {
        return None;
    }
    reversi::solve(game, limit)
}

/// Searches a game of Reversi so many moves deep, so that two positions can be compared alike. None as for [`solve`].
pub fn analyze_to_depth(game: &Game, depth: u32, limit: &Limit) -> Option<Analysis> {
    if game.variant().kind() != Kind::Reversi {
        return None;
    }
    reversi::analyze_to_depth(game, depth, limit)
}
