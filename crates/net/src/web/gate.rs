//! Whose a connection is, and how many may be open that have not become links yet.

use std::{
    collections::HashMap,
    net::{IpAddr, Ipv6Addr},
    sync::{Arc, Mutex, PoisonError},
};

use hyper::HeaderMap;

/// In all, and from one address or IPv6 /64. A club's phones share one address, and each opens several.
const MAX_OPEN: usize = 768;
const MAX_FROM_ADDRESS: usize = 128;

#[derive(Default)]
struct Counts {
    total: usize,
    by_origin: HashMap<IpAddr, usize>,
}

#[derive(Clone)]
pub(super) struct Gate {
    proxies: Arc<[IpAddr]>,
    counts: Arc<Mutex<Counts>>,
}

/// Counts until it is dropped.
pub(super) struct Pass {
    origin: Option<IpAddr>,
    counts: Arc<Mutex<Counts>>,
}

impl Gate {
    pub(super) fn new(proxies: &[IpAddr]) -> Self {
        Self { proxies: proxies.iter().map(IpAddr::to_canonical).collect(), counts: Arc::default() }
    }

    /// Fails with the limit that is reached. A proxy's own connections count only toward the total.
    pub(super) fn enter(&self, ip: IpAddr) -> Result<Pass, String> {
        let origin = match ip.to_canonical() {
            ip if self.proxies.contains(&ip) => None,
            IpAddr::V6(ip) => Some(Ipv6Addr::from_bits(ip.to_bits() >> 64 << 64).into()),
            ip => Some(ip),
        };
        let mut counts = self.counts.lock().unwrap_or_else(PoisonError::into_inner);
        if counts.total >= MAX_OPEN {
            return Err(format!("{MAX_OPEN} connections are being served already; try again in a moment"));
        }
        if let Some(origin) = origin {
            let count = counts.by_origin.entry(origin).or_default();
            if *count >= MAX_FROM_ADDRESS {
                return Err(format!("{MAX_FROM_ADDRESS} connections from your address are open already"));
            }
            *count += 1;
        }
        counts.total += 1;
        Ok(Pass { origin, counts: self.counts.clone() })
    }

    /// Each proxy adds the address that it has seen at the end, so what stands before a stranger's is their own word.
    pub(super) fn player(&self, peer: IpAddr, headers: &HeaderMap) -> IpAddr {
        let lines = headers.get_all("x-forwarded-for").iter().map(|line| line.to_str().unwrap_or_default());
        let mut forwarded = lines.flat_map(|line| line.split(',')).rev();
        let mut player = peer.to_canonical();
        while self.proxies.contains(&player)
            && let Some(before) = forwarded.next().and_then(|entry| entry.trim().parse::<IpAddr>().ok())
        {
            player = before.to_canonical();
        }
        player
    }
}

impl Drop for Pass {
    fn drop(&mut self) {
        let mut counts = self.counts.lock().unwrap_or_else(PoisonError::into_inner);
        counts.total -= 1;
        if let Some(origin) = self.origin
            && let Some(count) = counts.by_origin.get_mut(&origin)
        {
            *count -= 1;
            if *count == 0 {
                counts.by_origin.remove(&origin);
            }
        }
    }
}

#[test]
fn only_a_trusted_proxy_is_believed_and_only_about_what_it_has_seen() {
    let gate = Gate::new(&["127.0.0.1".parse().unwrap()]);
    for (peer, header, player) in [
        ("127.0.0.1", "192.0.2.7", "192.0.2.7"),
        ("::ffff:127.0.0.1", "198.51.100.1, 192.0.2.7", "192.0.2.7"),
        ("127.0.0.1", "198.51.100.1, nonsense", "127.0.0.1"),
        ("192.0.2.9", "192.0.2.7", "192.0.2.9"),
    ] {
        let mut headers = HeaderMap::new();
        headers.insert("x-forwarded-for", header.parse().unwrap());
        assert_eq!(gate.player(peer.parse().unwrap(), &headers).to_string(), player);
    }
}
