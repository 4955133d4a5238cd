//! Other programs' game files: move lists, SGF, Piskvork, GGF, PGN, WTHOR, RenjuNet, boards as text, and apps' exports.
//!
//! Every game is replayed by the rules as it is read. Whatever is left out or assumed on the way is in its
//! [`Record::notes`]. docs/formats.md says what each format keeps.
//!
//! ```
//! use visavis_records::{Format, Hints, read_text, write};
//!
//! let record = read_text("f5d6c3", &Hints::default())?.remove(0)?;
//! assert!(write(&[record], Format::Sgf)?.contains(";B[f5];W[d6];B[c3]"));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

#![warn(unreachable_pub)]

mod encoding;
mod error;
mod foreign;
mod ggf;
mod hints;
mod json;
mod links;
mod list;
mod note;
mod pasted;
mod playok;
mod position;
mod psq;
mod read;
mod record;
mod replay;
mod rif;
mod rule;
mod score_sheet;
mod sensei;
mod sgf;
mod splitting;
mod tags;
mod text;
mod tree;
mod variations;
mod write;
mod wthor;

pub use encoding::{Decoded, decode};
pub use error::{ExportObstacle, FileError, GameError, MoveFault, RecordFault, Unsupported, WriteError};
pub use hints::Hints;
pub use note::ReadingNote;
pub use read::{read_file, read_file_with_progress, read_text};
pub use record::Record;
pub use write::{Format, write};

/// One game of a file. A bad game does not stop the rest.
pub type ReadGame = Result<Record, GameError>;

/// Enough for [`MAX_GAMES`] games in RenjuNet's XML.
pub const MAX_FILE_BYTES: u64 = 128 << 20;
/// A game takes far more memory than the few bytes that can spell it.
pub const MAX_GAMES: usize = 250_000;
/// How much text is searched for moves among other words.
pub const MAX_SEARCHED_BYTES: usize = 16 << 20;
/// How deep the variations inside a game may be nested.
pub const MAX_NESTING: usize = 2_000;
/// How many moves, comments and brackets of a game's variations are kept.
const MAX_TREE: usize = 50_000;
