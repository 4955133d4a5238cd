//! The lobby's lists, which come a page at a time.

use std::fmt;

use serde::{Deserialize, Serialize};
use visavis_rules::Kind;
use visavis_table::{MatchId, Millis, Name, Seat, Setup};

use crate::{
    BoardCard, PastFilter, PastGame, PenaltyCard, Placing, PlayerProfile, Report, Seek, TournamentCard,
    TournamentNumber,
};

/// Pages count from 0. One beyond the end gives the last.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Query {
    /// By name.
    People {
        only_free: bool,
        page: u16,
    },
    /// Those with a free seat first.
    Tables {
        game: Option<Kind>,
        page: u16,
    },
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
    /// The best first.
    Ranking {
        game: Kind,
        page: u16,
    },
    /// Finished public games, the newest first.
    History {
        filter: PastFilter,
        page: u16,
    },
    Profile(Name),
    /// For moderators.
    Reports,
    /// For moderators. The newest first.
    Penalties {
        page: u16,
    },
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum List {
    People(Page<Person>),
    Tables(Page<TableCard>),
    Seeks(Page<Seek>),
    Games(Vec<OwnGame>),
    Tournaments(Page<TournamentCard>),
    Standings(TournamentCard, Page<Placing>),
    Boards(TournamentCard, Page<BoardCard>),
    Ranking(Kind, Page<Standing>),
    History(Page<PastGame>),
    Profile(PlayerProfile),
    /// The oldest few, and how many there are.
    Reports(Vec<Report>, u32),
    Penalties(Page<PenaltyCard>),
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Page<T> {
    pub number: u16,
    /// Items on all pages together.
    pub total: u32,
    pub items: Vec<T>,
}

impl<T> Page<T> {
    /// Items on a page. Even at their largest they fit a frame.
    pub const SIZE: u32 = 40;

    /// The page asked for, or else the last, with no items yet.
    pub fn empty(wanted: u16, total: u32) -> Self {
        let page = Self { number: 0, total, items: Vec::new() };
        Self { number: wanted.min(page.last()), ..page }
    }

    /// The page asked for of all these items, or else the last.
    pub fn cut(wanted: u16, all: Vec<T>) -> Self {
        let page = Self::empty(wanted, all.len() as u32);
        Self { items: all.into_iter().skip(page.offset() as usize).take(Self::SIZE as usize).collect(), ..page }
    }

    /// The last page's number.
    pub fn last(&self) -> u16 {
        u16::try_from(self.total.saturating_sub(1) / Self::SIZE).unwrap_or(u16::MAX)
    }

    /// How many items come before this page.
    pub fn offset(&self) -> u32 {
        u32::from(self.number) * Self::SIZE
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Person {
    pub name: Name,
    pub registered: bool,
    pub ratings: Ratings,
    pub activity: Activity,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, strum::Display)]
#[strum(serialize_all = "lowercase")]
pub enum Activity {
    Free,
    Seated,
    Seeking,
    Playing,
    Watching,
}

impl Activity {
    pub fn may_be_challenged(self) -> bool {
        self != Self::Playing
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
pub struct TableNumber(pub u32);

impl fmt::Display for TableNumber {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct TableCard {
    pub number: TableNumber,
    pub setup: Setup,
    pub seats: [Option<Sitter>; 2],
    /// Whoever has sat there longest. They may clear the other seat.
    pub owner: Seat,
    /// Whether there is a game to watch.
    pub playing: bool,
    pub spectators: u16,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Sitter {
    pub name: Name,
    /// In this table's game. A guest has none.
    pub rating: Option<Rating>,
    pub ready: bool,
}

/// A running game of the receiver's, or a finished one in which something waits for them.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct OwnGame {
    pub id: MatchId,
    pub seat: Seat,
    pub opponent: Name,
    pub opponent_ratings: Ratings,
    pub setup: Setup,
    pub your_turn: bool,
    /// For whoever is to move, if there is a limit.
    pub time_left: Option<Millis>,
    /// Whether some program has a link to the seat.
    pub is_seated: bool,
    /// Whether staying away costs nothing: it is a slow game, or has been put aside.
    pub may_wait: bool,
    pub is_over: bool,
    /// Of the relay's log, if the receiver's key is the one that has the seat. Zero if the relay wants any copy.
    pub length_here: Option<u32>,
    /// The opponent's, which waits for an answer.
    pub offer: Option<KeptOffer>,
    /// Lines of the opponent's chat.
    pub unread: u8,
}

impl OwnGame {
    /// Whether there is a move to make, or something to answer or to read.
    pub fn needs_player(&self) -> bool {
        self.your_turn || self.offer.is_some() || self.unread > 0
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, strum::Display)]
#[strum(serialize_all = "lowercase")]
pub enum KeptOffer {
    Draw,
    Takeback,
    Rematch,
}

/// One for each game. A guest has none.
pub type Ratings = Vec<(Kind, Rating)>;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Rating {
    pub points: u16,
    /// It rests on too few recent games.
    pub provisional: bool,
}

impl fmt::Display for Rating {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&format!("{}{}", self.points, if self.provisional { "?" } else { "" }))
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Standing {
    pub name: Name,
    pub rating: Rating,
    pub games: u32,
}

#[test]
fn the_largest_pages_fit_a_frame() {
    use visavis_rules::{Opening, Reason, Variant};
    use visavis_table::{Digest, Starter, TimeControl, Timestamp, encode};

    let name: Name = "🎲".repeat(Name::LIMIT).parse().unwrap();
    let setup = Setup {
        time: TimeControl::Budget { base: u32::MAX, increment: u32::MAX },
        starter: Starter::Seat(Seat::One),
        ..Setup::new(Variant::Gomoku { size: 20, exact_five: true, opening: Opening::Swap2 })
    };
    let rating = Some(Rating { points: u16::MAX, provisional: true });
    let seats = [(); 2].map(|()| Some(Sitter { name: name.clone(), rating, ready: true }));
    let number = TableNumber(u32::MAX);
    let card = TableCard { number, setup, seats, owner: Seat::One, playing: true, spectators: u16::MAX };
    let ratings: Ratings = Kind::ALL.iter().copied().zip(rating.into_iter().cycle()).collect();
    let person = Person { name: name.clone(), registered: true, ratings: ratings.clone(), activity: Activity::Free };
    let id = Digest([0; 32]);
    let own_game = OwnGame {
        id,
        seat: Seat::One,
        opponent: name.clone(),
        opponent_ratings: ratings,
        setup,
        your_turn: true,
        time_left: Some(u32::MAX),
        is_seated: true,
        may_wait: true,
        is_over: true,
        length_here: Some(u32::MAX),
        offer: Some(KeptOffer::Rematch),
        unread: u8::MAX,
    };
    let (names, score, ended) = ([name.clone(), name], Some([u16::MAX; 2]), Timestamp(u64::MAX));
    let game = PastGame { id, setup, names, winner: Some(Seat::One), reason: Reason::Line, score, ended };
    for item in [encode(&card), encode(&person), encode(&own_game), encode(&game)] {
        assert!(item.len() as u32 * Page::<()>::SIZE + 32 < crate::MAX_FRAME);
    }
}
