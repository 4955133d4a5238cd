//! Estimates the final margin by adding up trained weights.
//!
//! weights.bin holds one signed byte for each weight, stage after stage from the end of the game to its start.

use std::sync::LazyLock;

use super::{
    patterns::{INDICES, PATTERNS, Patterns},
    position::Position,
};

/// An estimate of the final margin, in which a disc counts [`DISC`].
pub(super) type Score = i32;

pub(super) const DISC: Score = 8;
/// Only a finished game scores this much, so a search that returns it has proved it.
pub(super) const WIPEOUT: Score = 64 * DISC;
pub(super) const STAGES: usize = 8;

pub(super) static TRAINED: LazyLock<Evaluation> = LazyLock::new(|| Evaluation::new(include_bytes!("weights.bin")));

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
        let weights = &self.stages[stage(position)];
        let sum: Score = self.patterns.indices(position).map(|index| Score::from(weights[index])).sum();
        sum.clamp(DISC - WIPEOUT, WIPEOUT - DISC)
    }
}

/// The last moves are solved and the first have few positions, so the outer stages are the longest.
pub(super) fn stage(position: Position) -> usize {
    (position.empties().saturating_sub(6) as usize / 6).min(STAGES - 1)
}
