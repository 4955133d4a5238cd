//! SGF for Gomoku, Renju and Othello.
//!
//! SGF has no words for openings and claims. The stones that stay are ordinary moves, which any program can follow,
//! and the rest goes into private properties.

use std::collections::BTreeMap;

use visavis_rules::{Color, IllegalMove, Kind, Move, Outcome, Point, Reason, Variant};

use crate::{
    ExportObstacle, Hints, MoveFault, ReadingNote, Record, RecordFault, Unsupported,
    replay::{Replay, stone_point, typed_move},
    rule::{self, Rule},
    score_sheet::{Ply, ScoreSheet},
    text::{escape, quote, strip_prefix_in_any_case},
    tree::{MainLine, color_letter, letter_color},
    variations,
};

const GO_RULES: [&str; 6] = ["aga", "chinese", "goe", "japanese", "korean", "nz"];
/// How `RU` begins for the usual Reversi. `score` is KataGomo's.
const REVERSI_RULES: [&str; 4] = ["othello", "reversi", "standard", "score"];

/// Enough to clear the largest board and fill it again. A few bytes can name a rectangle of 400 points.
const MAX_EDITS: usize = 800;

pub(crate) fn read(line: &MainLine, hints: &Hints) -> Result<Record, RecordFault> {
    let rule = read_rule(line, hints)?;
    let variant = hints.variant(rule)?;
    let first_move =
        line.values.iter().position(|(name, _)| matches!(*name, "B" | "W" | "VM" | "QPR" | "QSLB" | "QSLW"));
    let (setup, moves) = line.values.split_at(first_move.unwrap_or(line.values.len()));
    let mut replay = read_start(variant, setup, moves.first().and_then(|(name, _)| letter_color(name)))?;
    let start = replay.clone();
    for &(name, value) in moves {
        play(&mut replay, variant, name, value)?;
    }
    replay.note_rule(rule, hints);
    replay.note(line.notes());
    // Programs for five in a row write a komi that means nothing.
    if variant == Variant::Reversi && line.get("KM").is_some_and(|komi| komi.parse().is_ok_and(f64::is_normal)) {
        replay.note(ReadingNote::skipped_fields(["KM"]));
    }
    if let Some(result) = line.get("RE") {
        match result.split_once('+').and_then(|(winner, _)| letter_color(winner.trim())) {
            None if matches!(result.to_ascii_lowercase().as_str(), "" | "?" | "void") => {}
            winner => replay.expect_result(result, winner),
        }
    }
    let mut record = Record {
        players: ["PB", "PW"].map(|name| line.label(name)),
        event: line.label("EV"),
        date: line.label("DT"),
        ..replay.finish(line.get("RE").and_then(read_ending))
    };
    variations::read(&line.tree, start, &mut record);
    Ok(record)
}

/// Takes a property that comes after the start.
pub(crate) fn play(replay: &mut Replay, variant: Variant, name: &str, value: &str) -> Result<(), RecordFault> {
    match name {
        "B" | "W" => replay.play(value, letter_color(name), read_move(variant, value)),
        "VM" => replay.play(value, None, typed_move(variant, value)),
        // Gomoku Quest has the first three stones in one value, and the fourth with the choice of White.
        "QPR" | "QSLW" | "QSLB" => {
            let mut points = value.split(',').filter(|point| !point.trim().is_empty());
            points.try_for_each(|point| replay.play(point, None, read_move(variant, point)))
        }
        "AB" | "AW" | "AE" => Err(Unsupported::EditedBoard.into()),
        _ => Ok(()),
    }
}

