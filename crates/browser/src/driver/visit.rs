//! One machine, with the socket that it needs.

use std::collections::VecDeque;

use rand::RngExt;
use visavis_protocol::{Answer, Carrier, Denial, Invite, NetError, Purpose, Request, RoomCode, Secret, WebLink};
use visavis_session::{
    Command, Computer, Event, Holder, Invitation, LobbySession, Local, Machine, Output, Peer, Presence, Problem,
    Profile, Queued, RecordName, RelayTask, Route, Saved, Session, Spectator,
};
use visavis_table::{Millis, Name, PublicKey, Seat, Setup, Timestamp};

use super::{
    Browser, SocketNews,
    dialer::Dialer,
    socket::{Heard, Socket},
};

/// After leaving, for the other side to confirm the result.
const CONFIRMATION_TIME: Millis = 1000;

pub(super) enum Role {
    /// Asks for the terms behind an invite, and is then over.
    Look,
    Seat(Box<Session>),
    Spectator(Box<Spectator>),
    Local(Box<Local>),
    Lobby(Box<LobbySession>),
}

pub(crate) struct Visit {
    pub(super) role: Role,
    pub(super) dialer: Dialer,
    /// What to ask for as long as there is no match.
    request: Option<Request>,
    /// The seat's machine, while its player waits in a host's line.
    parked: Option<Box<Session>>,
    left: Option<Timestamp>,
    is_closed: bool,
    /// The record to carry on with, since this key has the seat already.
    pub(super) own_record: Option<RecordName>,
    pub(super) events: VecDeque<Event>,
}

impl Visit {
    fn new(role: Role, dialer: Dialer, request: Option<Request>) -> Self {
        Self {
            role,
            dialer,
            request,
            parked: None,
            left: None,
            is_closed: false,
            own_record: None,
            events: VecDeque::new(),
        }
    }

    pub(crate) fn look(invite: &Invite) -> Self {
        Self::new(Role::Look, Dialer::to(Some(invite.key)), Some(Request::Look(invite.secret)))
    }

    /// Also for a host's own game, with [`RelayTask::Follow`]. `seed` makes a new room's code.
    pub(crate) fn for_task(
        task: RelayTask,
        name: Name,
        key: Option<PublicKey>,
        seed: [u8; 32],
        browser: &mut Browser,
    ) -> Self {
        let request = task.request(name.clone(), seed);
        let profile = Profile { identity: browser.identity.clone(), name };
        let store = Box::new(browser.shelf.clone());
        let route = browser.route(room_of(&request));
        let role = match (&request, task.setup()) {
            (Request::Watch { .. }, _) => {
                Role::Spectator(Box::new(Spectator::new(profile, store, browser.rng.random())))
            }
            (_, Some(setup)) => Role::Seat(Box::new(Session::host(profile, store, route, browser.rng.random(), setup))),
            (_, None) => Role::Seat(Box::new(Session::guest(profile, store, route, browser.rng.random()))),
        };
        Self::new(role, Dialer::to(key), Some(request))
    }

    pub(crate) fn resume(seat: Seat, saved: Saved, route: Option<Route>, browser: &mut Browser) -> Self {
        let terms = saved.table().terms().clone();
        let room = if let Some(Route::Web { room, .. }) = route { room } else { None };
        let name = terms.name(seat).clone();
        let request = room.map(|(code, watch)| Request::Open { name: name.clone(), setup: terms.setup, code, watch });
        let profile = Profile { identity: browser.identity.clone(), name };
        let store = Box::new(browser.shelf.clone());
        let session = Session::resume(seat, profile, store, browser.route(room), browser.rng.random(), saved);
        let mut dialer = Dialer::default();
        dialer.note_answer(terms.timekeeper.unwrap_or(terms.players[0].key));
        Self::new(Role::Seat(Box::new(session)), dialer, request)
    }

    pub(crate) fn lobby(name: Name, browser: &Browser) -> Self {
        Self::new(
            Role::Lobby(Box::new(LobbySession::new(name, Box::new(browser.shelf.clone())))),
            Dialer::default(),
            None,
        )
    }

    pub(crate) fn versus(
        setup: Setup,
        level: u8,
        names: [Name; 2],
        browser: &mut Browser,
        now: Timestamp,
    ) -> Result<Self, Problem> {
        let store = Box::new(browser.shelf.clone());
        let computer = Some(Computer::Level(level));
        Local::new(browser.identity.clone(), store, setup, names, computer, browser.rng.random(), now).map(Self::local)
    }

    pub(crate) fn local(local: Local) -> Self {
        Self::new(Role::Local(Box::new(local)), Dialer::default(), None)
    }

    pub(super) fn is_closed(&self) -> bool {
        self.is_closed
    }

