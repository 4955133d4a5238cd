//! Counting the work that reaches a server from anybody, admitted or not.

use std::sync::{
    Arc,
    atomic::{AtomicU32, Ordering},
};

/// A connection, a request or a handshake takes about as long as this many datagrams.
const DATAGRAMS_A_KNOCK: u32 = 16;

/// In datagrams, or what takes as long. Its clones count together.
#[derive(Clone, Debug, Default)]
pub struct Intake(Arc<AtomicU32>);

impl Intake {
    pub(crate) fn note_datagrams(&self, count: u32) {
        self.0.fetch_add(count, Ordering::Relaxed);
    }

    /// A connection, a request or a handshake.
    pub fn note_knock(&self) {
        self.note_datagrams(DATAGRAMS_A_KNOCK);
    }

    /// How much has come since the last call.
    pub fn take(&self) -> u32 {
        self.0.swap(0, Ordering::Relaxed)
    }
}
