//! What the lobby is told.

use serde::{Deserialize, Serialize};
use visavis_protocol::{Secret, ToLobby};
use visavis_rules::Kind;
use visavis_session::LinkId;
use visavis_table::{Name, PublicKey, Setup};

use super::{Holder, PasswordOutcome, Peer};
use crate::{people::Change, rating::Strength};

/// What is being played in a public room.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Listing {
    pub setup: Setup,
    pub players: [Holder; 2],
    pub spectators: u16,
    /// False before the first match, and between matches.
    pub is_running: bool,
}

/// What one match has done to one player's rating.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Rerating {
    pub name: Name,
    pub game: Kind,
    pub before: Strength,
    pub after: Strength,
}

#[derive(Debug, Serialize, Deserialize)]
pub enum ForLobby {
    /// If the caller's name is taken, another stands in unless they insist.
    Enter {
        peer: Peer,
        insist: bool,
    },
    /// A caller wants a quick match.
    Seek(Peer, Setup),
    Request(LinkId, Box<ToLobby>),
    /// A visitor's or a seeker's link has broken, and they may be back in a moment.
    Lost(LinkId),
    /// They have said goodbye, or were sent away.
    Left(LinkId),
    /// A public game did not get under way, because of the player with this key.
    Aborted(PublicKey),
    /// None once there is nothing to watch in that room.
    Listed(Secret, Option<Listing>),
    Rerated(Rerating),
    Hashed(PasswordOutcome),
    /// From the operator, with the new password's hash.
    ResetPassword(Name, String),
    Changed(Change),
}
