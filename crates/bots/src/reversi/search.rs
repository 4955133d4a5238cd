//! What one thread carries through the midgame and endgame searches.

use super::{evaluation::Evaluation, table::Table, team::Team};
use crate::Limit;

/// Well under a millisecond.
const NODES_BETWEEN_CHECKS: u64 = 256;

/// The limit was reached, or another thread has the answer.
#[derive(Debug, PartialEq, Eq)]
pub(super) struct Stopped;

pub(super) struct Search<'a> {
    pub evaluation: &'a Evaluation,
    pub table: &'a Table,
    pub team: Option<&'a Team>,
    limit: &'a Limit,
    nodes: u64,
}

impl<'a> Search<'a> {
    pub(super) fn new(evaluation: &'a Evaluation, table: &'a Table, limit: &'a Limit) -> Self {
        Self { evaluation, table, team: None, limit, nodes: 0 }
    }

    pub(super) fn count_node(&mut self) -> Result<(), Stopped> {
        self.nodes += 1;
        let stop = self.nodes.is_multiple_of(NODES_BETWEEN_CHECKS)
            && (self.limit.is_reached()
                || self.limit.nodes().is_some_and(|most| self.nodes >= most)
                || self.team.is_some_and(Team::is_finished));
        if stop { Err(Stopped) } else { Ok(()) }
    }
}
