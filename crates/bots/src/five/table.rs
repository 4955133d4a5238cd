//! The transposition table, which threads share without locks.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use super::{cell::Cell, score::Score};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Bound {
    Exact,
    AtLeast,
    AtMost,
}

impl Bound {
    /// What a search between `alpha` and `beta` says by returning `score`.
    pub(super) fn of(score: Score, alpha: Score, beta: Score) -> Self {
        match score {
            _ if score >= beta => Self::AtLeast,
            _ if score <= alpha => Self::AtMost,
            _ => Self::Exact,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Entry {
    pub score: Score,
    pub bound: Bound,
    pub depth: i16,
    pub best: Option<Cell>,
}

impl Entry {
    fn pack(self) -> u64 {
        let best = self.best.map_or(0, |cell| cell.index() as u16 + 1);
        let fields = [self.bound as u16, best, self.depth as u16, self.score as u16];
        fields.into_iter().fold(0, |bits, field| bits << 16 | u64::from(field))
    }

    fn unpack(bits: u64) -> Self {
        Self {
            score: Score::from(bits as i16),
            depth: (bits >> 16) as i16,
            best: usize::from((bits >> 32) as u16).checked_sub(1).map(Cell::from_index),
            bound: [Bound::Exact, Bound::AtLeast, Bound::AtMost][(bits >> 48) as usize],
        }
    }
}

/// The check is the key xor the entry, so that a slot torn between two writers matches no key.
#[derive(Default)]
struct Slot {
    check: AtomicU64,
    entry: AtomicU64,
}

pub(super) struct Table(Box<[Slot]>);

impl Table {
    /// Small for a short search, and never so large that clearing it delays a stop.
    pub(super) fn for_nodes(nodes: u64) -> Self {
        let slots = (nodes / 4).clamp(1 << 8, 1 << 18).next_power_of_two();
        Self((0..slots).map(|_| Slot::default()).collect())
    }

    pub(super) fn get(&self, key: u64) -> Option<Entry> {
        let slot = self.slot(key);
        let bits = slot.entry.load(Relaxed);
        (slot.check.load(Relaxed) ^ bits == key).then(|| Entry::unpack(bits))
    }

    pub(super) fn put(&self, key: u64, entry: Entry) {
        let (slot, bits) = (self.slot(key), entry.pack());
        slot.entry.store(bits, Relaxed);
        slot.check.store(key ^ bits, Relaxed);
    }

    fn slot(&self, key: u64) -> &Slot {
        &self.0[key as usize & (self.0.len() - 1)]
    }
}
