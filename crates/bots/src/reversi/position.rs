//! A position as two bitboards, and its moves.

use visavis_rules::{Color, Game};

use super::square::{COLUMN_A, COLUMN_H, Square};

pub(super) const INNER_COLUMNS: u64 = !(COLUMN_A | COLUMN_H);

/// As the player to move sees it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Position {
    pub own: u64,
    pub other: u64,
}

impl Position {
    pub(super) const START: Self = Self { own: 0x0000_0008_1000_0000, other: 0x0000_0010_0800_0000 };

    /// None if the game is over. Otherwise there is a move, since a `Game` makes forced passes itself.
    pub(super) fn of(game: &Game) -> Option<Self> {
        let (board, mover) = (game.board()?, game.to_move()?);
        let discs = |color: Color| {
            board.stones().filter(|stone| stone.1 == color).map(|(point, _)| Square::at(point).bit()).sum()
        };
        Some(Self { own: discs(mover), other: discs(!mover) })
    }

    pub(super) fn empty(self) -> u64 {
        !(self.own | self.other)
    }

    pub(super) fn empties(self) -> u32 {
        self.empty().count_ones()
    }

    #[inline(always)]
    pub(super) fn moves(self) -> u64 {
        let inner = self.other & INNER_COLUMNS;
        let ends = |runs: u64, step: u32| {
            let pairs = runs & runs << step;
            let mut up = runs & self.own << step;
            let mut down = runs & self.own >> step;
            up |= runs & up << step;
            down |= runs & down >> step;
            for _ in 0..2 {
                up |= pairs & up << (2 * step);
                down |= pairs >> step & down >> (2 * step);
            }
            up << step | down >> step
        };
        (ends(inner, 1) | ends(inner, 7) | ends(self.other, 8) | ends(inner, 9)) & self.empty()
    }

    /// The discs that a move to this empty square turns; none if it is illegal.
    #[inline(always)]
    pub(super) fn flips(self, square: Square) -> u64 {
        let (upward, downward) = square.rays().split_at(4);
        let mut flips = 0;
        for &ray in upward {
            let stops = ray & !self.other;
            let anchor = stops & stops.wrapping_neg() & self.own;
            flips |= anchor.saturating_sub(1) & ray;
        }
        for &ray in downward {
            let anchor = 1 << (ray & !self.other | 1).ilog2() & ray & self.own;
            flips |= (anchor.wrapping_neg() << 1) & ray;
        }
        flips
    }

    #[inline(always)]
    pub(super) fn after(self, square: Square) -> Self {
        self.after_flipping(square, self.flips(square))
    }

    pub(super) fn after_flipping(self, square: Square, flips: u64) -> Self {
        Self { own: self.other ^ flips, other: self.own ^ flips ^ square.bit() }
    }

    pub(super) fn after_pass(self) -> Self {
        Self { own: self.other, other: self.own }
    }

    /// The disc difference if the game ends here. The empty squares go to the winner, so it is always even.
    pub(super) fn final_margin(self) -> i32 {
        let lead = self.own.count_ones() as i32 - self.other.count_ones() as i32;
        lead + lead.signum() * self.empties() as i32
    }

    pub(super) fn hash(self) -> u64 {
        let mix = |bits: u64, factor: u64| {
            let product = u128::from(bits) * u128::from(factor);
            product as u64 ^ (product >> 64) as u64
        };
        mix(mix(self.own, 0x9e37_79b9_7f4a_7c15) ^ self.other, 0xd6e8_feb8_6659_fd93).wrapping_add(self.own)
    }
}
