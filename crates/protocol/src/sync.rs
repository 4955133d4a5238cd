//! Comparing two copies of a match. Players, spectators and the relay all sync in this way.

use visavis_table::{Millis, Refusal, Seat, Table, Timestamp};

use crate::{Message, Status};

/// How often a status is sent.
pub const HEARTBEAT: Millis = 1000;

/// How often a player sends one to a relay, which answers with its own. At a relay with thousands
/// of players, heartbeats cost more than moves.
pub const RELAY_HEARTBEAT: Millis = 2000;

/// A link that has been silent for this long is given up.
pub const SILENCE: Millis = 4500;

/// Entries in one message. Even at their largest they fit a frame.
pub const ENTRIES_A_PAGE: usize = 48;

/// A running clock is not corrected for less, or ordinary lag would make it jump.
const CLOCK_TOLERANCE: Millis = 1000;

impl Status {
    pub fn of(table: &Table, now: Timestamp) -> Self {
        Self {
            id: table.id(),
            length: table.length(),
            head: table.head(),
            endings: Seat::BOTH.map(|seat| table.ending_of(seat).is_some()),
            ruled: table.ruling().is_some(),
            turn_elapsed: now.since(table.turn_started()),
            turn_held: if table.is_slow() { table.turn_started().since(now) } else { 0 },
        }
    }

    /// What a peer with this status lacks: the terms, the next page of entries, how the match ended.
    pub fn missing(theirs: Option<Self>, table: &Table) -> Result<Vec<Message>, Refusal> {
        let id = table.id();
        let Some(theirs) = theirs.filter(|theirs| theirs.id == id) else {
            return Ok(vec![Message::Agreement(table.agreement().clone())]);
        };
        if table.head_at(theirs.length).is_some_and(|head| head != theirs.head) {
            return Err(Refusal::BrokenChain);
        } else if theirs.ruled {
            return Ok(Vec::new());
        }
        let rest = table.log().get(theirs.length as usize..).unwrap_or_default();
        let mut missing: Vec<Message> =
            rest.chunks(ENTRIES_A_PAGE).take(1).map(|page| Message::Entries(id, page.to_vec())).collect();
        if rest.len() <= ENTRIES_A_PAGE {
            let endings = table.endings().filter(|ending| !theirs.endings[ending.author().index()]);
            missing.extend(endings.map(|ending| Message::Ending(id, ending.clone())));
            missing.extend(table.ruling().map(|ruling| Message::Ruling(id, ruling.clone())));
        }
        Ok(missing)
    }

    /// How long the table's present turn has lasted for the sender: zero, if it has yet to reach them.
    pub fn turn_length(&self, table: &Table) -> Option<Millis> {
        if self.head == table.head() {
            return Some(self.turn_elapsed);
        }
        (self.id == table.id() && self.length < table.length()).then_some(0)
    }

    /// The mover's turn began when the last entry reached them, which after a dropout is much later
    /// than here. Takes their word for it, for display only, and tells whether that changed anything.
    pub fn correct_clock(&self, table: &mut Table, now: Timestamp) -> bool {
        let is_running = table.clocks().is_some_and(|clocks| clocks.running.is_some());
        let started = now - self.turn_elapsed + if table.is_slow() { self.turn_held } else { 0 };
        let drift = started.0.abs_diff(table.turn_started().0);
        let differs = is_running && drift > CLOCK_TOLERANCE.into() && self.head == table.head();
        if differs {
            table.set_turn_started(started);
        }
        differs
    }
}
