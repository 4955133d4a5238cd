//! Boards of Reversi as text: the 64 squares from a1, on one line or on eight, then the side to move and any moves.

use std::iter::{self, Peekable};

use visavis_rules::{Color, Point};

use crate::{
    Hints, ReadingNote, Record, RecordFault, list,
    replay::Replay,
    text::{self, excerpt, is_blank, strip_prefix_in_any_case},
};

const SIDE: usize = 8;
const SQUARES: usize = SIDE * SIDE;
/// A title or a greeting may stand before the first board.
const LINES_TRIED: usize = 10;
/// They may stand before the parts, with a colon.
const LABELS: [&str; 6] = ["board", "position", "turn", "side", "to move", "moves"];

fn read_mark(mark: char) -> Option<Option<Color>> {
    match mark.to_ascii_uppercase() {
        'X' | '*' | 'B' => Some(Some(Color::Black)),
        'O' | 'W' => Some(Some(Color::White)),
        '-' | '.' => Some(None),
        _ => None,
    }
}

/// Adds a row's marks, and returns the text after them. They are spaced evenly, or else the last may be the side to
/// move after a board that is a square short.
fn take_row<'a>(mut text: &'a str, marks: &mut Vec<Option<Color>>) -> Option<&'a str> {
    let mut is_spaced = None;
    for column in 0..SIDE {
        let has_gap = text.starts_with(is_blank);
        if column > 0 && *is_spaced.get_or_insert(has_gap) != has_gap {
            return None;
        }
        let mut characters = text.trim_start_matches(is_blank).chars();
        marks.push(read_mark(characters.next()?)?);
        text = characters.as_str();
    }
    Some(text.trim_start_matches(is_blank))
}

fn stones(marks: &[Option<Color>]) -> Vec<(Point, Color)> {
    let stone = |(color, index): (&Option<Color>, u8)| Some((Point::new(index % 8, index / 8), (*color)?));
    marks.iter().zip(0..).filter_map(stone).collect()
}

/// The side to move that `text` starts with, and the text after it.
fn take_side(text: &str) -> Option<(Color, &str)> {
    let named =
        Color::BOTH.into_iter().find_map(|color| Some((color, strip_prefix_in_any_case(text, &color.to_string())?)));
    let (color, rest) = match named {
        Some(named) => named,
        None => (read_mark(text.chars().next()?)??, &text[1..]),
    };
    let rest = strip_prefix_in_any_case(rest, " to move").unwrap_or(rest);
    // `b4` is a move, and `Bob` a name.
    (!rest.starts_with(char::is_alphanumeric) || list::starts_with_point(rest)).then_some((color, rest))
}

/// The squares and the side to move, and nothing else.
pub(crate) fn parse(text: &str) -> Option<(Vec<(Point, Color)>, Color)> {
    let mut marks = Vec::new();
    let (to_move, rest) = take_side((0..SIDE).try_fold(text, |text, _| take_row(text, &mut marks))?)?;
    rest.chars().all(is_blank).then(|| (stones(&marks), to_move))
}

struct Diagram<'a> {
    stones: Vec<(Point, Color)>,
    to_move: Option<Color>,
    /// What follows on its last line.
    rest: &'a str,
}

/// Leaves `lines` alone unless they start with a board.
fn take_diagram<'a, L: Iterator<Item = &'a str> + Clone>(lines: &mut Peekable<L>) -> Option<Diagram<'a>> {
    let mut ahead = lines.clone();
    let first = ahead.next()?;
    // GGS puts the size and the board in brackets.
    let first = first.strip_prefix("[8").unwrap_or(first);
    let mut marks = Vec::new();
    let mut rest = take_row(first, &mut marks)?;
    while marks.len() < SQUARES {
        rest = take_row(if rest.is_empty() { ahead.next()? } else { rest }, &mut marks)?;
    }
    if rest.is_empty() {
        rest = ahead.next_if(|line| take_side(line).is_some_and(|(_, rest)| is_sequel(rest))).unwrap_or_default();
    }
    let (to_move, rest) = take_side(rest).map_or((None, rest), |(color, rest)| (Some(color), rest));
    let stones = stones(&marks);
    // A row of dashes or stars only parts a message.
    let is_rule = to_move.is_none() && marks.iter().all(|mark| *mark == marks[0]);
    if is_rule || !is_sequel(rest) {
        return None;
    }
    *lines = ahead;
    Some(Diagram { stones, to_move, rest: rest.strip_prefix(']').unwrap_or(rest) })
}

