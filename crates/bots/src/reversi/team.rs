//! How the threads of one search keep out of each other's way.
//!
//! All of them search the same tree. One that comes to a position where another is at work tries its other moves
//! first, and by then usually finds the answer in the table.

use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};

pub struct Team {
    busy: [AtomicU64; 1024],
    finished: AtomicBool,
}

impl Team {
    pub fn new() -> Self {
        Self { busy: [const { AtomicU64::new(0) }; _], finished: AtomicBool::new(false) }
    }

    pub fn is_busy_with(&self, key: u64) -> bool {
        self.slot(key).load(Relaxed) == key
    }

    pub fn enter(&self, key: u64) {
        self.slot(key).store(key, Relaxed);
    }

    pub fn leave(&self, key: u64) {
        self.slot(key).store(0, Relaxed);
    }

    pub fn finish(&self) {
        self.finished.store(true, Relaxed);
    }

    pub fn is_finished(&self) -> bool {
        self.finished.load(Relaxed)
    }

    fn slot(&self, key: u64) -> &AtomicU64 {
        &self.busy[key as usize % self.busy.len()]
    }
}
