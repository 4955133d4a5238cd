//! What has become of a browser's last orders. It is sent on to a page that only shows that, so a reload repeats nothing.

use std::{
    collections::VecDeque,
    sync::{Arc, Mutex, PoisonError},
    time::{Duration, Instant},
};

use super::token::random_word;

const KEPT: usize = 32;

/// An outcome's address unlocks the page and may show a password, and the browser's history keeps it.
const KEEPING_TIME: Duration = Duration::from_secs(15 * 60);

#[derive(Clone)]
pub(super) struct OrderOutcome {
    pub(super) token: String,
    pub(super) said: Result<String, String>,
}

/// The newest first, each with the hash of its name, since those compare in constant time.
#[derive(Clone, Default)]
pub(super) struct Outcomes(Arc<Mutex<VecDeque<(blake3::Hash, Instant, OrderOutcome)>>>);

impl Outcomes {
    /// Gives it a name that cannot be guessed.
    pub(super) fn keep(&self, outcome: OrderOutcome) -> String {
        let name = random_word::<20>();
        let mut kept = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        kept.truncate(KEPT - 1);
        kept.push_front((blake3::hash(name.as_bytes()), Instant::now(), outcome));
        name
    }

    pub(super) fn get(&self, name: &str) -> Option<OrderOutcome> {
        let wanted = blake3::hash(name.as_bytes());
        let kept = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        let (.., outcome) = kept.iter().find(|(hash, at, _)| *hash == wanted && at.elapsed() < KEEPING_TIME)?;
        Some(outcome.clone())
    }
}
