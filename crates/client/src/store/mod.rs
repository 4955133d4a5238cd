//! The player's data folder.

mod attachment;
mod disk;
mod folder;
mod key;
mod lines;
mod opponents;
mod sync;

pub use attachment::Attachment;
pub use disk::{Writing, write_atomically};
pub use folder::{Folder, Listing};
pub use key::open_key;
pub(crate) use lines::LineClaim;
pub use opponents::PastOpponent;
pub use sync::sync_file;
