//! Copying a data folder out, and back in.

use std::{
    fs::{self, File},
    io,
    path::{Path, PathBuf},
};

use visavis_client::{Writing, open_key, write_atomically};
use visavis_session::StoreError;

use super::{
    RelayError,
    folder::{DATABASE, DataFolder, KEY, LOCK, locate},
};
use crate::storage::{Archive, Storage, beside};

const DRAFT: &str = "relay.sqlite.draft";

/// Makes `to` a data folder as of this moment. An earlier backup there stays whole until the new one is.
pub(super) fn back_up(from: Option<PathBuf>, to: &Path) -> Result<(), RelayError> {
    let from = locate(from)?;
    if !holds_relay(&from) {
        return Err(RelayError::NothingToBackUp(from));
    }
    if to.join(LOCK).exists() {
        return Err(RelayError::BackupOverRelay(to.to_owned()));
    }
    let key = write_draft(&from, to)?;
    put_in_place(to, &key).map_err(|error| StoreError::write(to, &error).into())
}

/// Gives the folder that now has what was there before, if anything was.
pub(super) fn restore(from: &Path, to: Option<PathBuf>) -> Result<Option<PathBuf>, RelayError> {
    if !holds_relay(from) {
        return Err(RelayError::NothingToRestore(from.to_owned()));
    }
    let folder = DataFolder::lock(to)?;
    let to = folder.path();
    let public_key = open_key(&from.join(KEY))?.public();
    let key = write_draft(from, to)?;
    if !Storage::check_copy(&to.join(DRAFT))?.is_none_or(|expected| expected == public_key) {
        return Err(RelayError::WrongKey(from.to_owned()));
    }
    let unwritable = |error| StoreError::write(to, &error);
    let replaced = set_aside(to).map_err(unwritable)?;
    put_in_place(to, &key).map_err(unwritable)?;
    folder.give_files_to_owner().map_err(unwritable)?;
    Ok(replaced)
}

fn holds_relay(folder: &Path) -> bool {
    folder.join(KEY).exists() && folder.join(DATABASE).exists()
}

/// Gives the bytes of the key's file.
fn write_draft(from: &Path, to: &Path) -> Result<Vec<u8>, RelayError> {
    let key = fs::read(from.join(KEY)).map_err(|error| StoreError::read(&from.join(KEY), &error))?;
    let archive = Archive::open_for_copying(&from.join(DATABASE))?;
    let unwritable = |error| StoreError::write(to, &error);
    let draft = to.join(DRAFT);
    fs::create_dir_all(to).and_then(|()| write_atomically(&draft, &[], Writing::Replacement)).map_err(unwritable)?;
    archive.copy_to(&draft)?;
    // Windows syncs only what is open for writing.
    File::options().write(true).open(&draft).and_then(|file| visavis_client::sync_file(&file)).map_err(unwritable)?;
    Ok(key)
}

fn put_in_place(folder: &Path, key: &[u8]) -> io::Result<()> {
    fs::rename(folder.join(DRAFT), folder.join(DATABASE))?;
    write_atomically(&folder.join(KEY), key, Writing::Replacement)
}

/// Into a new folder, which is itself fit to be restored.
fn set_aside(folder: &Path) -> io::Result<Option<PathBuf>> {
    let database = ["", "-wal", "-shm", "-journal"].map(|suffix| beside(DATABASE.as_ref(), suffix));
    let names: Vec<PathBuf> =
        [KEY.into()].into_iter().chain(database).filter(|name| folder.join(name).exists()).collect();
    let mut places = (1..).map(|number: u64| folder.join(format!("before-restore-{number}")));
    let Some(aside) = places.find(|place| !place.exists()) else { return Ok(None) };
    if names.is_empty() {
        return Ok(None);
    }
    fs::create_dir(&aside)?;
    for name in names {
        fs::rename(folder.join(&name), aside.join(&name))?;
    }
    Ok(Some(aside))
}
