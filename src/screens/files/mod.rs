//! Bringing games in from files, and taking them out.

mod film;
mod open;
mod save;

use std::{
    path::PathBuf,
    sync::mpsc::Receiver,
    time::{Duration, Instant},
};

pub use open::OpenScreen;
pub use save::SaveDialog;

use crate::{background::in_background, pace::Waker};

/// The longest path that a field takes.
pub const PATH_LIMIT: usize = 4096;

/// rfd answers alike when the player cancels and when the system has no dialog, but nobody cancels this fast.
const QUICKEST_CANCEL: Duration = Duration::from_millis(700);

/// What has come of one of the system's file dialogs.
pub enum Picked {
    Path(PathBuf),
    Cancelled,
    NoDialog,
}

pub fn pick(waker: &Waker, dialog: impl FnOnce() -> Option<PathBuf> + Send + 'static) -> Receiver<Picked> {
    in_background(waker, || {
        let opened = Instant::now();
        match dialog() {
            Some(path) => Picked::Path(path),
            None if opened.elapsed() < QUICKEST_CANCEL => Picked::NoDialog,
            None => Picked::Cancelled,
        }
    })
}
