//! Comparing two copies of a match. Players, spectators and the relay all sync in this way.

use visavis_table::{Handover, Millis, Refusal, Seat, Table, Timestamp};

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
            handovers: table.handovers().len() as u16,
            endings: Seat::BOTH.map(|seat| table.ending_of(seat).is_some()),
            ruled: table.ruling().is_some(),
            turn_elapsed: now.since(table.turn_started()),
            turn_held: if table.is_slow() { table.turn_started().since(now) } else { 0 },
        }
    }

    /// What a peer with this status lacks: the terms, the next page of handovers or entries, how the match ended.
    pub fn missing(theirs: Option<Self>, table: &Table) -> Result<Vec<Message>, Refusal> {
        let id = table.id();
        let Some(theirs) = theirs.filter(|theirs| theirs.id == id) else {
            return Ok(vec![Message::Agreement(table.agreement().clone())]);
        };
        if table.head_at(theirs.length).is_some_and(|head| head != theirs.head) {
            return Err(Refusal::BrokenChain);
        } else if theirs.ruled || usize::from(theirs.handovers) > table.handovers().len() {
            // What was written here in ignorance of a handover may not be the player's word.
            return Ok(Vec::new());
        }
        let mut missing = Vec::from_iter(handover_pages(theirs.handovers, table).take(1));
        if table.handovers().len() > usize::from(theirs.handovers) + ENTRIES_A_PAGE {
            return Ok(missing);
        }
        let rest = table.log().get(theirs.length as usize..).unwrap_or_default();
        missing.extend(entry_pages(theirs.length, table).take(1));
        if rest.len() <= ENTRIES_A_PAGE {
            let endings = table.endings().filter(|ending| !theirs.endings[ending.author().index()]);
            missing.extend(endings.map(|ending| Message::Ending(id, ending.clone())));
            missing.extend(table.ruling().map(|ruling| Message::Ruling(id, ruling.clone())));
        }
        Ok(missing)
    }

    /// All that takes a copy from `known` to `table`, however long that is.
    pub fn steps(known: Option<Self>, table: &Table) -> Vec<Message> {
        let id = table.id();
        let known = known.filter(|known| known.id == id);
        let mut steps = Vec::from_iter(known.is_none().then(|| Message::Agreement(table.agreement().clone())));
        steps.extend(handover_pages(known.map_or(0, |known| known.handovers), table));
        steps.extend(entry_pages(known.map_or(0, |known| known.length), table));
        let (endings, ruled) = known.map_or(([false; 2], false), |known| (known.endings, known.ruled));
        let at_the_end = Self { endings, ruled, ..Self::of(table, Timestamp(0)) };
        steps.extend(Self::missing(Some(at_the_end), table).unwrap_or_default());
        steps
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

fn handover_pages(known: u16, table: &Table) -> impl Iterator<Item = Message> {
    let mut rest = table.handovers().skip(known.into());
    std::iter::from_fn(move || {
        let page: Vec<Handover> = rest.by_ref().take(ENTRIES_A_PAGE).cloned().collect();
        (!page.is_empty()).then(|| Message::Handovers(table.id(), page))
    })
}

fn entry_pages(known: u32, table: &Table) -> impl Iterator<Item = Message> {
    let rest = table.log().get(known as usize..).unwrap_or_default();
    rest.chunks(ENTRIES_A_PAGE).map(|page| Message::Entries(table.id(), page.to_vec()))
}
