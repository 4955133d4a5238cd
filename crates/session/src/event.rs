//! What a front end tells the client, and what it hears back.

use std::{net::SocketAddr, path::PathBuf, sync::Arc};

use serde::{Deserialize, Serialize};
use visavis_protocol::{
    Announcement, Carrier, CheckWords, FromLobby, Invite, Obstacle, Preview, Purpose, QueueRules, QueueTicket,
    RelayAddress, Reply, ReviewLine, RoomCode, Tally, Teaser, ToLobby, TournamentNumber, WebLink, is_public,
};
use visavis_rules::Move;
use visavis_table::{ChatText, MatchId, Millis, Name, Password, Setup, TimeControl, Timestamp};

use crate::{
    Audience, ChatLink, Computer, Countdown, Decision, LinkId, MatchView, Poll, Problem, RecordName, RelayTask, Session,
};

/// What the player wants done.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Command {
    Play(Move),
    Say(ChatText),
    Resign,
    Abort,
    /// Makes an offer, or accepts the same offer from the opponent.
    Offer(Ask),
    /// Answers this offer, or else the newest.
    Answer {
        ask: Option<Ask>,
        accept: bool,
    },
    /// While an invite's terms are shown: tells the host that the player is taking the rules lesson.
    Learn,
    /// Answers the stranger who has knocked.
    Admit(bool),
    /// Claims the win against a player who has been away too long.
    ClaimWin,
    /// Agrees to see the spectators' chat during the game. It takes both players.
    OpenGallery(bool),
    RemoveWatcher(LinkId),
    /// Looks for the host at the addresses of a fresh invite.
    Redirect(Invite),
    /// As host, dials a guest who could not get through.
    CallBack(Reply),
    /// Puts an untimed game aside, forfeits a timed or rated one, and stops. An invite to a slow game stays good, unless
    /// [`Command::Abort`] withdraws it.
    Leave,
    /// Answers [`Event::PasswordWanted`].
    Password(Password),
    Lobby(LobbyCommand),
    /// For the computer's seat.
    Computer(Decision),
    Queue(QueueCommand),
    /// Takes this offer of one's own back, or else the newest. The opponent's answer may be on its way already.
    Withdraw(Option<Ask>),
    /// On this computer: the next game, against another level or engine of this name.
    NextAgainst(Setup, Computer, Name),
    /// Joins the shared board of the finished match and shows this there or, with none, leaves it. Each is answered
    /// with one [`Event::Review`] that `is_answer`.
    Review(Option<ReviewLine>),
}

/// The analysis board that the players of a finished match share.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct SharedReview {
    /// Whether this player is at it.
    pub mine: bool,
    /// Whether the opponent is.
    pub theirs: bool,
    /// Its moves are legal.
    pub line: ReviewLine,
}

/// What a host wants done with their line of viewers.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum QueueCommand {
    /// Plays the first in line, or else whoever comes first.
    Next,
    /// Whether to do that after each game unasked.
    Run(bool),
    Open(bool),
    OnceEach(bool),
    Skip(QueueTicket),
    Remove(QueueTicket),
}

/// A line of viewers, as its host sees it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct QueueView {
    pub rules: QueueRules,
    pub runs: bool,
    pub waiting: Vec<(QueueTicket, Name)>,
    pub called: Option<QueueTicket>,
    pub score: Tally,
}

impl QueueView {
    /// Whoever is being called, or else is first.
    pub fn next(&self) -> Option<&(QueueTicket, Name)> {
        self.waiting.iter().find(|(ticket, _)| Some(*ticket) == self.called).or(self.waiting.first())
    }
}

/// Where a viewer stands in a host's line.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Queued {
    /// From 1.
    Waiting(u16),
    /// Until then, [`Command::Answer`] takes the seat.
    Called(Timestamp),
    /// They have answered, and the game is about to begin.
    Coming,
    PassedOver,
    /// The host or the relay is out of reach. The place is kept for [`ViewerQueue::HOST_TIME`](crate::ViewerQueue::HOST_TIME).
    Paused,
    /// They have taken the seat in another window.
    Elsewhere,
    Ended,
}

impl Queued {
    /// Whether leaving would give up a place.
    pub fn has_place(self) -> bool {
        matches!(self, Self::Waiting(_) | Self::Called(_) | Self::Paused)
    }
}

