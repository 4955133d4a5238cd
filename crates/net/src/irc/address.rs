//! Which chat to read, as people type it.

use std::{fmt, net::IpAddr, str::FromStr};

use visavis_protocol::parse_address;

const TLS_PORT: u16 = 6697;
const TLS_SCHEME: &str = "ircs://";

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum IrcAddressError {
    #[error("expected a Twitch channel's name, of up to 25 letters, digits and underscores")]
    Channel,
    #[error("expected an IRC server, such as irc.example.org:6697")]
    Server,
}

/// In lower case, and without its `#`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct IrcChannel(String);

impl FromStr for IrcChannel {
    type Err = IrcAddressError;

    /// Also takes the address of the channel's page.
    fn from_str(text: &str) -> Result<Self, IrcAddressError> {
        let text = text.trim().to_lowercase();
        let name = match text.split_once("twitch.tv/") {
            Some((_, path)) => path.split(['/', '?']).next().unwrap_or(path),
            None => text.trim_start_matches(['#', '@']),
        };
        let is_plain = name.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"_-".contains(&byte));
        if is_plain && (1..=25).contains(&name.len()) {
            Ok(Self(name.to_owned()))
        } else {
            Err(IrcAddressError::Channel)
        }
    }
}

impl fmt::Display for IrcChannel {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

/// `[ircs://]HOST[:PORT]`. Only a server on this computer is read without TLS, and only if it is named without the scheme.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct IrcServer {
    pub(super) host: String,
    pub(super) port: u16,
    pub(super) has_tls: bool,
}

impl IrcServer {
    pub fn twitch() -> Self {
        Self { host: "irc.chat.twitch.tv".to_owned(), port: TLS_PORT, has_tls: true }
    }
}

impl FromStr for IrcServer {
    type Err = IrcAddressError;

    fn from_str(text: &str) -> Result<Self, IrcAddressError> {
        let text = text.trim().to_lowercase();
        let place = text.strip_prefix(TLS_SCHEME);
        let (host, port) = parse_address(place.unwrap_or(&text), TLS_PORT).map_err(|_| IrcAddressError::Server)?;
        let is_loopback = host == "localhost" || host.parse().is_ok_and(|ip: IpAddr| ip.is_loopback());
        Ok(Self { host, port, has_tls: place.is_some() || !is_loopback })
    }
}

impl fmt::Display for IrcServer {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { host, port, has_tls } = self;
        let scheme = if *has_tls { TLS_SCHEME } else { "" };
        if host.contains(':') { write!(f, "{scheme}[{host}]:{port}") } else { write!(f, "{scheme}{host}:{port}") }
    }
}

#[test]
fn only_loopback_goes_without_tls() {
    for (text, has_tls) in [
        ("127.0.0.1:6667", false),
        ("[::1]:6667", false),
        ("LocalHost:6667", false),
        ("ircs://localhost:6667", true),
        ("192.168.1.2:6667", true),
        ("localhost.example:6667", true),
    ] {
        let server: IrcServer = text.parse().unwrap();
        assert_eq!((server.has_tls, server.to_string().parse()), (has_tls, Ok(server)), "{text}");
    }
}

#[test]
fn a_channel_is_read_however_it_is_named_and_holds_no_command() {
    for text in [" Ada_9 ", "#ada_9", "@Ada_9", "https://www.twitch.tv/Ada_9?sr=a"] {
        assert_eq!(text.parse(), Ok(IrcChannel("ada_9".to_owned())));
    }
    for text in ["", "#", "a b", "a,b", "a\r\nPRIVMSG #a :hi", &"a".repeat(26)] {
        assert_eq!(text.parse::<IrcChannel>(), Err(IrcAddressError::Channel));
    }
}
