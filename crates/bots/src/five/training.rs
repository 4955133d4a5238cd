//! Learns the weights by self-play, starting from the reasoned ones.
//!
//! Each generation plays with the weights so far. The estimate is then fitted to how its games went, and the appeal
//! to the moves that its searches chose. There is one seeded generator and only basic arithmetic, so every run gives
//! the same file.

use rand::{
    RngExt, SeedableRng,
    rngs::StdRng,
    seq::{IndexedRandom, SliceRandom},
};
use visavis_rules::{Color, Fouls, Game, Opening, Point, Variant};

use super::{
    cell::Cell,
    effort::Effort,
    evaluation::{Evaluation, Player},
    fitting::{Errors, Model, Sample, logistic},
    forcing::Situation,
    position::Position,
    root::{self, Verdict},
    score::{self, ODDS_SCALE, Score},
};
use crate::Limit;

const SEED: u64 = 1;
const GOMOKU: Variant = Variant::Gomoku { size: 15, exact_five: false, opening: Opening::Free };
const RENJU: Variant = Variant::Renju { opening: Opening::Free, fouls: Fouls::Blocked };
/// The share of moves made at random, since a search mostly meets positions that good play would avoid.
const EXPLORATION: f64 = 0.08;
/// Such a move is one of this many with the most appeal.
const EXPLORED_MOVES: usize = 10;
/// How much of a position's target comes from later in the game, and not from its own search: the λ of TD(λ).
const HINDSIGHT: f32 = 0.8;
/// An opening with a greater lead teaches little.
const LOPSIDED: Score = 450;
/// Games that last longer are drawn out.
const LONGEST_GAME: usize = 100;
/// One pass over the samples for each.
const LEARNING_RATES: [f32; 3] = [1.0, 0.4, 0.1];

struct Generation {
    games: u32,
    nodes: u64,
    /// How many games of earlier generations still count.
    remembers: usize,
}

const GOMOKU_GENERATIONS: &[Generation] = &[
    Generation { games: 1_000, nodes: 200, remembers: 0 },
    Generation { games: 1_500, nodes: 200, remembers: 0 },
    Generation { games: 2_500, nodes: 300, remembers: 0 },
    Generation { games: 4_000, nodes: 400, remembers: 1_500 },
    Generation { games: 7_000, nodes: 600, remembers: 3_000 },
    Generation { games: 8_000, nodes: 600, remembers: 7_000 },
];
const RENJU_GENERATIONS: &[Generation] = &[
    Generation { games: 1_500, nodes: 300, remembers: 0 },
    Generation { games: 4_000, nodes: 400, remembers: 0 },
    Generation { games: 8_000, nodes: 600, remembers: 4_000 },
];

/// The contents of weights.bin. After each generation, `report` gets the games so far, the typical error in a
/// position's chance, and the share of the chosen moves that had the most appeal.
pub fn train(mut report: impl FnMut(u32, f32, f32)) -> Vec<u8> {
    let mut rng = StdRng::seed_from_u64(SEED);
    let mut model = Model::reasoned();
    let mut played = 0;
    for (variant, generations) in [(GOMOKU, GOMOKU_GENERATIONS), (RENJU, RENJU_GENERATIONS)] {
        if variant == RENJU {
            model.copy(Player::Gomoku, Player::RenjuBlack);
            model.copy(Player::Gomoku, Player::RenjuWhite);
        }
        let mut games: Vec<Vec<Sample>> = Vec::new();
        for generation in generations {
            games.drain(..games.len().saturating_sub(generation.remembers));
            let evaluation = Evaluation::new(model.weights());
            for _ in 0..generation.games {
                games.push(generation.play(variant, &evaluation, &mut rng));
            }
            let mut samples: Vec<&Sample> = games.iter().flatten().collect();
            let mut errors = Errors::default();
            for rate in LEARNING_RATES {
                samples.shuffle(&mut rng);
                errors = model.fit(&samples, rate);
            }
            played += generation.games;
            report(played, errors.in_chance, errors.moves_foreseen);
        }
    }
    model.weights().into_iter().flat_map(i16::to_le_bytes).collect()
}

impl Generation {
    fn judge(&self, position: &Position, rng: &mut StdRng) -> Verdict {
        let effort = Effort { nodes: Some(self.nodes), prover_nodes: self.nodes / 4, whim: 4, ..Effort::ANALYSIS };
        root::think(position.clone(), effort, &Limit::none(), rng)
    }

    /// A few stones close together, anywhere on the board.
    fn opening(&self, variant: Variant, evaluation: &Evaluation, rng: &mut StdRng) -> Position {
        let game = Game::new(variant).expect("the variant is valid");
        let board = game.board().expect("it has a board");
        loop {
            let [left, top] = [(); 2].map(|()| rng.random_range(0..=4) + rng.random_range(0..=4));
            let mut points: Vec<Point> = (0..49).map(|index| Point::new(left + index % 7, top + index / 7)).collect();
            points.shuffle(rng);
            let mut position = Position::new(variant, board, Color::Black, evaluation);
            for point in &points[..rng.random_range(2..=7)] {
                position.place((*point).into());
            }
            if self.judge(&position, rng).score.abs() < LOPSIDED {
                return position;
            }
        }
    }

    fn play(&self, variant: Variant, evaluation: &Evaluation, rng: &mut StdRng) -> Vec<Sample> {
        let mut position = self.opening(variant, evaluation, rng);
        // Each turn's chance by its search, whether the game went on with the move that the search chose, and its sample.
        let mut line = Vec::new();
        while line.len() < LONGEST_GAME {
            if let Situation::MustBlock(cell) = position.situation() {
                line.push((None, true, None));
                position.place(cell);
                continue;
            }
            let verdict = self.judge(&position, rng);
            let Some(best) = verdict.best.point().map(Cell::from) else { break };
            let is_over = score::is_proved(verdict.score);
            let cell = if !is_over && rng.random_bool(EXPLORATION) { explore(&mut position, rng) } else { None };
            let cell = cell.unwrap_or(best);
            let is_open = matches!(position.situation(), Situation::Open);
            let lesson = (!score::is_loss(verdict.score)).then_some(best);
            let sample = is_open.then(|| Sample::new(variant, &position, lesson));
            line.push((Some(logistic(verdict.score as f32 / ODDS_SCALE)), cell == best, sample));
            if is_over {
                break;
            }
            position.place(cell);
        }
        let mut samples = Vec::new();
        let mut next: Option<f32> = None;
        for (own, followed, sample) in line.into_iter().rev() {
            let later = if followed { next.map(|chance| 1.0 - chance) } else { None };
            next = match (own, later) {
                (Some(own), Some(later)) => Some(own + HINDSIGHT * (later - own)),
                _ => own.or(later),
            };
            samples.extend(sample.zip(next).map(|(sample, chance)| sample.with_chance(chance)));
        }
        samples
    }
}

/// Any plausible move.
fn explore(position: &mut Position, rng: &mut StdRng) -> Option<Cell> {
    let cells = position.blocks().unwrap_or(position.near());
    let mut cells: Vec<Cell> = cells.into_iter().filter(|cell| position.allows(*cell)).collect();
    cells.sort_by_key(|cell| -position.appeal(*cell));
    cells.truncate(EXPLORED_MOVES);
    cells.choose(rng).copied()
}
