//! Storage: the one part that touches SQLite. It has no thread and no clock of its own.

mod archive;
mod audit;
mod columns;
mod expiry;
mod history;
mod layout;
mod log_parts;
mod lookups;
mod matches;
#[cfg(test)]
mod owner_tests;
mod people;
mod pigeonholes;
mod relay_key;
mod results;
mod schema;
mod seats;
mod shelves;
mod stragglers;
#[cfg(test)]
mod tests;
mod tournament_additions;
mod unseen_results;
mod write_ahead;

use std::{
    fs, io,
    path::{Path, PathBuf},
};

pub use archive::Archive;
use rusqlite::Connection;
use visavis_protocol::{FromLobby, GameEnd, Message, PastGame, Versions};
use visavis_rules::Reason;
use visavis_session::LinkId;
use visavis_table::{PublicKey, Seat, encode};
pub use write_ahead::beside;

use crate::{
    mail::{FinishedMatch, ForGateway, ForLobby, ForRooms, Job, LoadedState, Mail},
    wall_time::WallTime,
};

/// All that a game needs from its start to its end.
const CACHED_STATEMENTS: usize = 32;

/// Why the database cannot be used.
#[derive(Debug, thiserror::Error)]
pub enum StorageError {
    #[error("the database failed: {0}")]
    Database(#[from] rusqlite::Error),
    #[error("the database has schema version {0}, from a newer relay")]
    NewerSchema(usize),
    #[error("{0:?} is left over from another database than the one beside it; remove it, and try again")]
    ForeignLog(PathBuf),
    #[error("cannot look after {0:?}: {1}")]
    SideFile(PathBuf, io::Error),
}

/// The relay's database: matches, results, ratings and people. Each call returns when the work is on the disk.
pub struct Storage {
    connection: Connection,
}

impl Storage {
    /// Opens or creates a file, and brings its schema up to date.
    pub fn open(path: &Path) -> Result<Self, StorageError> {
        let had_foreign_log =
            set_foreign_log_aside(path).map_err(|error| StorageError::SideFile(beside(path, "-wal"), error))?;
        let connection = Connection::open(path)?;
        // A backup is the only database with tables that has no write-ahead log.
        let mode: String = connection.pragma_query_value(None, "journal_mode", |row| row.get(0))?;
        let is_restored = schema::version(&connection)? > 0 && (had_foreign_log || mode != "wal");
        let storage = Self::new(connection)?;
        if is_restored {
            tracing::info!("the database comes from a backup; its running games wait for their players' copies");
            stragglers::note_restoring(&storage.connection)?;
        }
        storage.connection.execute_batch("PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL;")?;
        keep_cache_small(&storage.connection)?;
        Ok(storage)
    }

    /// An empty database that lasts as long as this value.
    pub fn in_memory() -> Result<Self, StorageError> {
        Self::new(Connection::open_in_memory()?)
    }

    fn new(mut connection: Connection) -> Result<Self, StorageError> {
        schema::migrate(&mut connection, schema::MIGRATIONS)?;
        history::add_missing_facts(&mut connection)?;
        seats::add_missing(&mut connection)?;
        stragglers::note_protocol(&mut connection, Versions::OURS.newest)?;
        connection.set_prepared_statement_cache_capacity(CACHED_STATEMENTS);
        Ok(Self { connection })
    }

    /// Brings a backup up to date, or fails where a relay could not start from it. Gives the key that it belongs to.
    pub(crate) fn check_copy(path: &Path) -> Result<Option<PublicKey>, StorageError> {
        Ok(Self::new(Connection::open(path)?)?.expected_key())
    }

    pub(crate) fn has_matches(&self) -> Result<bool, StorageError> {
        Ok(self.connection.prepare("SELECT 1 FROM matches")?.exists([])?)
    }

    pub(crate) fn expected_key(&self) -> Option<PublicKey> {
        relay_key::expected(&self.connection)
    }

    pub(crate) fn record_key(&mut self, key: PublicKey) -> Result<(), StorageError> {
        self.write(|connection| relay_key::record(connection, key))
    }

