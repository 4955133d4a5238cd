//! One seat or spectator of a match: commands in, events out.
//!
//! [`Client`] runs everything on a thread of its own. Underneath, each [`Machine`] does no network
//! I/O and is handed the time, so tests can run whole matches in pretend time.

#![warn(unreachable_pub)]

mod absence;
mod chat;
mod computer;
mod delay;
mod driver;
mod event;
mod lobby;
mod local;
mod machine;
mod problem;
mod replica;
mod session;
mod situation;
mod spectator;
mod store;
mod throttle;
mod time;
mod view;

pub use absence::{AWAY_LIMIT, Absence};
pub use chat::{CHAT_LIMIT, HeldChat};
pub use computer::{Computer, Decision, EngineFault};
pub use delay::Delay;
pub use driver::{Bind, Client, Doorbell, Errand, Hatch, Network, Plan, Remote, Ring, Scope};
pub use event::{
    Ask, AskState, Change, ChatLine, Command, Event, Invitation, Knock, LobbyCommand, Outing, Presence, Speaker,
    Watcher,
};
pub use machine::{LinkId, Machine, Output, Profile};
pub use problem::Problem;
pub use session::Session;
pub use situation::{LobbySituation, OpenOffer, Situation};
pub use spectator::Spectator;
pub use store::{
    Damage, Folder, Holder, Listing, PastOpponent, Record, RecordName, Route, Saved, SideFile, Store, StoreError, Tape,
    Writing, open_key, write_atomically,
};
pub use throttle::Throttle;
pub use time::now;
pub use view::MatchView;
