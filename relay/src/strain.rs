//! Whether the relay keeps up with its work.

use visavis_table::Millis;

/// Less than any lag quota gains with a move.
const LATE: Millis = 100;

/// A second's worth. One hiccup sheds nothing.
const LATE_TICKS: u8 = 20;

#[derive(Default)]
pub struct Strain {
    /// Up with each late tick, and down with every other.
    level: u8,
    is_late: bool,
    is_behind: bool,
}

impl Strain {
    /// Takes how long work has to wait, once for each tick.
    pub fn note(&mut self, delay: Millis) {
        self.is_late = delay >= LATE;
        self.level = if self.is_late { (self.level + 1).min(2 * LATE_TICKS) } else { self.level.saturating_sub(1) };
        self.is_behind = self.level >= LATE_TICKS || (self.is_behind && self.level > 0);
    }

    /// From a second after it became late until two seconds after it has caught up.
    pub fn is_behind(&self) -> bool {
        self.is_behind
    }

    pub fn loses_time(&self) -> bool {
        self.is_late || self.is_behind
    }
}
