//! The relay: a place where players meet, and one more replica that checks their logs and keeps time.
//!
//! A **gateway** admits links, each **room** owns one match and its links, the **lobby** owns people, seeks and
//! tables, and **storage** owns the database. They talk only in [`Mail`]. The first three make up a [`Relay`], which
//! does no I/O. [`serve`] drives one with real links, and a test can do so in pretend time:
//!
//! ```
//! use visavis_protocol::{FromLobby, Message, Query, Request, ToLobby};
//! use visavis_relay::{Call, Config, Output, Relay, Storage, WallTime};
//! use visavis_table::{Identity, Timestamp};
//!
//! let now = WallTime(Timestamp(0));
//! let mut storage = Storage::in_memory()?;
//! let mut relay = Relay::new(Config::new(Identity::from_secret([9; 32]), [0; 32]), &storage.load()?);
//!
//! let key = Identity::from_secret([1; 32]).public();
//! let request = Request::Enter { name: "Ada".parse()?, insist: false };
//! let ada = relay.handle_call(Call::new(key, "127.0.0.1:1".parse()?, request), now);
//! let history = ToLobby::List(Query::History { filter: Default::default(), page: 0 });
//! relay.handle_message(ada, Message::from(history), now);
//!
//! let mut news = Vec::new();
//! while let Some(output) = relay.poll_output() {
//!     match output {
//!         Output::Send(_, Message::FromLobby(item)) => news.push(*item),
//!         Output::Store(job) => {
//!             for mail in storage.carry_out(vec![job], now)? {
//!                 relay.handle_mail(mail, now);
//!             }
//!         }
//!         _ => {}
//!     }
//! }
//! use FromLobby::{Club, Done, Greeted, Listed, You};
//! assert!(matches!(news[..], [You(_), Club(_), Greeted, Listed(_), Done]));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

// What the parts have in common.
mod awake_time;
mod config;
mod mail;
mod operator;
mod people;
mod rating;
mod strain;
mod throttles;
mod tick;
mod tournament;
mod wall_time;

// The parts, and what carries the mail between the first three.
mod gateway;
mod lobby;
mod rooms;
mod storage;
mod switchboard;

// The edge.
mod event_log;
mod log_queue;
mod pages;
mod passwords;
mod public_pages;
mod server;
mod telnet;
mod timings;

pub use config::{Capacity, Config};
pub use log_queue::LogQueue;
pub use mail::{Call, Job, LoadedState, LogEvent, Mail, Output, PairingWork, PasswordWork};
pub use operator::{Order, OrderError, Overview, Subject};
pub use server::{Options, RelayError, serve};
pub use storage::{Storage, StorageError};
pub use switchboard::Relay;
pub use tournament::{Entrant, Tournament};
pub use wall_time::WallTime;
