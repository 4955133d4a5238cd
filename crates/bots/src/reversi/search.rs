//! What one thread carries through the midgame and endgame searches.

use super::{evaluation::Evaluation, table::Table, team::Team};
use crate::Limit;

/// Well under a millisecond.
const NODES_BETWEEN_CHECKS: u32 = 256;

/// The limit was reached, or another thread has the answer.
#[derive(Debug, PartialEq, Eq)]
pub(super) struct Stopped;

pub(super) struct Search<'a> {
    pub evaluation: &'a Evaluation,
    pub table: &'a Table,
    pub team: Option<&'a Team>,
    limit: &'a Limit,
    nodes: u32,
}

impl<'a> Search<'a> {
    pub(super) fn new(evaluation: &'a Evaluation, table: &'a Table, limit: &'a Limit) -> Self {
        Self { evaluation, table, team: None, limit, nodes: 0 }
    }

    pub(super) fn count_node(&mut self) -> Result<(), Stopped> {
        self.nodes = (self.nodes + 1) % NODES_BETWEEN_CHECKS;
        let stop = self.nodes == 0 && (self.limit.is_reached() || self.team.is_some_and(Team::is_finished));
        if stop { Err(Stopped) } else { Ok(()) }
    }
}
