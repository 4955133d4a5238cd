//! How reachable a player is from another home.

mod obstacle;

use std::net::SocketAddr;

pub use obstacle::{Obstacle, Side};
use serde::{Deserialize, Serialize};

use crate::is_public;

/// How a socket stands toward the IPv4 internet. Part of the links' format: new variants go at the end.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, strum::Display)]
#[strum(serialize_all = "lowercase")]
pub enum Reach {
    /// No public address was learned.
    Unknown,
    /// The computer itself has a public address.
    Open,
    /// The router has opened a port.
    Mapped,
    /// Behind a router that lets in only those who have been dialed.
    Filtered,
    /// The same, and it gives each of them another port, so that no address can be told beforehand.
    Shifting,
    /// The router is itself behind another, usually the carrier's.
    Carrier,
    /// No STUN server has answered.
    Blocked,
}

impl Reach {
    pub(crate) fn is_reachable(self) -> bool {
        matches!(self, Self::Open | Self::Mapped)
    }
}

/// What the router and the STUN servers have said about a socket.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Findings {
    /// Public, IPv6 and local ones, in that order, and never none.
    pub addresses: Vec<SocketAddr>,
    pub reach: Reach,
}

impl Findings {
    /// Whether two players who dial each other can expect to get through.
    pub fn bode_well_with(&self, other: &Self) -> bool {
        let has_ipv6 = |side: &Self| side.addresses.iter().any(|address| address.is_ipv6() && is_public(address.ip()));
        let (mine, theirs) = (self.reach, other.reach);
        (mine.is_reachable() && theirs != Reach::Blocked)
            || (theirs.is_reachable() && mine != Reach::Blocked)
            || (mine, theirs) == (Reach::Filtered, Reach::Filtered)
            || (has_ipv6(self) && has_ipv6(other))
    }
}
