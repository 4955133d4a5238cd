//! Each format's habits and each limit, on small files written for these tests.

use std::fs;

use visavis_records::{
    ExportObstacle, FileError, Format, Hints, MAX_FILE_BYTES, MAX_GAMES, MAX_NESTING, MoveFault, ReadGame, ReadingNote,
    Record, RecordFault, Unsupported, WriteError, read_file, read_text, write,
};
use visavis_rules::{Color, Fouls, Game, IllegalMove, Kind, Opening, Options, Outcome, Reason, Variant};

const GOMOKU: Variant = Variant::Gomoku { size: 15, exact_five: false, opening: Opening::Free };
const RENJU: Variant = Variant::Renju { opening: Opening::Free, fouls: Fouls::Lose };
const WIPEOUT: &str = "e6f4e3f6g5d6e7f5c5";
const DOUBLE_THREE: &str = "f8 a1 g8 a3 h9 a5 h10 a7 h8";

fn entries(text: &str) -> Vec<ReadGame> {
    read_text(text, &Hints::default()).unwrap()
}

fn only(text: &str) -> Record {
    let [entry] = entries(text).try_into().unwrap();
    entry.unwrap()
}

fn problem(text: &str) -> RecordFault {
    entries(text).remove(0).unwrap_err().problem
}

fn record(variant: Variant, moves: &str) -> Record {
    let moves = moves.split_whitespace().map(|text| variant.parse_move(text).unwrap());
    Record::new(Game::new(variant).unwrap(), moves.collect())
}

fn noted(record: Record, notes: impl Into<Vec<ReadingNote>>) -> Record {
    Record { notes: notes.into(), ..record }
}

/// As it is read from a file that names no rule.
fn assumed(variant: Variant, moves: &str) -> Record {
    noted(record(variant, moves), [ReadingNote::AssumedRule { kind: variant.kind(), size: variant.size().unwrap() }])
}

fn bad_move(number: usize, text: &str, cause: impl Into<MoveFault>) -> RecordFault {
    RecordFault::BadMove { number, text: text.to_owned(), cause: cause.into() }
}

fn players(record: &Record) -> [Option<&str>; 2] {
    record.players.each_ref().map(Option::as_deref)
}

/// Opens the first of these files in a folder that holds them all.
fn open(files: &[(&str, &[u8])]) -> Result<Vec<ReadGame>, FileError> {
    let folder = tempfile::tempdir().unwrap();
    for (name, bytes) in files {
        fs::write(folder.path().join(name), bytes).unwrap();
    }
    read_file(folder.path().join(files[0].0), &Hints::default())
}

#[test]
fn a_bare_list_is_reversi_if_it_can_be_and_else_gomoku() {
    assert_eq!(only("1. F5 d6,\r\n\r\n2.C3"), record(Variant::Reversi, "f5 d6 c3"));
    assert_eq!(only("h8i9 7-10"), assumed(GOMOKU, "h8 i9 j7"));
    assert_eq!(problem("f5d6c3d3c4f5f6"), bad_move(6, "f5", IllegalMove::Occupied));
    assert_eq!(problem("h8 i9\nh8 j10"), bad_move(3, "h8", IllegalMove::Occupied));
    assert_eq!(problem("h8 {open i9"), bad_move(2, "{open", MoveFault::NotAMove));
}

#[test]
fn a_list_may_have_a_game_on_each_line() {
    let lengths = |text: &str| Vec::from_iter(entries(text).into_iter().map(|game| game.unwrap().moves.len()));
    assert_eq!(lengths(&format!("{WIPEOUT}\n\nf5d6c3d3c4")), [9, 5]);
    assert_eq!(lengths("f5d6c3d3c4\nf5f6e6f4e3"), [5, 5]);
    assert_eq!(lengths("f5d6c3d3c4\nf4f6f3e6e7"), [10]);
}

#[test]
fn hints_fill_in_the_rule_but_cannot_change_the_game_or_the_board() {
    let variant = |text, game, options| {
        let entry = read_text(text, &Hints { game, options }).unwrap().remove(0);
        entry.map(|record| record.start.variant()).map_err(|error| error.problem)
    };
    let none = Options::default();
    assert_eq!(variant("f5", Some(Kind::Renju), none), Ok(RENJU));
    assert_eq!(variant("b2", Some(Kind::TicTacToe), none), Ok(Variant::TicTacToe));
    assert_eq!(variant("(;GM[4]RU[Renju])", Some(Kind::Gomoku), none), Ok(GOMOKU));
    assert_eq!(variant("(;GM[4])", None, Options { fouls: Some(Fouls::Lose), ..none }), Ok(RENJU));
    let wrong_game = RecordFault::WrongGame { found: Kind::Reversi, wanted: Kind::Renju };
    assert_eq!(variant("(;GM[2])", Some(Kind::Renju), none), Err(wrong_game));
    let wrong_size = RecordFault::WrongSize { found: 15, wanted: 19 };
    assert_eq!(variant("(;GM[4]SZ[15])", None, Options { size: Some(19), ..none }), Err(wrong_size));
}

