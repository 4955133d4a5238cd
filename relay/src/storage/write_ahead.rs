//! Telling whether a write-ahead log belongs to the database beside it.
//!
//! SQLite replays any log that it finds, which ruins a database that has been copied in from elsewhere. So every
//! transaction counts itself in the header's `application_id`. The file then has a count from just before its log's
//! first, up to its log's last. The offsets and the checksum are those of SQLite's file format.

use std::{
    fs::File,
    io::{self, BufReader, Read},
    path::{Path, PathBuf},
};

use rusqlite::Connection;

/// In the database's header. The first is 2 for a file that has a write-ahead log, which a backup has not.
const WRITE_VERSION: usize = 18;
const COUNT: usize = 68;

const LARGEST_PAGE: u32 = 65_536;

/// As part of a transaction.
pub(super) fn count_transaction(connection: &Connection) -> rusqlite::Result<()> {
    let count: i32 = connection.pragma_query_value(None, "application_id", |row| row.get(0))?;
    connection.pragma_update(None, "application_id", count.wrapping_add(1))
}

/// The path with this suffix after its name, as SQLite's side files have it.
pub fn beside(database: &Path, suffix: &str) -> PathBuf {
    let mut path = database.as_os_str().to_owned();
    path.push(suffix);
    path.into()
}

/// Call it before this process opens the database, since closing any handle to a file drops SQLite's locks on it.
pub(super) fn is_foreign(database: &Path) -> io::Result<bool> {
    let log = match File::open(beside(database, "-wal")) {
        Err(error) if error.kind() == io::ErrorKind::NotFound => return Ok(false),
        log => log?,
    };
    if log.metadata()?.len() == 0 {
        return Ok(false);
    }
    let header = read_header(database)?;
    if header.len() < COUNT + 4 || header[WRITE_VERSION] != 2 {
        return Ok(true);
    }
    let counts = committed_counts(BufReader::new(log))?;
    let (Some(first), Some(last)) = (counts.first(), counts.last()) else { return Ok(false) };
    let before = first.wrapping_sub(1);
    let fits = number_at(&header, COUNT).wrapping_sub(before) <= last.wrapping_sub(before);
    // A running relay may have begun its log anew meanwhile.
    Ok(!fits && read_header(database)? == header)
}

fn read_header(database: &Path) -> io::Result<Vec<u8>> {
    let mut header = Vec::new();
    File::open(database)?.take(100).read_to_end(&mut header)?;
    Ok(header)
}

fn number_at(bytes: &[u8], at: usize) -> u32 {
    u32::from_be_bytes([bytes[at], bytes[at + 1], bytes[at + 2], bytes[at + 3]])
}

/// Tells whether there were enough bytes.
fn fill(log: &mut impl Read, bytes: &mut [u8]) -> io::Result<bool> {
    match log.read_exact(bytes) {
        Err(error) if error.kind() == io::ErrorKind::UnexpectedEof => Ok(false),
        read => read.map(|()| true),
    }
}

/// Of the transactions that SQLite would replay: those before the first frame that is torn or left over.
fn committed_counts(mut log: impl Read) -> io::Result<Vec<u32>> {
    let mut counts = Vec::new();
    let mut header = [0; 32];
    if !fill(&mut log, &mut header)? || !(512..=LARGEST_PAGE).contains(&number_at(&header, 8)) {
        return Ok(counts);
    }
    let is_big_endian = header[3] & 1 == 1;
    let mut sum = [number_at(&header, 24), number_at(&header, 28)];
    let mut frame = vec![0; 24 + number_at(&header, 8) as usize];
    let mut uncommitted = None;
    while fill(&mut log, &mut frame)? {
        let (head, page) = frame.split_at(24);
        for words in head[..8].chunks_exact(8).chain(page.chunks_exact(8)) {
            let word = |at| if is_big_endian { number_at(words, at) } else { number_at(words, at).swap_bytes() };
            sum[0] = sum[0].wrapping_add(word(0)).wrapping_add(sum[1]);
            sum[1] = sum[1].wrapping_add(word(4)).wrapping_add(sum[0]);
        }
        if head[8..16] != header[16..24] || sum != [number_at(head, 16), number_at(head, 20)] {
            break;
        }
        let (page_number, is_commit) = (number_at(head, 0), number_at(head, 4) != 0);
        if page_number == 1 {
            uncommitted = Some(number_at(page, COUNT));
        }
        if is_commit {
            counts.extend(uncommitted.take());
        }
    }
    Ok(counts)
}

#[test]
fn a_log_fits_its_own_database_through_every_checkpoint_and_no_older_or_newer_one() {
    use super::Storage;
    use crate::{mail::Job, people::PeopleChange, wall_time::WallTime};

    let folder = tempfile::tempdir().unwrap();
    let [path, old_database, old_log] = ["live", "old-database", "old-log"].map(|name| folder.path().join(name));
    let mut storage = Storage::open(&path).unwrap();
    storage.connection.execute_batch("PRAGMA synchronous = OFF; PRAGMA wal_autocheckpoint = 20").unwrap();
    let reader = Connection::open(&path).unwrap();
    for number in 0..200 {
        storage.carry_out(vec![Job::Change(PeopleChange::Pass([number; 32]))], WallTime::default()).unwrap();
        // A reader lets a checkpoint go only part of the way.
        match number % 50 {
            10 => reader.execute_batch("BEGIN").unwrap(),
            11 => assert!(reader.prepare("SELECT 1 FROM club_passes").unwrap().exists([]).unwrap()),
            30 => reader.execute_batch("COMMIT").unwrap(),
            _ => {}
        }
        assert!(!is_foreign(&path).unwrap(), "{number}");
        if number == 100 {
            std::fs::write(&old_database, read_header(&path).unwrap()).unwrap();
            std::fs::copy(beside(&path, "-wal"), beside(&old_log, "-wal")).unwrap();
        }
    }
    std::fs::copy(beside(&path, "-wal"), beside(&old_database, "-wal")).unwrap();
    std::fs::write(&old_log, read_header(&path).unwrap()).unwrap();
    assert!(is_foreign(&old_database).unwrap() && is_foreign(&old_log).unwrap());
}
