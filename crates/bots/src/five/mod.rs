//! Gomoku and Renju.
//!
//! A `position` keeps the `shape` that a stone would make on each line of each point, and its `worth`. From those,
//! `forcing` says which moves can matter. `root` runs the `prover` and then `alpha_beta` with a level's `effort`. Full
//! strength has an `evaluation` from `training`, and a `selective` search that trusts it.

mod advice;
mod alpha_beta;
mod cell;
mod crossing;
mod effort;
mod evaluation;
mod fitting;
mod forcing;
mod fouls;
mod lines;
mod novice;
mod opening;
mod position;
mod prover;
mod reasoned;
mod referee;
mod root;
mod score;
mod searcher;
mod selective;
mod settling;
mod shape;
mod side;
mod table;
#[cfg(test)]
mod tests;
mod training;
mod worth;

pub use advice::threats;
pub(crate) use advice::{blocks, shortlist, stone_effect};
use rand::{SeedableRng, rngs::StdRng};
pub use referee::{Referee, Ruling};
pub use training::train;
use visavis_rules::{Game, Move, Step};

use self::{cell::Cell, effort::Effort, opening::Opener, position::Position, root::Verdict};
use crate::{Analysis, Level, Limit};

pub(crate) fn choose(game: &Game, level: Level, limit: &Limit, rng: &mut StdRng) -> Option<Move> {
    let (five, board) = (game.five()?, game.board()?);
    let stones: Vec<Cell> = board.stones().map(|(point, _)| point.into()).collect();
    if level.number() == 1 && five.step() == Step::Play && !stones.is_empty() && !ends_game(game, Move::ClaimFoul) {
        let position = Position::new(game.variant(), board, five.next_stone(), Effort::of(level).evaluation());
        return Some(novice::choose(position, &stones, rng));
    }
    Some(decide(game, Effort::of(level), limit, rng)?.best)
}

pub(crate) fn analyze(game: &Game, limit: &Limit) -> Option<Analysis> {
    let Verdict { best, score } = decide(game, Effort::of_analysis(game, limit), limit, &mut StdRng::seed_from_u64(0))?;
    let (forced_win, is_exact) = (score::is_win(score), score::is_proved(score));
    Some(Analysis { best, score, chance: score::chance(score), forced_win, is_exact })
}

/// The score of a move that wins at once.
pub(crate) fn immediate_win() -> i32 {
    score::win_in(1)
}

fn decide(game: &Game, effort: Effort, limit: &Limit, rng: &mut StdRng) -> Option<Verdict> {
    let (five, board) = (game.five()?, game.board()?);
    if ends_game(game, Move::ClaimFoul) {
        return Some(Verdict { best: Move::ClaimFoul, score: score::win_in(0) });
    }
    if five.step() != Step::Play || board.stones().next().is_none() {
        return Opener { game, five, board, effort, limit, rng }.decide();
    }
    let position = Position::new(game.variant(), board, five.next_stone(), effort.evaluation());
    let verdict = root::think(position, effort, limit, rng);
    let takes_draw = verdict.score <= 0 && ends_game(game, Move::Pass);
    Some(if takes_draw { Verdict { best: Move::Pass, score: 0 } } else { verdict })
}

/// A game does not tell of a foul to claim or of a first pass, except by what a move does.
fn ends_game(game: &Game, mv: Move) -> bool {
    let mut next = game.clone();
    next.play(mv).is_ok() && next.outcome().is_some()
}
