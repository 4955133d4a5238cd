//! One machine with the link that it needs, from the first call to the last goodbye.

use std::collections::{VecDeque, vec_deque::Drain};

use rand::RngExt;
use visavis_protocol::{Message, NetError, Request, RoomCode, Secret};
use visavis_table::{Millis, Password, PublicKey, Table, Timestamp};

use super::{
    DeliveryCause, OpenedRoom, ReturnPath, Supplies,
    retry::{CallHistory, PAUSE_AFTER_LINK},
    seat_taking::WantedRecord,
};
use crate::{
    Command, Event, LinkId, Local, Machine, Output, Problem, Queued, Session, Spectator, lobby::LobbySession,
    machine::next_tick, seat_fetch::SeatFetch,
};

/// After leaving, for the other side to confirm the result.
const CONFIRMATION_TIME: Millis = 1000;

/// Before leaving, for a move to get through. That may take a new link.
const DELIVERY_TIME: Millis = 5000;

pub(super) enum Occupation {
    /// Only asks for the terms behind an invite.
    Look,
    /// Waits for the driver to open a record.
    Read(WantedRecord),
    Fetch(Box<SeatFetch>),
    Play(Box<Session>),
    /// With the seat's machine, while its player waits in a host's line.
    Watch(Box<Spectator>, Option<Box<Session>>),
    Local(Box<Local>),
    Lobby(Box<LobbySession>),
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum CallState {
    /// No call is made before then.
    Resting(Timestamp),
    Calling(LinkId),
    Linked(LinkId),
    /// For the club with this key.
    AwaitsPassword(PublicKey),
    /// The player is looking at an invite's terms.
    AwaitsConsent,
    Over,
}

impl CallState {
    pub(super) const READY: Self = Self::Resting(Timestamp(0));
}

pub(super) struct Visit {
    pub(super) occupation: Occupation,
    /// What to ask for as long as there is no match.
    pub(super) request: Option<Request>,
    pub(super) state: CallState,
    pub(super) history: CallHistory,
    pub(super) password: Option<(PublicKey, Password)>,
    /// Whether to ask for an invite's terms before its seat.
    pub(super) looks_first: bool,
    /// Whether that look tells the host of a lesson.
    pub(super) is_learning: bool,
    /// A viewer who has been called has been told that the host is out of reach.
    pub(super) is_call_paused: bool,
    /// For a room whose code has not been handed out yet.
    pub(super) spare_codes: u8,
    pub(super) room: Option<OpenedRoom>,
    /// For a host who takes callers of their own.
    pub(super) listens: bool,
    /// A table takes no next game until the relay has heard its players' goodbyes, which it shows by hanging up.
    pub(super) is_from_lobby: bool,
    /// For one that only brings its match in step with the relay, unseen.
    pub(super) delivery: Option<DeliveryCause>,
    /// Since when the player has wanted to leave, while something has yet to get through.
    leaving: Option<Timestamp>,
    left: Option<Timestamp>,
    /// Why it is over, unless the player has left.
    pub(super) failure: Option<Problem>,
    out: VecDeque<Output>,
}

impl Visit {
    pub(super) fn new(occupation: Occupation, request: Option<Request>) -> Self {
        Self {
            occupation,
            request,
            state: CallState::READY,
            history: CallHistory::default(),
            password: None,
            looks_first: false,
            is_call_paused: false,
            is_learning: false,
            spare_codes: 0,
            room: None,
            listens: false,
            is_from_lobby: false,
            delivery: None,
            leaving: None,
            left: None,
            failure: None,
            out: VecDeque::new(),
        }
    }

    pub(super) fn failed(problem: Problem) -> Self {
        Self { state: CallState::Over, failure: Some(problem), ..Self::new(Occupation::Look, None) }
    }

    pub(super) fn handle_command(&mut self, command: Command, now: Timestamp) {
        match command {
            _ if self.has_stopped() || self.leaving.is_some() => {}
            Command::Answer { accept, .. } if self.state == CallState::AwaitsConsent => self.consent(accept),
            Command::Learn if self.state == CallState::AwaitsConsent => {
                (self.looks_first, self.is_learning, self.state) = (true, true, CallState::READY);
            }
            Command::Abort if let Some(session) = self.session_mut().filter(|session| session.keeps_invite()) => {
                session.withdraw_invite();
                self.handle_command(Command::Leave, now);
            }
            Command::Leave if let Occupation::Play(session) = &mut self.occupation => {
                session.handle_time(now);
                session.give_up(now);
                self.leaving = Some(now);
            }
            command => {
                if command == Command::Leave {
                    self.left = Some(now);
                }
                if let Some(machine) = self.machine() {
                    machine.handle_command(command, now);
                }
            }
        }
    }

    /// Nobody looks at its events any more.
    pub(super) fn hide(&mut self, now: Timestamp) {
        self.say_bye_if_due(now);
        if let Some(session) = self.session_mut() {
            session.hide();
        }
    }

