//! A store for a player who has no disk, and so cannot come back to a match.

use std::{
    io,
    path::{Path, PathBuf},
};

use super::{AppendFile, RecordName, SideFile, Store, StoreError};

/// Keeps nothing. Leaving a match that is kept here concedes it.
pub struct Nowhere;

impl Store for Nowhere {
    fn create(&mut self, _: &RecordName, _: &[u8]) -> Result<Box<dyn AppendFile>, StoreError> {
        Ok(Box::new(Self))
    }

    fn keep(&mut self, _: &RecordName, _: &[u8]) -> Result<PathBuf, StoreError> {
        Ok(PathBuf::new())
    }

    fn save_side_file(&mut self, _: &RecordName, _: &SideFile) -> Result<(), StoreError> {
        Ok(())
    }

    fn is_lasting(&self) -> bool {
        false
    }
}

impl AppendFile for Nowhere {
    fn append(&mut self, _: &[u8]) -> io::Result<()> {
        Ok(())
    }

    fn truncate(&mut self, _: u64) -> io::Result<()> {
        Ok(())
    }

    fn path(&self) -> &Path {
        Path::new("")
    }
}
