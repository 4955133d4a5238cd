//! Typed moves, options, forced passes and the state hash's layout.

use visavis_rules::*;

fn played(variant: Variant, list: &str) -> Result<Game, ListError> {
    let mut game = Game::new(variant).unwrap();
    game.play_list(list).map(|()| game)
}

#[test]
fn lists_come_in_many_spellings() {
    let plain = played(Variant::Reversi, "f5 d6 c3 d3").unwrap();
    for list in ["F5D6C3D3", "1. f5 d6\r\n2.c3,d3", " 5-6, 6-4\t3-3 3-4 ", "\u{feff}f5 1... d6 c3d3"] {
        assert_eq!(played(Variant::Reversi, list).as_ref(), Ok(&plain), "{list:?}");
    }
}

#[test]
fn row_one_is_at_the_top_except_in_five_in_a_row() {
    let gomoku = Variant::new(Kind::Gomoku, Options::default()).unwrap();
    assert_eq!(Variant::TicTacToe.parse_move("1-3"), Ok(Move::Place(Point::new(2, 0))));
    assert_eq!(gomoku.parse_move("I1"), Ok(Move::Place(Point::new(8, 14))));
    for off in ["p1", "a16", "a0", "0-1", "1-999999999999"] {
        assert_eq!(gomoku.parse_move(off), Err(IllegalMove::OffBoard.into()), "{off}");
    }
}

#[test]
fn a_bad_move_is_named_with_its_number() {
    let error = played(Variant::Reversi, "f5 d6 a1").unwrap_err();
    assert_eq!(error.to_string(), "move 3 (\"a1\"): a disc must flip at least one of the other color");
}

#[test]
fn a_forced_pass_is_made_and_may_be_written_once() {
    let stones = [(0, 0, Color::Black), (1, 0, Color::White), (0, 7, Color::Black), (1, 7, Color::White)];
    let stones = stones.map(|(column, row, color)| (Point::new(column, row), color));
    let start = Game::with_stones(Variant::Reversi, &stones, Color::Black).unwrap();
    let mut game = start.clone();
    game.play_list("c1").unwrap();
    assert_eq!((game.forced_pass(), game.to_move()), (Some(Color::White), Some(Color::Black)));
    let mut written = start.clone();
    written.play_list("c1 pass c8").unwrap();
    assert_eq!(written.outcome().unwrap().score, [64, 0]);
    assert_eq!(start.clone().play_list("c1 pass pass").unwrap_err().number, 3);
    assert_eq!(start.clone().play_list("pass").unwrap_err().cause, IllegalMove::CannotPass.into());
}

#[test]
fn options_that_do_not_fit_are_refused() {
    let none = Options::default();
    for (kind, options, error) in [
        (Kind::Gomoku, Options { size: Some(8), ..none }, OptionError::SizeOutOfRange(8)),
        (Kind::Gomoku, Options { size: Some(21), ..none }, OptionError::SizeOutOfRange(21)),
        (Kind::Renju, Options { size: Some(19), ..none }, OptionError::FixedSize(Kind::Renju)),
        (Kind::Renju, Options { exact_five: true, ..none }, OptionError::ExactFive(Kind::Renju)),
        (Kind::Gomoku, Options { opening: Some(Opening::Rif), ..none }, OptionError::RenjuOpening(Opening::Rif)),
        (Kind::Dice, Options { opening: Some(Opening::Free), ..none }, OptionError::NoOpenings(Kind::Dice)),
        (Kind::Gomoku, Options { fouls: Some(Fouls::Lose), ..none }, OptionError::NoFouls(Kind::Gomoku)),
        (Kind::Reversi, Options { solo: true, ..none }, OptionError::NotSolo(Kind::Reversi)),
    ] {
        assert_eq!(Variant::new(kind, options), Err(error));
    }
}

/// The bytes are written out by hand from docs/protocol.md.
#[test]
fn the_state_hash_covers_the_documented_bytes() {
    let hash = |parts: &[&[u8]]| *blake3::hash(&[&b"visavis state 1\0"[..], &parts.concat()].concat()).as_bytes();
    let won = played(Variant::TicTacToe, "a1 a2 b1 b2 c1").unwrap();
    assert_eq!(won.hash(), hash(&[&[0, 3, 0, 0, 0, 0], &[0, 0, 1, 1], &[1, 1, 1, 2, 2, 0, 0, 0, 0]]));

    let mut cells = [0; 64];
    (cells[27], cells[28], cells[35], cells[36], cells[37]) = (2, 1, 1, 1, 1);
    assert_eq!(played(Variant::Reversi, "f5").unwrap().hash(), hash(&[&[3, 8, 0, 0, 0, 0], &[2, 0, 0, 0], &cells]));

    let rif = played(Variant::Renju { opening: Opening::Rif, fouls: Fouls::Claim }, "h8 h9 i8 black a15 b14").unwrap();
    let mut cells = [0; 225];
    (cells[112], cells[97], cells[113], cells[0]) = (1, 2, 1, 2);
    assert_eq!(rif.hash(), hash(&[&[2, 15, 0, 3, 2, 0], &[1, 3, 0, 0], &cells, &[2, 1, 0, 0, 1, 1, 1]]));

    let dice = Game::new(Variant::Dice { solo: true }).unwrap();
    assert_eq!(dice.hash(), hash(&[&[4, 0, 0, 0, 0, 1], &[1, 0, 0, 0], &[0, 0, 0, 0, 0, 0, 3, 0], &[255; 10]]));
}
