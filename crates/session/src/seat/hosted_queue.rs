//! A host's side of playing viewers: what is wanted of the line, the running score, and the change of guests.

use visavis_protocol::{Bye, Message, QueueOrder, QueueRoll, QueueRules, QueueTicket, Tally};
use visavis_rules::Reason;
use visavis_table::{MatchId, Millis, Name, Seat, Table, Timestamp};

use super::Session;
use crate::{
    Event, KeptQueue, Problem, QueueCommand, QueueView, Route, SavedLine, ViewerQueue, relay_task::ensure_clock,
};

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
    /// As it was saved last. None for a line that has only been learned of from its relay.
    saved: Option<SavedLine>,
    is_unsaved: bool,
}

impl HostedQueue {
    fn new(rules: QueueRules) -> Self {
        let view = QueueView { rules, runs: false, waiting: Vec::new(), called: None, score: Tally::default() };
        Self {
            view,
            told: None,
            rules_sent: None,
            arriving: Vec::new(),
            is_next_asked_for: false,
            ended: None,
            saved: None,
            is_unsaved: false,
        }
    }

    fn restored(line: SavedLine, now: Timestamp) -> Self {
        let mut queue = Self::new(line.queue.rules());
        let [won, drawn, lost] = line.score;
        (queue.view.score, queue.view.runs) = (Tally { won, drawn, lost }, line.runs);
        Self { ended: line.counted.map(|id| (id, now)), saved: Some(line), ..queue }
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
    /// Makes the host's invite a standing one: whoever joins waits in line. A resumed match goes on within it.
    pub fn open_queue(&mut self, mut line: SavedLine, now: Timestamp) {
        // Without a clock, one viewer who stops moving or puts the game aside would hold up everybody.
        if let Some(notice) = ensure_clock(&mut line.queue.setup) {
            self.context.out.event(notice);
        }
        if self.table().is_none() {
            self.negotiation.begin_anew(line.queue.setup);
        }
        if line.relay.is_none() {
            self.spectators.queue = Some(ViewerQueue::new(line.queue.clone()));
        }
        self.queue = Some(HostedQueue::restored(line, now));
    }

    /// A relay keeps the line, and is told the rules on each new link.
    pub(super) fn hand_queue_over(&mut self) {
        let Some(queue) = &mut self.queue else { return };
        queue.rules_sent = None;
        self.spectators.queue = None;
    }

    /// A host who has taken their seat to another device learns of their line in this way.
    pub(super) fn hear_roll(&mut self, roll: QueueRoll) {
        if self.seat() != Seat::Zero || (self.queue.is_none() && !self.is_shown) {
            return;
        }
        let queue = self.queue.get_or_insert_with(|| HostedQueue::new(roll.rules));
        // The keeper has seen a match begin that never reached this copy.
        if queue.view.rules.wants_guest && !roll.rules.wants_guest && self.context.table().is_none() {
            queue.rules_sent = None;
        }
        queue.hear_roll(roll);
    }

    /// The host leaves on purpose. Only the link is kept.
    pub(super) fn end_queue(&mut self, now: Timestamp) {
        let Some(mut line) = self.queue.take().and_then(|queue| queue.saved) else { return };
        self.order_queue(QueueOrder::End);
        self.spectators.advance_queue(&mut self.context, now);
        (line.is_over, line.playing, line.queue) = (true, None, KeptQueue::new(line.queue.rules()));
        let saved = self.context.copy.save_line(&line);
        self.context.out.report(saved);
    }

    /// Before anything that has changed is shown or sent. If it fails, the next change tries again.
    fn save_queue(&mut self) {
        let context = &mut self.context;
        let Some(HostedQueue { saved: Some(line), view, ended, is_unsaved, .. }) = &mut self.queue else { return };
        let (route, playing) = (context.copy.route(), context.table().map(Table::id));
        let has_moved = *route != Route::Local && *route != line.route;
        if !std::mem::take(is_unsaved) && !has_moved && playing == line.playing {
            return;
        }
        let Tally { won, drawn, lost } = view.score;
        *line = SavedLine {
            relay: line.relay.clone(),
            relay_key: context.arbiter.timekeeper().or(line.relay_key),
            route: if has_moved { route.clone() } else { line.route.clone() },
            is_over: false,
            playing,
            counted: ended.map(|(id, _)| id),
            score: [won, drawn, lost],
            runs: view.runs,
            queue: self.spectators.queue.as_ref().map_or_else(|| KeptQueue::new(view.rules), ViewerQueue::kept),
        };
        let saved = context.copy.save_line(line);
        context.out.report_once(saved);
    }

    pub(super) fn command_queue(&mut self, command: QueueCommand) -> Result<(), Problem> {
        let is_out_of_reach = self.spectators.queue.is_none() && self.link().is_none();
        let queue = self.queue.as_mut().ok_or(Problem::NoQueue)?;
        match command {
            QueueCommand::Next if self.context.copy.is_running() => return Err(Problem::StillPlaying),
            QueueCommand::Next => queue.is_next_asked_for = true,
            QueueCommand::Run(runs) => queue.view.runs = runs,
            QueueCommand::Open(is_open) => queue.view.rules.is_open = is_open,
            QueueCommand::OnceEach(is_once_each) => queue.view.rules.is_once_each = is_once_each,
            QueueCommand::Skip(_) | QueueCommand::Remove(_) if is_out_of_reach => return Err(Problem::LobbyLost),
            QueueCommand::Skip(ticket) => self.order_queue(QueueOrder::Skip(ticket)),
            QueueCommand::Remove(ticket) => {
                if let Some((_, name)) = queue.view.waiting.iter().find(|(known, _)| *known == ticket) {
                    self.spectators.note_removed(name.clone(), &mut self.context);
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
        let rolls = self.spectators.advance_queue(&mut self.context, now);
        let has_own_roll = !rolls.is_empty();
        for roll in rolls {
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
        queue.is_unsaved |= has_own_roll;
        if queue.told.as_ref() != Some(&queue.view) {
            let choices = |view: &QueueView| (view.rules, view.runs, view.score);
            queue.is_unsaved |= queue.told.as_ref().map(choices) != Some(choices(&queue.view));
            self.context.out.event(Event::Queue(queue.told.insert(queue.view.clone()).clone()));
        }
        let rules = queue.view.rules;
        if queue.rules_sent.replace(rules) != Some(rules) {
            self.order_queue(QueueOrder::Rules(rules));
        }
        self.save_queue();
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
