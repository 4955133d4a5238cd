//! A line of viewers who want to play the host. The host keeps it in direct play, and otherwise the relay.
//!
//! Those who wait are spectators as well, so it goes by the [`Audience`] for who is there.

use std::collections::{HashSet, VecDeque};

use visavis_protocol::{
    Answer, Bye, Denial, GuestSeat, Message, QueueOrder, QueuePlace, QueueRoll, QueueRules, QueueTicket,
};
use visavis_table::{Millis, Name, PublicKey, Table, Timestamp};

use crate::{Audience, LinkId};

/// For whoever is called to answer.
const CALL_TIME: Millis = 20_000;

/// For them to dial again once their link has closed, and then to sign the terms.
const COMING_TIME: Millis = 8000;

/// A dropout that costs no place.
const DROPOUT_TIME: Millis = 30_000;

/// Changes are told together, so that a crowd does not cost its square.
const TELLING_PAUSE: Millis = 200;

/// Even at their longest they fit a frame.
const NAMES_A_MESSAGE: usize = 128;

struct Waiter {
    ticket: QueueTicket,
    key: PublicKey,
    name: Name,
    link: LinkId,
    away_since: Option<Timestamp>,
    /// Their place, or 0 for a call.
    told: Option<u16>,
}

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
    /// This viewer is to be sent away, with [`Bye::Removed`].
    Remove(LinkId),
}

pub struct ViewerQueue {
    rules: QueueRules,
    waiting: Vec<Waiter>,
    call: Option<Call>,
    played: HashSet<[u8; 32]>,
    removed: HashSet<[u8; 32]>,
    last_ticket: u32,
    has_changed: bool,
    next_look: Timestamp,
    outputs: VecDeque<QueueOutput>,
}

impl ViewerQueue {
    pub const LIMIT: usize = 300;

    pub fn new(rules: QueueRules) -> Self {
        Self {
            rules,
            waiting: Vec::new(),
            call: None,
            played: HashSet::new(),
            removed: HashSet::new(),
            last_ticket: 0,
            has_changed: true,
            next_look: Timestamp(0),
            outputs: VecDeque::new(),
        }
    }

    /// To somebody with the invite: `Welcome` to the seat, `Queued`, or a denial.
    pub fn answer(&self, key: PublicKey) -> Answer {
        let denial = if self.is_called(key) {
            return Answer::Welcome;
        } else if self.holds(key) {
            return Answer::Queued;
        } else if self.has_removed(key) {
            Denial::Removed
        } else if self.rules.is_once_each && self.played.contains(&key.0) {
            Denial::HasPlayed
        } else if !self.rules.is_open {
            Denial::LineClosed
        } else if self.waiting.len() >= Self::LIMIT {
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
        self.removed.contains(&key.0)
    }

    /// Whether the guest's seat is this key's, as long as there is no match.
    pub fn is_called(&self, key: PublicKey) -> bool {
        self.call.is_some_and(|call| self.waiting.iter().any(|it| it.ticket == call.ticket && it.key == key))
    }

    /// They have been answered `Queued`, and are in the audience.
    pub fn add(&mut self, link: LinkId, key: PublicKey, name: Name) {
        if let Some(waiter) = self.waiting.iter_mut().find(|waiter| waiter.key == key) {
            (waiter.link, waiter.told) = (link, None);
            return;
        }
        self.last_ticket = self.last_ticket.wrapping_add(1);
        self.waiting.push(Waiter {
            ticket: QueueTicket(self.last_ticket),
            key,
            name,
            link,
            away_since: None,
            told: None,
        });
        self.has_changed = true;
    }

    /// Whoever was called has taken the seat.
    pub fn note_seated(&mut self, now: Timestamp) {
        if let Some(call) = self.call.as_mut().filter(|call| !call.is_seated) {
            (call.until, call.is_seated) = (now + COMING_TIME, true);
        }
    }

    /// Sees a spectator's message before the audience does.
    pub fn overhear(&mut self, link: LinkId, message: &Message) {
        if let Message::Bye(_) = message {
            self.take_out(|waiter| waiter.link == link);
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
                if let Some(waiter) = self.take_out(|waiter| waiter.ticket == ticket) {
                    self.removed.insert(waiter.key.0);
                    self.outputs.push_back(QueueOutput::Remove(waiter.link));
                }
            }
        }
        self.has_changed = true;
    }

