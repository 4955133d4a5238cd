//! Vis-à-vis without its window: the command line, the data folder, and play in a terminal.

#![warn(unreachable_pub)]

mod cli;
mod data;
mod discretion;
mod dispatch;
mod engine;
mod error;
mod game_file;
mod inspect;
mod json;
mod launch;
mod nearby;
mod opponent;
mod overlay;
mod preferences;
mod report;
mod review;
mod scores;
mod settings;
mod study;
mod terminal;
mod text_file;

pub use data::{DataDir, documents_folder};
pub use discretion::{Routed, secrets_in};
pub use dispatch::run;
pub use error::AppError;
pub use game_file::{GameFile, OpenError};
pub use launch::{Intent, Launch, plan_visit};
pub use opponent::{Tempo, engine_name};
pub use overlay::{Overlay, Serving};
pub use preferences::{Animation, KeyColor, Language, Preferences, StreamLayout, Theme};
pub use report::Reporter;
pub use review::{Analyst, HINT_TIME, Mistake};
pub use scores::{HighScore, HighScores, Placing};
pub use settings::Settings;
pub use study::Study;
