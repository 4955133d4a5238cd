//! How a game looks, begins and ends, wherever it is drawn.

use serde::{Deserialize, Serialize};
use strum::{Display, VariantArray};
use visavis_rules::Color;
use visavis_session::MatchView;
use visavis_table::Millis;

use crate::PlayerCard;

/// A win is celebrated for this long.
pub const CELEBRATION_TIME: Millis = 2000;

/// The boards' materials. Stored: new variants go at the end.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Display, VariantArray, Serialize, Deserialize)]
#[strum(serialize_all = "lowercase")]
pub enum BoardLook {
    #[default]
    Classic,
    Flat,
    Night,
}

impl BoardLook {
    pub const ALL: &[Self] = Self::VARIANTS;
}

/// The two names that open a game, on the board.
#[derive(Clone, Debug, PartialEq)]
pub struct Meeting {
    /// Whoever starts comes first. A color is none until an opening has settled it.
    pub players: [(String, Option<Color>); 2],
}

impl Meeting {
    pub const TIME: Millis = 1800;

    /// None in a game alone, and once a move has been made.
    pub fn of(view: &MatchView) -> Option<Self> {
        let is_fresh = view.plies.is_empty() && view.verdict.is_none() && !view.terms.setup.variant.is_solo();
        let player = |seat| (view.name(seat).to_string(), PlayerCard::new(view, seat, 0, None).chosen_color());
        is_fresh.then(|| Self { players: [view.starter, view.starter.other()].map(player) })
    }
}
