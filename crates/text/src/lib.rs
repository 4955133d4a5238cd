//! Boards, commands and events as plain text, for a terminal.

mod board;
mod help;
mod input;
mod narration;

pub use board::{board_rows, draw_position};
pub use help::help;
pub use input::{Input, InputError, interpret};
pub use narration::{describe_outcome, describe_setup, draw_match, narrate, side_name};
