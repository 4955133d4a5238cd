//! GGF, the Othello format of the Generic Game Server and NBoard.

use visavis_rules::{Color, Game, Kind, Outcome, Reason, Variant};

use crate::{
    ExportObstacle, Hints, ReadingNote, Record, RecordFault, Unsupported, position,
    replay::{Replay, typed_move},
    rule::Rule,
    score_sheet::{Ply, ScoreSheet},
    text::quote,
    tree::{MainLine, Token, color_letter, letter_color},
};

const MARKS: [char; 2] = ['*', 'O'];

/// SGF numbers its games and has no `BO`.
pub(crate) fn recognizes(line: &MainLine) -> bool {
    match line.get("GM") {
        Some(game) => ["othello", "reversi"].iter().any(|name| game.eq_ignore_ascii_case(name)),
        None => line.get("BO").is_some(),
    }
}

pub(crate) fn read(line: &MainLine, hints: &Hints) -> Result<Record, RecordFault> {
    line.get("TY").map(check_type).transpose()?;
    let variant = hints.variant(Rule::of(Kind::Reversi))?;
    let mut replay = match line.get("BO") {
        Some(board) => read_board(board)?,
        None => Replay::new(Game::new(variant)?),
    };
    for &(name, value) in &line.values {
        if let Some(color) = letter_color(name) {
            let square = value.split_once('/').map_or(value, |(square, _evaluation_and_time)| square);
            replay.play(square, Some(color), typed_move(variant, square))?;
        }
    }
    replay.note(line.notes());
    if line.tree.iter().any(|token| matches!(token, Token::Open | Token::Value("C", _))) {
        replay.note([ReadingNote::SkippedAnnotations]);
    }
    if let Some(result) = line.get("RE")
        && let Ok(margin) = result.split(':').next().unwrap_or_default().trim().parse::<f64>()
    {
        replay.expect_result(
            result,
            margin.is_normal().then_some(if margin > 0.0 { Color::Black } else { Color::White }),
        );
    }
    Ok(Record {
        players: ["PB", "PW"].map(|name| line.label(name)),
        event: line.label("EV"),
        date: line.label("DT").map(|date| calendar_date(&date).unwrap_or(date)),
        ..replay.finish(line.get("RE").and_then(read_ending))
    })
}

/// A random start, a synchronous match and a wish for a color leave the rules alone. Komi and anti do not.
fn check_type(game_type: &str) -> Result<(), Unsupported> {
    let is_digit = |c: char| c.is_ascii_digit();
    let size = game_type.split(|c| !is_digit(c)).find(|digits| !digits.is_empty());
    size.map(check_size).transpose()?;
    let is_plain = game_type.chars().all(|c| is_digit(c) || "rsbw".contains(c.to_ascii_lowercase()));
    if is_plain { Ok(()) } else { Err(Unsupported::Variant(quote(game_type))) }
}

fn check_size(size: &str) -> Result<(), Unsupported> {
    if size == "8" { Ok(()) } else { Err(Unsupported::BoardSize(quote(size))) }
}

fn read_board(board: &str) -> Result<Replay, RecordFault> {
    let bad_board = || RecordFault::bad_field("BO", board);
    let (size, marks) = board.split_at(board.bytes().take_while(u8::is_ascii_digit).count());
    check_size(Some(size).filter(|size| !size.is_empty()).ok_or_else(bad_board)?)?;
    let (stones, to_move) = position::parse(marks).ok_or_else(bad_board)?;
    Replay::from_stones(Variant::Reversi, &stones, Some(to_move))
}

fn read_ending(result: &str) -> Option<Outcome> {
    let (margin, how) = result.split_once(':')?;
    let reason = match how.trim() {
        "r" | "R" => Reason::Resigned,
        "t" | "T" => Reason::Time,
        _ => return None,
    };
    let margin = margin.trim().parse::<f64>().ok().filter(|margin| margin.is_normal())?;
    Some(Outcome::new(Some(if margin > 0.0 { Color::Black } else { Color::White }), reason))
}

/// The day of a Unix time. Fewer than nine digits are a year or a date already.
fn calendar_date(seconds: &str) -> Option<String> {
    let mut days = seconds.parse::<u32>().ok().filter(|seconds| *seconds >= 100_000_000)? / 86_400;
    (1970u32..).find_map(|year| {
        let february = if year.is_multiple_of(4) && year != 2100 { 29 } else { 28 };
        for (length, month) in [31, february, 31, 30, 31, 30, 31, 31, 30, 31, 30, 31].into_iter().zip(1..) {
            if days < length {
                return Some(format!("{year}-{month:02}-{:02}", days + 1));
            }
            days -= length;
        }
        None
    })
}

pub(crate) fn write(sheet: &ScoreSheet) -> Result<String, ExportObstacle> {
    let (Variant::Reversi, Some(board)) = (sheet.variant, sheet.record.start.board()) else {
        return Err(ExportObstacle::Game(sheet.variant.kind()));
    };
    let mut text = "(;GM[Othello]".to_owned();
    for (name, label) in sheet.labels(["PB", "PW", "EV", "DT"]) {
        // GGF has no escapes.
        text += &format!("{name}[{}]", label.replace('[', "(").replace(']', ")").replace('\\', "/"));
    }
    text += &format!("TY[8]RE[{}]BO[8", sheet.outcome.as_ref().and_then(write_result).as_deref().unwrap_or("?"));
    for point in board.points() {
        text.extend((point.column == 0).then_some(' '));
        text.push(board.get(point).map_or('-', |color| MARKS[color.index()]));
    }
    text += &format!(" {}]", MARKS[sheet.first_to_move.index()]);
    text.extend(sheet.plies.iter().filter_map(|ply| match *ply {
        Ply::Stone(color, point) => Some(format!("{}[{}]", color_letter(color), sheet.variant.point_name(point))),
        Ply::Pass(color) => Some(format!("{}[PA]", color_letter(color))),
        Ply::Decision(_) => None,
    }));
    Ok(text + ";)\n")
}

fn write_result(outcome: &Outcome) -> Option<String> {
    let all_discs = outcome.winner.map(|winner| if winner == Color::Black { "+64.000" } else { "-64.000" });
    match (outcome.reason, &outcome.score[..]) {
        (Reason::Score, &[black, white]) => Some(format!("{:+}.000", i32::from(black) - i32::from(white))),
        (Reason::Resigned, _) => Some(format!("{}:r", all_discs?)),
        (Reason::Time, _) => Some(format!("{}:t", all_discs?)),
        (Reason::Agreed, _) => Some("+0.000:s".to_owned()),
        _ => None,
    }
}