/// What the player wants done in a relay's lobby.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum LobbyCommand {
    Request(ToLobby),
    /// Seeks, hosts, joins or watches, without leaving the lobby.
    Go(RelayTask),
    /// Ends that, or a game at a table, as [`Command::Leave`] would.
    ComeBack,
    /// Fetches a finished public game, and with `save` adds it to the player's own.
    Replay {
        id: MatchId,
        save: bool,
    },
    /// Goes back to this running game, or else to the one that needs the player most.
    Return(Option<MatchId>),
    /// Plays the computer of this level and name. A seek goes on meanwhile, and its game puts this one aside.
    Practice(Setup, u8, Name),
    /// Fetches and checks all of a tournament's finished games, and adds them to the player's own.
    Export(TournamentNumber),
    /// For a front end that keeps the lobby's chat apart from the board, and says itself what has been read.
    KeepChat,
}

impl From<ToLobby> for Command {
    fn from(request: ToLobby) -> Self {
        Self::Lobby(LobbyCommand::Request(request))
    }
}

/// What a player is doing on a second link, while they stay in the lobby.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum BoardPurpose {
    Seeking(Setup),
    Hosting(Setup),
    Joining,
    Watching,
}

/// What one player can ask the other for. Stored in chat files: new variants go at the end.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Ask {
    Draw,
    Takeback,
    /// Another match: a rematch, or a different game.
    Next(Setup),
}

/// What has become of an offer. Stored in chat files: new variants go at the end.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum AskState {
    Pending,
    Accepted,
    Declined,
    Lapsed,
}

/// What a front end is told.
#[derive(Clone, Debug)]
pub enum Event {
    /// Who is to make the decisions for seat 1, from now on.
    Computer(Computer),
    /// While a stream's chat is to move: each second, and a few times in between if the counts change.
    Votes(Poll),
    ChatLink(ChatLink),
    /// A relay has answered. Its key is filled in, for remembering.
    Relay(RelayAddress),
    /// The same relay by its web address, for remembering too: that is the way in where UDP is blocked.
    RelayPage(RelayAddress),
    /// Whether a club's relay waits for [`Command::Password`].
    PasswordWanted(bool),
    Announcement(Announcement),
    /// Its times are by this computer's clock, except for the stamps of lines.
    Lobby(FromLobby),
    /// A tournament's games have been saved, in these records.
    Exported(TournamentNumber, Vec<(RecordName, PathBuf)>),
    /// Whether the link to the lobby is up.
    LobbyLink(bool),
    /// It has begun or, with none, is over, and everything about its match is void.
    BoardVisit(Option<BoardPurpose>),
    /// A finished game from the lobby's history, checked like any other.
    Replay(Arc<MatchView>),
    /// The host is listening, or has a room at a relay.
    Hosting(Arc<Invitation>),
    /// The host has not answered. The guest goes on dialing, and should send this back.
    Reply(Arc<Reply>),
    /// The host has taken a reply, and dials too.
    CallingBack,
    /// Dialing each other has not worked so far. It goes on all the same.
    Stuck(Obstacle),
    /// Somebody without an invite asks the host to be let in; none once that is settled.
    Knock(Option<Knock>),
    /// The host is being asked to let us in.
    Knocking(CheckWords),
    Match(Change, Arc<MatchView>),
    Offer {
        ask: Ask,
        mine: bool,
        state: AskState,
    },
    Chat(ChatLine),
    Presence(Presence),
    /// Whether the other side still lacks the player's last move.
    Unsent(bool),
    /// Whether a guest is waiting for a host who is away from their room.
    HostAway(bool),
    /// Whether somebody with the invite is taking the rules lesson.
    GuestLearns(bool),
    /// The seat is at a tournament's board.
    TournamentGame,
    /// The relay keeps the invite to this slow game for a week, whether its host stays or not.
    InviteKept,
    /// It has become the player's move, against this opponent, in a game that they are not at.
    TurnCame(Name),
    /// A deadline is near for whoever must act or, with none, no longer is.
    Countdown(Option<Countdown>),
    /// A rated game, a tournament or a line was asked for without a clock, and has been given this one.
    ClockAdded(TimeControl),
    RoundTrip(Millis),
    /// What the link to the host, the guest or the relay runs over.
    Carrier(Carrier),
    /// The terms behind an invite, until [`Command::Answer`] accepts them.
    Preview(Option<Arc<Preview>>),
    /// For a host, on each change.
    Queue(QueueView),
    Queued(Queued),
    Review {
        review: SharedReview,
        is_answer: bool,
    },
    Audience(Vec<Watcher>),
    /// The host has sent this watcher, or this viewer in line, away for good.
    Removed(Name),
    /// How many more are watching than are named.
    Crowd(u16),
    /// Who has agreed to see the spectators' chat during the game.
    Gallery {
        mine: bool,
        theirs: bool,
    },
    /// The match goes on if it can.
    Problem(Problem),
    /// The last event: after leaving, or with the reason why the client cannot go on.
    Closed(Option<Problem>),
}