    fn machine(&mut self) -> Option<&mut dyn Machine> {
        match &mut self.role {
            Role::Look => None,
            Role::Seat(session) => Some(&mut **session),
            Role::Spectator(spectator) => Some(&mut **spectator),
            Role::Local(local) => Some(&mut **local),
            Role::Lobby(lobby) => Some(&mut **lobby),
        }
    }

    pub(super) fn handle_command(&mut self, command: Command, now: Timestamp) {
        match command {
            Command::Password(password) if self.dialer.wants_password => {
                self.dialer.give_password(password);
                self.events.push_back(Event::PasswordWanted(false));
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

    /// Returns when to call it again, at the latest.
    pub(super) fn handle_time(&mut self, browser: &mut Browser, now: Timestamp) -> Timestamp {
        if self.dialer.is_overdue(now) {
            self.lose(NetError::NoAnswer, browser, now);
        }
        self.machine().map_or(now + 250, |machine| machine.handle_time(now))
    }

    pub(super) fn handle_socket(&mut self, news: &SocketNews, browser: &mut Browser, now: Timestamp) {
        let Some(socket) = &mut self.dialer.socket else { return };
        let link = socket.link();
        let heard = match news {
            SocketNews::Open => return socket.handle_open(browser, now),
            SocketNews::Message(bytes) => socket.handle_bytes(bytes, browser, now),
            SocketNews::Closed if socket.is_running() => Err(NetError::Lost),
            SocketNews::Closed => Err(NetError::NoAnswer),
        };
        match heard {
            Ok(None) => {}
            Ok(Some(Heard::Message(message))) => {
                if let Some(machine) = self.machine() {
                    machine.handle_message(link, message, now);
                }
            }
            Ok(Some(Heard::Preview(preview))) => {
                self.events.push_back(Event::Preview(Some(preview.into())));
                self.close(None, browser);
            }
            Ok(Some(Heard::Answer(answer, peer))) => self.hear_answer(answer, peer, browser, now),
            Err(error) => self.lose(error, browser, now),
        }
    }

    /// Carries out what the machine has asked for, and calls or ends if that is due. Called after every input.
    pub(super) fn advance(&mut self, browser: &mut Browser, now: Timestamp) {
        while let Some(output) = self.machine().and_then(Machine::poll_output) {
            let socket = self.dialer.socket.as_mut();
            match output {
                Output::Event(event) => self.events.push_back(event),
                Output::Send(link, message) => {
                    if let Some(socket) = socket.filter(|socket| socket.link() == link) {
                        socket.send(message, browser);
                    }
                }
                Output::Close(link) => {
                    if socket.is_some_and(|socket| socket.link() == link) {
                        self.dialer.hang_up(browser);
                    }
                }
            }
        }
        if self.is_closed {
            return;
        }
        if matches!(&self.role, Role::Spectator(spectator) if spectator.queued() == Some(Queued::Coming)) {
            self.unpark();
        }
        if let Some(left) = self.left {
            if now.since(left) >= CONFIRMATION_TIME || !self.machine().is_some_and(|it| it.awaits_confirmation()) {
                self.close(None, browser);
            }
        } else if let Some(failure) = self.failure() {
            self.close(Some(failure), browser);
        } else if self.dialer.is_ready(now)
            && let Some(request) = self.next_request()
            && let Err(error) = self.dialer.call(request, browser, now)
        {
            self.close(Some(error.into()), browser);
        }
    }

    fn park(&mut self, browser: &mut Browser) {
        let Some(Request::Join { name, .. }) = self.request.clone() else { return };
        if let Role::Seat(_) = self.role {
            let profile = Profile { identity: browser.identity.clone(), name };
            let spectator = Spectator::new(profile, Box::new(browser.shelf.clone()), browser.rng.random());
            if let Role::Seat(session) = std::mem::replace(&mut self.role, Role::Spectator(Box::new(spectator))) {
                self.parked = Some(session);
            }
        }
    }

    fn unpark(&mut self) {
        if let Some(session) = self.parked.take() {
            self.role = Role::Seat(session);
            self.events.extend([Event::Presence(Presence::Here), Event::Queued(Queued::Coming)]);
        }
    }

    fn failure(&self) -> Option<Problem> {
        match &self.role {
            Role::Seat(session) => session.failure(),
            Role::Spectator(spectator) => spectator.failure().cloned(),
            Role::Lobby(lobby) => lobby.failure().cloned(),
            Role::Look | Role::Local(_) => None,
        }
    }

    fn next_request(&self) -> Option<Request> {
        match &self.role {
            Role::Look => self.request.clone(),
            Role::Seat(session) if session.wants_link() => session.return_request().or_else(|| self.request.clone()),
            Role::Spectator(spectator) if spectator.wants_link() => self.request.clone(),
            Role::Lobby(lobby) => lobby.request(),
            Role::Seat(_) | Role::Spectator(_) | Role::Local(_) => None,
        }
    }

    fn close(&mut self, failure: Option<Problem>, browser: &mut Browser) {
        self.dialer.hang_up(browser);
        self.is_closed = true;
        self.events.push_back(Event::Closed(failure));
    }

    fn lose(&mut self, error: NetError, browser: &mut Browser, now: Timestamp) {
        let Some(socket) = self.dialer.hang_up(browser).filter(Socket::is_running) else {
            return self.fail_call(error.into(), browser, now);
        };
        // A guest who has saved nothing yet has nothing to wait for, if the next call fails too.
        if matches!((&self.role, &self.request), (Role::Seat(session), Some(Request::Join { .. })) if session.table().is_none())
        {
            self.dialer.has_answered = false;
        }
        if error != NetError::Lost {
            self.events.push_back(Event::Problem(error.into()));
        }
        if let Some(machine) = self.machine() {
            machine.handle_link_down(socket.link(), now);
        }
    }

    fn fail_call(&mut self, problem: Problem, browser: &mut Browser, now: Timestamp) {
        self.dialer.hang_up(browser);
        let has_match = match &self.role {
            Role::Seat(session) => session.table().is_some(),
            Role::Spectator(spectator) => spectator.table().is_some(),
            Role::Look | Role::Local(_) | Role::Lobby(_) => true,
        };
        match (self.dialer.weigh(problem, has_match, now), &mut self.role) {
            (Ok(event), _) => self.events.extend(event),
            (Err(problem), Role::Lobby(lobby)) => lobby.handle_failure(problem),
            (Err(problem), _) => self.close(Some(problem), browser),
        }
    }

    fn hear_answer(&mut self, answer: Answer, peer: Peer, browser: &mut Browser, now: Timestamp) {
        match answer {
            Answer::Queued => self.park(browser),
            Answer::Welcome | Answer::Relayed => self.unpark(),
            _ => {}
        }
        match (answer, &mut self.role) {
            (Answer::Denied(denial @ (Denial::PasswordNeeded | Denial::WrongPassword)), _) => {
                self.dialer.hang_up(browser);
                self.dialer.ask_password(peer.key);
                if denial == Denial::WrongPassword {
                    self.events.push_back(Event::Problem(denial.into()));
                }
                return self.events.push_back(Event::PasswordWanted(true));
            }
            (Answer::Denied(denial), role) => {
                if let Role::Seat(session) = role
                    && session.handle_denial(denial, now)
                {
                    self.dialer.hang_up(browser);
                    return;
                }
                return self.fail_call(denial.into(), browser, now);
            }
            (Answer::AlreadySeated(id), Role::Seat(session)) if session.table().is_none() => {
                self.own_record = Some(RecordName::new(id, Holder::Seat(Seat::One)));
                self.dialer.hang_up(browser);
                self.is_closed = true;
                return;
            }
            (Answer::Relayed, Role::Lobby(lobby)) => lobby.handle_relay(peer, now),
            (Answer::Relayed, Role::Seat(session)) => session.handle_relay(peer, now),
            (Answer::Welcome, Role::Seat(session)) => session.handle_opponent(peer, now),
            (Answer::Relayed | Answer::Welcome | Answer::Queued, Role::Spectator(spectator)) => {
                spectator.handle_link_up(peer.link, now)
            }
            _ => return self.fail_call(NetError::Garbled.into(), browser, now),
        }
        self.dialer.note_answer(peer.key);
        self.dialer.is_in_line = answer == Answer::Queued;
        self.events.extend(self.invitation(peer.key, browser).map(|invitation| Event::Hosting(invitation.into())));
        self.events.push_back(Event::Carrier(Carrier::WebSocket));
        self.events.extend(self.dialer.socket.as_ref().map(|socket| Event::RoundTrip(socket.round_trip)));
    }

    /// The links to the room that this player has opened. A browser knows the relay's address only if it was typed.
    fn invitation(&self, key: PublicKey, browser: &Browser) -> Option<Invitation> {
        let (code, watch) = room_of(self.request.as_ref()?)?;
        let entrances = self.dialer.socket.as_ref()?.entrances.as_ref()?;
        let site = entrances.site_for(Ok(&browser.site));
        let addresses = Vec::from_iter(site.ip().map(|ip| (ip, entrances.quic_port).into()));
        let invite =
            |purpose, secret| Invite { purpose, key, secret, addresses: addresses.clone(), detour: None, reach: None };
        let invites = [invite(Purpose::Join, code.into()), invite(Purpose::Watch, watch)];
        let [join, watch] = invites.clone();
        let mut invitation = Invitation::new(join, watch, ([0; 4], entrances.quic_port).into());
        invitation.code = Some(code);
        invitation.web = Some(invites.map(|invite| WebLink::new(site.clone(), invite)));
        Some(invitation)
    }
}

fn room_of(request: &Request) -> Option<(RoomCode, Secret)> {
    if let Request::Open { code, watch, .. } = request { Some((*code, *watch)) } else { None }
}