    /// Gives the number of unfinished matches, on which this key cannot rule.
    pub(crate) fn replace_key(&mut self, key: PublicKey) -> Result<u32, StorageError> {
        self.write(|connection| {
            relay_key::record(connection, key).and_then(|()| relay_key::give_up_matches(connection))
        })
    }

    /// For a test to look at the rows, or to make writing fail.
    pub fn connection(&self) -> &Connection {
        &self.connection
    }

    /// Reads what a [`Relay`](crate::Relay) starts from, and names damaged rows in the log.
    pub fn load(&self) -> Result<LoadedState, StorageError> {
        // However many rows are set down as damaged, the disk is synced once.
        let transaction = self.connection.unchecked_transaction()?;
        audit::name_damaged_rows(&self.connection);
        let state = LoadedState {
            changes: people::load(&self.connection)?,
            strengths: results::load_strengths(&self.connection)?,
            shelves: shelves::load(&self.connection)?,
            kept: matches::load_kept(&self.connection)?,
            outcomes: matches::load_outcomes(&self.connection)?,
        };
        if let Err(error) = transaction.commit() {
            tracing::error!(%error, "the damaged rows could not be copied");
        }
        Ok(state)
    }

    /// Moves the write-ahead log into the database's own file, which closing does only for the last connection.
    pub(crate) fn checkpoint(&self) -> Result<(), StorageError> {
        Ok(self.connection.query_one("PRAGMA wal_checkpoint(TRUNCATE)", [], |_| Ok(()))?)
    }

    /// Writes all that these jobs ask for in one transaction, or none of it. Gives the answers for the relay.
    pub fn carry_out(&mut self, jobs: Vec<Job>, wall: WallTime) -> Result<Vec<Mail>, StorageError> {
        self.write(|connection| carry_out(connection, jobs, wall))
    }