#[test]
fn pgn_has_tags_comments_and_results() {
    let text = "[Event \"Club\"]\n[Black \"Ada \"Ace\" L\"]\n[Result \"40-24\"]\n1. F5 {usual} D6 40-24\n\
                [Result \"0-64\"]\n1. F5 A1 2. C3\n[White \"Bo\"]\n1. C4 *";
    let [first, second, third] = entries(text).try_into().unwrap();
    let first = first.unwrap();
    assert_eq!((players(&first), first.event.as_deref()), ([Some("Ada \"Ace\" L"), None], Some("Club")));
    assert_eq!((first.moves.len(), first.outcome()), (2, None));
    let second = second.unwrap_err();
    assert_eq!(second.to_string(), "game 2: move 2 (\"A1\"): a disc must flip at least one of the other color");
    assert_eq!(players(&third.unwrap()), [None, Some("Bo")]);
}

#[test]
fn sgf_follows_the_main_line_through_other_programs_quirks() {
    let game = only("Look (;-)\n( ;gm[5]5A[aa][bb]PlayerBlack[A\\]da]RE[W+Resign];B[HH]C[a ) (;](;W[ig];)(;W[aa]))--");
    assert_eq!(game.moves, record(GOMOKU, "h8 i9").moves);
    assert_eq!(players(&game), [Some("A]da"), None]);
    assert_eq!(game.outcome(), Some(Outcome::new(Some(Color::White), Reason::Resigned)));
}

#[test]
fn tt_is_a_pass_except_on_the_largest_board() {
    assert_eq!(only("(;GM[4]RU[4];B[hh];W[tt];B[])"), record(RENJU, "h8 pass pass"));
    let large = Variant::Gomoku { size: 20, exact_five: false, opening: Opening::Free };
    assert_eq!(only("(;GM[4]SZ[20];B[tt];W[pa])"), assumed(large, "t1 p20"));
}

#[test]
fn othello_sgf_takes_both_spellings_of_a_square() {
    let expected = record(Variant::Reversi, "f5 d6");
    assert_eq!(only("(;GM[2]SZ[8]AB[e4][d5]AW[d4][e5]PL[B]B[f5];W[d6];)"), expected);
    assert_eq!(only("(;GM[2];B[fe];W[df])"), expected);
}

#[test]
fn sgf_sets_stones_before_the_first_move_only() {
    let start = only("(;GM[4]AB[aa:bc]AE[ab];W[hh])").start;
    assert_eq!((start.board().unwrap().count(Color::Black), start.to_move()), (5, Some(Color::White)));
    assert_eq!(problem("(;GM[4];B[hh];AW[aa])"), Unsupported::EditedBoard.into());
    assert_eq!(problem("(;GM[4];B[hh];B[aa];W[bb])"), bad_move(2, "aa", MoveFault::OutOfTurn(Color::Black)));
}

#[test]
fn unsupported_variants_are_named() {
    for (text, unsupported) in [
        ("(;GM[3])", Unsupported::Game("GM[3]".into())),
        ("(;GM[1]RU[Japanese])", Unsupported::Game("Go".into())),
        ("(;GM[4]RU[Caro])", Unsupported::Variant("Caro".into())),
        ("(;GM[4]RU[Renju]SZ[19])", Unsupported::BoardSize("19".into())),
        ("(;GM[Othello]TY[10];)", Unsupported::BoardSize("10".into())),
        ("(;GM[Othello]TY[8a];)", Unsupported::Variant("8a".into())),
        ("Piskvorky 20x15, 0:0, 0", Unsupported::BoardSize("20x15".into())),
        ("[Game \"dice\"]", Unsupported::Game("dice".into())),
    ] {
        assert_eq!(problem(text), unsupported.into(), "{text}");
    }
}

#[test]
fn ggf_has_set_boards_passes_and_endings() {
    let board = format!("8 O*------ O*------{} *", "-".repeat(48));
    let game = only(&format!("1 (;GM[othello]DT[951782400]TY[8r]RE[-64.00:t]BO[{board}]B[pass//1]W[C1/0.5/2];)"));
    assert_eq!((game.moves.len(), game.date.as_deref()), (1, Some("2000-02-29")));
    assert_eq!(game.outcome(), Some(Outcome::new(Some(Color::White), Reason::Time)));
}

