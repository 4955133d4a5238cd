//! SQLite, on a thread of its own so that no move waits for the disk.
//!
//! Entries are written in batches, because the players refill any tail that a crash loses.
//! Everything else is committed at once, and announced only afterward.

mod matches;
mod people;
mod results;
mod schema;

use std::{
    path::Path,
    sync::mpsc::{self, Receiver, Sender},
    thread::JoinHandle,
    time::Duration,
};

pub use matches::Stored;
pub use results::Rerating;
use rusqlite::{
    Connection, params,
    types::{FromSql, FromSqlError, FromSqlResult, ValueRef},
};
use serde::de::DeserializeOwned;
use tokio::sync::{
    mpsc::{UnboundedReceiver, UnboundedSender, unbounded_channel},
    oneshot,
};
use visavis_client::{LinkId, StoreError, Writing, write_atomically};
use visavis_net::{Caller, FromLobby, Message, PastGame, Query};
use visavis_table::{Agreement, Entry, MatchId, Ruling, Signed, decode, encode};

use crate::{
    RelayError,
    directory::{Change, Directory},
    heap,
    room::{RoomId, Secrets},
};

/// How long entries may wait for company.
const BATCH_TIME: Duration = Duration::from_millis(200);

/// What SQLite keeps of the database between transactions. The system caches the same pages, so it can be little.
const CACHE_KIB: i32 = 64;

pub enum Job {
    Start {
        room: RoomId,
        agreement: Agreement,
        previous: Option<MatchId>,
        secrets: Secrets,
        is_fleeting: bool,
    },
    Entry(MatchId, u32, Signed<Entry>),
    PutAside(MatchId, [bool; 2]),
    Rule {
        room: RoomId,
        ruling: Ruling,
        game: Box<PastGame>,
        public: bool,
    },
    /// Looks up the match that this caller wants to return to.
    Recall(Box<Caller>),
    Change(Change),
    /// Finishes a request to the lobby with these messages, once everything before is committed.
    Confirm(LinkId, Vec<FromLobby>),
    List(LinkId, Query),
    Fetch(LinkId, MatchId),
    /// Tells the operator's page that everything before is committed.
    Acknowledge(oneshot::Sender<()>),
    /// Done on this thread because it frees what the hub sends it, and so holds on to part of the hub's memory.
    TrimHeap,
}

pub enum Report {
    Committed(RoomId),
    Recalled(Box<Caller>, Option<Box<Stored>>),
    Rerated(Rerating),
    /// The rest of the answer to a request to the lobby.
    Answer(LinkId, Vec<Message>),
    Acknowledged(oneshot::Sender<()>),
    Failed(rusqlite::Error),
}

pub struct Database {
    jobs: Sender<Job>,
    thread: JoinHandle<()>,
}

impl Database {
    pub fn open(path: &Path) -> Result<(Self, UnboundedReceiver<Report>, Directory), RelayError> {
        // It holds password hashes, so only its owner may read it. SQLite gives its side files the same mode.
        if !path.exists() {
            write_atomically(path, &[], Writing::New).map_err(|error| StoreError::write(path, &error))?;
        }
        let mut connection = Connection::open(path)?;
        schema::migrate(&mut connection, schema::MIGRATIONS)?;
        connection.execute_batch("PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL;")?;
        connection.pragma_update(None, "cache_size", -CACHE_KIB)?;
        // A batch may outgrow the cache, so that it writes each page once.
        connection.pragma_update(None, "cache_spill", false)?;
        let mut directory = people::load(&connection)?;
        results::load_ratings(&connection, &mut directory)?;

        let ((jobs, queue), (reporter, reports)) = (mpsc::channel(), unbounded_channel());
        let thread = std::thread::spawn(move || {
            if let Err(error) = work(&mut connection, &queue, &reporter) {
                let _ = reporter.send(Report::Failed(error));
            }
        });
        Ok((Self { jobs, thread }, reports, directory))
    }

