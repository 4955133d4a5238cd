//! What storage is asked, and what it hands back.

use serde::{Deserialize, Serialize};
use visavis_protocol::{Dialect, FromLobby, PastGame, Query};
use visavis_rules::Kind;
use visavis_session::LinkId;
use visavis_table::{Agreement, Ending, Entry, Item, MatchId, Name, Refusal, Ruling, Signed, Table, Timestamp};

use super::{RoomId, SeatClaim, Secrets};
use crate::{people::Change, rating::Strength};

/// Something for [`Storage`](crate::Storage) to write or look up.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub enum Job {
    #[doc(hidden)]
    Start { room: RoomId, agreement: Agreement, previous: Option<MatchId>, secrets: Secrets, is_fleeting: bool },
    /// With its number in the log.
    #[doc(hidden)]
    Entry(MatchId, u32, Signed<Entry>),
    /// Which seats have put the match aside.
    #[doc(hidden)]
    PutAside(MatchId, [bool; 2]),
    #[doc(hidden)]
    Rule { room: RoomId, ruling: Ruling, game: Box<PastGame>, is_public: bool, is_rated: bool },
    /// Looks up the match that a caller wants to return to.
    #[doc(hidden)]
    Recall { claim: SeatClaim, id: MatchId, previous: Option<MatchId> },
    /// Drops some of the matches outside the lobby's history that ended before this time.
    #[doc(hidden)]
    DropFinished { before: Timestamp, inherited_too: bool },
    #[doc(hidden)]
    Change(Change),
    /// Finishes a request to the lobby with this news, once everything before is committed.
    #[doc(hidden)]
    Confirm(LinkId, Vec<FromLobby>),
    #[doc(hidden)]
    List(LinkId, Query),
    #[doc(hidden)]
    Fetch(LinkId, Dialect, MatchId),
}

impl Job {
    /// Whether this may wait for others to share its transaction. Entries may, because the players refill any
    /// that a crash loses.
    pub fn may_wait(&self) -> bool {
        matches!(self, Self::Entry(..))
    }

    /// Whether this checks a whole log. Nothing that is to be written should wait for that.
    pub(crate) fn is_slow(&self) -> bool {
        matches!(self, Self::Recall { .. })
    }
}

/// What a [`Relay`](crate::Relay) keeps in memory of the database: accounts, blocks, bans and ratings.
#[derive(Debug, Default, Serialize, Deserialize)]
pub struct Snapshot {
    pub(crate) changes: Vec<Change>,
    pub(crate) strengths: Vec<(Name, Kind, Strength)>,
}

/// A match as the database had it.
#[derive(Debug, Serialize, Deserialize)]
pub struct StoredMatch {
    pub table: CheckedTable,
    pub secrets: Secrets,
    pub put_aside: [bool; 2],
    pub is_fleeting: bool,
}

/// Inside one process a table travels as it is, so that no room waits while a long log is checked.
/// As bytes it is its signed items, and is checked again on arrival.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(into = "SignedItems", try_from = "SignedItems")]
pub struct CheckedTable(pub Table);

#[derive(Serialize, Deserialize)]
struct SignedItems {
    agreement: Agreement,
    entries: Vec<Signed<Entry>>,
    endings: Vec<Signed<Ending>>,
    ruling: Option<Ruling>,
    turn_started: Timestamp,
}

impl From<CheckedTable> for SignedItems {
    fn from(CheckedTable(table): CheckedTable) -> Self {
        Self {
            agreement: table.agreement().clone(),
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
        let entries = items.entries.into_iter().map(Item::Entry);
        let endings = items.endings.into_iter().map(Item::Ending);
        for item in entries.chain(endings).chain(items.ruling.map(Item::Ruling)) {
            table.replay(item, items.turn_started)?;
        }
        Ok(Self(table))
    }
}
