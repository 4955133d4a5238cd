//! One seat of a match over a link, and of every further match on it.
//!
//! Each part owns its state and works on the shared [`Context`]. [`Session`] hands every input to the part it is for.

mod arbiter;
mod contact;
mod context;
mod delivery;
mod ending;
mod hosted_queue;
mod links;
mod negotiation;
mod offers;
mod own_copy;
mod shared_board;
mod spectators;
mod sync;
mod timekeeping;

use arbiter::Arbiter;
use contact::Contact;
use context::Context;
use delivery::Delivery;
use hosted_queue::HostedQueue;
pub(crate) use links::SeatNews;
use negotiation::Negotiation;
use offers::{OfferLimits, Offers};
use own_copy::OwnCopy;
use rand::{RngExt, SeedableRng, rngs::StdRng};
use shared_board::SharedBoard;
use spectators::{Spectators, are_served_here};
use timekeeping::Timekeeping;
use visavis_protocol::{Bye, LineId, Message, NetError};
use visavis_table::{ChatText, CheckedItem, EndingKind, Name, Refusal, Seat, Setup, Table, Timestamp};

use crate::{
    Ask, ChatLine, Command, Event, Holder, LinkId, Machine, Output, Problem, Profile, Route, Saved, Speaker, Store,
    ViewerQueue,
    chat::{Inbox, Outbox},
    machine::{Outputs, next_tick},
    relay_task::add_missing_clock,
    replica::Replica,
};

/// A player's seat, in direct play or at a relay.
pub struct Session {
    context: Context,
    negotiation: Negotiation,
    offers: Offers,
    outbox: Outbox,
    inbox: Inbox,
    shared_board: SharedBoard,
    spectators: Spectators,
    queue: Option<HostedQueue>,
    timekeeping: Timekeeping,
    /// The player has claimed the win on leaving.
    awaits_ruling: bool,
    delivery: Delivery,
    /// False once nobody looks at its events. What it is told then must not count as seen.
    is_shown: bool,
    seat_news: Option<SeatNews>,
    /// Whether the relay has let this key sit down since the match was opened.
    has_been_seated: bool,
    /// When somebody with the invite has begun the rules lesson.
    learner_since: Option<Timestamp>,
}

impl Session {
    /// Seat 0, which proposes `setup` to the first guest, unless a relay seats it otherwise. `seed` must be secret
    /// and fresh.
    pub fn host(profile: Profile, store: Box<dyn Store>, route: Route, seed: [u8; 32], setup: Setup) -> Self {
        Self::new(Seat::Zero, profile, OwnCopy::new(store, route), seed, Some(setup))
    }

    /// Seat 1, which plays whatever casual game the host proposes.
    pub fn guest(profile: Profile, store: Box<dyn Store>, route: Route, seed: [u8; 32]) -> Self {
        Self::new(Seat::One, profile, OwnCopy::new(store, route), seed, None)
    }

    /// Carries on with a saved match.
    pub fn resume(
        seat: Seat,
        mut profile: Profile,
        store: Box<dyn Store>,
        route: Route,
        seed: [u8; 32],
        saved: Saved,
    ) -> Self {
        profile.name = saved.table().terms().name(seat).clone();
        let mut session = Self::new(seat, profile, OwnCopy::new(store, route.clone()), seed, None);
        session.delivery = Delivery::of_resumed(saved.table(), seat);
        session.context.copy.replica = Some(Replica::resume(saved, Holder::Seat(seat)));
        session.context.enter_match();
        session.context.contact.relay_lost = session.context.arbiter.is_relay();
        session.set_route(route);
        session
    }

    fn new(seat: Seat, profile: Profile, copy: OwnCopy, seed: [u8; 32], first: Option<Setup>) -> Self {
        let mut rng = StdRng::from_seed(seed);
        Self {
            context: Context {
                seat,
                profile,
                copy,
                contact: Contact::new(),
                arbiter: Arbiter::direct(seat),
                offer_limits: OfferLimits::FRESH,
                out: Outputs::default(),
            },
            outbox: Outbox::new(rng.random()),
            inbox: Inbox::default(),
            negotiation: Negotiation::new(first, rng),
            offers: Offers::default(),
            shared_board: SharedBoard::new(),
            spectators: Spectators::default(),
            queue: None,
            timekeeping: Timekeeping::default(),
            awaits_ruling: false,
            delivery: Delivery::default(),
            is_shown: true,
            seat_news: None,
            has_been_seated: false,
            learner_since: None,
        }
    }

