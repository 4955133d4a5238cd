//! What a player's session, a spectator and a local game have in common.

use std::collections::VecDeque;

use serde::{Deserialize, Serialize};
use visavis_protocol::{Message, SILENCE};
use visavis_table::{Identity, Millis, Name, PublicKey, Timestamp};

use crate::{CHAT_LIMIT, Command, Event, Problem, StoreError, Throttle};

/// How often a machine looks at the time, unless a flag falls sooner.
const TICK: Millis = 250;

pub(crate) fn next_tick(deadline: Option<Timestamp>, now: Timestamp) -> Timestamp {
    match deadline {
        Some(deadline) if deadline > now => deadline.min(now + TICK),
        _ => now + TICK,
    }
}

/// Who plays on this computer.
#[derive(Clone)]
pub struct Profile {
    pub identity: Identity,
    pub name: Name,
}

/// Names one connection. It is never used again for another.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct LinkId(pub u64);

/// The other end of a link that has been through its hello.
#[derive(Clone, Copy, Debug)]
pub struct Peer {
    pub link: LinkId,
    pub key: PublicKey,
}

impl Peer {
    pub fn new(link: LinkId, key: PublicKey) -> Self {
        Self { link, key }
    }
}

/// What a machine wants its driver to do.
#[derive(Debug)]
pub enum Output {
    Event(Event),
    Send(LinkId, Message),
    /// Close the link, after what was sent before.
    Close(LinkId),
}

/// Decides everything about a match without touching the network or reading a clock.
pub trait Machine {
    fn handle_command(&mut self, command: Command, now: Timestamp);
    fn handle_message(&mut self, link: LinkId, message: Message, now: Timestamp);
    fn handle_link_down(&mut self, link: LinkId, now: Timestamp);
    /// Returns when to call it again, at the latest.
    fn handle_time(&mut self, now: Timestamp) -> Timestamp;
    fn poll_output(&mut self) -> Option<Output>;

    /// Whether a command is still waiting for its answer.
    fn is_busy(&self) -> bool {
        false
    }
}

#[derive(Default)]
pub(crate) struct Outputs {
    queue: VecDeque<Output>,
    last_problem: Option<Problem>,
}

impl Outputs {
    pub(crate) fn event(&mut self, event: Event) {
        self.queue.push_back(Output::Event(event));
    }

    pub(crate) fn send(&mut self, link: LinkId, message: Message) {
        self.queue.push_back(Output::Send(link, message));
    }

    pub(crate) fn close(&mut self, link: LinkId) {
        self.queue.push_back(Output::Close(link));
    }

    /// Tells the player why a command failed.
    pub(crate) fn report(&mut self, result: Result<(), Problem>) {
        if let Err(problem) = result {
            self.event(Event::Problem(problem));
        }
    }

    /// For work that is retried by itself, such as saving to a full disk: each problem is told once.
    pub(crate) fn report_once(&mut self, result: Result<(), Problem>) {
        let Err(problem) = result else { return };
        let is_known = match (self.last_problem.replace(problem.clone()), &problem) {
            // The system's words name a draft file, which is another each time.
            (Some(Problem::Store(StoreError::Write { .. })), Problem::Store(StoreError::Write { .. })) => true,
            (last, _) => last.as_ref() == Some(&problem),
        };
        if !is_known {
            self.event(Event::Problem(problem));
        }
    }

    /// The match has moved on, so a problem that comes back is news again.
    pub(crate) fn progress(&mut self) {
        self.last_problem = None;
    }

    pub(crate) fn pop(&mut self) -> Option<Output> {
        self.queue.pop_front()
    }
}

/// A live link, and when it last showed signs of life.
pub(crate) struct Connection {
    pub(crate) id: LinkId,
    pub(crate) chat_limit: Throttle,
    heard: Timestamp,
    beat: Option<Timestamp>,
    beat_interval: Millis,
}

impl Connection {
    pub(crate) fn new(id: LinkId, beat_interval: Millis, now: Timestamp) -> Self {
        Self { id, chat_limit: CHAT_LIMIT, heard: now, beat: None, beat_interval }
    }

    /// Notes a message, and returns how long the silence before it was.
    pub(crate) fn hear(&mut self, now: Timestamp) -> Millis {
        now.since(std::mem::replace(&mut self.heard, now))
    }

    pub(crate) fn is_silent(&self, now: Timestamp) -> bool {
        now.since(self.heard) >= SILENCE
    }

    /// Whether to send a status now. The first one is due at once.
    pub(crate) fn take_beat(&mut self, now: Timestamp) -> bool {
        let due = self.beat.is_none_or(|beat| now.since(beat) >= self.beat_interval);
        if due {
            self.beat = Some(now);
        }
        due
    }
}
