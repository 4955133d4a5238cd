//! Nothing is guessed silently: all of an input is read, or its game has a note, or it is refused with the cause.

use std::{fs, path::Path};

use visavis_records::{
    FileError, Hints, MAX_SEARCHED_BYTES, MoveFault, ReadGame,
    ReadingNote::{self, *},
    Record, RecordFault, Unsupported, read_file, read_text,
};
use visavis_rules::{
    Color::{self, Black, White},
    Kind, Outcome, Reason, Variant,
};

const WIPEOUT: &str = "e6f4e3f6g5d6e7f5c5";
const BOARD: &str = "--O------XOOX-----O-X---XXXXX------XX--------X------------------";
const GOMOKU: ReadingNote = AssumedRule { kind: Kind::Gomoku, size: 15 };

fn entries(text: &str) -> Vec<ReadGame> {
    read_text(text, &Hints::default()).unwrap_or_else(|error| panic!("{text}: {error}"))
}

fn only(text: &str) -> Record {
    let [entry] = entries(text).try_into().unwrap_or_else(|all| panic!("{text}: {all:?}"));
    entry.unwrap_or_else(|error| panic!("{text}: {error}"))
}

fn problem(text: &str) -> RecordFault {
    entries(text).remove(0).expect_err(text).problem
}

fn sample(name: &str) -> Record {
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/reported-more").join(name);
    let [entry] = read_file(path, &Hints::default()).unwrap().try_into().unwrap();
    entry.unwrap_or_else(|error| panic!("{name}: {error}"))
}

fn skipped(text: &str) -> ReadingNote {
    SkippedText(text.into())
}

