//! The records that the lobby keeps in memory, and storage only hands back when the relay starts.

use serde::{Deserialize, Serialize};
use visavis_protocol::{Stamp, TournamentNumber};
use visavis_table::{ChatText, FoldedName, Name};

use crate::{
    people::{Handle, Who},
    tournament::Tournament,
    wall_time::WallTime,
};

/// A line of the lobby's chat or of a private message, with all that is known of its author.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct AuthoredLine {
    pub stamp: Stamp,
    pub author: Who,
    pub text: ChatText,
}

/// A private message.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Letter {
    pub to: Name,
    pub line: AuthoredLine,
}

/// A mute or a ban.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Sanction {
    pub imposed: Stamp,
    pub name: Name,
    pub handles: Vec<Handle>,
    pub is_ban: bool,
    pub until: WallTime,
    pub reason: ChatText,
}

/// A line that waits for a moderator.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct OpenReport {
    pub line: AuthoredLine,
    pub reporter: Who,
}

/// One record.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub enum Shelved {
    Tournament(Tournament),
    Letter(Letter),
    Announcement(Stamp, ChatText),
    /// The last announcement that somebody has read.
    ReadMark(Handle, Stamp),
    Welcome(Option<ChatText>),
    Moderator(Name),
    Sanction(Sanction),
    Report(OpenReport),
}

/// A place for one record.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub enum ShelfKey {
    Tournament(TournamentNumber),
    Letter(Stamp),
    Announcement(Stamp),
    ReadMark(Handle),
    Welcome,
    Moderator(FoldedName),
    Sanction(Stamp),
    Report(Stamp),
}

impl Shelved {
    pub fn key(&self) -> ShelfKey {
        match self {
            Self::Tournament(tournament) => ShelfKey::Tournament(tournament.number),
            Self::Letter(letter) => ShelfKey::Letter(letter.line.stamp),
            Self::Announcement(stamp, _) => ShelfKey::Announcement(*stamp),
            Self::ReadMark(handle, _) => ShelfKey::ReadMark(handle.clone()),
            Self::Welcome(_) => ShelfKey::Welcome,
            Self::Moderator(name) => ShelfKey::Moderator(name.folded()),
            Self::Sanction(sanction) => ShelfKey::Sanction(sanction.imposed),
            Self::Report(report) => ShelfKey::Report(report.line.stamp),
        }
    }
}

/// All records, by kind.
#[derive(Debug, Default, Serialize, Deserialize)]
pub struct Shelves {
    pub tournaments: Vec<Tournament>,
    pub letters: Vec<Letter>,
    pub announcements: Vec<(Stamp, ChatText)>,
    pub read_marks: Vec<(Handle, Stamp)>,
    pub welcome: Option<ChatText>,
    pub moderators: Vec<Name>,
    pub sanctions: Vec<Sanction>,
    pub reports: Vec<OpenReport>,
}
