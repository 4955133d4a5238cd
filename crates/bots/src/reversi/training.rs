//! Learns the evaluation's weights from nothing, by self-play.
//!
//! Each generation plays with the weights so far, and the weights are then fitted to how its games went. There is one
//! seeded generator and only basic arithmetic, so every run gives the same file.

use rand::{
    RngExt, SeedableRng,
    rngs::StdRng,
    seq::{IteratorRandom, SliceRandom},
};

use super::{
    deepening::Verdict,
    endgame::Certainty,
    evaluation::{DISC, Evaluation, STAGES, stage},
    instructions::Portable,
    patterns::{FEATURES, PATTERNS},
    position::Position,
    search::{Search, Stopped},
    square::{Square, squares},
    table::Table,
};
use crate::Limit;

const SEED: u64 = 1;
/// The share of moves made at random, since a search mostly meets positions that good play would avoid.
const EXPLORATION: f64 = 0.06;
/// How much of a position's target comes from later in the game, and not from its own search: the λ of TD(λ).
const HINDSIGHT: f32 = 0.8;
/// By distance between stages: how much of a lesson they share. It fills in patterns that a stage rarely sees.
const SHARING: [f32; STAGES] = [1.0, 0.75, 0.5, 0.33, 0.2, 0.12, 0.08, 0.05];
/// One pass over the samples for each.
const EARLY_RATES: &[f32] = &[0.003, 0.0012, 0.0003];
const LATE_RATES: &[f32] = &[0.004, 0.003, 0.0015, 0.0005, 0.0001];

struct Generation {
    games: u32,
    depth: u32,
    /// From this many empty squares on, the games are solved.
    solves: u32,
    /// How many games of earlier generations still count.
    remembers: usize,
}

/// These give the evaluation of the lower levels.
const EARLY_GENERATIONS: [Generation; 8] = [
    Generation { games: 3_000, depth: 1, solves: 8, remembers: 0 },
    Generation { games: 5_000, depth: 1, solves: 8, remembers: 0 },
    Generation { games: 8_000, depth: 1, solves: 8, remembers: 0 },
    Generation { games: 12_000, depth: 2, solves: 10, remembers: 0 },
    Generation { games: 20_000, depth: 2, solves: 10, remembers: 0 },
    Generation { games: 30_000, depth: 2, solves: 10, remembers: 10_000 },
    Generation { games: 40_000, depth: 2, solves: 10, remembers: 30_000 },
    Generation { games: 40_000, depth: 2, solves: 11, remembers: 70_000 },
];

const LATE_GENERATIONS: [Generation; 2] = [
    Generation { games: 160_000, depth: 2, solves: 11, remembers: 80_000 },
    Generation { games: 160_000, depth: 3, solves: 11, remembers: 200_000 },
];

#[derive(Clone, Copy)]
struct Sample {
    position: Position,
    target: f32,
}

/// The contents of weights.bin. After each generation, `report` gets the games so far and the typical error in discs.
pub fn train(mut report: impl FnMut(u32, f32)) -> Vec<u8> {
    let mut rng = StdRng::seed_from_u64(SEED);
    let mut model = Model(vec![[0.0; STAGES]; PATTERNS.weights]);
    let mut games: Vec<Vec<Sample>> = Vec::new();
    let mut played = 0;
    let mut file = Vec::new();
    for (generations, rates) in [(&EARLY_GENERATIONS[..], EARLY_RATES), (&LATE_GENERATIONS[..], LATE_RATES)] {
        for generation in generations {
            games.drain(..games.len().saturating_sub(generation.remembers));
            let (evaluation, limit) = (Evaluation::new(&model.to_file()), Limit::none());
            for _ in 0..generation.games {
                let table = Table::new(16, &limit);
                let game = generation.play(&mut Search::new(&evaluation, &table, &limit), &mut rng);
                games.push(game.expect("nothing stops the search"));
            }
            let mut samples = games.concat();
            let mut error = 0.0;
            for &rate in rates {
                samples.shuffle(&mut rng);
                error = model.fit(&samples, rate);
            }
            played += generation.games;
            report(played, error);
        }
        file.extend(model.to_file());
    }
    file
}

impl Generation {
    fn play(&self, search: &mut Search, rng: &mut StdRng) -> Result<Vec<Sample>, Stopped> {
        let random_until = 60 - rng.random_range(2..14);
        let mut position = Position::START;
        // Each position with its search's score, and whether the game went on with the move that the search chose.
        let mut line = Vec::new();
        while position.empties() > 4 {
            let Some(random) = squares(position.moves()).choose(rng) else {
                position = position.after_pass();
                if position.moves() == 0 {
                    break;
                }
                if let Some((_, followed)) = line.last_mut() {
                    *followed = false;
                }
                continue;
            };
            let verdict = self.judge(search, position, random)?;
            let square =
                if position.empties() > random_until || rng.random_bool(EXPLORATION) { random } else { verdict.best };
            line.push((Sample { position, target: verdict.score as f32 }, square == verdict.best));
            position = position.after(square);
        }
        for index in (1..line.len()).rev() {
            let later = -line[index].0.target;
            if let (sample, true) = &mut line[index - 1] {
                sample.target += HINDSIGHT * (later - sample.target);
            }
        }
        Ok(line.iter().map(|(sample, _)| *sample).collect())
    }

    fn judge(&self, search: &mut Search, position: Position, first: Square) -> Result<Verdict, Stopped> {
        let mut verdict = Verdict::unsearched(first);
        search.search_to_depth(position, 1, &mut verdict)?;
        if position.empties() <= self.solves {
            search.search_to_end(position, Certainty::Exact, &mut verdict)?;
        } else if self.depth > 1 {
            search.search_to_depth(position, self.depth, &mut verdict)?;
        }
        Ok(verdict)
    }
}

/// Each weight in every stage, before rounding.
struct Model(Vec<[f32; STAGES]>);

impl Model {
    /// One pass of stochastic gradient descent. Returns the root mean square error, in discs.
    fn fit(&mut self, samples: &[Sample], rate: f32) -> f32 {
        let patterns = &*PATTERNS;
        let mut squared_errors = 0.0;
        for sample in samples {
            let stage = stage(sample.position);
            let codes = patterns.codes(sample.position).with_mobility(Portable, sample.position);
            let weights: [usize; FEATURES] =
                std::array::from_fn(|feature| patterns.weight_of[codes.index(feature)] as usize);
            let error = sample.target - weights.iter().map(|&weight| self.0[weight][stage]).sum::<f32>();
            let steps: [f32; STAGES] = std::array::from_fn(|other| rate * error * SHARING[other.abs_diff(stage)]);
            for weight in weights {
                for (value, step) in self.0[weight].iter_mut().zip(steps) {
                    *value += step;
                }
            }
            squared_errors += f64::from(error * error);
        }
        (squared_errors / samples.len() as f64).sqrt() as f32 / DISC as f32
    }

    fn to_file(&self) -> Vec<u8> {
        let byte = |value: f32| (value.round() as i8).cast_unsigned();
        (0..STAGES).flat_map(|stage| self.0.iter().map(move |weight| byte(weight[stage]))).collect()
    }
}
