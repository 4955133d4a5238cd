//! Vis-à-vis without its window: the command line, the data folder, and play in a terminal.

mod cli;
mod data;
mod discretion;
mod error;
mod inspect;
mod json;
mod launch;
mod nearby;
mod overlay;
mod preferences;
mod report;
mod scores;
mod settings;
mod terminal;
mod text_file;

pub use data::DataDir;
pub use discretion::{Routed, secrets_in};
pub use error::AppError;
pub use launch::{Intent, Launch, plan_visit, run};
pub use overlay::{Overlay, Serving};
pub use preferences::{Animation, KeyColor, Language, Preferences, StreamLayout, Theme};
pub use report::Reporter;
pub use scores::{HighScore, HighScores, Placing};
pub use settings::Settings;
