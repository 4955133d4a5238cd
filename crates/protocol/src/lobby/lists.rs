//! The lobby's lists, which come a page at a time.

use std::fmt;

use serde::{Deserialize, Serialize};
use visavis_rules::{Kind, Reason};
use visavis_table::{MatchId, Name, Seat, Setup, Timestamp};

/// Pages count from 0. One beyond the end gives the last.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Query {
    /// By name.
    People { only_free: bool, page: u16 },
    /// Those with a free seat first.
    Tables { game: Option<Kind>, page: u16 },
    /// The best first.
    Ranking { game: Kind, page: u16 },
    /// Finished public games, the newest first.
    History { player: Option<Name>, page: u16 },
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum List {
    People(Page<Person>),
    Tables(Page<TableCard>),
    Ranking(Kind, Page<Standing>),
    History(Page<PastGame>),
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

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct PastGame {
    pub id: MatchId,
    pub setup: Setup,
    /// By seat.
    pub names: [Name; 2],
    pub winner: Option<Seat>,
    pub reason: Reason,
    pub ended: Timestamp,
}

#[test]
fn the_largest_pages_fit_a_frame() {
    use visavis_rules::{Opening, Variant};
    use visavis_table::{Digest, Starter, TimeControl, encode};

    let name: Name = "🎲".repeat(Name::LIMIT).parse().unwrap();
    let setup = Setup {
        time: TimeControl::Budget { base: u32::MAX, increment: u32::MAX },
        starter: Starter::Seat(Seat::One),
        ..Setup::new(Variant::Gomoku { size: 20, exact_five: true, opening: Opening::Swap2 })
    };
    let rating = Some(Rating { points: u16::MAX, provisional: true });
    let seats = [(); 2].map(|()| Some(Sitter { name: name.clone(), rating, ready: true }));
    let card = TableCard { number: TableNumber(u32::MAX), setup, seats, playing: true, spectators: u16::MAX };
    let (names, ended) = ([name.clone(), name], Timestamp(u64::MAX));
    let game = PastGame { id: Digest([0; 32]), setup, names, winner: Some(Seat::One), reason: Reason::Line, ended };
    for item in [encode(&card), encode(&game)] {
        assert!(item.len() as u32 * Page::<()>::SIZE + 32 < crate::MAX_FRAME);
    }
}
