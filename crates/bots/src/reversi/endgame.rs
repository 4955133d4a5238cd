//! Null-window search to the end of the game, in whole discs.

use super::{
    evaluation::{DISC, Score},
    last_moves::{self, odd_quadrants},
    midgame::Forecast,
    ordering::MoveQueue,
    position::Position,
    search::{Search, Stopped},
    square::{Square, squares},
    stability::stable_opponents,
    table::Entry,
};

// From how many empty squares each technique saves more than it costs.
const TABLE_FROM: u32 = 9;
const FORECAST_FROM: u32 = 10;
const EVALUATION_FROM: u32 = 12;
const LOOK_UP_MOVES_FROM: u32 = 12;
const TEAM_FROM: u32 = 13;

/// In ordering moves, leaving the opponent one reply fewer is worth this much of the score.
const HASTE: Score = 5 * DISC / 2;

const BELOW_ANY_MARGIN: i32 = -65;

/// How unlikely a line must look to be left out.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Certainty {
    Likely,
    VeryLikely,
    Exact,
}

impl Certainty {
    /// By how much a shallow search must miss to be believed.
    fn margin(self) -> Option<Score> {
        match self {
            Self::Likely => Some(7 * DISC / 2),
            Self::VeryLikely => Some(7 * DISC),
            Self::Exact => None,
        }
    }
}

/// A position, with what is cheaper to update than to count.
#[derive(Clone, Copy)]
pub(super) struct Ending {
    position: Position,
    empties: u32,
    odd_quadrants: u64,
}

impl Ending {
    pub(super) fn new(position: Position) -> Self {
        Self { position, empties: position.empties(), odd_quadrants: odd_quadrants(position) }
    }

    #[inline(always)]
    fn after(self, square: Square) -> Self {
        Self {
            position: self.position.after(square),
            empties: self.empties - 1,
            odd_quadrants: self.odd_quadrants ^ square.quadrant(),
        }
    }

    /// Not the midgame's key, whose entries count in other units.
    fn key(self) -> u64 {
        !self.position.hash()
    }

    /// An upper bound of at most `alpha`, if the opponent's stable discs give one.
    #[inline(always)]
    fn stability_bound(self, alpha: i32) -> Option<i32> {
        let bound = |lost: u64| 64 - 2 * lost.count_ones() as i32;
        let promising = bound(self.position.other) + 2 * self.empties as i32 <= alpha;
        promising.then(|| bound(stable_opponents(self.position))).filter(|bound| *bound <= alpha)
    }
}

