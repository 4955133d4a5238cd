//! Giving memory back to the system once a crowd has left.

use super::Hub;
use crate::{database::Job, heap};

/// Closed links take a moment to let go of their buffers.
const QUIET_SECONDS: u32 = 5;

/// Notices when the load has fallen to half its peak, and has stayed there.
#[derive(Default)]
pub(super) struct Ebb {
    peak: usize,
    low_seconds: u32,
}

impl Ebb {
    fn has_come(&mut self, load: usize) -> bool {
        self.peak = self.peak.max(load);
        let is_low = self.peak > 0 && load <= self.peak / 2;
        self.low_seconds = if is_low { self.low_seconds + 1 } else { 0 };
        let has_come = self.low_seconds == QUIET_SECONDS;
        if has_come {
            *self = Self { peak: load, low_seconds: 0 };
        }
        has_come
    }
}

impl Hub {
    /// Called once a second. The work holds up moves, so it is done only when there is much to gain.
    pub(super) fn give_back_memory(&mut self) {
        if self.ebb.has_come(self.members.len() + self.rooms.len()) {
            self.members.shrink_to_fit();
            self.rooms.shrink_to_fit();
            self.by_secret.shrink_to_fit();
            self.by_match.shrink_to_fit();
            heap::empty_thread_cache();
            self.database.submit(Job::TrimHeap);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The seconds at which the ebb comes, for loads that each last so many seconds.
    fn ebbs(loads: &[(usize, usize)]) -> Vec<usize> {
        let mut ebb = Ebb::default();
        let loads = loads.iter().flat_map(|&(load, seconds)| std::iter::repeat_n(load, seconds));
        loads.enumerate().filter(|&(_, load)| ebb.has_come(load)).map(|(second, _)| second).collect()
    }

    #[test]
    fn comes_once_after_each_lasting_fall_to_half() {
        assert_eq!(ebbs(&[(100, 1), (50, 20), (0, 20)]), [5, 25]);
        assert_eq!(ebbs(&[(1, 1), (0, 20)]), [5]);
    }

    #[test]
    fn does_not_come_to_an_empty_or_a_busy_relay_or_in_a_short_lull() {
        assert_eq!(ebbs(&[(0, 20), (100, 1), (51, 20), (0, 4), (100, 1), (0, 4)]), [0; 0]);
    }
}
