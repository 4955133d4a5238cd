//! The relay's driver.

use std::collections::BTreeMap;

use visavis_protocol::{Message, Status};
use visavis_relay::{Call, Config, Job, Mail, Output, Relay, Storage, WallTime};
use visavis_session::LinkId;
use visavis_table::{Identity, Millis, Timestamp};

use crate::{
    mail::through_bytes,
    network::{DOWN, Network, Packet},
};

/// Ways of judging badly, to show that the checks notice.
#[derive(Clone, Copy, PartialEq)]
pub enum Sabotage {
    NoDeadlines,
    FastClock,
    RatesTwice,
    RatesUnplayed,
}

pub fn identity() -> Identity {
    Identity::from_secret([9; 32])
}

pub struct Server {
    /// None while it is down.
    pub relay: Option<Relay>,
    pub storage: Storage,
    pub sabotage: Option<Sabotage>,
    /// How long the relay is told that its work has to wait.
    pub delay: Millis,
    /// The wire of each of the relay's links.
    wires: BTreeMap<LinkId, LinkId>,
    /// Lost in a crash.
    unwritten: Vec<Job>,
    worked: Vec<Mail>,
    runs: u8,
}

impl Server {
    pub fn new(storage: Storage) -> Self {
        Self {
            relay: None,
            storage,
            sabotage: None,
            delay: 0,
            wires: BTreeMap::new(),
            unwritten: Vec::new(),
            worked: Vec::new(),
            runs: 0,
        }
    }

    pub fn start(&mut self) {
        self.runs = self.runs.wrapping_add(1);
        let relay = Relay::new(Config::new(identity(), [self.runs; 32]), &self.storage.load().unwrap());
        self.relay = Some(relay.with_courier(through_bytes));
    }

    pub fn kill(&mut self) {
        self.relay = None;
        self.wires.clear();
        self.unwritten.clear();
        self.worked.clear();
    }

    pub fn set_disk_full(&self, is_full: bool) {
        self.storage.connection().pragma_update(None, "query_only", is_full).unwrap();
    }

    pub fn step(&mut self, network: &mut Network) {
        let now = if self.sabotage == Some(Sabotage::FastClock) { Timestamp(network.now.0 * 2) } else { network.now };
        let now = WallTime(now);
        self.write(network, now);
        let Some(relay) = &mut self.relay else {
            while network.receive(None).is_some() {}
            return;
        };
        self.worked.drain(..).for_each(|mail| relay.handle_mail(mail, now));
        while let Some((wire, packet)) = network.receive(None) {
            let link = self.wires.iter().find(|(_, known)| **known == wire).map(|(link, _)| *link);
            match (packet, link) {
                (Packet::Call(key, request), _) => {
                    let call = Call::new(key, ([127, 0, 0, key.0[0]], 1).into(), request);
                    self.wires.insert(relay.handle_call(call, now), wire);
                }
                // A player's word on how long their turn has lasted would correct the fast clock.
                (Packet::Message(Message::Status(Some(status))), Some(link))
                    if self.sabotage == Some(Sabotage::FastClock) =>
                {
                    let overheard = Status { turn_elapsed: status.turn_elapsed * 2, ..status };
                    relay.handle_message(link, Message::Status(Some(overheard)), now);
                }
                (Packet::Message(message), Some(link)) => relay.handle_message(link, message, now),
                (Packet::Close, Some(link)) => relay.handle_lost(link, "closed", now),
                _ => {}
            }
        }
        if self.sabotage != Some(Sabotage::NoDeadlines) {
            relay.handle_delay(self.delay, now);
            relay.handle_tick(now);
        }
        self.carry_out(network);
    }

    /// Entries wait for company, as they do on the real storage thread.
    fn write(&mut self, network: &mut Network, now: WallTime) {
        if self.unwritten.iter().all(Job::may_wait) && (self.unwritten.is_empty() || !network.now.0.is_multiple_of(200))
        {
            return;
        }
        let mut jobs = std::mem::take(&mut self.unwritten);
        self.spoil(&mut jobs, now);
        let Some(relay) = &mut self.relay else { return };
        if let Ok(answers) = self.storage.carry_out(jobs, WallTime(network.now)) {
            answers.into_iter().for_each(|mail| relay.handle_mail(mail, now));
        } else {
            relay.handle_stop(now);
            self.carry_out(network);
            self.kill();
        }
    }

    fn spoil(&mut self, jobs: &mut [Job], now: WallTime) {
        for job in jobs {
            match (self.sabotage, job) {
                (Some(Sabotage::RatesUnplayed), Job::Rule(_, finished)) => {
                    finished.is_rated = finished.game.setup.rated
                }
                (Some(Sabotage::RatesTwice), job @ Job::Rule(..)) => {
                    let _ = self.storage.carry_out(vec![job.clone()], now);
                    let forget = "UPDATE matches SET ruling = NULL WHERE rowid = (SELECT max(rowid) FROM matches)";
                    let _ = self.storage.connection().execute(forget, []);
                }
                _ => {}
            }
        }
    }

    fn carry_out(&mut self, network: &mut Network) {
        while let Some(output) = self.relay.as_mut().and_then(Relay::poll_output) {
            let (link, packet) = match output {
                Output::Admit(link, answer) | Output::TurnAway(link, answer) => (link, Packet::Answer(answer)),
                Output::Send(link, message) => (link, Packet::Message(message)),
                Output::Close(link) => (link, Packet::Close),
                Output::Store(job) => {
                    if matches!(job, Job::Start { .. } | Job::Rule(..)) {
                        network.steps.push("commit");
                    }
                    self.unwritten.push(job);
                    continue;
                }
                Output::Hash(work) => {
                    self.worked
                        .push(work.run(|password, hash| password.reveal() == hash, |it| Some(it.reveal().to_owned())));
                    continue;
                }
                Output::Pair(work) => {
                    self.worked.push(work.run());
                    continue;
                }
                Output::Show(..) | Output::Log(_) => continue,
            };
            if let Some(wire) = self.wires.get(&link) {
                network.send(*wire, DOWN, packet);
            }
        }
    }
}
