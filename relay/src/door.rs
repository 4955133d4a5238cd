//! The limits on who may connect, and on guessing room codes and passwords.

use std::{
    collections::HashMap,
    fmt,
    hash::Hash,
    net::{IpAddr, Ipv6Addr, SocketAddr},
};

use serde::{Deserialize, Serialize};
use visavis_client::Throttle;
use visavis_net::Denial;
use visavis_table::Timestamp;

/// Ten wrong codes, and then ten a minute: of 148 million codes, a day's guessing tries 0.01%.
const GUESSES: Throttle = Throttle::new(10, 6000);

/// An IPv4 address, or the /64 that one IPv6 subscriber can fill with addresses.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Origin(IpAddr);

impl From<SocketAddr> for Origin {
    fn from(address: SocketAddr) -> Self {
        Self(match address.ip().to_canonical() {
            IpAddr::V6(ip) => Ipv6Addr::from_bits(ip.to_bits() >> 64 << 64).into(),
            ip => ip,
        })
    }
}

impl fmt::Display for Origin {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}", self.0, if self.0.is_ipv6() { "/64" } else { "" })
    }
}

/// One rate limit for each address, or each account.
pub struct Throttles<K> {
    fresh: Throttle,
    used: HashMap<K, Throttle>,
}

impl<K: Eq + Hash> Throttles<K> {
    pub fn new(fresh: Throttle) -> Self {
        Self { fresh, used: HashMap::new() }
    }

    pub fn of(&mut self, key: K) -> &mut Throttle {
        self.used.entry(key).or_insert(self.fresh)
    }

    /// Whether a guess may be answered. Past the limit even a right one is not, or guessing would still pay.
    pub fn allow_guess(&mut self, key: K, is_right: bool, now: Timestamp) -> bool {
        if is_right { !self.of(key).is_spent(now) } else { self.of(key).allow(now) }
    }

    pub fn forget_the_idle(&mut self, now: Timestamp) {
        self.used.retain(|_, throttle| !throttle.is_rested(now));
    }
}

#[derive(Clone, Copy, clap::Args)]
pub struct Capacity {
    /// How many connections there may be. Somebody who plays from the lobby has two
    #[arg(long, value_name = "N", default_value_t = 12_000)]
    max_connections: usize,
    /// How many of them may come from one address, or one IPv6 /64
    #[arg(long, value_name = "N", default_value_t = 200)]
    max_per_address: usize,
    /// How many tables players may open in the lobby
    #[arg(long, value_name = "N", default_value_t = 2000)]
    pub max_tables: usize,
    /// How many players may wait for a quick match
    #[arg(long, value_name = "N", default_value_t = 500)]
    pub max_seekers: usize,
}

pub struct Limits {
    pub capacity: Capacity,
    connections: usize,
    by_origin: HashMap<Origin, usize>,
    codes: Throttles<Origin>,
    club_passwords: Throttles<Origin>,
}

impl Limits {
    pub fn new(capacity: Capacity) -> Self {
        let (codes, club_passwords) = (Throttles::new(GUESSES), Throttles::new(GUESSES));
        Self { capacity, connections: 0, by_origin: HashMap::new(), codes, club_passwords }
    }

    pub fn check(&self, origin: Origin) -> Result<(), Denial> {
        if self.connections >= self.capacity.max_connections {
            Err(Denial::RelayFull)
        } else if self.by_origin.get(&origin).copied().unwrap_or(0) >= self.capacity.max_per_address {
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

    /// Passes on what a code has found.
    pub fn guess<T>(&mut self, origin: Origin, found: Option<T>, now: Timestamp) -> Result<T, Denial> {
        let is_allowed = self.codes.allow_guess(origin, found.is_some(), now);
        if is_allowed { found.ok_or(Denial::NoSuchRoom) } else { Err(Denial::TooManyGuesses) }
    }

    pub fn guess_password(&mut self, origin: Origin, is_right: bool, now: Timestamp) -> Result<(), Denial> {
        let is_allowed = self.club_passwords.allow_guess(origin, is_right, now);
        if is_allowed { is_right.then_some(()).ok_or(Denial::WrongPassword) } else { Err(Denial::TooManyPasswords) }
    }

    pub fn forget_the_idle(&mut self, now: Timestamp) {
        self.by_origin.retain(|_, count| *count > 0);
        self.codes.forget_the_idle(now);
        self.club_passwords.forget_the_idle(now);
    }
}

#[test]
fn an_ipv6_network_counts_as_one_address_and_a_mapped_address_as_ipv4() {
    let origin = |text: &str| Origin::from(text.parse::<SocketAddr>().unwrap());
    assert_eq!(origin("[2001:db8:0:1::1]:1"), origin("[2001:db8:0:1:ffff::2]:2"));
    assert_ne!(origin("[2001:db8:0:1::1]:1"), origin("[2001:db8:0:2::1]:1"));
    assert_eq!(origin("[::ffff:127.0.0.9]:1"), origin("127.0.0.9:2"));
}
