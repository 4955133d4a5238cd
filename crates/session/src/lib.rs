//! A seat, a spectator, a game on one computer and a visit to a lobby, each as a [`Machine`]: commands and
//! messages in, events and messages out.
//!
//! Nothing here touches a network, a disk or a clock. A [`Dialer`] runs the machines and says which links they need.
//! A driver carries the messages, provides a [`Store`] and says what time it is. This one joins two seats in memory:
//!
//! ```
//! use visavis_rules::Variant;
//! use visavis_session::*;
//! use visavis_table::*;
//!
//! let profile = |key, name: &str| Profile { identity: Identity::from_secret([key; 32]), name: name.parse().unwrap() };
//! let (ada, mei, now) = (profile(1, "Ada"), profile(2, "Mei"), Timestamp(0));
//! let setup = Setup::new(Variant::Reversi);
//! let mut seats = [
//!     Session::host(ada.clone(), Box::new(Nowhere), Route::Local, [3; 32], setup),
//!     Session::guest(mei.clone(), Box::new(Nowhere), Route::Local, [4; 32]),
//! ];
//! seats[0].handle_opponent(Peer::new(LinkId(1), mei.identity.public()), now);
//! seats[1].handle_opponent(Peer::new(LinkId(1), ada.identity.public()), now);
//!
//! let mut situation = Situation::default();
//! while let Some((from, output)) = (0..2).find_map(|seat| Some((seat, seats[seat].poll_output()?))) {
//!     match output {
//!         Output::Send(link, message) => seats[1 - from].handle_message(link, message, now),
//!         Output::Event(event) if from == 0 => situation.apply(&event),
//!         Output::Event(_) | Output::Close(_) => {}
//!     }
//! }
//! assert!(situation.is_playing());
//! ```

#![warn(unreachable_pub)]

mod absence;
mod admission;
mod audience;
mod chat;
mod computer;
mod countdown;
mod delay;
mod dialer;
mod event;
mod leaving;
mod lobby;
mod local;
mod machine;
mod problem;
mod queue;
mod relay_task;
mod replica;
mod seat;
mod seat_fetch;
mod situation;
mod spectator;
mod store;
mod throttle;
mod view;

pub use absence::{AWAY_LIMIT, Absence, UNTIMED_AWAY_LIMIT};
pub use admission::Admission;
pub use audience::{Audience, AudienceOutput};
pub use chat::{CHAT_LIMIT, HeldChat};
pub use computer::{ChatLink, ChatSeat, Computer, Decision, EngineFault, Poll};
pub use countdown::Countdown;
pub use delay::Delay;
pub use dialer::{Callee, DeliveryCause, Dialer, DialerOptions, Goal, OpenedRoom, OutgoingCall, ReturnPath};
pub use event::{
    Ask, AskState, BoardPurpose, Change, ChatLine, Command, Event, Invitation, Knock, LobbyCommand, Presence,
    QueueCommand, QueueView, Queued, SharedReview, Speaker, Watcher, WebReach,
};
pub use leaving::Leaving;
pub use local::Local;
pub use machine::{LinkId, Machine, Output, Peer, Profile};
pub use problem::Problem;
pub use queue::{KeptQueue, QueueOutput, SavedLine, ViewerQueue, remember};
pub use relay_task::RelayTask;
pub use seat::Session;
pub use situation::{LobbySituation, OpenOffer, Situation};
pub use spectator::Spectator;
pub use store::{AppendFile, Damage, Holder, Nowhere, Record, RecordName, Route, Saved, SideFile, Store, StoreError};
pub use throttle::Throttle;
pub use view::MatchView;
