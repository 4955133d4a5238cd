//! The page: the same machines as in the window, driven over a WebSocket and drawn as HTML.
//!
//! An [`App`] runs in a worker and does no I/O. assets/page hands it what happens, and carries out its [`Effect`]s.
//!
//! ```
//! use visavis_table::Timestamp;
//! use visavis_browser::{App, Effect, Start};
//!
//! let start = Start { url: "http://192.0.2.1:5556/".to_owned(), languages: vec!["de".to_owned()], ..Start::default() };
//! let mut app = App::new(start, Timestamp(0))?;
//! let effects: Vec<Effect> = std::iter::from_fn(|| app.poll_effect()).collect();
//! assert!(effects.iter().any(|effect| matches!(effect, Effect::Show(frame) if frame.language == "de")));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

#![warn(unreachable_pub)]

mod action;
mod app;
mod driver;
mod effect;
mod glance;
mod screens;
mod settings;
mod state;
mod store;
mod study;

pub use app::{App, LocalTime, Start};
pub use driver::SocketNews;
pub use effect::{Effect, Frame, HistoryEntry, Write};
pub use screens::{OverlayOptions, draw_overlay};
pub use study::{ComputerJob, DeskOutput, StudyDesk};
