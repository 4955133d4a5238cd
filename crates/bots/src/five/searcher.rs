//! What one thread searches with, and when it must stop.

use std::sync::atomic::{AtomicBool, Ordering};

use super::{
    cell::{Cell, CellSet},
    position::Position,
    score::Score,
    table::Table,
};
use crate::Limit;

/// The nodes or the time ran out.
pub(super) struct Stopped;

pub(super) type Searched<T> = Result<T, Stopped>;

/// About a tenth of a millisecond.
const NODES_BETWEEN_CLOCK_READS: u64 = 128;

pub(super) struct Searcher<'a> {
    pub position: Position,
    pub table: &'a Table,
    pub limit: Limit,
    /// Set when the main thread needs no more help.
    pub dismissed: &'a AtomicBool,
    pub nodes_left: u64,
    /// How many fours in a row it looks ahead at the end of a line.
    pub four_depth: i16,
    /// Whether it searches as `selective` does, which takes trained weights.
    pub is_selective: bool,
}

impl Searcher<'_> {
    pub(super) fn count_node(&mut self) -> Searched<()> {
        self.nodes_left = self.nodes_left.checked_sub(1).ok_or(Stopped)?;
        let stopped = self.nodes_left.is_multiple_of(NODES_BETWEEN_CLOCK_READS)
            && (self.limit.is_reached() || self.dismissed.load(Ordering::Relaxed));
        if stopped { Err(Stopped) } else { Ok(()) }
    }

    /// Looks at the position after a stone on `cell`.
    pub(super) fn after<T>(&mut self, cell: Cell, look: impl FnOnce(&mut Self) -> T) -> T {
        self.position.place(cell);
        let result = look(self);
        self.position.take_back(cell);
        result
    }

    /// The most appealing first.
    pub(super) fn ranked(&self, cells: CellSet) -> Ranked {
        let mut ranks = Vec::with_capacity(USUAL_MOVES);
        for cell in cells {
            ranks.push(self.position.appeal(cell) << CELL_BITS | cell.index() as Score);
        }
        Ranked(ranks)
    }
}

const USUAL_MOVES: usize = 128;
const CELL_BITS: u32 = 9;

/// Picks each cell only when asked, because most nodes need few. The cell is in the low bits of its rank.
pub(super) struct Ranked(Vec<Score>);

impl Iterator for Ranked {
    type Item = Cell;

    fn next(&mut self) -> Option<Cell> {
        let best = self.0.iter().copied().max()?;
        self.0.swap_remove(self.0.iter().position(|rank| *rank == best)?);
        Some(Cell::from_index(best as usize % (1 << CELL_BITS)))
    }
}
