//! Two players and a spectator, with the network between them. It keeps watch on the promises that
//! must hold at every moment.

use std::collections::{HashMap, VecDeque};

use rand::{RngExt, SeedableRng, rngs::StdRng};
use visavis_protocol::{Answer, MAX_FRAME, Message, NetError, Purpose, Request};
use visavis_session::*;
use visavis_table::*;

use crate::disk::Disk;

pub const HOST: usize = 0;
pub const GUEST: usize = 1;
pub const WATCHER: usize = 2;

pub fn profile(who: usize) -> Profile {
    Profile { identity: Identity::from_secret([who as u8; 32]), name: ["Ada", "Mei", "Sam"][who].parse().unwrap() }
}

#[derive(Default)]
pub struct Node {
    pub disk: Disk,
    /// Of this run.
    pub events: Vec<Event>,
    pub situation: Situation,
    pub runs: u32,
    /// None while the program is not running.
    dialer: Option<Dialer>,
    next_tick: Timestamp,
    /// The newest log that this player has been shown.
    shown: Option<(MatchId, u32, Digest)>,
}

enum Packet {
    Request(Request),
    Answer(Answer),
    Message(Message),
    Close,
}

/// A connection between the host and `dialer`. As with QUIC, what arrives is complete and in order.
struct Pipe {
    id: LinkId,
    dialer: usize,
    is_answered: bool,
    /// Toward the host, and away from it.
    flights: [VecDeque<(Timestamp, Packet)>; 2],
}

type Tamper = Box<dyn FnMut(usize, Message) -> Option<Message>>;

pub struct World {
    pub now: Timestamp,
    pub rng: StdRng,
    pub nodes: [Node; 3],
    pub delay: Millis,
    pub jitter: Millis,
    /// Until then no packet gets through.
    pub blackout_until: Timestamp,
    /// Gets each message with its sender, and may change or drop it.
    pub tamper: Option<Tamper>,
    /// Every entry that has been on the wire.
    pub published: HashMap<(MatchId, u32), Signed<Entry>>,
    pub violations: Vec<String>,
    endings: HashMap<(MatchId, Seat), Signed<Ending>>,
    setup: Setup,
    admission: Admission,
    pipes: Vec<Pipe>,
    links_made: u64,
}

impl World {
    pub fn new(seed: u64, setup: Setup) -> Self {
        let mut world = Self {
            now: Timestamp(1_000_000),
            rng: StdRng::seed_from_u64(seed),
            nodes: Default::default(),
            delay: 10,
            jitter: 0,
            blackout_until: Timestamp(0),
            tamper: None,
            published: HashMap::new(),
            violations: Vec::new(),
            endings: HashMap::new(),
            setup,
            admission: Admission::new([1; 12].into(), [2; 12].into()),
            pipes: Vec::new(),
            links_made: 0,
        };
        world.restart(HOST);
        world.restart(GUEST);
        world
    }

    /// The seats are linked from the start and draw their own seeds, so their records depend on nothing else.
    pub fn without_greeting(seed: u64, setup: Setup) -> Self {
        let mut world = Self::new(seed, setup);
        let mut seeds = StdRng::seed_from_u64(seed);
        let store = |who: usize| Box::new(world.nodes[who].disk.clone());
        let host = Session::host(profile(HOST), store(HOST), Route::Local, seeds.random(), setup);
        let guest = Session::guest(profile(GUEST), store(GUEST), Route::Local, seeds.random());
        world.pipes.push(Pipe { id: LinkId(0), dialer: GUEST, is_answered: true, flights: Default::default() });
        for (who, mut session) in [(HOST, host), (GUEST, guest)] {
            session.handle_opponent(Peer::new(LinkId(0), profile(1 - who).identity.public()), world.now);
            world.start(who, |dialer, now| dialer.listen(session, false, now));
        }
        world
    }

    /// The host plays viewers, and nobody has come yet.
    pub fn with_line(seed: u64, setup: Setup) -> Self {
        let mut world = Self::new(seed, setup);
        world.kill(GUEST);
        world.nodes[HOST].disk.state().line = Some(SavedLine::new(None, setup));
        world.restart(HOST);
        world
    }

    pub fn join(&mut self, who: usize) {
        let goal = Goal::Guest(profile(who).name, Purpose::Join, Some(self.admission.join));
        self.start(who, |dialer, now| dialer.begin(goal, now));
    }

    pub fn add_spectator(&mut self) {
        let goal = Goal::Guest(profile(WATCHER).name, Purpose::Watch, Some(self.admission.watch));
        self.start(WATCHER, |dialer, now| dialer.begin(goal, now));
    }

    pub fn is_running(&self, who: usize) -> bool {
        self.nodes[who].dialer.is_some()
    }

    pub fn session(&self, who: usize) -> Option<&Session> {
        self.nodes[who].dialer.as_ref()?.session()
    }

    pub fn table(&self, who: usize) -> Option<&Table> {
        self.nodes[who].dialer.as_ref()?.table()
    }

    /// What has stopped this run.
    pub fn failure(&self, who: usize) -> Option<Problem> {
        if let Some(Event::Closed(failure)) = self.nodes[who].events.last() { failure.clone() } else { None }
    }

