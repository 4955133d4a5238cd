//! SGF's variations and comments, and positions without moves.

use visavis_records::{Format, Hints, ReadingNote, Record, read_text, write};
use visavis_rules::{Color, Game, Opening, Variant};

fn read(text: &str) -> Record {
    read_text(text, &Hints::default()).unwrap().remove(0).unwrap()
}

fn side_moves(record: &Record) -> Vec<(usize, String)> {
    record.side_moves.iter().map(|(from, mv)| (*from, record.start.variant().move_name(*mv))).collect()
}

fn assert_survives_saving(record: &Record) {
    let text = write(std::slice::from_ref(record), Format::Sgf).unwrap();
    assert_eq!(read(&text), Record { notes: Vec::new(), ..record.clone() }, "{text}");
}

#[test]
fn variations_and_comments_are_read_and_written_again() {
    let record = read(
        "(;GM[2]C[Start];B[f5](;C[Before its move]W[d6];B[c3]C[A \\] and\r\n\r\n\x1b[2Ja line])\
         (;W[f6](;B[e6]C[Usual])(;B[a1];W[e3]C[Lost]))(;W[f4]))",
    );
    assert_eq!(record.moves.len(), 3);
    assert_eq!(side_moves(&record), [(1, "f6".into()), (4, "e6".into()), (1, "f4".into())]);
    let comments: Vec<_> = record.comments.iter().map(|(number, text)| (*number, text.as_str())).collect();
    assert_eq!(comments, [(0, "Start"), (2, "Before its move"), (3, "A ] and\n[2Ja line"), (5, "Usual")]);
    assert_eq!(record.notes, [ReadingNote::SkippedAnnotations]);
    assert_survives_saving(&record);
    assert_eq!(write(&[record], Format::MoveList).unwrap(), "f5d6c3\n");
}

#[test]
fn what_was_tried_after_a_resignation_stays_out_of_the_game() {
    let mut record = read("(;GM[2]RE[B+R];B[f5])");
    record.side_moves.push((1, Variant::Reversi.parse_move("d6").unwrap()));
    assert_survives_saving(&record);
}

#[test]
fn a_variation_may_begin_with_a_choice_or_follow_a_forced_pass() {
    let swap2 = Variant::Gomoku { size: 15, exact_five: true, opening: Opening::Swap2 };
    for (variant, moves, tried) in
        [(swap2, "h8 h9 i8 white g7", (3, "black")), (Variant::Reversi, "d3 c3 b3 b2 f5 a3 a1 c1 e3", (8, "f6"))]
    {
        let moves = moves.split(' ').map(|mv| variant.parse_move(mv).unwrap()).collect();
        let mut record = Record::new(Game::new(variant).unwrap(), moves);
        record.side_moves.push((tried.0, variant.parse_move(tried.1).unwrap()));
        assert_survives_saving(&record);
        record.comments = (0..=record.moves.len() + 1).map(|number| (number, format!("At {number}"))).collect();
        assert_survives_saving(&record);
    }
}

#[test]
fn each_line_of_edax_is_a_position_and_a_bad_one_is_named() {
    let start = format!("{0}OX------XO{0}", "-".repeat(27));
    let entries = read_text(&format!("% Two\n{start} O; d3:+0;\n{} X\n", &start[1..]), &Hints::default()).unwrap();
    let game = entries[0].as_ref().unwrap().game();
    assert_eq!((game.to_move(), game.board()), (Some(Color::White), Game::new(Variant::Reversi).unwrap().board()));
    assert!(entries[1].as_ref().unwrap_err().to_string().starts_with("game 2: A position cannot be"));
}
