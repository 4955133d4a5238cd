//! A line of viewers who want to play the host. The host keeps it in direct play, and otherwise the relay.
//!
//! Those who wait are spectators as well, so it goes by the [`Audience`] for who is there. Each of their links is told
//! where they stand when it opens, on every change, and when they are no longer in line.

mod kept;
mod waiter;

use std::collections::{HashSet, VecDeque};

use kept::KeptWaiter;
pub use kept::{KeptQueue, SavedLine};
use visavis_protocol::{
    Answer, Denial, GuestSeat, Message, QueueOrder, QueuePlace, QueueRoll, QueueRules, QueueTicket,
};
use visavis_table::{Millis, Name, PublicKey, Table, Timestamp};
use waiter::Waiter;

use crate::{Audience, LinkId};

/// For whoever is called to answer, and then again to sign the terms.
const CALL_TIME: Millis = 20_000;

/// How long a place is kept for somebody who is away. A phone freezes the page while its owner watches the stream.
const AWAY_TIME: Millis = 3_600_000;

/// Changes are told together, so that a crowd does not cost its square.
const TELLING_PAUSE: Millis = 200;

/// A longer gap between two looks means that the keeper itself has stood still.
const STALL_TIME: Millis = 2500;

/// Even at their longest they fit a frame.
const NAMES_A_MESSAGE: usize = 128;

#[derive(Clone, Copy)]
struct Call {
    ticket: QueueTicket,
    until: Timestamp,
    is_seated: bool,
}

/// What a [`ViewerQueue`] wants done.
pub enum QueueOutput {
    Send(LinkId, Message),
    TellHost(QueueRoll),
    /// Every spectator with this key is to be sent away.
    Expel(PublicKey),
    /// [`ViewerQueue::kept`] has changed.
    Save,
}

pub struct ViewerQueue {
    rules: QueueRules,
    is_over: bool,
    waiting: Vec<Waiter>,
    call: Option<Call>,
    played: Vec<PublicKey>,
    removed: Vec<PublicKey>,
    last_ticket: u32,
    has_changed: bool,
    last_look: Option<Timestamp>,
    outputs: VecDeque<QueueOutput>,
}

/// Adds a key to a list of at most [`ViewerQueue::REMEMBERED`], from which the oldest drops out.
pub fn remember(keys: &mut Vec<PublicKey>, key: PublicKey) {
    keys.retain(|known| *known != key);
    keys.drain(..keys.len().saturating_sub(ViewerQueue::REMEMBERED - 1));
    keys.push(key);
}

impl ViewerQueue {
    pub const LIMIT: usize = 300;

    /// Of those who have played, and of those who were removed.
    pub const REMEMBERED: usize = 1000;

    /// How long a line waits for a host who has vanished.
    pub const HOST_TIME: Millis = 600_000;

    /// Everybody in it counts as away until they have dialed again.
    pub fn new(kept: KeptQueue) -> Self {
        Self {
            rules: kept.rules(),
            is_over: kept.is_over,
            waiting: kept.waiting.into_iter().map(Waiter::restored).collect(),
            call: None,
            played: kept.played,
            removed: kept.removed,
            last_ticket: kept.last_ticket,
            has_changed: true,
            last_look: None,
            outputs: VecDeque::new(),
        }
    }

    pub fn kept(&self) -> KeptQueue {
        KeptQueue {
            is_over: self.is_over,
            waiting: self.waiting.iter().map(Waiter::kept).collect(),
            played: self.played.clone(),
            removed: self.removed.clone(),
            last_ticket: self.last_ticket,
            ..KeptQueue::new(self.rules)
        }
    }

    pub fn is_over(&self) -> bool {
        self.is_over
    }

    /// To somebody with the invite: `Welcome` to the seat, `Queued`, or a denial.
    pub fn answer(&self, key: PublicKey) -> Answer {
        let denial = if self.is_called(key) {
            return Answer::Welcome;
        } else if self.holds(key) {
            return Answer::Queued;
        } else if self.is_over {
            Denial::LineEnded
        } else if self.has_removed(key) {
            Denial::Removed
        } else if self.rules.is_once_each && self.played.contains(&key) {
            Denial::HasPlayed
        } else if !self.rules.is_open {
            Denial::LineClosed
        } else if self.standing().count() >= Self::LIMIT {
            Denial::LineFull
        } else {
            return Answer::Queued;
        };
        denial.into()
    }

