//! How players name a relay, and a room at it.

use std::{fmt, str::FromStr};

use data_encoding::BASE32_NOPAD;
use rand::{
    Rng, RngExt,
    distr::{Distribution, StandardUniform},
};
use serde::{Deserialize, Serialize};
use visavis_table::PublicKey;

use crate::{InviteError, Secret, Site, Target, WebLink, parse_address};

pub const RELAY_PORT: u16 = 5555;

const LINK_PREFIX: &str = "visavis://relay/";

/// Nothing that looks like something else: no 0 or O, 1, I or L, 2 or Z, 5 or S, 8 or B, U or V.
const ALPHABET: &[u8] = b"34679ACDEFGHJKMNPQRTWXY";

/// `HOST[:PORT][#KEY]`, the link that a relay prints, or its web address.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct RelayAddress {
    /// A name, an IP address, or a whole web address.
    pub host: String,
    pub port: u16,
    /// If it is known, a relay with any other key is refused.
    pub key: Option<PublicKey>,
}

impl RelayAddress {
    pub fn key_text(key: PublicKey) -> String {
        BASE32_NOPAD.encode(&key.0).to_lowercase()
    }

    /// A relay by its web address.
    pub fn of_site(site: &Site, key: Option<PublicKey>) -> Self {
        Self { host: site.to_string(), port: site.port(), key }
    }

    /// None unless the relay is named by its web address.
    pub fn site(&self) -> Option<Site> {
        self.host.parse().ok()
    }

    /// `HOST:PORT` or the web address, without the key.
    pub fn place(&self) -> String {
        if self.site().is_some() {
            self.host.clone()
        } else if self.host.contains(':') {
            format!("[{}]:{}", self.host, self.port)
        } else {
            format!("{}:{}", self.host, self.port)
        }
    }

    pub fn link(&self) -> String {
        format!("{LINK_PREFIX}{self}")
    }

    pub fn target(&self) -> Target {
        Target::Address { host: self.host.clone(), port: self.port }
    }
}

impl fmt::Display for RelayAddress {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.place())?;
        self.key.map_or(Ok(()), |key| write!(f, "#{}", Self::key_text(key)))
    }
}

impl FromStr for RelayAddress {
    type Err = InviteError;

    fn from_str(text: &str) -> Result<Self, InviteError> {
        if let Ok(WebLink { site, invite, .. }) = text.parse() {
            return Ok(Self::of_site(&site, Some(invite.key)));
        }
        let start = text.to_ascii_lowercase().find(LINK_PREFIX).map_or(0, |at| at + LINK_PREFIX.len());
        let text = &text[start..];
        let (place, key) = text.split_once('#').map_or((text, None), |(place, key)| (place, Some(key)));
        let parse_key = |text: &str| {
            let letters: String =
                text.chars().filter(char::is_ascii_alphanumeric).take(BASE32_NOPAD.encode_len(32)).collect();
            BASE32_NOPAD.decode(letters.to_uppercase().as_bytes()).ok()?.try_into().ok().map(PublicKey)
        };
        let key = key.map(|key| parse_key(key).ok_or(InviteError::NotARelay)).transpose()?;
        let (host, port) = match place.parse::<Site>() {
            Ok(site) => (site.to_string(), site.port()),
            Err(_) => parse_address(&place.to_lowercase(), RELAY_PORT).map_err(|_| InviteError::NotARelay)?,
        };
        Ok(Self { host, port, key })
    }
}

/// Short enough to read out. It is the secret of a relayed invite, so the relay limits guessing.
/// Stored: its bytes never change.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "[u8; 6]")]
pub struct RoomCode([u8; 6]);

#[cfg(any(test, feature = "system"))]
impl RoomCode {
    pub fn random() -> Self {
        rand::random()
    }
}

impl Distribution<RoomCode> for StandardUniform {
    fn sample<R: Rng + ?Sized>(&self, rng: &mut R) -> RoomCode {
        // With a digit it is never a word, so streamer mode can tell it from one.
        loop {
            let letters = std::array::from_fn(|_| ALPHABET[rng.random_range(0..ALPHABET.len())]);
            if letters.iter().any(u8::is_ascii_digit) {
                return RoomCode(letters);
            }
        }
    }
}

impl TryFrom<[u8; 6]> for RoomCode {
    type Error = InviteError;

    fn try_from(letters: [u8; 6]) -> Result<Self, InviteError> {
        letters.iter().all(|letter| ALPHABET.contains(letter)).then_some(Self(letters)).ok_or(InviteError::NotACode)
    }
}

impl From<RoomCode> for Secret {
    fn from(RoomCode(letters): RoomCode) -> Self {
        Self::from(std::array::from_fn(|index| letters.get(index).copied().unwrap_or(0)))
    }
}

impl fmt::Display for RoomCode {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}-{}", self.0[..3].escape_ascii(), self.0[3..].escape_ascii())
    }
}

impl FromStr for RoomCode {
    type Err = InviteError;

    fn from_str(text: &str) -> Result<Self, InviteError> {
        let letters: String = text.chars().filter(|c| !c.is_whitespace() && !"-–—\"'".contains(*c)).collect();
        <[u8; 6]>::try_from(letters.to_uppercase().as_bytes()).map_err(|_| InviteError::NotACode)?.try_into()
    }
}

#[test]
fn codes_and_relay_links_survive_being_typed() {
    let code = RoomCode::random();
    assert_eq!(format!(" {} ", code.to_string().to_lowercase().replace('-', " – ")).parse(), Ok(code));
    assert_eq!("ACD-EF0".parse::<RoomCode>(), Err(InviteError::NotACode));

    let relay = RelayAddress { host: "::1".to_owned(), port: 7000, key: Some(PublicKey([200; 32])) };
    assert_eq!(format!("Our club: \"{}\", see you", relay.link()).parse(), Ok(relay.clone()));
    assert_eq!(relay.link()[..60].parse::<RelayAddress>(), Err(InviteError::NotARelay));
    assert_eq!(" LocalHost ".parse(), Ok(RelayAddress { host: "localhost".to_owned(), port: RELAY_PORT, key: None }));
}
