//! Getting back from the players what a match has lost, to damage or because the database comes from a backup.
//!
//! A seated player's program sends what it has, as after any dropout. This is about a device that cannot sit down,
//! because the handover of the seat to it is among what was lost. Fetching the match would fork its log.

use visavis_protocol::{Bye, Message, Status};
use visavis_session::LinkId;
use visavis_table::{Seat, Table, Timestamp};

use super::Room;
use crate::mail::{Caller, ForGateway};

/// Whether the copy with this status is the same as the table, or an earlier state of it.
pub(super) fn has_nothing_more(theirs: Status, table: &Table) -> bool {
    table.head_at(theirs.length) == Some(theirs.head)
        && usize::from(theirs.handovers) <= table.handovers().len()
        && (!theirs.ruled || table.ruling().is_some())
}

impl Room {
    pub(super) fn may_know_more(&self, seat: Seat) -> bool {
        self.chairs[seat.index()].may_know_more && self.running().is_some()
    }

    /// A program answers a status with what that lacks.
    pub(super) fn ask_for_handovers(&mut self, seat: Seat, caller: Caller, now: Timestamp) {
        self.for_links.push_back(ForGateway::Send(caller.link, self.status(now)));
        if let Some(earlier) = self.chairs[seat.index()].witness.replace(Box::new(caller)) {
            self.for_links.push_back(ForGateway::Dismiss(earlier.link, Bye::Replaced));
        }
    }

    /// Takes it off its chair.
    pub(super) fn take_witness(&mut self, link: LinkId) -> Option<(Seat, Box<Caller>)> {
        let take = |seat: Seat| Some((seat, self.chairs[seat.index()].witness.take_if(|it| it.link == link)?));
        Seat::BOTH.into_iter().find_map(take)
    }

    /// Handovers bear the relay's signature, and nothing else is taken from a witness.
    pub(super) fn hear_witness(&mut self, seat: Seat, witness: Box<Caller>, message: Message, now: Timestamp) {
        let link = witness.link;
        let Some((id, known)) = self.running().map(|table| (table.id(), table.handovers().len())) else {
            return self.tell_to_fetch(link, seat);
        };
        match message {
            Message::Handovers(about, handovers) if about == id => {
                let taken = handovers.into_iter().try_for_each(|handover| self.take_handover(handover, now));
                if taken.is_err() {
                    return self.tell_to_fetch(link, seat);
                }
            }
            Message::Status(Some(theirs)) if theirs.id == id && usize::from(theirs.handovers) > known => {
                self.for_links.push_back(ForGateway::Send(link, self.status(now)));
            }
            Message::Status(_) if !self.has_good_copy(seat, witness.who.key) => return self.tell_to_fetch(link, seat),
            Message::Bye(_) => return self.drop_link(link, "left"),
            _ => {}
        }
        if self.has_good_copy(seat, witness.who.key) {
            self.handle_player(seat, *witness, now);
        } else {
            self.chairs[seat.index()].witness = Some(witness);
        }
    }
}