fn read_rule(line: &MainLine, hints: &Hints) -> Result<Rule, RecordFault> {
    if let Some(variant) = line.get("VV") {
        return Rule::parse(variant);
    }
    let size = line.get("SZ").map(rule::board_size).transpose()?;
    let rule_name = line.get("RU").unwrap_or_default();
    let five = Rule::five_in_a_row(rule_name, size, hints);
    let names_five = five.as_ref().is_ok_and(|rule| !rule.is_assumed || rule.kind == Kind::Renju);
    let mut rule = match line.get("GM") {
        Some("1") | None if hints.game.is_none() && !names_five && is_go(line, size) => {
            return Err(Unsupported::Game("Go".into()).into());
        }
        None if (size == Some(8) && !names_five) || hints.game == Some(Kind::Reversi) => {
            read_reversi_rule(line, hints)?
        }
        // KataGomo calls every game Go.
        Some("1") if size == Some(8) && !names_five && line.get("AW").is_some() => read_reversi_rule(line, hints)?,
        // Five in a row is 4, but its programs also write 1 and 5.
        Some("1" | "4" | "5") | None => five?,
        Some("2") => read_reversi_rule(line, hints)?,
        Some(game) => Rule::parse(game).map_err(|_| Unsupported::Game(quote(&format!("GM[{game}]"))))?,
    };
    rule.options.size = size;
    Ok(rule)
}

fn read_reversi_rule(line: &MainLine, hints: &Hints) -> Result<Rule, RecordFault> {
    let name = line.get("RU").unwrap_or_default();
    let is_usual = name.is_empty() || REVERSI_RULES.iter().any(|usual| strip_prefix_in_any_case(name, usual).is_some());
    if !is_usual && hints.game.is_none() {
        return Err(RecordFault::UnknownRule(quote(name)));
    }
    Ok(Rule::of(Kind::Reversi))
}

/// Programs for other games leave `GM` out or say Go too, so it takes Go's rules, komi, handicap or count of points.
fn is_go(line: &MainLine, size: Option<u8>) -> bool {
    let rule_name = line.get("RU").unwrap_or_default().to_ascii_lowercase();
    if GO_RULES.contains(&rule_name.as_str()) {
        return true;
    }
    // Some of them also write a komi that means nothing.
    if matches!(size, Some(8 | 15)) {
        return false;
    }
    let exceeds = |value: Option<&str>, least: f64| {
        value.and_then(|value| value.parse::<f64>().ok()).is_some_and(|value| value.abs() > least)
    };
    let margin = line.get("RE").and_then(|result| result.split_once('+')).map(|(_, margin)| margin);
    exceeds(line.get("KM"), 0.0) || exceeds(line.get("HA"), 1.0) || (size.is_some() && exceeds(margin, 1.0))
}

fn read_start(variant: Variant, setup: &[(&str, &str)], first_mover: Option<Color>) -> Result<Replay, RecordFault> {
    let mut edits = Vec::new();
    let mut to_move = None;
    for &(name, value) in setup {
        match name {
            "AB" | "AW" | "AE" => {
                let stone = letter_color(&name[1..]);
                edits.extend(read_rectangle(variant, value)?.into_iter().map(|point| (point, stone)));
                if edits.len() > MAX_EDITS {
                    return Err(RecordFault::TooLong);
                }
            }
            "PL" => to_move = Some(letter_color(value.trim()).ok_or_else(|| RecordFault::bad_field(name, value))?),
            _ => {}
        }
    }
    if !edits.is_empty() {
        // The last edit of a point wins.
        let points = BTreeMap::from_iter(edits);
        let stones: Vec<_> = points.into_iter().filter_map(|(point, stone)| Some((point, stone?))).collect();
        return Replay::from_stones(variant, &stones, to_move.or(first_mover));
    }
    Replay::from_start(variant, to_move)
}

/// No point, one point, or all between two corners.
fn read_rectangle(variant: Variant, value: &str) -> Result<Vec<Point>, RecordFault> {
    if value.trim().is_empty() {
        return Ok(Vec::new());
    }
    let (from, to) = value.split_once(':').unwrap_or((value, value));
    let (from, to) = (stone_point(from, read_move(variant, from))?, stone_point(to, read_move(variant, to))?);
    let span = |a: u8, b: u8| a.min(b)..=a.max(b);
    let column = |column| span(from.row, to.row).map(move |row| Point::new(column, row));
    Ok(span(from.column, to.column).flat_map(column).collect())
}

