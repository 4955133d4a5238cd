//! Guesses which moves to try first.

use super::{
    evaluation::Score,
    instructions::{Instructions, with_fastest},
    midgame::ANY_SCORE,
    position::Position,
    search::{Search, Stopped},
    square::{CORNERS, Square, around, squares},
};

/// Diagonally inside the corners, which a disc there tends to give away.
const X_SQUARES: u64 = 0x0042_0000_0000_4200;

/// Yields the cheapest move first. It sorts as it goes, since the first move often ends the search.
pub(super) struct MoveQueue {
    /// The cost, above six bits for the square.
    keys: [i32; 64],
    len: usize,
}

impl MoveQueue {
    pub(super) fn new() -> Self {
        Self { keys: [0; _], len: 0 }
    }

    pub(super) fn push(&mut self, square: Square, cost: i32) {
        self.keys[self.len] = cost << 6 | square.index() as i32;
        self.len += 1;
    }

    /// The cheapest move, and its cost.
    pub(super) fn pop(&mut self) -> Option<(Square, i32)> {
        let (index, &key) = self.keys[..self.len].iter().enumerate().min_by_key(|(_, key)| **key)?;
        self.len -= 1;
        self.keys[index] = self.keys[self.len];
        Some((Square::new(key.cast_unsigned()), key >> 6))
    }

    /// By how little choice they leave the opponent, which keeps the tree small as well as being good play.
    #[inline(always)]
    pub(super) fn add_fastest_first(&mut self, position: Position, moves: u64, odd_quadrants: u64) {
        for square in squares(moves) {
            let next = position.after(square);
            let on = |set: u64| i32::from(square.bit() & set != 0);
            let frontier = (around(next.other) & next.empty()).count_ones() as i32;
            let place = on(X_SQUARES) - on(CORNERS) - on(odd_quadrants);
            self.push(square, 8 * replies(next) + 4 * place + frontier);
        }
    }
}

impl Iterator for MoveQueue {
    type Item = Square;

    fn next(&mut self) -> Option<Square> {
        self.pop().map(|(square, _)| square)
    }
}

impl Search<'_> {
    /// Adds the moves by their score after `depth` more plies, with a penalty of `haste` for each reply that they leave.
    pub(super) fn add_best_first(
        &mut self,
        queue: &mut MoveQueue,
        position: Position,
        moves: u64,
        depth: u32,
        haste: Score,
    ) -> Result<(), Stopped> {
        with_fastest!(|cpu| {
            let scorer = self.evaluation.scorer(position);
            for square in squares(moves) {
                let next = cpu.after(position, square);
                let delay = if haste == 0 { 0 } else { haste * replies(next) };
                let score = if depth == 0 { scorer.after(cpu, square) } else { self.estimate(next, ANY_SCORE, depth)? };
                queue.push(square, score + delay);
            }
            Ok(())
        })
    }
}

/// A corner counts twice.
#[inline(always)]
fn replies(position: Position) -> i32 {
    let moves = position.moves();
    let corners = moves & CORNERS;
    let per_side = corners + (corners >> 7);
    (moves.count_ones() + ((per_side + (per_side >> 56)) & 7) as u32) as i32
}