    pub(super) fn has_unsent(&self) -> bool {
        let is_known_unsent = self.delivery == Some(DeliveryCause::Unsent);
        match &self.occupation {
            Occupation::Play(session) => session.has_unsent() || (is_known_unsent && !session.is_in_step()),
            _ => is_known_unsent,
        }
    }

    /// The goodbye waits for whatever has yet to get through, as long as there is hope.
    fn say_bye_if_due(&mut self, now: Timestamp) {
        let may_call = !self.is_listening();
        let Occupation::Play(session) = &mut self.occupation else { return };
        let is_due = match self.leaving {
            _ if self.left.is_some() => false,
            None => self.delivery.is_some() && session.is_in_step(),
            Some(since) => {
                let has_hope = session.link().is_some() || (may_call && session.wants_link());
                !session.has_something_to_deliver() || !has_hope || now.since(since) >= DELIVERY_TIME
            }
        };
        if is_due {
            session.say_bye(now);
            self.left = Some(now);
        }
    }

    /// Why a visit that the player has left has not gone well.
    fn failure_on_leaving(&self) -> Option<Problem> {
        self.has_unsent().then_some(Problem::Undelivered)
    }

    pub(super) fn handle_message(&mut self, link: LinkId, message: Message, now: Timestamp) {
        if let Some(machine) = self.machine() {
            machine.handle_message(link, message, now);
        }
    }

    pub(super) fn handle_failure(&mut self, link: LinkId, problem: Problem, supplies: &mut Supplies, now: Timestamp) {
        if self.state == CallState::Calling(link) {
            return self.fail_call(problem, supplies, now);
        }
        if self.left.is_some() && self.live_link() == Some(link) {
            return self.end(self.failure_on_leaving());
        }
        // A host's player need not hear what a spectator's program has done wrong.
        if problem != NetError::Lost.into() && self.live_link() == Some(link) {
            self.tell(Event::Problem(problem));
        }
        if let Some(machine) = self.machine() {
            machine.handle_link_down(link, now);
        }
    }

    /// Returns when to call it again, at the latest.
    pub(super) fn handle_time(&mut self, now: Timestamp) -> Timestamp {
        let next = next_tick(if let CallState::Resting(until) = self.state { Some(until) } else { None }, now);
        if self.has_stopped() {
            return next;
        }
        self.machine().map_or(next, |machine| machine.handle_time(now).min(next))
    }

    pub(super) fn redirect(&mut self, path: &ReturnPath) {
        self.save_route(path, self.table().is_some_and(is_relayed));
        if let CallState::Calling(_) = self.state {
            self.hang_up(CallState::READY);
        }
    }

    /// Does whatever has become due, and gives all that there is to carry out.
    pub(super) fn advance(&mut self, supplies: &mut Supplies, now: Timestamp) -> Drain<'_, Output> {
        self.follow_line(supplies, now);
        self.say_bye_if_due(now);
        self.take_outputs(supplies, now);
        self.follow_seat(supplies);
        if let Some(left) = self.left {
            let awaits_confirmation = match &self.occupation {
                Occupation::Play(session) if self.is_from_lobby => session.link().is_some(),
                Occupation::Play(session) => session.awaits_confirmation(),
                _ => false,
            };
            if !awaits_confirmation || now.since(left) >= CONFIRMATION_TIME {
                self.end(self.failure_on_leaving());
            }
        } else if let Some(failure) = self.machine_failure() {
            self.end(Some(failure));
        }
        if matches!(self.state, CallState::Calling(_)) && self.next_request().is_none() {
            self.hang_up(CallState::READY);
        }
        self.out.drain(..)
    }

    fn follow_line(&mut self, supplies: &mut Supplies, now: Timestamp) {
        if self.session().is_some_and(|session| session.table().is_some()) {
            self.history.leave_line();
        }
        let Occupation::Watch(spectator, seat @ Some(_)) = &mut self.occupation else { return };
        match spectator.queued() {
            Some(Queued::Called(_)) if !supplies.options.confirms_turn => self.leave_line(supplies, now),
            Some(Queued::Coming) => self.leave_line(supplies, now),
            // They go on watching, and a dropout does not line them up again.
            Some(Queued::PassedOver | Queued::Elsewhere | Queued::Ended) => {
                *seat = None;
                self.history.leave_line();
                if let Some(Request::Join { name, secret }) = self.request.clone() {
                    self.request = Some(Request::Watch { name, secret });
                }
            }
            Some(Queued::Waiting(_) | Queued::Called(_) | Queued::Paused) | None => {}
        }
    }

    /// Takes the seat for which the player has been waiting in line.
    pub(super) fn leave_line(&mut self, supplies: &mut Supplies, now: Timestamp) {
        let Occupation::Watch(spectator, waiting) = &mut self.occupation else { return };
        let Some(session) = waiting.take() else { return };
        if spectator.queued() != Some(Queued::Coming) {
            spectator.come();
        }
        self.take_outputs(supplies, now);
        self.occupation = Occupation::Play(session);
    }

