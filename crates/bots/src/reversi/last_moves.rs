//! The last few moves of the game, where ordering and hashing would cost more than they save.
//!
//! Every function tests whether the final margin exceeds `alpha`. It returns a lower bound above `alpha` if so, and
//! an upper bound of at most `alpha` if not.

use std::hint::select_unpredictable;

use super::{
    ending::{BELOW_ANY_MARGIN, Ending},
    instructions::Instructions,
    position::Position,
    square::{COLUMN_A, Square},
};

pub(super) const MOST_EMPTIES: u32 = 5;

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

/// There must be a move.
#[inline(always)]
pub(super) fn test(cpu: impl Instructions, ending: Ending, moves: u64, alpha: i32) -> i32 {
    let Ending { position, odd_quadrants: odd, .. } = ending;
    match ending.empties {
        1 => last_one(position.own, Square::first_of(position.empty())),
        2 => last_two(cpu, position, alpha),
        3 => last_few::<3>(cpu, position, alpha, odd),
        4 => last_few::<4>(cpu, position, alpha, odd),
        _ => last_five(cpu, position, moves, alpha, odd),
    }
}

/// Tries the moves in `odd` quadrants first.
#[inline(always)]
fn last_five(cpu: impl Instructions, position: Position, mut moves: u64, alpha: i32, odd: u64) -> i32 {
    let mut best = BELOW_ANY_MARGIN;
    while moves != 0 && best <= alpha {
        let square = Square::first_of(select_unpredictable(moves & odd != 0, moves & odd, moves));
        best = best.max(-last_few::<4>(cpu, cpu.after(position, square), -alpha - 1, odd ^ square.quadrant()));
        moves ^= square.bit();
    }
    best
}

/// For three or four empty squares, where finding the flips of each is quicker than finding the moves first.
#[inline(always)]
fn last_few<const EMPTIES: usize>(cpu: impl Instructions, position: Position, alpha: i32, odd: u64) -> i32 {
    cpu.run(
        #[inline(always)]
        move || {
            let (mut squares, mut flips) = ([Square::new(0); 4], [0; 4]);
            // One bit for each move: its place in the lists, or four more if it is in an even quadrant.
            let mut order = 0_u32;
            let mut empty = position.empty();
            for place in 0..EMPTIES {
                squares[place] = Square::first_of(empty);
                empty &= empty - 1;
                flips[place] = cpu.flips(position, squares[place]);
                order |= u32::from(flips[place] != 0) << (place + 4 * usize::from(squares[place].bit() & odd == 0));
            }
            if order == 0 {
                return match cpu.moves(position.after_pass()) {
                    0 => position.final_margin(),
                    _ => -last_few::<EMPTIES>(cpu, position.after_pass(), -alpha - 1, odd),
                };
            }
            let mut best = BELOW_ANY_MARGIN;
            loop {
                let place = order.trailing_zeros() as usize % 4;
                let next = position.after_flipping(squares[place], flips[place]);
                let reply = match EMPTIES {
                    3 => last_two(cpu, next, -alpha - 1),
                    _ => last_few::<3>(cpu, next, -alpha - 1, odd ^ squares[place].quadrant()),
                };
                best = best.max(-reply);
                order &= order - 1;
                if best > alpha || order == 0 {
                    return best;
                }
            }
        },
    )
}

#[inline(always)]
fn last_two(cpu: impl Instructions, position: Position, alpha: i32) -> i32 {
    if let Some(best) = best_of_two(cpu, position, alpha) {
        return best;
    }
    match best_of_two(cpu, position.after_pass(), -alpha - 1) {
        Some(reply) => -reply,
        None => position.final_margin(),
    }
}

/// None if neither square is a move.
#[inline(always)]
fn best_of_two(cpu: impl Instructions, position: Position, alpha: i32) -> Option<i32> {
    let empty = position.empty();
    let (first, second) = (Square::first_of(empty), Square::first_of(empty & (empty - 1)));
    let (first_flips, second_flips) = (cpu.flips(position, first), cpu.flips(position, second));
    if first_flips | second_flips == 0 {
        return None;
    }
    let mut best = BELOW_ANY_MARGIN;
    if first_flips != 0 {
        best = -last_one(position.other ^ first_flips, second);
    }
    if best <= alpha && second_flips != 0 {
        best = best.max(-last_one(position.other ^ second_flips, first));
    }
    Some(best)
}

/// The exact margin. Counting both players' flips is quicker than a branch that the processor cannot predict.
#[inline(always)]
fn last_one(own: u64, square: Square) -> i32 {
    let (column, row) = (square.index() % 8, square.index() / 8);
    // The multiplications gather a line into the top byte.
    let diagonal = |discs: u64, line: u64| ((discs & line).wrapping_mul(COLUMN_A) >> 56) as usize;
    let vertical = ((own >> column & COLUMN_A).wrapping_mul(0x0102_0408_1020_4080) >> 56) as usize;
    let horizontal = usize::from((own >> (8 * row)) as u8);
    let (rays, by_column) = (square.rays(), &LAST_FLIPS[column]);
    let count = |discs: u64, horizontal: usize, vertical: usize| {
        i32::from(
            by_column[horizontal]
                + by_column[diagonal(discs, rays[2] | rays[6])]
                + by_column[diagonal(discs, rays[3] | rays[7])]
                + LAST_FLIPS[row][vertical],
        )
    };
    let (won, lost) = (count(own, horizontal, vertical), count(!own, horizontal ^ 255, vertical ^ 255));
    let lead = 2 * own.count_ones() as i32 - 63;
    let passed = select_unpredictable((lost == 0) & (lead > 0), lead + 1, lead - 1 - 2 * lost);
    select_unpredictable(won == 0, passed, lead + 1 + 2 * won)
}
