//! The match as its spectators may see it. The host keeps this in direct play, and otherwise the relay.

use std::collections::VecDeque;

use visavis_protocol::{Message, Status};
use visavis_table::{MAX_ENTRIES, Millis, Refusal, Table, Timestamp};

use crate::replica::rebuild;

/// Holds each step of a delayed match until it is due, and nothing of any other.
#[derive(Default)]
pub struct Delay {
    /// Steps and not states, which would take memory by the square of the log's length.
    waiting: VecDeque<(Timestamp, Message)>,
    /// How far those reach.
    held: Option<Status>,
    /// That match's delay.
    held_for: Millis,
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
        if self.is_live(table) {
            self.held = None;
            self.shown = None;
            return Vec::new();
        }
        // Between two guests, the last one's game is still being shown.
        let Some(table) = table else {
            return self.release_until(now);
        };
        let held = self.held.replace(progress(table));
        if held != self.held {
            // Spectators skip the matches of a pair who write more than anybody could play.
            if held.is_some_and(|held| held.id != table.id()) && self.waiting.len() > MAX_ENTRIES as usize {
                self.waiting.clear();
            }
            let is_blank = table.plies().is_empty() && table.due().is_some();
            let wait = match held {
                // The last result stays for as long as it did for the players.
                Some(held) if held.id != table.id() => self.held_for.max(delay_of(table)),
                // An empty board gives nothing away.
                _ if is_blank => 0,
                _ => delay_of(table),
            };
            let due = now + wait;
            self.held_for = delay_of(table);
            self.waiting.extend(Status::steps(held, table).into_iter().map(|step| (due, step)));
        }
        self.release_until(now)
    }

    /// For a host who leaves after the game: there is nothing left to prompt.
    pub(crate) fn release_all(&mut self) -> Vec<Message> {
        self.release_until(Timestamp(u64::MAX))
    }

    fn release_until(&mut self, now: Timestamp) -> Vec<Message> {
        let mut messages = Vec::new();
        let mut told = self.shown.as_deref().map(progress);
        while let Some((due, step)) = self.waiting.pop_front_if(|(due, _)| *due <= now) {
            if let (Message::Agreement(_), Some(finished)) = (&step, &self.shown) {
                messages.extend(Status::steps(told.take(), finished));
            }
            self.shown = rebuild(self.shown.take().map(|table| *table), step, due).ok().map(Box::new);
            debug_assert!(self.shown.is_some(), "the match itself has taken this step");
        }
        // In pages, since one message for each step could fill a spectator's queue.
        messages.extend(self.shown.iter().flat_map(|shown| Status::steps(told, shown)));
        messages
    }

    pub fn status(&self, table: Option<&Table>, now: Timestamp) -> Message {
        Message::Status(self.visible(table).map(|table| Status::of(table, now)))
    }

    /// What a spectator with this status lacks, and may have.
    pub fn missing(&self, theirs: Option<Status>, table: Option<&Table>) -> Result<Vec<Message>, Refusal> {
        self.visible(table).map_or(Ok(Vec::new()), |table| Status::missing(theirs, table))
    }

    fn visible<'a>(&'a self, table: Option<&'a Table>) -> Option<&'a Table> {
        if self.is_live(table) { table } else { self.shown.as_deref() }
    }
}
