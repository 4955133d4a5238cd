//! Runs the machines of `visavis-session` over real links, files and time.
//!
//! A [`Client`] has a thread of its own: commands go in, and events come out.
//!
//! ```
//! use visavis_client::{Client, Folder, Network, Plan, open_key};
//! use visavis_rules::Variant;
//! use visavis_session::{Change, Command, Event, Profile};
//! use visavis_table::Setup;
//!
//! let data = tempfile::tempdir()?;
//! let profile = Profile { identity: open_key(&data.path().join("key"))?, name: "Ada".parse()? };
//! let plan = Plan::Local(Setup::new(Variant::TicTacToe), ["Ada".parse()?, "Mei".parse()?]);
//! let (sender, events) = std::sync::mpsc::channel();
//! let sink = move |event| drop(sender.send(event));
//! let client = Client::start(plan, profile, Folder::new(data.path().into()), Network::default(), sink);
//! assert!(matches!(events.recv()?, Event::Match(Change::Started, _)));
//! client.send(Command::Leave);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

#![warn(unreachable_pub)]

mod driver;
mod store;
mod time;

pub use driver::{Bind, Client, Network, PipeOpener, Plan, RematchListener, RematchRequest, Remote, Scope};
pub use store::sync_file;
pub use store::{Attachment, Folder, Listing, PastOpponent, Writing, open_key, write_atomically};
pub use time::now;