    pub fn command(&mut self, who: usize, command: Command) {
        self.drive(who, |dialer, now| dialer.handle_command(command, now));
        self.nodes[who].next_tick = self.now;
    }

    /// Hands `who` a message, as if the other player had sent it.
    pub fn inject(&mut self, who: usize, message: Message) {
        let link = self.pipes.iter().rfind(|pipe| pipe.dialer == GUEST).unwrap().id;
        self.drive(who, |dialer, now| dialer.handle_message(link, message, now));
    }

    /// Whatever is on its way is lost. Nobody is told, except that a call fails.
    pub fn cut_link(&mut self, dialer: usize) {
        for pipe in Vec::from_iter(self.pipes.extract_if(.., |pipe| pipe.dialer == dialer)) {
            if !pipe.is_answered {
                self.drive(dialer, |dialer, now| dialer.handle_failure(pipe.id, NetError::NoAnswer.into(), now));
            }
        }
    }

    pub fn kill(&mut self, who: usize) {
        self.nodes[who].dialer = None;
        for dialer in [GUEST, WATCHER].into_iter().filter(|dialer| who == HOST || who == *dialer) {
            self.cut_link(dialer);
        }
    }

    /// A player resumes their newest match. Without one, they host or follow the invite.
    pub fn restart(&mut self, who: usize) {
        let node = &mut self.nodes[who];
        node.events.clear();
        node.situation = Situation::default();
        node.runs += 1;
        let line = node.disk.state().line.clone().map(|line| line.reopened(self.setup));
        let mut saved = node.disk.reopen();
        if line.as_ref().is_some_and(|line| line.playing.is_none()) {
            saved = None;
        }
        if let (Some((id, length, head)), Some(table)) = (node.shown, saved.as_ref().map(Saved::table))
            && table.terms().series.previous != Some(id)
            && table.head_at(length) != Some(head)
        {
            self.violations.push(format!("player {who} lost an acknowledged entry"));
        }
        let (store, seed) = (Box::new(node.disk.clone()), self.rng.random());
        let invited = Goal::Guest(profile(GUEST).name, Purpose::Join, Some(self.admission.join));
        let setup = self.setup;
        self.start(who, |dialer, now| match (who, saved) {
            (HOST, Some(saved)) => {
                dialer.listen(Session::resume(Seat::Zero, profile(HOST), store, Route::Local, seed, saved), false, now);
            }
            (HOST, None) => dialer.listen(Session::host(profile(HOST), store, Route::Local, seed, setup), false, now),
            (_, Some(saved)) => {
                let name = RecordName::new(saved.table().id(), Holder::Seat(Seat::One));
                dialer.begin(Goal::Resume(name.clone()), now);
                dialer.handle_record(&name, Ok((saved, None)), now);
            }
            (_, None) => dialer.begin(invited, now),
        });
        if let Some(line) = line {
            self.drive(who, |dialer, now| _ = dialer.with_session(now, |session| session.open_queue(line, now)));
        }
    }

    fn start(&mut self, who: usize, begin: impl FnOnce(&mut Dialer, Timestamp)) {
        let disk = self.nodes[who].disk.clone();
        let options = DialerOptions { is_patient: true, ..DialerOptions::default() };
        let dialer = Dialer::new(profile(who).identity, move || Box::new(disk.clone()), self.rng.random(), options);
        self.nodes[who].dialer = Some(dialer);
        self.drive(who, begin);
    }

    pub fn run_for(&mut self, millis: Millis) {
        let until = self.now + millis;
        loop {
            self.place_calls();
            while let Some((to, link, packet)) = self.next_arrival() {
                self.deliver(to, link, packet);
                self.nodes[to].next_tick = self.now;
            }
            for who in [HOST, GUEST, WATCHER] {
                if self.nodes[who].next_tick <= self.now {
                    let mut next = self.now + 250;
                    self.drive(who, |dialer, now| next = dialer.handle_time(now));
                    self.nodes[who].next_tick = next;
                }
            }
            if self.now >= until {
                return;
            }
            let arrivals = self.pipes.iter().flat_map(|pipe| &pipe.flights).filter_map(VecDeque::front);
            let arrivals = arrivals.map(|(at, _)| *at.max(&self.blackout_until));
            self.now = arrivals.chain(self.nodes.iter().map(|node| node.next_tick)).fold(until, Timestamp::min);
        }
    }

    fn next_arrival(&mut self) -> Option<(usize, LinkId, Packet)> {
        let now = self.now;
        if now < self.blackout_until {
            return None;
        }
        self.pipes.iter_mut().find_map(|pipe| {
            let way = pipe.flights.iter().position(|flight| flight.front().is_some_and(|(at, _)| *at <= now))?;
            Some(([HOST, pipe.dialer][way], pipe.id, pipe.flights[way].pop_front()?.1))
        })
    }

