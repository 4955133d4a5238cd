//! Where a page and its WebSocket are served, and the links that lead there.

use std::{
    fmt,
    net::{IpAddr, SocketAddr},
    str::FromStr,
};

use data_encoding::BASE32_NOPAD;
use serde::{Deserialize, Serialize};
use visavis_rules::Kind;
use visavis_table::{Name, encode};

use crate::{Invite, InviteError, Target, parse_address};

/// What a link runs over. Part of the side file's format: new variants go at the end.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, strum::Display)]
#[strum(serialize_all = "lowercase")]
pub enum Carrier {
    Quic,
    WebSocket,
}

/// `http://HOST[:PORT][/PATH]`, or the same with https. It holds nothing that would need escaping in a URL.
/// Stored as its text.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub struct Site {
    is_secure: bool,
    host: String,
    port: u16,
    /// Empty, or with a slash at its start and none at its end.
    path: String,
}

impl Site {
    /// Below a site, where its WebSocket is.
    pub const SOCKET_PATH: &str = "/link";

    const LONGEST: usize = 300;

    /// Plain HTTP at this address.
    pub fn at(address: SocketAddr) -> Self {
        Self {
            is_secure: false,
            host: address.ip().to_canonical().to_string(),
            port: address.port(),
            path: String::new(),
        }
    }

    pub fn host(&self) -> &str {
        &self.host
    }

    pub fn port(&self) -> u16 {
        self.port
    }

    /// None if the host is a name.
    pub fn ip(&self) -> Option<IpAddr> {
        self.host.parse().ok()
    }

    /// What a request's path has after the site's own. None if it lies elsewhere, or if the site has no path.
    pub fn below<'a>(&self, path: &'a str) -> Option<&'a str> {
        let rest = path.strip_prefix(&self.path)?;
        (!self.path.is_empty() && (rest.is_empty() || rest.starts_with('/'))).then_some(rest)
    }

    /// For a browser. A path needs its last slash, since the page names its files relative to itself.
    pub fn page_url(&self) -> String {
        if self.path.is_empty() { self.to_string() } else { format!("{self}/") }
    }

    pub fn socket_url(&self) -> String {
        format!("{}{}", self.to_string().replacen("http", "ws", 1), Self::SOCKET_PATH)
    }

    fn usual_port(is_secure: bool) -> u16 {
        if is_secure { 443 } else { 80 }
    }
}

impl fmt::Display for Site {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(if self.is_secure { "https://" } else { "http://" })?;
        if self.host.contains(':') {
            write!(f, "[{}]", self.host)?;
        } else {
            f.write_str(&self.host)?;
        }
        if self.port != Self::usual_port(self.is_secure) {
            write!(f, ":{}", self.port)?;
        }
        f.write_str(&self.path)
    }
}

impl FromStr for Site {
    type Err = InviteError;

    /// Takes the last web address in a text, up to its query or its fragment.
    fn from_str(text: &str) -> Result<Self, InviteError> {
        let lower = text.to_ascii_lowercase();
        let start = lower.rfind("http://").max(lower.rfind("https://")).ok_or(InviteError::NotAWebAddress)?;
        let is_secure = lower[start..].starts_with("https");
        let rest = text[start..].split_once("://").map_or("", |(_, rest)| rest);
        let is_plain = |c: char| c.is_ascii_alphanumeric() || "-._~:/[]@%".contains(c);
        let rest = rest.split(|c| !is_plain(c)).next().unwrap_or_default();
        let rest = without_tail(rest);
        let (place, path) = rest.split_at(rest.find('/').unwrap_or(rest.len()));
        let (host, port) = parse_address(&place.to_ascii_lowercase(), Self::usual_port(is_secure))
            .map_err(|_| InviteError::NotAWebAddress)?;
        if rest.len() > Self::LONGEST {
            return Err(InviteError::NotAWebAddress);
        }
        Ok(Self { is_secure, host, port, path: path.to_owned() })
    }
}

/// Takes off a sentence's end, slashes and `/index.html` in any order, so that a site reads back as it is written.
fn without_tail(address: &str) -> &str {
    let mut address = address.trim_end_matches(['.', ':', '/']);
    while let Some(folder) = address.strip_suffix("/index.html") {
        address = folder.trim_end_matches(['.', ':', '/']);
    }
    address
}

impl TryFrom<String> for Site {
    type Error = InviteError;

    fn try_from(text: String) -> Result<Self, InviteError> {
        text.parse()
    }
}

impl From<Site> for String {
    fn from(site: Site) -> Self {
        site.to_string()
    }
}

/// An invite that a browser can open. The invite is in the fragment, which no server is sent.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct WebLink {
    pub site: Site,
    pub invite: Invite,
    /// It follows the invite, and is skipped when the link is read.
    pub teaser: Option<Teaser>,
}

/// What the page shows of an invite before it can ask for the terms. assets/page/invite.js reads it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Teaser {
    pub game: Kind,
    pub host: Name,
    /// Whether guests wait in line.
    pub has_queue: bool,
}

impl fmt::Display for Teaser {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let bytes = encode(&(self.game.to_string(), &self.host, self.has_queue));
        f.write_str(&BASE32_NOPAD.encode(&bytes).to_ascii_lowercase())
    }
}

