//! Invite links, and what else a player may paste or type to reach a host.

use std::{fmt, net::SocketAddr, str::FromStr};

use rand::{
    Rng, RngExt,
    distr::{Distribution, StandardUniform},
};
use serde::{Deserialize, Serialize};
use visavis_table::PublicKey;

use crate::{DEFAULT_PORT, MAX_ADDRESSES, Reach, RoomCode, Site, parse_address, pasted};

/// Proves to the host that the bearer was invited. Stored: its bytes never change.
#[derive(Clone, Copy, Debug, Eq, Serialize, Deserialize)]
pub struct Secret([u8; 12]);

impl Secret {
    /// The code of a room at a relay, if that is what it is made from.
    pub fn room_code(self) -> Option<RoomCode> {
        let code = RoomCode::try_from(*self.0.first_chunk::<6>()?).ok()?;
        (Self::from(code) == self).then_some(code)
    }

    #[cfg(any(test, feature = "system"))]
    pub fn random() -> Self {
        rand::random()
    }
}

impl Distribution<Secret> for StandardUniform {
    fn sample<R: Rng + ?Sized>(&self, rng: &mut R) -> Secret {
        Secret(rng.random())
    }
}

impl From<[u8; 12]> for Secret {
    fn from(bytes: [u8; 12]) -> Self {
        Self(bytes)
    }
}

impl std::hash::Hash for Secret {
    fn hash<H: std::hash::Hasher>(&self, state: &mut H) {
        self.0.hash(state);
    }
}

impl PartialEq for Secret {
    /// BLAKE3's hashes compare in constant time.
    fn eq(&self, other: &Self) -> bool {
        blake3::hash(&self.0) == blake3::hash(&other.0)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Purpose {
    Join,
    Watch,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Invite {
    pub purpose: Purpose,
    pub key: PublicKey,
    pub secret: Secret,
    pub addresses: Vec<SocketAddr>,
    pub detour: Option<Detour>,
    /// None for a game on the same network.
    pub reach: Option<Reach>,
}

/// A relay at which the host waits too, for a guest who cannot get through.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Detour {
    pub key: PublicKey,
    pub address: SocketAddr,
    /// Takes the place of the invite's, so that the relay never learns how to get in directly.
    pub secret: Secret,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum InviteError {
    #[error("paste an invite link, or type the host's address")]
    Empty,
    #[error("the link is cut off; copy all of it again")]
    Truncated,
    #[error("the link is mistyped or cut off; copy all of it again")]
    Mistyped,
    #[error("the link comes from a newer Vis-à-vis; update yours")]
    Newer,
    #[error("that is neither an invite link (visavis://…) nor an address such as 192.168.1.20:5556")]
    NotATarget,
    #[error("that is not a relay's address or link, or its key is cut off")]
    NotARelay,
    #[error("that is not a room code, which looks like K7M-4QX")]
    NotACode,
    #[error("that is a room code; say which relay it is at with --relay")]
    CodeWithoutRelay,
    #[error("that link names a relay, not a game; give it to --relay, or paste it under Find an opponent")]
    RelayLink,
    #[error("that is a reply link; the host pastes it where their game is waiting, or types: reply LINK")]
    ReplyLink,
    #[error("that is not a reply link, which your friend is given and which starts with visavis://reply/")]
    NotAReply,
    #[error("that is not a STUN server's address, such as stun.example.org:3478")]
    NotAStunServer,
    #[error("that is not a web address, such as https://club.example")]
    NotAWebAddress,
    #[error("that web address holds no invite; copy all of the link, or give a relay's address to --relay")]
    NoInviteInLink,
}

impl fmt::Display for Invite {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&pasted::write(if self.purpose == Purpose::Join { "join" } else { "watch" }, self))
    }
}

/// Where to find a host.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Target {
    Invite(Invite),
    Address { host: String, port: u16 },
}

impl Target {
    pub fn invite(&self) -> Option<&Invite> {
        match self {
            Self::Invite(invite) => Some(invite),
            Self::Address { .. } => None,
        }
    }

    #[cfg(feature = "system")]
    pub async fn resolve(&self) -> Result<Vec<SocketAddr>, crate::NetError> {
        let found: Vec<SocketAddr> = match self {
            Self::Invite(invite) => invite.addresses.clone(),
            Self::Address { host, port } => {
                let found = tokio::net::lookup_host((host.as_str(), *port)).await;
                found.map_err(|_| crate::NetError::UnknownHost(host.clone()))?.collect()
            }
        };
        Ok(found.into_iter().take(MAX_ADDRESSES).collect())
    }
}

impl FromStr for Target {
    type Err = InviteError;

    fn from_str(text: &str) -> Result<Self, InviteError> {
        match pasted::read::<Invite>(text, &["JOIN", "WATCH"]) {
            Some(invite) => invite.map(|mut invite| {
                invite.addresses.truncate(MAX_ADDRESSES);
                Self::Invite(invite)
            }),
            None if text.parse::<Site>().is_ok() => Err(InviteError::NoInviteInLink),
            None => parse_address(&text.to_lowercase(), DEFAULT_PORT).map(|(host, port)| Self::Address { host, port }),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn invite() -> Invite {
        let addresses = vec!["127.0.0.1:5556".parse().unwrap(), "[::1]:5556".parse().unwrap()];
        Invite {
            purpose: Purpose::Join,
            key: PublicKey([7; 32]),
            secret: Secret([9; 12]),
            addresses,
            detour: None,
            reach: None,
        }
    }

    #[test]
    fn a_link_survives_being_pasted() {
        let link = invite().to_string();
        let (head, tail) = link.split_at(40);
        for pasted in [
            format!("  {link}\r\n"),
            format!("“{link}”"),
            format!("Visavis: come and play, {link}. See you at 8!"),
            format!("> {head}\n> {tail} thanks"),
            link.to_uppercase(),
        ] {
            assert_eq!(pasted.parse(), Ok(Target::Invite(invite())), "{pasted}");
        }
    }

    #[test]
    fn every_cut_and_every_wrong_letter_is_noticed() {
        let link = invite().to_string();
        for at in "visavis://".len()..link.len() {
            assert_eq!(link[..at].parse::<Target>(), Err(InviteError::Truncated), "{at}");
            let mut mistyped = link.clone();
            mistyped.replace_range(at..=at, if &link[at..=at] == "x" { "y" } else { "x" });
            assert!(matches!(mistyped.parse::<Target>(), Err(InviteError::Mistyped | InviteError::Truncated)), "{at}");
        }
        assert_eq!(link[20..].parse::<Target>(), Err(InviteError::NotATarget));
    }

    #[test]
    fn bare_addresses() {
        for (text, host, port) in [
            (" 127.0.0.1 ", "127.0.0.1", 5556),
            ("127.0.0.1 : 7000", "127.0.0.1", 7000),
            ("\"LocalHost:7000\"", "localhost", 7000),
            ("[::1]:7000", "::1", 7000),
            ("::1", "::1", 5556),
        ] {
            assert_eq!(text.parse(), Ok(Target::Address { host: host.to_owned(), port }));
        }
        for text in ["127.0.0", "host:99999", "two words"] {
            assert_eq!(text.parse::<Target>(), Err(InviteError::NotATarget));
        }
    }
}
