//! Waiting for a game.

use serde::{Deserialize, Serialize};
use visavis_table::{Name, Setup, TimeControl};

use crate::{Rating, TableNumber};

/// A game that somebody would play.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Wish {
    pub setup: Setup,
    /// Whether the opponent's clock will do, short of days for a move.
    pub any_clock: bool,
}

impl Wish {
    /// How many one player may have at a time.
    pub const MOST: usize = 5;

    pub fn exactly(setup: Setup) -> Self {
        Self { setup, any_clock: false }
    }

    /// A game that fulfills both. If either clock will do, it has this one's.
    pub fn meet(self, other: Self) -> Option<Setup> {
        [self.setup, other.setup].into_iter().find(|setup| self.accepts(setup) && other.accepts(setup))
    }

    fn accepts(self, setup: &Setup) -> bool {
        let is_ordinary_clock = !(setup.is_slow() || (setup.rated && setup.time == TimeControl::None));
        let time = if self.any_clock && is_ordinary_clock { setup.time } else { self.setup.time };
        *setup == Setup { time, ..self.setup }
    }
}

/// Somebody who waits for a game.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Seek {
    /// Seeks and tables are numbered together.
    pub number: TableNumber,
    pub name: Name,
    pub rating: Option<Rating>,
    pub wish: Wish,
    pub is_table: bool,
    /// Whether the game begins as soon as it is taken.
    pub is_ready: bool,
}

#[test]
fn any_clock_takes_the_others_but_not_days_or_another_game() {
    use visavis_rules::Variant;

    let wish = |variant, time, any_clock| Wish { setup: Setup { time, ..Setup::new(variant) }, any_clock };
    let any = wish(Variant::Reversi, TimeControl::RATED, true);
    let quick = wish(Variant::Reversi, TimeControl::PerMove(9000), false);
    assert_eq!([any.meet(quick), quick.meet(any)], [Some(quick.setup); 2]);
    assert_eq!(any.meet(Wish { any_clock: true, ..quick }), Some(any.setup));
    assert_eq!(Wish::exactly(any.setup).meet(quick), None);
    assert_eq!(any.meet(wish(Variant::Reversi, TimeControl::of_days(3), false)), None);
    assert_eq!(any.meet(wish(Variant::TicTacToe, TimeControl::RATED, true)), None);
}
