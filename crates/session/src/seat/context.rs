//! What every part of a session works with: who plays, their copy of the match, and the way out.

use visavis_protocol::{Message, Status};
use visavis_table::{Seat, Table, Timestamp};

use super::{arbiter::Arbiter, contact::Contact, offers::OfferLimits, own_copy::OwnCopy};
use crate::{Event, Presence, Profile, machine::Outputs};

pub(super) struct Context {
    pub(super) seat: Seat,
    pub(super) profile: Profile,
    pub(super) copy: OwnCopy,
    pub(super) contact: Contact,
    pub(super) arbiter: Arbiter,
    pub(super) offer_limits: OfferLimits,
    pub(super) out: Outputs,
}

impl Context {
    pub(super) fn table(&self) -> Option<&Table> {
        self.copy.table()
    }

    pub(super) fn is_linked(&self) -> bool {
        self.contact.opponent().is_some()
    }

    /// Whether the match is a slow game, even a finished one. Its relay keeps chat and offers for whoever is away.
    pub(super) fn is_slow(&self) -> bool {
        self.table().is_some_and(|table| table.terms().is_slow() && table.starter().is_some())
    }

    /// To the opponent or the relay, if there is a link.
    pub(super) fn send(&mut self, message: Message) {
        if let Some(connection) = &self.contact.connection {
            self.out.send(connection.id, message);
        }
    }

    pub(super) fn send_status(&mut self, now: Timestamp) {
        self.send(Message::Status(self.table().map(|table| Status::of(table, now))));
    }

    /// A match has been saved or opened, and is the present one from now on.
    pub(super) fn enter_match(&mut self) {
        if let Some(table) = self.copy.table() {
            self.arbiter = Arbiter::of_match(table.terms(), self.seat);
        }
        self.contact.log_moved();
        self.copy.announce(&mut self.out);
    }

    pub(super) fn presence(&mut self, now: Timestamp) -> Presence {
        self.contact.presence(self.seat.other(), self.copy.table(), now)
    }

    pub(super) fn tell_presence(&mut self, now: Timestamp) {
        if let Some(presence) = self.contact.take_change(self.seat.other(), self.copy.table(), now) {
            self.out.event(Event::Presence(presence));
        }
    }

    pub(super) fn own_deadline(&self) -> Option<Timestamp> {
        let (seat, deadline) = self.table()?.clocks()?.deadline()?;
        (seat == self.seat).then_some(deadline)
    }
}
