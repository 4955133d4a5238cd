//! The data folder: its lock, the key and the database.

use std::{
    fs::{self, File},
    io,
    path::{Path, PathBuf},
};

use directories::ProjectDirs;
use visavis_client::{Writing, open_key, write_atomically};
use visavis_session::StoreError;
use visavis_table::Identity;

use super::RelayError;
use crate::storage::{Archive, Storage};

pub(super) const KEY: &str = "identity.key";
pub(super) const DATABASE: &str = "relay.sqlite";
pub(super) const LOCK: &str = "relay.lock";

/// Without a path it is the user's own.
pub(super) fn locate(path: Option<PathBuf>) -> Result<PathBuf, RelayError> {
    let own = || Some(ProjectDirs::from("", "", "visavis-relay")?.data_dir().to_owned());
    path.or_else(own).ok_or(RelayError::NoHome)
}

/// No other relay can use the folder while this lives. Two with one key could rule twice on one match.
pub(super) struct DataFolder {
    path: PathBuf,
    _lock: File,
}

impl DataFolder {
    pub(super) fn lock(path: Option<PathBuf>) -> Result<Self, RelayError> {
        let path = locate(path)?;
        let lock = fs::create_dir_all(&path).and_then(|()| File::create(path.join(LOCK)));
        let lock = lock.map_err(|error| StoreError::write(&path, &error))?;
        if lock.try_lock().is_err() {
            return Err(RelayError::FolderInUse(path));
        }
        Ok(Self { path, _lock: lock })
    }

    pub(super) fn path(&self) -> &Path {
        &self.path
    }

    pub(super) fn open_archive(&self) -> Result<Archive, RelayError> {
        Ok(Archive::open(&self.path.join(DATABASE))?)
    }

    /// A new key is made only for a database in which nothing depends on the old one.
    pub(super) fn open(&self) -> Result<(Identity, Storage), RelayError> {
        let mut storage = self.open_storage()?;
        let has_matches = storage.has_matches()?;
        if has_matches && !self.path.join(KEY).exists() {
            return Err(RelayError::MissingKey(self.path.clone()));
        }
        let identity = open_key(&self.path.join(KEY))?;
        if has_matches && storage.expected_key().is_some_and(|expected| expected != identity.public()) {
            return Err(RelayError::WrongKey(self.path.clone()));
        }
        storage.record_key(identity.public())?;
        // From here on, a copy from an earlier run does not fit the write-ahead log, and so is known as a copy.
        storage.checkpoint()?;
        Ok((identity, storage))
    }

    /// Goes on with the key that is there, or with a new one. Gives the number of matches that cannot be finished.
    pub(super) fn give_up_key(&self) -> Result<u32, RelayError> {
        if !self.path.join(DATABASE).exists() {
            return Err(RelayError::NoKeyIsLost(self.path.clone()));
        }
        match self.open() {
            Err(RelayError::MissingKey(_) | RelayError::WrongKey(_)) => {}
            Err(error) => return Err(error),
            Ok(_) => return Err(RelayError::NoKeyIsLost(self.path.clone())),
        }
        let key = open_key(&self.path.join(KEY))?.public();
        let given_up = self.open_storage()?.replace_key(key)?;
        self.give_files_to_owner().map_err(|error| StoreError::write(&self.path, &error))?;
        Ok(given_up)
    }

    /// The service runs as a user of its own, who could not read what `sudo` has written.
    #[cfg(unix)]
    pub(super) fn give_files_to_owner(&self) -> io::Result<()> {
        use std::os::unix::fs::{MetadataExt, lchown};
        let owner = fs::metadata(&self.path)?;
        for path in [KEY, DATABASE, LOCK].map(|name| self.path.join(name)) {
            // Only root may give a file away, and anybody else has written where they are allowed to.
            match lchown(path, Some(owner.uid()), Some(owner.gid())) {
                Err(error) if error.kind() != io::ErrorKind::PermissionDenied => return Err(error),
                _ => {}
            }
        }
        Ok(())
    }

    #[cfg(not(unix))]
    pub(super) fn give_files_to_owner(&self) -> io::Result<()> {
        Ok(())
    }

    fn open_storage(&self) -> Result<Storage, RelayError> {
        let path = self.path.join(DATABASE);
        // It holds password hashes, so only its owner may read it. SQLite gives its side files the same mode.
        if !path.exists() {
            write_atomically(&path, &[], Writing::New).map_err(|error| StoreError::write(&path, &error))?;
        }
        Ok(Storage::open(&path)?)
    }
}
