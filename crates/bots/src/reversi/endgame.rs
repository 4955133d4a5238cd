//! Null-window search to the end of the game, in whole discs. `shallow` takes over near the end.

use super::{
    ending::{BELOW_ANY_MARGIN, Ending},
    evaluation::{DISC, Score},
    instructions::{Instructions, with_fastest},
    midgame::{ANY_SCORE, Forecast},
    ordering::MoveQueue,
    position::Position,
    question::Question,
    search::{Search, Stopped},
    shallow,
    square::{CORNERS, EDGES, Square, squares},
};

const ROOT_EVALUATION_FROM: u32 = 12;
/// In sorting the root's moves, leaving the opponent one reply fewer is worth this much of the score.
const ROOT_HASTE: Score = 5 * DISC / 2;

/// Ten times the binary logarithm of one more than the replies, since a tree grows with their product.
const REPLY_COSTS: [i32; 20] = [0, 10, 16, 20, 23, 26, 28, 30, 32, 33, 35, 36, 37, 38, 39, 40, 41, 42, 42, 43];

/// What a step in `REPLY_COSTS` is worth beside the doubt that a move is good enough.
const HASTE: i32 = 125;
/// What a reply on an edge adds to that.
const EDGE_REPLY_COST: i32 = 60;

// Costs beyond any that sorting gives.
const FIRST: i32 = -POSTPONED;
const POSTPONED: i32 = 1 << 20;

/// How unlikely a line must look to be left out.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Certainty {
    Likely,
    VeryLikely,
    NearlySure,
    Exact,
}

impl Certainty {
    /// By how much a shallow search must miss to be believed.
    fn margin(self) -> Option<Score> {
        match self {
            Self::Likely => Some(7 * DISC / 2),
            Self::VeryLikely => Some(7 * DISC),
            Self::NearlySure => Some(10 * DISC),
            Self::Exact => None,
        }
    }

    /// Odd or even like the empty squares, since scores swing with who moved last. A wide margin needs less depth.
    fn forecast_depth(self, empties: u32) -> u32 {
        let unseen = if self < Self::NearlySure { 8 } else { 12 };
        empties.saturating_sub(unseen) / 6 * 2 + empties % 2
    }
}

