//! The analysis board that both players share once their match is over.

use visavis_protocol::{Message, ReviewLine};
use visavis_table::{MatchId, Seat, Table, Timestamp};

use super::context::Context;
use crate::{Event, SharedReview, Throttle, view::position_of};

/// A player who scrolls faster than this is followed in jumps.
const SENDING: Throttle = Throttle::new(20, 100);

pub(super) struct SharedBoard {
    /// The match that it is about.
    id: Option<MatchId>,
    review: SharedReview,
    /// Counts the changes of the line, by either player.
    turn: u32,
    is_unsent: bool,
    sending: Throttle,
    /// Twice as loose, so that only a program that ignores its own limit meets it.
    hearing: Throttle,
}

fn is_legal(line: &ReviewLine, table: &Table) -> bool {
    let is_on_board = |point| table.start().board().is_some_and(|board| board.contains(point));
    let has_good_marks = line.marks.len() <= ReviewLine::MOST_MARKS && line.marks.concat().into_iter().all(is_on_board);
    table.due().is_none() && has_good_marks && position_of(table.start(), table.plies(), line).is_some()
}

impl SharedBoard {
    pub(super) fn new() -> Self {
        let hearing = Throttle::new(100, 50);
        Self { id: None, review: SharedReview::default(), turn: 0, is_unsent: false, sending: SENDING, hearing }
    }

    pub(super) fn show(&mut self, line: Option<ReviewLine>, context: &mut Context) {
        match line {
            None => self.review.mine = false,
            Some(line) if context.table().is_some_and(|table| is_legal(&line, table)) => {
                self.review.mine = true;
                self.review.line = line;
                self.turn = self.turn.saturating_add(1);
            }
            Some(_) => {}
        }
        self.is_unsent = true;
        self.tell(true, context);
    }

    pub(super) fn hear(
        &mut self,
        id: MatchId,
        turn: u32,
        line: Option<ReviewLine>,
        context: &mut Context,
        now: Timestamp,
    ) {
        let Some(table) = context.table().filter(|table| table.id() == id) else { return };
        if !self.hearing.allow(now) || line.as_ref().is_some_and(|line| !is_legal(line, table)) {
            return;
        }
        self.review.theirs = line.is_some();
        let is_newer = turn > self.turn || (turn == self.turn && context.seat == Seat::One);
        if let Some(line) = line
            && (is_newer || !self.review.mine)
        {
            self.review.line = line;
        }
        self.turn = self.turn.max(turn);
        self.tell(false, context);
    }

    /// The opponent has gone. They may come back knowing nothing of it.
    pub(super) fn part(&mut self, context: &mut Context) {
        self.is_unsent = self.review.mine;
        if std::mem::take(&mut self.review.theirs) {
            self.tell(false, context);
        }
    }

    /// Forgets the last match once the next has begun, and sends what is due.
    pub(super) fn advance(&mut self, context: &mut Context, now: Timestamp) {
        let id = context.table().map(Table::id);
        if self.id != id {
            let was_in_use = self.review != SharedReview::default();
            *self = Self { id, ..Self::new() };
            if was_in_use {
                self.tell(false, context);
            }
        }
        if let Some(id) = id
            && self.is_unsent
            && context.is_linked()
            && self.sending.allow(now)
        {
            self.is_unsent = false;
            let line = self.review.mine.then(|| self.review.line.clone());
            context.send(Message::Review { id, turn: self.turn, line });
        }
    }

    fn tell(&self, is_answer: bool, context: &mut Context) {
        context.out.event(Event::Review { review: self.review.clone(), is_answer });
    }
}
