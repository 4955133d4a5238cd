//! Files that were once refused or misread, and others of their kinds.

use std::{fs, path::Path, slice};

use visavis_records::{
    FileError, Format, Hints, MAX_FILE_BYTES, MAX_GAMES, ReadGame, Record, RecordFault, Unsupported, read_file,
    read_file_with_progress, read_text, write,
};
use visavis_rules::{
    Color::{self, Black, White},
    Fouls, Kind, Move, Opening, Outcome, Reason, Variant,
};

const WIPEOUT: &str = "e6f4e3f6g5d6e7f5c5";

fn sample(name: &str) -> ReadGame {
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/reported").join(name);
    let [entry] = read_file(path, &Hints::default()).unwrap().try_into().unwrap();
    entry
}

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

fn moves(record: &Record) -> String {
    Vec::from_iter(record.moves.iter().map(|mv| record.start.variant().move_name(*mv))).join(" ")
}

fn games(text: &str) -> Vec<String> {
    entries(text).iter().map(|entry| moves(entry.as_ref().unwrap())).collect()
}

fn players(record: &Record) -> [Option<&str>; 2] {
    record.players.each_ref().map(Option::as_deref)
}

fn open(name: &str, bytes: &[u8]) -> Result<Vec<ReadGame>, FileError> {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join(name), bytes).unwrap();
    read_file(folder.path().join(name), &Hints::default())
}

fn database(games: &str) -> String {
    format!(
        r#"<?xml version="1.0"?><!-- &copy; --><database><games>{games}</games>
        <rules><rule id="1" name="RIF" category="1"/><rule id="2" name="Swap 2" category="2">Text</rule></rules>
        <players><player id="1" name="Ren&#233;" surname="Lee"/><player id="2" surname="B & B"/></players>
        <tournaments><tournament id="7" name="Q &amp; A" start="2005-08-01" rule="2"/></tournaments></database>"#
    )
}

#[test]
fn each_sample_has_its_stones_winner_and_black_player() {
    for (name, stones, winner, black) in [
        ("names-swapped.psq", [5, 5], Some(White), Some("PLAYED_BLACK.zip")),
        ("lost-by-illegal-move.psq", [3, 2], None, Some("ADA.zip")),
        ("two-date-tags.pgn", [4, 4], None, Some("Ada")),
        ("pass-as-dashes.pgn", [9, 6], None, Some("Ada")),
        ("pass-as-dashes.txt", [9, 6], None, None),
        ("variant-xot.pgn", [13, 0], Some(Black), Some("Ada")),
        ("playok-gomoku-swap.txt", [5, 4], Some(Black), Some("Ada")),
        ("playok-renju-opening.txt", [3, 3], None, Some("Ada")),
        ("shared-text.txt", [13, 0], Some(Black), None),
        ("gomocalc-link.txt", [5, 4], Some(Black), None),
        ("underscores.txt", [5, 4], Some(Black), None),
        ("board-string.obf", [5, 2], None, None),
        ("database.rif", [5, 4], Some(Black), Some("Ada Lee")),
    ] {
        let record = sample(name).unwrap_or_else(|error| panic!("{name}: {error}"));
        let found = Color::BOTH.map(|color| record.game().board().unwrap().count(color));
        let result = record.outcome().and_then(|outcome| outcome.winner);
        assert_eq!((found, result, players(&record)[0]), (stones, winner, black), "{name}");
        assert_eq!(record.illegal_move.is_some(), name.contains("illegal"), "{name}");
    }
}

#[test]
fn only_piskvorks_header_puts_white_first() {
    let game = |began, trailer| only(&format!("Piskvorky 15x15, 11:11, {began}\n8,8,0\na.zip\nb.zip\n{trailer}"));
    for trailer in ["-1\n0,Renju", "-1\n1,Renju", "-1\n2,Renju", "0"] {
        assert_eq!(players(&game(0, trailer)), [Some("a.zip"), Some("b.zip")]);
    }
    assert_eq!(players(&game(1, "0")), [Some("b.zip"), Some("a.zip")]);
}

