//! Whether the other side has what this seat has written, and fetching what a relay has kept for its player.

use visavis_protocol::{Message, Status};
use visavis_table::{Action, EndingKind, Item, MatchId, Millis, Seat, Table, Timestamp};

use super::Session;
use crate::Event;

/// On a live link, the next heartbeat confirms a move before it is shown as unsent.
const CONFIRMATION_TIME: Millis = 3000;

/// For how long typed lines wait for a slow game to catch up with its relay.
const CATCHING_UP_TIME: Millis = 5000;

#[derive(Default)]
pub(super) struct Delivery {
    /// The match that all of this is about.
    id: Option<MatchId>,
    /// The log's length with this seat's last move, and when that was made, until the other side has it.
    unsent: Option<(u32, Timestamp)>,
    is_told_unsent: bool,
    /// Whether the other side's last status on this link was the same as this copy's.
    is_in_step: bool,
    attendance: Attendance,
    opened: Option<Timestamp>,
    has_waited_to_catch_up: bool,
}

/// A relay passes on what it has kept only when it is told that the player is there to see it.
#[derive(Clone, Copy, Default, PartialEq)]
enum Attendance {
    #[default]
    Untold,
    Told,
    Answered,
}

impl Delivery {
    /// A copy that has ended without its relay's ruling may hold the winning move.
    pub(super) fn of_resumed(table: &Table, seat: Seat) -> Self {
        let has_moved_last = table.log().last().is_some_and(|entry| entry.author() == seat);
        let lacks_ruling = table.terms().timekeeper.is_some() && table.due().is_none() && table.ruling().is_none();
        let is_unsent = has_moved_last && lacks_ruling && table.ending_of(seat).is_none();
        Self { id: Some(table.id()), unsent: is_unsent.then_some((table.length(), Timestamp(0))), ..Self::default() }
    }

    pub(super) fn note_new_link(&mut self) {
        self.is_in_step = false;
        self.attendance = Attendance::Untold;
    }

    pub(super) fn is_attending(&self) -> bool {
        self.attendance != Attendance::Untold
    }

    pub(super) fn hear_attendance(&mut self) {
        self.attendance = Attendance::Answered;
        self.has_waited_to_catch_up = true;
    }

    /// `length` is the log's, with the item.
    pub(super) fn note_item(&mut self, item: &Item, seat: Seat, length: u32, now: Timestamp) {
        self.is_in_step = false;
        match item {
            Item::Entry(entry) if entry.author() != seat => self.unsent = None,
            Item::Entry(entry) if !entry.peek().is_ok_and(|entry| matches!(entry.action, Action::Reveal(_))) => {
                self.unsent = Some((length, self.unsent.map_or(now, |(_, since)| since)));
            }
            Item::Ending(ending) if ending.author() == seat => self.unsent = None,
            Item::Ruling(_) => self.unsent = None,
            Item::Entry(_) | Item::Ending(_) | Item::Handover(_) => {}
        }
    }
}

impl Session {
    /// A move, or a slow game's resignation, that the other side is not known to have.
    pub(crate) fn has_unsent(&self) -> bool {
        let has_resigned = |table: &Table| table.ending_of(self.seat()).is_some_and(|it| it.kind == EndingKind::Resign);
        let lacks_ruling = |table: &Table| table.terms().is_slow() && table.ruling().is_none() && has_resigned(table);
        self.delivery.unsent.is_some() || self.table().is_some_and(lacks_ruling)
    }

    /// Whether it is worth staying a moment before saying goodbye.
    pub(crate) fn has_something_to_deliver(&self) -> bool {
        self.has_unsent() || (self.context.is_slow() && !self.outbox.is_empty())
    }

    pub(crate) fn is_in_step(&self) -> bool {
        self.delivery.is_in_step
    }

    /// The copy of a slow game may be days behind.
    pub(super) fn is_catching_up(&self) -> bool {
        self.context.is_slow() && !self.delivery.has_waited_to_catch_up
    }

    pub(super) fn note_their_status(&mut self, theirs: Status, now: Timestamp) {
        let Some(table) = self.context.copy.table() else { return };
        let ours = Status::of(table, now);
        if theirs.id != ours.id {
            return;
        }
        self.delivery.unsent.take_if(|(length, _)| theirs.length >= *length);
        let progress = |status: Status| (status.head, status.handovers, status.ruled, status.endings);
        self.delivery.is_in_step = progress(theirs) == progress(ours);
        if self.delivery.is_in_step && !self.delivery.is_attending() && (self.context.is_slow() || ours.ruled) {
            self.attend();
        }
    }

    /// After the ruling, this also tells the relay that the player has seen the result.
    pub(super) fn attend(&mut self) {
        if let Some(id) = self.table().map(Table::id)
            && self.is_shown
        {
            self.delivery.attendance = Attendance::Told;
            self.context.send(Message::Attend(id));
        }
    }

    /// Called after every input.
    pub(super) fn tell_delivery(&mut self, now: Timestamp) {
        let id = self.table().map(Table::id);
        if self.delivery.id != id {
            self.delivery = Delivery { id, is_told_unsent: self.delivery.is_told_unsent, ..Delivery::default() };
        }
        let opened = *self.delivery.opened.get_or_insert(now);
        self.delivery.has_waited_to_catch_up |= now.since(opened) >= CATCHING_UP_TIME;
        let is_overdue = self.delivery.unsent.is_some_and(|(_, since)| now.since(since) >= CONFIRMATION_TIME);
        let is_cut_off = self.context.contact.connection.is_none();
        let is_unsent = self.has_unsent() && (is_overdue || is_cut_off || self.delivery.is_told_unsent);
        if std::mem::replace(&mut self.delivery.is_told_unsent, is_unsent) != is_unsent {
            self.context.out.event(Event::Unsent(is_unsent));
        }
    }
}
