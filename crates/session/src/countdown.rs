//! How long a match waits for a seat while no clock is running.

use visavis_rules::Opening;
use visavis_table::{Millis, Seat, Table, TimeControl, Timestamp};

/// For the two programs to draw the starter.
const DRAW_TIME: Millis = 30_000;

/// For each player's first decision in a game that a lobby has made, and for one that places several stones.
const FIRST_DECISION: Millis = 30_000;
const FIRST_STONES: Millis = 60_000;

/// For a first decision in any other timed game. Friends may want to read the rules first.
const FIRST_AMONG_FRIENDS: Millis = 300_000;

/// For each move of a rated game without a clock. Our programs always ask for a clock, but a stored match may lack one.
const RATED_MOVE: Millis = 600_000;

/// A deadline for the seat that must act.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Countdown {
    pub seat: Seat,
    pub until: Timestamp,
    /// Whether the game is called off then. Otherwise that seat loses.
    pub calls_off: bool,
}

impl Countdown {
    /// None while a clock runs, and where the players may take as long as they like.
    pub fn of(table: &Table, is_from_lobby: bool) -> Option<Self> {
        let seat = table.due()?.seat();
        let setup = table.terms().setup;
        let is_timed = setup.time != TimeControl::None;
        let places_several = match setup.variant.opening() {
            Some(Opening::Swap2) => true,
            Some(Opening::Rif) => table.starter() == Some(seat),
            _ => false,
        };
        let limit = if table.starter().is_none() {
            DRAW_TIME
        } else if table.both_have_played() {
            (setup.rated && !is_timed).then_some(RATED_MOVE)?
        } else if let (true, TimeControl::PerMove(days)) = (table.is_slow(), setup.time) {
            days
        } else if is_from_lobby {
            if places_several { FIRST_STONES } else { FIRST_DECISION }
        } else {
            is_timed.then_some(FIRST_AMONG_FRIENDS)?
        };
        Self::ending_at(table, table.decision_started() + limit)
    }

    /// Rounded up.
    pub fn seconds_left(self, now: Timestamp) -> u32 {
        self.until.since(now).div_ceil(1000)
    }

    /// For whoever is awaited.
    pub(crate) fn ending_at(table: &Table, until: Timestamp) -> Option<Self> {
        // Once dice have landed, only a relay can call the game off.
        let calls_off = table.may_abort() || (!table.both_have_played() && table.terms().timekeeper.is_some());
        Some(Self { seat: table.due()?.seat(), until, calls_off })
    }

    /// Whether it is near enough to be shown. Drawing the starter normally takes no time at all.
    pub(crate) fn is_worth_showing(self, table: &Table, now: Timestamp) -> bool {
        self.until.since(now) <= if table.starter().is_none() { DRAW_TIME - 3000 } else { FIRST_STONES }
    }
}
