//! Work that would freeze the window.

use std::sync::mpsc::{self, Receiver};

use crate::pace::Waker;

/// Wakes the window when the answer is there.
pub fn in_background<T: Send + 'static>(waker: &Waker, work: impl FnOnce() -> T + Send + 'static) -> Receiver<T> {
    let (sender, answer) = mpsc::channel();
    let waker = waker.clone();
    std::thread::spawn(move || {
        let _ = sender.send(work());
        waker();
    });
    answer
}

/// Empties `awaited` once the answer is there.
pub fn arrived<T>(awaited: &mut Option<Receiver<T>>) -> Option<T> {
    awaited.as_ref()?.try_recv().ok().inspect(|_| *awaited = None)
}