    /// A real call goes on until the host can be reached, so here it is put off until then.
    fn place_calls(&mut self) {
        let is_unreachable = self.now < self.blackout_until || !self.is_running(HOST);
        // A viewer counts the calls that fail.
        if is_unreachable && self.nodes[HOST].disk.state().line.is_none() {
            return;
        }
        for who in [GUEST, WATCHER] {
            if is_unreachable && self.pipes.iter().any(|pipe| pipe.dialer == who && !pipe.is_answered) {
                self.cut_link(who);
            }
            let id = LinkId(self.links_made + 1);
            if let Some(call) = self.nodes[who].dialer.as_mut().and_then(|dialer| dialer.poll_call(id, self.now)) {
                self.links_made += 1;
                if is_unreachable {
                    self.drive(who, |dialer, now| dialer.handle_failure(id, NetError::NoAnswer.into(), now));
                    continue;
                }
                self.pipes.retain(|pipe| pipe.dialer != who);
                self.pipes.push(Pipe { id, dialer: who, is_answered: false, flights: Default::default() });
                self.transmit(who, id, Packet::Request(call.request));
            }
        }
    }

    fn deliver(&mut self, to: usize, link: LinkId, packet: Packet) {
        let pipe = self.pipes.iter_mut().find(|pipe| pipe.id == link).unwrap();
        let caller = Peer::new(link, profile(pipe.dialer).identity.public());
        match packet {
            Packet::Request(request) => self.answer(caller, request),
            Packet::Answer(answer) => {
                pipe.is_answered = true;
                let host = Callee::new(profile(HOST).identity.public());
                self.drive(to, |dialer, now| _ = dialer.handle_answer(link, answer, &host, now));
            }
            Packet::Message(message) => self.drive(to, |dialer, now| dialer.handle_message(link, message, now)),
            Packet::Close => self.drive(to, |dialer, now| dialer.handle_failure(link, NetError::Lost.into(), now)),
        }
    }

    /// Does what the host's listener does.
    fn answer(&mut self, caller: Peer, request: Request) {
        let Some(session) = self.session(HOST) else {
            return self.transmit(HOST, caller.link, Packet::Close);
        };
        let answer = self.admission.answer(caller.key, &request, session);
        self.transmit(HOST, caller.link, Packet::Answer(answer));
        if matches!(answer, Answer::Welcome | Answer::Queued) {
            self.drive(HOST, |dialer, now| {
                dialer.with_session(now, |session| match request {
                    Request::Watch { name, .. } => session.handle_spectator(caller, name, now),
                    Request::Join { name, .. } if answer == Answer::Queued => session.handle_queued(caller, name, now),
                    _ => session.handle_opponent(caller, now),
                });
            });
        }
    }

    /// Gives a program an input, and carries out all that comes of it.
    fn drive(&mut self, who: usize, input: impl FnOnce(&mut Dialer, Timestamp)) {
        let Some(dialer) = &mut self.nodes[who].dialer else { return };
        input(dialer, self.now);
        // Only a guest who has lost their record is told that they have the seat already.
        if let Some(name) = dialer.poll_wanted_record() {
            dialer.handle_record(&name, Err(Problem::NothingToResume), self.now);
        }
        let outputs: Vec<Output> = std::iter::from_fn(|| dialer.poll_output()).collect();
        self.nodes[who].dialer.take_if(|dialer| dialer.is_idle());
        if self.nodes[who].disk.state().dead {
            return self.kill(who);
        }
        for output in outputs {
            match output {
                Output::Event(event) => {
                    if let (Event::Match(..), Some(table)) = (&event, self.table(who)) {
                        self.nodes[who].shown = Some((table.id(), table.length(), table.head()));
                    }
                    self.nodes[who].situation.apply(&event);
                    self.nodes[who].events.push(event);
                }
                Output::Close(link) => self.transmit(who, link, Packet::Close),
                Output::Send(link, message) => {
                    self.inspect(&message);
                    let message = match &mut self.tamper {
                        Some(tamper) => tamper(who, message),
                        None => Some(message),
                    };
                    if let Some(message) = message {
                        self.transmit(who, link, Packet::Message(message));
                    }
                }
            }
        }
    }

    fn transmit(&mut self, from: usize, link: LinkId, packet: Packet) {
        let arrival = self.now + self.delay + self.rng.random_range(0..=self.jitter);
        if let Some(pipe) = self.pipes.iter_mut().find(|pipe| pipe.id == link) {
            let flight = &mut pipe.flights[usize::from(from == HOST)];
            flight.push_back((flight.back().map_or(arrival, |(last, _)| arrival.max(*last)), packet));
        }
    }

    fn inspect(&mut self, message: &Message) {
        match message {
            Message::Entries(id, entries) => {
                assert!(encode(message).len() <= MAX_FRAME as usize);
                for entry in entries {
                    let number = entry.peek().unwrap().number;
                    if self.published.entry((*id, number)).or_insert_with(|| entry.clone()) != entry {
                        self.violations.push(format!("number {number} was signed twice"));
                    }
                }
            }
            Message::Ending(id, ending)
                if self.endings.entry((*id, ending.author())).or_insert_with(|| ending.clone()) != ending =>
            {
                self.violations.push("a seat signed two endings".to_owned());
            }
            _ => {}
        }
    }
}
