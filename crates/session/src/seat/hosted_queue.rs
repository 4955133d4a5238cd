//! A host's side of playing viewers: what is wanted of the line, the running score, and the change of guests.

use visavis_protocol::{Bye, Message, QueueOrder, QueueRoll, QueueRules, QueueTicket, Tally};
use visavis_rules::Reason;
use visavis_table::{MatchId, Millis, Name, Seat, Table, Timestamp};

use super::Session;
use crate::{Event, Problem, QueueCommand, QueueView, ViewerQueue, relay_task::ensure_clock};

/// After a game, before a line that runs by itself goes on.
const PAUSE: Millis = 8000;

/// For a guest to confirm the result before they are sent away.
const CONFIRMATION_TIME: Millis = 2000;

pub(super) struct HostedQueue {
    view: QueueView,
    told: Option<QueueView>,
    /// What the line's keeper has, as far as is known.
    rules_sent: Option<QueueRules>,
    /// The parts of a roll that have come so far.
    arriving: Vec<(QueueTicket, Name)>,
    is_next_asked_for: bool,
    /// The match that has been counted last, and when it ended.
    ended: Option<(MatchId, Timestamp)>,
}

impl HostedQueue {
    fn new(rules: QueueRules) -> Self {
        let view = QueueView { rules, runs: false, waiting: Vec::new(), called: None, score: Tally::default() };
        Self { view, told: None, rules_sent: None, arriving: Vec::new(), is_next_asked_for: false, ended: None }
    }

    fn hear_roll(&mut self, roll: QueueRoll) {
        self.arriving.truncate(roll.offset.into());
        self.arriving.extend(roll.waiting);
        self.arriving.truncate(ViewerQueue::LIMIT);
        if self.arriving.len() == usize::from(roll.total) {
            self.view.waiting = std::mem::take(&mut self.arriving);
            self.view.called = roll.called;
        }
    }

    /// Counts a finished match once. Gives how long ago it ended.
    fn count(&mut self, table: &Table, now: Timestamp) -> Millis {
        if let Some((_, at)) = self.ended.filter(|(id, _)| *id == table.id()) {
            return now.since(at);
        }
        self.ended = Some((table.id(), now));
        match table.verdict().filter(|verdict| verdict.outcome.reason != Reason::Aborted).map(|verdict| verdict.winner)
        {
            Some(Some(Seat::Zero)) => self.view.score.won += 1,
            Some(Some(Seat::One)) => self.view.score.lost += 1,
            Some(None) => self.view.score.drawn += 1,
            None => {}
        }
        0
    }
}

impl Session {
    /// Makes a new host's invite a standing one: whoever joins waits in line.
    pub fn open_queue(&mut self) {
        let Some(mut setup) = self.negotiation.first() else { return };
        // Without a clock, one viewer who stops moving or puts the game aside would hold up everybody.
        if let Some(notice) = ensure_clock(&mut setup) {
            self.context.out.event(notice);
            self.negotiation.begin_anew(setup);
        }
        let rules = QueueRules { setup, is_open: true, is_once_each: false, wants_guest: false };
        self.queue = Some(HostedQueue::new(rules));
        self.spectators.queue = Some(ViewerQueue::new(rules));
    }

    /// A relay keeps the line from here on.
    pub(super) fn hand_queue_over(&mut self) {
        let Some(queue) = &mut self.queue else { return };
        queue.rules_sent = None;
        self.spectators.queue = None;
    }

    /// A host who has resumed a match learns of their line in this way.
    pub(super) fn hear_roll(&mut self, roll: QueueRoll) {
        if self.seat() == Seat::Zero {
            self.queue.get_or_insert_with(|| HostedQueue::new(roll.rules)).hear_roll(roll);
        }
    }

    pub(super) fn command_queue(&mut self, command: QueueCommand) -> Result<(), Problem> {
        let queue = self.queue.as_mut().ok_or(Problem::NoQueue)?;
        match command {
            QueueCommand::Next if self.context.copy.is_running() => return Err(Problem::StillPlaying),
            QueueCommand::Next => queue.is_next_asked_for = true,
            QueueCommand::Run(runs) => queue.view.runs = runs,
            QueueCommand::Open(is_open) => queue.view.rules.is_open = is_open,
            QueueCommand::OnceEach(is_once_each) => queue.view.rules.is_once_each = is_once_each,
            QueueCommand::Skip(ticket) => self.order_queue(QueueOrder::Skip(ticket)),
            QueueCommand::Remove(ticket) => {
                if let Some((_, name)) = queue.view.waiting.iter().find(|(known, _)| *known == ticket) {
                    self.context.out.event(Event::Removed(name.clone()));
                }
                self.order_queue(QueueOrder::Remove(ticket));
            }
        }
        Ok(())
    }

    pub(super) fn advance_queue(&mut self, now: Timestamp) {
        if self.queue.is_none() {
            return;
        }
        for roll in self.spectators.advance_queue(&mut self.context, now) {
            self.hear_roll(roll);
        }
        if self.is_guest_to_go(now) {
            self.part_with_guest(now);
        }
        let is_uncalled = |key| self.spectators.queue.as_ref().is_some_and(|queue| !queue.is_called(key));
        if self.table().is_none() && self.context.contact.opponent().is_some_and(is_uncalled) {
            self.drop_link(now);
        }
        let is_free = self.table().is_none();
        let Some(queue) = &mut self.queue else { return };
        let rules = &mut queue.view.rules;
        rules.wants_guest =
            is_free && (std::mem::take(&mut queue.is_next_asked_for) || queue.view.runs || rules.wants_guest);
        if queue.told.as_ref() != Some(&queue.view) {
            self.context.out.event(Event::Queue(queue.told.insert(queue.view.clone()).clone()));
        }
        let rules = queue.view.rules;
        if queue.rules_sent.replace(rules) != Some(rules) {
            self.order_queue(QueueOrder::Rules(rules));
        }
    }

    fn order_queue(&mut self, order: QueueOrder) {
        match &mut self.spectators.queue {
            Some(queue) => queue.obey(order),
            None => self.context.send(Message::QueueOrder(order)),
        }
    }

    fn is_guest_to_go(&mut self, now: Timestamp) -> bool {
        let context = &self.context;
        let Some((queue, table)) = self.queue.as_mut().zip(context.table()) else { return false };
        let is_relayed = context.arbiter.is_relay();
        if table.due().is_some() || (is_relayed && table.ruling().is_none()) {
            queue.is_next_asked_for &= table.due().is_none();
            return false;
        }
        let since_end = queue.count(table, now);
        let is_time =
            queue.is_next_asked_for || (queue.view.runs && since_end >= PAUSE && !queue.view.waiting.is_empty());
        let is_delivered = !context.copy.has_result_to_deliver() || since_end >= CONFIRMATION_TIME;
        is_time && is_delivered && !self.negotiation.awaits_signature(false)
    }

    /// The session is then a host's without a match again, but for its spectators.
    fn part_with_guest(&mut self, now: Timestamp) {
        let Some(setup) = self.queue.as_ref().map(|queue| queue.view.rules.setup) else { return };
        if self.context.arbiter.is_relay() {
            self.part(now);
        } else {
            self.context.send(Message::Bye(Bye::Left));
            self.drop_link(now);
        }
        self.context.copy.put_away();
        self.context.contact.forget_opponent();
        self.negotiation.begin_anew(setup);
    }
}
