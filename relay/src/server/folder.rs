//! The data folder: its lock, the key and the database.

use std::{
    fs::{self, File},
    path::{Path, PathBuf},
};

use directories::ProjectDirs;
use visavis_client::{Writing, open_key, write_atomically};
use visavis_session::StoreError;
use visavis_table::Identity;

use super::RelayError;
use crate::storage::{Archive, Storage};

const KEY: &str = "identity.key";
const DATABASE: &str = "relay.sqlite";
const LOCK: &str = "relay.lock";

/// Without a path it is the user's own.
fn locate(path: Option<PathBuf>) -> Result<PathBuf, RelayError> {
    let own = || Some(ProjectDirs::from("", "", "visavis-relay")?.data_dir().to_owned());
    path.or_else(own).ok_or(RelayError::NoHome)
}

/// Makes `to` a data folder as of this moment. An earlier backup there stays whole until the new one is.
pub(super) fn back_up(from: Option<PathBuf>, to: &Path) -> Result<(), RelayError> {
    let from = locate(from)?;
    if !from.join(KEY).exists() || !from.join(DATABASE).exists() {
        return Err(RelayError::NothingToBackUp(from));
    }
    if to.join(LOCK).exists() {
        return Err(RelayError::BackupOverRelay(to.to_owned()));
    }
    let key = fs::read(from.join(KEY)).map_err(|error| StoreError::read(&from.join(KEY), &error))?;
    let unwritable = |error| StoreError::write(to, &error);
    let draft = to.join("relay.sqlite.draft");
    fs::create_dir_all(to).and_then(|()| write_atomically(&draft, &[], Writing::Replacement)).map_err(unwritable)?;
    Archive::open(&from.join(DATABASE))?.copy_to(&draft)?;
    // Windows syncs only what is open for writing.
    File::options()
        .write(true)
        .open(&draft)
        .and_then(|file| visavis_client::sync_file(&file))
        .and_then(|()| fs::rename(&draft, to.join(DATABASE)))
        .map_err(unwritable)?;
    Ok(write_atomically(&to.join(KEY), &key, Writing::Replacement).map_err(unwritable)?)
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

    pub(super) fn open_key(&self) -> Result<Identity, RelayError> {
        Ok(open_key(&self.path.join(KEY))?)
    }

    pub(super) fn open_archive(&self) -> Result<Archive, RelayError> {
        Ok(Archive::open(&self.path.join(DATABASE))?)
    }

    pub(super) fn open_storage(&self) -> Result<Storage, RelayError> {
        let path = self.path.join(DATABASE);
        // It holds password hashes, so only its owner may read it. SQLite gives its side files the same mode.
        if !path.exists() {
            write_atomically(&path, &[], Writing::New).map_err(|error| StoreError::write(&path, &error))?;
        }
        Ok(Storage::open(&path)?)
    }
}
