//! What the rooms are told.

use serde::{Deserialize, Serialize};
use visavis_protocol::{Message, RoomCode, Secret};
use visavis_session::LinkId;
use visavis_table::{MatchId, Millis, Name, PublicKey, Seat, SeatConsent, Setup};

use super::{Caller, KeptInvite, LineRoom, Occasion, StoredMatch};
use crate::people::{Merger, PeopleChange, PlayerId, Who};

/// Names one room, for as long as the relay runs.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct RoomId(pub u64);

/// How to find a room.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Secrets {
    /// A room without one is public: its seats are given out by the relay, and anybody may watch.
    pub code: Option<RoomCode>,
    pub watch: Secret,
}

impl Secrets {
    pub fn all(self) -> impl Iterator<Item = Secret> {
        self.code.map(Secret::from).into_iter().chain([self.watch])
    }
}

/// Whom a seat is kept for.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct SeatHolder {
    pub name: Name,
    pub player: PlayerId,
}

impl SeatHolder {
    /// Two programs on one key are two guests if their names differ.
    pub fn is(&self, who: &Who) -> bool {
        self.player == who.player() && (who.account.is_some() || self.name == who.name)
    }
}

impl From<&Who> for SeatHolder {
    fn from(who: &Who) -> Self {
        Self { name: who.name.clone(), player: who.player() }
    }
}

/// A caller says that a seat is theirs.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct SeatClaim {
    pub link: LinkId,
    pub key: PublicKey,
    pub seat: Seat,
    /// With this, the seat is to be moved to their key.
    pub consent: Option<SeatConsent>,
}

#[derive(Debug, Serialize, Deserialize, strum::IntoStaticStr, strum::VariantNames)]
pub enum ForRooms {
    /// A caller opens a private room, or comes back to theirs before its first match.
    Open {
        peer: Caller,
        setup: Setup,
        code: RoomCode,
        watch: Secret,
    },
    Join(Caller, Option<Secret>),
    Watch(Caller, Option<Secret>),
    /// A caller asks what the room of this secret plays, and whether that seat is to be had.
    Look {
        claim: SeatClaim,
        secret: Secret,
        is_learning: bool,
    },
    /// A caller has a ticket for this public room.
    Sit(SeatClaim, Secret),
    /// A caller comes back to this match, or to the one before or after it.
    Return {
        claim: SeatClaim,
        id: MatchId,
        previous: Option<MatchId>,
    },
    /// Storage's answer about a `Return`.
    Recalled {
        claim: SeatClaim,
        id: MatchId,
        previous: Option<MatchId>,
        stored: Option<Box<StoredMatch>>,
    },
    /// The gateway's answer to `SeatFound`.
    Seat(Caller, RoomId, Seat, Option<SeatConsent>),
    /// The lobby has paired these players, by seat. Seekers take their seats on the links that they waited on.
    OpenPublic {
        watch: Secret,
        setup: Setup,
        holders: [SeatHolder; 2],
        seekers: [Option<LinkId>; 2],
        is_board: bool,
    },
    /// A match that goes on without its players, as the relay starts, or one whose player has entered the lobby.
    Restore(Box<StoredMatch>),
    RestoreInvite(KeptInvite),
    RestoreLine(LineRoom),
    /// Calls off what is played in the room that this watches.
    CallOff(Secret),
    /// The same, from the operator.
    CallOffRoom(RoomId),
    ListGames(LinkId, PlayerId, PublicKey, Occasion),
    /// With how long the link had been silent.
    Received(LinkId, Message, Millis),
    Lost(LinkId),
    /// This room's terms or ruling are on the disk.
    Committed(RoomId),
    /// A caller with this key has been turned away, because their program is too old.
    Outdated(PublicKey),
    /// The relay has just stalled for so long that players may be dialing again.
    Outage,
    Changed(PeopleChange),
    Merged(Merger),
    /// Whether the relay is behind with its work.
    Behind(bool),
    /// This link is to hear something, unasked.
    Reassure(LinkId),
    /// This room has mail left from a routine message.
    Settle(RoomId),
}
