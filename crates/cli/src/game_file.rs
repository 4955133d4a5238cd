//! Opening whatever file holds games: a saved match, or another program's record.

use std::path::{Path, PathBuf};

use visavis_analysis::Study;
use visavis_client::Folder;
use visavis_records::{FileError, Hints, ReadGame};
use visavis_session::{Damage, Holder, MatchView, StoreError};

pub enum GameFile {
    Match(Box<MatchView>),
    Records(Vec<ReadGame>),
}

#[derive(Debug, thiserror::Error)]
pub enum OpenError {
    #[error(transparent)]
    Match(StoreError),
    #[error("{0:?} cannot be opened: {1}")]
    Records(PathBuf, FileError),
}

impl GameFile {
    pub fn open(path: &Path, hints: &Hints) -> Result<Self, OpenError> {
        Self::open_with_progress(path, hints, |_| {})
    }

    /// After each game of another program's file, `progress` is told how many have been read.
    pub fn open_with_progress(path: &Path, hints: &Hints, progress: impl FnMut(usize)) -> Result<Self, OpenError> {
        let named_as_match = path.extension().is_some_and(|ending| ending.eq_ignore_ascii_case("visavis"));
        // Opening a pipe can wait forever, and the other reader refuses those.
        match path.is_file().then(|| Folder::read(path)) {
            Some(Ok(saved)) => Ok(Self::Match(Box::new(MatchView::new(&saved.table, Holder::Spectator, None)))),
            Some(Err(error @ StoreError::Damaged { .. }))
                if named_as_match || !matches!(error, StoreError::Damaged { damage: Damage::NotAMatch, .. }) =>
            {
                Err(OpenError::Match(error))
            }
            _ => visavis_records::read_file_with_progress(path, hints, progress)
                .map(Self::Records)
                .map_err(|error| OpenError::Records(path.to_owned(), error)),
        }
    }

    pub(crate) fn into_entries(self) -> Vec<ReadGame> {
        match self {
            Self::Match(view) => vec![Ok(Study::from(&*view).record().clone())],
            Self::Records(entries) => entries,
        }
    }
}
