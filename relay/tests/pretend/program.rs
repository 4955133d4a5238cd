//! A player's program: it drives a lobby visit and a seat as the real driver does.

use std::sync::Arc;

use visavis_protocol::*;
use visavis_session::*;
use visavis_table::*;

use crate::{
    disk::Disk,
    network::{Network, Packet, UP},
    server,
};

const CALL_TIME: Millis = 3000;
const CONFIRMATION_TIME: Millis = 1000;

/// At most one call at a time, and the link that came of the last.
#[derive(Default)]
struct Line {
    wire: Option<LinkId>,
    is_calling: bool,
    next_call: Timestamp,
}

struct Seating {
    session: Session,
    /// What to ask for as long as there is no match.
    request: Option<Request>,
    trip: Option<TripId>,
    line: Line,
    leaving_until: Option<Timestamp>,
}

pub struct Program {
    pub profile: Profile,
    pub disk: Disk,
    pub situation: Situation,
    /// Of all runs, each with its time.
    pub events: Vec<(Timestamp, Event)>,
    number: usize,
    lobby: Option<(LobbySession, Line)>,
    /// The last is the present one, unless it is leaving.
    seatings: Vec<Seating>,
    seeds: u8,
}

impl Line {
    fn call(&mut self, wanted: Option<Request>, number: usize, caller: PublicKey, network: &mut Network) {
        if let Some(request) = wanted.filter(|_| network.now >= self.next_call) {
            self.hang_up(network);
            self.wire = Some(network.dial(number, Packet::Call(caller, request)));
            self.is_calling = true;
            self.next_call = network.now + CALL_TIME;
        }
    }

    fn hang_up(&mut self, network: &mut Network) {
        if let Some(wire) = self.wire.take() {
            network.send(wire, UP, Packet::Close);
        }
    }

    fn note_answer(&mut self, answer: Answer, now: Timestamp) {
        self.is_calling = false;
        self.next_call = now + if answer == Answer::Relayed { 300 } else { 6000 };
    }
}

/// Sends what a machine has to send, and gives its events.
fn drain(machine: &mut dyn Machine, network: &mut Network) -> Vec<Event> {
    let mut events = Vec::new();
    while let Some(output) = machine.poll_output() {
        match output {
            Output::Event(event) => events.push(event),
            Output::Send(link, message) => network.send(link, UP, Packet::Message(message)),
            Output::Close(link) => network.send(link, UP, Packet::Close),
        }
    }
    events
}

impl Program {
    pub fn new(number: usize, profile: Profile) -> Self {
        Self {
            profile,
            disk: Disk::default(),
            situation: Situation::default(),
            events: Vec::new(),
            number,
            lobby: None,
            seatings: Vec::new(),
            seeds: 0,
        }
    }

    pub fn is_running(&self) -> bool {
        self.lobby.is_some() || !self.seatings.is_empty()
    }

    pub fn session(&self) -> Option<&Session> {
        self.seatings.last().filter(|seating| seating.leaving_until.is_none()).map(|seating| &seating.session)
    }

    pub fn view(&self) -> Option<Arc<MatchView>> {
        self.situation.view.clone()
    }

    pub fn enter_lobby(&mut self) {
        self.lobby = Some((LobbySession::new(self.profile.name.clone(), Box::new(self.disk.clone())), Line::default()));
    }

    /// Gives the code, if that opens a room.
    pub fn go(&mut self, task: RelayTask, trip: Option<TripId>) -> Option<RoomCode> {
        let request = task.request(self.profile.name.clone(), self.seed());
        let code = if let Request::Open { code, .. } = request { Some(code) } else { None };
        let store = Box::new(self.disk.clone());
        let session = match task.setup() {
            Some(setup) => Session::host(self.profile.clone(), store, Route::Local, self.seed(), setup),
            None => Session::guest(self.profile.clone(), store, Route::Local, self.seed()),
        };
        self.seatings.push(Seating {
            session,
            request: Some(request),
            trip,
            line: Line::default(),
            leaving_until: None,
        });
        code
    }

    /// Tells whether there was anything to resume.
    pub fn resume(&mut self) -> bool {
        let Some(opened) = self.disk.open_unsettled() else { return false };
        self.situation = Situation::default();
        self.carry_on(opened, None);
        true
    }

    fn carry_on(&mut self, (holder, saved): (Holder, Saved), trip: Option<TripId>) {
        let store = Box::new(self.disk.clone());
        let session =
            Session::resume(holder.seat().unwrap(), self.profile.clone(), store, Route::Local, self.seed(), saved);
        self.seatings.push(Seating { session, request: None, trip, line: Line::default(), leaving_until: None });
    }

    pub fn kill(&mut self) {
        self.lobby = None;
        self.seatings.clear();
        self.situation = Situation::default();
    }

    pub fn command(&mut self, command: Command, network: &mut Network) {
        let quits = command == Command::Leave;
        match &mut self.lobby {
            Some((lobby, _)) => lobby.handle_command(command, network.now),
            None => self.command_seat(command, network),
        }
        self.pass_everything_on(network);
        if let Some((_, mut line)) = self.lobby.take_if(|_| quits) {
            line.hang_up(network);
        }
    }

