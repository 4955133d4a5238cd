//! What the operator can see and order.

use serde::{Deserialize, Serialize};
use visavis_protocol::{Activity, Moderation, PenaltyCard, Report, TournamentCard};
use visavis_session::LinkId;
use visavis_table::{ChatText, Name, Setup};

use crate::{
    mail::{LinkPurpose, RoomId},
    people::Who,
};

#[derive(Debug, Serialize, Deserialize)]
pub enum Order {
    Kick(Subject),
    Ban {
        subject: Subject,
        address_too: bool,
    },
    Unban(Name),
    Announce(ChatText),
    /// With the new password's hash.
    ResetPassword(Name, String),
    SetModerator(Name, bool),
    Moderate(Moderation),
    /// Nobody wins or loses it.
    CallOff(RoomId),
}

/// Names are unique only in the lobby, so the page's buttons point at a link.
#[derive(Debug, Serialize, Deserialize)]
pub enum Subject {
    Link(LinkId),
    Name(Name),
}

#[derive(Debug, PartialEq, Eq, Serialize, Deserialize, thiserror::Error)]
pub enum OrderError {
    #[error("nobody like that is connected")]
    NotConnected,
    #[error("there is no such account")]
    NoAccount,
    #[error("nobody of that name is banned")]
    NotBanned,
    #[error("no running game has that number")]
    NotRunning,
    #[error("no line has that number")]
    NoLine,
    #[error("no open report has that number")]
    NoReport,
    #[error("no penalty has that number")]
    NoPenalty,
    #[error("nobody of that name is a moderator")]
    NoModerator,
}

#[derive(Debug, Serialize, Deserialize)]
pub struct Connection {
    pub link: LinkId,
    pub who: Who,
    pub place: LinkPurpose,
    /// Of somebody in the lobby.
    pub activity: Option<Activity>,
}

#[derive(Debug, Serialize, Deserialize)]
pub struct RunningMatch {
    pub room: RoomId,
    pub setup: Setup,
    pub names: [Name; 2],
    pub moves: usize,
    pub spectators: u16,
    pub is_public: bool,
}

/// The newest connections and matches, and how many there are of everything.
#[derive(Debug, Serialize, Deserialize)]
pub struct Overview {
    pub connections: Vec<Connection>,
    pub matches: Vec<RunningMatch>,
    pub penalties: Vec<PenaltyCard>,
    pub moderators: Vec<Name>,
    pub welcome: Option<ChatText>,
    pub reports: Vec<Report>,
    pub tournaments: Vec<TournamentCard>,
    pub connected: usize,
    pub in_lobby: usize,
    pub seeking: usize,
    pub rooms: usize,
    pub running: usize,
    pub tables: usize,
    pub accounts: usize,
    pub is_behind: bool,
}