impl WebLink {
    pub fn new(site: Site, invite: Invite) -> Self {
        Self { site, invite, teaser: None }
    }
}

impl fmt::Display for WebLink {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}/#{}", self.site, self.invite.to_string().trim_start_matches("visavis://"))?;
        self.teaser.as_ref().map_or(Ok(()), |teaser| write!(f, "{teaser}"))
    }
}

impl FromStr for WebLink {
    type Err = InviteError;

    fn from_str(text: &str) -> Result<Self, InviteError> {
        let lower = text.to_ascii_lowercase();
        let fragment = lower.find("#join").or(lower.find("#watch")).ok_or(InviteError::NotAWebAddress)?;
        let site = text[..fragment].parse()?;
        match text[fragment..].parse()? {
            Target::Invite(invite) => Ok(Self::new(site, invite)),
            Target::Address { .. } => Err(InviteError::Truncated),
        }
    }
}

/// Both ways in to a relay that serves the page. It names them in its answer.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Entrances {
    /// An unspecified IP address stands for the one at which the relay was reached.
    pub site: Site,
    pub quic_port: u16,
}

impl Entrances {
    pub fn new(site: Site, quic_port: u16) -> Self {
        Self { site, quic_port }
    }

    /// The site to hand on, for somebody who has reached the relay at `reached`: a site that they have dialed, or
    /// else its address. A relay behind a proxy may know itself only by a loopback address.
    pub fn site_for(&self, reached: Result<&Site, IpAddr>) -> Site {
        match (self.site.ip(), reached) {
            (Some(ip), Ok(dialed)) if ip.is_unspecified() || ip.is_loopback() => dialed.clone(),
            (Some(ip), Err(reached)) if ip.is_unspecified() => Site::at((reached, self.site.port).into()),
            _ => self.site.clone(),
        }
    }
}

#[cfg(test)]
mod tests {
    use visavis_table::PublicKey;

    use super::*;
    use crate::{Purpose, RelayAddress};

    fn site(text: &str) -> Site {
        text.parse().unwrap()
    }

    #[test]
    fn a_web_address_is_found_as_people_paste_it() {
        for (text, found) in [
            (" HTTPS://Club.Example:443/ ", "https://club.example"),
            ("We play at <https://club.example/Games/index.html?from=chat>.", "https://club.example/Games"),
            ("see http://192.0.2.1:5556.", "http://192.0.2.1:5556"),
            ("“http://[2001:db8::1]:8080/”", "http://[2001:db8::1]:8080"),
            ("http://[::1]", "http://[::1]"),
            ("https://club.example/play:/index.html/", "https://club.example/play"),
        ] {
            assert_eq!(site(text).to_string(), found);
            assert_eq!(text.parse::<RelayAddress>().unwrap().site(), Some(site(found)));
        }
        assert_eq!(site("https://club.example/play/").socket_url(), "wss://club.example/play/link");
        for text in ["club.example", "https://", "http://user@club.example", "ftp://club.example", "http://a:99999"] {
            assert_eq!(text.parse::<Site>(), Err(InviteError::NotAWebAddress), "{text}");
        }
    }

    #[test]
    fn a_web_link_survives_being_pasted_and_every_cut_is_noticed() {
        let invite = Invite {
            purpose: Purpose::Join,
            key: PublicKey([7; 32]),
            secret: [9; 12].into(),
            addresses: vec!["192.0.2.1:5556".parse().unwrap()],
            detour: None,
            reach: None,
        };
        let link = WebLink::new(site("http://192.0.2.1:5556"), invite.clone());
        let text = link.to_string();
        let (head, tail) = text.split_at(60);
        for pasted in [format!("Game #2: {text}, see you"), format!("> {head}\n> {tail}"), text.to_uppercase()] {
            assert_eq!(pasted.parse(), Ok(link.clone()), "{pasted}");
            assert_eq!(pasted.parse(), Ok(Target::Invite(invite.clone())), "{pasted}");
        }
        for cut in "http://192.0.2.1:5556/#join".len()..text.len() {
            assert_eq!(text[..cut].parse::<WebLink>(), Err(InviteError::Truncated), "{cut}");
        }
        let teaser = Some(Teaser { game: Kind::Dice, host: "Ada".parse().unwrap(), has_queue: false });
        let teasing = WebLink { teaser, ..link.clone() }.to_string();
        assert_eq!(teasing, format!("{text}arsgsy3fanawiyia"));
        assert_eq!(teasing.parse(), Ok(link));
        assert_eq!("https://club.example".parse::<Target>(), Err(InviteError::NoInviteInLink));
    }

    #[test]
    fn a_relay_s_site_is_handed_on_as_it_can_be_reached() {
        let announced = |text| Entrances::new(site(text), 5555);
        let proxy = site("https://club.example");
        let ip = Err("192.0.2.1".parse().unwrap());
        assert_eq!(announced("http://0.0.0.0:8080").site_for(ip), site("http://192.0.2.1:8080"));
        assert_eq!(announced("http://127.0.0.1:8080").site_for(Ok(&proxy)), proxy);
        assert_eq!(announced("https://club.example").site_for(Ok(&site("http://localhost:8080"))), proxy);
    }
}