    /// The same for a preview. Whoever is in line already is not asked again.
    pub fn seat_for(&self, key: PublicKey) -> GuestSeat {
        if self.holds(key) { GuestSeat::Yours } else { GuestSeat::after(self.answer(key)) }
    }

    pub fn has_removed(&self, key: PublicKey) -> bool {
        self.removed.contains(&key)
    }

    /// Whether the guest's seat is this key's, as long as there is no match.
    pub fn is_called(&self, key: PublicKey) -> bool {
        self.call.is_some_and(|call| self.waiting.iter().any(|it| it.ticket == call.ticket && it.key == key))
    }

    /// They have been answered `Queued`, and are in the audience.
    pub fn add(&mut self, link: LinkId, key: PublicKey, name: Name) {
        if !self.holds(key) {
            if self.waiting.len() >= Self::LIMIT {
                self.take_out(|waiter| waiter.is_set_aside);
            }
            self.last_ticket = self.last_ticket.wrapping_add(1);
            let new = KeptWaiter { ticket: self.last_ticket, key, name, is_set_aside: false, has_missed_call: false };
            self.waiting.push(Waiter::restored(new));
            self.has_changed = true;
        }
        if let Some(waiter) = self.waiting.iter_mut().find(|waiter| waiter.key == key) {
            waiter.links.push((link, None));
            waiter.is_leaving = false;
            self.has_changed |= std::mem::take(&mut waiter.is_set_aside);
        }
    }

    /// Whoever was called has taken the seat.
    pub fn note_seated(&mut self, now: Timestamp) {
        if let Some(call) = self.call.as_mut().filter(|call| !call.is_seated) {
            (call.until, call.is_seated) = (now + CALL_TIME, true);
        }
    }

    /// Sees a spectator's message before the audience does. A goodbye gives up the place, unless another tab goes on.
    pub fn overhear(&mut self, link: LinkId, message: &Message) {
        let is_theirs = |waiter: &&mut Waiter| waiter.links.iter().any(|(known, _)| *known == link);
        if let Some(waiter) = self.waiting.iter_mut().find(is_theirs) {
            waiter.is_leaving = matches!(message, Message::Bye(_));
            self.take_out(|waiter| waiter.is_leaving && matches!(waiter.links[..], [(only, _)] if only == link));
        }
    }

    pub fn obey(&mut self, order: QueueOrder) {
        match order {
            QueueOrder::Rules(rules) => self.rules = rules,
            QueueOrder::Skip(ticket) => {
                let skipped = self.take_out(|waiter| waiter.ticket == ticket);
                self.waiting.extend(skipped);
            }
            QueueOrder::Remove(ticket) => {
                if let Some(waiter) = self.waiting.iter().find(|waiter| waiter.ticket == ticket) {
                    self.remove(waiter.key);
                }
            }
            QueueOrder::End => self.end(),
        }
        self.has_changed = true;
    }

    /// Sends somebody away for as long as the line lasts, whether they wait or only watch.
    pub fn remove(&mut self, key: PublicKey) {
        self.take_out(|waiter| waiter.key == key);
        remember(&mut self.removed, key);
        self.outputs.push_back(QueueOutput::Expel(key));
        self.hurry();
    }

    /// The host has come back, and is to hear the line again.
    pub fn repeat_roll(&mut self) {
        self.has_changed = true;
    }

    /// The host of a line that was over begins another.
    pub fn reopen(&mut self) {
        self.has_changed |= std::mem::take(&mut self.is_over);
    }

    /// Call it after every input. `table` is the host's match, from its start until the next guest is wanted.
    pub fn advance(&mut self, audience: &Audience, table: Option<&Table>, is_host_here: bool, now: Timestamp) {
        if self.rules.wants_guest
            && let Some(guest) = table.and_then(|table| table.terms().players.get(1))
        {
            self.dismiss(|waiter| waiter.key == guest.key, QueuePlace::Elsewhere);
            remember(&mut self.played, guest.key);
            (self.rules.wants_guest, self.call) = (false, None);
            self.hurry();
        }
        let pause = self.last_look.map(|last| now.since(last));
        if pause.is_some_and(|pause| pause < TELLING_PAUSE) {
            return;
        }
        self.last_look = Some(now);
        let present: HashSet<LinkId> = audience.present().map(|(link, _)| link).collect();
        for waiter in &mut self.waiting {
            waiter.note_presence(&present, now);
        }
        let is_gone =
            |waiter: &Waiter| waiter.away_since.is_some_and(|since| waiter.is_leaving || now.since(since) >= AWAY_TIME);
        while self.take_out(is_gone).is_some() {}
        self.advance_call(is_host_here, pause.is_some_and(|pause| pause >= STALL_TIME), now);
        self.tell_places(is_host_here, now);
        if std::mem::take(&mut self.has_changed) {
            self.outputs.push_back(QueueOutput::Save);
            // A host who only looks at their last game again must not take that for a line to go on with.
            if !self.is_over {
                self.tell_host();
            }
        }
    }

