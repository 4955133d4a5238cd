//! What moderators do, and what they are asked to look at.

use serde::{Deserialize, Serialize};
use visavis_table::{ChatText, Name, Timestamp};

use crate::Stamp;

/// What only a moderator may ask.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Moderation {
    Delete(Stamp),
    Mute(Name, Penalty),
    Ban(Name, Penalty),
    /// Lifts all that moderators have imposed on them.
    Pardon(Name),
    /// Lifts the one penalty that was imposed then.
    Lift(Stamp),
    /// Closes the report of this line, and leaves the line.
    Dismiss(Stamp),
    Announce(ChatText),
    Welcome(Option<ChatText>),
}

/// For how long somebody is muted or banned, and why.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Penalty {
    pub minutes: u32,
    pub reason: ChatText,
}

impl Penalty {
    /// Thirty days.
    pub const LONGEST: u32 = 30 * 24 * 60;
}

/// Somebody who is muted or banned.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct PenaltyCard {
    pub name: Name,
    pub is_ban: bool,
    /// None for the operator's ban, which has no end.
    pub term: Option<PenaltyTerm>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct PenaltyTerm {
    pub imposed: Stamp,
    pub until: Timestamp,
    pub reason: ChatText,
}

/// A line that a player wants a moderator to see.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Report {
    pub line: Stamp,
    pub author: Name,
    pub text: ChatText,
    pub reporter: Name,
}
