//! The likeliest reason why two players who dial each other do not get through.

use std::fmt;

use super::Reach;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Side {
    Own,
    Friend,
}

impl fmt::Display for Side {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(if *self == Self::Own { "your" } else { "your friend's" })
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Obstacle {
    #[error("{0} network seems to block UDP, as some at work or school do; another network would work")]
    Blocked(Side),
    #[error("{0} router changes its port for each destination (a symmetric NAT); {REMEDY}")]
    Shifting(Side),
    #[error("{0} internet provider shares one address among its customers (a carrier's NAT); {REMEDY}")]
    Carrier(Side),
    #[error("{0} public address is not known, since no STUN server was asked; {REMEDY}")]
    Unaddressed(Side),
    #[error("either a firewall is in the way, or one of you has stopped waiting or not pasted the reply; {REMEDY}")]
    Silence,
}

const REMEDY: &str =
    "hosting with a relay (--relay) would work, and so would UPnP or a forwarded UDP port on the host's router";

impl Obstacle {
    pub fn between(own: Reach, friend: Reach) -> Self {
        let side_with =
            |reach| [(own, Side::Own), (friend, Side::Friend)].into_iter().find(|it| it.0 == reach).map(|it| it.1);
        // Anybody who can send at all can dial somebody who is reachable.
        let matters = !own.is_reachable() && !friend.is_reachable();
        let lesser = side_with(Reach::Carrier)
            .map(Self::Carrier)
            .or(side_with(Reach::Shifting).map(Self::Shifting))
            .or(side_with(Reach::Unknown).map(Self::Unaddressed));
        match (side_with(Reach::Blocked), lesser) {
            (Some(side), _) => Self::Blocked(side),
            (None, Some(lesser)) if matters => lesser,
            (None, _) => Self::Silence,
        }
    }
}