    fn write<T>(&mut self, work: impl FnOnce(&Connection) -> rusqlite::Result<T>) -> Result<T, StorageError> {
        let transaction = self.connection.transaction()?;
        let changes_before = transaction.total_changes();
        let outcome = work(&transaction)?;
        if transaction.total_changes() != changes_before {
            write_ahead::count_transaction(&transaction)?;
        }
        transaction.commit()?;
        Ok(outcome)
    }
}

/// Tells whether there was one. It is of no use without the database that has been copied over.
fn set_foreign_log_aside(database: &Path) -> io::Result<bool> {
    let is_foreign = write_ahead::is_foreign(database)?;
    if is_foreign {
        let (log, aside) = (beside(database, "-wal"), beside(database, "-wal.set-aside"));
        fs::rename(&log, &aside)?;
        tracing::warn!(?log, ?aside, "the database has been replaced, and the old one's log is set aside");
    }
    Ok(is_foreign)
}

/// In KiB. The system caches the file as well, and SQLite's own 2 MB would fill slowly, like a leak.
fn keep_cache_small(connection: &Connection) -> rusqlite::Result<()> {
    connection.pragma_update(None, "cache_size", -128)
}

fn carry_out(connection: &Connection, mut jobs: Vec<Job>, wall: WallTime) -> rusqlite::Result<Vec<Mail>> {
    if jobs.is_empty() {
        return Ok(Vec::new());
    }
    // In the table's own order, each of its pages is written once.
    for entries in jobs.chunk_by_mut(|one, other| one.may_wait() && other.may_wait()) {
        entries.sort_by_key(|job| if let Job::Entry(id, ..) = job { Some(id.0) } else { None });
    }
    let mut entry_writer = log_parts::ENTRIES.writer(connection)?;
    let mut answers = Vec::new();
    for job in jobs {
        match job {
            Job::Entry(id, number, entry) => entry_writer.add(id, number, &encode(&entry))?,
            Job::Start { room, agreement, previous, secrets, is_fleeting, owners } => {
                seats::save(connection, agreement.id(), &owners)?;
                matches::start(connection, &agreement, previous, secrets, is_fleeting, wall)?;
                answers.push(Mail::Rooms(ForRooms::Committed(room)));
            }
            Job::PutAside(id, seats) => matches::put_aside(connection, id, seats)?,
            Job::Straggler(id, seat, straggler) => stragglers::save(connection, id, seat, straggler)?,
            Job::Keep(room, id, kept) => {
                matches::keep(connection, id, kept)?;
                answers.push(Mail::Rooms(ForRooms::Committed(room)));
            }
            Job::Handover { room, id, number, handover } => {
                log_parts::HANDOVERS.writer(connection)?.add(id, number.into(), &encode(&handover))?;
                answers.push(Mail::Rooms(ForRooms::Committed(room)));
            }
            Job::Pigeonholes(room, id, holes) => {
                pigeonholes::save(connection, id, &holes)?;
                answers.push(Mail::Rooms(ForRooms::Committed(room)));
            }
            Job::Rule(room, finished) => {
                answers.push(Mail::Rooms(ForRooms::Committed(room)));
                answers.extend(finish(connection, *finished, wall)?.into_iter().map(Mail::Lobby));
            }
            Job::ResultSeen(id, player) => unseen_results::remove(connection, id, &player)?,
            Job::Merge(merger) => seats::merge(connection, &merger)?,
            Job::Shelve(record) => shelves::save(connection, &record)?,
            Job::Unshelve(key) => shelves::remove(connection, &key)?,
            Job::DropFinished { before, inherited_too } => {
                unseen_results::drop_old(connection, wall)?;
                pigeonholes::drop_old(connection, wall)?;
                expiry::drop_finished(connection, before, inherited_too)?;
            }
            Job::DropDeserted { before, inherited_too, running } => {
                expiry::drop_deserted(connection, before, inherited_too, &running, wall)?;
            }
            Job::Change(change) => people::save(connection, &change)?,
            Job::Confirm(link, news) => answers.extend(finish_request(link, news)),
            Job::Look(lookup) => answers.extend(lookups::answer(connection, lookup, wall)),
        }
    }
    Ok(answers)
}

/// All in the ruling's transaction, and only with the first, so that a match counts exactly once.
fn finish(connection: &Connection, finished: FinishedMatch, wall: WallTime) -> rusqlite::Result<Vec<ForLobby>> {
    let FinishedMatch { ruling, black, owners, board, .. } = finished;
    let game = PastGame { ended: wall.0, ..finished.game };
    if !matches::rule(connection, game.id, &ruling)? {
        return Ok(Vec::new());
    }
    stragglers::forget(connection, game.id)?;
    matches::stop_keeping(connection, game.id, board.map(|(_, outcome)| outcome))?;
    let mut reratings = Vec::new();
    if finished.is_public && game.reason != Reason::Aborted {
        results::add_to_history(connection, &game, &owners)?;
        if finished.is_rated {
            reratings = results::rate(connection, &game)?;
        }
        history::add_facts(connection, &game, &reratings)?;
    } else if board.is_none() {
        matches::note_unlisted(connection, game.id, wall)?;
    }
    let mut news: Vec<ForLobby> = reratings.iter().cloned().map(ForLobby::Rerated).collect();
    for (owner, seat) in owners.into_iter().zip(Seat::BOTH) {
        let rating = reratings.get(seat.index()).map(|it| (it.before.shown(wall), it.after.shown(wall)));
        let end = GameEnd { game: game.clone(), seat, black, rating };
        // A telnet player never comes back, and their key with them.
        if !finished.is_fleeting || owner.account().is_some() {
            unseen_results::add(connection, &end)?;
        }
        news.push(ForLobby::Ended(owner, Box::new(end), finished.are_watching[seat.index()]));
    }
    news.extend(board.map(|(room, outcome)| ForLobby::BoardEnded(room, Some(game.id), outcome)));
    Ok(news)
}

/// A failure to read loses nothing, so it is no reason to stop.
fn if_readable<T>(read: rusqlite::Result<T>, wanted: impl std::fmt::Debug) -> Option<T> {
    read.inspect_err(|error| tracing::error!(?wanted, %error, "cannot be read from the database")).ok()
}

/// The rest of the answer to a request to the lobby.
fn finish_request(link: LinkId, messages: impl IntoIterator<Item = Message>) -> impl Iterator<Item = Mail> {
    let messages = messages.into_iter().chain([FromLobby::Done.into()]);
    messages.map(move |message| Mail::Gateway(ForGateway::Send(link, message)))
}