    /// The host has come back, and is to hear the line again.
    pub fn repeat_roll(&mut self) {
        self.has_changed = true;
    }

    /// The host has gone for good.
    pub fn disband(&mut self) {
        self.outputs
            .extend(self.waiting.drain(..).map(|waiter| QueueOutput::Send(waiter.link, Message::Bye(Bye::Left))));
    }

    /// Call it after every input. `table` is the host's match, from its start until the next guest is wanted.
    pub fn advance(&mut self, audience: &Audience, table: Option<&Table>, is_host_here: bool, now: Timestamp) {
        if self.rules.wants_guest
            && let Some(guest) = table.and_then(|table| table.terms().players.get(1))
        {
            self.take_out(|waiter| waiter.key == guest.key);
            self.played.insert(guest.key.0);
            (self.rules.wants_guest, self.call) = (false, None);
        }
        if now < self.next_look {
            return;
        }
        self.next_look = now + TELLING_PAUSE;
        self.look_who_is_there(audience, now);
        if self.call.is_none() && self.rules.wants_guest && is_host_here {
            let first = self.waiting.iter().find(|waiter| waiter.away_since.is_none());
            self.call = first.map(|waiter| Call { ticket: waiter.ticket, until: now + CALL_TIME, is_seated: false });
            self.has_changed |= self.call.is_some();
        }
        self.tell_places(now);
        if std::mem::take(&mut self.has_changed) {
            self.tell_host();
        }
    }

    pub fn poll_output(&mut self) -> Option<QueueOutput> {
        self.outputs.pop_front()
    }

    fn holds(&self, key: PublicKey) -> bool {
        self.waiting.iter().any(|waiter| waiter.key == key)
    }

    fn take_out(&mut self, is_meant: impl Fn(&Waiter) -> bool) -> Option<Waiter> {
        let waiter = self.waiting.remove(self.waiting.iter().position(is_meant)?);
        self.call.take_if(|call| call.ticket == waiter.ticket);
        self.has_changed = true;
        Some(waiter)
    }

    fn look_who_is_there(&mut self, audience: &Audience, now: Timestamp) {
        let present: HashSet<LinkId> = audience.present().map(|(link, _)| link).collect();
        for waiter in &mut self.waiting {
            waiter.away_since = (!present.contains(&waiter.link)).then(|| waiter.away_since.unwrap_or(now));
        }
        let call = self.call;
        let is_late = |waiter: &Waiter| match (call.filter(|call| call.ticket == waiter.ticket), waiter.away_since) {
            (Some(call), Some(since)) if !call.is_seated => now.since(since) >= COMING_TIME,
            (Some(call), _) => now >= call.until,
            (None, away_since) => away_since.is_some_and(|since| now.since(since) >= DROPOUT_TIME),
        };
        while let Some(waiter) = self.take_out(is_late) {
            self.outputs.push_back(QueueOutput::Send(waiter.link, Message::QueuePlace(QueuePlace::PassedOver)));
        }
    }

    fn tell_places(&mut self, now: Timestamp) {
        for (waiter, place) in self.waiting.iter_mut().zip(1..) {
            let call = self.call.filter(|call| call.ticket == waiter.ticket);
            let (told, place) =
                call.map_or((place, QueuePlace::Waiting(place)), |call| (0, QueuePlace::Called(call.until.since(now))));
            if waiter.told.replace(told) != Some(told) {
                self.outputs.push_back(QueueOutput::Send(waiter.link, Message::QueuePlace(place)));
            }
        }
    }

    fn tell_host(&mut self) {
        let total = self.waiting.len();
        for offset in (0..total.max(1)).step_by(NAMES_A_MESSAGE) {
            let part = self.waiting.iter().skip(offset).take(NAMES_A_MESSAGE);
            self.outputs.push_back(QueueOutput::TellHost(QueueRoll {
                rules: self.rules,
                called: self.call.map(|call| call.ticket),
                offset: offset as u16,
                total: total as u16,
                waiting: part.map(|waiter| (waiter.ticket, waiter.name.clone())).collect(),
            }));
        }
    }
}