#[test]
fn a_game_that_is_cut_off_does_not_take_the_next_with_it() {
    for cut in ["B[f5]", "B[f"] {
        let [first, second] = entries(&format!("(;GM[Othello]{cut}\n(;GM[Othello]B[f5];)")).try_into().unwrap();
        assert_eq!(first.unwrap_err().problem, RecordFault::CutOff);
        assert_eq!(second, Ok(record(Variant::Reversi, "f5")));
    }
}

#[test]
fn psq_takes_the_rule_from_the_league_and_lists_black_first() {
    let stones = "1,1,0\n1,2\n2,1,9\n2,2,9\n3,1,9\n3,2,9\n4,1,9\n4,2,9\n5,1,9";
    let game = only(&format!("Piskvorky 15x15, 11:11, 0\n{stones}\nwinner.zip\nloser.zip\n-1\n2,Renju\n"));
    assert_eq!(game.moves, record(RENJU, "a15 a14 b15 b14 c15 c14 d15 d14 e15").moves);
    assert_eq!((game.start.variant(), players(&game)), (RENJU, [Some("winner.zip"), Some("loser.zip")]));
    assert_eq!(problem("Piskvorky 15x15, 0:0, 0\n8,8,0\n9;9\n7,7,0"), bad_move(2, "9;9", MoveFault::NotAMove));
}

#[test]
fn wthor_finds_its_names_and_survives_bad_games() {
    let header = |games: u8, names: u8| vec![20, 24, 1, 1, games, 0, 0, 0, names, 0, 0xe8, 7, 8, 0, 24, 0];
    let padded = |bytes: &[u8], width| [bytes, &vec![0; width - bytes.len()]].concat();
    let game = |squares: &[u8]| padded(&[&[0, 0, 1, 0, 9, 0, 32, 32], squares].concat(), 68);
    let games = [header(3, 0), game(&[56, 64]), game(&[56, 99, 64]), vec![0; 10]].concat();
    let names = [header(0, 2), padded(b"???", 20), padded(b"Ren\xe9", 20)].concat();
    let events = [header(0, 1), padded(b"Open", 26)].concat();

    let read = open(&[("games", &games), ("wthor.jou", &names), ("Wthor.Trn", &events)]);
    let [good, bad, cut] = read.unwrap().try_into().unwrap();
    let mut expected = record(Variant::Reversi, "f5 d6");
    (expected.players[0], expected.event, expected.date) =
        (Some("René".into()), Some("Open".into()), Some("2024".into()));
    assert_eq!(good, Ok(noted(expected, [ReadingNote::SkippedResult("32-32".into())])));
    assert_eq!(bad.unwrap_err().problem, bad_move(2, "99", IllegalMove::OffBoard));
    assert_eq!(cut.unwrap_err().problem, RecordFault::CutOff);
    assert!(matches!(open(&[("WTHOR.JOU", &names)]), Err(FileError::NoGames)));
}

#[test]
fn encodings_make_no_difference() {
    let text = "(;GM[4]CA[UTF-8]PB[René]\r;B[hh])";
    let marked = format!("\u{feff}{text}");
    let utf16 = |text: &str, bytes: fn(u16) -> [u8; 2]| Vec::from_iter(text.encode_utf16().flat_map(bytes));
    for bytes in [
        marked.clone().into_bytes(),
        utf16(&marked, u16::to_le_bytes),
        utf16(&marked, u16::to_be_bytes),
        utf16(text, u16::to_le_bytes),
    ] {
        assert_eq!(open(&[("game.psq", &bytes)]).unwrap(), [Ok(only(text))]);
    }
    let mut guessed = only(text);
    guessed.notes.push(ReadingNote::AssumedEncoding("windows-1252"));
    assert_eq!(open(&[("game.psq", &Vec::from_iter(text.chars().map(|c| c as u8)))]).unwrap(), [Ok(guessed)]);
    let declared = open(&[("game.sgf", b"(;GM[4]CA[Shift_JIS]PB[\x8c\xdc])")]).unwrap().remove(0).unwrap();
    assert_eq!(players(&declared), [Some("五"), None]);
}

#[test]
fn texts_are_short_and_free_of_control_characters() {
    let game = only(&format!("(;GM[4]PB[ A\u{1b}\n\u{202e}da ]PW[{}])", "é".repeat(500)));
    assert_eq!(players(&game), [Some("A da"), Some(&*"é".repeat(100))]);
}

