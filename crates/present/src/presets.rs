//! What a setup offers to choose from.

use visavis_rules::{Fouls, Opening, Variant};
use visavis_table::TimeControl;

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

/// The usual ones.
pub const CLOCKS: [TimeControl; 7] = [
    TimeControl::None,
    budget(1, 0),
    budget(3, 2),
    budget(5, 3),
    budget(10, 5),
    budget(15, 10),
    TimeControl::PerMove(30_000),
];

/// For spectators, in seconds.
pub const DELAYS: [u16; 5] = [0, 15, 30, 60, 300];
