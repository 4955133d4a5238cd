//! A session's links coming and going, and the opponent with them.

use visavis_protocol::{Bye, Denial, HEARTBEAT, Message, RELAY_HEARTBEAT, Request, Whereabouts};
use visavis_table::{MatchId, Millis, Name, PublicKey, Seat, Table, Timestamp};

use super::{Session, arbiter::Arbiter};
use crate::{Event, LinkId, Peer, Problem, machine::Connection};

/// A seat that is taken over twice in this time is being fought over. Once may be an old call that has come late.
const RIVALRY_TIME: Millis = 30_000;

/// After this long, a guest who was taking the rules lesson has probably gone.
const LESSON_TIME: Millis = 300_000;

/// Why a relay has not let this key sit down, or no longer does.
#[derive(Clone, Copy)]
pub(crate) enum SeatNews {
    /// The player's seat is in a match that this session does not have.
    Begun(MatchId, Seat),
    /// Another of the player's devices has had the seat since this copy was saved.
    Stale { id: MatchId, seat: Seat, is_over: bool },
    /// Another device has taken it while the player had it open here.
    Moved,
}

impl Session {
    pub(crate) fn seat_news(&self) -> Option<SeatNews> {
        self.seat_news
    }

    /// Whether this computer has a network, as far as its driver can tell.
    pub(crate) fn set_online(&mut self, is_online: bool, now: Timestamp) {
        self.context.contact.set_offline(!is_online, now);
    }

    pub(super) fn hear_of_seat(&mut self, id: MatchId, seat: Seat, is_over: bool) {
        let context = &mut self.context;
        self.seat_news = Some(if context.table().is_none_or(|table| table.id() != id) {
            self.negotiation.hear_begun(context);
            context.copy.settle(&mut context.out);
            SeatNews::Begun(id, seat)
        } else if self.has_been_seated {
            SeatNews::Moved
        } else {
            SeatNews::Stale { id, seat, is_over }
        });
        if let Some(connection) = self.context.contact.connection.take() {
            self.context.out.close(connection.id);
        }
        self.tell_host_away(false);
    }

    fn tell_host_away(&mut self, is_away: bool) {
        if std::mem::replace(&mut self.context.contact.is_host_away, is_away) != is_away {
            self.context.out.event(Event::HostAway(is_away));
        }
    }

    /// Somebody who may take the guest's seat has begun the rules lesson.
    pub fn handle_learner(&mut self, now: Timestamp) {
        if self.table().is_none() && self.learner_since.replace(now).is_none() {
            self.context.out.event(Event::GuestLearns(true));
        }
    }

    pub(super) fn forget_learner_if_due(&mut self, now: Timestamp) {
        let has_begun = self.table().is_some();
        if self.learner_since.take_if(|since| has_begun || now.since(*since) >= LESSON_TIME).is_some() {
            self.context.out.event(Event::GuestLearns(false));
        }
    }

    /// Whether the opponent can be reached just now.
    pub fn is_linked(&self) -> bool {
        self.context.is_linked()
    }

    /// To the opponent, or to the relay.
    pub(crate) fn link(&self) -> Option<LinkId> {
        self.context.contact.connection.as_ref().map(|connection| connection.id)
    }

    /// Whether there is any point in dialing again.
    pub fn wants_link(&self) -> bool {
        self.context.contact.wants_link()
    }

    /// What to ask the host or the relay for after a dropout. None before the first match.
    pub(crate) fn return_request(&self) -> Option<Request> {
        let table = self.table()?;
        let id = table.id();
        let previous = table.terms().series.previous;
        Some(match self.context.arbiter {
            Arbiter::Players(_) => Request::Resume { id, previous },
            Arbiter::Relay(_) => Request::Return { id, previous, seat: self.seat() },
        })
    }

    /// Whether a guest who comes back with this match belongs here.
    pub fn expects(&self, id: MatchId, previous: Option<MatchId>) -> bool {
        let is_related = |table: &Table| {
            [Some(id), previous].contains(&Some(table.id())) || table.terms().series.previous == Some(id)
        };
        self.negotiation.has_proposed(id) || self.table().is_some_and(is_related)
    }

    /// The opponent has connected directly. A link that they had before is closed.
    pub fn handle_opponent(&mut self, peer: Peer, now: Timestamp) {
        if self.seat() == Seat::Zero && !self.context.arbiter.is_relay() {
            self.context.send(Message::Bye(Bye::Replaced));
        } else if self.table().is_none() && self.context.arbiter.is_relay() {
            // The room at the relay would otherwise wait for its host.
            self.context.send(Message::Bye(Bye::Left));
        }
        self.attach(peer, HEARTBEAT, now);
        // The host may have been waiting at a relay too.
        if self.table().is_none() {
            self.context.arbiter = Arbiter::direct(self.seat());
        }
        self.context.contact.relay_lost = false;
        self.meet(peer.key, now);
        if self.seat() == Seat::Zero {
            self.spectators.send_roll(&mut self.context);
        }
        if let Some(queue) = &mut self.spectators.queue {
            queue.note_seated(now);
        }
        self.advance(now);
    }

