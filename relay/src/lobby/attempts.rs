//! The limits on registering and on guessing passwords.

use visavis_protocol::LobbyRefusal;
use visavis_session::Throttle;
use visavis_table::{FoldedName, Name, Timestamp};

use crate::{mail::PasswordWork, people::Origin, throttles::Throttles};

/// That may wait their turn. At about 30 ms each, the last waits a few seconds.
const MAX_HASHES: usize = 100;

pub(super) struct Attempts {
    /// Both leave room for a club of 40 that arrives at once from one address.
    hashes: Throttles<Origin>,
    registrations: Throttles<Origin>,
    /// Computers that are logged in already are not locked out by somebody else's guessing.
    failures: Throttles<FoldedName>,
    under_way: usize,
}

impl Default for Attempts {
    fn default() -> Self {
        Self {
            hashes: Throttles::new(Throttle::new(80, 3000)),
            registrations: Throttles::new(Throttle::new(50, 60_000)),
            failures: Throttles::new(Throttle::new(5, 30_000)),
            under_way: 0,
        }
    }
}

impl Attempts {
    pub(super) fn count_registration(&mut self, origin: Origin, now: Timestamp) -> Result<(), LobbyRefusal> {
        if self.registrations.of(origin).allow(now) { Ok(()) } else { Err(LobbyRefusal::TooManyAttempts) }
    }

    /// A password counts as wrong until it has proved right, or many guesses could be under way at once.
    pub(super) fn begin(&mut self, origin: Origin, work: &PasswordWork, now: Timestamp) -> Result<(), LobbyRefusal> {
        let is_allowed = self.under_way < MAX_HASHES
            && self.hashes.of(origin).allow(now)
            && (work.old.is_none() || self.failures.of(work.name.folded()).allow(now));
        if !is_allowed {
            return Err(LobbyRefusal::TooManyAttempts);
        }
        self.under_way += 1;
        Ok(())
    }

    pub(super) fn end(&mut self) {
        self.under_way = self.under_way.saturating_sub(1);
    }

    pub(super) fn proved_right(&mut self, account: &Name) {
        self.failures.refund(&account.folded());
    }

    pub(super) fn forget_the_idle(&mut self, now: Timestamp) {
        self.hashes.forget_the_idle(now);
        self.registrations.forget_the_idle(now);
        self.failures.forget_the_idle(now);
    }
}
