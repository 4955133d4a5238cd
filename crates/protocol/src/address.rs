//! Addresses as people type them, and as links carry them.

use std::net::{IpAddr, SocketAddr};

use crate::InviteError;

/// Where a host listens, unless told otherwise.
pub const DEFAULT_PORT: u16 = 5556;

/// In one link. More would make it too long for some chat programs.
pub const MAX_ADDRESSES: usize = 6;

/// Reads `HOST[:PORT]` in lower case.
pub fn parse_address(text: &str, default_port: u16) -> Result<(String, u16), InviteError> {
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

/// Whether the internet can route to this address.
pub fn is_public(ip: IpAddr) -> bool {
    match ip {
        IpAddr::V4(v4) => {
            !(v4.is_private() || v4.is_loopback() || v4.is_link_local() || v4.is_unspecified() || is_carriers(ip))
        }
        IpAddr::V6(v6) => v6.segments()[0] & 0xe000 == 0x2000,
    }
}

/// Whether it lies behind a carrier's NAT, in 100.64.0.0/10 (RFC 6598).
pub fn is_carriers(ip: IpAddr) -> bool {
    matches!(ip, IpAddr::V4(ip) if matches!(ip.octets(), [100, 64..128, ..]))
}
