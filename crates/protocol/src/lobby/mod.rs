//! What a player and a relay's lobby say to each other. The lobby has a link of its own, apart from any match.

mod history;
mod lists;
mod moderation;
mod refusal;
mod seek;
mod tournament;

pub use history::{GameEnd, GameRecord, PastFilter, PastGame, PlayerProfile, Tally};
pub use lists::{
    Activity, KeptOffer, List, OwnGame, Page, Person, Query, Rating, Ratings, Sitter, Standing, TableCard, TableNumber,
};
pub use moderation::{Moderation, Penalty, PenaltyCard, PenaltyTerm, Report};
pub use refusal::LobbyRefusal;
pub use seek::{Seek, Wish};
use serde::{Deserialize, Serialize};
pub use tournament::{
    Basis, BoardCard, BoardNumber, BoardResult, BoardScore, CrossCell, Placing, System, TieBreak, TournamentCard,
    TournamentNumber, TournamentState, TournamentTerms, TournamentTitle,
};
use visavis_rules::Kind;
use visavis_table::{ChatText, MatchId, Name, Password, Seat, Setup, Timestamp};

use crate::Secret;

/// When a line was written, by the relay's clock. No two lines of a lobby have the same, so it names the line too.
pub type Stamp = Timestamp;

/// Each is answered with [`FromLobby::Done`], after whatever else it brings.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum ToLobby {
    // Lists.
    /// Asks for one page, once.
    List(Query),
    /// Asks to be kept up to date on these pages, in place of any before. Only people, tables, seeks, tournaments,
    /// standings, boards and penalties can be followed.
    Follow(Vec<Query>),
    /// Asks for a finished public match, which comes as its agreement, entries and ruling.
    Fetch(MatchId),

    // Finding a game.
    /// What the sender is doing on their other link.
    Doing(Activity),
    /// Waits for any one of these games, in place of any before. An empty list stops that.
    Seek(Vec<Wish>),
    /// Plays the seek of this number.
    Take(TableNumber),
    /// The challenger takes seat 0. One to a slow game waits, also for an account that is not here.
    Challenge(Name, Setup),
    /// Answers a challenge. Declining one's own withdraws it.
    Answer {
        accept: bool,
    },
    /// The same, for the challenge to a slow game between the sender and this player.
    AnswerSlow {
        other: Name,
        accept: bool,
    },
    /// The result of this match need not be kept any longer.
    ResultSeen(MatchId),

    // Tables.
    /// Opens a table, and sits down on its seat 0.
    Open(Setup),
    Sit(TableNumber),
    Stand,
    Ready(bool),
    /// As a table's owner, sends the other player away from it.
    ClearSeat,

    // Watching.
    Watch(TableNumber),
    /// Asks for a ticket to watch each of this player's public games, or no longer.
    Accompany(Option<Name>),
    /// Asks for a ticket to the next running board of the tournament that is being watched, or the one before.
    StepBoard {
        backward: bool,
    },

    // Tournaments.
    Create(TournamentTerms, Option<TournamentTitle>),
    Enter(TournamentNumber),
    Withdraw,
    Begin(TournamentNumber),
    /// Ends a tournament as it stands.
    Stop(TournamentNumber),
    /// As organizer, sets a result. A game that is still running is called off.
    Decide(BoardNumber, BoardScore),
    /// Asks for a few of a tournament's games, leaving out so many.
    Export(TournamentNumber, u32),

    // Talk.
    Say(ChatText),
    Tell(Name, ChatText),
    /// Whether the lobby's chat is wanted at a board too.
    Listen(bool),
    /// This private message or announcement need not be kept any longer.
    Read(Stamp),
    Block(Name),
    Unblock(Name),
    /// A line of the chat, or a private message to the sender.
    Report(Stamp),
    Moderate(Moderation),

    // Names and accounts.
    Rename(Name),
    Register(Name, Password),
    LogIn(Name, Password),
    LogOut,
    ChangePassword {
        old: Password,
        new: Password,
    },
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum FromLobby {
    // How a request has gone.
    Done,
    Refused(LobbyRefusal),
    Confirmed(Confirmation),

    // The receiver, and the place.
    /// On entering, and whenever it changes.
    You(Member),
    Rated {
        game: Kind,
        before: Rating,
        after: Rating,
    },
    /// On entering, and whenever it changes.
    Club(Club),
    /// A game has ended while the receiver was not at its board. It comes on each entering, until it has been seen.
    Ended(GameEnd),
    /// All that has waited for the receiver has been sent: after entering, and after logging in or out.
    Greeted,
    /// The receiver is another player from now on. All that was for the one before is to be forgotten.
    OtherPlayer,

    // Lists.
    /// In answer to `List`. The receiver's games come so on entering too, if there are any.
    Listed(List),
    /// A followed page has changed, or the receiver's games, or a moderator's reports.
    Updated(List),

    // Finding a game.
    /// What the receiver waits for, whenever that changes.
    Seeking(Vec<Wish>),
    Challenge(Challenge, ChallengeState),
    /// The receiver's table and seat, whenever anything about them changes.
    Seat(Option<(TableCard, Seat)>),
    /// The owner of the receiver's table has sent them away from it.
    SeatCleared,
    Ticket(Ticket),

    // Watching.
    WatchTicket(WatchTicket),
    Accompanying(Option<Name>),

    // Tournaments.
    /// A tournament that the receiver organizes or has entered, on each change, and whether they play in it.
    Tournament(TournamentCard, bool),
    /// A board of the receiver's has been decided without being played out.
    Decided(BoardCard),
    /// These games of a tournament come next, each as for `Fetch`. So many are left after them.
    Exporting {
        games: Vec<MatchId>,
        left: u32,
    },

    // Talk.
    Lines(Vec<LobbyLine>),
    /// A private message. Its sender gets it too.
    Told {
        to: Name,
        line: LobbyLine,
    },
    LineRemoved(Stamp),
    LinesRemoved(Name),
    Muted(Penalty),
    /// The link closes next.
    Banned(Penalty),
}

/// What has been done. Whatever the relay stores of it is on its disk by then.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Confirmation {
    Renamed(Name),
    Registered(Name),
    LoggedIn(Name),
    LoggedOut,
    PasswordChanged,
    Blocked(Name),
    Unblocked(Name),
    /// A private message waits for somebody who is not in the lobby.
    Kept,
    Reported,
    Moderated,
    /// This and the rest are about a tournament.
    Entered,
    Withdrawn,
    Begun,
    Stopped,
    Decided,
}

/// What a relay says about itself.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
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

/// The receiver, as the lobby knows them.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Member {
    pub name: Name,
    /// The name that they asked for, if it is somebody else's and `name` stands in for it.
    pub wanted: Option<Name>,
    pub registered: bool,
    pub ratings: Ratings,
    pub blocked: Vec<Name>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct LobbyLine {
    pub stamp: Stamp,
    pub from: Name,
    pub text: ChatText,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Challenge {
    pub other: Name,
    /// Theirs, in this game. A guest has none.
    pub rating: Option<Rating>,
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

/// How to take a seat in a public room, on another link.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Ticket {
    pub room: Secret,
    pub seat: Seat,
    pub setup: Setup,
}

/// How to watch a public room, on another link.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct WatchTicket {
    pub room: Secret,
    /// By seat.
    pub players: [(Name, Ratings); 2],
    /// None unless the game is a tournament's.
    pub board: Option<BoardNumber>,
}
