//! Estimates the final margin by adding up trained weights.
//!
//! weights.bin holds two evaluations: an early one of the training, and its last. Each has one signed byte for each weight,
//! stage after stage from the end of the game to its start.

use std::sync::LazyLock;

use super::{
    patterns::{Codes, INDICES, PATTERNS, Patterns},
    position::Position,
    square::Square,
};

/// An estimate of the final margin, in which a disc counts [`DISC`].
pub(super) type Score = i32;

pub(super) const DISC: Score = 8;
/// Only a finished game scores this much, so a search that returns it has proved it.
pub(super) const WIPEOUT: Score = 64 * DISC;
pub(super) const STAGES: usize = 8;

static FILE: &[u8] = include_bytes!("weights.bin");
/// For the levels below 5, which further training must not make stronger.
pub(super) static EARLY: LazyLock<Evaluation> = LazyLock::new(|| Evaluation::new(&FILE[..FILE.len() / 2]));
pub(super) static TRAINED: LazyLock<Evaluation> = LazyLock::new(|| Evaluation::new(&FILE[FILE.len() / 2..]));

pub(super) struct Evaluation {
    patterns: &'static Patterns,
    stages: Box<[[i8; INDICES]; STAGES]>,
}

impl Evaluation {
    pub(super) fn new(file: &[u8]) -> Self {
        let patterns = &*PATTERNS;
        let mut stages: Box<[_; STAGES]> = vec![[0; INDICES]; STAGES].try_into().expect("the length is the same");
        for (stage, weights) in stages.iter_mut().zip(file.chunks_exact(patterns.weights)) {
            for (value, &weight) in stage.iter_mut().zip(&patterns.weight_of) {
                *value = weights[weight as usize].cast_signed();
            }
        }
        Self { patterns, stages }
    }

    pub(super) fn score(&self, position: Position) -> Score {
        self.sum(position, self.patterns.codes(position))
    }

    /// Scores the position after any move of `position`, also one that ends the game, for the player who moves next.
    #[inline(always)]
    pub(super) fn scorer(&self, position: Position) -> impl Fn(Square) -> Score {
        let passed = self.patterns.codes(position.after_pass());
        move |square| {
            let flips = position.flips(square);
            let next = position.after_flipping(square, flips);
            if next.own == 0 || next.empty() == 0 {
                next.final_margin() * DISC
            } else {
                self.sum(next, self.patterns.codes_after(&passed, square, flips))
            }
        }
    }

    #[inline(always)]
    fn sum(&self, position: Position, codes: Codes) -> Score {
        let weights = &self.stages[stage(position)];
        let sum: Score = self.patterns.indices(position, codes).map(|index| Score::from(weights[index])).sum();
        sum.clamp(DISC - WIPEOUT, WIPEOUT - DISC)
    }
}

/// The last moves are solved and the first have few positions, so the outer stages are the longest.
pub(super) fn stage(position: Position) -> usize {
    (position.empties().saturating_sub(6) as usize / 6).min(STAGES - 1)
}
