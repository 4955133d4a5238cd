//! Links and rooms are looked after a few at a time, so that no move waits behind all of them.

use visavis_table::Millis;

/// Which part of the second it is.
#[derive(Clone, Copy, Default)]
pub struct Tick(u64);

impl Tick {
    pub const INTERVAL: Millis = 50;
    const A_SECOND: u64 = 1000 / Self::INTERVAL as u64;

    #[must_use]
    pub fn next(self) -> Self {
        Self((self.0 + 1) % Self::A_SECOND)
    }

    pub fn begins_second(self) -> bool {
        self.0 == 0
    }

    /// For each id, this holds once a second.
    pub fn is_due(self, id: u64) -> bool {
        id % Self::A_SECOND == self.0
    }

    /// For each id, this holds twice a second.
    pub fn is_due_twice(self, id: u64) -> bool {
        id % (Self::A_SECOND / 2) == self.0 % (Self::A_SECOND / 2)
    }
}
