//! Chat lines that arrive once and in order, whatever the link does.

use std::collections::VecDeque;

use visavis_protocol::{LineId, Message};
use visavis_table::{ChatText, Name, Table, Timestamp};

use crate::{
    Problem,
    machine::{Connection, Outputs},
    throttle::Throttle,
};

const BURST: u32 = 10;

/// How fast one person may chat.
pub const CHAT_LIMIT: Throttle = Throttle::new(BURST, 500);

/// Lines that may pile up during a dropout.
const BACKLOG: usize = 100;

pub(crate) struct Outbox {
    next: LineId,
    unseen: VecDeque<(LineId, ChatText)>,
    limit: Throttle,
}

impl Outbox {
    pub(crate) fn new(run: u64) -> Self {
        Self { next: LineId { run, number: 0 }, unseen: VecDeque::new(), limit: CHAT_LIMIT }
    }

    pub(crate) fn say(
        &mut self,
        text: ChatText,
        connection: Option<&Connection>,
        now: Timestamp,
        out: &mut Outputs,
    ) -> Result<(), Problem> {
        if self.unseen.len() >= BACKLOG || !self.limit.allow(now) {
            return Err(Problem::ChatTooFast);
        }
        self.unseen.push_back((self.next, text));
        self.next.number += 1;
        // Always from the oldest, since a receiver that has just started takes any number as the first.
        self.send(connection, out);
        Ok(())
    }

    /// Sends what has not been acknowledged. Called with every heartbeat.
    pub(crate) fn send(&self, connection: Option<&Connection>, out: &mut Outputs) {
        let Some(connection) = connection else {
            return;
        };
        for (id, text) in self.unseen.iter().take(BURST as usize) {
            out.send(connection.id, Message::Chat(*id, text.clone()));
        }
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.unseen.is_empty()
    }

    pub(crate) fn seen(&mut self, seen: LineId) {
        self.unseen.retain(|(id, _)| id.run != seen.run || id.number > seen.number);
    }
}

#[derive(Default)]
pub(crate) struct Inbox {
    last: VecDeque<LineId>,
}

impl Inbox {
    /// Acknowledges the line, and tells whether to show it.
    pub(crate) fn take(&mut self, id: LineId, connection: &mut Connection, now: Timestamp, out: &mut Outputs) -> bool {
        let (is_new, seen) = id.admit(&mut self.last, || connection.chat_limit.allow(now));
        if let Some(seen) = seen {
            out.send(connection.id, Message::ChatSeen(seen));
        }
        is_new
    }
}

/// The spectators' lines, which the players get only when they cannot help them.
#[derive(Default)]
pub struct HeldChat(VecDeque<(Name, ChatText)>);

impl HeldChat {
    /// Older ones are forgotten.
    pub const LIMIT: usize = 200;

    pub fn hold(&mut self, name: Name, text: ChatText) {
        self.0.drain(..self.0.len().saturating_sub(Self::LIMIT - 1));
        self.0.push_back((name, text));
    }

    pub(crate) fn forget(&mut self, name: &Name) {
        self.0.retain(|(author, _)| author != name);
    }

    pub fn release(&mut self, table: Option<&Table>, both_agree: bool) -> VecDeque<(Name, ChatText)> {
        let is_running = || table.is_some_and(|table| table.due().is_some());
        if !self.0.is_empty() && (both_agree || !is_running()) { std::mem::take(&mut self.0) } else { VecDeque::new() }
    }
}
