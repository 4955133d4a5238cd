//! Saved matches as files in one folder.

use std::{
    fs::{self, File, Metadata, TryLockError},
    io::Read,
    path::{Path, PathBuf},
    time::Duration,
};

use visavis_session::{AppendFile, Damage, Holder, Record, RecordName, Saved, SavedLine, SideFile, Store, StoreError};
use visavis_table::{decode, encode};

use super::{Attachment, Writing, disk::LockedFile, write_atomically};

const RECORD: &str = "visavis";
const SIDE_FILE: &str = "private";
const SIDE_FILE_HEADER: &[u8] = b"visavis private\n\x01\x00";

/// Above the size of a full log, so that a wrong file is refused and not read into memory.
const MAX_RECORD: u64 = 8 << 20;

/// For how long a result that never reached the opponent is offered for delivery.
const DELIVERY_TIME: Duration = Duration::from_secs(7 * 24 * 60 * 60);

#[derive(Clone, Debug)]
pub struct Folder(PathBuf);

#[derive(Clone, Debug)]
pub struct Listing {
    pub name: RecordName,
    pub path: PathBuf,
    pub record: Result<Record, StoreError>,
}

impl Listing {
    fn is_finished(&self) -> bool {
        self.record.as_ref().is_ok_and(|record| record.table.due().is_none())
    }
}

impl Folder {
    pub fn new(path: PathBuf) -> Self {
        Self(path)
    }

    /// Reads and checks a saved match anywhere, without changing it.
    pub fn read(path: &Path) -> Result<Record, StoreError> {
        let file = File::open(path).map_err(|error| StoreError::read(path, &error))?;
        Record::parse(&read_all(&file, path)?).map_err(|damage| StoreError::Damaged { path: path.to_owned(), damage })
    }

    /// Every match, the most recently played first. Each is read when the iterator gets to it.
    pub fn list(&self) -> impl Iterator<Item = Listing> + '_ {
        self.names().into_iter().map(|name| self.listing(name))
    }

    /// The matches to carry on with that are not open elsewhere, the most recently played first:
    /// those that are unfinished or damaged, and then those whose result has yet to reach the opponent.
    pub fn unsettled(&self) -> Vec<Listing> {
        let mut unsettled = Vec::new();
        for name in self.names().into_iter().filter(|name| name.holder() != Holder::Spectator) {
            let side_file = self.side_file(&name);
            if side_file.as_ref().is_some_and(|side_file| side_file.settled) || self.is_open(&name) {
                continue;
            }
            let listing = self.listing(name);
            let age =
                listing.path.metadata().and_then(|file| file.modified()).map(|at| at.elapsed().unwrap_or_default());
            let deliverable = side_file.is_some()
                && listing.name.holder().seat().is_some()
                && age.is_ok_and(|age| age < DELIVERY_TIME);
            if deliverable || !listing.is_finished() {
                unsettled.push(listing);
            }
        }
        unsettled.sort_by_key(Listing::is_finished);
        unsettled
    }

    /// Opens a match for carrying on, and locks it.
    pub fn open(&self, name: &RecordName) -> Result<Saved, StoreError> {
        let path = self.path(name, RECORD);
        let locked = LockedFile::open(&path).map_err(|error| match error {
            TryLockError::WouldBlock => StoreError::OpenElsewhere,
            TryLockError::Error(error) => StoreError::read(&path, &error),
        })?;
        let bytes = read_all(&locked.file, &path)?;
        Saved::open(Box::new(locked), &bytes)
    }

    /// Removes a match and all that lies beside it, unless it is being played.
    pub fn delete(&self, name: &RecordName) -> Result<(), StoreError> {
        if self.is_open(name) {
            return Err(StoreError::OpenElsewhere);
        }
        let path = self.path(name, RECORD);
        fs::remove_file(&path).map_err(|error| StoreError::write(&path, &error))?;
        for rest in Attachment::ALL.map(|it| it.path(&path)).into_iter().chain([self.path(name, SIDE_FILE)]) {
            let _ = fs::remove_file(rest);
        }
        Ok(())
    }

    /// None if it is missing or damaged. The match then needs a fresh invite, and no more.
    pub fn side_file(&self, name: &RecordName) -> Option<SideFile> {
        decode(fs::read(self.path(name, SIDE_FILE)).ok()?.strip_prefix(SIDE_FILE_HEADER)?)
    }

    fn is_open(&self, name: &RecordName) -> bool {
        matches!(LockedFile::open(&self.path(name, RECORD)), Err(TryLockError::WouldBlock))
    }

    /// Reads and checks one match.
    pub fn listing(&self, name: RecordName) -> Listing {
        let path = self.path(&name, RECORD);
        Listing { name, record: Self::read(&path), path }
    }

    /// Every match with its file's size and time, the most recently played first. None is read.
    pub fn files(&self) -> Vec<(RecordName, Metadata)> {
        let entries = fs::read_dir(&self.0).into_iter().flatten().flatten();
        let mut files: Vec<_> = entries
            .filter_map(|file| {
                let name = RecordName::from_stem(file.file_name().to_str()?.strip_suffix(RECORD)?.strip_suffix('.')?);
                Some((name, file.metadata().ok()?))
            })
            .collect();
        files.sort_by_key(|(_, metadata)| std::cmp::Reverse(metadata.modified().ok()));
        files
    }

    pub(super) fn names(&self) -> Vec<RecordName> {
        self.files().into_iter().map(|(name, _)| name).collect()
    }

    pub(super) fn is_from_line(&self, name: &RecordName) -> bool {
        Attachment::FromLine.path(&self.path(name, RECORD)).exists()
    }

    pub(super) fn root(&self) -> &Path {
        &self.0
    }

    fn path(&self, name: &RecordName, ending: &str) -> PathBuf {
        self.0.join(format!("{}.{ending}", name.as_str()))
    }
}

fn read_all(file: &File, path: &Path) -> Result<Vec<u8>, StoreError> {
    let mut bytes = Vec::new();
    file.take(MAX_RECORD + 1).read_to_end(&mut bytes).map_err(|error| StoreError::read(path, &error))?;
    if bytes.len() as u64 > MAX_RECORD {
        return Err(StoreError::Damaged { path: path.to_owned(), damage: Damage::NotAMatch });
    }
    Ok(bytes)
}

impl Store for Folder {
    fn create(&mut self, name: &RecordName, bytes: &[u8]) -> Result<Box<dyn AppendFile>, StoreError> {
        let path = self.path(name, RECORD);
        Ok(Box::new(LockedFile::create(&path, bytes).map_err(|error| StoreError::write(&path, &error))?))
    }

    fn keep(&mut self, name: &RecordName, bytes: &[u8]) -> Result<PathBuf, StoreError> {
        let path = self.path(name, RECORD);
        write_atomically(&path, bytes, Writing::Replacement).map_err(|error| StoreError::write(&path, &error))?;
        Ok(path)
    }

    fn save_line(&mut self, line: &SavedLine) -> Result<(), StoreError> {
        self.write_line(line)
    }

    fn save_side_file(&mut self, name: &RecordName, side_file: &SideFile) -> Result<(), StoreError> {
        let path = self.path(name, SIDE_FILE);
        let bytes = [SIDE_FILE_HEADER, &encode(side_file)].concat();
        write_atomically(&path, &bytes, Writing::Replacement).map_err(|error| StoreError::write(&path, &error))
    }
}
