//! Chat lines that arrive once and in order, whatever the link does.

use std::collections::VecDeque;

use visavis_net::{LineId, Message};
use visavis_table::{ChatText, Timestamp};

use crate::{
    Problem,
    machine::{Outputs, Wire},
    throttle::Throttle,
};

const BURST: u32 = 10;
pub(crate) const LIMIT: Throttle = Throttle::new(BURST, 500);

/// Lines that may pile up during a dropout.
const BACKLOG: usize = 100;

/// Senders whose last line is remembered.
const SENDERS: usize = 64;

pub(crate) struct Outbox {
    next: LineId,
    unseen: VecDeque<(LineId, ChatText)>,
    limit: Throttle,
}

impl Outbox {
    pub(crate) fn new(run: u64) -> Self {
        Self { next: LineId { run, number: 0 }, unseen: VecDeque::new(), limit: LIMIT }
    }

    pub(crate) fn say(
        &mut self,
        text: ChatText,
        wire: Option<&Wire>,
        now: Timestamp,
        out: &mut Outputs,
    ) -> Result<(), Problem> {
        if self.unseen.len() >= BACKLOG || !self.limit.allow(now) {
            return Err(Problem::ChatTooFast);
        }
        self.unseen.push_back((self.next, text));
        self.next.number += 1;
        // Always from the oldest, since a receiver that has just started takes any number as the first.
        if let Some(wire) = wire {
            self.send(wire, out);
        }
        Ok(())
    }

    /// Sends what has not been acknowledged. Called with every heartbeat.
    pub(crate) fn send(&self, wire: &Wire, out: &mut Outputs) {
        for (id, text) in self.unseen.iter().take(BURST as usize) {
            out.send(wire.id, Message::Chat(*id, text.clone()));
        }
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
    /// Whether to show the line. One that comes too fast is not acknowledged, so it comes again.
    pub(crate) fn take(&mut self, id: LineId, wire: &mut Wire, now: Timestamp, out: &mut Outputs) -> bool {
        let last = self.last.iter().find(|last| last.run == id.run).copied();
        let is_next = last.is_none_or(|last| last.number.checked_add(1) == Some(id.number));
        if is_next && wire.chat_limit.allow(now) {
            self.last.retain(|last| last.run != id.run);
            self.last.push_front(id);
            self.last.truncate(SENDERS);
            out.send(wire.id, Message::ChatSeen(id));
            return true;
        }
        if let Some(last) = last {
            out.send(wire.id, Message::ChatSeen(last));
        }
        false
    }
}
