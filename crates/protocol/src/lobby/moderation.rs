//! What moderators do, and what they are asked to look at.

use serde::{Deserialize, Serialize};
use visavis_table::{ChatText, Name};

use crate::Stamp;

/// What only a moderator may ask.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Moderation {
    Delete(Stamp),
    Mute(Name, Penalty),
    Ban(Name, Penalty),
    /// Lifts what a moderator has imposed.
    Pardon(Name),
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

/// What a relay says about itself.
/// A line that a player wants a moderator to see.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Report {
    pub line: Stamp,
    pub author: Name,
    pub text: ChatText,
    pub reporter: Name,
}
