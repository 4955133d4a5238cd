//! How hard each level thinks.

use visavis_rules::{Game, Phase};

use super::{
    evaluation::{Evaluation, REASONED, TRAINED},
    score::Score,
};
use crate::{Level, Limit};

#[derive(Clone, Copy)]
pub(super) struct Effort {
    /// Whether it has the trained weights, and the search that relies on them.
    pub is_trained: bool,
    pub plies: i16,
    /// For alpha-beta. None to use all the time there is.
    pub nodes: Option<u64>,
    /// For the search for forced wins by fours and threes, which comes first.
    pub prover_nodes: u64,
    /// How many fours in a row it sees at the end of a line.
    pub four_depth: i16,
    /// The largest random liking that it takes to a move.
    pub whim: Score,
    /// Whether the score matters even when there is only one move.
    pub wants_score: bool,
}

impl Effort {
    pub(super) const ANALYSIS: Self = Self {
        is_trained: true,
        plies: 60,
        nodes: None,
        prover_nodes: 1_000_000,
        four_depth: 12,
        whim: 0,
        wants_score: true,
    };

    pub(super) fn of_analysis(game: &Game, limit: &Limit) -> Self {
        // A step of an opening compares many stones, with a search for each.
        let searches = if game.phase() == Phase::Play { 1 } else { 8 };
        match limit.nodes().map(|nodes| nodes / searches) {
            Some(nodes) => Self { nodes: Some(nodes), prover_nodes: nodes / 3, ..Self::ANALYSIS },
            None => Self::ANALYSIS,
        }
    }

    pub(super) fn evaluation(self) -> &'static Evaluation {
        if self.is_trained { &TRAINED } else { &REASONED }
    }

    /// Level 1 searches only in an opening.
    pub(super) fn of(level: Level) -> Self {
        let best = Self { whim: 4, wants_score: false, ..Self::ANALYSIS };
        let lower = Self { is_trained: false, ..best };
        match level.number() {
            1 | 2 => Self { plies: 1, nodes: Some(2_000), prover_nodes: 0, four_depth: 0, whim: 80, ..lower },
            3 => Self { plies: 2, nodes: Some(4_000), prover_nodes: 0, four_depth: 2, whim: 30, ..lower },
            4 => Self { plies: 4, nodes: Some(6_000), prover_nodes: 1_000, whim: 10, ..lower },
            _ => best,
        }
    }
}
