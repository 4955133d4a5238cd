//! The limits on connections, and on guessing room codes.

use std::collections::HashMap;

use visavis_protocol::Denial;
use visavis_session::Throttle;
use visavis_table::Timestamp;

use crate::{config::Capacity, people::Origin, throttles::Throttles};

/// Ten wrong codes, and then ten a minute: of 148 million codes, a day's guessing tries 0.01%.
pub(super) const GUESSES: Throttle = Throttle::new(10, 6000);

pub(super) struct Limits {
    capacity: Capacity,
    connections: usize,
    by_origin: HashMap<Origin, usize>,
    guesses: Throttles<Origin>,
}

impl Limits {
    pub(super) fn new(capacity: Capacity) -> Self {
        Self { capacity, connections: 0, by_origin: HashMap::new(), guesses: Throttles::new(GUESSES) }
    }

    /// Counts a connection, if there is room for it.
    pub(super) fn enter(&mut self, origin: Origin) -> Result<(), Denial> {
        if self.connections >= self.capacity.max_connections {
            return Err(Denial::RelayFull);
        }
        if self.by_origin.get(&origin).copied().unwrap_or(0) >= self.capacity.max_per_address {
            return Err(Denial::AddressFull);
        }
        self.connections += 1;
        *self.by_origin.entry(origin).or_default() += 1;
        Ok(())
    }

    pub(super) fn leave(&mut self, origin: Origin) {
        let Some(count) = self.by_origin.get_mut(&origin) else {
            return;
        };
        self.connections -= 1;
        *count -= 1;
        if *count == 0 {
            self.by_origin.remove(&origin);
        }
    }

    /// A code counts as wrong until it has proved right. Past the limit even a right one is not looked up,
    /// or guessing would still pay.
    pub(super) fn begin_guess(&mut self, origin: Origin, now: Timestamp) -> Result<(), Denial> {
        if self.guesses.of(origin).allow(now) { Ok(()) } else { Err(Denial::TooManyGuesses) }
    }

    pub(super) fn guessed_right(&mut self, origin: Origin) {
        self.guesses.refund(&origin);
    }

    pub(super) fn forget_the_idle(&mut self, now: Timestamp) {
        self.guesses.forget_the_idle(now);
    }
}
