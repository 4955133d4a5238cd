//! Making what was written last, as firmly as the disk allows.

use std::{fs::File, io, path::Path};

pub fn sync_file(file: &File) -> io::Result<()> {
    let synced = file.sync_data();
    #[cfg(unix)]
    let synced = or_plain_sync(synced, file);
    synced
}

/// On macOS a sync also empties the drive's cache, which a network share refuses.
#[cfg(unix)]
fn or_plain_sync(synced: io::Result<()>, file: &File) -> io::Result<()> {
    match synced {
        Err(error) if is_refusal(&error) => Ok(rustix::fs::fsync(file)?),
        synced => synced,
    }
}

#[cfg(unix)]
fn is_refusal(error: &io::Error) -> bool {
    use rustix::io::Errno;

    let refusals = [Errno::NOTSUP, Errno::OPNOTSUPP, Errno::INVAL, Errno::NOTTY];
    Errno::from_io_error(error).is_some_and(|code| refusals.contains(&code))
}

/// Makes a new name last, where a folder can be synced: on Unix, and not on every share.
#[cfg(unix)]
pub(super) fn sync_parent(path: &Path) -> io::Result<()> {
    let folder = File::open(path.parent().unwrap_or(path))?;
    match or_plain_sync(folder.sync_all(), &folder) {
        Err(error) if is_refusal(&error) => Ok(()),
        synced => synced,
    }
}

#[cfg(not(unix))]
pub(super) fn sync_parent(_: &Path) -> io::Result<()> {
    Ok(())
}

#[cfg(unix)]
#[test]
fn a_refused_full_sync_gives_way_to_a_plain_one_and_a_failed_one_does_not() {
    use rustix::io::Errno;

    let file = tempfile::tempfile().unwrap();
    assert!(or_plain_sync(Err(Errno::NOTSUP.into()), &file).is_ok());
    assert!(or_plain_sync(Err(Errno::IO.into()), &file).is_err());
    assert!(or_plain_sync(Err(Errno::NOSPC.into()), &file).is_err());
}
