//! The way to standard error. Lines are dropped and counted when it is stuck, full or closed, so no game waits for it.

use std::{
    io::{self, Write},
    sync::{
        atomic::{AtomicU64, Ordering},
        mpsc::{SyncSender, sync_channel},
    },
    time::Duration,
};

const MAX_LINES: usize = 4096;
const FLUSH_TIME: Duration = Duration::from_secs(1);

/// A process has one standard error.
static DROPPED: AtomicU64 = AtomicU64::new(0);

pub fn dropped_lines() -> u64 {
    DROPPED.load(Ordering::Relaxed)
}

enum Task {
    Write(Vec<u8>),
    Acknowledge(SyncSender<()>),
}

/// A writer that never waits and never fails. Each write is one line, which a thread passes to standard error.
#[derive(Clone)]
pub struct LogQueue(SyncSender<Task>);

impl LogQueue {
    pub fn start() -> Self {
        let (sender, tasks) = sync_channel(MAX_LINES);
        std::thread::spawn(move || {
            for task in tasks {
                match task {
                    Task::Write(line) => count_if_dropped(io::stderr().write_all(&line)),
                    Task::Acknowledge(sender) => drop(sender),
                }
            }
        });
        Self(sender)
    }

    /// Gives what is queued a second to get out.
    pub fn finish(self) {
        let (sender, written) = sync_channel(1);
        if self.0.try_send(Task::Acknowledge(sender)).is_ok() {
            let _ = written.recv_timeout(FLUSH_TIME);
        }
    }
}

fn count_if_dropped<E>(passed_on: Result<(), E>) {
    if passed_on.is_err() {
        DROPPED.fetch_add(1, Ordering::Relaxed);
    }
}

impl Write for LogQueue {
    fn write(&mut self, line: &[u8]) -> io::Result<usize> {
        count_if_dropped(self.0.try_send(Task::Write(line.to_vec())));
        Ok(line.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