    /// A relay has answered `Relayed`.
    pub(crate) fn handle_relay(&mut self, peer: Peer, now: Timestamp) {
        self.attach(peer, RELAY_HEARTBEAT, now);
        self.timekeeping.awaits_relays_clock = true;
        self.hand_queue_over();
        if self.table().is_none() {
            self.context.arbiter = Arbiter::Relay(peer.key);
        }
    }

    /// Whether the host has room for this spectator, and has not sent them away.
    pub fn may_watch(&self, key: PublicKey) -> Result<(), Denial> {
        self.spectators.may_watch(key)
    }

    /// The host has let a spectator in.
    pub fn handle_spectator(&mut self, peer: Peer, name: Name, now: Timestamp) {
        self.spectators.add(peer, name, &mut self.context, now);
    }

    /// The host has answered `Queued`.
    pub fn handle_queued(&mut self, peer: Peer, name: Name, now: Timestamp) {
        if let Some(queue) = &mut self.spectators.queue {
            queue.add(peer.link, peer.key, name.clone());
        }
        self.handle_spectator(peer, name, now);
        self.advance(now);
    }

    /// Closes the spectators' links, when the game has begun at a relay. They will look there next.
    pub fn dismiss_spectators(&mut self) {
        self.spectators.close_all(&mut self.context);
    }

    fn attach(&mut self, peer: Peer, beat_interval: Millis, now: Timestamp) {
        self.drop_link(now);
        self.context.contact.connection = Some(Connection::new(peer.link, beat_interval, now));
        self.context.contact.disputed = false;
        self.delivery.note_new_link();
        self.spectators.forget_watchers(&mut self.context);
        self.beat(now);
    }

    pub(super) fn beat(&mut self, now: Timestamp) {
        if self.context.contact.connection.as_mut().is_some_and(|connection| connection.take_beat(now)) {
            self.context.send_status(now);
            self.outbox.send(self.context.contact.connection.as_ref(), &mut self.context.out);
        }
    }

    pub(super) fn drop_link(&mut self, now: Timestamp) {
        if let Some(connection) = self.context.contact.connection.take() {
            self.context.out.close(connection.id);
            self.context.contact.relay_lost = self.context.arbiter.is_relay();
            self.context.contact.has_lost_link = true;
            self.close_offers();
            self.part(now);
        }
    }

    fn meet(&mut self, key: PublicKey, now: Timestamp) {
        // Whatever was open with an earlier link of theirs is void.
        self.part(now);
        self.context.contact.arrive(key);
        self.spectators.send_agreement(&mut self.context);
        if self.seat() == Seat::One && self.table().is_none() {
            self.negotiation.send_ready(&mut self.context);
        }
    }

    pub(super) fn part(&mut self, at: Timestamp) {
        self.context.contact.vanish(at);
        if !self.context.is_slow() {
            self.close_offers();
        } else if !self.negotiation.is_kept_by_relay(&self.context) {
            self.negotiation.lapse(&mut self.context);
        }
        self.shared_board.part(&mut self.context);
    }

    /// Those of a slow game come again from its relay.
    fn close_offers(&mut self) {
        self.offers.close_all(None, &mut self.context);
        self.negotiation.lapse(&mut self.context);
    }

    pub(super) fn hear_whereabouts(&mut self, whereabouts: Whereabouts, now: Timestamp) {
        self.context.contact.relay_lost = false;
        let is_waiting_guest = self.table().is_none() && self.seat() == Seat::One;
        self.tell_host_away(is_waiting_guest && !matches!(whereabouts, Whereabouts::Here(_)));
        match whereabouts {
            Whereabouts::Here(key) => self.meet(key, now),
            Whereabouts::AwayFor(millis) => self.part(now - millis),
            Whereabouts::Gone(bye) => {
                self.part(now);
                self.context.contact.say_bye(bye, self.context.copy.table(), now);
            }
        }
    }

    pub(super) fn hear_bye(&mut self, bye: Bye, now: Timestamp) {
        self.drop_link(now);
        let context = &mut self.context;
        context.contact.say_bye(bye, context.copy.table(), now);
        match bye {
            Bye::RelayStopping => context.out.report(Err(Problem::RelayStopping)),
            // The room has gone on to the host's next guest.
            Bye::Left => context.contact.relay_lost = false,
            Bye::Kicked if context.arbiter.is_relay() => context.contact.failure = Some(Problem::Kicked),
            Bye::BannedFor(minutes) if context.arbiter.is_relay() => {
                context.contact.failure = Some(Denial::BannedFor(minutes).into());
            }
            Bye::LoggedOut if context.arbiter.is_relay() => {
                context.copy.settle(&mut context.out);
                context.contact.failure =
                    Some(if context.table().is_some() { Denial::LoggedOut.into() } else { Problem::LoggedOut });
            }
            Bye::Replaced if context.seat == Seat::One || context.arbiter.is_relay() => {
                let before = context.contact.replaced_at.replace(now);
                if before.is_some_and(|before| now.since(before) < RIVALRY_TIME) {
                    context.contact.failure = Some(Problem::SeatTaken);
                }
            }
            Bye::Mismatch => {
                context.contact.disputed = true;
                context.out.report_once(Err(Problem::RefusedByPeer));
            }
            _ => {}
        }
    }
}
