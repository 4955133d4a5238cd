//! Everything that the client may have to tell a player is wrong.

use visavis_protocol::{Denial, LobbyRefusal, NetError, Penalty};
use visavis_table::Refusal;

use crate::{EngineFault, StoreError};

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Problem {
    /// The player's own command is against the rules.
    #[error(transparent)]
    Refused(#[from] Refusal),
    #[error("the other program sent something that cannot be accepted: {0}; the last agreed position is saved")]
    Mismatch(Refusal),
    #[error("the other program refused what this one sent; the last agreed position is saved")]
    RefusedByPeer,
    #[error(transparent)]
    Store(#[from] StoreError),
    #[error(transparent)]
    Net(#[from] NetError),
    /// The other end speaks another version, and serves a page that speaks it too.
    #[error("{cause}: {link}")]
    UseBrowser { cause: NetError, link: String },
    #[error(transparent)]
    Denied(#[from] Denial),
    #[error(transparent)]
    Lobby(#[from] LobbyRefusal),
    #[error(transparent)]
    Engine(#[from] EngineFault),
    #[error("the game has not started yet")]
    NotStarted,
    #[error("finish this game first")]
    StillPlaying,
    #[error("spectators can only watch and chat")]
    Spectating,
    #[error("that is not available in this kind of game")]
    Unavailable,
    #[error("there is no offer to answer")]
    NothingToAnswer,
    #[error("there is nothing to claim")]
    NothingToClaim,
    #[error("the win can be claimed in {0} s")]
    ClaimTooEarly(u32),
    #[error("an offer needs the other player to be connected")]
    OpponentAway,
    #[error("too many offers in a row; wait a little")]
    TooManyOffers,
    #[error("too many chat lines at once; wait a moment and send it again")]
    ChatTooFast,
    #[error("that link is from another host; ask your opponent for the link of this game")]
    OtherHost,
    #[error("the host's address is not known; ask for a fresh invite link and paste it")]
    NoRoute,
    #[error(
        "the relay's key is not the one that is known for it, so nothing was sent; if its operator has replaced the \
         key, use their new link"
    )]
    RelayKeyChanged,
    #[error(
        "the relay did not answer; check its address, and that your network lets UDP through, or use its web address"
    )]
    RelaySilent,
    #[error("the relay is shutting down; the game goes on when it is back")]
    RelayStopping,
    #[error("the relay's operator has disconnected you")]
    Kicked,
    #[error("you have entered this lobby from another window or computer")]
    Replaced,
    #[error("another copy of this data folder has taken your seat, so this one has stopped; play on in that one")]
    SeatTaken,
    #[error("your clock has run out, unless the relay was down meanwhile; it decides when it is back")]
    AwaitingRelay,
    #[error("your table or challenge has lapsed while the link to the relay was lost")]
    PlaceLost,
    #[error("a moderator has banned you for {} min: {}", .0.minutes, .0.reason)]
    Banned(Penalty),
    #[error("the link to the relay is lost; try again when it is back")]
    LobbyLost,
    #[error("that works in a relay's lobby: visavis lobby --relay RELAY")]
    NoLobby,
    #[error("there is no unfinished match to carry on with")]
    NothingToResume,
    #[error("that reply is not from this game's guest; ask your friend to open your invite link, and send a new one")]
    OtherReply,
    #[error("only a host who waits directly can take a reply link")]
    NotHosting,
    #[error("there is no line of viewers here; host with --queue to have one")]
    NoQueue,
    #[error("somebody else has your old room code at this relay by now, so your line has a new link")]
    LinkChanged,
    #[error("they would rather not play just now")]
    NotNow,
    #[error(
        "streamer mode plays only through your relay, and this would show the other side your address; ask for a room code there, or switch streamer mode off"
    )]
    WouldRevealAddress,
    #[error("you have no offer to withdraw")]
    NothingToWithdraw,
    #[error(
        "your last move has not been sent yet; it is saved, and goes out when you come back to the game or its lobby"
    )]
    Undelivered,
    #[error("this game has moved to another of your devices; open it again to play on here")]
    SeatMoved,
    #[error("this computer has been logged out, since the account's password has changed; log in again")]
    LoggedOut,
    #[error("the relay no longer has this game; your copy stays among your saved games")]
    MatchForgotten,
}
