//! The club's lists.

use serde::{Deserialize, Serialize};
use visavis_rules::Kind;
use visavis_table::{ChatText, MatchId, Millis, Name, Seat, Setup, TimeControl, Timestamp};

use super::{BoardCard, Placing, Stamp, TournamentCard, TournamentNumber};
use crate::{Page, PastGame, Rating, TableNumber};

/// Pages count from 0. One beyond the end gives the last.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum ClubQuery {
    /// Whoever has waited longest first.
    Seeks {
        page: u16,
    },
    /// The asker's running games.
    Games,
    /// The unfinished first.
    Tournaments {
        page: u16,
    },
    Standings {
        number: TournamentNumber,
        page: u16,
    },
    /// Of one round, counted from 1, or else of the latest.
    Boards {
        number: TournamentNumber,
        round: Option<u16>,
        page: u16,
    },
    /// Finished public games, the newest first.
    Past {
        filter: PastFilter,
        page: u16,
    },
    Profile(Name),
    /// For moderators.
    Reports,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum ClubList {
    Seeks(Page<Seek>),
    Games(Vec<OwnGame>),
    Tournaments(Page<TournamentCard>),
    Standings(TournamentCard, Page<Placing>),
    Boards(TournamentCard, Page<BoardCard>),
    Past(Page<ScoredGame>),
    Profile(PlayerProfile),
    /// The oldest few, and how many there are.
    Reports(Vec<Report>, u32),
}

/// A game that somebody would play.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Wish {
    pub setup: Setup,
    /// Whether the opponent's clock will do, short of days for a move.
    pub any_clock: bool,
}

impl Wish {
    /// How many one player may have at a time.
    pub const MOST: usize = 5;

    pub fn exactly(setup: Setup) -> Self {
        Self { setup, any_clock: false }
    }

    /// A game that fulfills both. If either clock will do, it has this one's.
    pub fn meet(self, other: Self) -> Option<Setup> {
        [self.setup, other.setup].into_iter().find(|setup| self.accepts(setup) && other.accepts(setup))
    }

    fn accepts(self, setup: &Setup) -> bool {
        let is_ordinary_clock = !(setup.is_slow() || (setup.rated && setup.time == TimeControl::None));
        let time = if self.any_clock && is_ordinary_clock { setup.time } else { self.setup.time };
        *setup == Setup { time, ..self.setup }
    }
}

/// Somebody who waits for a game.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Seek {
    /// Seeks and tables are numbered together.
    pub number: TableNumber,
    pub name: Name,
    pub rating: Option<Rating>,
    pub wish: Wish,
    pub is_table: bool,
    /// Whether the game begins as soon as it is taken.
    pub is_ready: bool,
}

/// A running game of the receiver's key.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct OwnGame {
    pub id: MatchId,
    pub seat: Seat,
    pub opponent: Name,
    pub setup: Setup,
    pub your_turn: bool,
    /// For whoever is to move, if there is a limit.
    pub time_left: Option<Millis>,
    /// Whether some program has a link to the seat.
    pub is_seated: bool,
    /// Whether staying away costs nothing: it is a slow game, or has been put aside.
    pub may_wait: bool,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct PastFilter {
    pub player: Option<Name>,
    pub game: Option<Kind>,
    /// When it ended, in milliseconds since the Unix epoch: no earlier than the first, and before the second.
    pub since: Option<u64>,
    pub before: Option<u64>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct ScoredGame {
    pub game: PastGame,
    /// By seat, in a game that counts discs or points.
    pub score: Option<[u16; 2]>,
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

/// A line that a player wants a moderator to see.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Report {
    pub line: Stamp,
    pub author: Name,
    pub text: ChatText,
    pub reporter: Name,
}

#[test]
fn any_clock_takes_the_others_but_not_days_or_another_game() {
    use visavis_rules::Variant;

    let wish = |variant, time, any_clock| Wish { setup: Setup { time, ..Setup::new(variant) }, any_clock };
    let any = wish(Variant::Reversi, TimeControl::RATED, true);
    let quick = wish(Variant::Reversi, TimeControl::PerMove(9000), false);
    assert_eq!([any.meet(quick), quick.meet(any)], [Some(quick.setup); 2]);
    assert_eq!(any.meet(Wish { any_clock: true, ..quick }), Some(any.setup));
    assert_eq!(Wish::exactly(any.setup).meet(quick), None);
    assert_eq!(any.meet(wish(Variant::Reversi, TimeControl::of_days(3), false)), None);
    assert_eq!(any.meet(wish(Variant::TicTacToe, TimeControl::RATED, true)), None);
}
