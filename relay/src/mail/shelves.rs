//! The records that the lobby and the rooms keep in memory, and storage only hands back when the relay starts.

use serde::{Deserialize, Serialize};
use visavis_protocol::{Secret, Stamp, TournamentNumber};
use visavis_session::KeptQueue;
use visavis_table::{ChatText, FoldedName, MatchId, Name, Setup};

use super::{SeatHolder, Secrets};
use crate::{
    people::{Handle, Origin, Sanction, Who},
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

/// A line that waits for a moderator.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct OpenReport {
    pub line: AuthoredLine,
    pub reporter: Who,
}

/// A challenge to a slow game.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct KeptChallenge {
    pub made: Stamp,
    pub from: SeatHolder,
    pub to: SeatHolder,
    pub setup: Setup,
    /// The challenger has yet to hear of it.
    pub is_declined: bool,
}

/// A private room that waits for the guest of a slow game.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct KeptInvite {
    pub secrets: Secrets,
    pub setup: Setup,
    pub host: SeatHolder,
    pub origin: Origin,
    /// When its host was last there.
    pub seen: WallTime,
}

/// A private room whose host plays viewers, or has done so lately.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct LineRoom {
    pub secrets: Secrets,
    pub host: SeatHolder,
    pub origin: Origin,
    /// When its host was last there.
    pub seen: WallTime,
    pub playing: Option<MatchId>,
    pub queue: KeptQueue,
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
    Challenge(KeptChallenge),
    Invite(KeptInvite),
    Line(LineRoom),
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
    Challenge(Stamp),
    /// By the secret for its spectators.
    Invite(Secret),
    /// The same.
    Line(Secret),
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
            Self::Challenge(challenge) => ShelfKey::Challenge(challenge.made),
            Self::Invite(invite) => ShelfKey::Invite(invite.secrets.watch),
            Self::Line(line) => ShelfKey::Line(line.secrets.watch),
        }
    }
}

/// All records, by kind.
#[derive(Debug, Default, Serialize, Deserialize)]
pub struct Shelves {
    pub tournaments: Vec<Tournament>,
    /// The highest number that is taken, by one that cannot be read too.
    pub last_tournament: Option<TournamentNumber>,
    pub letters: Vec<Letter>,
    pub announcements: Vec<(Stamp, ChatText)>,
    pub read_marks: Vec<(Handle, Stamp)>,
    pub welcome: Option<ChatText>,
    pub moderators: Vec<Name>,
    pub sanctions: Vec<Sanction>,
    pub reports: Vec<OpenReport>,
    pub challenges: Vec<KeptChallenge>,
    pub invites: Vec<KeptInvite>,
    pub lines: Vec<LineRoom>,
}
