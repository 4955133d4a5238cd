//! A private room whose host plays viewers, one after another. The line is on the disk, and the room keeps its code for
//! that host from one stream to the next.

use visavis_protocol::{Answer, Bye, Denial, Message, QueueOrder, QueueRules};
use visavis_session::{KeptQueue, QueueOutput, ViewerQueue};
use visavis_table::{Identity, MatchId, Millis, PublicKey, Seat, TimeControl, Timestamp};

use super::{Chair, Room, waiting::HostVisit};
use crate::{
    mail::{Caller, ForGateway, LineRoom, RoomId, ShelfKey, Shelved, StoredMatch},
    people::Who,
};

/// How long a line's code stays its host's after they were last there.
const CODE_TIME: Millis = 30 * TimeControl::LIMIT;

pub(super) struct Line {
    pub(super) queue: ViewerQueue,
    pub(super) host_visit: HostVisit,
    /// By the relay's own clock, so that an outage does not count.
    host_seen: Timestamp,
    /// The match that was being played before a restart, until one of its players has brought it back.
    awaited: Option<MatchId>,
    saved_match: Option<MatchId>,
}

impl Room {
    pub fn of_line(id: RoomId, identity: Identity, kept: LineRoom, now: Timestamp) -> Self {
        let mut room = Self::new(id, identity, kept.queue.setup, kept.secrets, now);
        room.chairs[0].holder = Some(kept.host);
        room.chairs[0].absence.vanish(now);
        room.line = Some(Box::new(Line {
            queue: ViewerQueue::new(kept.queue),
            host_visit: HostVisit { origin: kept.origin, seen: kept.seen },
            host_seen: now,
            awaited: kept.playing,
            saved_match: kept.playing,
        }));
        room
    }

    pub fn has_line(&self) -> bool {
        self.line.is_some()
    }

    /// Whether this is the match that the line was at when the relay stopped.
    pub fn awaits_match(&self, stored: &StoredMatch) -> bool {
        let (Some(line), table) = (&self.line, &stored.table.0) else { return false };
        let is_empty = self.table.is_none() && self.chairs.iter().all(|chair| chair.peer.is_none());
        let is_meant = line.awaited == Some(table.id()) || table.due().is_some();
        is_empty && is_meant && self.secrets.all().eq(stored.secrets.all())
    }

    /// The viewers who were back before the players stay.
    pub fn take_match_back(&mut self, stored: StoredMatch, now: Timestamp) {
        let restored = Self::restored(self.id, self.identity.clone(), stored, now);
        let Self { line, spectators, for_links, lots, wall, .. } = std::mem::replace(self, restored);
        (self.line, self.spectators, self.lots, self.wall) = (line, spectators, lots, wall);
        self.for_links.extend(for_links);
        if let Some(line) = &mut self.line {
            line.awaited = None;
        }
    }

    /// The host has come without a match.
    pub fn reopen_line(&mut self, now: Timestamp) {
        if let Some(line) = &mut self.line {
            line.queue.reopen();
            line.awaited = None;
            self.clear_finished_match(now);
        }
    }

    /// The host has made a new link, or has not been there for too long.
    pub fn give_up_line(&mut self, now: Timestamp) {
        self.end_line(now);
        if self.line.take().is_some() {
            self.out.unshelve(ShelfKey::Line(self.secrets.watch));
        }
        if self.table.is_none() {
            self.close([false; 2]);
        }
    }

    /// None unless there is a line, and this is not the guest who has the seat.
    pub fn queue_answer(&self, key: PublicKey) -> Option<Answer> {
        if self.table.is_some() && self.is_at(Seat::One, key) {
            return None;
        }
        Some(match self.line.as_ref()?.queue.answer(key) {
            Answer::Queued if !self.has_room_to_watch() => Denial::TooManySpectators.into(),
            answer => answer,
        })
    }

    /// Whether it only keeps the link for the host's next line.
    pub fn has_line_ended(&self) -> bool {
        self.running().is_none() && self.line.as_ref().is_some_and(|line| line.queue.is_over())
    }

    /// While they are connected.
    pub fn host(&self) -> Option<&Who> {
        self.chairs[0].peer.as_ref().map(|peer| &peer.who)
    }

    pub fn handle_queued(&mut self, peer: Caller, now: Timestamp) {
        if let Some(line) = &mut self.line {
            line.queue.add(peer.link, peer.who.key, peer.who.name.clone());
        }
        self.handle_spectator(peer, now);
    }

