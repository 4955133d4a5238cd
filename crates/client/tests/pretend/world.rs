//! Two players and a spectator, with the network between them. It keeps watch on the promises that
//! must hold at every moment.

use std::collections::{HashMap, VecDeque};

use rand::{RngExt, SeedableRng, rngs::StdRng};
use visavis_protocol::{MAX_FRAME, Message};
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
    next_tick: Timestamp,
    /// The newest log that this player has been shown.
    shown: Option<(MatchId, u32, Digest)>,
}

/// A connection between the host and `dialer`. As with QUIC, what arrives is complete and in order.
struct Pipe {
    id: LinkId,
    dialer: usize,
    /// Toward the host, and away from it. None stands for the sender closing the link.
    flights: [VecDeque<(Timestamp, Option<Message>)>; 2],
}

type Tamper = Box<dyn FnMut(usize, Message) -> Option<Message>>;

pub struct World {
    pub now: Timestamp,
    pub rng: StdRng,
    pub nodes: [Node; 3],
    /// None while a player's program is not running.
    pub players: [Option<Session>; 2],
    pub spectator: Option<Spectator>,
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
    pipes: Vec<Pipe>,
    links_made: u64,
}

impl World {
    pub fn new(seed: u64, setup: Setup) -> Self {
        let mut world = Self {
            now: Timestamp(1_000_000),
            rng: StdRng::seed_from_u64(seed),
            nodes: Default::default(),
            players: [None, None],
            spectator: None,
            delay: 10,
            jitter: 0,
            blackout_until: Timestamp(0),
            tamper: None,
            published: HashMap::new(),
            violations: Vec::new(),
            endings: HashMap::new(),
            pipes: Vec::new(),
            links_made: 0,
        };
        let disk = Box::new(world.nodes[HOST].disk.clone());
        world.players[HOST] = Some(Session::host(profile(HOST), disk, Route::Local, world.rng.random(), setup));
        world.restart(GUEST);
        world
    }

    pub fn add_spectator(&mut self) {
        self.spectator = Some(Spectator::new(profile(WATCHER), Box::new(self.nodes[WATCHER].disk.clone()), 1));
    }

    pub fn table(&self, who: usize) -> Option<&Table> {
        if who == WATCHER { self.spectator.as_ref()?.table() } else { self.players[who].as_ref()?.table() }
    }

    pub fn command(&mut self, who: usize, command: Command) {
        self.drive(who, |machine, now| machine.handle_command(command, now));
        self.nodes[who].next_tick = self.now;
    }

    /// Hands `who` a message, as if the other player had sent it.
    pub fn inject(&mut self, who: usize, message: Message) {
        let link = self.pipes.iter().rfind(|pipe| pipe.dialer == GUEST).unwrap().id;
        self.drive(who, |machine, now| machine.handle_message(link, message, now));
    }

    /// Whatever is on its way is lost, and nobody is told.
    pub fn cut_link(&mut self, dialer: usize) {
        self.pipes.retain(|pipe| pipe.dialer != dialer);
    }

    pub fn kill(&mut self, who: usize) {
        self.players[who] = None;
        self.pipes.retain(|pipe| who != HOST && pipe.dialer != who);
    }

    pub fn restart(&mut self, who: usize) {
        let node = &mut self.nodes[who];
        let (store, seed) = (Box::new(node.disk.clone()), self.rng.random());
        (node.events, node.situation, node.runs) = (Vec::new(), Situation::default(), node.runs + 1);
        let session = match node.disk.reopen() {
            Some(saved) => Session::resume(Seat::BOTH[who], profile(who), store, Route::Local, seed, saved),
            None => Session::guest(profile(who), store, Route::Local, seed),
        };
        if let (Some((id, length, head)), Some(table)) = (node.shown, session.table())
            && table.terms().series.previous != Some(id)
            && table.head_at(length) != Some(head)
        {
            self.violations.push(format!("player {who} lost an acknowledged entry"));
        }
        self.players[who] = Some(session);
    }

