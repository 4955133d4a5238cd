//! What two programs say to each other: versions, messages, sync and invites. Nothing here does I/O.
//!
//! After the hello, a [`Dialect`] says what the other end can read, and frames every message for it.
//!
//! ```
//! use visavis_protocol::{Dialect, Features, Message, Versions};
//!
//! let theirs = Versions::from_hello(b"visavis\x01\0\x01\0").ok_or("not a hello")?;
//! let version = Versions::OURS.agree(theirs)?;
//! let dialect = Dialect::new(version, Features::ALL, None);
//! assert_eq!(dialect, Dialect::VERSION_1);
//! assert_eq!(dialect.frame(Message::Status(None)), Some(vec![2, 0, 0, 0, 0, 0]));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

#![warn(unreachable_pub)]

mod address;
mod check_words;
mod club;
mod dialect;
mod error;
mod features;
mod frame;
mod invite;
mod lobby;
mod message;
mod news;
mod pasted;
mod preview;
mod queue;
mod reach;
mod relay;
mod reply;
mod seal;
mod site;
mod sync;
mod versions;

pub use address::{DEFAULT_PORT, MAX_ADDRESSES, is_carriers, is_public, parse_address};
pub use check_words::CheckWords;
pub use club::{
    Basis, BoardCard, BoardNumber, BoardResult, BoardScore, Club, ClubConfirmation, ClubList, ClubQuery, CrossCell,
    FromClub, GameRecord, Moderation, OwnGame, PastFilter, Penalty, Placing, PlayerProfile, Report, ScoredGame, Seek,
    Stamp, System, Tally, ToClub, TournamentCard, TournamentNumber, TournamentState, TournamentTerms, Wish,
};
pub use dialect::Dialect;
pub use error::NetError;
pub use features::{Feature, Features};
pub use frame::{MAX_FRAME, frame, payload_length};
pub use invite::{Detour, Invite, InviteError, Purpose, Secret, Target};
pub use lobby::{
    Activity, Challenge, ChallengeState, Confirmation, FromLobby, List, LobbyLine, LobbyRefusal, Member, Page,
    PastGame, Person, Query, Rating, Sitter, Standing, TableCard, TableNumber, Ticket, ToLobby,
};
pub use message::{Answer, Bye, Denial, LineId, Message, Request, Status, Whereabouts};
pub use news::{Envelope, News, ReviewLine};
pub use preview::{GuestSeat, Preview};
pub use queue::{QueueOrder, QueuePlace, QueueRoll, QueueRules, QueueTicket};
pub use reach::{Findings, Obstacle, Reach, Side};
pub use relay::{RELAY_PORT, RelayAddress, RoomCode};
pub use reply::Reply;
pub use seal::{Handshake, MAX_SEALED, Seal};
pub use site::{Carrier, Entrances, Site, WebLink};
pub use sync::{ENTRIES_A_PAGE, HEARTBEAT, RELAY_HEARTBEAT, SILENCE};
pub use versions::Versions;
