//! TicTacToe, small enough to search to its end.

use std::collections::HashMap;

use rand::{RngExt, rngs::StdRng, seq::SliceRandom};
use visavis_rules::{Board, Color, Game, Move, Point};

use crate::{Analysis, Level, StoneEffect};

pub(crate) const CELLS: u8 = 9;

pub(crate) fn choose(game: &Game, level: Level, rng: &mut StdRng) -> Option<Move> {
    // One ply sees a win of one's own, two the opponent's threat, and four a fork. The weak often do not look.
    let (attentive, usual, careless) = match level.number() {
        1 => (0.3, 2, 1),
        2 => (0.7, 2, 1),
        3 => (0.3, 4, 2),
        4 => (0.9, 4, 2),
        _ => (1.0, CELLS, CELLS),
    };
    let (mut moves, plies) = (game.legal_moves(), if rng.random_bool(attentive) { usual } else { careless });
    moves.shuffle(rng);
    best(game, moves, plies, &mut HashMap::new()).map(|(mv, _)| mv)
}

pub(crate) fn analyze(game: &Game) -> Option<Analysis> {
    let (best, score) = best(game, game.legal_moves(), CELLS, &mut HashMap::new())?;
    Some(Analysis { best, score, chance: 0.5 + 0.5 * score.signum() as f32, forced_win: score > 0, is_exact: true })
}

pub(crate) fn stone_effect(board: &Board, point: Point, color: Color) -> StoneEffect {
    let rows: [[Point; 3]; 4] = [
        [0, 1, 2].map(|step| Point::new(step, point.row)),
        [0, 1, 2].map(|step| Point::new(point.column, step)),
        [0, 1, 2].map(|step| Point::new(step, step)),
        [0, 1, 2].map(|step| Point::new(step, 2 - step)),
    ];
    let mut effect = StoneEffect::default();
    for row in rows.iter().filter(|row| row.contains(&point)) {
        let count = |color| row.iter().filter(|cell| board.get(**cell) == Some(color)).count();
        match (count(color), count(!color)) {
            (2, 0) => effect.wins = true,
            (1, 0) => effect.fours += 1,
            (0, 0) => effect.twos += 1,
            _ => {}
        }
    }
    effect
}

/// A sooner win scores more. A position always has the same number of plies left, so `known` needs no depth.
fn best(game: &Game, moves: Vec<Move>, plies: u8, known: &mut HashMap<[u8; 32], i32>) -> Option<(Move, i32)> {
    let scored = moves.into_iter().filter_map(|mv| {
        let mut next = game.clone();
        next.play(mv).ok()?;
        let score = match (next.outcome(), known.get(&next.hash())) {
            (Some(outcome), _) => outcome.winner.map_or(0, |_| plies.into()),
            (None, Some(score)) => *score,
            (None, None) if plies <= 1 => 0,
            (None, None) => -best(&next, next.legal_moves(), plies - 1, known)?.1,
        };
        known.insert(next.hash(), score);
        Some((mv, score))
    });
    scored.max_by_key(|(_, score)| *score)
}

#[cfg(test)]
mod tests {
    use rand::SeedableRng;
    use visavis_rules::Variant;

    use super::*;

    /// Whether the other side can beat the bot by any line of play.
    fn can_be_beaten(game: &Game, bot: Color, level: Level, rng: &mut StdRng) -> bool {
        let moves = match game.to_move() {
            None => return game.outcome().unwrap().winner == Some(!bot),
            Some(color) if color == bot => vec![choose(game, level, rng).unwrap()],
            Some(_) => game.legal_moves(),
        };
        moves.into_iter().any(|mv| {
            let mut next = game.clone();
            next.play(mv).unwrap();
            can_be_beaten(&next, bot, level, rng)
        })
    }

    #[test]
    fn the_best_level_never_loses_and_the_weakest_does() {
        let (game, mut rng) = (Game::new(Variant::TicTacToe).unwrap(), StdRng::seed_from_u64(1));
        for color in Color::BOTH {
            assert!(!can_be_beaten(&game, color, Level::BEST, &mut rng));
            assert!(can_be_beaten(&game, color, Level::ALL[0], &mut rng));
        }
        assert_eq!(analyze(&game).unwrap().score, 0);
    }
}
