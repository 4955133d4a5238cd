//! How each level picks its move. Below level 5 the clock plays no part, so they are the same on any computer.

use rand::{RngExt, rngs::StdRng, seq::IndexedRandom};

use super::{
    deepening::{Verdict, think},
    endgame::Certainty,
    evaluation::{DISC, EARLY, Score},
    midgame::ANY_SCORE,
    position::Position,
    search::Search,
    square::{Square, squares},
    table::Table,
};
use crate::{Level, Limit};

/// Level 1 opens like level 2, and plays at random from this many empty squares on. The opening seldom decides a game
/// between beginners, so they win about half.
const LOSES_THREAD: u32 = 40;

/// A player who sees only so far, and misjudges what they see.
struct Amateur {
    plies: u32,
    /// Each move's score is off by up to this much.
    misjudgment: Score,
    /// With this many empty squares or fewer, they play perfectly.
    solves: u32,
}

pub(super) fn choose(position: Position, level: Level, limit: &Limit, rng: &mut StdRng) -> Option<Square> {
    let moves: Vec<Square> = squares(position.moves()).collect();
    let any = *moves.choose(rng)?;
    let amateur = match level.number() {
        _ if moves.len() == 1 => return Some(any),
        1 if position.empties() <= LOSES_THREAD => return Some(any),
        1 | 2 => Amateur { plies: 1, misjudgment: 12 * DISC, solves: 0 },
        3 => Amateur { plies: 2, misjudgment: 4 * DISC, solves: 6 },
        4 => Amateur { plies: 5, misjudgment: DISC, solves: 12 },
        // The four first moves are mirror images.
        _ if position == Position::START => return Some(any),
        _ => return Some(think(position, any, limit).best),
    };
    Some(amateur.choose(position, any, limit, rng))
}

impl Amateur {
    fn choose(&self, position: Position, any: Square, limit: &Limit, rng: &mut StdRng) -> Square {
        let table = Table::new(64, limit);
        let mut search = Search::new(&EARLY, &table, limit);
        let judge = |square| {
            let score = -search.estimate(position.after(square), ANY_SCORE, self.plies - 1).ok()?;
            Some((square, score + rng.random_range(-self.misjudgment..=self.misjudgment)))
        };
        let favorite = squares(position.moves()).map_while(judge).max_by_key(|(_, score)| *score);
        let mut verdict = Verdict::unsearched(favorite.map_or(any, |(square, _)| square));
        if position.empties() <= self.solves {
            // If this is stopped, the verdict still holds the best move so far.
            let _ = search.search_to_end(position, Certainty::Exact, &mut verdict);
        }
        verdict.best
    }
}
