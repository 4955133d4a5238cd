//! The entries of the log, and the offers that some of them embed.
//!
//! These are wire and file formats: fields never change, and new variants go at the end.

use serde::{Deserialize, Serialize};
use visavis_rules::Move;

use crate::{ChainLink, Digest, Millis, Seat, Signable, Signed};

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Entry {
    /// Counted from 0.
    pub number: u32,
    /// The hash of the entry before, or the match id.
    pub previous: Digest,
    pub action: Action,
    pub thinking: Millis,
    /// The hash of the whole game state after the action.
    pub state: Digest,
}

impl Signable for Entry {
    const DOMAIN: &'static str = "visavis entry 1";
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Action {
    Move(Move),
    /// A move that needs chance, with the mover's next link.
    Throw(Move, ChainLink),
    /// A link owed for the draw of the starter, or in answer to a throw.
    Reveal(ChainLink),
    /// Carries out what the other seat has offered or accepted.
    Agree(Signed<Offer>),
}

/// An offer, and equally its acceptance: when both seats want the same, it happens.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Offer {
    /// The offer lapses when the log moves on from here.
    pub head: Digest,
    pub kind: OfferKind,
}

impl Signable for Offer {
    const DOMAIN: &'static str = "visavis offer 1";
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum OfferKind {
    Draw,
    /// Back to this seat's last decision.
    Takeback(Seat),
}
