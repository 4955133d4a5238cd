//! The games that puzzles are taken from. The lower levels play them, because a puzzle needs a mistake before it.

use std::error::Error;

use rand::{RngExt, rngs::StdRng, seq::IndexedRandom};
use visavis_bots::{Level, Limit, choose};
use visavis_rules::{Game, Kind, Move, Opening, Options, Point, Variant};

const CENTER: Point = Point::new(7, 7);
/// A fuller board is hard to read, and takes more bytes.
const MOST_STONES: usize = 56;
/// Each endgame gives one position, with one of these numbers of empty squares.
const EMPTIES: std::ops::RangeInclusive<usize> = 2..=17;

/// The positions of one game that may become puzzles, in order.
pub fn play(kind: Kind, rng: &mut StdRng) -> Result<Vec<Game>, Box<dyn Error>> {
    if kind == Kind::Reversi { play_reversi(rng) } else { play_rows(kind, rng) }
}

fn play_reversi(rng: &mut StdRng) -> Result<Vec<Game>, Box<dyn Error>> {
    let mut game = Game::new(Variant::Reversi)?;
    for index in 0..60 - rng.random_range(EMPTIES) {
        let mv = if index < 6 { game.legal_moves().choose(rng).copied() } else { computer_move(&game, 3, rng) };
        let Some(mv) = mv else { return Ok(Vec::new()) };
        game.play(mv)?;
    }
    Ok(vec![game])
}

fn play_rows(kind: Kind, rng: &mut StdRng) -> Result<Vec<Game>, Box<dyn Error>> {
    let mut game = Game::new(Variant::new(kind, Options { opening: Some(Opening::Free), ..Options::default() })?)?;
    let mut positions = Vec::new();
    // The share of moves that level 1 makes. Its oversights leave both sides with an attack.
    let carelessness = rng.random_range(0.3..1.0);
    for index in 0..MOST_STONES {
        let mv = if index < 4 {
            let mut moves = game.legal_moves();
            moves.retain(|mv| mv.point().is_some_and(|point| point.distance(CENTER) <= 2));
            moves.choose(rng).copied()
        } else {
            computer_move(&game, if rng.random_bool(carelessness) { 1 } else { 2 }, rng)
        };
        let Some(mv) = mv else { break };
        positions.push(game.clone());
        game.play(mv)?;
    }
    Ok(positions)
}

fn computer_move(game: &Game, level: u8, rng: &mut StdRng) -> Option<Move> {
    choose(game, Level::new(level)?, &Limit::none(), rng)
}
