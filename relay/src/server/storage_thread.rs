//! Storage on a thread of its own, so that no move waits for the disk.

use std::{
    collections::VecDeque,
    sync::mpsc::{self, Receiver, Sender},
    thread::JoinHandle,
    time::Duration,
};

use tokio::sync::{
    mpsc::{UnboundedReceiver, UnboundedSender, unbounded_channel},
    oneshot,
};
use visavis_client::now;

use crate::{
    mail::{Job, Mail},
    storage::{Storage, StorageError},
};

/// How long entries may wait for company.
const BATCH_TIME: Duration = Duration::from_millis(200);

/// After an error, nothing more comes.
pub(super) type Answers = UnboundedReceiver<Result<Mail, StorageError>>;

enum Task {
    Job(Job),
    /// Tells that everything before is committed.
    Acknowledge(oneshot::Sender<()>),
}

impl Task {
    fn may_wait(&self) -> bool {
        matches!(self, Self::Job(job) if job.may_wait())
    }
}

pub(super) struct StorageThread {
    tasks: Sender<Task>,
    thread: JoinHandle<()>,
}

impl StorageThread {
    pub(super) fn start(storage: Storage) -> (Self, Answers) {
        let (tasks, queue) = mpsc::channel();
        let (sender, answers) = unbounded_channel();
        let thread = std::thread::spawn(move || {
            if let Err(error) = work(storage, &queue, &sender) {
                let _ = sender.send(Err(error));
            }
        });
        (Self { tasks, thread }, answers)
    }

    pub(super) fn submit(&self, job: Job) {
        self.send(Task::Job(job));
    }

    /// Completes when everything submitted so far is committed.
    pub(super) fn committed(&self) -> oneshot::Receiver<()> {
        let (sender, committed) = oneshot::channel();
        self.send(Task::Acknowledge(sender));
        committed
    }

    /// Waits until everything is written.
    pub(super) fn close(self) {
        drop(self.tasks);
        self.thread.thread().unpark();
        let _ = self.thread.join();
    }

    fn send(&self, task: Task) {
        let may_wait = task.may_wait();
        // A thread that has stopped has reported why.
        let _ = self.tasks.send(task);
        if !may_wait {
            self.thread.thread().unpark();
        }
    }
}

fn work(
    mut storage: Storage,
    queue: &Receiver<Task>,
    answers: &UnboundedSender<Result<Mail, StorageError>>,
) -> Result<(), StorageError> {
    // Done one at a time, between the batches.
    let mut slow_jobs = VecDeque::new();
    loop {
        let mut batch = Vec::new();
        if slow_jobs.is_empty() {
            let Ok(first) = queue.recv() else {
                return Ok(());
            };
            batch.push(first);
        }
        batch.extend(queue.try_iter());
        if slow_jobs.is_empty() && batch.iter().all(Task::may_wait) {
            // Parked, and not waiting on the queue, so that an entry costs the event loop no system call.
            std::thread::park_timeout(BATCH_TIME);
            batch.extend(queue.try_iter());
        }
        let mut jobs = Vec::new();
        let mut waiting = Vec::new();
        for task in batch {
            match task {
                Task::Job(job) if job.is_slow() => slow_jobs.push_back(job),
                Task::Job(job) => jobs.push(job),
                Task::Acknowledge(sender) => waiting.push(sender),
            }
        }
        for jobs in [jobs, Vec::from_iter(slow_jobs.pop_front())] {
            for mail in storage.carry_out(jobs, now())? {
                let _ = answers.send(Ok(mail));
            }
        }
        for sender in waiting {
            let _ = sender.send(());
        }
    }
}
