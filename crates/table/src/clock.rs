//! Time controls, and the clocks that follow from the log.

use std::ops::{Add, Sub};

use serde::{Deserialize, Serialize};

use crate::Seat;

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
    /// The longest budget, increment or time for a move, except in a slow game: one day.
    pub const LIMIT: Millis = 24 * 60 * 60 * 1000;

    /// The most days that a slow game has for a move.
    pub const MOST_DAYS: u8 = 14;

    /// For a rated game that is asked for without a clock: 10+5.
    pub const RATED: Self = Self::Budget { base: 600_000, increment: 5000 };

    /// So many days for each move.
    pub const fn of_days(days: u8) -> Self {
        Self::PerMove(Self::LIMIT.saturating_mul(days as Millis))
    }

    /// None unless it gives whole days for each move.
    pub fn days(self) -> Option<u8> {
        (1..=Self::MOST_DAYS).find(|days| self == Self::of_days(*days))
    }

    /// Whether a move may take more than a day, which only a relay can time.
    pub fn exceeds_a_day(self) -> bool {
        matches!(self, Self::PerMove(time) if time > Self::LIMIT)
    }

    pub fn is_valid(self) -> bool {
        if self.exceeds_a_day() {
            return self.days().is_some();
        }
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
    pub(crate) fn lag_gain(self) -> Millis {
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

    /// Whether the clock that is to run stands still until a later time.
    pub fn is_held(&self, now: Timestamp) -> bool {
        self.running.is_some_and(|(_, since)| now < since)
    }

    /// Whose flag falls next, and when.
    pub fn deadline(&self) -> Option<(Seat, Timestamp)> {
        self.running.map(|(seat, since)| (seat, since + self.remaining[seat.index()]))
    }
}
