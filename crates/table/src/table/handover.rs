//! Passing a seat to another key. The timekeeper vouches that both keys are the same player's, and the new one agrees.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::Table;
use crate::{
    Identity, MatchId, PublicKey, Refusal, Seat, Signable, Signed, decode, encode,
    keys::{Signature, Verifier},
    signed,
};

/// For each seat of a match.
pub const MAX_HANDOVERS: usize = 500;

const DOMAIN: &str = "visavis handover 1";
const CONSENT_DOMAIN: &str = "visavis seat consent 1";

/// A key's word that it wants a seat of a match. Part of the file format.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct SeatConsent(Signature);

impl SeatConsent {
    pub fn new(id: MatchId, seat: Seat, identity: &Identity) -> Self {
        Self(identity.sign(&signed::message(CONSENT_DOMAIN, id, seat, &[])))
    }
}

/// What a handover says. Part of the file format.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct SeatChange {
    /// Among the match's handovers, from 0.
    pub number: u16,
    pub seat: Seat,
    /// From this length of the log on, only `key` signs for the seat.
    pub length: u32,
    pub key: PublicKey,
    consent: SeatConsent,
}

/// A [`SeatChange`] that the timekeeper has signed.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Handover {
    body: Vec<u8>,
    signature: Signature,
}

#[derive(Clone, Debug)]
pub struct CheckedHandover {
    pub(super) handover: Handover,
    change: SeatChange,
    signer: Verifier,
}

impl Table {
    pub fn handovers(&self) -> impl ExactSizeIterator<Item = &Handover> {
        self.handovers.iter().map(|checked| &checked.handover)
    }

    pub fn seat_changes(&self) -> impl DoubleEndedIterator<Item = SeatChange> + '_ {
        self.handovers.iter().map(|checked| checked.change)
    }

    /// Who signs for a seat now. None for the second seat of a game alone.
    pub fn key_of(&self, seat: Seat) -> Option<PublicKey> {
        self.keys_of(seat).next_back()
    }

    /// Every key that has had a seat, in order.
    pub fn keys_of(&self, seat: Seat) -> impl DoubleEndedIterator<Item = PublicKey> + '_ {
        let first = self.terms.players.get(seat.index()).map(|player| player.key);
        first.into_iter().chain(self.seat_changes().filter(move |it| it.seat == seat).map(|it| it.key))
    }

    /// Chance comes from a chain that only the first key can continue.
    pub fn may_hand_over(&self, seat: Seat) -> bool {
        let needs_chain = self.starter().is_none() || self.terms.setup.variant.kind().facts().has_chance;
        !needs_chain && self.keys_of(seat).count() <= MAX_HANDOVERS
    }

    pub fn write_handover(&self, seat: Seat, key: PublicKey, consent: SeatConsent, timekeeper: &Identity) -> Handover {
        let number = self.handovers.len() as u16;
        let body = encode(&SeatChange { number, seat, length: self.length(), key, consent });
        Handover { signature: timekeeper.sign(&signed::message(DOMAIN, self.id, Seat::Zero, &body)), body }
    }

    /// Gives none for one that is here already, or that follows a gap. It may come before the entries that precede it.
    pub fn check_handover(&self, handover: Handover) -> Result<Option<CheckedHandover>, Refusal> {
        let change: SeatChange = decode(&handover.body).ok_or(Refusal::Garbled)?;
        match self.handovers.get(usize::from(change.number)) {
            Some(known) if known.handover == handover => return Ok(None),
            Some(_) => return Err(Refusal::BrokenChain),
            None if usize::from(change.number) > self.handovers.len() => return Ok(None),
            None => {}
        }
        let message = signed::message(DOMAIN, self.id, Seat::Zero, &handover.body);
        let is_vouched_for = self.terms.timekeeper.is_some_and(|key| key.verifies(&message, &handover.signature));
        let signer = Verifier::of(change.key);
        let consent = signed::message(CONSENT_DOMAIN, self.id, change.seat, &[]);
        if !is_vouched_for || !signer.verifies(&consent, &change.consent.0) {
            return Err(Refusal::BadSignature);
        }
        if self.terms.setup.variant.kind().facts().has_chance || self.keys_of(change.seat).count() > MAX_HANDOVERS {
            return Err(Refusal::NotAgreed);
        }
        let has_old_key_written = self.log.iter().skip(change.length as usize).any(|it| it.author() == change.seat);
        let goes_back = self.seat_changes().next_back().is_some_and(|last| change.length < last.length);
        if has_old_key_written || goes_back || self.ruling.is_some() {
            return Err(Refusal::BrokenChain);
        }
        Ok(Some(CheckedHandover { handover, change, signer }))
    }

    /// The timekeeper rules on an ending at once, so one that is still here has never reached it, and lapses.
    pub(super) fn hand_over(&mut self, checked: CheckedHandover) {
        self.endings.retain(|(signed, _)| signed.author() != checked.change.seat);
        if self.due().is_some() {
            self.ended_at = None;
        }
        Arc::make_mut(&mut self.handovers).push(checked);
    }

    /// Checks the signature of the key that had the author's seat from this length of the log on.
    pub(super) fn verify<T: Signable>(&self, signed: &Signed<T>, length: u32) -> Result<T, Refusal> {
        signed.verify(self.id, self.signer_where(signed.author(), |change| change.length <= length)?)
    }

    /// An offer that a key has made stands when its seat is handed over, until the log moves on.
    pub(super) fn verify_standing<T: Signable>(&self, signed: &Signed<T>) -> Result<T, Refusal> {
        let (seat, length) = (signed.author(), self.length());
        let before = self.signer_where(seat, |change| change.length < length)?;
        let since = self.handovers.iter().filter(|it| it.change.seat == seat && it.change.length == length);
        let mut signers = since.rev().map(|checked| &checked.signer).chain([before]);
        signers.find_map(|signer| signed.verify(self.id, signer).ok()).ok_or(Refusal::BadSignature)
    }

    fn signer_where(&self, seat: Seat, counts: impl Fn(&SeatChange) -> bool) -> Result<&Verifier, Refusal> {
        let latest = self.handovers.iter().rfind(|checked| checked.change.seat == seat && counts(&checked.change));
        latest.map(|checked| &checked.signer).or(self.signers.get(seat.index())).ok_or(Refusal::BadSignature)
    }
}
