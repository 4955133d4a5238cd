//! Still pictures of the games, for menus and the rules. The real rules produce every position.

use visavis_rules::{Color, Face, Foul, Fouls, Game, Kind, Opening, Variant};

const SMALL: Variant = Variant::Gomoku { size: 9, exact_five: false, opening: Opening::Free };

/// Only a new game adds to these.
pub enum Picture {
    Board { game: Box<Game>, foul: Option<Foul>, hints: bool },
    Dice([Face; 5]),
}

fn played(variant: Variant, moves: &str, hints: bool) -> Option<Picture> {
    let mut game = Game::new(variant).ok()?;
    game.play_list(moves).ok()?;
    Some(Picture::Board { game: Box::new(game), foul: None, hints })
}

/// Black's last stone is the foul. It is judged on a Renju board and shown on a small one.
fn foul(black: &str, white: &str) -> Option<Picture> {
    let mut stones = Vec::new();
    for (list, color) in [(white, Color::White), (black, Color::Black)] {
        stones.extend(SMALL.parse_points(list).ok()?.into_iter().map(|point| (point, color)));
    }
    let ((point, _), before) = stones.split_last()?;
    let renju =
        Game::with_stones(Variant::Renju { opening: Opening::Free, fouls: Fouls::Lose }, before, Color::Black).ok()?;
    let foul = renju.five()?.foul_at(*point)?;
    let exact = Variant::Gomoku { size: 9, exact_five: true, opening: Opening::Free };
    Some(Picture::Board {
        game: Box::new(Game::with_stones(exact, &stones, Color::White).ok()?),
        foul: Some(foul),
        hints: false,
    })
}

fn dice(faces: [usize; 5]) -> Option<Picture> {
    Some(Picture::Dice(faces.map(|face| Face::ALL[face])))
}

/// The picture that stands for a game.
pub fn portrait(kind: Kind) -> Option<Picture> {
    match kind {
        Kind::TicTacToe => played(Variant::TicTacToe, "b2 c1 a1 b3 c3", false),
        Kind::Gomoku => played(SMALL, "e5 f6 f4 d6 e6 e4 g5 f5 d3 g6 h6 c7 e3 d4", false),
        Kind::Renju => foul("c5 d5 e6 e7 e5", "d6 f6 d4 f4"),
        Kind::Reversi => played(Variant::Reversi, "f5 d6 c3 d3 c4 f4 f6 f3 e6 e7 d7 g6 f8 c5", false),
        Kind::Dice => dice([4, 4, 5, 1, 4]),
    }
}

/// Three pictures for the rules; their captions are the messages `rules-GAME-1` to `-3`.
pub fn illustrations(kind: Kind) -> [Option<Picture>; 3] {
    let tictactoe = |moves| played(Variant::TicTacToe, moves, false);
    match kind {
        Kind::TicTacToe => [tictactoe("b2 a1"), portrait(kind), tictactoe("b2 a1 c1 a3 a2 c2 b1 b3 c3")],
        Kind::Gomoku => [
            played(SMALL, "e5 f6 e6", false),
            played(SMALL, "e5 f6 d5 e4 f5 d3 c5", false),
            played(SMALL, "e5 e4 d4 f5 f6 d6 c3 b2 g7", false),
        ],
        Kind::Renju => [
            portrait(kind),
            foul("b5 c5 d5 e6 e7 e8 e5", "a5 e9 d6 f4 f6 d4"),
            foul("b5 c5 d5 f5 g5 e5", "d6 e6 f4 c4 e3"),
        ],
        Kind::Reversi => [played(Variant::Reversi, "", true), played(Variant::Reversi, "f5", false), portrait(kind)],
        Kind::Dice => [dice([1, 2, 3, 4, 5]), dice([3, 3, 3, 0, 0]), dice([5, 5, 5, 5, 2])],
    }
}

#[test]
fn every_picture_is_a_legal_position() {
    for kind in Kind::ALL {
        assert!(portrait(*kind).is_some() && illustrations(*kind).iter().all(Option::is_some), "{kind}");
    }
}
