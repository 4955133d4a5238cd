//! Discs that can never be turned again, which bound the final score.

use super::{
    position::Position,
    square::{COLUMN_A, COLUMN_H},
};

const SIDES: u64 = COLUMN_A | COLUMN_H;
const TOP_AND_BOTTOM: u64 = 0xff00_0000_0000_00ff;

/// Most of the opponent's stable discs, and no others.
#[inline(always)]
pub(super) fn stable_opponents(position: Position) -> u64 {
    // A disc is safe along a line that is full, or where it touches the edge or a stable disc of its color.
    let empty = position.empty();
    let in_row = SIDES | !lines_through(empty, 1, !COLUMN_A, !COLUMN_H);
    let in_column = TOP_AND_BOTTOM | !lines_through(empty, 8, !0, !0);
    let in_rising = SIDES | TOP_AND_BOTTOM | !lines_through(empty, 7, !COLUMN_H, !COLUMN_A);
    let in_falling = SIDES | TOP_AND_BOTTOM | !lines_through(empty, 9, !COLUMN_A, !COLUMN_H);
    let mut stable = 0;
    loop {
        // A shift that wraps around lands on a side, which is safe in that direction anyway.
        let beside = |step: u32| stable << step | stable >> step;
        let safe = (in_row | beside(1)) & (in_column | beside(8)) & (in_rising | beside(7)) & (in_falling | beside(9));
        if safe & position.other == stable {
            return stable;
        }
        stable = safe & position.other;
    }
}

/// Spreads `set` both ways along one direction. The masks hold the squares that a step reaches without wrapping.
#[inline(always)]
fn lines_through(set: u64, step: u32, mut landing_up: u64, mut landing_down: u64) -> u64 {
    let (mut up, mut down) = (set, set);
    for stride in [step, 2 * step, 4 * step] {
        up |= landing_up & up << stride;
        down |= landing_down & down >> stride;
        landing_up &= landing_up << stride;
        landing_down &= landing_down >> stride;
    }
    up | down
}