impl Search<'_> {
    /// Like `test`, with the move that gives the bound. There must be a move; `hint` is tried first.
    pub(super) fn test_root(
        &mut self,
        position: Position,
        hint: Square,
        alpha: i32,
        certainty: Certainty,
    ) -> Result<(i32, Square), Stopped> {
        self.shallow.prepare();
        let ending = Ending::new(position);
        let question = Question { key: ending.key(), alpha, certainty };
        self.answer(question, ending.empties, |search| {
            // This order decides between equal moves, so the lower levels and the training depend on it.
            let (mut queue, others) = (MoveQueue::new(), position.moves() & !hint.bit());
            queue.push(hint, FIRST);
            if ending.empties < ROOT_EVALUATION_FROM {
                queue.add_fastest_first(position, others, ending.odd_quadrants);
            } else {
                search.add_best_first(&mut queue, position, others, sorting_depth(ending), ROOT_HASTE)?;
            }
            with_fastest!(|cpu| search.test_queue(cpu, ending, &mut queue, question, (BELOW_ANY_MARGIN, hint)))
        })
    }

    /// A lower bound above `alpha` on the final margin, or else an upper bound of at most `alpha`.
    #[inline(always)]
    fn test(
        &mut self,
        cpu: impl Instructions,
        ending: Ending,
        alpha: i32,
        certainty: Certainty,
    ) -> Result<i32, Stopped> {
        let moves = cpu.moves(ending.position);
        if ending.empties <= shallow::MOST_EMPTIES {
            return Ok(self.shallow.test(cpu, ending, moves, alpha));
        }
        cpu.run(
            #[inline(always)]
            move || self.test_deep(cpu, ending, moves, Question { key: ending.key(), alpha, certainty }),
        )
    }

    #[inline(always)]
    fn test_deep(
        &mut self,
        cpu: impl Instructions,
        ending: Ending,
        moves: u64,
        question: Question,
    ) -> Result<i32, Stopped> {
        self.count_node()?;
        let (Ending { position, empties, .. }, Question { key, alpha, certainty }) = (ending, question);
        if let Some(bound) = ending.stability_bound(alpha) {
            return Ok(bound);
        }
        if moves == 0 {
            return Ok(match cpu.moves(position.after_pass()) {
                0 => position.final_margin(),
                _ => -self.test(cpu, ending.after_pass(), -alpha - 1, certainty)?,
            });
        }
        let known = self.table.get(key);
        if let Some(bound) = known.and_then(|entry| question.settled_by(entry)) {
            return Ok(bound);
        }
        if let Some(margin) = certainty.margin() {
            // Margins are even, so the question is on which side of an odd number this one lies.
            let divide = alpha | 1;
            match self.forecast(position, divide * DISC, margin, certainty.forecast_depth(empties))? {
                Forecast::Above => return Ok(divide + 1),
                Forecast::Below => return Ok(divide - 1),
                Forecast::Unclear => {}
            }
        }
        if empties - 1 > shallow::MOST_EMPTIES
            && let Some(bound) = self.known_refutation(cpu, ending, moves, question)
        {
            return Ok(bound);
        }
        let hinted = known.map_or(0, |entry| entry.best.bit()) & moves;
        let (bound, _) = self.answer(
            question,
            empties,
            #[inline(always)]
            |search| search.test_moves(cpu, ending, [hinted, moves & !hinted], question),
        )?;
        Ok(bound)
    }

    /// A lower bound above `alpha`, if the table already has one for any of the moves.
    #[inline(always)]
    fn known_refutation(&self, cpu: impl Instructions, ending: Ending, moves: u64, question: Question) -> Option<i32> {
        for square in squares(moves) {
            self.table.prefetch(cpu, ending.after(cpu, square).key());
        }
        for square in squares(moves) {
            if let Some(entry) = self.table.get(ending.after(cpu, square).key())
                && entry.thoroughness >= question.certainty as u8
                && -entry.upper > question.alpha
            {
                return Some(-entry.upper);
            }
        }
        None
    }

    /// The second group of moves is not even sorted if one of the first is good enough.
    #[inline(always)]
    fn test_moves(
        &mut self,
        cpu: impl Instructions,
        ending: Ending,
        groups: [u64; 2],
        question: Question,
    ) -> Result<(i32, Square), Stopped> {
        let mut best = (BELOW_ANY_MARGIN, Square::first_of(groups[0] | groups[1]));
        let mut queue = MoveQueue::new();
        for group in groups {
            if group.is_power_of_two() {
                queue.push(Square::first_of(group), 0);
            } else if group != 0 {
                self.add_surest_first(cpu, &mut queue, ending, group, question.alpha)?;
            }
            best = self.test_queue(cpu, ending, &mut queue, question, best)?;
            if best.0 > question.alpha {
                break;
            }
        }
        Ok(best)
    }

    /// Improves on `best` until it is above `alpha` or no move is left.
    #[inline(always)]
    fn test_queue(
        &mut self,
        cpu: impl Instructions,
        ending: Ending,
        queue: &mut MoveQueue,
        Question { alpha, certainty, .. }: Question,
        mut best: (i32, Square),
    ) -> Result<(i32, Square), Stopped> {
        let team = self.team_at(ending.empties);
        while best.0 <= alpha
            && let Some((square, cost)) = queue.pop()
        {
            let next = ending.after(cpu, square);
            if let Some(team) = team {
                // The first move most often settles the test, so all threads help with that one.
                if best.0 > BELOW_ANY_MARGIN && cost != POSTPONED && team.is_busy_with(next.key()) {
                    queue.push(square, POSTPONED);
                    continue;
                }
                team.enter(next.key());
            }
            let reply = self.test(cpu, next, -alpha - 1, certainty);
            if let Some(team) = team {
                team.leave(next.key());
            }
            let margin = -reply?;
            if margin > best.0 {
                best = (margin, square);
            }
        }
        Ok(best)
    }

    /// Adds the moves by how surely they beat `alpha`, and by how small a tree should show it.
    #[inline(always)]
    fn add_surest_first(
        &mut self,
        cpu: impl Instructions,
        queue: &mut MoveQueue,
        ending: Ending,
        moves: u64,
        alpha: i32,
    ) -> Result<(), Stopped> {
        let (scorer, depth) = (self.evaluation.scorer(ending.position), sorting_depth(ending));
        for square in squares(moves) {
            let next = cpu.after(ending.position, square);
            let score = if depth == 0 { scorer.after(cpu, square) } else { self.estimate(next, ANY_SCORE, depth)? };
            // The further a move is ahead of what it needs, the less its score matters beside the replies.
            let shortfall = score + alpha * DISC;
            let doubt = 5 * score + 7 * (shortfall + 8 * DISC).max(0) + 7 * shortfall.max(0);
            let replies = cpu.moves(next);
            let on_edges = EDGE_REPLY_COST * (replies & EDGES).count_ones() as i32;
            let replies = (replies.count_ones() + (replies & CORNERS).count_ones()) as usize;
            queue.push(square, doubt + on_edges + HASTE * REPLY_COSTS[replies.min(REPLY_COSTS.len() - 1)]);
        }
        Ok(())
    }
}

/// How many plies beyond each move to look, to sort the moves.
fn sorting_depth(ending: Ending) -> u32 {
    ending.empties.saturating_sub(13) / 3
}
