//! Reaching a peer: QUIC links authenticated by the players' keys, invites, frames and messages.

#![warn(unreachable_pub)]

mod carrier;
mod check_words;
mod endpoint;
mod error;
mod invite;
mod link;
mod lobby;
mod message;
mod nearby;
mod pasted;
mod reach;
mod relay;
mod reply;
mod socket;
mod sync;
mod tls;

pub use check_words::CheckWords;
pub use endpoint::{Caller, DEFAULT_PORT, Endpoint};
pub use error::NetError;
pub use invite::{Detour, Invite, InviteError, Purpose, Secret, Target};
pub use link::{HANDSHAKE_TIME, Link, LinkSender, MAX_FRAME, Versions};
pub use lobby::{
    Activity, Challenge, ChallengeState, Confirmation, FromLobby, List, LobbyLine, LobbyRefusal, Member, Page,
    PastGame, Person, Query, Rating, Sitter, Standing, TableCard, TableNumber, Ticket, ToLobby,
};
pub use message::{Answer, Bye, Denial, LineId, Message, Request, Status, Whereabouts};
pub use nearby::{Advert, Lookout, NearbyGame};
pub use reach::{Findings, Obstacle, Reach, Side, StunServer, explore};
pub use relay::{RELAY_PORT, RelayAddress, RoomCode};
pub use reply::Reply;
pub use sync::{ENTRIES_A_PAGE, HEARTBEAT, RELAY_HEARTBEAT, SILENCE};
