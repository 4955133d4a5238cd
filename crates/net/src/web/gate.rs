//! How many connections may be open that have not become links yet.

use std::{
    collections::HashMap,
    net::{IpAddr, Ipv6Addr},
    sync::{Arc, Mutex, PoisonError},
};

use super::Proxies;

/// In all, and from one address or IPv6 /64. A club's phones share one address, and each opens several.
const MAX_OPEN: usize = 768;
const MAX_FROM_ADDRESS: usize = 128;

#[derive(Default)]
struct Counts {
    total: usize,
    by_origin: HashMap<IpAddr, usize>,
}

#[derive(Default)]
pub(super) struct Gate {
    counts: Arc<Mutex<Counts>>,
}

/// Counts until it is dropped.
pub(super) struct Pass {
    origin: Option<IpAddr>,
    counts: Arc<Mutex<Counts>>,
}

impl Gate {
    /// Fails with the limit that is reached. A proxy's own connections count only toward the total.
    pub(super) fn enter(&self, ip: IpAddr, proxies: &Proxies) -> Result<Pass, String> {
        let origin = match ip.to_canonical() {
            ip if proxies.trust(ip) => None,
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