    /// The present match, once its terms are saved.
    pub fn table(&self) -> Option<&Table> {
        self.context.table()
    }

    pub fn seat(&self) -> Seat {
        self.context.seat
    }

    /// Why there is no point in going on.
    pub fn failure(&self) -> Option<Problem> {
        let contact = &self.context.contact;
        if contact.failure.is_some() {
            contact.failure.clone()
        } else if contact.disputed && self.table().is_none() {
            Some(NetError::Lost.into())
        } else {
            None
        }
    }

    /// Whether it is worth staying a moment after leaving, to hear that the result has arrived.
    pub(crate) fn awaits_confirmation(&self) -> bool {
        let copy = &self.context.copy;
        self.context.contact.connection.is_some()
            && (copy.has_result_to_deliver() || (self.awaits_ruling && copy.is_running()))
    }

    /// Saves how to meet the opponent again.
    pub fn set_route(&mut self, route: Route) {
        self.context.copy.set_route(route, &mut self.context.out);
    }

    /// From now on nobody looks at its events.
    pub(crate) fn hide(&mut self) {
        self.is_shown = false;
    }

    pub(crate) fn name(&self) -> &Name {
        &self.context.profile.name
    }

    pub(crate) fn has_queue(&self) -> bool {
        self.queue.is_some()
    }

    /// The line, if it is kept here.
    pub(crate) fn viewer_queue(&self) -> Option<&ViewerQueue> {
        self.spectators.queue.as_ref()
    }

    /// What is being played, or else what is to be.
    pub(crate) fn setup(&self) -> Option<Setup> {
        self.table().map(|table| table.terms().setup).or(self.negotiation.first())
    }

    /// Does whatever has become due. Called after every input.
    fn advance(&mut self, now: Timestamp) {
        let started = self.negotiation.save_signed(&mut self.context, now);
        self.context.out.report_once(started);
        let written = self.keep_time(now).and_then(|()| self.write_what_is_due(now));
        self.context.out.report_once(written);
        self.shared_board.advance(&mut self.context, now);
        self.spectators.release(&mut self.context, now);
        self.context.tell_presence(now);
        self.tell_countdown(now);
        self.tell_delivery(now);
        self.forget_learner_if_due(now);
        self.advance_queue(now);
    }

    fn obey(&mut self, command: Command, now: Timestamp) -> Result<(), Problem> {
        let is_out_of_time = self.is_out_of_time(now);
        let context = &mut self.context;
        match command {
            Command::Play(_) if is_out_of_time && context.arbiter.is_relay() => {
                return Err(if context.contact.relay_lost { Problem::AwaitingRelay } else { Refusal::GameOver.into() });
            }
            Command::Play(mv) => {
                let entry = context.copy.started()?.write_move(context.seat, mv, &context.profile.identity, now)?;
                self.record(CheckedItem::Entry(entry), now)?;
            }
            Command::Offer(_) | Command::Answer { .. } | Command::Withdraw(_)
                if context.is_slow() && context.contact.connection.is_none() =>
            {
                return Err(Problem::LobbyLost);
            }
            Command::Say(text) => self.say(text, now)?,
            Command::Resign => self.end(EndingKind::Resign, now)?,
            Command::Abort => self.end(EndingKind::Abort, now)?,
            Command::ClaimWin => self.claim_win(now)?,
            Command::Offer(Ask::Next(mut setup)) => {
                if !self.negotiation.is_on_offer(setup)
                    && let Some(event) = add_missing_clock(&mut setup)
                {
                    context.out.event(event);
                }
                self.negotiation.offer(setup, context, now)?;
            }
            Command::Offer(ask) => self.offers.make(ask, context, now)?,
            Command::Answer { ask, accept } if context.copy.is_running() => self.offers.answer(ask, accept, context)?,
            Command::Answer { ask, accept } => self.negotiation.answer(ask, accept, context, now)?,
            Command::Withdraw(ask) if context.copy.is_running() => self.offers.withdraw(ask, context)?,
            Command::Withdraw(ask) => self.negotiation.withdraw(ask, context)?,
            Command::Review(line) => self.shared_board.show(line, context),
            Command::OpenGallery(open) => self.spectators.open_gallery(open, context),
            Command::RemoveWatcher(link) => self.spectators.remove(link, context)?,
            Command::Queue(command) => self.command_queue(command)?,
            Command::Leave => {
                self.give_up(now);
                self.say_bye(now);
            }
            Command::Admit(_) | Command::Learn => return Err(Problem::NothingToAnswer),
            Command::Redirect(_) | Command::Password(_) | Command::Computer(_) | Command::NextAgainst(..) => {
                return Err(Problem::Unavailable);
            }
            Command::CallBack(_) => return Err(Problem::NotHosting),
            Command::Lobby(_) => return Err(Problem::NoLobby),
        }
        Ok(())
    }