#[test]
fn a_saved_psq_names_no_engine() {
    for names in [[None, None], [Some("Ada"), None], [Some("2"), Some("homo-x")], [Some("7,7"), Some("\"Bo\"")]] {
        let mut record = only("h8 i9");
        record.players = names.map(|name| name.map(str::to_owned));
        let text = write(slice::from_ref(&record), Format::Psq).unwrap();
        assert!(text.lines().skip(3).take(2).all(|line| line.starts_with("homo-")), "{text}");
        assert_eq!(only(&text), Record { notes: Vec::new(), ..record });
    }
    let mut record = only("h8");
    record.players[0] = Some("五".repeat(100));
    assert!(write(&[record], Format::Psq).unwrap().lines().all(|line| line.len() < 250));
}

#[test]
fn playok_keeps_its_openings_and_names_the_players_by_their_final_colors() {
    let game = |tags, moves| only(&format!("[Site \"PlayOK\"]\n[Black \"Ada\"]\n[White \"Bo\"]\n{tags}\n{moves}"));
    let renju = game("", "1. h8 -- 2. h9 -- 3. h7 black 4. h6 i8 5. -- j8 6. j8 -- 7. g8 f7 1/2-1/2");
    assert_eq!(renju.start.variant(), Variant::Renju { opening: Opening::Rif, fouls: Fouls::Lose });
    assert_eq!(moves(&renju), "h8 h9 h7 black h6 i8 j8 j8 g8 f7");
    assert_eq!(players(&renju), [Some("Bo"), Some("Ada")]);

    let gomoku = game("[GameType \"60,15\"]", "1. d4 d5 2. e5 black 3. f6 f7 0-1");
    assert_eq!(gomoku.start.variant(), Variant::Gomoku { size: 15, exact_five: true, opening: Opening::Swap2 });
    assert_eq!(players(&gomoku), [Some("Bo"), Some("Ada")]);
    let added = game("[GameType \"61,19\"]", "1. d4 d5 2. e5 s19 3. -- f7 4. white -- 5. a1 a2");
    assert_eq!((moves(&added).as_str(), players(&added)[0]), ("d4 d5 e5 s19 f7 white a1 a2", Some("Bo")));
    assert_eq!(game("[GameType \"60,15\"]", "1. f5 d6").start.variant().kind(), Kind::Gomoku);
}

#[test]
fn dashes_are_a_pass_only_for_the_side_on_move() {
    let text = "1. h8 -- 2. i9 -- 3. j8 white 4. -- g9 5. i8 -- 6. i7 i8 7. -- k8 8. -- a1";
    for game in [None, Some(Kind::Renju)] {
        let record = read_text(text, &Hints { game, ..Hints::default() }).unwrap().remove(0).unwrap();
        assert_eq!(record.moves.iter().filter(|mv| **mv == Move::Pass).count(), 1);
    }
    assert!(matches!(problem("[Variant \"xot\"] f5 d6 -- c3"), RecordFault::BadMove { number: 3, .. }));
}

#[test]
fn a_repeated_tag_starts_no_game_unless_it_opens_the_next() {
    assert_eq!(sample("two-date-tags.pgn").unwrap().date.as_deref(), Some("2026.??.??"));
    assert_eq!(games("[Event \"a\"]\r\n[Event \"b\"]\r\n[Date \"1\"]\r\n\r\n[Date \"2\"]\r\nf5"), ["f5"]);
    assert_eq!(games("[Game \"reversi\"]\n\n[Game \"renju\"]\nh8"), ["", "h8"]);
}

#[test]
fn go_gives_itself_away_but_a_meaningless_komi_does_not() {
    let go = RecordFault::from(Unsupported::Game("Go".into()));
    assert_eq!(sample("go-without-gm.sgf").unwrap_err().problem, go);
    for root in ["KM[6.5]", "SZ[19]HA[2]KM[0]", "GM[1]SZ[9]KM[7]", "SZ[13]RE[W+3.5]"] {
        assert_eq!(problem(&format!("(;{root};B[dd])")), go, "{root}");
    }
    for root in ["SZ[19]", "GM[1]SZ[19]KM[0]HA[0]", "SZ[15]KM[5.5]", "GM[4]SZ[19]KM[6.5]", "RU[Renju]KM[6.5]"] {
        assert!(only(&format!("(;{root};B[dd])")).start.five().is_some(), "{root}");
    }
}

