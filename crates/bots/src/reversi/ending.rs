//! A position near the end of the game.

use super::{
    instructions::Instructions,
    position::Position,
    square::{Square, squares},
    stability::stable_opponents,
};

pub(super) const BELOW_ANY_MARGIN: i32 = -65;

/// A position, with what is cheaper to update than to count.
#[derive(Clone, Copy)]
pub(super) struct Ending {
    pub position: Position,
    pub empties: u32,
    /// The quadrants with an odd number of empty squares. Who plays there first tends to play there last.
    pub odd_quadrants: u64,
}

impl Ending {
    pub(super) fn new(position: Position) -> Self {
        let odd_quadrants = squares(position.empty()).fold(0, |odd, square| odd ^ square.quadrant());
        Self { position, empties: position.empties(), odd_quadrants }
    }

    #[inline(always)]
    pub(super) fn after(self, cpu: impl Instructions, square: Square) -> Self {
        self.moved_to(cpu.after(self.position, square), square)
    }

    /// Like `after`, when the new position is known.
    #[inline(always)]
    pub(super) fn moved_to(self, position: Position, square: Square) -> Self {
        Self { position, empties: self.empties - 1, odd_quadrants: self.odd_quadrants ^ square.quadrant() }
    }

    pub(super) fn after_pass(self) -> Self {
        Self { position: self.position.after_pass(), ..self }
    }

    /// Not the midgame's key, whose entries count in other units.
    pub(super) fn key(self) -> u64 {
        !self.position.hash()
    }

    /// An upper bound of at most `alpha`, if the opponent's stable discs give one.
    #[inline(always)]
    pub(super) fn stability_bound(self, alpha: i32) -> Option<i32> {
        // Hardly ever are nearly all of the opponent's discs stable.
        if 64 - 2 * self.position.other.count_ones() as i32 + 3 * self.empties as i32 > alpha {
            return None;
        }
        let bound = 64 - 2 * stable_opponents(self.position).count_ones() as i32;
        (bound <= alpha).then_some(bound)
    }
}
