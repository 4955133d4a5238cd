//! Fits the weights to positions of self-play, by stochastic gradient descent.

use visavis_rules::Variant;

use super::{
    cell::Cell,
    crossing::Crossing,
    evaluation::{GRAIN, OUTLOOKS, Player, WEIGHTS},
    position::Position,
    reasoned,
    score::ODDS_SCALE,
    selective::APPEAL_SCALE,
    shape::Shape,
    worth::Values,
};

// The places of a class's `Values`.
const MOVING: usize = 0;
const WAITING: usize = 1;
const BUILDING: usize = 2;
const SPOILING: usize = 3;

/// The weight that makes the odds of winning e to one.
const ESTIMATE_UNIT: f32 = ODDS_SCALE * GRAIN as f32;
const ESTIMATE_RATE: f32 = 0.04 * ESTIMATE_UNIT;
const APPEAL_UNIT: f32 = APPEAL_SCALE as f32;
const APPEAL_RATE: f32 = 0.3 * APPEAL_UNIT;

/// A position, as the weights that it uses.
pub(super) struct Sample {
    /// Each weight of the estimate, and how often it is added.
    terms: Vec<(u16, i16)>,
    chance: f32,
    /// The two weights of each candidate's appeal, with the best move first. Empty if no move is good.
    moves: Vec<[u16; 2]>,
}

impl Sample {
    pub(super) fn new(variant: Variant, position: &Position, best: Option<Cell>) -> Self {
        let (mover, other) = (position.to_move(), !position.to_move());
        let weight = |cell, color, value: usize| {
            (Player::of(variant, color).offset() + usize::from(position.class(cell, color)) * Values::COUNT + value)
                as u16
        };
        let bonus = Player::of(variant, mover).offset() + WEIGHTS - OUTLOOKS + position.outlook();
        let mut single = vec![(bonus as u16, 1)];
        for cell in position.empty() {
            for (color, value, sign) in [(mover, MOVING, 1), (other, WAITING, -1)] {
                // Cells that are in line with no stone count nothing, so that the weights fit boards of any size.
                if position.shapes(cell, color).into_iter().any(|shape| shape >= Shape::Two) {
                    single.push((weight(cell, color, value), sign));
                }
            }
        }
        single.sort_unstable();
        let terms = single.chunk_by(|a, b| a == b).map(|same| (same[0].0, same[0].1 * same.len() as i16)).collect();

        let cells = position.blocks().map_or(position.near(), |blocks| blocks | position.fours());
        let candidates = |best| std::iter::once(best).chain(cells.into_iter().filter(move |cell| *cell != best));
        let appeal = |cell| [weight(cell, mover, BUILDING), weight(cell, other, SPOILING)];
        Self { terms, chance: 0.5, moves: best.into_iter().flat_map(candidates).map(appeal).collect() }
    }

    pub(super) fn with_chance(self, chance: f32) -> Self {
        Self { chance, ..self }
    }
}

#[derive(Default)]
pub(super) struct Errors {
    /// The root mean square.
    pub in_chance: f32,
    pub moves_foreseen: f32,
}

/// Every weight, before rounding.
pub(super) struct Model {
    weights: Vec<f32>,
    /// The sum of each weight's squared gradients. As in AdaGrad, its steps shrink by the root of this.
    experience: Vec<f32>,
}

impl Model {
    pub(super) fn reasoned() -> Self {
        let mut weights: Vec<f32> = reasoned::weights().into_iter().map(f32::from).collect();
        // The reasoned appeal grows without bound, and this one is a logarithm of odds.
        for player in Player::ALL {
            for (values, _) in weights[player.offset()..].chunks_mut(Values::COUNT).zip(Crossing::classes()) {
                for value in &mut values[BUILDING..] {
                    *value = value.sqrt() * APPEAL_UNIT / 4.0;
                }
            }
        }
        Self { experience: vec![1.0; weights.len()], weights }
    }

    pub(super) fn copy(&mut self, from: Player, to: Player) {
        self.weights.copy_within(from.offset()..from.offset() + WEIGHTS, to.offset());
    }

    pub(super) fn weights(&self) -> Vec<i16> {
        self.weights.iter().map(|weight| weight.round() as i16).collect()
    }

    /// One pass over the samples.
    pub(super) fn fit(&mut self, samples: &[&Sample], rate: f32) -> Errors {
        self.experience.fill(1.0);
        let (mut squared_errors, mut foreseen) = (0.0, 0);
        for sample in samples {
            let error = self.fit_estimate(sample, rate * ESTIMATE_RATE);
            squared_errors += f64::from(error * error);
            foreseen += u32::from(self.fit_appeal(sample, rate * APPEAL_RATE));
        }
        let count = samples.len() as f32;
        Errors { in_chance: (squared_errors as f32 / count).sqrt(), moves_foreseen: foreseen as f32 / count }
    }

    /// Logistic regression. Returns the error.
    fn fit_estimate(&mut self, sample: &Sample, rate: f32) -> f32 {
        let terms = sample.terms.iter().map(|&(weight, count)| self.weights[usize::from(weight)] * f32::from(count));
        let error = sample.chance - logistic(terms.sum::<f32>() / ESTIMATE_UNIT);
        for &(weight, count) in &sample.terms {
            self.step(weight, error * f32::from(count), rate);
        }
        error
    }

    /// Softmax regression. Returns whether the best move had the most appeal.
    fn fit_appeal(&mut self, sample: &Sample, rate: f32) -> bool {
        let appeal = |weights: &[u16; 2]| weights.iter().map(|weight| self.weights[usize::from(*weight)]).sum::<f32>();
        let appeals: Vec<f32> = sample.moves.iter().map(appeal).collect();
        let top = appeals.iter().copied().fold(f32::MIN, f32::max);
        let odds: Vec<f32> = appeals.iter().map(|appeal| exp((appeal - top) / APPEAL_UNIT)).collect();
        let total: f32 = odds.iter().sum();
        for (index, (weights, odds)) in sample.moves.iter().zip(odds).enumerate() {
            for weight in weights {
                self.step(*weight, f32::from(index == 0) - odds / total, rate);
            }
        }
        appeals.first() == Some(&top)
    }

    fn step(&mut self, weight: u16, gradient: f32, rate: f32) {
        let experience = &mut self.experience[usize::from(weight)];
        *experience += gradient * gradient;
        self.weights[usize::from(weight)] += rate * gradient / experience.sqrt();
    }
}

pub(super) fn logistic(lead: f32) -> f32 {
    1.0 / (1.0 + exp(-lead))
}

/// Close enough, and unlike the standard library's the same on every computer.
fn exp(power: f32) -> f32 {
    (0..10).fold(1.0 + power.clamp(-20.0, 20.0) / 1024.0, |base, _| base * base)
}
