//! What the event log is told.

use std::net::SocketAddr;

use serde::{Deserialize, Serialize};
use visavis_protocol::{Answer, Moderation, PastGame};
use visavis_session::LinkId;
use visavis_table::{MatchId, Name, Setup};

use super::LinkPurpose;
use crate::people::Who;

/// Something for the log and the metrics. A driver may drop it.
#[derive(Debug, Serialize, Deserialize)]
pub enum LogEvent {
    Connected {
        link: LinkId,
        who: Who,
        address: SocketAddr,
        place: LinkPurpose,
    },
    TurnedAway(SocketAddr, Answer),
    Disconnected {
        link: LinkId,
        name: Name,
        cause: String,
    },
    Renamed {
        link: LinkId,
        before: Name,
        after: Who,
    },
    /// A player has sent something invalid.
    Refused {
        link: LinkId,
        refusal: String,
    },
    Started {
        id: MatchId,
        setup: Setup,
        names: [Name; 2],
    },
    EntryTaken,
    Ended(Box<PastGame>),
    /// With the moderator's name.
    Moderated(Name, Moderation),
    /// The relay has fallen behind, or has caught up.
    Behind(bool),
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
