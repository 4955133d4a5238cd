//! A second way into the database, which only reads. It is for lookups, the linkable pages and backups.

use std::path::Path;

use rusqlite::{Connection, OpenFlags};
use visavis_protocol::{Page, PastFilter, PastGame, PlayerProfile, Standing, TournamentNumber};
use visavis_rules::Kind;
use visavis_table::{MatchId, Name, Table};

use super::{StorageError, audit, beside, history, keep_cache_small, lookups, matches, results, shelves, write_ahead};
use crate::{
    mail::{Lookup, Mail},
    tournament::Tournament,
    wall_time::WallTime,
};

/// It holds up no writer, since the database has a write-ahead log.
pub struct Archive(Connection);

impl Archive {
    pub fn open(path: &Path) -> Result<Self, StorageError> {
        let connection = Connection::open_with_flags(path, OpenFlags::SQLITE_OPEN_READ_ONLY)?;
        keep_cache_small(&connection)?;
        Ok(Self(connection))
    }

    /// For a process that has not opened the database otherwise.
    pub fn open_for_copying(path: &Path) -> Result<Self, StorageError> {
        let log = beside(path, "-wal");
        match write_ahead::is_foreign(path) {
            Ok(false) => Self::open(path),
            Ok(true) => Err(StorageError::ForeignLog(log)),
            Err(error) => Err(StorageError::SideFile(log, error)),
        }
    }

    /// From the database as it is at one moment.
    pub fn answer(&mut self, lookup: Lookup, wall: WallTime) -> Result<Vec<Mail>, StorageError> {
        let moment = self.0.transaction()?;
        Ok(lookups::answer(&moment, lookup, wall))
    }

    /// Of finished public games. [`Storage::load`](super::Storage::load) names all other damage.
    pub fn name_damaged_old_moves(&self) {
        audit::name_damaged_old_moves(&self.0);
    }

    /// Writes the database as of one moment into an empty file.
    pub fn copy_to(&self, path: &Path) -> Result<(), StorageError> {
        self.0.execute("VACUUM INTO CAST(? AS TEXT)", [path.as_os_str().as_encoded_bytes()])?;
        Ok(())
    }

    pub fn game(&self, id: MatchId) -> rusqlite::Result<Option<Table>> {
        matches::public(&self.0, id)
    }

    pub fn profile(&self, name: &Name, wall: WallTime) -> rusqlite::Result<Option<PlayerProfile>> {
        history::profile(&self.0, name, None, wall)
    }

    pub fn games_of(&self, name: &Name) -> rusqlite::Result<Page<PastGame>> {
        history::past(&self.0, &PastFilter { player: Some(name.clone()), ..PastFilter::default() }, 0)
    }

    pub fn ranking(&self, game: Kind, wall: WallTime) -> rusqlite::Result<Page<Standing>> {
        results::ranking(&self.0, game, 0, wall)
    }

    pub fn tournament(&self, number: TournamentNumber) -> rusqlite::Result<Option<Tournament>> {
        shelves::tournament(&self.0, number)
    }
}