#[test]
fn each_sample_has_its_stones_winner_black_player_and_side_to_move() {
    let table =
        fs::read_to_string(Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/reported-more/expected.tsv")).unwrap();
    let rows: Vec<Vec<_>> = table.lines().skip(1).map(|row| row.split('\t').collect()).collect();
    assert_eq!(rows.len(), 30);
    for row in rows {
        let [name, black, white, winner, player, to_move, _] = row[..] else { panic!("{row:?}") };
        let record = sample(name);
        let stones = Color::BOTH.map(|color| record.game().board().unwrap().count(color).to_string());
        let result = record.outcome().map_or("unfinished".into(), |outcome| outcome.winner.unwrap().to_string());
        assert_eq!((stones, result.as_str()), ([black, white].map(String::from), winner), "{name}");
        assert!(player == "-" || record.players[0].as_deref() == Some(player), "{name}");
        assert!(to_move == "-" || record.game().to_move() == to_move.parse().ok(), "{name}");
        assert_eq!(record.illegal_move, None, "{name}");
        let notes = match name {
            "quest-white-kept.sgf" | "quest-black-taken.sgf" => vec![GOMOKU],
            "rows-from-bottom.txt" => vec![MirroredRows],
            "board-without-side.txt" => vec![AssumedTurn(Black)],
            "renju-note-marks.txt" => vec![SkippedFields("p:K11L12J7K7E8".into())],
            "renju-note-stones.txt" => vec![AssumedTurn(White)],
            "setup-without-pl.sgf" => vec![AssumedTurn(White), GOMOKU],
            _ => Vec::new(),
        };
        assert_eq!(record.notes, notes, "{name}");
    }
}

#[test]
fn what_is_left_out_or_assumed_is_noted() {
    for (text, notes) in [
        (WIPEOUT, vec![]),
        ("h8 i9", vec![GOMOKU]),
        ("h8 B, i9 W, j10 B", vec![GOMOKU]),
        ("(h8) (i9) (j10)", vec![GOMOKU]),
        ("h8 i9 (j9) j10", vec![GOMOKU, skipped("j9"), SkippedPoints("j9".into())]),
        ("1. f5 d6 2. c3 d3 (2... g5 3. c6) 3. c4", vec![skipped("2... g5 3. c6"), SkippedPoints("g5 c6".into())]),
        ("[Winner \"white\"] f5", vec![SkippedResult("white".into())]),
        ("h8 i9 j10 k11 a1\nb1 c1 d2 e3 f9", vec![GOMOKU, JoinedLines]),
        ("f5 {or d3} d6", vec![skipped("{or d3}")]),
        ("棋譜：ｆ５ｄ６　c3", vec![skipped("棋譜")]),
        ("f5d6c3d3c4 and later g7", vec![skipped("and later g7"), SkippedPoints("g7".into())]),
        ("f5d6c3d3c4，不如 g7", vec![skipped("不如 g7"), SkippedPoints("g7".into())]),
        (
            "f5d6c3d3c4\nLook at f2 c7 h7 a4 b3",
            vec![skipped("Look at f2 c7 h7 a4 b3"), SkippedPoints("f2 c7 h7 a4 b3".into())],
        ),
        ("Hello\n[Komi \"2\"][Round \"1\"]\nf5", vec![SkippedFields("Komi".into()), skipped("Hello")]),
        ("[Result \"40-24\"]\nf5 40-24 Bye", vec![skipped("Bye"), SkippedResult("40-24".into())]),
        ("[Game \"renju\"][BlackStones \"h8\"]", vec![AssumedTurn(White)]),
        (
            "(;GM[4]RU[Renju]RE[B+];B[hh]ZZ[aa];W hg)",
            vec![SkippedFields("ZZ, W, hg".into()), SkippedResult("B+".into())],
        ),
        ("Look: (;GM[2];B[f5]) d6 c3", vec![skipped("Look: … d6 c3")]),
        ("(;GM[4]RU[Swap2])", vec![GOMOKU]),
        ("(;GM[4]RU[Renju without fouls])", vec![AssumedRule { kind: Kind::Renju, size: 15 }]),
        ("(;GM[Othello]RE[+2.0]B[f5]C[Usual];)", vec![SkippedAnnotations, SkippedResult("+2.0".into())]),
        ("Piskvorky 15x15, 0:0, 0\n8,8,0\nAda\nBo\nCy\n-1", vec![GOMOKU, skipped("Cy")]),
        (&format!("Puzzle 3\n{BOARD} O; a2:+4"), vec![skipped("Puzzle 3 a2:+4")]),
    ] {
        assert_eq!(only(text).notes, notes, "{text}");
    }
    let named = Hints { game: Some(Kind::Gomoku), ..Hints::default() };
    assert_eq!(read_text("h8 i9", &named).unwrap().remove(0).unwrap().notes, []);
}

#[test]
fn what_is_not_legal_reversi_is_not_therefore_gomoku() {
    assert!(matches!(problem("f5d6c3d3c4a1f4f6"), RecordFault::BadMove { number: 6, .. }));
    for text in ["f5a1c3d3c4f4f6f3", "a2a1a5a3f4d3d6c7"] {
        assert!(matches!(problem(text), RecordFault::UnclearGame(_)), "{text}");
    }
    for text in ["a1 b1 a2 b2 a3 b3 a4 b4 a5", "h8 a1 g8 a2 f8 a3 h7 b4"] {
        assert_eq!(only(text).notes, [GOMOKU], "{text}");
    }
    let rows = Vec::from_iter((0..8).map(|row| format!("{} {}", row + 1, &BOARD[8 * row..][..8]))).join("\n");
    assert_eq!(problem(&format!("{rows}\nThen a2 a1 a5")), Unsupported::Drawing.into());
}

#[test]
fn an_unknown_rule_is_refused_until_the_game_is_named() {
    for (text, game) in [("(;GM[4]RU[Omok])", Kind::Renju), ("(;GM[2]RU[Omok])", Kind::Reversi)] {
        assert_eq!(problem(text), RecordFault::UnknownRule("Omok".into()));
        let named = read_text(text, &Hints { game: Some(game), ..Hints::default() }).unwrap().remove(0).unwrap();
        assert_eq!(named.start.variant().kind(), game);
    }
    for name in ["basicruleRENJUvcnruleVC2B", "basicruleRENJUvcnruleNOVCfirstpasswin1", "Anti-Gomoku", "8"] {
        assert!(matches!(problem(&format!("(;GM[4]RU[{name}])")), RecordFault::Unsupported(_)), "{name}");
    }
    for name in ["有禁手", "塔拉山口-10", "Taraguchi-10", "RIF rule"] {
        let record = only(&format!("[Rule \"{name}\"] h8"));
        assert_eq!((record.start.variant().kind(), record.notes), (Kind::Renju, vec![]), "{name}");
    }
}

#[test]
fn lists_of_each_sides_stones_are_not_moves_in_turn() {
    for text in ["Black: h8 i9 j10 White: a1 a2", "黑：h8 i9 白：a1 a2"] {
        assert!(matches!(problem(text), RecordFault::BadMove { number: 2, cause: MoveFault::OutOfTurn(Black), .. }));
    }
}

#[test]
fn a_board_is_followed_by_its_side_and_moves_in_any_layout() {
    let expected = only(&format!("{BOARD} O a2a1a5"));
    assert_eq!((expected.start.variant(), expected.moves.len()), (Variant::Reversi, 3));
    let rows = Vec::from_iter((0..8).map(|row| &BOARD[8 * row..][..8]));
    for text in [
        format!("{BOARD}Oa2a1a5"),
        format!("Board: {BOARD}\nTurn: White\nMoves: a2a1a5"),
        format!("{} w\r\n1. a2 a1\r\n2. a5", BOARD.to_lowercase()),
        format!("{}\nWhite to move\nA2 A1 A5", rows.join("\n")),
        format!("[8 {} O] a2a1a5", rows.join(" ")),
    ] {
        assert_eq!(only(&text), expected, "{text}");
    }
    assert!(matches!(problem(&format!("{BOARD} O h8a1")), RecordFault::BadMove { number: 1, .. }));
    assert_eq!(only(&format!("{}\n{WIPEOUT}", "-".repeat(64))).moves.len(), 9);
}

#[test]
fn a_note_in_senseis_file_is_a_comment() {
    assert_eq!(sample("notes.sensei.txt").comments[&0], "look again at f2 c7 h7 a4 b3");
    let game = format!("{WIPEOUT}\nRound:\nBlack disks: 64\nNotes: first\nf5 d6 c3 d3 c4\n");
    let comments = entries(&game.repeat(2)).into_iter().map(|game| game.unwrap().comments[&0].clone());
    assert_eq!(Vec::from_iter(comments), ["first\nf5 d6 c3 d3 c4"; 2]);
}

#[test]
fn othello_quest_ends_by_the_side_on_move() {
    let game = |status| format!(r#"{{"position":{{"moves":[{{"m":"f5"}},{{"s":"{status}"}}]}}}}"#);
    assert_eq!(only(&game("LOSE:TIMEUP")).outcome(), Some(Outcome::new(Some(Black), Reason::Time)));
    assert_eq!(only(&game("WIN:RESIGN")).outcome(), Some(Outcome::new(Some(White), Reason::Resigned)));
    assert_eq!(only(&game("LOSE:OTHER")).notes, [SkippedResult("LOSE:OTHER".into())]);
    assert_eq!(entries(&[game("SCORE"), game("SCORE")].join("\n")).len(), 2);
    let fenced = only(&format!("```json\n{}\n```", game("LOSE:RESIGN")));
    assert_eq!((fenced.moves.len(), fenced.notes), (1, vec![skipped("```json … ```")]));
    assert_eq!(problem(&game("SCORE")[..30]), RecordFault::CutOff);
}

#[test]
fn variations_and_comments_keep_their_places_after_gomoku_quests_opening() {
    let record = only("(;GM[4];QPR[hh,ig,gh];QSLW[hf]C[Four](;B[fh])(;B[aa]))");
    assert_eq!((record.comments[&4].as_str(), record.side_moves[0].0), ("Four", 4));
}

#[test]
fn a_link_without_moves_and_a_damaged_last_stone_are_named() {
    let link = read_text("https://www.playok.com/p/?g=gm1234567", &Hints::default());
    assert!(matches!(link, Err(FileError::LinkWithoutMoves)));
    assert!(matches!(problem("Piskvorky 15x15, 0:0, 0\n8,8,0\n9;9\n-1"), RecordFault::BadMove { number: 2, .. }));
}

#[test]
fn a_list_of_several_megabytes_is_read_and_a_longer_one_names_the_limit() {
    let line = format!("Club night, {}: {WIPEOUT} 64-0\n", "somebody".repeat(200));
    let count = (3 << 20) / line.len();
    let games = entries(&format!("{}Damaged: e6f4e3f6g5dd6\n", line.repeat(count)));
    assert_eq!((games.len(), games.iter().flatten().count()), (count + 1, count));
    let long = read_text(&line.repeat(MAX_SEARCHED_BYTES / line.len() + 1), &Hints::default());
    assert!(matches!(long, Err(FileError::TooLongToSearch)));
}
