//! Shared randomness that neither seat can choose, foresee or repeat.
//!
//! Each seat commits to a hash chain in the terms and reveals it backward, a link at a time.

use serde::{Deserialize, Serialize};

use crate::{Digest, Identity, MatchId, Player};

const LINKS: u16 = 256;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct ChainLink(pub Digest);

impl ChainLink {
    /// The link revealed before this one, or the anchor.
    pub(crate) fn predecessor(self) -> Self {
        Self(Digest::of("visavis chain link 1", &[&self.0.0]))
    }
}

/// A seat's whole chain. Its seed is derived from the key and a fresh salt that stands in the
/// terms, so there is no seed to lose: the key alone resumes a match.
pub(crate) struct Chain(ChainLink);

impl Chain {
    pub(crate) fn new(identity: &Identity, salt: [u8; 16]) -> Self {
        Self(ChainLink(identity.derive("visavis chain seed 1", &salt)))
    }

    pub(crate) fn of(identity: &Identity, player: &Player) -> Self {
        Self::new(identity, player.salt)
    }

    /// ChainLink 0 is the anchor.
    pub(crate) fn link(&self, number: u16) -> ChainLink {
        (number..LINKS).fold(self.0, |link, _| link.predecessor())
    }
}

/// The outcome of draw `number`, from every seat's newest link.
pub(crate) fn entropy(id: MatchId, number: u16, links: &[ChainLink]) -> [u8; 32] {
    let links: Vec<u8> = links.iter().flat_map(|link| link.0.0).collect();
    Digest::of("visavis chance 1", &[&id.0, &number.to_le_bytes(), &links]).0
}