    pub fn poll_output(&mut self) -> Option<QueueOutput> {
        self.outputs.pop_front()
    }

    fn holds(&self, key: PublicKey) -> bool {
        self.waiting.iter().any(|waiter| waiter.key == key)
    }

    /// Those who have a number.
    fn standing(&self) -> impl Iterator<Item = &Waiter> {
        self.waiting.iter().filter(|waiter| !waiter.is_set_aside)
    }

    /// The change is saved and told without the usual pause.
    fn hurry(&mut self) {
        (self.has_changed, self.last_look) = (true, None);
    }

    fn end(&mut self) {
        while self.dismiss(|_| true, QueuePlace::Ended) {}
        self.played.clear();
        self.removed.clear();
        (self.rules, self.is_over) = (QueueRules::new(self.rules.setup), true);
        self.hurry();
    }

    fn take_out(&mut self, is_meant: impl Fn(&Waiter) -> bool) -> Option<Waiter> {
        let waiter = self.waiting.remove(self.waiting.iter().position(is_meant)?);
        self.call.take_if(|call| call.ticket == waiter.ticket);
        self.has_changed = true;
        Some(waiter)
    }

    /// Takes the first who is meant out, and tells them why. Tells whether there was one.
    fn dismiss(&mut self, is_meant: impl Fn(&Waiter) -> bool, reason: QueuePlace) -> bool {
        let Some(mut waiter) = self.take_out(is_meant) else { return false };
        waiter.tell(reason, &mut self.outputs);
        true
    }

    /// Nobody's time runs while the host or the keeper is away.
    fn advance_call(&mut self, is_host_here: bool, has_stalled: bool, now: Timestamp) {
        match &mut self.call {
            Some(call) if !is_host_here && !call.is_seated => (self.call, self.has_changed) = (None, true),
            Some(call) if !is_host_here || has_stalled => call.until = now + CALL_TIME,
            &mut Some(Call { ticket, until, .. }) if now >= until => self.give_up_call(ticket),
            _ => {}
        }
        if self.call.is_none() && self.rules.wants_guest && is_host_here {
            // One who is away is called too: they may see it on the stream, and come back to their page.
            let first = self.standing().next().map(|waiter| waiter.ticket);
            self.call = first.map(|ticket| Call { ticket, until: now + CALL_TIME, is_seated: false });
            self.has_changed |= self.call.is_some();
        }
    }

    /// Whoever could not hear the call keeps their place, but only once, or they could hold the line up for ever.
    fn give_up_call(&mut self, ticket: QueueTicket) {
        match self.waiting.iter_mut().find(|waiter| waiter.ticket == ticket) {
            Some(waiter) if waiter.links.is_empty() && !waiter.has_missed_call => {
                (waiter.is_set_aside, waiter.has_missed_call) = (true, true);
            }
            _ => _ = self.dismiss(|waiter| waiter.ticket == ticket, QueuePlace::PassedOver),
        }
        (self.call, self.has_changed) = (None, true);
    }

    fn tell_places(&mut self, is_host_here: bool, now: Timestamp) {
        for (waiter, number) in self.waiting.iter_mut().filter(|waiter| !waiter.is_set_aside).zip(1..) {
            let place = match self.call {
                _ if !is_host_here => QueuePlace::Paused,
                Some(call) if call.ticket == waiter.ticket => QueuePlace::Called(call.until.since(now)),
                _ => QueuePlace::Waiting(number),
            };
            waiter.tell(place, &mut self.outputs);
        }
    }

    fn tell_host(&mut self) {
        let names: Vec<_> = self.standing().map(|waiter| (waiter.ticket, waiter.name.clone())).collect();
        for offset in (0..names.len().max(1)).step_by(NAMES_A_MESSAGE) {
            self.outputs.push_back(QueueOutput::TellHost(QueueRoll {
                rules: self.rules,
                called: self.call.map(|call| call.ticket),
                offset: offset as u16,
                total: names.len() as u16,
                waiting: names.iter().skip(offset).take(NAMES_A_MESSAGE).cloned().collect(),
            }));
        }
    }
}
