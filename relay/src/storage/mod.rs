//! Storage: the one part that touches SQLite. It has no thread and no clock of its own.

mod columns;
mod matches;
mod people;
mod results;
mod schema;

use std::path::Path;

use rusqlite::{Connection, params};
use visavis_protocol::{FromLobby, Message};
use visavis_session::LinkId;
use visavis_table::{Timestamp, encode};

use crate::mail::{ForGateway, ForLobby, ForRooms, Job, Mail, Snapshot};

/// Why the database cannot be used.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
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
        Ok(storage)
    }

    /// An empty database that lasts as long as this value.
    pub fn in_memory() -> Result<Self, StorageError> {
        Self::new(Connection::open_in_memory()?)
    }

    fn new(mut connection: Connection) -> Result<Self, StorageError> {
        schema::migrate(&mut connection, schema::MIGRATIONS)?;
        Ok(Self { connection })
    }

    /// For a test to look at the rows, or to make writing fail.
    #[doc(hidden)]
    pub fn connection(&self) -> &Connection {
        &self.connection
    }

    /// Reads what a [`Relay`](crate::Relay) starts from.
    pub fn load(&self) -> Result<Snapshot, StorageError> {
        Ok(Snapshot { changes: people::load(&self.connection)?, strengths: results::load_strengths(&self.connection)? })
    }

    /// Carries out all these jobs in one transaction, or none of them. Gives the answers for the relay.
    pub fn carry_out(&mut self, jobs: Vec<Job>, now: Timestamp) -> Result<Vec<Mail>, StorageError> {
        let transaction = self.connection.transaction()?;
        let answers = carry_out(&transaction, jobs, now)?;
        transaction.commit()?;
        Ok(answers)
    }
}

fn carry_out(connection: &Connection, jobs: Vec<Job>, now: Timestamp) -> rusqlite::Result<Vec<Mail>> {
    let mut add_entry = connection.prepare("INSERT OR REPLACE INTO entries VALUES (?, ?, ?)")?;
    let mut answers = Vec::new();
    for job in jobs {
        match job {
            Job::Entry(id, number, entry) => {
                add_entry.execute(params![id.0, number, encode(&entry)])?;
            }
            Job::Start { room, agreement, previous, secrets, is_fleeting } => {
                matches::start(connection, &agreement, previous, secrets, is_fleeting, now)?;
                answers.push(Mail::Rooms(ForRooms::Committed(room)));
            }
            Job::PutAside(id, seats) => matches::put_aside(connection, id, seats)?,
            Job::Rule { room, ruling, game, is_public } => {
                answers.push(Mail::Rooms(ForRooms::Committed(room)));
                // In the ruling's transaction, and only with the first, so that a match is rated exactly once.
                if matches::rule(connection, game.id, &ruling)? && is_public {
                    for rerating in results::record(connection, &game)? {
                        answers.push(Mail::Lobby(ForLobby::Rerated(rerating)));
                    }
                }
            }
            Job::Recall { claim, id, previous } => {
                let stored = matches::recall(connection, claim, id, previous, now)?.map(Box::new);
                answers.push(Mail::Rooms(ForRooms::Recalled { claim, id, previous, stored }));
            }
            Job::Change(change) => people::save(connection, &change)?,
            Job::Confirm(link, news) => answers.extend(finish_request(link, news.into_iter().map(Message::from))),
            Job::List(link, query) => {
                let list = results::list(connection, &query, now)?;
                answers.extend(finish_request(link, list.map(|list| FromLobby::Listed(list).into())));
            }
            Job::Fetch(link, dialect, id) => {
                answers.extend(finish_request(link, matches::fetch(connection, id, dialect)?));
            }
        }
    }
    Ok(answers)
}

/// The rest of the answer to a request to the lobby.
fn finish_request(link: LinkId, messages: impl IntoIterator<Item = Message>) -> impl Iterator<Item = Mail> {
    let messages = messages.into_iter().chain([FromLobby::Done.into()]);
    messages.map(move |message| Mail::Gateway(ForGateway::Send(link, message)))
}
