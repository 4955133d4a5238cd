//! The weights that turn shapes into scores: trained ones for full strength, and reasoned ones for the lower levels.
//!
//! weights.bin holds one set of weights for each `Player`, as little-endian numbers of 16 bits.

use std::sync::{Arc, LazyLock, OnceLock};

use visavis_rules::{Color, Variant};

use super::{
    crossing::CLASSES,
    worth::{Values, Worths, worths},
};

/// Weights count this much finer than scores.
pub(super) const GRAIN: i32 = 4;
/// For each color, whether it could make a three, a bare four, a building four and a winning four.
pub(super) const OUTLOOKS: usize = 1 << 8;
/// One player's: the `Values` of each class, and then a bonus for being to move with each outlook.
pub(super) const WEIGHTS: usize = CLASSES * Values::COUNT + OUTLOOKS;

pub(super) static TRAINED: LazyLock<Evaluation> = LazyLock::new(|| {
    let (numbers, _) = include_bytes!("weights.bin").as_chunks();
    Evaluation::new(numbers.iter().copied().map(i16::from_le_bytes).collect())
});
pub(super) static REASONED: LazyLock<Evaluation> = LazyLock::new(|| Evaluation::new(super::reasoned::weights()));

/// Who needs weights of their own. Forbidden points change the game for both colors.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Player {
    Gomoku,
    RenjuBlack,
    RenjuWhite,
}

impl Player {
    pub(super) const ALL: [Self; 3] = [Self::Gomoku, Self::RenjuBlack, Self::RenjuWhite];

    pub(super) fn of(variant: Variant, color: Color) -> Self {
        match (variant.fouls(), color) {
            (None, _) => Self::Gomoku,
            (Some(_), Color::Black) => Self::RenjuBlack,
            (Some(_), Color::White) => Self::RenjuWhite,
        }
    }

    pub(super) fn has_fouls(self) -> bool {
        self == Self::RenjuBlack
    }

    /// Where their weights start.
    pub(super) fn offset(self) -> usize {
        self as usize * WEIGHTS
    }
}

/// One player's weights, laid out for the search.
pub(super) struct Tables {
    pub worths: Worths,
    pub bonuses: [i16; OUTLOOKS],
}

pub(super) struct Evaluation {
    weights: Vec<i16>,
    tables: [OnceLock<Arc<Tables>>; Player::ALL.len()],
}

impl Evaluation {
    pub(super) fn new(weights: Vec<i16>) -> Self {
        Self { weights, tables: Default::default() }
    }

    pub(super) fn tables(&self, player: Player) -> Arc<Tables> {
        let lay_out = || {
            let (values, bonuses) = self.weights[player.offset()..].split_at(WEIGHTS - OUTLOOKS);
            let values = values.as_chunks().0.iter().copied().map(Values::from);
            let worths = worths(values, player.has_fouls());
            Arc::new(Tables { worths, bonuses: std::array::from_fn(|outlook| bonuses[outlook]) })
        };
        self.tables[player as usize].get_or_init(lay_out).clone()
    }
}
