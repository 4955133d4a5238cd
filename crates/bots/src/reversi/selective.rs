//! The midgame search at full strength. Beyond what `midgame` does, it looks less deep at moves that look bad.

use super::{
    deepening::{Searched, Verdict},
    evaluation::{DISC, Score, WIPEOUT},
    midgame::{ANY_SCORE, Window},
    ordering::MoveQueue,
    position::Position,
    search::{Search, Stopped},
    square::Square,
    table::Entry,
};

/// How far from the last score the next is first looked for.
const ASPIRATION: Score = 2 * DISC;
/// By how much a score must miss to be believed, apart from what the depth adds: that of a move when the moves were
/// sorted, that of the evaluation, and that of a shallow search.
const SORTING_MARGIN: Score = DISC / 2;
const EVALUATION_MARGIN: Score = 11 * DISC / 4;
const SEARCH_MARGIN: Score = 13 * DISC / 4;

/// How many plies shallower the first look at a move of that rank is.
fn reduction(depth: u32, rank: u32) -> u32 {
    ((rank + 1).ilog2() * (depth + 4) / 12).min(depth - 2)
}

impl Search<'_> {
    /// Like `search_to_depth`, from the verdict of a shallower search.
    pub(super) fn deepen_selectively(
        &mut self,
        position: Position,
        depth: u32,
        verdict: &mut Verdict,
    ) -> Result<(), Stopped> {
        let next = position.after(verdict.best);
        let mut width = ASPIRATION;
        loop {
            let (alpha, beta) = ((verdict.score - width).max(ANY_SCORE.0), (verdict.score + width).min(ANY_SCORE.1));
            verdict.score = -self.probe(next, (-beta, -alpha), depth - 1)?;
            if alpha < verdict.score && verdict.score < beta {
                break;
            }
            width *= 2;
        }
        let mut queue = MoveQueue::new();
        self.add_best_first(&mut queue, position, position.moves() & !verdict.best.bit(), depth / 4, 0)?;
        for (rank, square) in (0..).zip(queue) {
            let next = position.after(square);
            if self.beats(next, verdict.score, depth - 1, reduction(depth, rank / 2))? > verdict.score {
                // It is the better move, even if there is no time to learn by how much.
                verdict.best = square;
                let score = -self.probe(next, (ANY_SCORE.0, -verdict.score), depth - 1)?;
                verdict.score = verdict.score.max(score);
            }
        }
        verdict.searched = Searched::Depth(depth);
        Ok(())
    }

    /// A bound that tells whether the move to `next` beats `alpha`. It looks fully only if a brief look says so.
    fn beats(&mut self, next: Position, alpha: Score, depth: u32, reduction: u32) -> Result<Score, Stopped> {
        let window = (-alpha - 1, -alpha);
        let score = -self.probe(next, window, depth - reduction)?;
        if score > alpha && reduction > 0 { Ok(-self.probe(next, window, depth)?) } else { Ok(score) }
    }

    /// Like `estimate`.
    fn probe(&mut self, position: Position, window: Window, depth: u32) -> Result<Score, Stopped> {
        if depth <= 1 {
            return self.estimate(position, window, depth);
        }
        self.count_node()?;
        let (alpha, beta) = window;
        let moves = position.moves();
        if moves == 0 {
            return Ok(match position.after_pass().moves() {
                0 => position.final_margin() * DISC,
                _ => -self.probe(position.after_pass(), (-beta, -alpha), depth)?,
            });
        }
        let key = position.hash();
        let known = self.table.get(key);
        if let Some(score) = known.and_then(|entry| entry.settles(window, depth as u8)) {
            return Ok(score);
        }
        if beta == alpha + 1
            && let Some(score) = self.foregone(position, alpha, depth)?
        {
            return Ok(score);
        }
        let (score, best) = self.probe_moves(position, moves, known.map(|entry| entry.best), window, depth)?;
        self.table.put(key, Entry::new(score, window, best, depth as u8, depth as u8 + 6));
        Ok(score)
    }

    /// A bound, if the evaluation or else a shallow search is so far from `alpha` that a deep one would hardly cross it.
    fn foregone(&mut self, position: Position, alpha: Score, depth: u32) -> Result<Option<Score>, Stopped> {
        let margin = SEARCH_MARGIN + depth as Score * DISC / 8;
        if alpha.abs() + margin + 1 >= WIPEOUT {
            return Ok(None);
        }
        let lead = self.evaluation.score(position) - alpha;
        let bound = alpha + Score::from(lead > 0);
        if lead.abs() >= EVALUATION_MARGIN + depth as Score * DISC * 5 / 4 {
            return Ok(Some(bound));
        }
        if depth < 3 || lead.abs() < DISC {
            return Ok(None);
        }
        // Scores swing with who moved last, so both depths are odd or both even.
        let shallow = depth / 4 * 2 + depth % 2;
        let target = alpha + lead.signum() * margin;
        let is_above = self.probe(position, (target, target + 1), shallow)? > target;
        Ok((is_above == (lead > 0)).then_some(bound))
    }

    fn probe_moves(
        &mut self,
        position: Position,
        moves: u64,
        hint: Option<Square>,
        (mut alpha, beta): Window,
        depth: u32,
    ) -> Result<(Score, Square), Stopped> {
        let mut best = (ANY_SCORE.0, Square::first_of(moves));
        let hinted = hint.map_or(0, Square::bit) & moves;
        let mut queue = MoveQueue::new();
        let mut rank = 0;
        // The others are not even sorted if the hinted move is good enough.
        for group in [hinted, moves & !hinted] {
            if group.is_power_of_two() {
                queue.push(Square::first_of(group), 0);
            } else if group != 0 {
                self.add_best_first(&mut queue, position, group, depth.saturating_sub(5) / 3, 0)?;
            }
            while let Some((square, cost)) = queue.pop() {
                // A lone move has no cost to go by. Leaving moves out must not make a wipeout look proved.
                let may_stop = rank > 0 && !group.is_power_of_two() && alpha > -WIPEOUT;
                if may_stop && alpha + cost >= SORTING_MARGIN + depth as Score * DISC {
                    return Ok((alpha, best.1));
                }
                let next = position.after(square);
                let mut score = alpha + 1;
                if rank > 0 {
                    score = self.beats(next, alpha, depth - 1, reduction(depth, rank))?;
                }
                if rank == 0 || (alpha < score && score < beta) {
                    score = -self.probe(next, (-beta, -alpha), depth - 1)?;
                }
                if score >= beta {
                    return Ok((score, square));
                }
                if score > best.0 {
                    best = (score, square);
                }
                alpha = alpha.max(score);
                rank += 1;
            }
        }
        Ok(best)
    }
}
