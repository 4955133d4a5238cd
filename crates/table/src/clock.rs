//! Time controls, the clocks that follow from the log, and the judge of the opponent's flag.

use std::ops::{Add, Sub};

use serde::{Deserialize, Serialize};

use crate::{Action, CheckedEntry, Seat, Table};

/// Of a longer silence, only this much counts as time in which the link was up.
const LONGEST_GAP: Millis = 2500;

/// A length of time in milliseconds.
pub type Millis = u32;

/// Below this a clock shows tenths, and a warning.
pub const LOW_TIME: Millis = 10_000;

/// Milliseconds since the Unix epoch, on this computer's clock.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Timestamp(pub u64);

impl Timestamp {
    /// The time passed since `earlier`; zero if that lies ahead.
    pub fn since(self, earlier: Self) -> Millis {
        Millis::try_from(self.0.saturating_sub(earlier.0)).unwrap_or(Millis::MAX)
    }
}

impl Add<Millis> for Timestamp {
    type Output = Self;

    fn add(self, millis: Millis) -> Self {
        Self(self.0.saturating_add(millis.into()))
    }
}

impl Sub<Millis> for Timestamp {
    type Output = Self;

    fn sub(self, millis: Millis) -> Self {
        Self(self.0.saturating_sub(millis.into()))
    }
}

/// Part of the wire and file formats: new variants go at the end.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum TimeControl {
    None,
    Budget { base: Millis, increment: Millis },
    PerMove(Millis),
}

impl TimeControl {
    /// The longest budget, increment or time for a move: one day.
    pub const LIMIT: Millis = 24 * 60 * 60 * 1000;

    pub fn is_valid(self) -> bool {
        let increment_fits = !matches!(self, Self::Budget { increment, .. } if increment > Self::LIMIT);
        increment_fits && self.initial().is_none_or(|initial| (1..=Self::LIMIT).contains(&initial))
    }

    pub(crate) fn initial(self) -> Option<Millis> {
        match self {
            Self::None => None,
            Self::Budget { base: initial, .. } | Self::PerMove(initial) => Some(initial),
        }
    }

    /// What is left of `remaining` after a move.
    pub(crate) fn charge(self, remaining: Millis, thinking: Millis, turn_passes: bool) -> Millis {
        match self {
            Self::Budget { increment, .. } => {
                remaining.saturating_sub(thinking).saturating_add(if turn_passes { increment } else { 0 })
            }
            Self::None | Self::PerMove(_) => remaining,
        }
    }

    /// What the lag quota gains with each move, by lichess's formula.
    fn lag_gain(self) -> Millis {
        match self {
            Self::Budget { base, increment } => (150 + base / 250 + increment / 250 * 40).min(1000),
            Self::None | Self::PerMove(_) => 1000,
        }
    }
}

/// Both clocks, by seat.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Clocks {
    /// As they stood when the turn began.
    pub remaining: [Millis; 2],
    /// Whose clock runs, and since when.
    pub running: Option<(Seat, Timestamp)>,
}

impl Clocks {
    pub fn left(&self, seat: Seat, now: Timestamp) -> Millis {
        let spent = self.running.filter(|(running, _)| *running == seat).map_or(0, |(_, since)| now.since(since));
        self.remaining[seat.index()].saturating_sub(spent)
    }

    /// Whose flag falls next, and when.
    pub fn deadline(&self) -> Option<(Seat, Timestamp)> {
        self.running.map(|(seat, since)| (seat, since + self.remaining[seat.index()]))
    }
}

/// Measures one seat's time independently of what they sign. It never changes a clock; it
/// only notices a flag that their program should have conceded.
#[derive(Clone, Debug)]
pub struct Judge {
    seat: Seat,
    control: TimeControl,
    quota: Millis,
    /// Measured in earlier turns, beyond both the signed times and the quota.
    debt: Millis,
    this_turn: Millis,
}

impl Judge {
    pub fn new(seat: Seat, control: TimeControl) -> Self {
        Self { seat, control, quota: 3 * control.lag_gain(), debt: 0, this_turn: 0 }
    }

    /// A message from the seat, after `silence`, shows that its link was up until now.
    pub fn hear(&mut self, table: &Table, silence: Millis, now: Timestamp) {
        if let Some((_, since)) = self.running(table) {
            self.observe(silence.min(now.since(since)).min(LONGEST_GAP));
        }
    }

    /// Call it for every entry, of either seat.
    pub fn note(&mut self, checked: &CheckedEntry) {
        let is_move = matches!(checked.entry().action, Action::Move(_) | Action::Throw(..));
        if is_move && checked.signed().author() == self.seat {
            self.settle(checked.entry().thinking);
        }
        self.this_turn = 0;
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

    /// Closes a turn in which the seat says it thought for `signed`.
    fn settle(&mut self, signed: Millis) {
        let lag = std::mem::take(&mut self.this_turn).saturating_sub(signed);
        let refund = lag.min(self.quota);
        if matches!(self.control, TimeControl::Budget { .. }) {
            self.debt = self.debt.saturating_add(lag - refund);
        }
        let gain = self.control.lag_gain();
        self.quota = (self.quota - refund + gain).min(7 * gain);
    }

    fn flag_fell(&self, remaining: Millis) -> bool {
        self.this_turn.saturating_add(self.debt) > remaining.saturating_add(self.quota.min(2000))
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
}
