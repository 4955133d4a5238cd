//! A host's lines of viewers, one for each route. They lie beside the matches.

use std::{
    fs::{self, File, TryLockError},
    path::{Path, PathBuf},
    time::Duration,
};

use visavis_session::{SavedLine, StoreError};
use visavis_table::{decode, encode};

use super::{Folder, Writing, write_atomically};

const ENDING: &str = "queue";
const HEADER: &[u8] = b"visavis line\n\x01\x00";

/// A line that a crash has left open for longer belongs to another stream.
const OPEN_TIME: Duration = Duration::from_secs(12 * 60 * 60);

/// Nobody else hosts that line from this folder until it is dropped.
pub(crate) struct LineClaim(#[expect(dead_code, reason = "it holds the lock")] File);

impl Folder {
    /// The line at this relay, or else the direct one. None if it is missing or damaged.
    pub(crate) fn line(&self, relay: Option<&str>) -> Option<SavedLine> {
        read(&self.line_path(relay, ENDING)).filter(|line| line.relay.as_deref() == relay)
    }

    /// Those that a crash has left open, the newest first.
    pub(crate) fn open_lines(&self) -> Vec<SavedLine> {
        let files = fs::read_dir(self.root()).into_iter().flatten().flatten().map(|file| file.path());
        let mut paths: Vec<PathBuf> = files.filter(|path| path.extension().is_some_and(|it| it == ENDING)).collect();
        paths.sort_by_key(|path| std::cmp::Reverse(path.metadata().and_then(|file| file.modified()).ok()));
        paths.iter().filter_map(|path| read(path)).filter(|line| !line.is_over).collect()
    }

    pub(crate) fn claim_line(&self, relay: Option<&str>) -> Result<LineClaim, StoreError> {
        let path = self.line_path(relay, "lock");
        if !path.exists() {
            // If it fails because another copy was faster, the file is there all the same.
            let _ = write_atomically(&path, &[], Writing::New);
        }
        let file = File::options().write(true).open(&path).map_err(|error| StoreError::write(&path, &error))?;
        match file.try_lock() {
            Ok(()) => Ok(LineClaim(file)),
            Err(TryLockError::WouldBlock) => Err(StoreError::OpenElsewhere),
            Err(TryLockError::Error(error)) => Err(StoreError::write(&path, &error)),
        }
    }

    pub(super) fn write_line(&self, line: &SavedLine) -> Result<(), StoreError> {
        let path = self.line_path(line.relay.as_deref(), ENDING);
        let bytes = [HEADER, &encode(line)].concat();
        write_atomically(&path, &bytes, Writing::Replacement).map_err(|error| StoreError::write(&path, &error))
    }

    fn line_path(&self, relay: Option<&str>, ending: &str) -> PathBuf {
        let fit = |letter: char| if letter.is_ascii_alphanumeric() { letter } else { '-' };
        let route = relay.map_or("direct".to_owned(), |relay| relay.chars().take(100).map(fit).collect());
        self.root().join(format!("line-{route}.{ending}"))
    }
}

fn read(path: &Path) -> Option<SavedLine> {
    let mut line: SavedLine = decode(fs::read(path).ok()?.strip_prefix(HEADER)?)?;
    let age = path.metadata().and_then(|file| file.modified()).ok()?.elapsed().unwrap_or_default();
    line.is_over |= age > OPEN_TIME;
    Some(line)
}
