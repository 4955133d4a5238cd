//! What a setup offers to choose from.

use visavis_rules::{Fouls, Opening, Variant};
use visavis_table::{Setup, TimeControl};

/// Each with the id of its name's message.
pub const PRESETS: [(&str, Variant); 6] = [
    ("preset-gomoku", Variant::Gomoku { size: 15, exact_five: false, opening: Opening::Free }),
    ("preset-gomoku-20", Variant::Gomoku { size: 20, exact_five: false, opening: Opening::Free }),
    ("preset-gomoku-tournament", Variant::Gomoku { size: 15, exact_five: true, opening: Opening::Swap2 }),
    ("preset-renju", Variant::Renju { opening: Opening::Center, fouls: Fouls::Blocked }),
    ("preset-renju-classic", Variant::Renju { opening: Opening::Rif, fouls: Fouls::Claim }),
    ("preset-renju-tournament", Variant::Renju { opening: Opening::Taraguchi10, fouls: Fouls::Lose }),
];

const fn budget(minutes: u32, seconds: u32) -> TimeControl {
    TimeControl::Budget { base: minutes * 60_000, increment: seconds * 1000 }
}

const CLOCKS: [TimeControl; 11] = [
    TimeControl::None,
    budget(1, 0),
    budget(3, 2),
    budget(5, 3),
    budget(10, 5),
    budget(15, 10),
    TimeControl::PerMove(30_000),
    TimeControl::of_days(1),
    TimeControl::of_days(3),
    TimeControl::of_days(7),
    TimeControl::of_days(14),
];

/// What a setup may be where it is being chosen.
#[derive(Clone, Copy, Debug, Default)]
pub struct Leeway {
    pub may_rate: bool,
    pub may_be_slow: bool,
    pub needs_clock: bool,
}

impl Leeway {
    /// For the next game of a series.
    pub fn after(last: &Setup) -> Self {
        Self { may_rate: last.rated, may_be_slow: last.time.days().is_some(), needs_clock: false }
    }

    /// The usual clocks, each with whether it can be chosen.
    pub fn clocks(self, setup: Setup) -> impl Iterator<Item = (TimeControl, bool)> {
        let offered = CLOCKS.into_iter().filter(move |time| self.may_be_slow || time.days().is_none());
        offered.map(move |time| (time, self.fit(Setup { time, ..setup }).time == time))
    }

    /// The nearest that can be played.
    pub fn fit(self, setup: Setup) -> Setup {
        let rated = setup.rated && self.may_rate;
        let is_unfit = match setup.time {
            TimeControl::None => rated || self.needs_clock,
            time => time.days().is_some() && !(self.may_be_slow && setup.can_be_slow()),
        };
        Setup { rated, time: if is_unfit { TimeControl::RATED } else { setup.time }, ..setup }
    }
}

/// For spectators, in seconds.
pub const DELAYS: [u16; 5] = [0, 15, 30, 60, 300];
