//! The transposition table, which threads share without locks.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use super::{instructions::Instructions, square::Square};
use crate::Limit;

/// What a search found out about a position.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Entry {
    pub lower: i32,
    pub upper: i32,
    pub best: Square,
    /// The entry can stand in for a search of the same kind that is no more thorough.
    pub thoroughness: u8,
    /// Higher for an entry that would cost more to find again.
    pub worth: u8,
}

impl Entry {
    /// For a search in the window from `alpha` to `beta` that returned `score`.
    pub(super) fn new(score: i32, (alpha, beta): (i32, i32), best: Square, thoroughness: u8, worth: u8) -> Self {
        let lower = if score > alpha { score } else { i16::MIN.into() };
        let upper = if score < beta { score } else { i16::MAX.into() };
        Self { lower, upper, best, thoroughness, worth }
    }

    /// The result of such a search, if the entry settles it.
    pub(super) fn settles(self, (alpha, beta): (i32, i32), thoroughness: u8) -> Option<i32> {
        if self.thoroughness < thoroughness {
            None
        } else if self.lower >= beta || self.lower == self.upper {
            Some(self.lower)
        } else {
            (self.upper <= alpha).then_some(self.upper)
        }
    }

    fn pack(self) -> u64 {
        let ([a, b], [c, d]) = ((self.lower as i16).to_le_bytes(), (self.upper as i16).to_le_bytes());
        u64::from_le_bytes([a, b, c, d, self.best.index() as u8, self.thoroughness, self.worth, 0])
    }

    fn unpack(data: u64) -> Self {
        let [a, b, c, d, best, thoroughness, worth, _] = data.to_le_bytes();
        let (lower, upper) = (i16::from_le_bytes([a, b]).into(), i16::from_le_bytes([c, d]).into());
        Self { lower, upper, best: Square::new(best.into()), thoroughness, worth }
    }
}

/// `check` is the key xor `data`, so that a slot which two threads wrote at once matches no key.
#[derive(Default)]
struct Slot {
    check: AtomicU64,
    data: AtomicU64,
}

impl Slot {
    fn read(&self, key: u64) -> Option<Entry> {
        let data = self.data.load(Relaxed);
        (self.check.load(Relaxed) ^ data == key).then(|| Entry::unpack(data))
    }
}

/// One cache line.
#[derive(Default)]
#[repr(align(64))]
struct Bucket([Slot; 4]);

pub(super) struct Table {
    buckets: Vec<Bucket>,
}

impl Table {
    /// Smaller than asked for if the limit is reached while the memory is cleared.
    pub(super) fn new(kibibytes: usize, limit: &Limit) -> Self {
        let wanted = kibibytes * 1024 / size_of::<Bucket>();
        let mut buckets = Vec::with_capacity(wanted);
        loop {
            buckets.resize_with(wanted.min(buckets.len() + 4096), Bucket::default);
            if buckets.len() == wanted || limit.is_reached() {
                return Self { buckets };
            }
        }
    }

    #[inline(always)]
    pub(super) fn prefetch(&self, cpu: impl Instructions, key: u64) {
        cpu.prefetch(self.slots(key));
    }

    #[inline]
    pub(super) fn get(&self, key: u64) -> Option<Entry> {
        self.slots(key).iter().find_map(|slot| slot.read(key))
    }

    pub(super) fn put(&self, key: u64, mut entry: Entry) {
        let slots = self.slots(key);
        let worth = |slot: &Slot| Entry::unpack(slot.data.load(Relaxed)).worth;
        let mut target = &slots[0];
        for slot in slots {
            if let Some(old) = slot.read(key) {
                let (lower, upper) = (entry.lower.max(old.lower), entry.upper.min(old.upper));
                // A search in which every move failed has not found a better one.
                if entry.lower == i16::MIN.into() {
                    entry.best = old.best;
                }
                if old.thoroughness == entry.thoroughness && lower <= upper {
                    // The move belongs to the lower bound, which another thread may have raised meanwhile.
                    if old.lower > entry.lower {
                        entry.best = old.best;
                    }
                    (entry.lower, entry.upper) = (lower, upper);
                }
                target = slot;
                break;
            }
            if worth(slot) < worth(target) {
                target = slot;
            }
        }
        let data = entry.pack();
        target.data.store(data, Relaxed);
        target.check.store(key ^ data, Relaxed);
    }

    fn slots(&self, key: u64) -> &[Slot; 4] {
        &self.buckets[((u128::from(key) * self.buckets.len() as u128) >> 64) as usize].0
    }
}
