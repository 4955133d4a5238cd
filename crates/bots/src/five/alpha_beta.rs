//! Alpha-beta over the most appealing moves. A node drops moves only once it has one that is not proved to lose,
//! so a proved score holds against every defense, also after a quiet move.

use super::{
    cell::{Cell, CellSet},
    forcing::Situation,
    score::{self, PROVED, Score},
    searcher::{Searched, Searcher},
    table::{Bound, Entry},
};

/// Depth is counted in half plies: the answer to a three costs one, and the answer to a four nothing.
pub(super) const PLY: i16 = 2;
/// Threes are answered beyond the horizon, down to here.
pub(super) const DEEPEST: i16 = -2 * PLY;
/// How much the estimate can be expected to fall for each unit of depth.
const MARGIN: Score = 45;

/// How many moves are tried, as long as one of them holds.
fn width(depth: i16) -> usize {
    (5 + 2 * depth.max(0) as usize).min(28)
}

/// How much shallower the first look at a move of that rank is.
pub(super) fn reduction(depth: i16, rank: usize) -> i16 {
    if depth < 2 * PLY { 0 } else { ((rank + 1).ilog2() as i16 * (depth + 8) / 16).min(depth - PLY) }
}

impl Searcher<'_> {
    pub(super) fn search(&mut self, depth: i16, alpha: Score, beta: Score) -> Searched<Score> {
        self.count_node()?;
        match self.position.situation() {
            Situation::Won(win) => return Ok(win.score),
            Situation::Lost(score) => return Ok(score),
            Situation::MustBlock(cell) => return self.search_move(cell, depth, alpha, beta),
            Situation::Open if self.position.empty().is_empty() => return Ok(0),
            Situation::Open if self.is_selective => return self.search_selectively(depth, alpha, beta),
            Situation::Open => {}
        }
        let key = self.position.key();
        let known = self.table.get(key);
        if let Some(entry) = known.filter(|entry| settles(entry, depth, alpha, beta)) {
            return Ok(entry.score);
        }
        if known.is_none()
            && let Some(win) = self.win_by_fours(self.four_depth, None)?
        {
            return Ok(win.score);
        }
        let blocks = self.position.blocks();
        let estimate = self.position.estimate();
        let is_far_ahead = depth <= 4 * PLY && estimate - MARGIN * Score::from(depth) >= beta;
        if depth <= DEEPEST || (blocks.is_none() && (depth <= 0 || is_far_ahead)) {
            return Ok(estimate);
        }
        let (score, best) = self.search_moves(blocks, known.and_then(|entry| entry.best), depth, alpha, beta)?;
        self.table.put(key, Entry { score, bound: Bound::of(score, alpha, beta), depth, best });
        Ok(score)
    }

    /// Looks briefly at whether a later move beats `alpha`, and fully only if it does.
    pub(super) fn scout(
        &mut self,
        cell: Cell,
        depth: i16,
        reduction: i16,
        alpha: Score,
        beta: Score,
    ) -> Searched<Score> {
        let mut score = self.search_move(cell, depth - reduction, alpha, alpha + 1)?;
        if score > alpha && reduction > 0 {
            score = self.search_move(cell, depth, alpha, alpha + 1)?;
        }
        if score > alpha && score < beta {
            score = self.search_move(cell, depth, alpha, beta)?;
        }
        Ok(score)
    }

    pub(super) fn search_move(&mut self, cell: Cell, depth: i16, alpha: Score, beta: Score) -> Searched<Score> {
        self.after(cell, |this| this.search(depth, -beta, -alpha)).map(score::before_move)
    }

    /// What Renju's pass is worth. It can spare Black a harmful stone, but never wins: a second pass would draw.
    pub(super) fn search_pass(&mut self, depth: i16) -> Searched<Score> {
        self.position.pass();
        let reply = self.search(depth, PROVED - 1, PROVED);
        self.position.pass();
        Ok(score::before_move(reply?).min(0))
    }

    fn search_moves(
        &mut self,
        blocks: Option<CellSet>,
        favorite: Option<Cell>,
        depth: i16,
        mut alpha: Score,
        beta: Score,
    ) -> Searched<(Score, Option<Cell>)> {
        let (mut cells, next_depth) = match blocks {
            Some(blocks) => (blocks | self.position.fours(), depth - 1),
            None => (self.position.empty(), depth - PLY),
        };
        let favorite = favorite.filter(|cell| cells.contains(*cell));
        favorite.inspect(|cell| cells.remove(*cell));
        // Nothing loses sooner in an open situation, and ignoring a three loses this soon.
        let (mut best_score, mut best) = (-score::win_in(4), None);
        for (rank, cell) in favorite.into_iter().chain(self.ranked(cells)).enumerate() {
            let holds = !score::is_loss(best_score);
            let is_counter_four = blocks.is_some_and(|blocks| !blocks.contains(cell));
            if holds && blocks.is_none() && rank >= width(depth) {
                break;
            }
            if (holds && is_counter_four && depth <= PLY) || !self.position.allows(cell) {
                continue;
            }
            let score = match best {
                None => self.search_move(cell, next_depth, alpha, beta)?,
                Some(_) => self.scout(cell, next_depth, reduction(depth, rank), alpha, beta)?,
            };
            if score > best_score || best.is_none() {
                (best_score, best) = (score.max(best_score), Some(cell));
            }
            if score >= beta || score::is_win(score) {
                break;
            }
            alpha = alpha.max(score);
        }
        if score::is_loss(best_score) && blocks.is_none() && self.position.is_renju() {
            best_score = best_score.max(self.search_pass(next_depth)?);
        }
        Ok((best_score, best))
    }
}

pub(super) fn settles(entry: &Entry, depth: i16, alpha: Score, beta: Score) -> bool {
    let is_enough = match entry.bound {
        Bound::Exact => true,
        Bound::AtLeast => entry.score >= beta,
        Bound::AtMost => entry.score <= alpha,
    };
    score::is_proved(entry.score) || (entry.depth >= depth && is_enough)
}
