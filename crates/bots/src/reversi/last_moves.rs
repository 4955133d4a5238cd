//! The last few moves of the game, where ordering and hashing would cost more than they save.
//!
//! Every function tests whether the final margin exceeds `alpha`. It returns a lower bound above `alpha` if so, and
//! an upper bound of at most `alpha` if not.

use super::{
    position::Position,
    square::{COLUMN_A, Square, squares},
};

pub(super) const MOST_EMPTIES: u32 = 5;
const NO_MOVE: i32 = -100;

/// By place in a line that is otherwise full, and the mover's discs in it: how many discs a move there turns.
static LAST_FLIPS: [[u8; 256]; 8] = {
    let mut flips = [[0; 256]; 8];
    let mut index = 0;
    while index < 8 * 256 {
        let (place, own) = (index / 256, index % 256);
        let (above, below) = (own >> (place + 1), own & ((1 << place) - 1));
        if above != 0 {
            flips[place][own] += above.trailing_zeros() as u8;
        }
        if below != 0 {
            flips[place][own] += place as u8 - 1 - below.ilog2() as u8;
        }
        index += 1;
    }
    flips
};

/// The quadrants with an odd number of empty squares. Who plays there first tends to play there last.
pub(super) fn odd_quadrants(position: Position) -> u64 {
    squares(position.empty()).fold(0, |odd, square| odd ^ square.quadrant())
}

#[inline(always)]
pub(super) fn test(position: Position, alpha: i32, empties: u32, odd: u64) -> i32 {
    match empties {
        0 => position.final_margin(),
        1 => last_one(position.own, Square::first_of(position.empty()), alpha),
        2 => last_two(position, alpha),
        3 => last_few::<3>(position, alpha, odd),
        4 => last_few::<4>(position, alpha, odd),
        _ => last_few::<MOST_EMPTIES>(position, alpha, odd),
    }
}

fn last_few<const EMPTIES: u32>(position: Position, alpha: i32, odd: u64) -> i32 {
    let candidates = if EMPTIES > 3 { position.moves() } else { position.empty() };
    let mut best = NO_MOVE;
    for group in [candidates & odd, candidates & !odd] {
        for square in squares(group) {
            let flips = position.flips(square);
            if flips != 0 {
                let next = position.after_flipping(square, flips);
                best = best.max(-test(next, -alpha - 1, EMPTIES - 1, odd ^ square.quadrant()));
                if best > alpha {
                    return best;
                }
            }
        }
    }
    if best != NO_MOVE {
        best
    } else if position.after_pass().moves() == 0 {
        position.final_margin()
    } else {
        -last_few::<EMPTIES>(position.after_pass(), -alpha - 1, odd)
    }
}

fn last_two(position: Position, alpha: i32) -> i32 {
    best_of_two(position, alpha)
        .or_else(|| Some(-best_of_two(position.after_pass(), -alpha - 1)?))
        .unwrap_or_else(|| position.final_margin())
}

#[inline(always)]
fn best_of_two(position: Position, alpha: i32) -> Option<i32> {
    let empty = position.empty();
    let (first, second) = (Square::first_of(empty), Square::first_of(empty & (empty - 1)));
    let mut best = None;
    for (square, last) in [(first, second), (second, first)] {
        let flips = if square.neighbors() & position.other == 0 { 0 } else { position.flips(square) };
        if flips != 0 {
            best = best.max(Some(-last_one(position.other ^ flips, last, -alpha - 1)));
            if best > Some(alpha) {
                break;
            }
        }
    }
    best
}

#[inline(always)]
fn last_one(own: u64, square: Square, alpha: i32) -> i32 {
    let lead = 2 * own.count_ones() as i32 - 63;
    match count_last_flips(own, square) {
        0 if lead < alpha => lead + 1,
        0 => match count_last_flips(!own, square) {
            0 => lead + lead.signum(),
            flips => lead - 1 - 2 * flips,
        },
        flips => lead + 1 + 2 * flips,
    }
}

#[inline(always)]
fn count_last_flips(own: u64, square: Square) -> i32 {
    let (column, row, rays) = (square.index() % 8, square.index() / 8, square.rays());
    // The multiplications gather a line into the top byte.
    let diagonal = |line: u64| ((own & line).wrapping_mul(COLUMN_A) >> 56) as usize;
    let vertical = ((own >> column & COLUMN_A).wrapping_mul(0x0102_0408_1020_4080) >> 56) as usize;
    let by_column = &LAST_FLIPS[column];
    i32::from(
        by_column[usize::from((own >> (8 * row)) as u8)]
            + by_column[diagonal(rays[2] | rays[6])]
            + by_column[diagonal(rays[3] | rays[7])]
            + LAST_FLIPS[row][vertical],
    )
}
