//! What a lobby has beyond version 1: open seeks, running games, tournaments, profiles and moderators.

mod lists;
mod tournament;

pub use lists::{
    ClubList, ClubQuery, GameRecord, OwnGame, PastFilter, PlayerProfile, Report, ScoredGame, Seek, Tally, Wish,
};
use serde::{Deserialize, Serialize};
pub use tournament::{
    Basis, BoardCard, BoardNumber, BoardResult, BoardScore, CrossCell, Placing, System, TournamentCard,
    TournamentNumber, TournamentState, TournamentTerms,
};
use visavis_rules::Kind;
use visavis_table::{ChatText, MatchId, Name, Seat, Timestamp};

use crate::{Message, Rating, TableNumber};

/// When a line was written, by the relay's clock. No two lines of a lobby have the same, so it names the line too.
pub type Stamp = Timestamp;

/// Each is answered with [`FromLobby::Done`](crate::FromLobby::Done), after whatever else it brings.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum ToClub {
    List(ClubQuery),
    /// Asks to be kept up to date on these seeks, tournaments, standings or boards, in place of any before.
    Follow(Vec<ClubQuery>),
    /// Whether the lobby's chat is wanted at a board too.
    Listen(bool),
    /// Waits for any one of these games, in place of any before. An empty list stops that.
    Seek(Vec<Wish>),
    /// Plays the seek of this number.
    Take(TableNumber),
    /// As a table's owner, sends the other player away from it.
    ClearSeat,
    Create(TournamentTerms),
    Enter(TournamentNumber),
    Withdraw,
    Begin(TournamentNumber),
    /// Ends a tournament as it stands.
    Stop(TournamentNumber),
    /// As organizer, sets a result. A game that is still running is called off.
    Decide(BoardNumber, BoardScore),
    /// Asks for a few of a tournament's games, leaving out so many.
    Export(TournamentNumber, u32),
    /// This private message or announcement need not be kept any longer.
    Read(Stamp),
    Report(Stamp),
    Moderate(Moderation),
    /// Asks for a ticket to watch each of this player's public games, or no longer.
    Accompany(Option<Name>),
    /// Asks for a ticket to the next running board of the tournament that is being watched, or the one before.
    StepBoard {
        backward: bool,
    },
}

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

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum FromClub {
    /// On entering, and whenever it changes.
    Club(Club),
    /// In answer to `List`. The receiver's games come so on entering too, if there are any.
    Listed(ClubList),
    /// A followed list has changed, or the receiver's games, or a moderator's reports.
    Updated(ClubList),
    Confirmed(ClubConfirmation),
    /// What the receiver waits for, whenever that changes.
    Seeking(Vec<Wish>),
    /// Whose the table is that the next `Seat` describes.
    Owner(Seat),
    /// The owner of the receiver's table has sent them away from it.
    SeatCleared,
    /// Of people who are about to be named. A guest has none.
    Ratings(Vec<(Name, Vec<(Kind, Rating)>)>),
    /// Of the lines, the private message or the announcement that come next.
    Stamps(Vec<Stamp>),
    LineRemoved(Stamp),
    LinesRemoved(Name),
    /// A tournament that the receiver organizes or has entered, on each change, and whether they play in it.
    Tournament(TournamentCard, bool),
    /// A board of the receiver's has been decided without being played out.
    Decided(BoardCard),
    /// These games of a tournament come next, each as for `Fetch`. So many are left after them.
    Exporting {
        games: Vec<MatchId>,
        left: u32,
    },
    Muted(Penalty),
    /// The link closes next.
    Banned(Penalty),
    Accompanying(Option<Name>),
    /// Which board of a tournament the next ticket to watch is for, if any.
    AtBoard(Option<BoardNumber>),
}

/// What a relay says about itself.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Club {
    pub name: Option<ChatText>,
    pub welcome: Option<ChatText>,
    /// Where its linkable pages are, if it has any.
    pub pages: Option<String>,
    /// Whether the receiver is a moderator.
    pub may_moderate: bool,
    /// The relay's clock.
    pub now: Timestamp,
}

/// What has been done, once it is on the relay's disk.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, strum::IntoStaticStr)]
#[strum(serialize_all = "lowercase")]
pub enum ClubConfirmation {
    Enter,
    Withdraw,
    Begin,
    Stop,
    Decide,
    Report,
    Moderate,
    /// A private message waits for somebody who is not in the lobby.
    Kept,
}

impl From<ToClub> for Message {
    fn from(request: ToClub) -> Self {
        Self::ToClub(Box::new(request))
    }
}

impl From<FromClub> for Message {
    fn from(news: FromClub) -> Self {
        Self::FromClub(Box::new(news))
    }
}