/// Whether this can follow a board. More marks cannot: they belong to a board of another size.
fn is_sequel(text: &str) -> bool {
    let word = text.split(|c| is_blank(c) || c == ';').find(|word| !word.is_empty()).unwrap_or_default();
    word.is_empty() || word == "--" || text.trim_start().starts_with(';') || !word.chars().all(is_mark)
}

fn is_mark(c: char) -> bool {
    read_mark(c).is_some()
}

/// Whether the text draws a board in any way, even with numbers and lines around it.
pub(crate) fn has_drawing(text: &str) -> bool {
    let is_frame = |c: char| is_blank(c) || c.is_ascii_digit() || "|+/,".contains(c);
    text.split(|c| !is_mark(c) && !is_frame(c)).any(|run| {
        let count = |mark| run.chars().filter(|c| read_mark(*c) == Some(mark)).count();
        let [black, white, empty] = [Some(Color::Black), Some(Color::White), None].map(count);
        black > 0 && white > 0 && empty > 0 && black + white + empty >= SQUARES - SIDE
    })
}

fn lines(text: &str) -> impl Iterator<Item = &str> + Clone {
    text::lines(text).filter(|line| !line.starts_with(['%', '#'])).map(|line| match line.split_once(':') {
        Some((label, rest)) if LABELS.iter().any(|known| label.eq_ignore_ascii_case(known)) => rest.trim_start(),
        _ => line,
    })
}

/// Moves that come before any board start from the usual position.
pub(crate) fn recognizes(text: &str) -> bool {
    let mut lines = lines(text::head(text)).peekable();
    for _ in 0..LINES_TRIED {
        if take_diagram(&mut lines).is_some() {
            return true;
        } else if lines.next().is_none_or(list::starts_with_point) {
            break;
        }
    }
    false
}

pub(crate) fn read(text: &str, hints: &Hints) -> impl Iterator<Item = Result<Record, RecordFault>> {
    let mut lines = lines(text).peekable();
    iter::from_fn(move || {
        let title = take_prose(&mut lines);
        let Some(diagram) = take_diagram(&mut lines) else {
            return Some(Err(RecordFault::bad_field("A position", lines.next()?)));
        };
        let (moves, remarks) = diagram.rest.split_once(';').unwrap_or((diagram.rest, ""));
        let mut replay = Replay::reversi(hints)
            .and_then(|usual| Replay::from_stones(usual.game().variant(), &diagram.stones, diagram.to_move));
        for moves in iter::once(moves).chain(iter::from_fn(|| lines.next_if(|line| list::starts_with_point(line)))) {
            replay = replay.and_then(|mut replay| list::play(&mut replay, moves).map(|()| replay));
        }
        let after = take_prose(&mut lines);
        Some(replay.map(|replay| {
            let mut record = replay.finish(None);
            record.notes.extend(ReadingNote::skipped_text(&excerpt([&title, remarks, &after], " ")));
            record
        }))
    })
}

/// Takes the lines up to the next that holds moves or anything like a board, and returns an excerpt.
fn take_prose<'a>(lines: &mut Peekable<impl Iterator<Item = &'a str>>) -> String {
    let is_prose = |line: &&str| {
        let starts_as_board = take_row(line.trim_start_matches("[8"), &mut Vec::new()).is_some();
        !starts_as_board && !list::starts_with_point(line) && !has_drawing(line)
    };
    let mut prose = iter::from_fn(|| lines.next_if(is_prose));
    let kept = excerpt(&mut prose, " ");
    prose.for_each(drop);
    kept
}