    pub fn submit(&self, job: Job) {
        let is_urgent = !matches!(job, Job::Entry(..));
        // A thread that has stopped has reported why.
        let _ = self.jobs.send(job);
        is_urgent.then(|| self.thread.thread().unpark());
    }

    /// Waits until everything is written.
    pub fn close(self) {
        drop(self.jobs);
        self.thread.thread().unpark();
        let _ = self.thread.join();
    }
}

/// A column that holds postcard.
struct Encoded<T>(T);

impl<T: DeserializeOwned> FromSql for Encoded<T> {
    fn column_result(value: ValueRef<'_>) -> FromSqlResult<Self> {
        decode(value.as_blob()?).map(Self).ok_or(FromSqlError::InvalidType)
    }
}

/// A column that holds a name, or a game's.
struct Word<T>(T);

impl<T: std::str::FromStr> FromSql for Word<T> {
    fn column_result(value: ValueRef<'_>) -> FromSqlResult<Self> {
        value.as_str()?.parse().map(Self).map_err(|_| FromSqlError::InvalidType)
    }
}

fn work(
    connection: &mut Connection,
    queue: &Receiver<Job>,
    reporter: &UnboundedSender<Report>,
) -> rusqlite::Result<()> {
    while let Ok(first) = queue.recv() {
        let mut batch: Vec<Job> = [first].into_iter().chain(queue.try_iter()).collect();
        if batch.iter().all(|job| matches!(job, Job::Entry(..))) {
            // Parked, and not waiting on the queue, so that an entry costs the hub no system call.
            std::thread::park_timeout(BATCH_TIME);
            batch.extend(queue.try_iter());
        }
        let transaction = connection.transaction()?;
        let reports = carry_out(&transaction, batch)?;
        transaction.commit()?;
        reports.into_iter().for_each(|report| drop(reporter.send(report)));
    }
    Ok(())
}

fn carry_out(connection: &Connection, batch: Vec<Job>) -> rusqlite::Result<Vec<Report>> {
    let mut add_entry = connection.prepare("INSERT OR REPLACE INTO entries VALUES (?, ?, ?)")?;
    let mut reports = Vec::new();
    for job in batch {
        match job {
            Job::Entry(id, number, entry) => _ = add_entry.execute(params![id.0, number, encode(&entry)])?,
            Job::Start { room, agreement, previous, secrets, is_fleeting } => {
                matches::start(connection, &agreement, previous, secrets, is_fleeting)?;
                reports.push(Report::Committed(room));
            }
            Job::PutAside(id, seats) => matches::put_aside(connection, id, seats)?,
            Job::Rule { room, ruling, game, public } => {
                reports.push(Report::Committed(room));
                // In the ruling's transaction, and only with the first, so that a match is rated exactly once.
                if matches::rule(connection, game.id, &ruling)? && public {
                    reports.extend(results::record(connection, &game)?.into_iter().map(Report::Rerated));
                }
            }
            Job::Recall(caller) => {
                let stored = matches::recall(connection, &caller)?;
                reports.push(Report::Recalled(caller, stored.map(Box::new)));
            }
            Job::Change(change) => people::save(connection, &change)?,
            Job::Confirm(link, news) => {
                reports.push(Report::Answer(link, news.into_iter().map(Message::from).collect()))
            }
            Job::List(link, query) => {
                let list = results::list(connection, &query)?.map(|list| FromLobby::Listed(list).into());
                reports.push(Report::Answer(link, list.into_iter().collect()));
            }
            Job::Fetch(link, id) => reports.push(Report::Answer(link, matches::fetch(connection, id)?)),
            Job::TrimHeap => {
                heap::empty_thread_cache();
                heap::trim();
            }
            Job::Acknowledge(done) => reports.push(Report::Acknowledged(done)),
        }
    }
    Ok(reports)
}
