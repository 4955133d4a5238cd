//! Positions of Reversi as Edax writes them, one to a line: the 64 squares from a1, the side to move, and notes.

use visavis_rules::{Color, Kind, Point, Variant};

use crate::{Hints, Record, RecordFault, replay::Replay, rule::Rule, text};

const SQUARES: usize = 64;

fn read_mark(mark: char) -> Option<Option<Color>> {
    match mark.to_ascii_uppercase() {
        'X' | '*' => Some(Some(Color::Black)),
        'O' => Some(Some(Color::White)),
        '-' | '.' => Some(None),
        _ => None,
    }
}

/// The squares and the side to move, with any spacing. None if it is anything else.
pub(crate) fn parse(marks: &str) -> Option<(Vec<(Point, Color)>, Color)> {
    let marks = marks.chars().filter(|mark| !text::is_blank(*mark)).take(SQUARES + 2);
    let marks: Vec<_> = marks.map(read_mark).collect::<Option<_>>()?;
    let (squares, &[Some(to_move)]) = marks.split_at_checked(SQUARES)? else { return None };
    let stone = |(color, index): (&Option<Color>, u8)| Some((Point::new(index % 8, index / 8), (*color)?));
    Some((squares.iter().zip(0..).filter_map(stone).collect(), to_move))
}

/// Without their notes, and without the lines that are comments.
fn positions(text: &str) -> impl Iterator<Item = &str> {
    let lines = text::lines(text).filter(|line| !line.starts_with(['%', '#']));
    lines.map(|line| line.split_once(';').map_or(line, |(marks, _notes)| marks))
}

pub(crate) fn recognizes(text: &str) -> bool {
    positions(text).take(2).any(|line| parse(line).is_some())
}

pub(crate) fn read(text: &str, hints: &Hints) -> impl Iterator<Item = Result<Record, RecordFault>> {
    positions(text).map(|line| {
        hints.variant(Rule::of(Kind::Reversi))?;
        let (stones, to_move) = parse(line).ok_or_else(|| RecordFault::bad_field("A position", line))?;
        Ok(Replay::from_stones(Variant::Reversi, &stones, to_move)?.finish(None))
    })
}
