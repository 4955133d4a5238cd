//! Storage: the one part that touches SQLite. It has no thread and no clock of its own.

mod archive;
mod columns;
mod history;
mod layout;
mod lookups;
mod matches;
#[cfg(test)]
mod owner_tests;
mod people;
mod results;
mod schema;
mod seats;
mod shelves;
mod stragglers;
#[cfg(test)]
mod tests;
mod unseen_results;

use std::path::Path;

pub use archive::Archive;
use rusqlite::{Connection, params};
use visavis_protocol::{FromLobby, GameEnd, Message, PastGame, Versions};
use visavis_rules::Reason;
use visavis_session::LinkId;
use visavis_table::{Seat, encode};

use crate::{
    mail::{FinishedMatch, ForGateway, ForLobby, ForRooms, Job, LoadedState, Mail},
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
        seats::add_missing(&mut connection)?;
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
                matches::add_handover(connection, id, number, &handover)?;
                answers.push(Mail::Rooms(ForRooms::Committed(room)));
            }
            Job::Pigeonholes(room, id, holes) => {
                matches::save_pigeonholes(connection, id, &holes)?;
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
                matches::drop_old_pigeonholes(connection, wall)?;
                matches::drop_finished(connection, before, inherited_too)?;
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
