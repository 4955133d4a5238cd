//! The weights of the levels below 5, which are also where the training starts.

use super::{
    crossing::Crossing,
    evaluation::{GRAIN, OUTLOOKS, Player},
    shape::Shape,
    worth::threat,
};

/// Games are won where lines cross, so each pair of lines adds the product of their values over this.
const CROSSING_DIVISOR: i16 = 3;
const TEMPO: i16 = 20 * GRAIN as i16;

pub(super) fn weights() -> Vec<i16> {
    let mut weights = Vec::new();
    for player in Player::ALL {
        for crossing in Crossing::classes() {
            let (_, suspect) = threat(crossing, player.has_fouls());
            let value = if suspect { 0 } else { value(crossing) };
            // The mover's prospects count for more, since they come first, and building for more than spoiling.
            weights.extend([5, 4, 3, 2].map(|factor| value.saturating_mul(factor)));
        }
        weights.extend([TEMPO; OUTLOOKS]);
    }
    weights
}

fn value(crossing: Crossing) -> i16 {
    let (mut sum, mut products) = (0, 0);
    for value in crossing.shapes().map(line_value) {
        products += sum * value;
        sum += value;
    }
    sum + products / CROSSING_DIVISOR
}

/// An open three and a four both take the initiative, so they count alike. Stronger shapes count little more,
/// because the search plays them out instead of scoring them.
fn line_value(shape: Shape) -> i16 {
    match shape {
        Shape::Dead | Shape::Overline | Shape::One | Shape::OpenOne => 0,
        Shape::Two => 1,
        Shape::OpenTwo => 4,
        Shape::Three => 5,
        Shape::OpenThree => 14,
        Shape::Four => 15,
        Shape::TwoFours | Shape::OpenFour => 40,
        Shape::Five => 60,
    }
}