    fn say(&mut self, text: ChatText, now: Timestamp) -> Result<(), Problem> {
        let context = &mut self.context;
        context.copy.started()?;
        self.outbox.say(text.clone(), context.contact.connection.as_ref(), now, &mut context.out)?;
        context.out.event(Event::Chat(ChatLine { speaker: Speaker::Me, name: context.profile.name.clone(), text }));
        Ok(())
    }

    /// Takes a message from the opponent, or from the relay.
    fn hear(&mut self, message: Message, now: Timestamp) -> Result<(), Problem> {
        let message = match message.into_items() {
            Ok((id, items)) => return self.hear_items(id, items, now),
            Err(message) => message,
        };
        let context = &mut self.context;
        match message {
            Message::Chat(..) | Message::Offer(..) | Message::Rematch(..) if !self.is_shown => {}
            Message::Status(status) => self.hear_status(status, now)?,
            Message::Ready(player) => self.negotiation.hear_ready(player, context, now)?,
            Message::Proposal(proposal) => self.negotiation.hear_proposal(proposal, context, now)?,
            Message::Agreement(agreement) => {
                if self.negotiation.hear_agreement(agreement.clone(), context, now)? {
                    self.spectators.show(&Message::Agreement(agreement), context);
                }
            }
            Message::Rematch(id, setup) => self.negotiation.hear_offer(id, setup, context, now)?,
            Message::DeclineRematch => self.negotiation.hear_decline(context),
            Message::WithdrawRematch(id) => self.negotiation.hear_withdrawal(id, context),
            Message::Offer(id, offer) => self.offers.hear_offer(id, offer, context, now)?,
            Message::Decline { head, kind } => self.offers.hear_decline(head, kind, context),
            Message::Chat(id, text) => self.hear_chat(id, Some(text), now),
            Message::ChatSeen(id) => self.outbox.seen(id),
            Message::OpenGallery(open) => self.spectators.hear_agreement(open, context),
            Message::Gallery(name, text) if !are_served_here(context) => self.spectators.hold_line(name, text),
            Message::Audience(names) if !are_served_here(context) => context.out.event(Event::of_audience(names)),
            Message::Bye(bye) => self.hear_bye(bye, now),
            Message::Review { id, turn, line } => self.shared_board.hear(id, turn, line, context, now),
            message if context.arbiter.is_relay() => self.hear_relay(message, now)?,
            _ => return Err(Problem::Mismatch(Refusal::Garbled)),
        }
        Ok(())
    }

