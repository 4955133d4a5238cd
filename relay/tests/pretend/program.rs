//! A player's program: the real dialer, on the pretend network.

use std::{collections::BTreeMap, sync::Arc};

use rand::{RngExt, SeedableRng, rngs::StdRng};
use visavis_protocol::*;
use visavis_session::*;
use visavis_table::*;

use crate::{
    disk::Disk,
    network::{Network, Packet, UP},
    server,
};

const CALL_TIME: Millis = 2500;

pub struct Program {
    pub profile: Profile,
    pub disk: Disk,
    pub situation: Situation,
    /// Of all runs, each with its time.
    pub events: Vec<(Timestamp, Event)>,
    /// Whether it speaks another version than the relay.
    pub is_outdated: bool,
    number: usize,
    dialer: Option<Dialer>,
    /// What the player has started the program for, until its next step.
    goal: Option<Goal>,
    /// The line that goes with it.
    line: Option<SavedLine>,
    /// Those that have not been answered, with when each was made.
    calls: BTreeMap<LinkId, Timestamp>,
    rng: StdRng,
}

pub fn other_version() -> Problem {
    NetError::Version(Versions { oldest: 9, newest: 9 }).into()
}

impl Program {
    pub fn new(number: usize, profile: Profile) -> Self {
        Self {
            profile,
            disk: Disk::default(),
            situation: Situation::default(),
            events: Vec::new(),
            is_outdated: false,
            number,
            dialer: None,
            goal: None,
            line: None,
            calls: BTreeMap::new(),
            rng: StdRng::seed_from_u64(number as u64),
        }
    }

    pub fn is_running(&self) -> bool {
        self.dialer.is_some() || self.goal.is_some()
    }

    pub fn session(&self) -> Option<&Session> {
        self.dialer.as_ref()?.session()
    }

    pub fn view(&self) -> Option<Arc<MatchView>> {
        self.situation.view.clone()
    }

    pub fn enter_lobby(&mut self) {
        self.goal = Some(Goal::Lobby(self.profile.name.clone(), None));
    }

    /// As the page does when it is reloaded at a board.
    pub fn enter_lobby_at(&mut self, record: RecordName) {
        self.goal = Some(Goal::Lobby(self.profile.name.clone(), Some(Box::new(Goal::Resume(record)))));
    }

    pub fn go(&mut self, task: RelayTask) {
        self.goal = Some(Goal::AtRelay(self.profile.name.clone(), task));
    }

    /// The code is chosen here, so that a guest can have it before the room is open.
    pub fn open_room(&mut self, setup: Setup) -> RoomCode {
        let code = self.rng.random();
        self.open_room_with(setup, code);
        code
    }

    pub fn open_room_with(&mut self, setup: Setup, code: RoomCode) {
        self.goal = Some(Goal::Reopen(self.profile.name.clone(), setup, code, self.rng.random()));
    }

    /// As `host --queue` does.
    pub fn host_line(&mut self, setup: Setup) {
        let line = self.disk.files().line.clone();
        let line = line.map_or_else(|| SavedLine::new(Some("relay".to_owned()), setup), |line| line.reopened(setup));
        let name = self.profile.name.clone();
        self.situation = Situation::default();
        self.goal = Some(match (line.playing, line.room()) {
            (Some(id), _) => Goal::Resume(RecordName::new(id, Holder::Seat(Seat::Zero))),
            (None, Some((code, watch))) => Goal::Reopen(name, setup, code, watch),
            (None, None) => Goal::AtRelay(name, RelayTask::Host(setup)),
        });
        self.line = Some(line);
    }

    /// Tells whether there was anything to resume.
    pub fn resume(&mut self) -> bool {
        let line = self.disk.files().line.clone();
        if let Some(line) = line.filter(|line| !line.is_over) {
            self.host_line(line.queue.setup);
            return true;
        }
        let Some(name) = self.disk.newest_unsettled() else { return false };
        self.situation = Situation::default();
        self.goal = Some(Goal::Resume(name));
        true
    }

    /// As `resume` does when it is given the file.
    pub fn open(&mut self, id: MatchId, seat: Seat) {
        self.situation = Situation::default();
        self.goal = Some(Goal::Resume(RecordName::new(id, Holder::Seat(seat))));
    }

    pub fn kill(&mut self) {
        self.dialer = None;
        self.goal = None;
        self.calls.clear();
        self.situation = Situation::default();
    }

    pub fn command(&mut self, command: Command, network: &mut Network) {
        self.begin(network);
        self.drive(network, |dialer, now| dialer.handle_command(command, now));
    }

    pub fn step(&mut self, network: &mut Network) {
        self.begin(network);
        while let Some((link, packet)) = network.receive(Some(self.number)) {
            self.calls.remove(&link);
            let is_outdated = self.is_outdated;
            self.drive(network, |dialer, now| match packet {
                Packet::Answer(_) if is_outdated => dialer.handle_failure(link, other_version(), now),
                Packet::Answer(answer) => {
                    dialer.handle_answer(link, answer, &Callee::new(server::identity().public()), now);
                }
                Packet::Message(message) => dialer.handle_message(link, message, now),
                Packet::Close | Packet::Call(..) => dialer.handle_failure(link, NetError::Lost.into(), now),
            });
        }
        let overdue = Vec::from_iter(self.calls.extract_if(.., |_, made| network.now.since(*made) >= CALL_TIME));
        self.drive(network, |dialer, now| {
            for (link, _) in overdue {
                dialer.handle_failure(link, NetError::NoAnswer.into(), now);
            }
            if now.0.is_multiple_of(250) {
                dialer.handle_time(now);
            }
        });
    }

    /// The player is patient, and tries again if the first call is not answered.
    fn begin(&mut self, network: &mut Network) {
        let Some(goal) = self.goal.take() else { return };
        let disk = self.disk.clone();
        let options = DialerOptions { is_patient: true, ..DialerOptions::default() };
        self.dialer.get_or_insert_with(|| {
            Dialer::new(self.profile.identity.clone(), move || Box::new(disk.clone()), self.rng.random(), options)
        });
        self.drive(network, |dialer, now| dialer.begin(goal, now));
        if let Some(line) = self.line.take() {
            self.drive(network, |dialer, now| _ = dialer.with_session(now, |session| session.open_queue(line, now)));
        }
    }

    /// Gives the dialer an input, and carries out all that comes of it.
    fn drive(&mut self, network: &mut Network, input: impl FnOnce(&mut Dialer, Timestamp)) {
        let Some(dialer) = &mut self.dialer else { return };
        let now = network.now;
        input(dialer, now);
        while let Some(name) = dialer.poll_wanted_record() {
            let route = self.disk.files().line.as_ref().map(|line| line.route.clone());
            dialer.handle_record(
                &name,
                self.disk.open(&name).ok_or(Problem::NothingToResume).map(|it| (it, route)),
                now,
            );
        }
        while let Some(call) = dialer.poll_call(network.next_link(), now) {
            self.calls
                .insert(network.dial(self.number, Packet::Call(self.profile.identity.public(), call.request)), now);
        }
        while let Some(output) = dialer.poll_output() {
            match output {
                Output::Event(event) => {
                    self.situation.apply(&event);
                    self.events.push((now, event));
                }
                Output::Send(link, message) => network.send(link, UP, Packet::Message(message)),
                Output::Close(link) => network.send(link, UP, Packet::Close),
            }
        }
        self.dialer.take_if(|dialer| dialer.is_idle());
    }
}
