//! Rates a puzzle by how the computer's five levels fare with it.

use std::collections::HashMap;

use rand::rngs::StdRng;
use visavis_analysis::puzzles::Puzzle;
use visavis_bots::{Level, Limit, Referee, Ruling, analyze, choose, solve};
use visavis_rules::{Game, Move};

/// For a puzzle that every level always solves.
const EASIEST: f64 = 600.0;
/// What each level adds if it never solves the puzzle.
const WEIGHTS: [f64; 5] = [400.0, 450.0, 400.0, 300.0, 250.0];
/// Of each level, at each of the solver's moves.
const TRIES: [u32; 5] = [24, 16, 10, 5, 5];
/// Level 5 hardly varies, and would solve everything in time. Each try has four times the nodes of the one before.
const FIRST_NODES: u64 = 12;
const REFEREE_NODES: u64 = 10_000;

/// Moves that are only shown count too, since a player must foresee them.
pub fn rate(puzzle: &Puzzle, rng: &mut StdRng) -> u16 {
    let mut chances = [1.0; Level::ALL.len()];
    let mut game = puzzle.start.clone();
    for &right in &puzzle.solution {
        let mut is_right = HashMap::from([(right, true)]);
        for ((level, tries), chance) in Level::ALL.into_iter().zip(TRIES).zip(&mut chances) {
            if *chance > 0.0 && game.to_move() == puzzle.start.to_move() {
                let moves = (0..tries).filter_map(|index| try_move(&game, level, index, rng));
                let hits = moves.filter(|mv| *is_right.entry(*mv).or_insert_with(|| wins(&game, *mv))).count();
                *chance *= hits as f64 / f64::from(tries);
            }
        }
        if game.play(right).is_err() {
            break;
        }
    }
    let failures = WEIGHTS.into_iter().zip(chances).map(|(weight, chance)| weight * (1.0 - chance));
    (EASIEST + failures.sum::<f64>()).round() as u16
}

fn try_move(game: &Game, level: Level, index: u32, rng: &mut StdRng) -> Option<Move> {
    if level == Level::BEST {
        let limit = Limit::none().with_nodes(FIRST_NODES * 4u64.pow(index));
        return analyze(game, &limit).map(|analysis| analysis.best);
    }
    choose(game, level, &Limit::none(), rng)
}

fn wins(game: &Game, mv: Move) -> bool {
    if let Some(mut referee) = Referee::new(game, REFEREE_NODES) {
        return matches!(referee.rule(mv), Ruling::Wins(_));
    }
    let mut next = game.clone();
    if next.play(mv).is_err() {
        return false;
    }
    match solve(&next, &Limit::none()) {
        Some(analysis) if next.to_move() == game.to_move() => analysis.score > 0,
        Some(analysis) => analysis.score < 0,
        None => next.outcome().is_some_and(|outcome| outcome.winner == game.to_move()),
    }
}