fn read_move(variant: Variant, value: &str) -> Result<Move, MoveFault> {
    let size = variant.size().unwrap_or_default();
    match *value.trim().to_ascii_lowercase().as_bytes() {
        [] => Ok(Move::Pass),
        // On larger boards these are points.
        [b't', b't'] if size < 20 => Ok(Move::Pass),
        [b'p', b'a' | b'p'] | [b'@', b'@', b'@', b'@'] if variant == Variant::Reversi => Ok(Move::Pass),
        [column @ b'a'..=b'z', row @ b'a'..=b'z'] if column.max(row) - b'a' < size => {
            Ok(Move::Place(Point::new(column - b'a', row - b'a')))
        }
        [b'a'..=b'z', b'a'..=b'z'] => Err(IllegalMove::OffBoard.into()),
        _ => typed_move(variant, value),
    }
}

fn read_ending(result: &str) -> Option<Outcome> {
    let (winner, how) = result.split_once('+')?;
    let reason = match how.trim().to_ascii_lowercase().as_str() {
        "r" | "res" | "resign" | "resigned" | "resignation" => Reason::Resigned,
        "t" | "time" | "timeout" => Reason::Time,
        _ => return None,
    };
    Some(Outcome::new(Some(letter_color(winner.trim())?), reason))
}

pub(crate) fn write(sheet: &ScoreSheet) -> Result<String, ExportObstacle> {
    let variant = sheet.variant;
    let size = variant.size().unwrap_or_default();
    let mut text = match rule::five_in_a_row_name(variant) {
        Some(name) => format!("(;FF[4]CA[UTF-8]GM[4]SZ[{size}]RU[{name}]VV[{}]", rule::spell(variant)),
        None if variant == Variant::Reversi => format!("(;FF[4]CA[UTF-8]GM[2]SZ[{size}]"),
        None => return Err(ExportObstacle::Game(variant.kind())),
    };
    for (name, label) in sheet.labels(["PB", "PW", "EV", "DT"]) {
        text += &format!("{name}[{}]", escape(label, ']'));
    }
    if let Some(outcome) = &sheet.outcome {
        text += &format!("RE[{}]", write_result(outcome));
    }
    // Othello programs expect the first four discs to be spelled out.
    if sheet.is_set_up || variant == Variant::Reversi {
        text += &write_start(sheet);
    }
    Ok(text + &variations::write(sheet.record)? + ")\n")
}

/// The property's name and its value.
pub(crate) fn spell(variant: Variant, ply: Ply) -> (&'static str, String) {
    match ply {
        Ply::Stone(color, point) => (color_letter(color), write_point(variant, point)),
        Ply::Pass(color) => (color_letter(color), if variant == Variant::Reversi { "PA" } else { "" }.to_owned()),
        Ply::Decision(mv) => ("VM", variant.move_name(mv)),
    }
}

fn write_start(sheet: &ScoreSheet) -> String {
    let stones = |color| {
        let points = sheet.start_points(color).map(|point| format!("[{}]", write_point(sheet.variant, point)));
        let values: String = points.collect();
        if values.is_empty() { values } else { format!("A{}{values}", color_letter(color)) }
    };
    let stones = Color::BOTH.map(stones).concat();
    let is_cleared = stones.is_empty() && sheet.variant == Variant::Reversi;
    format!("{}PL[{}]", if is_cleared { "AE[a1:h8]" } else { &stones }, color_letter(sheet.first_to_move))
}

fn write_point(variant: Variant, point: Point) -> String {
    match variant {
        Variant::Reversi => variant.point_name(point),
        _ => [point.column, point.row].map(Variant::column_letter).iter().collect(),
    }
}

fn write_result(outcome: &Outcome) -> String {
    let Some(winner) = outcome.winner.map(color_letter) else {
        return if outcome.reason == Reason::Aborted { "Void" } else { "0" }.to_owned();
    };
    match (outcome.reason, &outcome.score[..]) {
        (Reason::Resigned, _) => format!("{winner}+R"),
        (Reason::Time, _) => format!("{winner}+T"),
        (Reason::Abandoned, _) => format!("{winner}+F"),
        (_, [black, white]) => format!("{winner}+{}", black.abs_diff(*white)),
        _ => format!("{winner}+"),
    }
}
