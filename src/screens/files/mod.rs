//! Bringing games in from files, and taking them out.

mod open;
mod save;

use std::sync::mpsc::{self, Receiver};

pub use open::OpenScreen;
pub use save::SaveDialog;

use crate::pace::Waker;

/// The longest path that a field takes.
const PATH_LIMIT: usize = 4096;

/// For the system's file dialogs and for large files, which would freeze the window.
fn in_background<T: Send + 'static>(waker: &Waker, work: impl FnOnce() -> T + Send + 'static) -> Receiver<T> {
    let ((sender, answer), waker) = (mpsc::channel(), waker.clone());
    std::thread::spawn(move || {
        let _ = sender.send(work());
        waker();
    });
    answer
}

/// Empties `awaited` once the answer is there.
fn arrived<T>(awaited: &mut Option<Receiver<T>>) -> Option<T> {
    awaited.as_ref()?.try_recv().ok().inspect(|_| *awaited = None)
}
