//! Invite links, and what else a player may paste or type to reach a host.

use std::{
    fmt,
    net::{IpAddr, SocketAddr},
    str::FromStr,
};

use data_encoding::BASE32_NOPAD;
use serde::{Deserialize, Serialize};
use visavis_table::{PublicKey, encode};

use crate::{DEFAULT_PORT, NetError};

const SCHEME: &str = "visavis:";
const FORMAT: u8 = 1;
const CHECKSUM: usize = 4;
pub(crate) const MAX_ADDRESSES: usize = 5;

/// Base 32 turns five bytes into eight letters.
const BLOCK_BYTES: usize = 5;
const BLOCK_LETTERS: usize = 8;

/// Proves to the host that the bearer was invited.
#[derive(Clone, Copy, Debug, Eq, Serialize, Deserialize)]
pub struct Secret([u8; 12]);

impl Secret {
    pub fn random() -> Self {
        Self(rand::random())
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
    #[error("the invite link is cut off; copy all of it again")]
    Truncated,
    #[error("the invite link is mistyped or cut off; copy all of it again")]
    Mistyped,
    #[error("the invite link comes from a newer Vis-à-vis; update yours")]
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
}

impl fmt::Display for Invite {
    /// The link states its own length, so that it can be found again inside a sentence.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut bytes = [vec![0, FORMAT], encode(self)].concat();
        let blocks = (bytes.len() + CHECKSUM).div_ceil(BLOCK_BYTES);
        bytes[0] = blocks as u8;
        bytes.resize(blocks * BLOCK_BYTES - CHECKSUM, 0);
        bytes.extend(checksum(&bytes));
        let path = if self.purpose == Purpose::Join { "join" } else { "watch" };
        write!(f, "{SCHEME}//{path}/{}", BASE32_NOPAD.encode(&bytes).to_lowercase())
    }
}

fn checksum(bytes: &[u8]) -> [u8; CHECKSUM] {
    std::array::from_fn(|index| blake3::hash(bytes).as_bytes()[index])
}

impl Invite {
    /// Reads what follows the scheme. Chat and mail programs add line breaks, quote marks and
    /// hyphens, so everything but letters and digits is skipped.
    fn parse(text: &str) -> Result<Self, InviteError> {
        let letters: String = text.chars().filter(char::is_ascii_alphanumeric).collect::<String>().to_uppercase();
        if letters.starts_with("RELAY") {
            return Err(InviteError::RelayLink);
        }
        let Some(letters) = letters.strip_prefix("JOIN").or(letters.strip_prefix("WATCH")) else {
            return Err(if letters.len() < BLOCK_LETTERS { InviteError::Truncated } else { InviteError::Mistyped });
        };
        let decode = |blocks: usize| {
            let letters = letters.get(..blocks * BLOCK_LETTERS).ok_or(InviteError::Truncated)?;
            BASE32_NOPAD.decode(letters.as_bytes()).map_err(|_| InviteError::Mistyped)
        };
        let bytes = decode(usize::from(decode(1)?[0]))?;
        match bytes.split_last_chunk() {
            Some((body @ [_, format, fields @ ..], sum)) if checksum(body) == *sum => match *format {
                FORMAT => postcard::from_bytes(fields).map_err(|_| InviteError::Mistyped),
                _ => Err(InviteError::Newer),
            },
            _ => Err(InviteError::Mistyped),
        }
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

    pub async fn resolve(&self) -> Result<Vec<SocketAddr>, NetError> {
        let found: Vec<SocketAddr> = match self {
            Self::Invite(invite) => invite.addresses.clone(),
            Self::Address { host, port } => {
                let found = tokio::net::lookup_host((host.as_str(), *port)).await;
                found.map_err(|_| NetError::UnknownHost(host.clone()))?.collect()
            }
        };
        Ok(found.into_iter().take(MAX_ADDRESSES).collect())
    }
}

impl FromStr for Target {
    type Err = InviteError;

    fn from_str(text: &str) -> Result<Self, InviteError> {
        let text: String = text.to_lowercase();
        let unbroken: String = text.chars().filter(|c| !c.is_whitespace()).collect();
        // The sentence around a link may itself say "Visavis:", so try every candidate.
        let links = unbroken.split(SCHEME).skip(1).filter(|rest| rest.starts_with('/')).map(Invite::parse);
        if let Some(link) = links.reduce(Result::or) {
            return link.map(Self::Invite);
        }
        parse_address(&text, DEFAULT_PORT).map(|(host, port)| Self::Address { host, port })
    }
}

/// Reads `HOST[:PORT]` in lower case.
pub(crate) fn parse_address(text: &str, default_port: u16) -> Result<(String, u16), InviteError> {
    let text = text.trim_matches(|c: char| c.is_whitespace() || "\"'`<>“”„‘’«».,".contains(c));
    if text.is_empty() {
        return Err(InviteError::Empty);
    } else if let Ok(address) = text.parse::<SocketAddr>() {
        return Ok((address.ip().to_string(), address.port()));
    } else if let Ok(ip) = text.trim_matches(['[', ']']).parse::<IpAddr>() {
        return Ok((ip.to_string(), default_port));
    }
    let (host, port) = match text.split_once(':') {
        Some((host, port)) => (host.trim(), port.trim().parse().map_err(|_| InviteError::NotATarget)?),
        None => (text, default_port),
    };
    // The tail of a link must not be taken for a name and sent to a name server.
    let is_label = |label: &str| {
        (1..64).contains(&label.len()) && label.chars().all(|c| c.is_ascii_alphanumeric() || "-_".contains(c))
    };
    let is_name = host.split('.').all(is_label) && host.contains(|c: char| c.is_ascii_alphabetic());
    if is_name || host.parse::<IpAddr>().is_ok() { Ok((host.to_owned(), port)) } else { Err(InviteError::NotATarget) }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn invite() -> Invite {
        let addresses = vec!["127.0.0.1:5556".parse().unwrap(), "[::1]:5556".parse().unwrap()];
        Invite { purpose: Purpose::Join, key: PublicKey([7; 32]), secret: Secret([9; 12]), addresses, detour: None }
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
