//! What peers say to each other after the hello.

use std::collections::VecDeque;

use serde::{Deserialize, Serialize};
use visavis_rules::Move;
use visavis_rules::Point;
use visavis_table::{
    Agreement, ChatText, Digest, Ending, Entry, Handover, Item, MatchId, Millis, Name, Offer, OfferKind, Password,
    Player, Proposal, PublicKey, Ruling, Seat, SeatConsent, Setup, Signed,
};

use crate::{Entrances, FromLobby, QueueOrder, QueuePlace, QueueRoll, RoomCode, Secret, Stamp, ToLobby};

/// The dialer's first message. Without a secret, the host is asked to admit them.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Request {
    /// Asks for the terms behind an invite, and spends nothing.
    Look(Secret),
    /// The same from a guest who begins the rules lesson, which the host is told.
    Learn(Secret),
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
    /// At a relay: opens a room, with the dialer on seat 0. Others come with `Join` and `Watch`.
    Open {
        name: Name,
        setup: Setup,
        code: RoomCode,
        watch: Secret,
    },
    /// At a relay: waits for somebody who wants the same.
    Seek {
        name: Name,
        setup: Setup,
    },
    /// At a relay: either seat comes back.
    Return {
        id: MatchId,
        previous: Option<MatchId>,
        seat: Seat,
    },
    /// At a relay: enters the lobby. If the name is taken, another stands in unless the dialer insists.
    Enter {
        name: Name,
        insist: bool,
    },
    /// At a relay: takes the seat that a ticket names.
    Sit {
        room: Secret,
        seat: Seat,
    },
    /// At a club's relay that has asked for it. The request proper follows in the next frame.
    Password(Password),
    /// From a host who has dialed a guest. The guest's own request follows.
    Callback,
    /// To a past opponent's idle program: would they like to play this?
    Ring(Setup),
    /// At a relay: moves a seat of the dialer's account to this key, and asks for the whole match. A status comes last.
    TakeSeat {
        id: MatchId,
        seat: Seat,
        consent: SeatConsent,
    },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Answer {
    Welcome,
    /// Welcome, from a relay.
    Relayed,
    /// To `Join`: the dialer is in the host's line, and watches until they are called.
    Queued,
    /// To `Look`. A [`Preview`](crate::Preview) follows, and then the link closes.
    Preview,
    /// The host is being asked; another answer follows.
    Wait,
    /// The seat is taken, by the dialer's own key: it may come back with `Resume`.
    AlreadySeated(MatchId),
    Denied(Denial),
}

/// An answer as it travels.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct AnswerFrame {
    pub answer: Answer,
    /// From a relay that serves the page.
    pub entrances: Option<Entrances>,
}

impl From<Denial> for Answer {
    fn from(denial: Denial) -> Self {
        Self::Denied(denial)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, thiserror::Error)]
pub enum Denial {
    // About an invite or a room.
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
    #[error("a player is hosting at that address, and not a relay; check the relay's address")]
    NotARelay,
    #[error("the relay has no such room; check the code, and that the host is still waiting")]
    NoSuchRoom,
    #[error("the relay cannot open this room; try again")]
    CannotOpen,

    // About a host's line of viewers.
    #[error("the host has closed the line; you can still watch")]
    LineClosed,
    #[error("the line has reached its limit; try again later")]
    LineFull,
    #[error("the host plays each viewer once, and you have had your game; you can still watch")]
    HasPlayed,
    #[error("the host is not playing viewers just now; the same link works when they are back")]
    LineEnded,

    // About who is calling.
    #[error("your name is taken at this relay; choose another, or log in in its lobby if it is yours")]
    NameTaken,
    #[error("a rated game needs an account; register or log in in the relay's lobby")]
    RatedNeedsAccount,
    #[error("this relay asks for its club's password")]
    PasswordNeeded,
    #[error("that is not the club's password")]
    WrongPassword,
    #[error("the relay's operator has banned you")]
    Banned,
    #[error("a moderator has banned you for another {0} min; the relay's lobby tells you why")]
    BannedFor(u32),

    // A relay's limits.
    #[error("too many wrong room codes have come from your address; wait a minute")]
    TooManyGuesses,
    #[error("too many wrong passwords have come from your address; wait a minute")]
    TooManyPasswords,
    #[error("you or the relay have reached the limit of slow games; finish one first, or try again later")]
    TooManySlowGames,
    #[error("the relay has reached its limit of players waiting for a game; try again later")]
    QueueFull,
    #[error("the relay has reached its limit of connections from your address; close another game first")]
    AddressFull,
    #[error("the relay has reached its limit of connections; try again later")]
    RelayFull,
    #[error("the relay is too busy to take on more than its running games; try again in a minute")]
    RelayBusy,
    #[error("your address or the relay has reached its limit of invites whose hosts are away; try again later")]
    TooManyInvites,

