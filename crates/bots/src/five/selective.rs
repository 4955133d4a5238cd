//! The nodes of alpha-beta at full strength. It trusts the trained estimate and appeal to leave out more, but like
//! the plain search it proves a loss only by trying every move.

use super::{
    alpha_beta::{DEEPEST, PLY, settles},
    cell::{Cell, CellSet},
    score::{self, Score},
    searcher::{Searched, Searcher},
    table::{Bound, Entry},
};

/// The difference in appeal at which one move is e times as likely to be the best as another.
pub(super) const APPEAL_SCALE: Score = 64;
/// How much the estimate can be expected to fall, and to rise, for each unit of depth.
const FALL: Score = 50;
const RISE: Score = 80;
/// What one good move adds to that rise.
const SURPRISE: Score = 100;
/// Near the horizon, a node gives up when this many moves beyond its width have lost, and scores at most `HOPELESS`.
const PATIENCE: usize = 8;
const HOPELESS: Score = -1_500;

/// How many moves are tried, as long as one of them holds.
fn width(depth: i16) -> usize {
    (3 + 3 * depth.max(0) as usize / 2).min(30)
}

/// How much shallower the first look at a move of that rank is, whose appeal is `deficit` below the highest.
pub(super) fn reduction(depth: i16, rank: usize, deficit: Score) -> i16 {
    let for_rank = (rank + 1).ilog2() as i16 * (depth + 8) / 16;
    let for_appeal = (deficit / (2 * APPEAL_SCALE)).min(4) as i16;
    (for_rank + for_appeal).min(depth - PLY - 1).max(0)
}

impl Searcher<'_> {
    /// The situation must be open.
    pub(super) fn search_selectively(&mut self, depth: i16, alpha: Score, beta: Score) -> Searched<Score> {
        let key = self.position.key();
        let known = self.table.get(key);
        if let Some(entry) = known.filter(|entry| settles(entry, depth, alpha, beta)) {
            return Ok(entry.score);
        }
        let blocks = self.position.blocks();
        let estimate = self.position.estimate();
        let is_leaf = blocks.is_none() && depth <= 0;
        let may_prune = blocks.is_none() && beta == alpha + 1 && score::unproved(beta) == beta;
        if (is_leaf || may_prune) && estimate - FALL * Score::from(depth.max(0)) >= beta {
            return Ok(estimate);
        }
        if known.is_none()
            && let Some(win) = self.win_by_fours(self.four_depth, None)?
        {
            self.table.put(key, Entry { score: win.score, bound: Bound::AtLeast, depth, best: Some(win.cell) });
            return Ok(win.score);
        }
        let is_far_behind = may_prune && estimate + SURPRISE + RISE * Score::from(depth) <= alpha;
        if is_leaf || is_far_behind || depth <= DEEPEST {
            return Ok(estimate);
        }
        let favorite = known.and_then(|entry| entry.best);
        let (score, best) = self.search_likely_moves(blocks, favorite, depth, alpha, beta)?;
        self.table.put(key, Entry { score, bound: Bound::of(score, alpha, beta), depth, best });
        Ok(score)
    }

    fn search_likely_moves(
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
        let mut hinted = CellSet::default();
        if let Some(cell) = favorite {
            hinted.insert(cell);
        }
        // Nothing loses sooner in an open situation, and ignoring a three loses this soon.
        let (mut best_score, mut best) = (-score::win_in(4), None);
        let (mut rank, mut top_appeal) = (0, Score::MIN);
        let likely = blocks.map_or(self.position.near(), |_| cells);
        // A group is not even ranked if an earlier one settles the node.
        'groups: for group in [hinted, likely, cells] {
            let group = group & cells;
            cells = cells.without(group);
            if group.is_empty() {
                continue;
            }
            for cell in self.ranked(group) {
                let holds = !score::is_loss(best_score);
                let appeal = self.position.appeal(cell);
                top_appeal = top_appeal.max(appeal);
                let deficit = top_appeal - appeal;
                let is_unlikely = rank >= width(depth) || deficit > APPEAL_SCALE * Score::from(depth + 4) / 2;
                if holds && blocks.is_none() && is_unlikely {
                    break 'groups;
                }
                let is_counter_four = blocks.is_some_and(|blocks| !blocks.contains(cell));
                if (holds && is_counter_four && depth <= PLY) || !self.position.allows(cell) {
                    continue;
                }
                let is_hopeless = blocks.is_none() && depth <= 2 * PLY && rank >= width(depth) + PATIENCE;
                if is_hopeless && score::unproved(alpha) == alpha {
                    return Ok((alpha.min(HOPELESS), best));
                }
                let score = match best {
                    None => self.search_move(cell, next_depth, alpha, beta)?,
                    Some(_) => self.scout(cell, next_depth, reduction(depth, rank, deficit), alpha, beta)?,
                };
                rank += 1;
                if score > best_score || best.is_none() {
                    (best_score, best) = (score.max(best_score), Some(cell));
                }
                if score >= beta || score::is_win(score) {
                    break 'groups;
                }
                alpha = alpha.max(score);
            }
        }
        if score::is_loss(best_score) && blocks.is_none() && self.position.is_renju() {
            best_score = best_score.max(self.search_pass(next_depth)?);
        }
        Ok((best_score, best))
    }
}
