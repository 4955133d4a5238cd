//! A rate limit that is handed the time.

use visavis_table::{Millis, Timestamp};

/// Allows a burst, and then one more for each `interval` that passes.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Throttle {
    burst: u32,
    interval: Millis,
    /// When the whole burst is available again.
    rested_at: Timestamp,
}

impl Throttle {
    pub(crate) const fn new(burst: u32, interval: Millis) -> Self {
        Self { burst, interval, rested_at: Timestamp(0) }
    }

    pub(crate) fn allow(&mut self, now: Timestamp) -> bool {
        let rested_at = self.rested_at.max(now) + self.interval;
        let allowed = rested_at.since(now) <= self.burst * self.interval;
        if allowed {
            self.rested_at = rested_at;
        }
        allowed
    }

    pub(crate) fn refund(&mut self) {
        self.rested_at = self.rested_at - self.interval;
    }
}
