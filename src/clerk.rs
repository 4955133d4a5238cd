//! A thread that writes for the window: settings, high scores and the JSON. So no frame waits for a disk or a pipe.

use std::{
    sync::mpsc::{self, Receiver, Sender},
    thread::JoinHandle,
};

use visavis_cli::{AppError, Placing, Reporter};
use visavis_session::Event;

use crate::pace::Waker;

/// An event, and what keeping it has come to.
pub type Reported = (Event, Result<Option<Placing>, AppError>);

enum Task {
    Report(Event, Sender<Reported>),
    Save(Box<dyn FnOnce() -> Result<(), AppError> + Send>),
    Stop,
}

/// Does its tasks in order. Dropping it waits for them.
pub struct Clerk {
    tasks: Sender<Task>,
    failures: Receiver<AppError>,
    thread: Option<JoinHandle<()>>,
}

impl Clerk {
    pub fn start(mut reporter: Reporter, waker: Waker) -> Self {
        let (tasks, queue) = mpsc::channel();
        let (failed, failures) = mpsc::channel();
        let thread = std::thread::spawn(move || {
            for task in queue {
                match task {
                    Task::Report(event, reported) => {
                        let placing = reporter.report(&event);
                        let _ = reported.send((event, placing));
                    }
                    Task::Save(save) => {
                        let Err(error) = save() else { continue };
                        let _ = failed.send(error);
                    }
                    Task::Stop => return,
                }
                waker();
            }
        });
        Self { tasks, failures, thread: Some(thread) }
    }

    /// Where one client's events go in, and where they come out once they are reported.
    pub fn event_channel(&self) -> (impl Fn(Event) + Send + use<>, Receiver<Reported>) {
        let (reported, events) = mpsc::channel();
        let tasks = self.tasks.clone();
        (move |event| drop(tasks.send(Task::Report(event, reported.clone()))), events)
    }

    pub fn save(&self, save: impl FnOnce() -> Result<(), AppError> + Send + 'static) {
        let _ = self.tasks.send(Task::Save(Box::new(save)));
    }

    pub fn take_failure(&self) -> Option<AppError> {
        self.failures.try_recv().ok()
    }
}

impl Drop for Clerk {
    fn drop(&mut self) {
        let _ = self.tasks.send(Task::Stop);
        if let Some(thread) = self.thread.take() {
            let _ = thread.join();
        }
    }
}
