//! Principal variation search to a fixed depth, with ProbCut.

use super::{
    evaluation::{DISC, Score, WIPEOUT},
    instructions::with_fastest,
    ordering::MoveQueue,
    position::Position,
    search::{Search, Stopped},
    square::{Square, squares},
    table::Entry,
};

/// Alpha and beta: only scores strictly between them need to be exact.
pub(super) type Window = (Score, Score);

pub(super) const ANY_SCORE: Window = (-WIPEOUT - 1, WIPEOUT + 1);

/// Where a shallow search puts a position, compared to what a deep one is asked about.
pub(super) enum Forecast {
    Above,
    Below,
    Unclear,
}

impl Search<'_> {
    /// The score after `depth` plies, or a bound on it outside the window. A pass is no ply.
    #[inline]
    pub(super) fn estimate(&mut self, position: Position, window: Window, depth: u32) -> Result<Score, Stopped> {
        if depth > 0 {
            self.look_ahead(position, window, depth)
        } else if position.own == 0 || position.empty() == 0 {
            Ok(position.final_margin() * DISC)
        } else {
            Ok(self.evaluation.score(position))
        }
    }

    /// The score of a move that is expected not to beat alpha, which a null window shows more cheaply.
    pub(super) fn estimate_rival(
        &mut self,
        next: Position,
        (alpha, beta): Window,
        depth: u32,
    ) -> Result<Score, Stopped> {
        let score = -self.estimate(next, (-alpha - 1, -alpha), depth)?;
        if alpha < score && score < beta { Ok(-self.estimate(next, (-beta, -alpha), depth)?) } else { Ok(score) }
    }

    /// Whether a search to `depth` misses `target` by at least `margin`.
    pub(super) fn forecast(
        &mut self,
        position: Position,
        target: Score,
        margin: Score,
        depth: u32,
    ) -> Result<Forecast, Stopped> {
        let (low, high) = (target - margin, target + margin);
        let guess = self.evaluation.score(position);
        if guess > target && high < WIPEOUT && self.estimate(position, (high - 1, high), depth)? >= high {
            Ok(Forecast::Above)
        } else if guess < target && low > -WIPEOUT && self.estimate(position, (low, low + 1), depth)? <= low {
            Ok(Forecast::Below)
        } else {
            Ok(Forecast::Unclear)
        }
    }

    fn look_ahead(&mut self, position: Position, window: Window, depth: u32) -> Result<Score, Stopped> {
        self.count_node()?;
        let (alpha, beta) = window;
        let moves = position.moves();
        if moves == 0 {
            return Ok(match position.after_pass().moves() {
                0 => position.final_margin() * DISC,
                _ => -self.look_ahead(position.after_pass(), (-beta, -alpha), depth)?,
            });
        }
        if depth == 1 {
            return Ok(self.last_ply(position, moves, beta));
        }

        let key = position.hash();
        let known = self.table.get(key);
        if let Some(score) = known.and_then(|entry| entry.settles(window, depth as u8)) {
            return Ok(score);
        }
        if depth >= 3 && beta == alpha + 1 && -WIPEOUT < alpha && beta < WIPEOUT {
            // Scores swing with who moved last, so both depths are odd or both even.
            let shallow = depth / 4 * 2 + depth % 2;
            let margin = 3 * DISC + (depth - shallow) as Score * DISC / 4;
            match self.forecast(position, alpha, margin, shallow)? {
                Forecast::Above => return Ok(beta),
                Forecast::Below => return Ok(alpha),
                Forecast::Unclear => {}
            }
        }

        let (score, best) = self.best_estimate(position, moves, known.map(|entry| entry.best), window, depth)?;
        self.table.put(key, Entry::new(score, window, best, depth as u8, depth as u8 + 6));
        Ok(score)
    }

    fn best_estimate(
        &mut self,
        position: Position,
        moves: u64,
        hint: Option<Square>,
        (alpha, beta): Window,
        depth: u32,
    ) -> Result<(Score, Square), Stopped> {
        let mut best = None;
        let hinted = hint.map_or(0, Square::bit) & moves;
        let mut queue = MoveQueue::new();
        // The others are not even sorted if the hinted move is good enough.
        for group in [hinted, moves & !hinted] {
            if group.is_power_of_two() {
                queue.push(Square::first_of(group), 0);
            } else {
                self.add_best_first(&mut queue, position, group, depth.saturating_sub(4) / 3, 0)?;
            }
            for square in &mut queue {
                let next = position.after(square);
                let score = match best {
                    None => -self.estimate(next, (-beta, -alpha), depth - 1)?,
                    Some((score, _)) => self.estimate_rival(next, (alpha.max(score), beta), depth - 1)?,
                };
                if score >= beta {
                    return Ok((score, square));
                }
                if best.is_none_or(|(best, _)| score > best) {
                    best = Some((score, square));
                }
            }
        }
        Ok(best.expect("there is a move"))
    }

    fn last_ply(&self, position: Position, moves: u64, beta: Score) -> Score {
        with_fastest!(|cpu| {
            let mut best = -WIPEOUT;
            let scorer = self.evaluation.scorer(position);
            for square in squares(moves) {
                best = best.max(-scorer.after(cpu, square));
                if best >= beta {
                    break;
                }
            }
            best
        })
    }
}