    fn take_outputs(&mut self, supplies: &mut Supplies, now: Timestamp) {
        while let Some(output) = self.machine().and_then(Machine::poll_output) {
            if matches!(output, Output::Close(link) if self.state == CallState::Linked(link)) {
                self.state = CallState::Resting(now + supplies.rng.random_range(PAUSE_AFTER_LINK));
            }
            self.out.push_back(output);
        }
    }

    fn machine_failure(&self) -> Option<Problem> {
        match &self.occupation {
            // A host outlasts a guest who has failed, and waits for the next.
            Occupation::Play(session) if self.is_listening() => {
                session.failure().filter(|failure| matches!(failure, Problem::Store(_)))
            }
            Occupation::Play(session) => session.failure(),
            Occupation::Watch(spectator, _) => spectator.failure().cloned(),
            Occupation::Lobby(lobby) => lobby.failure().cloned(),
            Occupation::Look | Occupation::Read(_) | Occupation::Fetch(_) | Occupation::Local(_) => None,
        }
    }

    /// Stops without giving a game up. The first reason counts.
    pub(super) fn end(&mut self, failure: Option<Problem>) {
        if !self.is_over() {
            self.hang_up(CallState::Over);
            self.failure = failure;
        }
    }

    pub(super) fn hang_up(&mut self, next: CallState) {
        if let CallState::Calling(link) | CallState::Linked(link) = std::mem::replace(&mut self.state, next) {
            self.out.push_back(Output::Close(link));
        }
    }

    pub(super) fn tell(&mut self, event: Event) {
        self.out.push_back(Output::Event(event));
    }

    pub(super) fn save_route(&mut self, path: &ReturnPath, is_relayed: bool) {
        let route = path.route(is_relayed, self.room_secrets());
        if let Some(session) = self.session_mut() {
            session.set_route(route);
        }
    }

    pub(super) fn room_secrets(&self) -> Option<(RoomCode, Secret)> {
        if let Some(Request::Open { code, watch, .. }) = self.request { Some((code, watch)) } else { None }
    }

    pub(super) fn is_leaving(&self) -> bool {
        self.leaving.is_some()
    }

    pub(super) fn is_over(&self) -> bool {
        self.state == CallState::Over
    }

    pub(super) fn has_stopped(&self) -> bool {
        self.is_over() || self.left.is_some()
    }

    /// A host whose game has begun at a relay is like any other player there.
    pub(super) fn is_listening(&self) -> bool {
        self.listens && !self.table().is_some_and(is_relayed)
    }

    pub(super) fn is_busy(&mut self) -> bool {
        let is_on_its_way = matches!(self.occupation, Occupation::Read(_) | Occupation::Fetch(_));
        (is_on_its_way && !self.history.has_failed) || self.machine().is_some_and(|machine| machine.is_busy())
    }

    pub(super) fn owns(&self, link: LinkId) -> bool {
        self.state == CallState::Calling(link) || self.live_link() == Some(link)
    }

    /// To the opponent, the host or the relay, whoever has dialed.
    pub(super) fn live_link(&self) -> Option<LinkId> {
        match (self.state, &self.occupation) {
            (CallState::Linked(link), _) => Some(link),
            (_, Occupation::Play(session)) if self.listens => session.link(),
            _ => None,
        }
    }

    pub(super) fn table(&self) -> Option<&Table> {
        match &self.occupation {
            Occupation::Play(session) => session.table(),
            Occupation::Watch(spectator, _) => spectator.table(),
            _ => None,
        }
    }

    pub(super) fn session(&self) -> Option<&Session> {
        match &self.occupation {
            Occupation::Play(session) if !self.has_stopped() => Some(session),
            _ => None,
        }
    }

    pub(super) fn session_mut(&mut self) -> Option<&mut Session> {
        let has_stopped = self.has_stopped();
        match &mut self.occupation {
            Occupation::Play(session) if !has_stopped => Some(session),
            _ => None,
        }
    }

    pub(super) fn is_lobby(&self) -> bool {
        matches!(self.occupation, Occupation::Lobby(_))
    }

    pub(super) fn lobby(&mut self) -> Option<&mut LobbySession> {
        if let Occupation::Lobby(lobby) = &mut self.occupation { Some(lobby) } else { None }
    }

    fn machine(&mut self) -> Option<&mut dyn Machine> {
        match &mut self.occupation {
            Occupation::Look | Occupation::Read(_) => None,
            Occupation::Fetch(fetch) => Some(&mut **fetch),
            Occupation::Play(session) => Some(&mut **session),
            Occupation::Watch(spectator, _) => Some(&mut **spectator),
            Occupation::Local(local) => Some(&mut **local),
            Occupation::Lobby(lobby) => Some(&mut **lobby),
        }
    }
}

fn is_relayed(table: &Table) -> bool {
    table.terms().timekeeper.is_some()
}
