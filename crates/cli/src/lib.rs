//! Vis-à-vis without its window: the command line, the data folder, and play in a terminal.
//!
//! ```
//! use visavis_cli::{DataDir, Settings};
//!
//! let folder = tempfile::tempdir()?;
//! let data = DataDir::open(Some(folder.path().to_owned()))?;
//! Settings::save_name(&data, &"Ada".parse()?)?;
//! assert_eq!(Settings::load(&data)?.name, Some("Ada".parse()?));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

#![warn(unreachable_pub)]

mod analyst;
mod cli;
mod data;
mod dispatch;
mod engine;
mod error;
mod game_file;
mod game_index;
mod inspect;
mod json;
mod last_setups;
mod launch;
mod nearby;
mod opponent;
mod overlay;
mod preferences;
mod progress;
mod puzzles;
mod report;
mod scores;
mod secrets;
mod settings;
mod streamer_mode;
mod terminal;
mod text_file;
mod window_size;

pub use analyst::Analyst;
pub use data::{DataDir, documents_folder};
pub use dispatch::run;
pub use error::AppError;
pub use game_file::{GameFile, OpenError};
pub use game_index::{GameIndex, IndexedGame, Standing, Summary};
pub use last_setups::LastSetups;
pub use launch::{Intent, Launch, plan_visit};
pub use opponent::{Tempo, engine_name};
pub use overlay::{Airing, Focus, Logo, Overlay, Serving};
pub use preferences::{Animation, KeyColor, Language, Preferences, StreamLayout, Theme};
pub use report::Reporter;
pub use scores::{HighScore, HighScores, Placing};
pub use secrets::Secrets;
pub use settings::Settings;
pub use streamer_mode::Routed;
