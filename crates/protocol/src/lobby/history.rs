//! Finished public games, and what they add up to for one player.

use serde::{Deserialize, Serialize};
use visavis_rules::{Kind, Reason};
use visavis_table::{MatchId, Name, Seat, Setup, Timestamp};

use crate::Rating;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct PastGame {
    pub id: MatchId,
    pub setup: Setup,
    /// By seat.
    pub names: [Name; 2],
    pub winner: Option<Seat>,
    pub reason: Reason,
    /// By seat, in a game that counts discs or points.
    pub score: Option<[u16; 2]>,
    pub ended: Timestamp,
}

/// A result, for one of its players.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct GameEnd {
    pub game: PastGame,
    pub seat: Seat,
    /// Who has had Black in the end.
    pub black: Seat,
    /// Before and after, if the game was rated.
    pub rating: Option<(Rating, Rating)>,
}

impl GameEnd {
    pub fn opponent(&self) -> &Name {
        &self.game.names[self.seat.other().index()]
    }
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct PastFilter {
    pub player: Option<Name>,
    pub game: Option<Kind>,
    /// When it ended, in milliseconds since the Unix epoch: no earlier than the first, and before the second.
    pub since: Option<u64>,
    pub before: Option<u64>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Tally {
    pub won: u32,
    pub drawn: u32,
    pub lost: u32,
}

/// One player's public games of one kind.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct GameRecord {
    pub game: Kind,
    pub rating: Option<Rating>,
    pub results: Tally,
    /// The rating after each of the last rated games, the oldest first.
    pub graph: Vec<(Timestamp, u16)>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct PlayerProfile {
    pub name: Name,
    pub registered: bool,
    pub records: Vec<GameRecord>,
    /// The asker's results against them.
    pub head_to_head: Tally,
}