#[test]
fn nesting_is_read_up_to_the_limit() {
    let nested = |depth| format!("(;GM[4]{}B[hh]{})", "(;".repeat(depth), ")".repeat(depth));
    assert_eq!(only(&nested(MAX_NESTING)), assumed(GOMOKU, "h8"));
    assert_eq!(only("(;(;B[hh]))"), assumed(GOMOKU, "h8"));
    let [deep, next] = entries(&(nested(MAX_NESTING + 1) + &nested(1))).try_into().unwrap();
    assert_eq!((deep.unwrap_err().problem, next), (RecordFault::TooDeep, Ok(assumed(GOMOKU, "h8"))));
}

#[test]
fn files_without_games_or_past_a_limit_are_refused() {
    let hints = Hints::default();
    assert!(matches!(read_text(" \n", &hints), Err(FileError::NoGames)));
    assert!(matches!(read_text("Dear Ada, hello", &hints), Err(FileError::UnknownFormat)));
    assert!(matches!(read_text(&"(;GM[3])".repeat(MAX_GAMES + 1), &hints), Err(FileError::TooManyGames)));
    // It would take minutes to scan each of these games to the one bracket at the end.
    assert!(matches!(read_text(&("(;B[".repeat(MAX_GAMES + 1) + "]"), &hints), Err(FileError::TooManyGames)));
    assert_eq!(problem(&format!("(;GM[4]{})", ";B[]".repeat(5_000))), RecordFault::TooLong);
    let file = tempfile::NamedTempFile::new().unwrap();
    file.as_file().set_len(MAX_FILE_BYTES + 1).unwrap();
    assert!(matches!(read_file(file.path(), &hints), Err(FileError::TooLarge)));
    assert!(matches!(read_file(file.path().parent().unwrap(), &hints), Err(FileError::NotAFile)));
}

#[test]
fn an_opening_is_written_as_plain_stones_with_private_decisions() {
    let rif = Variant::Renju { opening: Opening::Rif, fouls: Fouls::Claim };
    let games = [record(rif, "h8 i9 j10 black a1 b2 c4 c4")];
    let sgf = write(&games, Format::Sgf).unwrap();
    assert!(sgf.ends_with("\n;B[hh];W[ig];B[jf]VM[black];W[ao]VM[b2][c4];B[cl])\n"), "{sgf}");
    assert_eq!(only(&write(&games, Format::Psq).unwrap()), record(RENJU, "h8 i9 j10 a1 c4"));
}

#[test]
fn a_claimed_foul_survives_every_format_of_renju() {
    let claim = Variant::Renju { opening: Opening::Free, fouls: Fouls::Claim };
    let games = [record(claim, &format!("{DOUBLE_THREE} claim"))];
    for format in [Format::MoveList, Format::Sgf, Format::Psq] {
        let outcome = only(&write(&games, format).unwrap()).outcome();
        assert_eq!(outcome, Some(Outcome::new(Some(Color::White), Reason::Foul)), "{format}");
    }
}

#[test]
fn a_plain_game_is_written_as_a_bare_list() {
    assert_eq!(write(&[only(WIPEOUT)], Format::MoveList).unwrap(), format!("{WIPEOUT}\n"));
    assert_eq!(Format::from_path("Games/Final.SGF"), Some(Format::Sgf));
    assert_eq!(Format::from_path("games.wtb"), None);
}

#[test]
fn what_a_format_cannot_hold_is_named() {
    let claim = Variant::Renju { opening: Opening::Free, fouls: Fouls::Claim };
    for (record, format, obstacle) in [
        (record(GOMOKU, "h8"), Format::Ggf, ExportObstacle::Game(Kind::Gomoku)),
        (record(Variant::Dice { solo: true }, "roll"), Format::MoveList, ExportObstacle::Game(Kind::Dice)),
        (record(RENJU, "h8 pass"), Format::Psq, ExportObstacle::Pass),
        (record(claim, &format!("{DOUBLE_THREE} a9")), Format::Psq, ExportObstacle::UnclaimedFoul),
        (record(GOMOKU, "h8 h8"), Format::Sgf, ExportObstacle::IllegalMove { number: 2, cause: IllegalMove::Occupied }),
    ] {
        assert_eq!(write(&[record], format), Err(WriteError::CannotHold { game: 1, format, obstacle }));
    }
    let two = [record(GOMOKU, "h8"), record(GOMOKU, "h9")];
    assert_eq!(write(&two, Format::Psq), Err(WriteError::OneGameOnly(Format::Psq)));
}
