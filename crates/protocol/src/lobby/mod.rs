//! What a player and a relay's lobby say to each other. The lobby has a link of its own, apart from any match.

mod lists;
mod refusal;

pub use lists::{Activity, List, Page, PastGame, Person, Query, Rating, Sitter, Standing, TableCard, TableNumber};
pub use refusal::LobbyRefusal;
use serde::{Deserialize, Serialize};
use visavis_rules::Kind;
use visavis_table::{ChatText, MatchId, Name, Password, Seat, Setup};

use crate::Secret;

/// Each is answered with [`FromLobby::Done`], after whatever else it brings.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum ToLobby {
    /// Asks for one page, once.
    List(Query),
    /// Asks to be kept up to date on these pages of people and tables, in place of any before.
    Follow(Vec<Query>),
    /// What the sender is doing on their other link.
    Doing(Activity),
    /// Opens a table, and sits down on its seat 0.
    Open(Setup),
    Sit(TableNumber),
    Stand,
    Ready(bool),
    Watch(TableNumber),
    /// The challenger takes seat 0.
    Challenge(Name, Setup),
    /// Answers a challenge. Declining one's own withdraws it.
    Answer {
        accept: bool,
    },
    Say(ChatText),
    Tell(Name, ChatText),
    Block(Name),
    Unblock(Name),
    Rename(Name),
    Register(Name, Password),
    LogIn(Name, Password),
    LogOut,
    ChangePassword {
        old: Password,
        new: Password,
    },
    /// Asks for a finished public match, which comes as its agreement, entries and ruling.
    Fetch(MatchId),
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum FromLobby {
    Done,
    Refused(LobbyRefusal),
    Confirmed(Confirmation),
    /// On entering, and whenever it changes.
    You(Member),
    /// The receiver's table and seat, whenever anything about them changes.
    Seat(Option<(TableCard, Seat)>),
    /// In answer to `List`.
    Listed(List),
    /// A followed page has changed.
    Updated(List),
    Lines(Vec<LobbyLine>),
    /// A private message. Its sender gets it too.
    Told {
        to: Name,
        line: LobbyLine,
    },
    Challenge(Challenge, ChallengeState),
    Ticket(Ticket),
    Rated {
        game: Kind,
        before: Rating,
        after: Rating,
    },
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Confirmation {
    Renamed(Name),
    Registered(Name),
    LoggedIn(Name),
    LoggedOut,
    PasswordChanged,
    Blocked(Name),
    Unblocked(Name),
}

/// The receiver, as the lobby knows them.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Member {
    pub name: Name,
    /// The name that they asked for, if it is somebody else's and `name` stands in for it.
    pub wanted: Option<Name>,
    pub registered: bool,
    pub ratings: Vec<(Kind, Rating)>,
    pub blocked: Vec<Name>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct LobbyLine {
    pub from: Name,
    pub text: ChatText,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Challenge {
    pub other: Name,
    pub setup: Setup,
    /// Whether the receiver has made it.
    pub mine: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum ChallengeState {
    Pending,
    Accepted,
    Declined,
    Lapsed,
}

/// How to get into a public room, on another link.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Ticket {
    Play { room: Secret, seat: Seat, setup: Setup },
    Watch { room: Secret },
}
