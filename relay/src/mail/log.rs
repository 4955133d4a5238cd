//! What the event log is told.

use std::net::SocketAddr;

use serde::{Deserialize, Serialize};
use visavis_protocol::{Answer, Moderation, PastGame};
use visavis_session::LinkId;
use visavis_table::{MatchId, Name, Setup};

use super::Place;
use crate::people::Who;

/// Something for the log and the metrics. A driver may drop it.
#[derive(Debug, Serialize, Deserialize)]
pub enum LogEvent {
    #[doc(hidden)]
    Connected { link: LinkId, who: Who, address: SocketAddr, place: Place },
    #[doc(hidden)]
    TurnedAway(SocketAddr, Answer),
    #[doc(hidden)]
    Disconnected { link: LinkId, name: Name, cause: String },
    #[doc(hidden)]
    Renamed { link: LinkId, before: Name, after: Who },
    /// A player has sent something invalid.
    #[doc(hidden)]
    Refused { link: LinkId, refusal: String },
    #[doc(hidden)]
    Started { id: MatchId, setup: Setup, names: [Name; 2] },
    #[doc(hidden)]
    EntryTaken,
    #[doc(hidden)]
    Ended(Box<PastGame>),
    /// With the moderator's name.
    #[doc(hidden)]
    Moderated(Name, Moderation),
    /// The relay has fallen behind, or has caught up.
    #[doc(hidden)]
    Behind(bool),
    #[doc(hidden)]
    Shed(Shed),
}

/// Work that is put off or left out while the relay is behind.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub enum Shed {
    CallPostponed,
    CallRefused,
    /// So many visitors' lists were not brought up to date.
    Lists(u32),
    /// So many spectators get a move only with their next heartbeat.
    Spectators(u32),
}
