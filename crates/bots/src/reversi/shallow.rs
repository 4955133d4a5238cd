//! Null-window search so near the end of the game that it needs neither the evaluation nor stopping.

use super::{
    ending::{BELOW_ANY_MARGIN, Ending},
    instructions::Instructions,
    last_moves,
    square::{CORNERS, EDGES, Square, squares},
};

pub(super) const MOST_EMPTIES: u32 = 10;
/// Few enough to stay in the processor's cache.
const SLOTS: usize = 1 << 13;
/// At least as many as there can be moves.
const MOST_MOVES: usize = 16;

/// What it costs to leave the opponent so many replies. The first few matter most.
const REPLY_COSTS: [i32; MOST_MOVES] = [0, 185, 240, 285, 325, 360, 392, 422, 450, 477, 503, 528, 553, 578, 603, 628];

/// One thread's own, so it needs no atomics.
#[derive(Default)]
pub(super) struct ShallowSearch {
    slots: Vec<Remembered>,
    /// The positions that were searched since this was last taken.
    pub nodes: u64,
}

#[derive(Clone, Copy)]
struct Remembered {
    key: u64,
    lower: i8,
    upper: i8,
    /// The index of the best move's square, or 64.
    best: u8,
}

impl Remembered {
    const fn nothing(key: u64) -> Self {
        Self { key, lower: -64, upper: 64, best: 64 }
    }
}

impl ShallowSearch {
    /// Must come before `test`. A search that never gets near the end is spared the memory.
    pub(super) fn prepare(&mut self) {
        self.slots.resize(SLOTS, Remembered::nothing(0));
    }

    /// A lower bound above `alpha` on the final margin, or else an upper bound of at most `alpha`.
    #[inline(always)]
    pub(super) fn test(&mut self, cpu: impl Instructions, ending: Ending, moves: u64, alpha: i32) -> i32 {
        if ending.empties <= last_moves::MOST_EMPTIES && moves != 0 {
            return match ending.stability_bound(alpha) {
                Some(bound) => bound,
                None => last_moves::test(cpu, ending, moves, alpha),
            };
        }
        cpu.run(
            #[inline(always)]
            move || self.test_position(cpu, ending, moves, alpha),
        )
    }

    #[inline(always)]
    fn test_position(&mut self, cpu: impl Instructions, ending: Ending, moves: u64, alpha: i32) -> i32 {
        self.nodes += 1;
        if let Some(bound) = ending.stability_bound(alpha) {
            return bound;
        }
        if moves == 0 {
            return match cpu.moves(ending.position.after_pass()) {
                0 => ending.position.final_margin(),
                moves => -self.test(cpu, ending.after_pass(), moves, -alpha - 1),
            };
        }
        let mut known = Remembered::nothing(ending.key());
        let slot = known.key as usize % SLOTS;
        if self.slots[slot].key == known.key {
            known = self.slots[slot];
            if i32::from(known.lower) > alpha {
                return known.lower.into();
            }
            if i32::from(known.upper) <= alpha {
                return known.upper.into();
            }
        }
        let (bound, best) = self.test_moves(cpu, ending, moves, known.best, alpha);
        if bound > alpha {
            (known.lower, known.best) = (bound as i8, best.index() as u8);
        } else {
            known.upper = bound as i8;
        }
        self.slots[slot] = known;
        bound
    }

    /// The bound, and the move that was tried last.
    #[inline(always)]
    fn test_moves(
        &mut self,
        cpu: impl Instructions,
        ending: Ending,
        moves: u64,
        hint: u8,
        alpha: i32,
    ) -> (i32, Square) {
        if moves.is_power_of_two() {
            let square = Square::first_of(moves);
            let next = ending.after(cpu, square);
            return (-self.test(cpu, next, cpu.moves(next.position), -alpha - 1), square);
        }
        // A rank holds a move's cost, its square and its place in these lists. The lowest is found without a branch.
        let (mut ranks, mut lowest) = ([i32::MAX; MOST_MOVES], i32::MAX);
        let (mut flips, mut replies) = ([0; MOST_MOVES], [0; MOST_MOVES]);
        let mut left = 0;
        for square in squares(moves) {
            flips[left % MOST_MOVES] = cpu.flips(ending.position, square);
            left += 1;
        }
        // In a loop of its own, so that the processor need not wait for each move's flips.
        for (place, square) in squares(moves).enumerate() {
            let place = place % MOST_MOVES;
            let next = ending.position.after_flipping(square, flips[place]);
            if ending.empties - 1 > last_moves::MOST_EMPTIES {
                cpu.prefetch(&self.slots[ending.moved_to(next, square).key() as usize % SLOTS]);
            }
            replies[place] = cpu.moves(next);
            let cost = cost(ending, square, replies[place]);
            let cost = if square.index() == usize::from(hint) { i16::MIN.into() } else { cost };
            ranks[place] = cost << 10 | (square.index() * MOST_MOVES + place) as i32;
            lowest = lowest.min(ranks[place]);
        }
        let mut best = BELOW_ANY_MARGIN;
        loop {
            let (square, place) = (Square::new(lowest as u32 / MOST_MOVES as u32), lowest as usize % MOST_MOVES);
            ranks[place] = i32::MAX;
            let next = ending.moved_to(ending.position.after_flipping(square, flips[place]), square);
            best = best.max(-self.test(cpu, next, replies[place], -alpha - 1));
            left -= 1;
            if best > alpha || left == 0 {
                return (best, square);
            }
            lowest = ranks.into_iter().fold(i32::MAX, i32::min);
        }
    }
}

/// Low for a move that is likely to settle the test with a small tree.
/// The weights were fitted to the sizes of such trees in the endgames of tournament games.
#[inline(always)]
fn cost(ending: Ending, square: Square, replies: u64) -> i32 {
    let count = |set: u64| set.count_ones() as i32;
    let on = |set: u64| i32::from(square.bit() & set != 0);
    let choice =
        REPLY_COSTS[count(replies) as usize % MOST_MOVES] + 35 * count(replies & CORNERS) + 22 * count(replies & EDGES);
    let place = -25 * on(CORNERS) - 20 * on(ending.odd_quadrants);
    choice + place
}
