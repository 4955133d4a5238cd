//! One rate limit for each address, or each account.

use std::{collections::HashMap, hash::Hash};

use visavis_session::Throttle;
use visavis_table::Timestamp;

pub struct Throttles<K> {
    fresh: Throttle,
    used: HashMap<K, Throttle>,
}

impl<K: Eq + Hash> Throttles<K> {
    pub fn new(fresh: Throttle) -> Self {
        Self { fresh, used: HashMap::new() }
    }

    pub fn of(&mut self, key: K) -> &mut Throttle {
        self.used.entry(key).or_insert(self.fresh)
    }

    /// Takes back an attempt that has proved right.
    pub fn refund(&mut self, key: &K) {
        if let Some(throttle) = self.used.get_mut(key) {
            throttle.refund();
        }
    }

    pub fn forget_the_idle(&mut self, now: Timestamp) {
        self.used.retain(|_, throttle| !throttle.is_rested(now));
    }
}