    pub fn run_for(&mut self, millis: Millis) {
        let until = self.now + millis;
        loop {
            self.connect();
            while let Some((to, link, message)) = self.next_arrival() {
                self.drive(to, |machine, now| match message {
                    Some(message) => machine.handle_message(link, message, now),
                    None => machine.handle_link_down(link, now),
                });
                self.nodes[to].next_tick = self.now;
            }
            for who in [HOST, GUEST, WATCHER] {
                if self.nodes[who].next_tick <= self.now {
                    let mut next = self.now + 250;
                    self.drive(who, |machine, now| next = machine.handle_time(now));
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

    fn next_arrival(&mut self) -> Option<(usize, LinkId, Option<Message>)> {
        let (now, blackout_until) = (self.now, self.blackout_until);
        self.pipes.iter_mut().filter(|_| now >= blackout_until).find_map(|pipe| {
            let way = pipe.flights.iter().position(|flight| flight.front().is_some_and(|(at, _)| *at <= now))?;
            Some(([HOST, pipe.dialer][way], pipe.id, pipe.flights[way].pop_front()?.1))
        })
    }

    /// Does what the dialing and the hosting code do over real sockets.
    fn connect(&mut self) {
        let now = self.now;
        if now < self.blackout_until || self.players[HOST].is_none() {
            return;
        }
        if let [Some(host), Some(guest)] = &self.players
            && guest.wants_link()
            && guest.table().map_or(!host.is_linked(), |table| host.expects(table.id(), table.terms().series.previous))
        {
            let link = self.lay_pipe(GUEST);
            for who in [HOST, GUEST] {
                self.players[who]
                    .as_mut()
                    .unwrap()
                    .handle_opponent(Peer::new(link, profile(1 - who).identity.public()), now);
                self.drive(who, |_, _| {});
            }
        }
        if self.players[HOST].is_some() && self.spectator.as_ref().is_some_and(Spectator::wants_link) {
            let (link, Profile { identity, name }) = (self.lay_pipe(WATCHER), profile(WATCHER));
            self.players[HOST].as_mut().unwrap().handle_spectator(Peer::new(link, identity.public()), name, now);
            self.spectator.as_mut().unwrap().handle_link_up(link, now);
            self.drive(HOST, |_, _| {});
            self.drive(WATCHER, |_, _| {});
        }
    }

    fn lay_pipe(&mut self, dialer: usize) -> LinkId {
        self.cut_link(dialer);
        self.links_made += 1;
        self.pipes.push(Pipe { id: LinkId(self.links_made), dialer, flights: Default::default() });
        LinkId(self.links_made)
    }

    fn drive(&mut self, who: usize, input: impl FnOnce(&mut dyn Machine, Timestamp)) {
        let machine: Option<&mut dyn Machine> = match who {
            WATCHER => self.spectator.as_mut().map(|machine| machine as _),
            _ => self.players[who].as_mut().map(|machine| machine as _),
        };
        let Some(machine) = machine else { return };
        input(machine, self.now);
        let outputs: Vec<Output> = std::iter::from_fn(|| machine.poll_output()).collect();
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
                Output::Close(link) => self.transmit(who, link, None),
                Output::Send(link, message) => {
                    self.inspect(&message);
                    let message = match &mut self.tamper {
                        Some(tamper) => tamper(who, message),
                        None => Some(message),
                    };
                    if message.is_some() {
                        self.transmit(who, link, message);
                    }
                }
            }
        }
    }

    fn transmit(&mut self, from: usize, link: LinkId, message: Option<Message>) {
        let arrival = self.now + self.delay + self.rng.random_range(0..=self.jitter);
        if let Some(pipe) = self.pipes.iter_mut().find(|pipe| pipe.id == link) {
            let flight = &mut pipe.flights[usize::from(from == HOST)];
            flight.push_back((flight.back().map_or(arrival, |(last, _)| arrival.max(*last)), message));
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
