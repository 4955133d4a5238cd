//! Boards, commands and events as plain text, for a terminal.
//!
//! ```
//! use visavis_rules::{Game, Variant};
//! use visavis_console::{draw_position, read_lines};
//!
//! let mut game = Game::new(Variant::TicTacToe)?;
//! for line in read_lines("a1\r\nb2\r\n".as_bytes()) {
//!     game.play_list(&line.text)?;
//! }
//! assert_eq!(draw_position(&game, None), "    a b c\n 1  x . .\n 2  . o .\n 3  . . .");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

#![warn(unreachable_pub)]

mod board;
mod console;
mod help;
mod input;
mod invitation;
pub mod json;
mod lines;
mod lobby_lists;
mod lobby_news;
mod lobby_options;
mod narration;
mod options;
mod queue;
mod viewers;
mod votes;
mod wording;

pub use board::draw_position;
pub use console::{Access, Console, Question};
pub use input::{Input, InputError};
pub use lines::{BoundedLine, LineBuffer, MAX_LINE, decode_text, read_lines};
pub use lobby_lists::{describe_progress, describe_score, tie_break_name};
pub use narration::{describe_outcome, draw_match, list_blocked, list_spectators, side_name};
pub use options::{GameArgs, MatchArgs, UsageError};
pub use wording::{board_rows, describe_obstacle, describe_setup};