#[test]
fn a_game_that_ends_in_an_illegal_move_opens_up_to_there() {
    for (text, kept) in [
        ("h8 i9 h8", "h8 i9"),
        ("h8 i9 z9", "h8 i9"),
        ("f5d6c3d3c4a1", "f5 d6 c3 d3 c4"),
        ("[Result \"0-64\"]\n1. f5 a1 0-64", "f5"),
        ("(;GM[4];B[hh];B[aa])", "h8"),
        ("(;GM[Othello]B[f5]W[a1];)", "f5"),
        ("Piskvorky 15x15, 0:0, 0\n8,8,0\n0,0,0\n-1", "h8"),
        (&database("<game><move>h8 h8</move></game>"), "h8"),
    ] {
        let record = only(text);
        assert_eq!(moves(&record), kept);
        let Some(RecordFault::BadMove { number, .. }) = record.illegal_move else { panic!("{text}") };
        assert_eq!(number, record.moves.len() + 1);
        assert_eq!(only(&write(&[record], Format::MoveList).unwrap()).illegal_move, None);
    }
    for damaged in ["h8 h8 i9", "h8 i9 jj", "(;GM[2];B[a1])"] {
        assert!(matches!(problem(damaged), RecordFault::BadMove { .. }), "{damaged}");
    }
    let annotated = only("(;GM[2];B[f5](;W[a1]C[Lost])(;W[d6]))");
    assert_eq!((annotated.moves.len(), annotated.side_moves.len(), annotated.comments.len()), (1, 1, 0));
}

#[test]
fn moves_are_found_in_messages_and_links_and_between_any_separators() {
    for text in [
        "h8-i9-j10-k11",
        "H8;I9;J10;K11;",
        "h8 | i9 | j10 | k11",
        "h8→i9→j10→k11",
        "1) h8 i9 2) j10 k11",
        "1: B h8\n2: W i9\n3: B j10\n4: W k11",
        "黑h8，白i9，黑j10，白k11",
        r#"["h8", "i9", "j10", "k11"]"#,
        "#h8i9j10k11",
        "https://example.org/p/?g=gm+h8i9j10k11#22",
        "<https://example.org/v2/board?moves=h8%2Ci9%2Cj10%2Ck11&id=a1>",
        "Was b2 better? We played h8 i9 j10 k11, and then I left.",
        "Partie von gestern:\n[Black \"Ada\"]\n1. h8 i9 2. j10 k11 *\nBlack wins. Sent from my phone",
    ] {
        assert_eq!(games(text), ["h8 i9 j10 k11"], "{text}");
    }
    assert_eq!(games(&format!("First: {WIPEOUT}\nSecond: f5 d6\nc3 d3 c4\nNot a1 a2 a3!")).len(), 2);
    assert_eq!(games(&format!("{WIPEOUT} 64-0")).len(), 1);
}

#[test]
fn a_typo_is_named_instead_of_being_skipped() {
    for text in
        ["hh i9 j10 k11", "h8 i9 j10 11", "h8 i9 oops j10 k11 l12", "h8_i9_jj_k11_l12_m13", "f5 d6 c3 d3c4f4ff6"]
    {
        assert!(matches!(problem(text), RecordFault::BadMove { .. }), "{text}");
    }
    assert!(matches!(read_text("Meet me in room b2 at 10", &Hints::default()), Err(FileError::UnknownFormat)));
}

#[test]
fn lines_are_one_game_or_several_whichever_is_legal() {
    let lengths = |text: &str| Vec::from_iter(entries(text).into_iter().map(|game| game.unwrap().moves.len()));
    assert_eq!(lengths("f5d6c3d3c4\nd3c5f6f5e6"), [5, 5]);
    assert_eq!(lengths("f5d6c3d3c4\ne6f4e3f6g5"), [5, 5]);
    assert_eq!(lengths("f5d6c3\nf5f6e6"), [3, 3]);
    assert_eq!(lengths("h8 i9 j10\ng7 h8 a1"), [3, 3]);
    assert_eq!(lengths("h8 i9 j10\ng7 g8 a1"), [6]);
    assert_eq!(lengths("h8 i9\nj10 h8"), [3]);
    let renju = Hints { game: Some(Kind::Renju), ..Hints::default() };
    assert_eq!(read_text("pass a1 a2 a3 a4\npass b1 b2 b3 b4", &renju).unwrap().len(), 1);
    let damaged = entries("f5d6c3d3c4\nf5f6e6f4e3\nf5a1a2f5a4");
    assert_eq!(Vec::from_iter(damaged.iter().map(Result::is_ok)), [true, true, false]);
}

