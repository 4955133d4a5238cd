//! A rate limit that is handed the time.

use visavis_table::{Millis, Timestamp};

/// Allows a burst, and then one more for each `interval` that passes.
#[derive(Clone, Copy, Debug)]
pub struct Throttle {
    burst: u32,
    interval: Millis,
    /// When the whole burst is available again.
    rested_at: Timestamp,
}

impl Throttle {
    pub const fn new(burst: u32, interval: Millis) -> Self {
        Self { burst, interval, rested_at: Timestamp(0) }
    }

    pub fn allow(&mut self, now: Timestamp) -> bool {
        let rested_at = self.rested_at.max(now) + self.interval;
        let allowed = rested_at.since(now) <= self.burst * self.interval;
        if allowed {
            self.rested_at = rested_at;
        }
        allowed
    }

    /// Whether `allow` would refuse.
    pub fn is_spent(mut self, now: Timestamp) -> bool {
        !self.allow(now)
    }

    /// Whether it is as good as new.
    pub fn is_rested(self, now: Timestamp) -> bool {
        self.rested_at <= now
    }

    /// Takes the last `allow` back.
    pub fn refund(&mut self) {
        self.rested_at = self.rested_at - self.interval;
    }
}