impl Search<'_> {
    /// A lower bound above `alpha` on the final margin, or else an upper bound of at most `alpha`.
    #[inline(always)]
    pub(super) fn test(&mut self, ending: Ending, alpha: i32, certainty: Certainty) -> Result<i32, Stopped> {
        if ending.empties <= last_moves::MOST_EMPTIES {
            Ok(last_moves::test(ending.position, alpha, ending.empties, ending.odd_quadrants))
        } else if ending.empties < TABLE_FROM {
            Ok(test_shallow(ending, alpha))
        } else {
            self.test_deep(ending, alpha, if ending.empties < FORECAST_FROM { Certainty::Exact } else { certainty })
        }
    }

    /// The same with the move that gives the bound. There must be a move; `hint` is tried first.
    pub(super) fn test_moves(
        &mut self,
        ending: Ending,
        moves: u64,
        hint: Option<Square>,
        alpha: i32,
        certainty: Certainty,
    ) -> Result<(i32, Square), Stopped> {
        let mut best = (BELOW_ANY_MARGIN, Square::first_of(moves));
        let team = if ending.empties >= TEAM_FROM { self.team } else { None };
        let hinted = hint.map_or(0, Square::bit) & moves;
        let mut postponed = 0;
        let mut queue = MoveQueue::new();
        // The others are not even sorted if the hinted move is good enough.
        for group in [hinted, moves & !hinted] {
            self.add_in_order(&mut queue, ending, group)?;
            while let Some(square) = queue.next() {
                let next = ending.after(square);
                if let Some(team) = team {
                    // The first move most often settles the test, so all threads help with that one.
                    if best.0 > BELOW_ANY_MARGIN && postponed & square.bit() == 0 && team.is_busy_with(next.key()) {
                        postponed |= square.bit();
                        queue.push(square, i16::MAX.into());
                        continue;
                    }
                    team.enter(next.key());
                }
                let margin = -self.test(next, -alpha - 1, certainty)?;
                if let Some(team) = team {
                    team.leave(next.key());
                }
                if margin > alpha {
                    return Ok((margin, square));
                }
                if margin > best.0 {
                    best = (margin, square);
                }
            }
        }
        Ok(best)
    }

    fn test_deep(&mut self, ending: Ending, alpha: i32, certainty: Certainty) -> Result<i32, Stopped> {
        self.count_node()?;
        let Ending { position, empties, .. } = ending;
        if let Some(bound) = ending.stability_bound(alpha) {
            return Ok(bound);
        }
        let (key, window) = (ending.key(), (alpha, alpha + 1));
        let known = self.table.get(key);
        let moves = position.moves();
        if moves == 0 {
            return Ok(match position.after_pass().moves() {
                0 => position.final_margin(),
                _ => -self.test_deep(Ending { position: position.after_pass(), ..ending }, -alpha - 1, certainty)?,
            });
        }
        if let Some(bound) = known.and_then(|entry| entry.settles(window, certainty as u8)) {
            return Ok(bound);
        }
        if empties >= LOOK_UP_MOVES_FROM
            && let Some(bound) = self.known_refutation(ending, moves, alpha, certainty)
        {
            return Ok(bound);
        }
        if let Some(margin) = certainty.margin() {
            // Margins are even, so the question is on which side of an odd number this one lies.
            let divide = alpha | 1;
            match self.forecast(position, divide * DISC, margin, empties.saturating_sub(8) / 6 * 2 + empties % 2)? {
                Forecast::Above => return Ok(divide + 1),
                Forecast::Below => return Ok(divide - 1),
                Forecast::Unclear => {}
            }
        }
        let hint = known.map(|entry| entry.best);
        let (bound, best) = self.test_moves(ending, moves, hint, alpha, certainty)?;
        self.table.put(key, Entry::new(bound, window, best, certainty as u8, empties as u8));
        Ok(bound)
    }

    /// A lower bound above `alpha`, if the table already has one for any of the moves.
    fn known_refutation(&self, ending: Ending, moves: u64, alpha: i32, certainty: Certainty) -> Option<i32> {
        squares(moves).find_map(|square| {
            let entry = self.table.get(ending.after(square).key())?;
            (entry.thoroughness >= certainty as u8 && -entry.upper > alpha).then_some(-entry.upper)
        })
    }

    fn add_in_order(&mut self, queue: &mut MoveQueue, ending: Ending, moves: u64) -> Result<(), Stopped> {
        if moves.is_power_of_two() {
            queue.push(Square::first_of(moves), 0);
        } else if ending.empties < EVALUATION_FROM {
            queue.add_fastest_first(ending.position, moves, ending.odd_quadrants);
        } else {
            let depth = (ending.empties - EVALUATION_FROM) / 3;
            self.add_best_first(queue, ending.position, moves, depth, HASTE)?;
        }
        Ok(())
    }
}

/// Too near the end for the table, or to need stopping.
fn test_shallow(ending: Ending, alpha: i32) -> i32 {
    if let Some(bound) = ending.stability_bound(alpha) {
        return bound;
    }
    let position = ending.position;
    let moves = position.moves();
    if moves == 0 {
        return match position.after_pass().moves() {
            0 => position.final_margin(),
            _ => -test_shallow(Ending { position: position.after_pass(), ..ending }, -alpha - 1),
        };
    }
    let mut queue = MoveQueue::new();
    if moves.is_power_of_two() {
        queue.push(Square::first_of(moves), 0);
    } else {
        queue.add_fastest_first(position, moves, ending.odd_quadrants);
    }
    let mut best = BELOW_ANY_MARGIN;
    for square in &mut queue {
        let next = ending.after(square);
        let margin = if next.empties == last_moves::MOST_EMPTIES {
            -last_moves::test(next.position, -alpha - 1, last_moves::MOST_EMPTIES, next.odd_quadrants)
        } else {
            -test_shallow(next, -alpha - 1)
        };
        best = best.max(margin);
        if best > alpha {
            break;
        }
    }
    best
}
