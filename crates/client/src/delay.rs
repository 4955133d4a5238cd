//! The match as its spectators may see it. The host keeps this in direct play, and otherwise the relay.

use std::collections::VecDeque;

use visavis_net::{Message, Status};
use visavis_table::{Millis, Refusal, Table, Timestamp};

/// Keeps a copy of each state of a delayed match until it is due, and nothing of any other.
#[derive(Default)]
pub struct Delay {
    waiting: VecDeque<(Timestamp, Table)>,
    shown: Option<Box<Table>>,
}

fn delay_of(table: &Table) -> Millis {
    Millis::from(table.terms().setup.spectator_delay) * 1000
}

/// Without the time, so that it changes only with the match.
fn progress(table: &Table) -> Status {
    Status::of(table, Timestamp(0))
}

impl Delay {
    /// Whether spectators get everything as it happens, and nothing from [`Self::release`].
    pub fn is_live(&self, table: Option<&Table>) -> bool {
        self.waiting.is_empty() && table.is_none_or(|table| delay_of(table) == 0)
    }

    /// Call it after every change, and often in between. Gives what is due for all spectators.
    pub fn release(&mut self, table: Option<&Table>, now: Timestamp) -> Vec<Message> {
        let Some(table) = table.filter(|_| !self.is_live(table)) else {
            self.shown = None;
            return Vec::new();
        };
        let latest = self.waiting.back().map(|(_, latest)| latest).or(self.shown.as_deref());
        if latest.map(progress) != Some(progress(table)) {
            // An empty board gives nothing away.
            let is_blank = table.plies().is_empty() && table.due().is_some();
            self.waiting.push_back((now + if is_blank { 0 } else { delay_of(table) }, table.clone()));
        }
        self.release_until(now)
    }

    /// For a host who leaves after the game: there is nothing left to prompt.
    pub(crate) fn release_all(&mut self) -> Vec<Message> {
        self.release_until(Timestamp(u64::MAX))
    }

    fn release_until(&mut self, now: Timestamp) -> Vec<Message> {
        let mut messages = Vec::new();
        while let Some((_, next)) = self.waiting.pop_front_if(|(due, _)| *due <= now) {
            messages.extend(Status::missing(self.shown.as_deref().map(progress), &next).unwrap_or_default());
            self.shown = Some(Box::new(next));
        }
        messages
    }

    pub fn status(&self, table: Option<&Table>, now: Timestamp) -> Message {
        Message::Status(self.visible(table).map(|table| Status::of(table, now - delay_of(table))))
    }

    /// What a spectator with this status lacks, and may have.
    pub fn missing(&self, theirs: Option<Status>, table: Option<&Table>) -> Result<Vec<Message>, Refusal> {
        self.visible(table).map_or(Ok(Vec::new()), |table| Status::missing(theirs, table))
    }

    fn visible<'a>(&'a self, table: Option<&'a Table>) -> Option<&'a Table> {
        if self.is_live(table) { table } else { self.shown.as_deref() }
    }
}
