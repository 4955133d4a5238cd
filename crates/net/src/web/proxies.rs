//! The proxies whose word on a player's address is believed, and noticing those that hide their players.

use std::{
    fmt,
    net::{IpAddr, Ipv4Addr, Ipv6Addr, SocketAddr},
    str::FromStr,
};

use hyper::HeaderMap;
use ipnet::IpNet;
use tokio::sync::watch;

const FORWARDED_FOR: &str = "x-forwarded-for";

/// Of the faults at local addresses, and again of the others, which any stranger can feign.
const MAX_FAULTS: usize = 4;

/// One address, or a range such as `10.0.0.0/8`.
#[derive(Clone, Copy, Debug)]
pub struct ProxyRange(IpNet);

impl FromStr for ProxyRange {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let text = text.trim();
        let range = text.parse::<IpAddr>().map(|ip| ip.to_canonical().into()).or_else(|_| text.parse());
        range.map(Self).map_err(|_| "give an IP address, or a range such as 10.0.0.0/8")
    }
}

/// Why all the players behind a proxy count as one address.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ProxyFault {
    proxy: IpAddr,
    /// If so, it does not name its players.
    is_trusted: bool,
}

impl fmt::Display for ProxyFault {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (proxy, harm) = (self.proxy, "so all its players share one address's limits and bans");
        if self.is_trusted {
            write!(f, "the proxy at {proxy} sends no X-Forwarded-For, {harm}; have it set that header")
        } else {
            write!(f, "{proxy} seems to be a proxy and is not trusted, {harm}; ")?;
            write!(f, "if it is yours, start the relay with --trusted-proxy {proxy}")
        }
    }
}

#[derive(Default)]
pub struct Proxies {
    trusted: Vec<ProxyRange>,
    faults: watch::Sender<Vec<ProxyFault>>,
}

impl Proxies {
    pub fn trusting(trusted: Vec<ProxyRange>) -> Self {
        Self { trusted, ..Self::default() }
    }

    pub(super) fn on_this_computer() -> Self {
        let loopback: [IpAddr; 2] = [Ipv4Addr::LOCALHOST.into(), Ipv6Addr::LOCALHOST.into()];
        Self::trusting(loopback.map(|ip| ProxyRange(ip.into())).into())
    }

    /// Each is added once, when it is first noticed.
    pub fn faults(&self) -> watch::Receiver<Vec<ProxyFault>> {
        self.faults.subscribe()
    }

    pub(super) fn trust(&self, ip: IpAddr) -> bool {
        self.trusted.iter().any(|range| range.0.contains(&ip.to_canonical()))
    }

    /// Each proxy adds the address that it has seen at the end, so what stands before a stranger's is their own word.
    pub(super) fn player(&self, peer: IpAddr, headers: &HeaderMap) -> IpAddr {
        let lines = headers.get_all(FORWARDED_FOR).iter().map(|line| line.to_str().unwrap_or_default());
        let mut forwarded = lines.flat_map(|line| line.split(',')).rev();
        let mut player = peer.to_canonical();
        while self.trust(player)
            && let Some(before) = forwarded.next().and_then(read_entry)
        {
            player = before.to_canonical();
        }
        player
    }

    /// Looks for signs that a request has come through a proxy which hides the player.
    pub(super) fn inspect(&self, peer: IpAddr, headers: &HeaderMap) {
        let fault = ProxyFault { proxy: peer.to_canonical(), is_trusted: self.trust(peer) };
        // This server has no TLS, so a secure page has come through a proxy.
        let is_secure = headers.get("origin").is_some_and(|origin| origin.as_bytes().starts_with(b"https://"));
        let is_marked = [FORWARDED_FOR, "forwarded", "x-real-ip"].into_iter().any(|name| headers.contains_key(name));
        if !(is_secure || is_marked) || (fault.is_trusted && headers.contains_key(FORWARDED_FOR)) {
            return;
        }
        self.faults.send_if_modified(|faults| {
            let alike = faults.iter().filter(|known| is_local(known.proxy) == is_local(fault.proxy));
            let is_new = alike.count() < MAX_FAULTS && !faults.contains(&fault);
            if is_new {
                faults.push(fault);
            }
            is_new
        });
    }
}

/// Some proxies add the port.
fn read_entry(entry: &str) -> Option<IpAddr> {
    entry.trim().parse().or_else(|_| entry.trim().parse::<SocketAddr>().map(|address| address.ip())).ok()
}

fn is_local(ip: IpAddr) -> bool {
    match ip {
        IpAddr::V4(ip) => ip.is_loopback() || ip.is_private(),
        IpAddr::V6(ip) => ip.is_loopback() || ip.is_unique_local(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn proxies() -> Proxies {
        Proxies::trusting(["127.0.0.1", "10.1.0.0/16", "fd00::/8"].map(|range| range.parse().unwrap()).into())
    }

    fn header(name: &'static str, value: &str) -> HeaderMap {
        let mut headers = HeaderMap::new();
        headers.insert(name, value.parse().unwrap());
        headers
    }

    #[test]
    fn only_a_trusted_proxy_is_believed_and_only_about_what_it_has_seen() {
        for (peer, forwarded, player) in [
            ("127.0.0.1", "192.0.2.7", "192.0.2.7"),
            ("::ffff:127.0.0.1", "198.51.100.1, 192.0.2.7", "192.0.2.7"),
            ("127.0.0.1", "198.51.100.1, nonsense", "127.0.0.1"),
            ("192.0.2.9", "192.0.2.7", "192.0.2.9"),
            ("fd12::1", "198.51.100.1, 192.0.2.7:4711, 10.1.255.3", "192.0.2.7"),
            ("10.2.0.1", "192.0.2.7", "10.2.0.1"),
        ] {
            assert_eq!(proxies().player(peer.parse().unwrap(), &header(FORWARDED_FOR, forwarded)).to_string(), player);
        }
    }

    #[test]
    fn a_proxy_that_hides_its_players_is_noticed_once_and_strangers_cannot_crowd_it_out() {
        let proxies = proxies();
        let inspect = |peer: &str, name, value| {
            let known = proxies.faults().borrow().len();
            proxies.inspect(peer.parse().unwrap(), &header(name, value));
            proxies.faults().borrow().get(known).map(|fault| fault.is_trusted)
        };
        assert_eq!(inspect("127.0.0.1", FORWARDED_FOR, "192.0.2.7"), None);
        assert_eq!(inspect("192.0.2.7", "origin", "http://club.example"), None);
        let feigned = (0..50).filter_map(|host| inspect(&format!("192.0.2.{host}"), FORWARDED_FOR, "192.0.2.7"));
        assert_eq!(feigned.count(), MAX_FAULTS);
        assert_eq!(inspect("10.2.0.1", "origin", "https://club.example"), Some(false));
        assert_eq!(inspect("10.2.0.1", "forwarded", "for=192.0.2.7"), None);
        assert_eq!(inspect("127.0.0.1", "x-real-ip", "192.0.2.7"), Some(true));
    }
}
