//! Three players, two of whom have a second device, the relay, and what can go wrong with each.

use visavis_relay::{Relay, Storage, WallTime};
use visavis_session::{Command, Profile};
use visavis_table::*;

use crate::{network::Network, program::Program, server::Server};

pub const ADA: usize = 0;
pub const MEI: usize = 1;
pub const SAM: usize = 2;
pub const ADAS_PHONE: usize = 3;
pub const MEIS_PHONE: usize = 4;
pub const DEVICES: usize = 5;
pub const RELAY: usize = DEVICES;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Fault {
    Kill,
    Freeze,
    FullDisk,
    LostLink,
}

pub struct World {
    pub network: Network,
    pub server: Server,
    pub programs: [Program; DEVICES],
    /// Those under way, each with its party and its end.
    faults: Vec<(usize, Fault, Timestamp)>,
}

fn profile(number: usize) -> Profile {
    Profile {
        identity: Identity::from_secret([number as u8; 32]),
        name: ["Ada", "Mei", "Sam", "Ada", "Mei"][number].parse().unwrap(),
    }
}

impl World {
    /// Everybody has an account, whose password is `hash`, and is logged in on their first device.
    pub fn new() -> Self {
        let programs: [Program; DEVICES] = std::array::from_fn(|number| Program::new(number, profile(number)));
        let mut server = Server::new(Storage::in_memory().unwrap());
        for Profile { identity, name } in programs[..=SAM].iter().map(|program| &program.profile) {
            let database = server.storage.connection();
            let folded = name.folded();
            database.execute("INSERT INTO accounts VALUES (?, ?, 'hash')", (folded.as_str(), name.as_str())).unwrap();
            database.execute("INSERT INTO logins VALUES (?, ?)", (folded.as_str(), identity.public().0)).unwrap();
        }
        server.start();
        let mut network = Network::default();
        network.now = Timestamp(1_000_000);
        network.latency = 50;
        Self { network, server, programs, faults: Vec::new() }
    }

    pub fn now(&self) -> Timestamp {
        self.network.now
    }

    pub fn is_calm(&self) -> bool {
        self.faults.is_empty()
    }

    pub fn suffers(&self, party: usize, fault: Fault) -> bool {
        self.faults.iter().any(|(victim, kind, _)| (*victim, *kind) == (party, fault))
    }

    pub fn command(&mut self, who: usize, command: impl Into<Command>) {
        self.programs[who].command(command.into(), &mut self.network);
    }

    /// A player who is killed types `resume` afterward, and a relay is started again.
    pub fn strike(&mut self, party: usize, fault: Fault, duration: Millis) {
        let until = self.now() + duration;
        self.faults.push((party, fault, until));
        match (party, fault) {
            (_, Fault::Freeze) => {}
            (RELAY, Fault::Kill) => self.server.kill(),
            (RELAY, Fault::FullDisk) => self.server.set_disk_full(true),
            (RELAY, Fault::LostLink) => {
                self.network.cut(None);
                self.network.offline_until = self.network.offline_until.map(|before| before.max(until));
            }
            (_, Fault::Kill) => self.programs[party].kill(),
            (_, Fault::FullDisk) => self.programs[party].disk.files().is_full = true,
            (_, Fault::LostLink) => {
                self.network.cut(Some(party));
                self.network.offline_until[party] = self.network.offline_until[party].max(until);
            }
        }
    }

    pub fn step(&mut self) {
        self.network.now = self.now() + Relay::TICK;
        while let Some(index) = self.faults.iter().position(|(.., until)| *until <= self.now()) {
            let (party, fault, _) = self.faults.remove(index);
            if !self.suffers(party, fault) {
                self.recover(party, fault);
            }
        }
        if !self.suffers(RELAY, Fault::Freeze) {
            self.server.step(&mut self.network);
        }
        for who in 0..DEVICES {
            if self.programs[who].is_running() && !self.suffers(who, Fault::Freeze) {
                self.programs[who].step(&mut self.network);
            }
        }
    }

    pub fn run_for(&mut self, millis: Millis) {
        for _ in 0..millis / Relay::TICK {
            self.step();
        }
    }

    /// While no program runs. The relay is up all that time.
    pub fn sleep_hours(&mut self, hours: u32) {
        for _ in 0..hours.div_ceil(24) {
            self.network.now = self.now() + hours.min(24) * 3_600_000;
            let now = WallTime(self.now());
            self.server.relay.as_mut().unwrap().skip_to(now);
            self.run_for(1100);
        }
    }

    /// Tells whether it came true in time.
    #[must_use]
    pub fn run_until(&mut self, limit: Millis, holds: impl Fn(&Self) -> bool) -> bool {
        let until = self.now() + limit;
        while !holds(self) && self.now() < until {
            self.step();
        }
        holds(self)
    }

    /// How many games have changed this player's rating.
    pub fn games_rated(&self, who: usize) -> usize {
        let query = "SELECT ifnull(sum(games), 0) FROM ratings WHERE folded = ?";
        let name = self.programs[who].profile.name.folded();
        self.server.storage.connection().query_one(query, [name.as_str()], |row| row.get::<_, u32>(0)).unwrap() as usize
    }

    fn recover(&mut self, party: usize, fault: Fault) {
        match (party, fault) {
            (RELAY, Fault::FullDisk) => self.server.set_disk_full(false),
            (RELAY, _) => {}
            (_, Fault::Kill) => _ = self.programs[party].resume(),
            (_, Fault::FullDisk) => self.programs[party].disk.files().is_full = false,
            _ => {}
        }
        if self.server.relay.is_none() && !self.suffers(RELAY, Fault::Kill) && !self.suffers(RELAY, Fault::FullDisk) {
            self.server.start();
        }
    }
}
