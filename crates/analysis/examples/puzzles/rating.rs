//! Rates a puzzle by how the computer's five levels fare with it.

use std::collections::HashMap;

use rand::rngs::StdRng;
use visavis_analysis::puzzles::{Attempt, Puzzle};
use visavis_bots::{Level, Limit, analyze, choose};
use visavis_i18n::Words;
use visavis_rules::{Game, Move};

/// For a puzzle that every level always solves.
const EASIEST: f64 = 600.0;
/// What a level adds if it never solves the puzzle.
const PER_LEVEL: f64 = 360.0;
/// Of each level, at each move that is asked for.
const TRIES: [u32; 5] = [24, 16, 10, 5, 5];
/// Level 5 hardly varies and would solve everything in time. It has this many nodes, and three times more in each try.
const FIRST_NODES: u64 = 60;

pub fn rate(puzzle: &Puzzle, rng: &mut StdRng) -> u16 {
    let mut chances = [1.0; Level::ALL.len()];
    let mut attempt = Attempt::new(puzzle);
    while let Some(&right) = attempt.rest_of_solution().first() {
        let mut accepted = HashMap::new();
        for ((level, tries), chance) in Level::ALL.into_iter().zip(TRIES).zip(&mut chances) {
            if *chance > 0.0 {
                let moves = (0..tries).filter_map(|index| try_move(attempt.game(), level, index, rng));
                let hits = moves.filter(|mv| *accepted.entry(*mv).or_insert_with(|| attempt.accepts(*mv))).count();
                *chance *= hits as f64 / f64::from(tries);
            }
        }
        attempt.answer(right, Words::for_languages(["en"]));
    }
    chances.iter().fold(EASIEST, |rating, chance| rating + PER_LEVEL * (1.0 - chance)).round() as u16
}

fn try_move(game: &Game, level: Level, index: u32, rng: &mut StdRng) -> Option<Move> {
    if level == Level::BEST {
        let limit = Limit::none().with_nodes(FIRST_NODES * 3u64.pow(index));
        return analyze(game, &limit).map(|analysis| analysis.best);
    }
    choose(game, level, &Limit::none(), rng)
}
