//! What one thread carries through the midgame and endgame searches.

use std::mem;

use super::{evaluation::Evaluation, question::OpenQuestions, shallow::ShallowSearch, table::Table, team::Team};
use crate::Limit;

/// Well under a millisecond.
const NODES_BETWEEN_CHECKS: u64 = 256;
/// So many positions near the end take about as long as one elsewhere, and count as one node.
const SHALLOW_PER_NODE: u64 = 2;
/// With fewer empty squares, sharing a position between threads costs more than it saves.
pub(super) const TEAM_FROM: u32 = 13;

/// The limit was reached, or another thread has the answer.
#[derive(Debug, PartialEq, Eq)]
pub(super) struct Stopped;

pub(super) struct Search<'a> {
    pub evaluation: &'a Evaluation,
    pub table: &'a Table,
    pub team: Option<&'a Team>,
    pub shallow: ShallowSearch,
    pub open: OpenQuestions,
    limit: &'a Limit,
    nodes: u64,
    next_check: u64,
}

impl<'a> Search<'a> {
    pub(super) fn new(evaluation: &'a Evaluation, table: &'a Table, limit: &'a Limit) -> Self {
        Self {
            evaluation,
            table,
            team: None,
            shallow: ShallowSearch::default(),
            open: OpenQuestions::default(),
            limit,
            nodes: 0,
            next_check: NODES_BETWEEN_CHECKS,
        }
    }

    pub(super) fn team_at(&self, empties: u32) -> Option<&'a Team> {
        if empties >= TEAM_FROM { self.team } else { None }
    }

    #[inline]
    pub(super) fn count_node(&mut self) -> Result<(), Stopped> {
        self.nodes += 1 + mem::take(&mut self.shallow.nodes) / SHALLOW_PER_NODE;
        if self.nodes < self.next_check {
            return Ok(());
        }
        self.next_check = self.nodes + NODES_BETWEEN_CHECKS;
        let stop = self.limit.is_reached()
            || self.limit.nodes().is_some_and(|most| self.nodes >= most)
            || self.team.is_some_and(Team::is_finished);
        if stop { Err(Stopped) } else { Ok(()) }
    }
}
