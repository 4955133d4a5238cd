//! The timekeeper's last word on a match. It chooses among endings that crossed, and judges time
//! and absence. A result on the board or a concession it can only point to, never make up.

use serde::{Deserialize, Serialize};
use visavis_rules::Reason;

use super::{Item, Table};
use crate::{
    Digest, Ending, Identity, Offer, OfferKind, Refusal, Seat, Signed, Timestamp, decode, encode, keys::Signature,
    signed,
};

const DOMAIN: &str = "visavis ruling 1";

/// Part of the wire and file formats: new variants go at the end.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Ground {
    /// The log holds a result.
    Log,
    Conceded(Signed<Ending>),
    OutOfTime(Seat),
    Away(Seat),
    /// The match never got under way, or the timekeeper's own outage has cut a player off.
    CalledOff,
    /// Each seat's offer of a draw, where the mover was not there to write that into the log.
    Agreed(Box<[Signed<Offer>; 2]>),
}

#[derive(Serialize, Deserialize)]
struct Body {
    length: u32,
    head: Digest,
    ground: Ground,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Ruling {
    body: Vec<u8>,
    signature: Signature,
}

/// The table as it stands under a valid ruling. Save that, then pass this to [`Table::uphold`].
pub struct CheckedRuling {
    pub(super) ruling: Ruling,
    table: Box<Table>,
}

impl Table {
    pub fn ruling(&self) -> Option<&Ruling> {
        self.ruling.as_ref().map(|(ruling, _)| ruling)
    }

    /// What the ruling rests on.
    pub fn ground(&self) -> Option<Ground> {
        decode(&self.ruling()?.body).map(|Body { ground, .. }| ground)
    }

    pub fn write_ruling(&self, ground: Ground, timekeeper: &Identity) -> Ruling {
        let body = encode(&Body { length: self.length(), head: self.head(), ground });
        Ruling { signature: timekeeper.sign(&signed::message(DOMAIN, self.id, Seat::Zero, &body)), body }
    }

    /// Gives none for a ruling that is here already, or that needs entries which are not.
    pub fn check_ruling(&self, ruling: &Ruling) -> Result<Option<CheckedRuling>, Refusal> {
        if let Some(known) = self.ruling() {
            return if known == ruling { Ok(None) } else { Err(Refusal::BrokenChain) };
        }
        let message = signed::message(DOMAIN, self.id, Seat::Zero, &ruling.body);
        if !self.terms.timekeeper.is_some_and(|key| key.verifies(&message, &ruling.signature)) {
            return Err(Refusal::BadSignature);
        }
        let Body { length, head, ground } = decode(&ruling.body).ok_or(Refusal::Garbled)?;
        let Some(too_late) = self.log.get(length as usize..) else {
            return Ok(None);
        };
        // Only moves that were on their way can have come too late. One that was answered was not.
        // Calling off may follow a crash that has lost any number of them, and favors nobody.
        let was_answered = too_late.iter().any(|entry| entry.author() != too_late[0].author());
        if self.head_at(length) != Some(head) || (was_answered && ground != Ground::CalledOff) {
            return Err(Refusal::BrokenChain);
        }
        let mut table = if too_late.is_empty() { self.clone() } else { self.cut_to(length)? };
        table.endings.clear();
        let result = match (ground, table.due_in_log()) {
            (Ground::Log, None) => None,
            (Ground::Log, Some(_)) | (_, None) => return Err(Refusal::NotAgreed),
            (Ground::OutOfTime(seat), _) if table.clocks().is_some() => Some((Some(seat.other()), Reason::Time)),
            (Ground::OutOfTime(_), _) => return Err(Refusal::NotAgreed),
            (Ground::Away(seat), _) => Some((Some(seat.other()), Reason::Abandoned)),
            (Ground::CalledOff, _) => Some((None, Reason::Aborted)),
            (Ground::Agreed(offers), _) => {
                for (offer, seat) in offers.iter().zip(Seat::BOTH) {
                    if offer.author() != seat || table.check_offer(offer)? != Some(OfferKind::Draw) {
                        return Err(Refusal::NotAgreed);
                    }
                }
                Some((None, Reason::Agreed))
            }
            (Ground::Conceded(signed), _) => {
                let (author, kind) = (signed.author(), table.check_ending(signed)?.kind());
                Some(Some(kind).filter(|kind| !kind.is_claim()).ok_or(Refusal::NotAgreed)?.result(author))
            }
        };
        table.ruling = Some((ruling.clone(), result));
        Ok(Some(CheckedRuling { ruling: ruling.clone(), table: Box::new(table) }))
    }

    pub fn uphold(&mut self, checked: CheckedRuling, now: Timestamp) {
        *self = *checked.table;
        self.ended_at.get_or_insert(now);
    }

    fn cut_to(&self, length: u32) -> Result<Self, Refusal> {
        let mut table = Self::new(self.agreement.clone(), self.turn_started)?;
        table.handovers = self.handovers.clone();
        for entry in self.log.iter().take(length as usize) {
            table.replay(Item::Entry(entry.clone()), self.turn_started)?;
        }
        Ok(table)
    }
}
