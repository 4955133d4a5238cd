//! Searches a position ever deeper, then to the end with ever more certainty.

use std::thread;

use super::{
    endgame::Certainty,
    evaluation::{DISC, Score, TRAINED, WIPEOUT},
    midgame::ANY_SCORE,
    position::Position,
    search::{Search, Stopped},
    square::{Square, squares},
    table::Table,
    team::Team,
};
use crate::Limit;

/// The searches to the end, each with the fewest empty squares at which it pays. One orders the moves for the next.
const PASSES: [(Certainty, u32); 4] =
    [(Certainty::Likely, 16), (Certainty::VeryLikely, 25), (Certainty::NearlySure, 16), (Certainty::Exact, 0)];

/// The shallower searches look at every move alike.
pub(super) const SELECTIVE_FROM: u32 = 4;

/// The last search that was completed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Searched {
    Depth(u32),
    End(Certainty),
}

/// The best that is known so far. Searches improve it in place, so that little is lost when they are stopped.
#[derive(Clone, Copy, Debug)]
pub(super) struct Verdict {
    pub best: Square,
    pub score: Score,
    pub proved_win: bool,
    pub searched: Searched,
}

impl Verdict {
    /// To start from. Among equal moves `first` stays the best.
    pub(super) fn unsearched(first: Square) -> Self {
        Self { best: first, score: 0, proved_win: false, searched: Searched::Depth(0) }
    }

    pub(super) fn is_exact(self) -> bool {
        self.searched == Searched::End(Certainty::Exact)
    }

    pub(super) fn discs(self) -> i32 {
        (self.score + self.score.signum() * DISC / 2) / DISC
    }
}

/// At full strength, until the position is solved or the limit is reached. `first` is any legal move.
pub(super) fn think(position: Position, first: Square, limit: &Limit) -> Verdict {
    let (table, team) = (Table::new(table_kibibytes(position, limit), limit), Team::new());
    let work = || {
        let mut search = Search::new(&TRAINED, &table, limit);
        search.team = (limit.threads() > 1).then_some(&team);
        let mut verdict = Verdict::unsearched(first);
        if search.deepen(position, &mut verdict).is_ok() {
            team.finish();
        }
        verdict
    };
    thread::scope(|scope| {
        // More threads than cores would only get in each other's way, and be late to stop.
        let cores = || thread::available_parallelism().map_or(1, usize::from);
        let threads = if limit.threads() > 1 { limit.threads().min(cores()) } else { 1 };
        let helpers: Vec<_> = (1..threads).flat_map(|_| thread::Builder::new().spawn_scoped(scope, work)).collect();
        let own = work();
        let rank = |verdict: Verdict| (verdict.searched, verdict.proved_win);
        let verdicts = helpers.into_iter().flat_map(|helper| helper.join());
        verdicts.fold(own, |best, verdict| if rank(verdict) > rank(best) { verdict } else { best })
    })
}

/// No more than the search can fill, since clearing the table takes time.
fn table_kibibytes(position: Position, limit: &Limit) -> usize {
    let for_position = 16 << position.empties().saturating_sub(16).min(11);
    let for_effort = match limit.nodes() {
        Some(nodes) => 64 + u128::from(nodes) / 128,
        None => limit.time_left().map_or(u128::MAX, |time| 64 + time.as_millis() * 8),
    };
    for_effort.min(for_position) as usize
}

impl Search<'_> {
    fn deepen(&mut self, position: Position, verdict: &mut Verdict) -> Result<(), Stopped> {
        let empties = position.empties();
        // Beyond this depth a selective search to the end costs about as much, and says more.
        for depth in 1..=empties.saturating_sub(10).max(1) {
            if depth < SELECTIVE_FROM {
                self.search_to_depth(position, depth, verdict)?;
            } else {
                self.deepen_selectively(position, depth, verdict)?;
            }
            if verdict.score.abs() == WIPEOUT {
                verdict.searched = Searched::End(Certainty::Exact);
                verdict.proved_win = verdict.score > 0;
                return Ok(());
            }
        }
        for (certainty, from_empties) in PASSES {
            if empties >= from_empties {
                self.search_to_end(position, certainty, verdict)?;
            }
        }
        Ok(())
    }

    pub(super) fn search_to_depth(
        &mut self,
        position: Position,
        depth: u32,
        verdict: &mut Verdict,
    ) -> Result<(), Stopped> {
        verdict.score = -self.estimate(position.after(verdict.best), ANY_SCORE, depth - 1)?;
        for square in squares(position.moves() & !verdict.best.bit()) {
            let score = self.estimate_rival(position.after(square), (verdict.score, ANY_SCORE.1), depth - 1)?;
            if score > verdict.score {
                (verdict.best, verdict.score) = (square, score);
            }
        }
        verdict.searched = Searched::Depth(depth);
        Ok(())
    }

    /// Closes in on the final margin with null windows, starting from the score so far.
    pub(super) fn search_to_end(
        &mut self,
        position: Position,
        certainty: Certainty,
        verdict: &mut Verdict,
    ) -> Result<(), Stopped> {
        let (mut lower, mut upper) = (-64, 64);
        let mut guess = (verdict.score + DISC).div_euclid(2 * DISC) * 2;
        while lower < upper {
            let alpha = guess.clamp(lower + 2, upper) - 1;
            let (bound, square) = self.test_root(position, verdict.best, alpha, certainty)?;
            if bound > alpha {
                (lower, verdict.best) = (bound, square);
                verdict.proved_win = certainty == Certainty::Exact && lower > 0;
            } else {
                upper = bound;
            }
            guess = bound;
            verdict.score = bound * DISC;
        }
        verdict.searched = Searched::End(certainty);
        Ok(())
    }
}
