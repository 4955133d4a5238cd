//! The limits on who may connect, and on guessing room codes.

use std::{
    collections::HashMap,
    net::{IpAddr, Ipv6Addr, SocketAddr},
};

use visavis_client::Throttle;
use visavis_net::Denial;
use visavis_table::Timestamp;

/// Ten wrong codes, and then ten a minute: of 148 million codes, a day's guessing tries 0.01%.
const GUESSES: Throttle = Throttle::new(10, 6000);

/// An IPv4 address, or the /64 that one IPv6 subscriber can fill with addresses.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Origin(IpAddr);

impl From<SocketAddr> for Origin {
    fn from(address: SocketAddr) -> Self {
        Self(match address.ip().to_canonical() {
            IpAddr::V6(ip) => Ipv6Addr::from_bits(ip.to_bits() >> 64 << 64).into(),
            ip => ip,
        })
    }
}

pub struct Limits {
    max_connections: usize,
    max_per_address: usize,
    connections: usize,
    by_origin: HashMap<Origin, usize>,
    guesses: HashMap<Origin, Throttle>,
}

impl Limits {
    pub fn new(max_connections: usize, max_per_address: usize) -> Self {
        Self { max_connections, max_per_address, connections: 0, by_origin: HashMap::new(), guesses: HashMap::new() }
    }

    pub fn check(&self, origin: Origin) -> Result<(), Denial> {
        if self.connections >= self.max_connections {
            Err(Denial::RelayFull)
        } else if self.by_origin.get(&origin).copied().unwrap_or(0) >= self.max_per_address {
            Err(Denial::AddressFull)
        } else {
            Ok(())
        }
    }

    pub fn enter(&mut self, origin: Origin) {
        self.connections += 1;
        *self.by_origin.entry(origin).or_default() += 1;
    }

    pub fn leave(&mut self, origin: Origin) {
        self.connections -= 1;
        self.by_origin.entry(origin).and_modify(|count| *count -= 1);
    }

    /// Passes on what a code has found. Past the limit even a right code is refused, or guessing would still pay.
    pub fn guess<T>(&mut self, origin: Origin, found: Option<T>, now: Timestamp) -> Result<T, Denial> {
        if self.guesses.get(&origin).is_some_and(|guesses| guesses.is_spent(now)) {
            return Err(Denial::TooManyGuesses);
        }
        found.ok_or_else(|| {
            self.guesses.entry(origin).or_insert(GUESSES).allow(now);
            Denial::NoSuchRoom
        })
    }

    pub fn forget_the_idle(&mut self, now: Timestamp) {
        self.by_origin.retain(|_, count| *count > 0);
        self.guesses.retain(|_, guesses| !guesses.is_rested(now));
    }
}

#[test]
fn an_ipv6_network_counts_as_one_address_and_a_mapped_address_as_ipv4() {
    let origin = |text: &str| Origin::from(text.parse::<SocketAddr>().unwrap());
    assert_eq!(origin("[2001:db8:0:1::1]:1"), origin("[2001:db8:0:1:ffff::2]:2"));
    assert_ne!(origin("[2001:db8:0:1::1]:1"), origin("[2001:db8:0:2::1]:1"));
    assert_eq!(origin("[::ffff:127.0.0.9]:1"), origin("127.0.0.9:2"));
}
