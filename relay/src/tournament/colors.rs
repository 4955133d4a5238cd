//! Who may move first in a Swiss, and who is due to.

use serde::{Deserialize, Serialize};

/// The limit on one color in a row, and on its lead over the other.
const MOST: i8 = 2;

/// The colors that a player has had in the games that were played. Moving first counts up, and moving second down.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub(super) struct ColorHistory {
    imbalance: i8,
    run: i8,
}

impl ColorHistory {
    pub(super) fn after(self, moves_first: bool) -> Self {
        let step = if moves_first { 1 } else { -1 };
        let run = if self.run.signum() == step { self.run } else { 0 };
        Self { imbalance: self.imbalance.saturating_add(step), run: run.saturating_add(step) }
    }

    pub(super) fn may_move_first(self) -> bool {
        self.imbalance < MOST && self.run < MOST
    }

    pub(super) fn may_move_second(self) -> bool {
        self.imbalance > -MOST && self.run > -MOST
    }

    pub(super) fn may_meet(self, other: Self) -> bool {
        (self.may_move_first() && other.may_move_second()) || (self.may_move_second() && other.may_move_first())
    }

    /// Whoever has more of it moves first. The limits weigh most, then evening out, and then taking turns.
    pub(super) fn claim_to_first_move(self) -> i16 {
        let need = i16::from(self.may_move_first()) - i16::from(self.may_move_second());
        1000 * need - 4 * i16::from(self.imbalance) - i16::from(self.run.signum())
    }

    /// Whether both are due the same color.
    pub(super) fn clashes_with(self, other: Self) -> bool {
        self.claim_to_first_move().signum() * other.claim_to_first_move().signum() > 0
    }
}
