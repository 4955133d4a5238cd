//! The data folder: its lock, the key and the database.

use std::{
    fs::{self, File},
    path::{Path, PathBuf},
};

use directories::ProjectDirs;
use visavis_client::{StoreError, Writing, open_key, write_atomically};
use visavis_table::Identity;

use super::RelayError;
use crate::storage::Storage;

/// No other relay can use the folder while this lives. Two with one key could rule twice on one match.
pub(super) struct DataFolder {
    path: PathBuf,
    _lock: File,
}

impl DataFolder {
    /// Without a path it is the user's own.
    pub(super) fn lock(path: Option<PathBuf>) -> Result<Self, RelayError> {
        let path = match path {
            Some(path) => path,
            None => ProjectDirs::from("", "", "visavis-relay").ok_or(RelayError::NoHome)?.data_dir().to_owned(),
        };
        let lock = fs::create_dir_all(&path).and_then(|()| File::create(path.join("relay.lock")));
        let lock = lock.map_err(|error| StoreError::write(&path, &error))?;
        if lock.try_lock().is_err() {
            return Err(RelayError::FolderInUse(path));
        }
        Ok(Self { path, _lock: lock })
    }

    pub(super) fn path(&self) -> &Path {
        &self.path
    }

    pub(super) fn open_key(&self) -> Result<Identity, RelayError> {
        Ok(open_key(&self.path.join("identity.key"))?)
    }

    pub(super) fn open_storage(&self) -> Result<Storage, RelayError> {
        let path = self.path.join("relay.sqlite");
        // It holds password hashes, so only its owner may read it. SQLite gives its side files the same mode.
        if !path.exists() {
            write_atomically(&path, &[], Writing::New).map_err(|error| StoreError::write(&path, &error))?;
        }
        Ok(Storage::open(&path)?)
    }
}
