//! Storage on threads of its own, so that no move waits for the disk, and nothing that is written for a lookup.

use std::{
    sync::{
        Arc, Mutex,
        mpsc::{self, Receiver, Sender},
    },
    thread::{self, JoinHandle, Thread},
    time::Duration,
};

use tokio::sync::{
    mpsc::{UnboundedReceiver, UnboundedSender, unbounded_channel},
    oneshot,
};
use visavis_client::now;

use crate::{
    mail::{Job, Lookup, Mail},
    storage::{Archive, Storage, StorageError},
    wall_time::WallTime,
};

/// How long entries may wait for company.
const BATCH_TIME: Duration = Duration::from_millis(200);

type Answer = Result<Vec<Mail>, StorageError>;

enum Task {
    Job(Job),
    /// Tells that everything before is committed.
    Acknowledge(oneshot::Sender<()>),
    Stop,
}

impl Task {
    fn may_wait(&self) -> bool {
        matches!(self, Self::Job(job) if job.may_wait())
    }
}

/// One connection for each thread.
pub(super) struct Connections {
    pub(super) writer: Storage,
    /// For the lobby, whose questions are answered in order and hold up no player.
    pub(super) lists: Archive,
    /// For players who come back, whose whole logs are checked.
    pub(super) recalls: Vec<Archive>,
}

pub(super) struct StorageThreads {
    pub(super) answers: UnboundedReceiver<Answer>,
    pub(super) queue: StorageQueue,
    writer: JoinHandle<()>,
}

#[derive(Clone)]
pub(super) struct StorageQueue {
    tasks: Sender<Task>,
    writer: Thread,
}

impl StorageThreads {
    pub(super) fn start(connections: Connections) -> Self {
        let (tasks, queued) = mpsc::channel();
        let (sender, answers) = unbounded_channel();
        let writer = Writer {
            storage: connections.writer,
            lists: start_readers(vec![connections.lists], &sender),
            recalls: start_readers(connections.recalls, &sender),
            answers: sender,
        };
        let writer = thread::spawn(move || writer.work(&queued));
        Self { answers, queue: StorageQueue { tasks, writer: writer.thread().clone() }, writer }
    }

    /// Waits until everything is written.
    pub(super) fn close(self) {
        self.queue.send(Task::Stop);
        let _ = self.writer.join();
    }
}

impl StorageQueue {
    pub(super) fn submit(&self, job: Job) {
        self.send(Task::Job(job));
    }

    /// Completes when everything submitted so far is committed.
    pub(super) fn committed(&self) -> oneshot::Receiver<()> {
        let (sender, committed) = oneshot::channel();
        self.send(Task::Acknowledge(sender));
        committed
    }

    fn send(&self, task: Task) {
        let may_wait = task.may_wait();
        // A thread that has stopped has reported why.
        let _ = self.tasks.send(task);
        if !may_wait {
            self.writer.unpark();
        }
    }
}

/// The threads end with the sender.
fn start_readers(archives: Vec<Archive>, answers: &UnboundedSender<Answer>) -> Sender<Lookup> {
    let (sender, lookups) = mpsc::channel();
    let lookups = Arc::new(Mutex::new(lookups));
    for mut archive in archives {
        let (lookups, answers) = (lookups.clone(), answers.clone());
        let next = move || lookups.lock().ok()?.recv().ok();
        thread::spawn(move || {
            while let Some(lookup) = next() {
                let _ = answers.send(archive.answer(lookup, WallTime(now())));
            }
        });
    }
    sender
}

struct Writer {
    storage: Storage,
    lists: Sender<Lookup>,
    recalls: Sender<Lookup>,
    answers: UnboundedSender<Answer>,
}

impl Writer {
    fn work(mut self, queue: &Receiver<Task>) {
        while let Ok(first) = queue.recv() {
            let mut batch = vec![first];
            batch.extend(queue.try_iter());
            if batch.iter().all(Task::may_wait) {
                // Parked, and not waiting on the queue, so that an entry costs its sender no system call.
                thread::park_timeout(BATCH_TIME);
                batch.extend(queue.try_iter());
            }
            let is_last = batch.iter().any(|task| matches!(task, Task::Stop));
            if let Err(error) = self.carry_out(batch) {
                let _ = self.answers.send(Err(error));
                return;
            } else if is_last {
                // If this fails, the log stays and nothing is lost.
                let _ = self.storage.checkpoint();
                return;
            }
        }
    }

    fn carry_out(&mut self, batch: Vec<Task>) -> Result<(), StorageError> {
        let mut writes = Vec::new();
        let mut lookups = Vec::new();
        let mut waiting = Vec::new();
        for task in batch {
            match task {
                Task::Job(Job::Look(lookup)) => lookups.push(lookup),
                Task::Job(job) => writes.push(job),
                Task::Acknowledge(sender) => waiting.push(sender),
                Task::Stop => {}
            }
        }
        let answers = self.storage.carry_out(writes, WallTime(now()))?;
        if !answers.is_empty() {
            let _ = self.answers.send(Ok(answers));
        }
        for lookup in lookups {
            let readers =
                if matches!(lookup, Lookup::Recall { .. } | Lookup::Arrival(..)) { &self.recalls } else { &self.lists };
            let _ = readers.send(lookup);
        }
        for sender in waiting {
            let _ = sender.send(());
        }
        Ok(())
    }
}
