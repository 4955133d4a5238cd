//! The games that puzzles are taken from. Weak players play them, because a puzzle needs a mistake before it.

use std::error::Error;

use rand::{RngExt, rngs::StdRng, seq::IndexedRandom};
use visavis_bots::{Level, Limit, Referee, blocks, choose, stone_effect};
use visavis_rules::{Game, Kind, Move, Opening, Options, Point, Variant};

const CENTER: Point = Point::new(7, 7);
/// A fuller board is hard to read, and takes more bytes.
const MOST_STONES: usize = 56;
/// A patient player picks among so many likely moves.
const CHOICES: usize = 6;
/// Each endgame begins with one of these numbers of empty squares.
pub const EMPTIES: std::ops::RangeInclusive<usize> = 2..=17;

/// The positions of one game that may become puzzles, in order.
pub fn play(kind: Kind, rng: &mut StdRng) -> Result<Vec<Game>, Box<dyn Error>> {
    if kind == Kind::Reversi { play_reversi(rng) } else { play_rows(kind, rng) }
}

fn play_reversi(rng: &mut StdRng) -> Result<Vec<Game>, Box<dyn Error>> {
    let mut game = Game::new(Variant::Reversi)?;
    let (mut positions, endgame) = (Vec::new(), 60 - rng.random_range(EMPTIES));
    for index in 0..=60 - EMPTIES.start() {
        let mv = if index < 6 { game.legal_moves().choose(rng).copied() } else { computer_move(&game, 3, rng) };
        let Some(mv) = mv else { break };
        if index >= endgame {
            positions.push(game.clone());
        }
        game.play(mv)?;
    }
    Ok(positions)
}

fn play_rows(kind: Kind, rng: &mut StdRng) -> Result<Vec<Game>, Box<dyn Error>> {
    let mut game = Game::new(Variant::new(kind, Options { opening: Some(Opening::Free), ..Options::default() })?)?;
    let mut positions = Vec::new();
    let is_patient = rng.random_bool(0.8);
    for index in 0..MOST_STONES {
        let mv = if index < 4 {
            let mut moves = game.legal_moves();
            moves.retain(|mv| mv.point().is_some_and(|point| point.distance(CENTER) <= 2));
            moves.choose(rng).copied()
        } else if is_patient {
            positions.extend(after_threes(&game));
            patient_move(&game, rng)
        } else {
            computer_move(&game, if rng.random_bool(0.8) { 1 } else { 2 }, rng)
        };
        let Some(mv) = mv else { break };
        game.play(mv)?;
        positions.push(game.clone());
    }
    Ok(positions)
}

/// Blocks what it must, and otherwise builds without ever striking. So both sides come to have an attack in hand.
fn patient_move(game: &Game, rng: &mut StdRng) -> Option<Move> {
    if let Some(point) = blocks(game).choose(rng) {
        return Some(Move::Place(*point));
    }
    let mover = game.to_move()?;
    let is_mild = |mv: &Move| {
        mv.point().map(|point| stone_effect(game, point, mover)).is_some_and(|made| made.fours == 0 && made.threes < 2)
    };
    let moves: Vec<Move> = Referee::new(game, 0)?.moves().into_iter().filter(is_mild).take(CHOICES).collect();
    moves.choose(rng).copied()
}

/// The positions in which the mover has struck with a three instead, perhaps a move too late.
fn after_threes(game: &Game) -> Vec<Game> {
    let (Some(mut referee), Some(mover)) = (Referee::new(game, 0), game.to_move()) else { return Vec::new() };
    let mut positions = Vec::new();
    for point in referee.moves().into_iter().take(CHOICES).filter_map(Move::point) {
        let (made, mut next) = (stone_effect(game, point, mover), game.clone());
        if made.threes > 0 && made.fours == 0 && next.play(Move::Place(point)).is_ok() {
            positions.push(next);
        }
    }
    positions
}

fn computer_move(game: &Game, level: u8, rng: &mut StdRng) -> Option<Move> {
    choose(game, Level::new(level)?, &Limit::none(), rng)
}
