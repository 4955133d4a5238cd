//! What the gateway is told.

use std::net::SocketAddr;

use serde::{Deserialize, Serialize};
use visavis_protocol::{Answer, Bye, Message, Preview, Request};
use visavis_session::LinkId;
use visavis_table::{ChatText, Password, PublicKey, Seat, SeatConsent};

use super::{RoomId, SeatHolder};
use crate::people::{PeopleChange, Sanctions, Who};

/// Somebody who has been through the hello and has stated a request.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Call {
    /// The key that their link has proved.
    pub key: PublicKey,
    /// Where they call from.
    pub address: SocketAddr,
    /// What they want.
    pub request: Request,
    /// For a club's relay.
    pub password: Option<Password>,
    /// Whether the link is a telnet player's, whose connection is counted already.
    pub is_telnet: bool,
}

impl Call {
    /// Over the network, and without a password.
    pub fn new(key: PublicKey, address: SocketAddr, request: Request) -> Self {
        Self { key, address, request, password: None, is_telnet: false }
    }
}

/// A link that the gateway has identified.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Caller {
    pub link: LinkId,
    pub who: Who,
    pub is_telnet: bool,
}

/// What a link is there for, in the words of the log.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, strum::IntoStaticStr)]
pub enum LinkPurpose {
    #[strum(serialize = "play")]
    Seat,
    #[strum(serialize = "watch")]
    Audience,
    /// In a host's line, and watching meanwhile.
    #[strum(serialize = "line")]
    Viewers,
    #[strum(serialize = "seek")]
    Queue,
    #[strum(serialize = "lobby")]
    Lobby,
}

#[derive(Debug, Serialize, Deserialize, strum::IntoStaticStr, strum::VariantNames)]
pub enum ForGateway {
    /// The sender has taken this caller in.
    Admit(LinkId, LinkPurpose),
    Refuse(LinkId, Answer),
    /// The answer to a caller who only looks.
    Show(LinkId, Preview),
    /// This seat is kept for a caller or a seeker, who is this player.
    SeatFound {
        link: LinkId,
        room: RoomId,
        seat: Seat,
        holder: SeatHolder,
        consent: Option<SeatConsent>,
    },
    Send(LinkId, Message),
    /// With the cause, for the log.
    Drop(LinkId, String),
    /// Tells them why, and hangs up.
    Dismiss(LinkId, Bye),
    /// They go by another name or account now.
    Renamed(LinkId, Who),
    /// From a moderator.
    Announce(ChatText),
    Changed(PeopleChange),
    /// Whenever they change, and before the bans that they bring.
    Sanctions(Sanctions),
    /// Whether the relay is behind with its work.
    Behind(bool),
}
