//! What each screen shows, and what its controls do. The window and the page draw it.
//!
//! Nothing here uses a toolkit, does I/O or reads a clock.
//!
//! ```
//! use visavis_view::{Cause, Scene};
//! use visavis_rules::{Game, Variant};
//!
//! let mut game = Game::new(Variant::Reversi)?;
//! let Scene::Board(board) = Scene::of_game(&game, None) else { return Err("not a board".into()) };
//! assert_eq!(board.possible_moves().len(), 4);
//!
//! game.play_list("e6 f4 e3 f6 g5 d6 e7 f5 c5")?;
//! let outcome = game.outcome().ok_or("not over")?;
//! assert_eq!(Cause::new(&game, &outcome), Cause::Count { high: 13, low: 0 });
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

#![warn(unreachable_pub)]

pub mod broadcast;
mod call;
mod chat_log;
mod control;
mod cue;
mod emote;
pub mod game;
pub mod lobby;
mod moves;
mod persona;
mod pictures;
mod players;
mod premove;
mod presets;
mod progress;
mod qr;
mod result;
mod scene;
mod show;
mod speech;
mod standings;
mod synth;
mod wording;

pub use call::{call_for_player, title};
pub use chat_log::{ChatEntry, ChatLog};
pub use control::{Control, Emphasis};
pub use cue::{Cue, LowTimeWarning};
pub use emote::{Emote, Emotes};
pub use moves::{MoveCell, MoveLabel, MoveRow, match_rows, move_number, move_rows};
pub use persona::{Patch, Persona};
pub use pictures::{Picture, illustrations, portrait};
pub use players::{ClockFace, PlayerCard};
pub use premove::Premove;
pub use presets::{DELAYS, Leeway, PRESETS};
pub use progress::{PositionCode, Progress, ProgressEntry, PuzzleResult, day_of};
pub use qr::Qr;
pub use result::{Cause, CountOut, Deadline, Headline, Ruled, SeriesStanding, counts};
pub use scene::{BoardScene, DiceScene, Scene, ScoredTurn, SheetCell};
pub use show::{BoardLook, CELEBRATION_TIME, Meeting};
pub use speech::{spoken, spoken_point};
pub use standings::{describe_cell, describe_points};
pub use wording::{countdown_text, reason_text, verdict_text};
