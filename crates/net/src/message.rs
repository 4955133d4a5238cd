//! What peers say to each other after the hello.
//!
//! These are wire formats: fields never change, and new variants go at the end.

use serde::{Deserialize, Serialize};
use visavis_table::{
    Agreement, ChatText, Digest, Ending, Entry, MatchId, Millis, Name, Offer, OfferKind, Player, Proposal, Setup,
    Signed,
};

use crate::Secret;

/// The dialer's first message. Without a secret, the host is asked to admit them.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Request {
    Join {
        name: Name,
        secret: Option<Secret>,
    },
    Watch {
        name: Name,
        secret: Option<Secret>,
    },
    /// Seat 1 comes back. `previous` lets the host recognize a rematch that it has not yet saved.
    Resume {
        id: MatchId,
        previous: Option<MatchId>,
    },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Answer {
    Welcome,
    /// The host is being asked; another answer follows.
    Wait,
    Denied(Denial),
    /// The seat is taken, by the dialer's own key: it may come back with `Resume`.
    AlreadySeated(MatchId),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, thiserror::Error)]
pub enum Denial {
    #[error("this invite is not for the game that is hosted there now; ask for a fresh link")]
    WrongSecret,
    #[error("this invite has been used, and the game already has two players; ask for a new link, or one to watch")]
    InviteUsed,
    #[error("the game already has two players; ask the host for a link to watch")]
    Full,
    #[error("the host did not let you in")]
    Declined,
    #[error("the host is deciding about someone else; try again in a moment")]
    Busy,
    #[error("the host has another game open; ask them to continue yours")]
    OtherMatch,
    #[error("the game has reached its limit of spectators")]
    TooManySpectators,
    #[error("the host has removed you from this game")]
    Removed,
}

/// Where the sender stands. It opens a link and serves as its heartbeat.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Status {
    pub id: MatchId,
    pub length: u32,
    pub head: Digest,
    /// Which seats' endings the sender holds.
    pub endings: [bool; 2],
    /// How long the turn has lasted, for a spectator's clocks.
    pub turn_elapsed: Millis,
}

/// Numbers a chat line, so that one sent again is shown once.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct LineId {
    /// Random for each run of the sender's program.
    pub run: u64,
    pub number: u32,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Message {
    /// None before the sender has a match.
    Status(Option<Status>),
    /// Seat 1's part of the next terms.
    Ready(Player),
    Proposal(Proposal),
    Agreement(Agreement),
    /// Consecutive entries of the match named.
    Entries(MatchId, Vec<Signed<Entry>>),
    Ending(MatchId, Signed<Ending>),
    Offer(MatchId, Signed<Offer>),
    Decline {
        head: Digest,
        kind: OfferKind,
    },
    /// Offers or accepts another match after the one named.
    Rematch(MatchId, Setup),
    DeclineRematch,
    Chat(LineId, ChatText),
    ChatSeen(LineId),
    /// A spectator's line, passed on by the host.
    Gallery(Name, ChatText),
    /// Whether the sender wants to see the spectators' chat during the game.
    OpenGallery(bool),
    /// Who is watching.
    Audience(Vec<Name>),
    Bye(Bye),
}

/// Tells leaving on purpose from vanishing.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Bye {
    Left,
    PutAside,
    /// The sender refused something that the receiver sent.
    Mismatch,
    Removed,
}