    // About a seat that belongs to an account.
    #[error("this game belongs to an account that is logged out here; log in in the relay's lobby to play it")]
    LoggedOut,
    #[error(
        "this game cannot move to another device, since it has dice or has moved too often; play it where you began"
    )]
    SeatStays,
}

impl Denial {
    /// Whether a club's relay wants to be called again, with its password.
    pub fn asks_for_password(self) -> bool {
        matches!(self, Self::PasswordNeeded | Self::WrongPassword)
    }
}

/// Where the sender stands. It opens a link and serves as its heartbeat.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Status {
    pub id: MatchId,
    pub length: u32,
    pub head: Digest,
    pub handovers: u16,
    /// Which seats' endings the sender holds.
    pub endings: [bool; 2],
    /// Whether the sender holds the timekeeper's ruling.
    pub ruled: bool,
    /// How long the turn has lasted, for the others' clocks.
    pub turn_elapsed: Millis,
    /// In a slow game, for how much longer a relay holds the turn for a player who has to update their program, or
    /// to bring their copy.
    pub turn_held: Millis,
}

/// Numbers a chat line, so that one sent again is shown once.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct LineId {
    /// Random for each run of the sender's program.
    pub run: u64,
    pub number: u32,
}

impl LineId {
    /// Senders whose last line is remembered.
    const SENDERS: usize = 64;