impl Event {
    /// For the spectators whom a host or a relay has named.
    pub(crate) fn of_audience(names: Vec<Name>) -> Self {
        Self::Audience(names.into_iter().take(Audience::NAMED).map(|name| Watcher { name, link: None }).collect())
    }
}

/// Why a match is shown anew.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Change {
    /// A match has begun, or been resumed.
    Started,
    Moved,
    TakenBack,
    /// Comes again in the rare case that a better-founded result arrives later.
    Ended,
    /// Something other than the position or the result, such as a throw being under way.
    Detail,
}

/// The ways in to a hosted game.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Invitation {
    pub join: Invite,
    pub watch: Invite,
    /// The host's, or else the relay's.
    pub address: SocketAddr,
    pub code: Option<RoomCode>,
    /// Whether the game shows on the Join screens of this network.
    pub listed: bool,
    /// For a browser: to join, and to watch. None if nobody serves the page.
    pub web: Option<[WebLink; 2]>,
    /// Whether those lead to a tunnel or a proxy that the host has named.
    pub is_proxied: bool,
}

impl Invitation {
    /// An unlisted one, without a room code.
    pub fn new(join: Invite, watch: Invite, address: SocketAddr) -> Self {
        Self { join, watch, address, code: None, listed: false, web: None, is_proxied: false }
    }

    /// Has the web links say whose game it is, and which.
    pub fn introduce(&mut self, host: &Session) {
        let Some(setup) = host.setup() else { return };
        let teaser = Teaser { game: setup.variant.kind(), host: host.name().clone(), has_queue: host.has_queue() };
        for link in self.web.iter_mut().flatten() {
            link.teaser = Some(teaser.clone());
        }
    }

    pub fn web_link(&self, purpose: Purpose) -> Option<&WebLink> {
        self.web.as_ref().map(|[join, watch]| if purpose == Purpose::Join { join } else { watch })
    }

    /// The one to send: a web link serves the program too.
    pub fn link(&self, purpose: Purpose) -> String {
        let invite = if purpose == Purpose::Join { &self.join } else { &self.watch };
        self.web_link(purpose).map_or_else(|| invite.to_string(), WebLink::to_string)
    }

    /// Whether that link holds an address of the host's own.
    pub fn reveals_address(&self) -> bool {
        let invite = self.web_link(Purpose::Join).map_or(&self.join, |link| &link.invite);
        self.code.is_none() || invite.detour.is_some() || self.web_reach().is_some_and(|reach| reach != WebReach::Relay)
    }

    /// Whose browser can open the web links.
    pub fn web_reach(&self) -> Option<WebReach> {
        let link = self.web_link(Purpose::Join)?;
        Some(match link.site.ip() {
            _ if self.code.is_some_and(|code| link.invite.secret == code.into()) => WebReach::Relay,
            Some(ip) if ip.is_loopback() => WebReach::Computer,
            Some(ip) if self.is_proxied && !is_public(ip) => WebReach::Network,
            _ if self.is_proxied => WebReach::Anywhere,
            Some(ip) if self.join.reach.is_some() && is_public(ip) => WebReach::Anywhere,
            _ if self.join.reach.is_some() => WebReach::Unreachable,
            _ => WebReach::Network,
        })
    }
}

/// From where a browser can open a web link.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::Display)]
#[strum(serialize_all = "lowercase")]
pub enum WebReach {
    Computer,
    Network,
    /// From this network alone, although the friend is somewhere else.
    Unreachable,
    Anywhere,
    /// From wherever the relay can be reached.
    Relay,
}

/// A stranger who asks to be let in.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Knock {
    pub name: Name,
    pub purpose: Purpose,
    pub words: CheckWords,
}

impl Knock {
    pub fn new(name: Name, purpose: Purpose, words: CheckWords) -> Self {
        Self { name, purpose, words }
    }
}

/// A line of a game's chat. Stored in chat files: its bytes never change.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct ChatLine {
    pub speaker: Speaker,
    pub name: Name,
    pub text: ChatText,
}

/// Who has written a line. Stored in chat files: new variants go at the end.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Speaker {
    Me,
    Opponent,
    Spectator,
}

/// How things stand with the opponent or, for a spectator, with the host.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Presence {
    Here,
    /// The match was resumed, and they have not turned up yet.
    Awaited,
    /// They have vanished, or withhold their share of a throw.
    Away {
        since: Timestamp,
        claim_at: Option<Timestamp>,
    },
    PutAside,
    Left,
    /// Nothing is known of them, because this program has lost its own link to the relay.
    RelayLost,
    /// The same in direct play: this computer has no network.
    Offline,
}

/// A spectator who is known by name.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Watcher {
    pub name: Name,
    /// Known to the host alone, who can remove them by it. At a relay it is the relay's number for the link.
    pub link: Option<LinkId>,
}
