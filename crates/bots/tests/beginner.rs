//! Level 1 can be beaten by somebody who knows only the goal and the rules.

use rand::{RngExt, SeedableRng, rngs::StdRng, seq::IndexedRandom};
use visavis_bots::{Level, Limit, choose};
use visavis_rules::{Board, Color, Dice, Game, Keep, Kind, Move, Options, Point, Variant};

const GAMES: u64 = 200;

/// How often the beginner notices that the opponent lacks just one stone.
const NOTICES: f64 = 0.8;

/// Of the winning rows through `point` that the other color has not spoiled, how many stones the fullest has.
fn stones_in_line(board: &Board, point: Point, color: Color, length: i8) -> i8 {
    let mut most = 0;
    for (right, down) in [(1, 0), (0, 1), (1, 1), (1, -1)] {
        for first in 1 - length..=0 {
            let stones = (first..first + length).map(|steps| {
                let column = point.column.checked_add_signed(right * steps)?;
                let at = Point::new(column, point.row.checked_add_signed(down * steps)?);
                let is_usable = board.contains(at) && board.get(at) != Some(!color);
                is_usable.then(|| i8::from(board.get(at).is_some()))
            });
            most = most.max(stones.sum::<Option<i8>>().unwrap_or(0));
        }
    }
    most
}

/// Completes a row, mostly blocks one, and otherwise adds a stone to their own best line. Open threes go unseen.
fn place_stone(game: &Game, length: i8, rng: &mut StdRng) -> Move {
    let (board, color) = (game.board().unwrap(), game.to_move().unwrap());
    let notices = rng.random_bool(NOTICES);
    let liking = |mv: &Move| {
        let point = mv.point()?;
        let own = stones_in_line(board, point, color, length);
        let blocks = notices && stones_in_line(board, point, !color, length) == length - 1;
        let touches = board.stones().any(|(stone, owner)| owner == color && stone.distance(point) == 1);
        Some((own == length - 1, blocks, own, touches, rng.random::<u32>()))
    };
    let moves = game.legal_moves();
    moves.iter().map(liking).zip(&moves).max_by_key(|(liking, _)| *liking).map(|(_, mv)| *mv).unwrap()
}

/// Keeps the face that shows most often, and writes the row that pays most. Stops early only for a combination.
fn throw_or_write(game: &Game, dice: &Dice) -> Move {
    let Some(faces) = dice.faces() else { return Move::Roll(Keep::NONE) };
    let rows = game.legal_moves().into_iter().filter_map(|mv| if let Move::Score(row) = mv { Some(row) } else { None });
    let row = rows.rev().max_by_key(|row| row.score(faces)).unwrap();
    let face = faces.into_iter().max_by_key(|face| (faces.iter().filter(|die| *die == face).count(), *face)).unwrap();
    let keep = (0..5).filter(|die| faces[*die] == face).fold(Keep::NONE, Keep::toggled);
    if dice.throws_left() == 0 || row.score(faces) >= 20 || keep == Keep::ALL {
        return Move::Score(row);
    }
    Move::Roll(keep)
}

fn beginner(game: &Game, rng: &mut StdRng) -> Move {
    match game.variant().kind() {
        Kind::TicTacToe => place_stone(game, 3, rng),
        Kind::Gomoku | Kind::Renju => place_stone(game, 5, rng),
        Kind::Reversi => *game.legal_moves().choose(rng).unwrap(),
        Kind::Dice => throw_or_write(game, game.dice().unwrap()),
    }
}

/// The beginner starts every other game.
fn wins(kind: Kind) -> u64 {
    let mut wins = 0;
    for seed in 0..GAMES {
        let mut game = Game::new(Variant::new(kind, Options::default()).unwrap()).unwrap();
        let (color, mut rng) = (Color::BOTH[seed as usize % 2], StdRng::seed_from_u64(seed));
        while let Some(mover) = game.to_move() {
            let mv = if mover == color {
                beginner(&game, &mut rng)
            } else {
                choose(&game, Level::ALL[0], &Limit::none(), &mut rng).unwrap()
            };
            game.play(mv).unwrap();
            game.resolve_chance(&rng.random());
        }
        wins += u64::from(game.outcome().unwrap().winner == Some(color));
    }
    wins
}

#[test]
fn a_beginner_wins_a_third_of_the_games_against_level_1_but_not_nearly_all() {
    let wins: Vec<(Kind, u64)> = Kind::ALL.iter().map(|kind| (*kind, wins(*kind))).collect();
    println!("Wins in {GAMES} games: {wins:?}");
    assert!(wins.iter().all(|(_, wins)| (GAMES.div_ceil(3)..=GAMES * 4 / 5).contains(wins)), "{wins:?}");
}
