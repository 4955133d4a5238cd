//! The Reversi opponent: a trained pattern evaluation, a selective midgame search and an exact endgame solver.

#[cfg(target_arch = "x86_64")]
mod avx2;
mod deepening;
mod endgame;
mod ending;
mod evaluation;
mod instructions;
mod last_moves;
mod levels;
mod midgame;
mod ordering;
mod patterns;
mod position;
mod question;
mod search;
mod selective;
mod shallow;
mod square;
mod stability;
mod table;
mod team;
#[cfg(test)]
mod tests;
mod training;

use rand::rngs::StdRng;
pub use training::train;
use visavis_rules::{Game, Move};

use self::{deepening::Verdict, evaluation::DISC, position::Position, square::Square};
use crate::{Analysis, Level, Limit};

pub(crate) fn choose(game: &Game, level: Level, limit: &Limit, rng: &mut StdRng) -> Option<Move> {
    levels::choose(Position::of(game)?, level, limit, rng).map(Move::from)
}

pub(crate) fn analyze(game: &Game, limit: &Limit) -> Option<Analysis> {
    let position = Position::of(game)?;
    Some(analysis(position, think(position, limit)))
}

pub(crate) fn solve(game: &Game, limit: &Limit) -> Option<Analysis> {
    let position = Position::of(game)?;
    let verdict = think(position, limit);
    verdict.is_exact().then(|| analysis(position, verdict))
}

pub(crate) fn analyze_to_depth(game: &Game, depth: u32, limit: &Limit) -> Option<Analysis> {
    let position = Position::of(game)?;
    let table = table::Table::new(1024, limit);
    let mut search = search::Search::new(&evaluation::TRAINED, &table, limit);
    let mut verdict = Verdict::unsearched(Square::first_of(position.moves()));
    for depth in 1..=depth {
        if depth < deepening::SELECTIVE_FROM {
            search.search_to_depth(position, depth, &mut verdict).ok()?;
        } else {
            search.deepen_selectively(position, depth, &mut verdict).ok()?;
        }
    }
    Some(analysis(position, verdict))
}

fn think(position: Position, limit: &Limit) -> Verdict {
    deepening::think(position, Square::first_of(position.moves()), limit)
}

fn analysis(position: Position, verdict: Verdict) -> Analysis {
    // The lead in discs that is worth 73%, by the example `calibrate`.
    // The more of the game is left, the less a lead means.
    let spread = if verdict.is_exact() || verdict.proved_win { 0.4 } else { 1.3 + position.empties() as f32 / 15.0 };
    let lead = verdict.score as f32 / DISC as f32;
    Analysis {
        best: verdict.best.into(),
        score: verdict.discs(),
        chance: 1.0 / (1.0 + (-lead / spread).exp()),
        forced_win: verdict.proved_win,
        is_exact: verdict.is_exact(),
    }
}
