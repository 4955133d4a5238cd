//! SQLite, on a thread of its own so that no move waits for the disk.
//!
//! Entries are written in batches, because the players refill any tail that a crash loses. Terms
//! and rulings are committed at once, and announced only afterward.

use std::{
    path::Path,
    sync::mpsc::{self, Receiver, Sender},
    thread::JoinHandle,
    time::{Duration, Instant},
};

use rusqlite::{Connection, OptionalExtension, params};
use tokio::sync::mpsc::{UnboundedReceiver, UnboundedSender, unbounded_channel};
use visavis_client::now;
use visavis_net::{Link, Request};
use visavis_table::{Agreement, Entry, MatchId, Ruling, Seat, Signed, Table, decode, encode};

use crate::{
    RelayError,
    room::{RoomId, Secrets},
};

/// How long entries may wait for company.
const BATCH_TIME: Duration = Duration::from_millis(200);

/// Step N brings the schema from version N to N + 1. Steps are only ever added.
const MIGRATIONS: &[&str] = &["
    CREATE TABLE matches (
        id BLOB PRIMARY KEY,
        previous BLOB,
        agreement BLOB NOT NULL,
        secrets BLOB NOT NULL,
        put_aside BLOB NOT NULL,
        ruling BLOB,
        started_ms INTEGER NOT NULL
    );
    CREATE INDEX matches_by_previous ON matches (previous);
    CREATE TABLE entries (
        match BLOB NOT NULL,
        number INTEGER NOT NULL,
        entry BLOB NOT NULL,
        PRIMARY KEY (match, number)
    ) WITHOUT ROWID;
"];

pub enum Job {
    Start {
        room: RoomId,
        agreement: Agreement,
        previous: Option<MatchId>,
        secrets: Option<Secrets>,
    },
    Entry(MatchId, u32, Signed<Entry>),
    PutAside(MatchId, [bool; 2]),
    Rule(RoomId, MatchId, Ruling),
    /// Looks up the match that this caller wants to return to.
    Recall(Box<(Link, Request)>),
}

pub enum Report {
    Committed(RoomId),
    Recalled(Box<(Link, Request)>, Option<Box<Stored>>),
    Failed(rusqlite::Error),
}

pub struct Stored {
    pub table: Table,
    pub secrets: Option<Secrets>,
    pub put_aside: [bool; 2],
}

pub struct Database {
    jobs: Sender<Job>,
    thread: JoinHandle<()>,
}

impl Database {
    pub fn open(path: &Path) -> Result<(Self, UnboundedReceiver<Report>), RelayError> {
        let mut connection = Connection::open(path)?;
        let version = connection.pragma_query_value(None, "user_version", |row| row.get::<_, u32>(0))? as usize;
        let steps = MIGRATIONS.get(version..).ok_or(RelayError::NewerSchema(version))?;
        connection.execute_batch("PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL;")?;
        let migration = connection.transaction()?;
        steps.iter().try_for_each(|step| migration.execute_batch(step))?;
        migration.pragma_update(None, "user_version", MIGRATIONS.len() as u32)?;
        migration.commit()?;

        let ((jobs, queue), (reporter, reports)) = (mpsc::channel(), unbounded_channel());
        let thread = std::thread::spawn(move || {
            if let Err(error) = work(&mut connection, &queue, &reporter) {
                let _ = reporter.send(Report::Failed(error));
            }
        });
        Ok((Self { jobs, thread }, reports))
    }

    pub fn submit(&self, job: Job) {
        // A thread that has stopped has reported why.
        let _ = self.jobs.send(job);
    }

    /// Waits until everything is written.
    pub fn close(self) {
        drop(self.jobs);
        let _ = self.thread.join();
    }
}

fn work(
    connection: &mut Connection,
    queue: &Receiver<Job>,
    reporter: &UnboundedSender<Report>,
) -> rusqlite::Result<()> {
    while let Ok(first) = queue.recv() {
        let (mut batch, deadline) = (vec![first], Instant::now() + BATCH_TIME);
        while matches!(batch.last(), Some(Job::Entry(..))) && Instant::now() < deadline {
            batch.extend(queue.recv_timeout(deadline.saturating_duration_since(Instant::now())));
        }
        batch.extend(queue.try_iter());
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
            Job::Start { room, agreement, previous, secrets } => {
                let (id, previous) = (agreement.id().0, previous.map(|id| id.0));
                let row =
                    params![id, previous, encode(&agreement), encode(&secrets), encode(&[false; 2]), now().0 as i64];
                connection.execute("INSERT OR IGNORE INTO matches VALUES (?, ?, ?, ?, ?, NULL, ?)", row)?;
                reports.push(Report::Committed(room));
            }
            Job::PutAside(id, seats) => {
                connection.execute("UPDATE matches SET put_aside = ? WHERE id = ?", params![encode(&seats), id.0])?;
            }
            Job::Rule(room, id, ruling) => {
                connection.execute("UPDATE matches SET ruling = ? WHERE id = ?", params![encode(&ruling), id.0])?;
                reports.push(Report::Committed(room));
            }
            Job::Recall(caller) => {
                let stored = match caller.1 {
                    Request::Return { id, previous, seat } => recall(connection, id, previous, seat, &caller.0)?,
                    _ => None,
                };
                reports.push(Report::Recalled(caller, stored.map(Box::new)));
            }
        }
    }
    Ok(reports)
}

/// The newest of a match, the one before it and the one after it, if the caller has that seat in it.
fn recall(
    connection: &Connection,
    id: MatchId,
    previous: Option<MatchId>,
    seat: Seat,
    caller: &Link,
) -> rusqlite::Result<Option<Stored>> {
    let query = "SELECT agreement, secrets, put_aside, ruling FROM matches
                 WHERE id IN (?1, ?2) OR previous = ?1 ORDER BY rowid DESC LIMIT 1";
    let columns = |row: &rusqlite::Row<'_>| <(Vec<u8>, Vec<u8>, Vec<u8>, Option<Vec<u8>>)>::try_from(row);
    let Some((agreement, secrets, put_aside, ruling)) =
        connection.query_row(query, params![id.0, previous.map(|id| id.0)], columns).optional()?
    else {
        return Ok(None);
    };
    let table = decode(&agreement).and_then(|agreement| Table::new(agreement, now()).ok());
    let Some(mut table) = table.filter(|table| table.terms().players[seat.index()].key == caller.peer()) else {
        return Ok(None);
    };
    let mut entries = connection.prepare("SELECT entry FROM entries WHERE match = ? ORDER BY number")?;
    for bytes in entries.query_map([table.id().0], |row| row.get::<_, Vec<u8>>(0))? {
        // Whatever cannot be read, the players send again.
        let Some(entry) = decode(&bytes?).and_then(|entry| table.check_entry(entry).ok()) else { break };
        table.commit(entry, now());
    }
    if let Some(ruling) = ruling {
        let Some(checked) = decode(&ruling).and_then(|ruling| table.check_ruling(&ruling).ok()?) else {
            tracing::error!(id = ?table.id(), "a finished match is damaged in the database");
            return Ok(None);
        };
        table.uphold(checked, now());
    }
    Ok(Some(Stored { table, secrets: decode(&secrets).flatten(), put_aside: decode(&put_aside).unwrap_or_default() }))
}