#[test]
fn renjunet_has_rules_names_and_results() {
    let text = database(
        r#"<game tournament="7" rule="1" black="1" white="2" bresult="0"><move>h8 h9</move><info>a1 (;B[ <br></info></game>
        <game tournament="7" black="9" bresult="0.5"><move/></game>
        <game><move>f8 a1 g8 a3 h9 a5 h10 a7 h8</move></game>
        <game><move>f8 a1 g8 a3 h9 a5 h10 a7 h8 b1 b2</move></game>"#,
    );
    let [renju, gomoku, foul, overlooked] = <[ReadGame; 4]>::try_from(entries(&text)).unwrap().map(Result::unwrap);
    assert_eq!((renju.start.variant().kind(), moves(&renju).as_str()), (Kind::Renju, "h8 h9"));
    assert_eq!(players(&renju), [Some("René Lee"), Some("B & B")]);
    assert_eq!((renju.event.as_deref(), renju.date.as_deref()), (Some("Q & A"), Some("2005-08-01")));
    assert_eq!(renju.outcome(), Some(Outcome::new(Some(White), Reason::Resigned)));
    assert_eq!(gomoku.start.variant(), Variant::Gomoku { size: 15, exact_five: true, opening: Opening::Free });
    assert_eq!((players(&gomoku), gomoku.outcome()), ([None, None], Some(Outcome::new(None, Reason::Agreed))));
    assert_eq!(foul.outcome(), Some(Outcome::new(Some(White), Reason::Foul)));
    assert_eq!((overlooked.moves.len(), overlooked.outcome()), (11, None));
}

#[test]
fn a_damaged_database_gives_the_games_that_are_whole() {
    let problems = |text: &str| Vec::from_iter(entries(text).into_iter().map(|game| game.err().map(|bad| bad.problem)));
    let game = "<game><move>h8</move></game>";
    assert_eq!(problems(&database(&format!("<game><move>h8{game}"))), [Some(RecordFault::CutOff), None]);
    let endless = format!("<game><move>{}</move></game>{game}", "h8 ".repeat(10_000));
    assert_eq!(problems(&database(&endless)), [Some(RecordFault::TooLong), None]);
    for end in ["", "<game", "<game><move>h8", &"<a>".repeat(MAX_GAMES + 1)] {
        assert_eq!(problems(&format!("<database>{game}{end}")), [None, Some(RecordFault::CutOff)]);
    }
    let whole = database(game);
    for length in 0..whole.len() {
        let _ = read_text(&whole[..length], &Hints::default());
    }
    let declared = b"<?xml version=\"1.0\" encoding=\"Shift_JIS\"?><database><player id=\"1\" name=\"\x8c\xdc\"/><game black=\"1\"/></database>";
    assert_eq!(players(&open("games.rif", declared).unwrap().remove(0).unwrap())[0], Some("五"));
}

#[test]
fn the_whole_of_renjunet_fits_and_reports_progress() {
    const GAMES: usize = 180_000;
    const BYTES_A_GAME: u64 = 500;
    const { assert!(MAX_GAMES as u64 * BYTES_A_GAME <= MAX_FILE_BYTES) };
    let file = tempfile::NamedTempFile::new().unwrap();
    fs::write(&file, database(&"<game/>".repeat(GAMES))).unwrap();
    let mut reported = Vec::new();
    let read = read_file_with_progress(&file, &Hints::default(), |games| reported.push(games)).unwrap();
    assert!(read.len() == GAMES && read.iter().all(Result::is_ok));
    assert!(reported.into_iter().eq(1..=GAMES));
}

#[test]
fn a_format_that_is_not_read_is_named() {
    for (name, bytes, format) in [
        ("openings", &b"\xffRenLib\xff\x03\x04\xff\xff"[..], "RenLib"),
        ("game.POS", b"\x02\x70\x71", "RenLib"),
        ("game.txt", b"15\r\n15\r\n2\r\n7 7\r\n8 8\r\n", "Yixin"),
        ("game.sav", b"15\n1\n7 7\n", "Yixin"),
        ("game.txt", b"{[C5][Ada][Bo][\xcf\xc8\xca\xd6\xca\xa4][2026][CCGC];B(J,10);W(L,10)}", "C5"),
    ] {
        let refusal = open(name, bytes).unwrap_err();
        assert!(matches!(refusal, FileError::Unsupported(Unsupported::Format(named)) if named == format), "{name}");
    }
    assert_eq!(open("moves.sav", b"h8 i9").unwrap().len(), 1);
}
