//! Proved puzzles of Reversi, Gomoku and Renju. docs/puzzles.md says what is proved, and how they are rated.
//!
//! ```
//! use visavis_analysis::puzzles::{Attempt, Puzzle};
//! use visavis_i18n::Words;
//!
//! let mut attempt = Attempt::new(&Puzzle::daily(20_000));
//! while let Some(&mv) = attempt.rest_of_solution().first() {
//!     assert!(attempt.answer(mv, Words::for_languages(["en"])).is_right);
//! }
//! assert!(attempt.is_solved());
//! ```

mod attempt;
mod collection;
mod judge;
mod proof;
mod theme;

pub use attempt::Attempt;
pub use theme::Theme;
use visavis_i18n::{Words, t};
use visavis_rules::{Color, Game, Kind, Move};

pub const KINDS: [Kind; 3] = [Kind::Reversi, Kind::Gomoku, Kind::Renju];

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Puzzle {
    /// From 1 in each game, or 0 for a puzzle from a player's own position.
    pub number: u32,
    pub rating: u16,
    pub themes: Vec<Theme>,
    pub start: Game,
    /// Both sides' moves, beginning with the solver's. A win goes on to the end of the game, though an [`Attempt`] may
    /// be solved sooner.
    pub solution: Vec<Move>,
    /// How many of the solver's moves in it are asked for. In those positions, what every move leads to is proved.
    asked: u8,
}

impl Puzzle {
    /// Who moves, and what is asked.
    pub fn task(&self, words: Words) -> String {
        let side = words.side(self.start.variant().kind(), self.solver());
        if self.is_defense() {
            t!(words, "puzzle-task-defend", side = side)
        } else if self.themes.contains(&Theme::Endgame) {
            t!(words, "puzzle-task-endgame", side = side)
        } else {
            t!(words, "puzzle-task-win", side = side)
        }
    }

    fn solver(&self) -> Color {
        self.start.to_move().unwrap_or(Color::Black)
    }

    fn is_defense(&self) -> bool {
        self.themes.contains(&Theme::Defense)
    }
}

/// None if the rules refuse one of the moves.
fn after(game: &Game, moves: &[Move]) -> Option<Game> {
    let mut game = game.clone();
    for mv in moves {
        game.play(*mv).ok()?;
    }
    Some(game)
}

/// Where a line has come to when its first player is to move again or the game is over, and the moves that are left.
fn next_turn<'a>(game: &Game, line: &'a [Move]) -> (Game, &'a [Move]) {
    let (mut next, mut rest) = (game.clone(), line);
    while let Some((mv, later)) = rest.split_first()
        && next.play(*mv).is_ok()
    {
        rest = later;
        if next.to_move() == game.to_move() {
            break;
        }
    }
    (next, rest)
}
