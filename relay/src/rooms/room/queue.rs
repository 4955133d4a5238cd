//! A private room whose host plays viewers, one after another.

use visavis_protocol::{Answer, Bye, Denial, Message, QueueOrder};
use visavis_session::{QueueOutput, ViewerQueue};
use visavis_table::{PublicKey, Seat, Timestamp};

use super::{Chair, Room};
use crate::{
    mail::{Caller, ForGateway},
    people::Who,
};

impl Room {
    /// None unless there is a line, and this is not the guest who has the seat.
    pub fn queue_answer(&self, key: PublicKey) -> Option<Answer> {
        if self.table.is_some() && self.is_at(Seat::One, key) {
            return None;
        }
        let queue = self.queue.as_ref()?;
        Some(match queue.answer(key) {
            Answer::Queued if !self.has_room_to_watch() => Denial::TooManySpectators.into(),
            answer => answer,
        })
    }

    /// While they are connected.
    pub fn host(&self) -> Option<&Who> {
        self.chairs[0].peer.as_ref().map(|peer| &peer.who)
    }

    pub fn has_removed(&self, key: PublicKey) -> bool {
        self.queue.as_ref().is_some_and(|queue| queue.has_removed(key))
    }

    pub fn handle_queued(&mut self, peer: Caller, now: Timestamp) {
        if let Some(queue) = &mut self.queue {
            queue.add(peer.link, peer.who.key, peer.who.name.clone());
        }
        self.handle_spectator(peer, now);
    }

    pub(super) fn order_queue(&mut self, order: QueueOrder, now: Timestamp) {
        if let QueueOrder::Rules(rules) = order {
            let setup = rules.setup;
            if self.is_public() || setup.check().is_err() || setup.rated || setup.variant.is_solo() || setup.is_slow() {
                return;
            }
            self.queue.get_or_insert_with(|| Box::new(ViewerQueue::new(rules)));
            if rules.wants_guest && self.table.take_if(|table| table.ruling().is_some()).is_some() {
                self.clear_guest_seat(now);
            }
            if self.table.is_none() {
                self.first_setup = setup;
            }
        }
        if let Some(queue) = &mut self.queue {
            queue.obey(order);
        }
    }

    /// Called after everything that happens in the room.
    pub(super) fn advance_queue(&mut self, now: Timestamp) {
        let Some(queue) = &mut self.queue else { return };
        queue.advance(self.spectators.audience(), self.table.as_ref(), self.chairs[0].peer.is_some(), now);
        let is_uncalled = self.chairs[1].key.is_some_and(|guest| !queue.is_called(guest));
        if self.table.is_none() && is_uncalled {
            self.clear_guest_seat(now);
        }
        while let Some(output) = self.queue.as_mut().and_then(|queue| queue.poll_output()) {
            match output {
                QueueOutput::Send(link, message) => self.for_links.push_back(ForGateway::Send(link, message)),
                QueueOutput::TellHost(roll) => self.send(Seat::Zero, Message::QueueRoll(roll)),
                QueueOutput::Remove(link) => self.for_links.push_back(ForGateway::Dismiss(link, Bye::Removed)),
            }
        }
    }

    fn clear_guest_seat(&mut self, now: Timestamp) {
        if let Some(link) = self.chairs[1].link() {
            self.for_links.push_back(ForGateway::Dismiss(link, Bye::Left));
        }
        self.vacate(Seat::One, None, now);
        self.chairs[1] = Chair::new(Seat::One, self.first_setup.time);
        self.proposal = None;
    }
}