    /// Takes this line if it is its sender's next and `is_in_time` agrees. Tells whether to show it,
    /// and what to acknowledge. One that comes too fast is not acknowledged, so it comes again.
    pub fn admit(self, last_lines: &mut VecDeque<Self>, is_in_time: impl FnOnce() -> bool) -> (bool, Option<Self>) {
        let last = last_lines.iter().find(|last| last.run == self.run).copied();
        if last.is_some_and(|last| last.number.checked_add(1) != Some(self.number)) || !is_in_time() {
            return (false, last);
        }
        last_lines.retain(|last| last.run != self.run);
        last_lines.push_front(self);
        last_lines.truncate(Self::SENDERS);
        (true, Some(self))
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Message {
    // On every link.
    /// None before the sender has a match.
    Status(Option<Status>),
    Bye(Bye),

    // Agreeing on a match.
    /// Seat 1's part of the next terms.
    Ready(Player),
    Proposal(Proposal),
    Agreement(Agreement),
    /// Offers or accepts another match after the one named.
    Rematch(MatchId, Setup),
    DeclineRematch,
    /// The offer of a match after this one no longer stands.
    WithdrawRematch(MatchId),

    // The match itself.
    /// Consecutive entries of the match named.
    Entries(MatchId, Vec<Signed<Entry>>),
    Ending(MatchId, Signed<Ending>),
    Ruling(MatchId, Ruling),
    /// Consecutive handovers of the match named.
    Handovers(MatchId, Vec<Handover>),
    Offer(MatchId, Signed<Offer>),
    Decline {
        head: Digest,
        kind: OfferKind,
    },

    // Talk.
    Chat(LineId, ChatText),
    ChatSeen(LineId),
    /// From a relay, in place of a line whose author the receiver has blocked. It is acknowledged like any other.
    ChatSkipped(LineId),
    /// What the shared board of a finished match shows or, with none, that the sender has left it.
    /// The higher `turn` wins, and seat 0 a tie.
    Review {
        id: MatchId,
        turn: u32,
        line: Option<ReviewLine>,
    },
    Announcement(Announcement),

    // Spectators, and a host's line of viewers.
    /// Who is watching.
    Audience(Vec<Name>),
    /// From a relay: how many are watching besides those named in `Audience`.
    Crowd(u16),
    /// A spectator's line, passed on by the host.
    Gallery(Name, ChatText),
    /// Whether the sender wants to see the spectators' chat during the game.
    OpenGallery(bool),
    QueueOrder(QueueOrder),
    QueueRoll(QueueRoll),
    QueuePlace(QueuePlace),
    /// `Audience` for the host of a private room at a relay, with a number for each.
    Watchers(Vec<(u64, Name)>),
    /// From that host: sends the one with this number away.
    RemoveWatcher(u64),

    // Between a seat and its relay.
    /// Before the first match: the receiver's seat.
    Seated(Seat),
    Opponent(Whereabouts),
    /// How long the relay waits for the entry that follows the first `length`.
    Countdown {
        id: MatchId,
        length: u32,
        left: Millis,
    },
    /// The lag beyond the quota that this seat owes, once the log is `length` entries long.
    Lag {
        id: MatchId,
        length: u32,
        seat: Seat,
        owed: Millis,
    },
    /// Asks the relay to rule that the opponent has been away too long.
    ClaimWin,
    /// The receiver's seat is in this match, of which they have no copy that is sure to be good. The link closes next.
    SeatWaits {
        id: MatchId,
        seat: Seat,
        is_over: bool,
    },
    /// The player is looking at this match, as the relay has it. The relay sends what it has kept for them, and then this.
    Attend(MatchId),
    /// The receiver's own offer of another slow game, which the relay has kept.
    OwnRematch(Setup),
    /// The seat is at a tournament's board.
    TournamentGame,
    /// To a host who is waiting: somebody with the invite has begun the rules lesson.
    GuestLearns,

    // On the link to a lobby.
    ToLobby(Box<ToLobby>),
    FromLobby(Box<FromLobby>),
}

impl From<ToLobby> for Message {
    fn from(request: ToLobby) -> Self {
        Self::ToLobby(Box::new(request))
    }
}

impl From<FromLobby> for Message {
    fn from(news: FromLobby) -> Self {
        Self::FromLobby(Box::new(news))
    }
}

impl Message {
    /// The message that carries one item of this match.
    pub fn of_item(id: MatchId, item: Item) -> Self {
        match item {
            Item::Entry(entry) => Self::Entries(id, vec![entry]),
            Item::Ending(ending) => Self::Ending(id, ending),
            Item::Ruling(ruling) => Self::Ruling(id, ruling),
            Item::Handover(handover) => Self::Handovers(id, vec![handover]),
        }
    }

    /// The items that this carries, with their match. Any other message is given back.
    #[allow(clippy::result_large_err, reason = "the message was moved in")]
    pub fn into_items(self) -> Result<(MatchId, Vec<Item>), Self> {
        match self {
            Self::Entries(id, entries) => Ok((id, entries.into_iter().map(Item::Entry).collect())),
            Self::Ending(id, ending) => Ok((id, vec![Item::Ending(ending)])),
            Self::Ruling(id, ruling) => Ok((id, vec![Item::Ruling(ruling)])),
            Self::Handovers(id, handovers) => Ok((id, handovers.into_iter().map(Item::Handover).collect())),
            other => Err(other),
        }
    }

    /// Whether a relay passes this from one player to the other without judging it.
    pub fn is_between_players(&self) -> bool {
        use Message::*;
        matches!(
            self,
            Ready(_)
                | Proposal(_)
                | Offer(..)
                | Decline { .. }
                | Rematch(..)
                | DeclineRematch
                | WithdrawRematch(_)
                | Review { .. }
                | Chat(..)
                | ChatSeen(_)
                | OpenGallery(_)
        )
    }
}

/// From a relay's operator, or a moderator.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Announcement {
    pub text: ChatText,
    /// Only on the link to a lobby, which sends it again until it is told that it has been read.
    pub stamp: Option<Stamp>,
}

/// A position on the analysis board of a match.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct ReviewLine {
    /// How many of the match's own moves lead towards it.
    pub played: u32,
    /// The moves that were tried from there.
    pub tried: Vec<Move>,
    /// The two ends of each arrow that is drawn on it. A circle has the same point twice.
    pub marks: Vec<[Point; 2]>,
}

impl ReviewLine {
    /// More than any game has.
    pub const MOST_TRIED: usize = 1000;
    pub const MOST_MARKS: usize = 64;

    /// With nothing drawn on it.
    pub fn new(played: u32, tried: Vec<Move>) -> Self {
        Self { played, tried, marks: Vec::new() }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Whereabouts {
    Here(PublicKey),
    AwayFor(Millis),
    Gone(Bye),
}

/// Tells leaving on purpose from vanishing.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Bye {
    Left,
    PutAside,
    /// The sender refused something that the receiver sent.
    Mismatch,
    Removed,
    /// The relay is shutting down. The match goes on when it is back.
    RelayStopping,
    /// By the relay's operator.
    Kicked,
    /// The same player has entered the lobby, or taken this seat, from somewhere else.
    Replaced,
    /// The receiver's key is no longer logged in to the account that this link was acting for.
    LoggedOut,
    /// By a moderator, for so many minutes.
    BannedFor(u32),
}
