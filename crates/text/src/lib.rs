//! Boards, commands and events as plain text, for a terminal.

#![warn(unreachable_pub)]

mod board;
mod console;
mod encoding;
mod help;
mod input;
mod invitation;
mod lobby;
mod narration;
mod options;

pub use board::{board_rows, draw_position};
pub use console::{Console, Line, Question};
pub use encoding::decode_text;
pub use input::{Input, InputError};
pub use narration::{
    describe_obstacle, describe_outcome, describe_setup, draw_match, list_blocked, list_spectators, side_name,
};
pub use options::{GameArgs, MatchArgs, UsageError};
