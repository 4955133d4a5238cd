//! The gateway while the relay is behind: only those who have a seat are let in, and no link is left to fall silent.
//! Time is counted in ticks here, since the relay's clock crawls meanwhile.

use std::sync::atomic::Ordering;

use visavis_protocol::{Denial, Message, Request};
use visavis_session::LinkId;
use visavis_table::Timestamp;

use super::{Gateway, admission::Waiting};
use crate::{
    mail::{Call, ForRooms, LinkPurpose, LogEvent, Shed},
    tick::Tick,
};

/// Four seconds, which every program waits for an answer. Then a newcomer is told why not.
const PATIENCE: u64 = 4000 / Tick::INTERVAL as u64;

/// Longer than between two heartbeats, and well short of the silence after which a program hangs up.
const UNANSWERED: u64 = 2500 / Tick::INTERVAL as u64;

/// So that those who have waited do not put the relay behind again.
const LET_IN_A_TICK: usize = 50;

pub(super) struct Postponed {
    link: LinkId,
    call: Call,
    last_tick: u64,
}

impl Gateway {
    pub(super) fn must_wait(&self, call: &Call) -> bool {
        let has_seat = matches!(call.request, Request::Return { .. } | Request::TakeSeat { .. } | Request::Sit { .. });
        !has_seat && (self.is_behind || !self.postponed.is_empty())
    }

    pub(super) fn postpone(&mut self, link: LinkId, call: Call) {
        self.waiting.insert(link, Waiting::of(&call));
        self.postponed.push_back(Postponed { link, call, last_tick: self.ticks + PATIENCE });
        self.out.log(LogEvent::Shed(Shed::CallPostponed));
    }

    /// Their heartbeats may be stuck in a queue, or lost at a full socket.
    pub(super) fn reassure_the_unanswered(&mut self, tick: Tick) {
        if !self.is_behind {
            return;
        }
        let due = self.members.iter().filter(|(link, _)| tick.is_due_twice(link.0));
        let unanswered = due.filter(|(_, member)| self.ticks - member.told.load(Ordering::Relaxed) >= UNANSWERED);
        let unanswered: Vec<(LinkId, LinkPurpose)> = unanswered.map(|(link, member)| (*link, member.place)).collect();
        for (link, place) in unanswered {
            match place {
                LinkPurpose::Seat | LinkPurpose::Audience | LinkPurpose::Viewers => {
                    self.out.rooms(ForRooms::Reassure(link))
                }
                LinkPurpose::Queue | LinkPurpose::Lobby => self.send(link, Message::Status(None)),
            }
        }
    }

    pub(super) fn attend_to_postponed(&mut self, now: Timestamp) {
        let let_in = if self.is_behind { 0 } else { LET_IN_A_TICK };
        for _ in 0..let_in {
            let Some(Postponed { link, call, .. }) = self.postponed.pop_front() else { break };
            if self.waiting.contains_key(&link) {
                self.take_up(link, &call, now);
            }
        }
        while let Some(Postponed { link, .. }) = self.postponed.pop_front_if(|it| it.last_tick <= self.ticks) {
            self.out.log(LogEvent::Shed(Shed::CallRefused));
            self.refuse(link, Denial::RelayBusy.into());
        }
    }
}