    /// Takes what only a relay may say.
    fn hear_relay(&mut self, message: Message, now: Timestamp) -> Result<(), Problem> {
        match message {
            Message::Seated(seat) if self.table().is_none() => self.context.seat = seat,
            Message::Seated(_) => {}
            Message::Opponent(whereabouts) => self.hear_whereabouts(whereabouts, now),
            Message::Countdown { id, length, left } => self.hear_countdown(id, length, now + left),
            Message::Lag { id, length, seat, owed } => self.hear_lag(id, length, seat, owed),
            Message::SeatWaits { id, seat, is_over } => self.hear_of_seat(id, seat, is_over),
            Message::TournamentGame => self.hear_of_tournament(),
            Message::GuestLearns => self.handle_learner(now),
            Message::Attend(_) => self.delivery.hear_attendance(),
            Message::OwnRematch(setup) => self.negotiation.hear_own_offer(setup, &mut self.context),
            Message::ChatSkipped(id) => self.hear_chat(id, None, now),
            Message::QueueRoll(roll) => self.hear_roll(roll),
            Message::Watchers(watchers) => self.spectators.hear_watchers(watchers, &mut self.context),
            Message::Crowd(count) => self.context.out.event(Event::Crowd(count)),
            Message::Announcement(announcement) => self.context.out.event(Event::Announcement(announcement)),
            _ => return Err(Problem::Mismatch(Refusal::Garbled)),
        }
        Ok(())
    }

    fn hear_chat(&mut self, id: LineId, text: Option<ChatText>, now: Timestamp) {
        let context = &mut self.context;
        if let Some(table) = context.copy.table()
            && let Some(connection) = &mut context.contact.connection
            && self.inbox.take(id, connection, now, &mut context.out)
            && let Some(text) = text
        {
            let name = table.terms().name(context.seat.other()).clone();
            context.out.event(Event::Chat(ChatLine { speaker: Speaker::Opponent, name, text }));
        }
    }
}

impl Machine for Session {
    fn handle_command(&mut self, command: Command, now: Timestamp) {
        // A flag that has fallen comes before a move that is too late.
        self.advance(now);
        let obeyed = self.obey(command, now);
        self.context.out.report(obeyed);
        self.advance(now);
    }

    fn handle_message(&mut self, link: LinkId, message: Message, now: Timestamp) {
        let context = &mut self.context;
        let Some(connection) = context.contact.connection.as_mut().filter(|connection| connection.id == link) else {
            self.spectators.handle_message(link, message, context, now);
            return self.advance(now);
        };
        let silence = connection.hear(now);
        if let Some(table) = context.copy.table() {
            context.arbiter.hear(table, silence, now);
        }
        let is_vouched_for = context.arbiter.link_vouches_for(&message);
        let heard = self.hear(message, now);
        if is_vouched_for && matches!(heard, Err(Problem::Mismatch(_))) {
            self.context.send(Message::Bye(Bye::Mismatch));
            self.drop_link(now);
            self.context.contact.disputed = true;
        }
        self.context.out.report_once(heard);
        self.advance(now);
    }

    fn handle_link_down(&mut self, link: LinkId, now: Timestamp) {
        if self.context.contact.connection.as_ref().is_some_and(|connection| connection.id == link) {
            self.drop_link(now);
        }
        self.spectators.close(link, &mut self.context);
        self.advance(now);
    }

    fn handle_time(&mut self, now: Timestamp) -> Timestamp {
        if self.context.contact.connection.as_ref().is_some_and(|connection| connection.is_silent(now)) {
            self.drop_link(now);
        }
        if self.negotiation.is_stuck(now) {
            if self.table().is_none() {
                self.context.contact.failure = self.negotiation.trouble().cloned();
            }
            self.drop_link(now);
        }
        self.beat(now);
        if self.context.arbiter.is_relay() && self.is_out_of_time(now) {
            // The answer has the relay's clock.
            self.context.send_status(now);
        }
        self.spectators.handle_time(&mut self.context, now);
        if self.table().is_some_and(|table| self.context.arbiter.sees_flag_fall(table)) {
            let claimed = self.end(EndingKind::ClaimTime, now);
            self.context.out.report_once(claimed);
        }
        self.advance(now);
        next_tick(self.context.own_deadline(), now)
    }

    fn poll_output(&mut self) -> Option<Output> {
        self.context.out.pop()
    }

    fn is_busy(&self) -> bool {
        self.is_catching_up()
    }
}
