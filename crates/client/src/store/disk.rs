//! Writing files so that a crash leaves either the old or the new, on every system.

use std::{
    fs::{File, TryLockError},
    io::{self, Seek, SeekFrom, Write},
    path::{Path, PathBuf},
    thread,
    time::Duration,
};

use tempfile::TempPath;
use visavis_session::AppendFile;

use super::sync::{sync_file, sync_parent};

const ERROR_ACCESS_DENIED: i32 = 5;
const ERROR_SHARING_VIOLATION: i32 = 32;

/// In milliseconds.
const RENAME_PAUSES: [u64; 8] = [10, 20, 50, 100, 200, 400, 800, 1600];

/// What is being written.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Writing {
    /// For its owner's eyes alone. Fails if the file exists.
    New,
    /// The same, in place of any that exists.
    Replacement,
    /// For passing on, so it is as readable as the player's other files. It replaces any that exists.
    Export,
}

/// Writes a file that is never seen half written.
pub fn write_atomically(path: &Path, bytes: &[u8], writing: Writing) -> io::Result<()> {
    // A bare file name has no folder to put the draft in.
    let path = &std::path::absolute(path)?;
    let draft = draft(path, bytes, writing)?;
    give_name(draft, path, writing)
}

fn give_name(mut draft: TempPath, path: &Path, writing: Writing) -> io::Result<()> {
    let mut pauses = RENAME_PAUSES.iter();
    loop {
        let renamed = if writing == Writing::New { draft.persist_noclobber(path) } else { draft.persist(path) };
        let Err(failure) = renamed else { return sync_parent(path) };
        match pauses.next() {
            Some(millis) if may_pass(&failure.error) => thread::sleep(Duration::from_millis(*millis)),
            _ => return Err(failure.error),
        }
        draft = failure.path;
    }
}

/// Windows refuses a rename while a virus scanner or an indexer has either file open.
fn may_pass(error: &io::Error) -> bool {
    cfg!(windows) && matches!(error.raw_os_error(), Some(ERROR_ACCESS_DENIED | ERROR_SHARING_VIOLATION))
}

fn draft(path: &Path, bytes: &[u8], writing: Writing) -> io::Result<TempPath> {
    let builder = tempfile::Builder::new();
    let folder = path.parent().unwrap_or(path);
    let mut draft = match writing {
        Writing::Export => builder.make_in(folder, |path| File::create_new(path)),
        Writing::New | Writing::Replacement => builder.tempfile_in(folder),
    }?;
    draft.write_all(bytes)?;
    sync_file(draft.as_file())?;
    Ok(draft.into_temp_path())
}

/// Opens a file for one writer. Anybody can still read it.
#[cfg(not(windows))]
fn claim(path: &Path) -> Result<File, TryLockError> {
    let file = File::options().read(true).write(true).open(path).map_err(TryLockError::Error)?;
    file.try_lock().map(|()| file)
}

/// A lock on Windows would keep readers out too, so the file is shared with all but writers.
#[cfg(windows)]
fn claim(path: &Path) -> Result<File, TryLockError> {
    use std::os::windows::fs::OpenOptionsExt;
    const FILE_SHARE_READ: u32 = 1;
    const FILE_SHARE_DELETE: u32 = 4;
    let file = File::options().read(true).write(true).share_mode(FILE_SHARE_READ | FILE_SHARE_DELETE).open(path);
    file.map_err(|error| match error.raw_os_error() {
        Some(ERROR_SHARING_VIOLATION) => TryLockError::WouldBlock,
        _ => TryLockError::Error(error),
    })
}

pub(super) struct LockedFile {
    pub(super) file: File,
    path: PathBuf,
}

impl LockedFile {
    pub(super) fn create(path: &Path, bytes: &[u8]) -> io::Result<Self> {
        let draft = draft(path, bytes, Writing::New)?;
        // Claimed before it has its name, so that nobody else can resume it first.
        let mut file = claim(&draft)?;
        file.seek(SeekFrom::End(0))?;
        give_name(draft, path, Writing::New).map(|()| Self { file, path: path.to_owned() })
    }

    pub(super) fn open(path: &Path) -> Result<Self, TryLockError> {
        claim(path).map(|file| Self { file, path: path.to_owned() })
    }
}

impl AppendFile for LockedFile {
    fn append(&mut self, bytes: &[u8]) -> io::Result<()> {
        self.file.write_all(bytes)?;
        sync_file(&self.file)
    }

    fn truncate(&mut self, length: u64) -> io::Result<()> {
        self.file.set_len(length)?;
        self.file.seek(SeekFrom::Start(length))?;
        sync_file(&self.file)
    }

    fn path(&self) -> &Path {
        &self.path
    }
}

#[cfg(test)]
mod tests {
    use std::fs;

    use super::*;

    #[test]
    fn an_open_record_can_be_read_but_not_played_on_by_another() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("match");
        let mut file = LockedFile::create(&path, b"a").unwrap();
        file.append(b"b").unwrap();
        assert_eq!(fs::read(&path).unwrap(), b"ab");
        assert!(matches!(LockedFile::open(&path), Err(TryLockError::WouldBlock)));
        assert!(LockedFile::create(&path, b"c").is_err());
        drop(file);
        assert!(LockedFile::open(&path).is_ok());
    }

    #[cfg(windows)]
    #[test]
    fn saving_outlasts_a_scanner() {
        use std::os::windows::fs::OpenOptionsExt;
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("settings");
        fs::write(&path, b"old").unwrap();
        let scanner = File::options().read(true).share_mode(0).open(&path).unwrap();
        assert!(may_pass(&write_atomically(&path, b"new", Writing::Replacement).unwrap_err()));
        thread::scope(|scope| {
            let saving = scope.spawn(|| write_atomically(&path, b"new", Writing::Replacement));
            while folder.path().read_dir().unwrap().count() < 2 && !saving.is_finished() {
                thread::yield_now();
            }
            drop(scanner);
        });
        assert_eq!(fs::read(&path).unwrap(), b"new");
    }

    #[cfg(unix)]
    #[test]
    fn only_an_export_is_as_readable_as_other_files() {
        use std::os::unix::fs::PermissionsExt;
        let folder = tempfile::tempdir().unwrap();
        let (path, plain) = (folder.path().join("file"), File::create(folder.path().join("plain")).unwrap());
        let modes = [Writing::New, Writing::Export, Writing::Replacement].map(|writing| {
            write_atomically(&path, b"a", writing).unwrap();
            path.metadata().unwrap().permissions().mode() & 0o777
        });
        assert_eq!(modes, [0o600, plain.metadata().unwrap().permissions().mode() & 0o777, 0o600]);
    }
}
