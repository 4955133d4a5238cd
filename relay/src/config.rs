//! What a relay is set up with.

use visavis_table::{ChatText, Identity, Millis, Password};

/// For how long a room, a table, a challenge or a place in the queue is kept for somebody whose link has broken.
pub const DROPOUT_TIME: Millis = 30_000;

/// Slow games that one key may have, and the relay, which holds them all in memory.
pub const SLOW_GAMES_EACH: usize = 20;
pub const SLOW_GAMES: usize = 5000;

/// What a [`Relay`](crate::Relay) is set up with.
#[derive(Clone)]
pub struct Config {
    /// The key that signs the rulings.
    pub identity: Identity,
    /// For the secrets of public rooms. Outside a test it must be secret and fresh.
    pub seed: [u8; 32],
    /// What each computer must give once before it is let in.
    pub club_password: Option<Password>,
    /// How much it takes on.
    pub capacity: Capacity,
    /// The club's.
    pub name: Option<ChatText>,
    /// The address under which its linkable pages are served.
    pub pages: Option<String>,
}

impl Config {
    /// Open to all, with the usual capacity.
    pub fn new(identity: Identity, seed: [u8; 32]) -> Self {
        Self { identity, seed, club_password: None, capacity: Capacity::default(), name: None, pages: None }
    }
}

/// How much a relay takes on.
#[derive(Clone, Copy, Debug, clap::Args)]
pub struct Capacity {
    /// How many connections there may be. Somebody who plays from the lobby has two
    #[arg(long, value_name = "N", default_value_t = Self::default().max_connections)]
    pub max_connections: usize,
    /// How many of them may come from one address, or one IPv6 /64
    #[arg(long, value_name = "N", default_value_t = Self::default().max_per_address)]
    pub max_per_address: usize,
    /// How many tables players may open in the lobby
    #[arg(long, value_name = "N", default_value_t = Self::default().max_tables)]
    pub max_tables: usize,
    /// How many players may wait for a quick match
    #[arg(long, value_name = "N", default_value_t = Self::default().max_seekers)]
    pub max_seekers: usize,
}

impl Default for Capacity {
    fn default() -> Self {
        Self { max_connections: 12_000, max_per_address: 200, max_tables: 2000, max_seekers: 500 }
    }
}
