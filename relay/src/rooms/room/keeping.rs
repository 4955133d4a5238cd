//! Matches that go on without their players, even through a restart: slow games, and a tournament's.

use visavis_table::{Ground, Millis, Table, Timestamp};

use super::Room;
use crate::mail::{BoardOutcome, ForLobby, Job, Kept};

/// A crash gives the mover back up to this much.
const SAVE_INTERVAL: Millis = 300_000;

/// For a move that was made in the last moment.
const SLOW_GRACE: Millis = 2000;

impl Room {
    pub(super) fn is_kept(&self) -> bool {
        self.running().is_some_and(|table| self.is_board || table.is_slow())
    }

    /// Nothing reaches the players until this, and so every entry before it, is on the disk. The mover may be about
    /// to close their program for days.
    pub(super) fn save_turn(&mut self, now: Timestamp) {
        self.save_holds(now);
        if let Some(table) = &self.table {
            let turn = if table.is_slow() { now.since(table.turn_started()) } else { 0 };
            let job = Job::Keep(self.id, table.id(), Kept { is_board: self.is_board, turn, length: table.length() });
            self.turn_saved = now;
            self.commit_first(job);
        }
    }

    /// The relay's clock alone decides, since the mover is seldom there.
    pub(super) fn keep_slow_time(&mut self, now: Timestamp) {
        let flag = self.running().and_then(Table::clocks).and_then(|clocks| {
            let (seat, since) = clocks.running?;
            (now >= since + clocks.remaining[seat.index()] + SLOW_GRACE).then_some(seat)
        });
        let late = flag.or(self.countdown().filter(|countdown| now >= countdown.until).map(|countdown| countdown.seat));
        if let Some(seat) = late
            && !self.rule_agreed_draw(now)
        {
            // A running match is all that this ground needs.
            let _ = self.rule_against(seat, Ground::OutOfTime(seat), now);
        } else if now.since(self.turn_saved) >= SAVE_INTERVAL {
            self.save_turn(now);
        }
    }

    /// On an organizer's or the operator's word.
    pub fn handle_call_off(&mut self, now: Timestamp) {
        if self.table.is_some() {
            let _ = self.rule(Ground::CalledOff, now);
        } else {
            self.close([false; 2]);
        }
    }

    pub(super) fn report_failed_start(&mut self, at_fault: [bool; 2]) {
        if self.is_board && !self.is_closed {
            self.out.lobby(ForLobby::BoardEnded(self.secrets.watch, None, BoardOutcome::Again(at_fault)));
        }
    }
}
