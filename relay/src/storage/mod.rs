//! Storage: the one part that touches SQLite. It has no thread and no clock of its own.

mod archive;
mod columns;
mod history;
mod layout;
mod lookups;
mod matches;
mod people;
mod results;
mod schema;
mod shelves;
mod stragglers;
#[cfg(test)]
mod tests;

use std::path::Path;

pub use archive::Archive;
use rusqlite::{Connection, params};
use visavis_protocol::{FromLobby, Message, PastGame, Versions};
use visavis_rules::Reason;
use visavis_session::LinkId;
use visavis_table::encode;

use crate::{
    mail::{ForGateway, ForLobby, ForRooms, Job, LoadedState, Mail, Rerating},
    wall_time::WallTime,
};

/// Why the database cannot be used.
#[derive(Debug, thiserror::Error)]
pub enum StorageError {
    #[error("the database failed: {0}")]
    Database(#[from] rusqlite::Error),
    #[error("the database has schema version {0}, from a newer relay")]
    NewerSchema(usize),
}

/// The relay's database: matches, results, ratings and people. Each call returns when the work is on the disk.
pub struct Storage {
    connection: Connection,
}

impl Storage {
    /// Opens or creates a file, and brings its schema up to date.
    pub fn open(path: &Path) -> Result<Self, StorageError> {
        let storage = Self::new(Connection::open(path)?)?;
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
        stragglers::note_protocol(&mut connection, Versions::OURS.newest)?;
        Ok(Self { connection })
    }

    /// For a test to look at the rows, or to make writing fail.
    pub fn connection(&self) -> &Connection {
        &self.connection
    }

    /// Reads what a [`Relay`](crate::Relay) starts from.
    pub fn load(&self) -> Result<LoadedState, StorageError> {
        Ok(LoadedState {
            changes: people::load(&self.connection)?,
            strengths: results::load_strengths(&self.connection)?,
            shelves: shelves::load(&self.connection)?,
            kept: matches::load_kept(&self.connection)?,
            outcomes: matches::load_outcomes(&self.connection)?,
        })
    }

    /// Moves the write-ahead log into the database's own file, which closing does only for the last connection.
    pub(crate) fn checkpoint(&self) -> Result<(), StorageError> {
        Ok(self.connection.query_one("PRAGMA wal_checkpoint(TRUNCATE)", [], |_| Ok(()))?)
    }

    /// Writes all that these jobs ask for in one transaction, or none of it. Gives the answers for the relay.
    pub fn carry_out(&mut self, jobs: Vec<Job>, wall: WallTime) -> Result<Vec<Mail>, StorageError> {
        let transaction = self.connection.transaction()?;
        let answers = carry_out(&transaction, jobs, wall)?;
        transaction.commit()?;
        Ok(answers)
    }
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
    let mut add_entry = connection.prepare("INSERT OR REPLACE INTO entries VALUES (?, ?, ?)")?;
    let mut answers = Vec::new();
    for job in jobs {
        match job {
            Job::Entry(id, number, entry) => {
                add_entry.execute(params![id.0, number, encode(&entry)])?;
            }
            Job::Start { room, agreement, previous, secrets, is_fleeting } => {
                matches::start(connection, &agreement, previous, secrets, is_fleeting, wall)?;
                answers.push(Mail::Rooms(ForRooms::Committed(room)));
            }
            Job::PutAside(id, seats) => matches::put_aside(connection, id, seats)?,
            Job::Straggler(id, seat, straggler) => stragglers::save(connection, id, seat, straggler)?,
            Job::Keep(room, id, kept) => {
                matches::keep(connection, id, kept)?;
                answers.push(Mail::Rooms(ForRooms::Committed(room)));
            }
            Job::Rule { room, ruling, game, is_public, is_rated, board } => {
                answers.push(Mail::Rooms(ForRooms::Committed(room)));
                // In the ruling's transaction, and only with the first, so that a match counts exactly once.
                if !matches::rule(connection, game.id, &ruling)? {
                    continue;
                }
                stragglers::forget(connection, game.id)?;
                matches::stop_keeping(connection, game.id, board.map(|(_, outcome)| outcome))?;
                if is_public && game.reason != Reason::Aborted {
                    let reratings = record(connection, &PastGame { ended: wall.0, ..(*game).clone() }, is_rated)?;
                    answers.extend(reratings.into_iter().map(ForLobby::Rerated).map(Mail::Lobby));
                } else if board.is_none() {
                    matches::note_unlisted(connection, game.id, wall)?;
                }
                answers.extend(board.map(|(room, it)| Mail::Lobby(ForLobby::BoardEnded(room, Some(game.id), it))));
            }
            Job::Shelve(record) => shelves::save(connection, &record)?,
            Job::Unshelve(key) => shelves::remove(connection, &key)?,
            Job::DropFinished { before, inherited_too } => matches::drop_finished(connection, before, inherited_too)?,
            Job::Change(change) => people::save(connection, &change)?,
            Job::Confirm(link, news) => answers.extend(finish_request(link, news)),
            Job::Look(lookup) => answers.extend(lookups::answer(connection, lookup, wall)),
        }
    }
    Ok(answers)
}

fn record(connection: &Connection, game: &PastGame, is_rated: bool) -> rusqlite::Result<Vec<Rerating>> {
    results::add_to_history(connection, game)?;
    let reratings = if is_rated { results::rate(connection, game)? } else { Vec::new() };
    history::add_facts(connection, game, &reratings)?;
    Ok(reratings)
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
