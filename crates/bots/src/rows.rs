//! What a stone does to the rows of TicTacToe, Gomoku and Renju, for explaining a move.

use visavis_rules::{Color, Game, Kind, Point};

use crate::{Analysis, five, tictactoe};

/// What a stone on an empty point would make.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct StoneEffect {
    pub wins: bool,
    pub is_open_four: bool,
    /// The rows that would lack one stone. In TicTacToe these have two.
    pub fours: usize,
    /// Open threes.
    pub threes: usize,
    /// Open twos. In TicTacToe, the empty rows through the point.
    pub twos: usize,
}

impl StoneEffect {
    /// How many rows the opponent would have to answer.
    pub fn threats(self) -> usize {
        self.fours + self.threes
    }
}

/// Nothing in other games, or on a point that is forbidden to that color.
pub fn stone_effect(game: &Game, point: Point, color: Color) -> StoneEffect {
    match game.board() {
        Some(board) if game.variant().kind() == Kind::TicTacToe => tictactoe::stone_effect(board, point, color),
        _ => five::stone_effect(game, point, color).unwrap_or_default(),
    }
}

/// Where the mover can stop the opponent's next stone from winning, or else from making a four that wins.
/// Empty if there is no such threat, or if one stone cannot stop it.
pub fn blocks(game: &Game) -> Vec<Point> {
    match game.board().zip(game.to_move()) {
        Some((board, mover)) if game.variant().kind() == Kind::TicTacToe => {
            let wins = |point: &Point| board.get(*point).is_none() && stone_effect(game, *point, !mover).wins;
            let threats: Vec<Point> = board.points().filter(wins).collect();
            if threats.len() == 1 { threats } else { Vec::new() }
        }
        _ => five::blocks(game).unwrap_or_default(),
    }
}

/// At most how many moves the winner needs, whichever side that is. None without a proof, and in other games.
pub fn moves_to_win(game: &Game, analysis: &Analysis) -> Option<usize> {
    let plies = match game.variant().kind() {
        _ if !analysis.is_exact || analysis.score == 0 => return None,
        Kind::TicTacToe => i32::from(tictactoe::CELLS) + 2 - analysis.score.abs(),
        Kind::Gomoku | Kind::Renju => five::immediate_win() + 1 - analysis.score.abs(),
        Kind::Reversi | Kind::Dice => return None,
    };
    Some(usize::try_from(plies + 1).ok()? / 2)
}
