//! What two programs say to each other: versions, messages, sync and invites. Nothing here does I/O.
//!
//! A link begins with a hello from each end, which tells whether the two programs can talk at all.
//!
//! ```
//! use visavis_protocol::{NetError, Versions};
//!
//! assert_eq!(Versions::check_hello(b"visavis\x03\0\x03\0"), Ok(()));
//! let older = Versions { oldest: 1, newest: 2 };
//! assert_eq!(Versions::check_hello(&older.to_hello()), Err(NetError::Version(older)));
//! ```

#![warn(unreachable_pub)]

mod address;
mod check_words;
mod error;
mod frame;
mod invite;
mod lobby;
mod message;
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
pub use error::NetError;
pub use frame::{MAX_FRAME, frame, payload_length};
pub use invite::{Detour, Invite, InviteError, Purpose, Secret, Target};
pub use lobby::{
    Activity, Basis, BoardCard, BoardNumber, BoardResult, BoardScore, Challenge, ChallengeState, Club, Confirmation,
    CrossCell, FromLobby, GameEnd, GameRecord, KeptOffer, List, LobbyLine, LobbyRefusal, Member, Moderation, OwnGame,
    Page, PastFilter, PastGame, Penalty, PenaltyCard, PenaltyTerm, Person, Placing, PlayerProfile, Query, Rating,
    Ratings, Report, Seek, Sitter, Stamp, Standing, System, TableCard, TableNumber, Tally, Ticket, TieBreak, ToLobby,
    TournamentCard, TournamentNumber, TournamentState, TournamentTerms, TournamentTitle, WatchTicket, Wish,
};
pub use message::{
    Announcement, Answer, AnswerFrame, Bye, Denial, LineId, Message, Request, ReviewLine, Status, Whereabouts,
};
pub use preview::{GuestSeat, Preview};
pub use queue::{QueueOrder, QueuePlace, QueueRoll, QueueRules, QueueTicket};
pub use reach::{Findings, Obstacle, Reach, Side};
pub use relay::{RELAY_PORT, RelayAddress, RoomCode};
pub use reply::Reply;
pub use seal::{Handshake, MAX_SEALED, Seal};
pub use site::{Carrier, Entrances, Site, Teaser, WebLink};
pub use sync::{ENTRIES_A_PAGE, HEARTBEAT, RELAY_HEARTBEAT, SILENCE};
pub use versions::Versions;
