//! What storage is asked, and what it hands back.

use std::collections::HashSet;

use serde::{Deserialize, Serialize};
use visavis_protocol::{Message, PastGame, Query, Secret};
use visavis_rules::{Color, Kind};
use visavis_session::LinkId;
use visavis_table::{
    Agreement, Ending, Entry, Handover, Item, MatchId, Millis, Name, Refusal, Ruling, Seat, Signed, Table, Timestamp,
};

use super::{BoardOutcome, Pigeonholes, RoomId, SeatClaim, Secrets, ShelfKey, Shelved, Shelves};
use crate::{
    people::{Merger, PeopleChange, PlayerId},
    rating::Strength,
    wall_time::WallTime,
};

/// Something for [`Storage`](crate::Storage) to write or look up.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub enum Job {
    Start {
        room: RoomId,
        agreement: Agreement,
        previous: Option<MatchId>,
        secrets: Secrets,
        is_fleeting: bool,
        owners: [PlayerId; 2],
    },
    /// With its number in the log.
    Entry(MatchId, u32, Signed<Entry>),
    /// Which seats have put the match aside.
    PutAside(MatchId, [bool; 2]),
    Handover {
        room: RoomId,
        id: MatchId,
        number: u16,
        handover: Handover,
    },
    /// In place of what was there.
    Pigeonholes(RoomId, MatchId, Box<Pigeonholes>),
    Rule(RoomId, Box<FinishedMatch>),
    ResultSeen(MatchId, PlayerId),
    Merge(Merger),
    /// Notes that this match goes on without its players.
    Keep(RoomId, MatchId, Kept),
    /// None once that seat's player is back.
    Straggler(MatchId, Seat, Option<Straggler>),
    /// In place of any record with the same key.
    Shelve(Box<Shelved>),
    Unshelve(ShelfKey),
    /// Drops some of the matches outside the lobby's history that ended before this time.
    DropFinished {
        before: WallTime,
        inherited_too: bool,
    },
    /// Drops some of the unfinished matches that nobody has been at since this time. Those that are running stay.
    DropDeserted {
        before: WallTime,
        inherited_too: bool,
        running: HashSet<MatchId>,
    },
    Change(PeopleChange),
    /// Finishes a request to the lobby with this news, once everything before is committed.
    Confirm(LinkId, Vec<Message>),
    /// Sees everything that was asked to be written before.
    Look(Lookup),
}

/// A ruling, with all that follows from it.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct FinishedMatch {
    pub ruling: Ruling,
    pub game: PastGame,
    pub black: Seat,
    pub owners: [PlayerId; 2],
    /// By seat: whether its player is at the board, and so hears of it there.
    pub are_watching: [bool; 2],
    pub is_public: bool,
    pub is_rated: bool,
    pub is_fleeting: bool,
    /// For a tournament's game, with its room.
    pub board: Option<(Secret, BoardOutcome)>,
}

impl Job {
    /// Whether this may wait for others to share its transaction. Entries may, because the players refill any
    /// that a crash loses. A result that has been seen would only be told once more.
    pub fn may_wait(&self) -> bool {
        matches!(self, Self::Entry(..) | Self::ResultSeen(..))
    }
}

/// A job that writes nothing, and for which nothing that is to be written should wait.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub enum Lookup {
    /// The match that a caller wants to return to.
    Recall {
        claim: SeatClaim,
        id: MatchId,
        previous: Option<MatchId>,
    },
    /// What has waited for a player who enters the lobby: results, and matches that have left the memory.
    Arrival(LinkId, PlayerId),
    /// With the asker's name.
    List(LinkId, Name, Query),
    Fetch(LinkId, Vec<MatchId>),
}

/// What a [`Relay`](crate::Relay) keeps in memory of the database: people, ratings, the club, and the matches that
/// go on without their players.
#[derive(Debug, Default, Serialize, Deserialize)]
pub struct LoadedState {
    pub(crate) changes: Vec<PeopleChange>,
    pub(crate) strengths: Vec<(Name, Kind, Strength)>,
    pub(crate) shelves: Shelves,
    pub(crate) kept: Vec<StoredMatch>,
    /// Of tournaments' finished games, by room.
    pub(crate) outcomes: Vec<(Secret, MatchId, BoardOutcome)>,
}

/// Of a slow game, or a tournament's.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Kept {
    pub is_board: bool,
    /// How long the turn had lasted, at this length of the log.
    pub turn: Millis,
    pub length: u32,
}

/// A player who has not been back at their match since the relay moved on to a new protocol, or lost a part of it.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Straggler {
    /// For how much longer their clock is held, if it has ever been.
    pub hold_left: Option<Millis>,
    /// The match comes from a backup or is damaged, so their copy may have more.
    pub may_know_more: bool,
}

/// A match as the database had it.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct StoredMatch {
    pub table: CheckedTable,
    pub secrets: Secrets,
    pub owners: [PlayerId; 2],
    pub pigeonholes: Option<Box<Pigeonholes>>,
    pub put_aside: [bool; 2],
    pub is_fleeting: bool,
    pub kept: Option<Kept>,
    /// By seat.
    pub stragglers: [Option<Straggler>; 2],
}

/// None unless the game was decided by counting.
pub fn score_by_seat(table: &Table) -> Option<[u16; 2]> {
    let [black, white] = table.verdict()?.outcome.score.try_into().ok()?;
    Some(if table.seat_of(table.game(), Color::Black) == Seat::Zero { [black, white] } else { [white, black] })
}

/// Inside one process a table travels as it is, so that no room waits while a long log is checked.
/// As bytes it is its signed items, and is checked again on arrival.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(into = "SignedItems", try_from = "SignedItems")]
pub struct CheckedTable(pub Table);

#[derive(Serialize, Deserialize)]
struct SignedItems {
    agreement: Agreement,
    handovers: Vec<Handover>,
    entries: Vec<Signed<Entry>>,
    endings: Vec<Signed<Ending>>,
    ruling: Option<Ruling>,
    turn_started: Timestamp,
}

impl From<CheckedTable> for SignedItems {
    fn from(CheckedTable(table): CheckedTable) -> Self {
        Self {
            agreement: table.agreement().clone(),
            handovers: table.handovers().cloned().collect(),
            entries: table.log().to_vec(),
            endings: table.endings().cloned().collect(),
            ruling: table.ruling().cloned(),
            turn_started: table.turn_started(),
        }
    }
}

impl TryFrom<SignedItems> for CheckedTable {
    type Error = Refusal;

    fn try_from(items: SignedItems) -> Result<Self, Refusal> {
        let mut table = Table::new(items.agreement, items.turn_started)?;
        let entries = items.handovers.into_iter().map(Item::Handover).chain(items.entries.into_iter().map(Item::Entry));
        let endings = items.endings.into_iter().map(Item::Ending);
        for item in entries.chain(endings).chain(items.ruling.map(Item::Ruling)) {
            table.replay(item, items.turn_started)?;
        }
        Ok(Self(table))
    }
}
