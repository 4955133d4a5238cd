//! Level 1: a beginner who looks no move ahead, thinks of one line at a time, and does not notice everything.

use rand::{RngExt, rngs::StdRng};
use visavis_rules::Move;

use super::{
    cell::{Cell, Direction},
    position::Position,
    shape::Shape,
};

/// How far from its own plans it always looks.
const SIGHT: u8 = 2;

/// How often it thinks of its own lines. On other turns it only blocks, or adds a stone somewhere near the others.
const BUILDS: f64 = 0.5;

/// What it notices of the opponent's lines this turn. A `Game` does not keep the last move, so the place that holds
/// its eye is where it would most like to build.
struct Attention {
    focus: Cell,
    sees_threes: bool,
    sees_diagonal_threes: bool,
    sees_diagonal_fours: bool,
    sees_distant_threes: bool,
}

impl Attention {
    fn new(focus: Cell, rng: &mut StdRng) -> Self {
        Self {
            focus,
            sees_threes: rng.random_bool(0.6),
            sees_diagonal_threes: rng.random_bool(0.45),
            sees_diagonal_fours: rng.random_bool(0.75),
            sees_distant_threes: rng.random_bool(0.55),
        }
    }

    /// `shape` is what the opponent would make on `cell`, so a five stands for a four on the board.
    fn notices(&self, cell: Cell, direction: Direction, shape: Shape) -> bool {
        if shape == Shape::Five {
            return self.sees_diagonal_fours || !direction.is_diagonal();
        }
        let is_near = cell.point().distance(self.focus.point()) <= SIGHT;
        self.sees_threes
            && (self.sees_diagonal_threes || !direction.is_diagonal())
            && (self.sees_distant_threes || is_near)
    }
}

/// Doubled for its own shapes, which then come before the opponent's like ones and after their better ones.
fn urge(shape: Shape) -> u32 {
    match shape {
        Shape::Dead | Shape::Overline => 0,
        Shape::One | Shape::OpenOne => 1,
        Shape::Two => 4,
        Shape::OpenTwo | Shape::Three => 12,
        Shape::OpenThree | Shape::Four => 30,
        Shape::TwoFours | Shape::OpenFour => 200,
        Shape::Five => 1_000,
    }
}

pub(super) fn choose(mut position: Position, stones: &[Cell], rng: &mut StdRng) -> Move {
    let mover = position.to_move();
    let allowed: Vec<Cell> = position.empty().into_iter().filter(|cell| position.allows(*cell)).collect();
    let building = |cell: Cell| position.shapes(cell, mover).map(urge).into_iter().max().unwrap_or(0);
    let Some(focus) = allowed.iter().copied().max_by_key(|cell| (building(*cell), position.appeal(*cell))) else {
        return Move::Pass;
    };
    let attention = Attention::new(focus, rng);
    let builds = rng.random_bool(BUILDS);
    let best = allowed.into_iter().max_by_key(|&cell| {
        let lines = Direction::ALL.into_iter().zip(position.shapes(cell, !mover));
        let noticed = lines.filter(|(direction, shape)| attention.notices(cell, *direction, *shape));
        let blocking = noticed.map(|(_, shape)| urge(shape)).max().unwrap_or(0);
        // Beginners like their stones to touch.
        let touches = stones.iter().any(|stone| stone.point().distance(cell.point()) == 1);
        let own = if builds || building(cell) == urge(Shape::Five) { building(cell) } else { 0 };
        (2 * own).max(blocking) + 15 * u32::from(touches) + rng.random_range(0..12)
    });
    Move::Place(best.unwrap_or(focus).point())
}
