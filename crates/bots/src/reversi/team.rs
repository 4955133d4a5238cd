//! How the threads of one search keep out of each other's way.
//!
//! All of them search the same tree. One that comes to a position where another is at work tries its other moves
//! first, and by then usually finds the answer in the table.

use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};

pub(super) struct Team {
    busy: [AtomicU64; 1024],
    finished: AtomicBool,
}

impl Team {
    pub(super) fn new() -> Self {
        Self { busy: [const { AtomicU64::new(0) }; _], finished: AtomicBool::new(false) }
    }

    pub(super) fn is_busy_with(&self, key: u64) -> bool {
        self.slot(key).load(Relaxed) == key
    }

    pub(super) fn enter(&self, key: u64) {
        self.slot(key).store(key, Relaxed);
    }

    pub(super) fn leave(&self, key: u64) {
        self.slot(key).store(0, Relaxed);
    }

    pub(super) fn finish(&self) {
        self.finished.store(true, Relaxed);
    }

    pub(super) fn is_finished(&self) -> bool {
        self.finished.load(Relaxed)
    }

    fn slot(&self, key: u64) -> &AtomicU64 {
        &self.busy[key as usize % self.busy.len()]
    }
}