    pub(super) fn order_queue(&mut self, order: QueueOrder, now: Timestamp) {
        match order {
            QueueOrder::End => return self.end_line(now),
            QueueOrder::Rules(rules) if !self.take_rules(rules, now) => return,
            _ => {}
        }
        if let Some(line) = &mut self.line {
            line.queue.obey(order);
        }
    }

    /// Tells whether they are good for this room.
    fn take_rules(&mut self, rules: QueueRules, now: Timestamp) -> bool {
        let setup = rules.setup;
        let Some(&Caller { link, who: Who { origin, .. }, .. }) = self.chairs[0].peer.as_ref() else { return false };
        if self.is_public() || setup.check().is_err() || setup.rated || setup.variant.is_solo() || setup.is_slow() {
            return false;
        }
        if self.has_lost_code {
            // The line is in the room that has the code, and the host finds it by dialing again.
            if rules.wants_guest {
                self.drop_link(link, "wants the next guest");
            }
            return false;
        }
        let host_visit = HostVisit { origin, seen: self.wall };
        let line = self.line.get_or_insert_with(|| {
            let queue = ViewerQueue::new(KeptQueue::new(rules));
            Box::new(Line { queue, host_visit, host_seen: now, awaited: None, saved_match: None })
        });
        line.queue.reopen();
        if rules.wants_guest {
            self.clear_finished_match(now);
        }
        if self.table.is_none() {
            self.first_setup = setup;
        }
        true
    }

    pub(super) fn end_line(&mut self, now: Timestamp) {
        let Some(line) = self.line.as_mut().filter(|line| !line.queue.is_over()) else { return };
        line.queue.obey(QueueOrder::End);
        self.advance_queue(now);
        if self.running().is_none() {
            self.see_spectators_off(now);
        }
    }

    /// Called once a second.
    pub(super) fn look_after_line(&mut self, now: Timestamp) {
        let Some(line) = &self.line else { return };
        if self.host().is_some() {
            return;
        }
        if self.wall.since(line.host_visit.seen) >= CODE_TIME {
            self.give_up_line(now);
        } else if !line.queue.is_over() && now.since(line.host_seen) >= ViewerQueue::HOST_TIME {
            self.end_line(now);
        } else if line.queue.is_over() && self.links().next().is_none() && self.uncommitted == 0 {
            self.clear_finished_match(now);
        }
    }

    /// Called after everything that happens in the room.
    pub(super) fn advance_queue(&mut self, now: Timestamp) {
        let Some(line) = &mut self.line else { return };
        let host = self.chairs[0].peer.as_ref();
        if let Some(host) = host {
            (line.host_visit, line.host_seen) = (HostVisit { origin: host.who.origin, seen: self.wall }, now);
        }
        line.queue.advance(self.spectators.audience(), self.table.as_ref(), host.is_some(), now);
        let playing = self.table.as_ref().map(|table| table.id()).or(line.awaited);
        let mut is_unsaved = std::mem::replace(&mut line.saved_match, playing) != playing;
        let is_uncalled = self.chairs[1].key.is_some_and(|guest| !line.queue.is_called(guest));
        if self.table.is_none() && is_uncalled {
            self.clear_guest_seat(now);
        }
        while let Some(output) = self.line.as_mut().and_then(|line| line.queue.poll_output()) {
            match output {
                QueueOutput::Send(link, message) => self.for_links.push_back(ForGateway::Send(link, message)),
                QueueOutput::TellHost(roll) => self.send(Seat::Zero, Message::QueueRoll(roll)),
                QueueOutput::Expel(key) => self.expel(key),
                QueueOutput::Save => is_unsaved = true,
            }
        }
        if is_unsaved {
            self.save_line();
        }
    }

    fn save_line(&mut self) {
        let (Some(line), Some(host)) = (&self.line, self.owner(Seat::Zero).cloned()) else { return };
        let HostVisit { origin, seen } = line.host_visit;
        let kept =
            LineRoom { secrets: self.secrets, host, origin, seen, playing: line.saved_match, queue: line.queue.kept() };
        self.out.shelve(Shelved::Line(kept));
    }

    fn clear_finished_match(&mut self, now: Timestamp) {
        if self.table.take_if(|table| table.ruling().is_some()).is_some() {
            self.clear_guest_seat(now);
        }
    }

    fn clear_guest_seat(&mut self, now: Timestamp) {
        if let Some(link) = self.chairs[1].link() {
            self.for_links.push_back(ForGateway::Dismiss(link, Bye::Left));
        }
        self.vacate(Seat::One, None, now);
        self.chairs[1] = Chair::new(Seat::One, self.first_setup.time);
        self.proposal = None;
    }
}