    pub fn step(&mut self, network: &mut Network) {
        let now = network.now;
        while let Some((wire, packet)) = network.receive(Some(self.number)) {
            self.receive(wire, packet, network);
            self.pass_everything_on(network);
        }
        let caller = self.profile.identity.public();
        let is_time = now.0.is_multiple_of(250);
        if let Some((lobby, line)) = &mut self.lobby {
            line.call(lobby.request(), self.number, caller, network);
            if is_time {
                lobby.handle_time(now);
            }
        }
        for Seating { session, request, line, .. } in self.seatings.iter_mut().filter(|it| it.leaving_until.is_none()) {
            if session.wants_link() {
                line.call(session.return_request().or_else(|| request.clone()), self.number, caller, network);
            }
            if is_time {
                session.handle_time(now);
            }
        }
        self.pass_everything_on(network);
    }

    fn seed(&mut self) -> [u8; 32] {
        self.seeds += 1;
        std::array::from_fn(|index| if index == 0 { self.seeds } else { self.number as u8 })
    }

    fn command_seat(&mut self, command: Command, network: &mut Network) {
        let Some(seating) = self.seatings.last_mut().filter(|seating| seating.leaving_until.is_none()) else { return };
        if command == Command::Leave {
            seating.leaving_until = Some(network.now + CONFIRMATION_TIME);
        }
        seating.session.handle_command(command, network.now);
    }

    fn receive(&mut self, wire: LinkId, packet: Packet, network: &mut Network) {
        let now = network.now;
        let relay = Peer::new(wire, server::identity().public());
        if let Some((lobby, line)) = self.lobby.as_mut().filter(|(_, line)| line.wire == Some(wire)) {
            match packet {
                Packet::Answer(answer) => {
                    assert_eq!(answer, Answer::Relayed);
                    line.note_answer(answer, now);
                    lobby.handle_relay(relay, now);
                }
                Packet::Message(message) => lobby.handle_message(wire, message, now),
                _ => lobby.handle_link_down(wire, now),
            }
        } else if let Some(index) = self.seatings.iter().position(|seating| seating.line.wire == Some(wire)) {
            let Seating { session, line, .. } = &mut self.seatings[index];
            match packet {
                Packet::Answer(answer) => {
                    line.note_answer(answer, now);
                    match answer {
                        Answer::Relayed => session.handle_relay(relay, now),
                        Answer::Denied(denial) if session.handle_denial(denial, now) || session.table().is_some() => {}
                        Answer::Denied(denial) => self.close(index, Some(denial.into()), network),
                        _ => self.close(index, Some(Denial::InviteUsed.into()), network),
                    }
                }
                Packet::Message(message) => session.handle_message(wire, message, now),
                _ => session.handle_link_down(wire, now),
            }
        }
    }

    fn pass_everything_on(&mut self, network: &mut Network) {
        self.drain_lobby(network);
        for index in (0..self.seatings.len()).rev() {
            let seating = &mut self.seatings[index];
            let trip = seating.trip;
            let failure = seating.session.failure();
            let has_left = seating
                .leaving_until
                .is_some_and(|until| network.now >= until || !seating.session.awaits_confirmation());
            for event in drain(&mut seating.session, network) {
                self.hear_seat(trip, event, network.now);
            }
            if has_left || failure.is_some() {
                self.close(index, failure, network);
            }
        }
        self.drain_lobby(network);
    }

    fn drain_lobby(&mut self, network: &mut Network) {
        while let Some(order) = self.lobby.as_mut().and_then(|(lobby, _)| lobby.poll_trip_order()) {
            match order {
                TripOrder::Begin(id, task) => _ = self.go(task, Some(id)),
                TripOrder::Return(id, record) => match self.disk.open(&record) {
                    Some(opened) => self.carry_on(opened, Some(id)),
                    None => self.hear_seat(Some(id), Event::Closed(Some(Problem::NothingToResume)), network.now),
                },
                TripOrder::Practice(..) => unreachable!("nobody plays the computer here"),
                TripOrder::Command(command) => self.command_seat(command, network),
            }
        }
        for event in self.lobby.as_mut().map(|(lobby, _)| drain(lobby, network)).unwrap_or_default() {
            self.show(event, network.now);
        }
    }

    fn close(&mut self, index: usize, failure: Option<Problem>, network: &mut Network) {
        let mut seating = self.seatings.remove(index);
        seating.line.hang_up(network);
        self.hear_seat(seating.trip, Event::Closed(failure), network.now);
    }

    fn hear_seat(&mut self, trip: Option<TripId>, event: Event, now: Timestamp) {
        match (&mut self.lobby, trip) {
            (Some((lobby, _)), Some(id)) => lobby.handle_trip_event(id, event),
            _ => self.show(event, now),
        }
    }

    fn show(&mut self, event: Event, now: Timestamp) {
        self.situation.apply(&event);
        self.events.push((now, event));
    }
}
