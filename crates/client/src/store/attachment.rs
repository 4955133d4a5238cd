//! Small private files that lie beside a saved match, and are deleted with it.

use std::{
    fs,
    path::{Path, PathBuf},
};

use visavis_session::StoreError;

use super::{Writing, write_atomically};

/// What a front end keeps about a match.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Attachment {
    Chat,
    /// Empty. It is there if the player has asked for a hint.
    Hinted,
    /// Empty. It is there if the players have met in a host's line of viewers.
    FromLine,
}

impl Attachment {
    pub(super) const ALL: [Self; 3] = [Self::Chat, Self::Hinted, Self::FromLine];

    pub(super) fn path(self, record: &Path) -> PathBuf {
        record.with_extension(match self {
            Self::Chat => "chat",
            Self::Hinted => "hinted",
            Self::FromLine => "line",
        })
    }

    /// `record` is the match's file.
    pub fn read(self, record: &Path) -> Option<Vec<u8>> {
        fs::read(self.path(record)).ok()
    }

    pub fn write(self, record: &Path, bytes: &[u8]) -> Result<(), StoreError> {
        let path = self.path(record);
        write_atomically(&path, bytes, Writing::Replacement).map_err(|error| StoreError::write(&path, &error))
    }
}
