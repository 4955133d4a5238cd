//! Timing a seat independently of what it signs.

use crate::{Action, CheckedEntry, Millis, Seat, Table, TimeControl, Timestamp};

/// Of a longer silence, only this much counts as time in which the link was up.
const LONGEST_GAP: Millis = 2500;

/// How much later than here a turn may have begun for the mover. It is as long as they may be away, and their
/// disk may be full meanwhile.
const LONGEST_DELAY: Millis = 40_000;

/// How much lag is excused in a match, to a seat whose clock cannot be made to show it.
const EXCUSED_LAG: Millis = 60_000;

/// Measures one seat's time independently of what they sign. It notices a flag that their program should have
/// conceded, and never one that their own clock does not show.
#[derive(Clone, Debug)]
pub struct Judge {
    seat: Seat,
    control: TimeControl,
    quota: Millis,
    /// Measured in earlier turns, beyond both the signed times and the quota.
    debt: Millis,
    this_turn: Millis,
    /// How much of this turn had passed before it reached the seat, by their word.
    delay: Millis,
    /// The part of this turn that was counted last, during which a move may have been on its way.
    last_gap: Millis,
    excuses_left: Millis,
    is_told_of_lag: bool,
}

impl Judge {
    pub fn new(seat: Seat, control: TimeControl) -> Self {
        Self {
            seat,
            control,
            quota: 3 * control.lag_gain(),
            debt: 0,
            this_turn: 0,
            delay: 0,
            last_gap: 0,
            excuses_left: EXCUSED_LAG,
            is_told_of_lag: false,
        }
    }

    /// A message from the seat, after `silence`, shows that its link was up until now.
    pub fn hear(&mut self, table: &Table, silence: Millis, now: Timestamp) {
        if let Some((_, since)) = self.running(table) {
            self.last_gap = silence.min(now.since(since)).min(LONGEST_GAP);
            self.observe(self.last_gap);
        }
    }

    /// The seat says how long the turn has lasted for them: zero, if it has yet to reach them.
    pub fn hear_turn_length(&mut self, theirs: Millis) {
        self.delay = self.this_turn.saturating_sub(theirs).min(LONGEST_DELAY);
    }

    /// Whether the seat says that this turn has taken longer to reach them than is believed.
    pub fn is_far_behind(&self) -> bool {
        self.delay == LONGEST_DELAY
    }

    /// Says whether the seat is told its [`Self::lag_owed`], and shows it. If not, lag that the link explains is excused.
    pub fn set_told_of_lag(&mut self, is_told: bool) {
        self.is_told_of_lag = is_told;
    }

    /// Lag beyond the quota that the seat has not signed for yet.
    pub fn lag_owed(&self) -> Millis {
        self.debt
    }

    /// Call it for every entry, of either seat.
    pub fn note(&mut self, checked: &CheckedEntry) {
        let is_move = matches!(checked.entry().action, Action::Move(_) | Action::Throw(..));
        if is_move && checked.signed().author() == self.seat {
            self.settle(checked.entry().thinking);
        }
        self.this_turn = 0;
        self.delay = 0;
        self.last_gap = 0;
    }

    /// Whether the seat is out of time and of grace.
    pub fn sees_flag_fall(&self, table: &Table) -> bool {
        self.running(table).is_some_and(|(remaining, _)| self.flag_fell(remaining))
    }

    fn running(&self, table: &Table) -> Option<(Millis, Timestamp)> {
        let clocks = table.clocks()?;
        clocks
            .running
            .filter(|(seat, _)| *seat == self.seat)
            .map(|(seat, since)| (clocks.remaining[seat.index()], since))
    }

    fn observe(&mut self, elapsed: Millis) {
        self.this_turn = self.this_turn.saturating_add(elapsed);
    }

    /// Closes a turn for which the seat has signed this much, any lag that it owed included.
    fn settle(&mut self, signed: Millis) {
        let lag = std::mem::take(&mut self.this_turn).saturating_add(self.debt).saturating_sub(signed);
        let refund = lag.min(self.quota);
        let explained = if self.is_told_of_lag { 0 } else { self.delay + self.last_gap };
        let excused = (lag - refund).min(explained).min(self.excuses_left);
        if matches!(self.control, TimeControl::Budget { .. }) {
            self.excuses_left -= excused;
            self.debt = lag - refund - excused;
        }
        let gain = self.control.lag_gain();
        self.quota = (self.quota - refund + gain).min(7 * gain);
    }

    fn flag_fell(&self, remaining: Millis) -> bool {
        (self.this_turn - self.delay).saturating_add(self.debt) > remaining.saturating_add(self.quota.min(2000))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const BULLET: TimeControl = TimeControl::Budget { base: 60_000, increment: 0 };

    #[test]
    fn the_quota_gains_by_the_formula() {
        assert_eq!(BULLET.lag_gain(), 390);
        assert_eq!(TimeControl::Budget { base: 60_000, increment: 1000 }.lag_gain(), 550);
        assert_eq!(TimeControl::Budget { base: 300_000, increment: 3000 }.lag_gain(), 1000);
    }

    #[test]
    fn lag_within_the_quota_is_free_and_the_rest_is_owed() {
        let mut judge = Judge::new(Seat::One, BULLET);
        for _ in 0..50 {
            judge.observe(1300);
            judge.settle(1000);
        }
        assert_eq!((judge.debt, judge.quota), (0, 7 * 390));
        judge.observe(10_000);
        judge.settle(0);
        assert_eq!((judge.debt, judge.quota), (10_000 - 7 * 390, 390));
        judge.observe(390);
        assert!(!judge.flag_fell(judge.debt));
        judge.observe(1);
        assert!(judge.flag_fell(judge.debt));
    }

    #[test]
    fn lag_that_is_signed_for_is_no_longer_owed() {
        let mut judge = Judge::new(Seat::One, BULLET);
        judge.set_told_of_lag(true);
        judge.observe(4000);
        judge.hear_turn_length(1000);
        judge.settle(1000);
        assert_eq!(judge.lag_owed(), 3000 - 3 * 390);
        judge.observe(700);
        judge.settle(700 + judge.lag_owed());
        assert_eq!(judge.lag_owed(), 0);
    }

    #[test]
    fn a_seat_that_is_not_told_is_excused_a_minute_of_lag_and_no_more() {
        let mut judge = Judge::new(Seat::One, BULLET);
        for turn in 0..20 {
            assert_eq!(judge.lag_owed() > 0, turn > 13, "turn {turn}");
            judge.observe(5000);
            judge.hear_turn_length(0);
            judge.settle(0);
        }
    }
}
