//! Glicko-2, with each game a rating period of its own.

use serde::{Deserialize, Serialize};
use skillratings::{
    Outcomes,
    glicko2::{Glicko2Config, Glicko2Rating, decay_deviation, glicko2},
};
use visavis_protocol::Rating;
use visavis_table::Seat;

use crate::wall_time::WallTime;

/// Each week without a game counts as an empty period, and makes the rating less certain.
const IDLE_PERIOD_MILLIS: u64 = 7 * 24 * 60 * 60 * 1000;

const PROVISIONAL_DEVIATION: f64 = 110.0;

/// One account's strength in one game. It starts at 1500, give or take 350.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Strength {
    pub rating: f64,
    pub deviation: f64,
    pub volatility: f64,
    pub games: u32,
    /// When the last of them ended.
    pub played: WallTime,
}

impl Default for Strength {
    fn default() -> Self {
        Self::new(Glicko2Rating::new(), 0, WallTime::default())
    }
}

impl Strength {
    fn new(Glicko2Rating { rating, deviation, volatility }: Glicko2Rating, games: u32, played: WallTime) -> Self {
        Self { rating, deviation, volatility, games, played }
    }

    /// Glicko-2 need not come to an end with other figures.
    pub fn is_possible(self) -> bool {
        self.rating.abs() < 10_000.0
            && (1.0..1000.0).contains(&self.deviation)
            && (1e-6..10.0).contains(&self.volatility)
    }

    pub fn shown(self, wall: WallTime) -> Rating {
        let Glicko2Rating { rating, deviation, .. } = self.at(wall);
        Rating { points: rating.round() as u16, provisional: deviation > PROVISIONAL_DEVIATION }
    }

    /// By seat.
    pub fn after_game(before: [Self; 2], winner: Option<Seat>, wall: WallTime) -> [Self; 2] {
        let outcome = match winner {
            Some(Seat::Zero) => Outcomes::WIN,
            Some(Seat::One) => Outcomes::LOSS,
            None => Outcomes::DRAW,
        };
        let (zero, one) = glicko2(&before[0].at(wall), &before[1].at(wall), &outcome, &Glicko2Config::new());
        [(zero, before[0]), (one, before[1])].map(|(glicko, old)| Self::new(glicko, old.games.saturating_add(1), wall))
    }

    fn at(self, wall: WallTime) -> Glicko2Rating {
        let last = Glicko2Rating { rating: self.rating, deviation: self.deviation, volatility: self.volatility };
        let idle_periods =
            if self.games == 0 { 0 } else { wall.millis().saturating_sub(self.played.millis()) / IDLE_PERIOD_MILLIS };
        (0..idle_periods).fold(last, |rating, _| decay_deviation(&rating))
    }
}

#[test]
fn a_rating_settles_with_play_and_grows_uncertain_without() {
    use visavis_table::Timestamp;

    let wall = WallTime(Timestamp(1 << 40));
    let first = Strength::after_game(Default::default(), Some(Seat::One), wall);
    assert_eq!(first.map(|strength| strength.shown(wall).to_string()), ["1338?", "1662?"]);
    let settled = (0..30).fold(first, |before, _| Strength::after_game(before, None, wall))[0];
    assert!(!settled.shown(wall).provisional);
    assert!(settled.shown(WallTime(Timestamp(wall.millis() + 104 * IDLE_PERIOD_MILLIS))).provisional);
}
