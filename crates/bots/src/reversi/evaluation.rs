//! Estimates the final margin by adding up trained weights.
//!
//! weights.bin holds two evaluations: an early one of the training, and its last. Each has one signed byte for each weight,
//! stage after stage from the end of the game to its start.

use std::sync::LazyLock;

use super::{
    instructions::{Instructions, with_fastest},
    patterns::{Codes, FEATURES, INDICES, PATTERNS, Patterns},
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
        with_fastest!(|cpu| self.sum(cpu, position, self.patterns.codes(position)))
    }

    #[inline(always)]
    pub(super) fn scorer(&self, position: Position) -> Scorer<'_> {
        Scorer { evaluation: self, position, passed: self.patterns.codes(position.after_pass()) }
    }

    #[inline(always)]
    fn sum(&self, cpu: impl Instructions, position: Position, codes: Codes) -> Score {
        let weights = &self.stages[stage(position)];
        let codes = codes.with_mobility(cpu, position);
        let sum = quarter::<0>(weights, &codes)
            + quarter::<1>(weights, &codes)
            + quarter::<2>(weights, &codes)
            + quarter::<3>(weights, &codes);
        sum.clamp(DISC - WIPEOUT, WIPEOUT - DISC)
    }
}

/// The weights of a quarter of the features. The compiler unrolls a loop this short, which makes its offsets constants.
#[inline(always)]
fn quarter<const PART: usize>(weights: &[i8; INDICES], codes: &Codes) -> Score {
    let mut sum = 0;
    for feature in PART * FEATURES / 4..(PART + 1) * FEATURES / 4 {
        sum += Score::from(weights[codes.index(feature)]);
    }
    sum
}

/// Scores the moves of one position, sharing the work that they have in common.
pub(super) struct Scorer<'a> {
    evaluation: &'a Evaluation,
    position: Position,
    passed: Codes,
}

impl Scorer<'_> {
    /// The score after a move, also one that ends the game, for the player who moves next.
    #[inline(always)]
    pub(super) fn after(&self, cpu: impl Instructions, square: Square) -> Score {
        let flips = cpu.flips(self.position, square);
        let next = self.position.after_flipping(square, flips);
        if next.own == 0 || next.empty() == 0 {
            next.final_margin() * DISC
        } else {
            self.evaluation.sum(cpu, next, self.evaluation.patterns.codes_after(&self.passed, square, flips))
        }
    }
}

/// The last moves are solved and the first have few positions, so the outer stages are the longest.
pub(super) fn stage(position: Position) -> usize {
    (position.empties().saturating_sub(6) as usize / 6).min(STAGES - 1)
}
