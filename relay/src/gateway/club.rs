//! A club's password, which each computer has to give once.

use std::collections::HashSet;

use visavis_protocol::Denial;
use visavis_table::{Password, PublicKey, Timestamp};

use super::limits::GUESSES;
use crate::{
    mail::Call,
    people::{Origin, PeopleChange},
    throttles::Throttles,
};

pub(super) struct ClubDoor {
    /// None at a relay that is open to all.
    password: Option<Password>,
    passes: HashSet<[u8; 32]>,
    guesses: Throttles<Origin>,
}

/// Shows that a key has given the club's password. A new password makes every pass worthless.
fn pass(key: PublicKey, password: &Password) -> blake3::Hash {
    blake3::Hasher::new_derive_key("visavis club pass 1").update(&key.0).update(password.reveal().as_bytes()).finalize()
}

impl ClubDoor {
    pub(super) fn new(password: Option<Password>) -> Self {
        Self { password, passes: HashSet::new(), guesses: Throttles::new(GUESSES) }
    }

    /// Lets a caller in, and gives their pass if it is new.
    pub(super) fn check(&mut self, call: &Call, now: Timestamp) -> Result<Option<PeopleChange>, Denial> {
        let Some(password) = &self.password else {
            return Ok(None);
        };
        let needed = pass(call.key, password);
        if self.passes.contains(needed.as_bytes()) {
            return Ok(None);
        }
        let given = call.password.as_ref().ok_or(Denial::PasswordNeeded)?;
        let origin = Origin::from(call.address);
        if !self.guesses.of(origin).allow(now) {
            return Err(Denial::TooManyPasswords);
        }
        // BLAKE3's hashes compare in constant time.
        if pass(call.key, given) != needed {
            return Err(Denial::WrongPassword);
        }
        self.guesses.refund(&origin);
        Ok(Some(PeopleChange::Pass(needed.into())))
    }

    pub(super) fn apply(&mut self, change: &PeopleChange) {
        if let PeopleChange::Pass(pass) = change {
            self.passes.insert(*pass);
        }
    }

    pub(super) fn forget_the_idle(&mut self, now: Timestamp) {
        self.guesses.forget_the_idle(now);
    }
}
