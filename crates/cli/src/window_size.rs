//! The size that the window had last.

use std::fs;

use visavis_client::{Writing, write_atomically};
use visavis_session::StoreError;
use visavis_table::{decode, encode};

use crate::{AppError, DataDir};

const FILE: &str = "window.bin";

/// No graphics driver refuses a side of this length.
const LONGEST_SIDE: u32 = 4096;

impl DataDir {
    /// In logical pixels. A file that cannot be read costs only the size.
    pub fn window_size(&self) -> Option<[u32; 2]> {
        let size: [u32; 2] = decode(&fs::read(self.file(FILE)).ok()?)?;
        Some(size.map(|side| side.min(LONGEST_SIDE)))
    }

    pub fn save_window_size(&self, size: [u32; 2]) -> Result<(), AppError> {
        let path = self.file(FILE);
        write_atomically(&path, &encode(&size), Writing::Replacement)
            .map_err(|error| StoreError::write(&path, &error).into())
    }
}
