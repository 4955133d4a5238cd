//! Fetching all of a tournament's games, a few at a time.

use std::path::PathBuf;

use visavis_protocol::{ToLobby, TournamentNumber};
use visavis_table::{Millis, Timestamp};

use crate::RecordName;

/// Between two parts, so that an export stays within the relay's limit on requests.
const PAUSE: Millis = 1100;

pub(super) struct Export {
    pub(super) number: TournamentNumber,
    pub(super) saved: Vec<(RecordName, PathBuf)>,
    /// How many games the relay has announced, and how many more it has.
    announced: u32,
    left: u32,
    /// When to ask for more. None while an answer is awaited.
    due: Option<Timestamp>,
}

impl Export {
    pub(super) fn new(number: TournamentNumber) -> Self {
        Self { number, saved: Vec::new(), announced: 0, left: 0, due: None }
    }

    /// The request for the next part, if it is time.
    pub(super) fn poll_request(&mut self, now: Timestamp) -> Option<ToLobby> {
        self.due.take_if(|due| now >= *due)?;
        Some(ToLobby::Export(self.number, self.announced))
    }

    pub(super) fn note_part(&mut self, games: usize, left: u32, now: Timestamp) {
        self.announced = self.announced.saturating_add(games as u32);
        self.left = left;
        self.due = Some(now + PAUSE);
    }

    /// Ask this and the next only once every request has been answered.
    pub(super) fn was_refused(&self) -> bool {
        self.due.is_none()
    }

    pub(super) fn has_more(&self) -> bool {
        self.left > 0
    }
}
