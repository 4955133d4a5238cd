//! Seeing to it that nobody loses a match because the relay has moved on to a new protocol in the middle of it, or
//! has lost a part of it.

use visavis_table::{Millis, PublicKey, Seat, Table, TimeControl, Timestamp};

use super::Room;
use crate::mail::{Job, Straggler};

/// The longest that a slow game waits for a player to update their program, or to bring their copy.
const LONGEST_HOLD: Millis = 30 * TimeControl::LIMIT;

/// An old program that was closed meanwhile has saved a concession, which the new one delivers on its return.
const FIRST_SYNC: Millis = 10_000;

/// What a seat is spared, in a match that was running when the relay was upgraded. It has this once.
#[derive(Clone, Copy)]
pub(super) enum Allowance {
    /// Its player has not been back since.
    Open,
    /// In a slow game, they have been turned away for their old program, or may have moved already. Their turn does not begin before this.
    HeldUntil(Timestamp),
    UsedAt(Timestamp),
}

impl Allowance {
    pub(super) fn of(straggler: Straggler, is_slow: bool, now: Timestamp) -> Self {
        match straggler.hold_left {
            Some(left) => Self::HeldUntil(now + left),
            None if is_slow && straggler.may_know_more => Self::HeldUntil(now + LONGEST_HOLD),
            None => Self::Open,
        }
    }
}

impl Room {
    /// Somebody with this key has been turned away, because their program is too old.
    pub fn handle_outdated(&mut self, key: PublicKey, now: Timestamp) {
        for seat in Seat::BOTH {
            if self.is_at(seat, key)
                && self.running().is_some_and(Table::is_slow)
                && let Some(Allowance::Open) = self.chairs[seat.index()].allowance
            {
                self.chairs[seat.index()].allowance = Some(Allowance::HeldUntil(now + LONGEST_HOLD));
                self.hold_turn(now);
                self.save_turn(now);
            }
        }
    }

    /// Puts the start of the turn off, if it is that of a player who is being waited for.
    pub(super) fn hold_turn(&mut self, now: Timestamp) {
        if let Some(table) = &mut self.table
            && let Some(due) = table.due()
            && let Some(Allowance::HeldUntil(until)) = self.chairs[due.seat().index()].allowance
            && now < until
        {
            table.start_turn_anew(until);
        }
    }

    /// A player who had to update gets their whole turn. In a timed game, anybody may have had to.
    pub(super) fn use_allowance(&mut self, seat: Seat, now: Timestamp) {
        let Some(table) = &mut self.table else {
            return;
        };
        let allowance = &mut self.chairs[seat.index()].allowance;
        let gets_whole_turn = match *allowance {
            Some(Allowance::Open) => !table.is_slow(),
            Some(Allowance::HeldUntil(until)) => now < until,
            Some(Allowance::UsedAt(_)) | None => return,
        };
        *allowance = Some(Allowance::UsedAt(now));
        if gets_whole_turn && table.due().is_some_and(|due| due.seat() == seat) {
            table.start_turn_anew(now);
        }
        self.out.storage(Job::Straggler(table.id(), seat, None));
        if self.is_kept() {
            self.save_turn(now);
        }
    }

    /// Whether the match is called off where this seat would lose it by absence or on time.
    pub(super) fn is_spared(&self, seat: Seat, now: Timestamp) -> bool {
        match self.chairs[seat.index()].allowance {
            _ if self.running().is_some_and(Table::is_slow) => self.may_know_more(seat),
            Some(Allowance::Open) => true,
            Some(Allowance::UsedAt(back)) => now.since(back) <= FIRST_SYNC,
            Some(Allowance::HeldUntil(_)) | None => false,
        }
    }

    pub(super) fn save_holds(&mut self, now: Timestamp) {
        let Some(table) = &self.table else {
            return;
        };
        for seat in Seat::BOTH {
            if let Some(Allowance::HeldUntil(until)) = self.chairs[seat.index()].allowance {
                let straggler =
                    Straggler { hold_left: Some(until.since(now)), may_know_more: self.may_know_more(seat) };
                self.out.storage(Job::Straggler(table.id(), seat, Some(straggler)));
            }
        }
    }
}
