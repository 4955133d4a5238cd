//! The games that Othello Quest and Egaroucid keep as JSON.

use std::iter;

use serde_json::{Deserializer, Value};
use visavis_rules::{Color, Move, Outcome, Point, Reason, Variant};

use crate::{
    Hints, MoveFault, ReadingNote, Record, RecordFault, list,
    replay::{Replay, typed_move},
    text::{self, comment, excerpt, label, quote},
};

/// Far more than a game needs. Parsed JSON takes many times the memory of its text.
const MAX_BYTES: usize = 1 << 20;

pub(crate) fn recognizes(text: &str) -> bool {
    let head = text::head(text);
    let has_key = |key| head.contains(&format!("\"{key}\""));
    // SGF may hold anything in a comment.
    let opens_object = head.split_once('{').is_some_and(|(before, _)| !before.contains("(;"));
    opens_object && ((has_key("position") && has_key("moves")) || has_key("board_player"))
}

pub(crate) fn read(text: &str, hints: &Hints) -> impl Iterator<Item = Result<Record, RecordFault>> {
    let mut rest = text;
    iter::from_fn(move || {
        let before;
        (before, rest) = rest.split_at(rest.find('{')?);
        let head = &rest[..rest.floor_char_boundary(MAX_BYTES)];
        let is_whole = head.len() == rest.len();
        let mut games = Deserializer::from_str(head).into_iter::<Value>();
        let game = games.next()?;
        // Nothing tells where the next game starts after a broken one.
        rest = if game.is_ok() { &rest[games.byte_offset()..] } else { "" };
        let after = if rest.contains('{') { "" } else { rest };
        let read = match game {
            Ok(game) if game.get("position").is_some() => read_quest(&game, hints),
            Ok(game) => read_egaroucid(&game, hints),
            Err(error) if error.is_eof() && is_whole => Err(RecordFault::CutOff),
            Err(error) if error.is_eof() => Err(RecordFault::TooLong),
            Err(error) => Err(RecordFault::BadJson { line: error.line(), column: error.column() }),
        };
        Some(read.map(|mut record| {
            record.notes.extend(ReadingNote::skipped_text(&excerpt([before, after], " … ")));
            record
        }))
    })
}

fn bad_value(name: &str, value: &Value) -> RecordFault {
    RecordFault::bad_field(name, &value.to_string())
}

fn read_label(value: &Value) -> Option<String> {
    label(value.as_str()?)
}

fn read_quest(game: &Value, hints: &Hints) -> Result<Record, RecordFault> {
    let position = &game["position"];
    let mut replay = Replay::reversi(hints)?;
    match &position["startPos"] {
        Value::Null => {}
        Value::String(moves) => list::play(&mut replay, moves)?,
        other => return Err(bad_value("startPos", other)),
    }
    let mut status = None;
    // A pass that is due stands in the list, so the side on move is the list's and not the board's.
    let mut on_move = replay.game().to_move().unwrap_or(Color::Black);
    for step in position["moves"].as_array().ok_or_else(|| bad_value("moves", &position["moves"]))? {
        match step["m"].as_str() {
            Some(text) => {
                let mv = if text == "-" { Ok(Move::Pass) } else { typed_move(Variant::Reversi, text) };
                let mover = if mv == Ok(Move::Pass) { None } else { replay.game().to_move() };
                replay.play(text, None, mv)?;
                on_move = !mover.unwrap_or(on_move);
            }
            None if step["s"].is_string() => {}
            None => return Err(bad_value("A move", step)),
        }
        status = step["s"].as_str().or(status);
    }
    let ending = status.and_then(|status| read_quest_ending(status, on_move));
    let mut record = Record {
        players: [0, 1].map(|seat| ["name", "id"].iter().find_map(|key| read_label(&game["players"][seat][key]))),
        ..replay.finish(ending)
    };
    if let Some(status) = status
        && record.outcome().is_none()
    {
        record.notes.push(ReadingNote::SkippedResult(quote(status)));
    }
    Ok(record)
}

fn read_quest_ending(status: &str, on_move: Color) -> Option<Outcome> {
    let (result, how) = status.split_once(':')?;
    let winner = match result {
        "WIN" => on_move,
        "LOSE" => !on_move,
        _ => return None,
    };
    let reason = match how {
        "RESIGN" => Reason::Resigned,
        "TIMEUP" => Reason::Time,
        "DISCONNECT" => Reason::Abandoned,
        _ => return None,
    };
    Some(Outcome::new(Some(winner), reason))
}

/// It has a position under each number of discs, with the move that led there.
fn read_egaroucid(game: &Value, hints: &Hints) -> Result<Record, RecordFault> {
    let mut positions = (0..=64).filter_map(|discs: u8| game.get(discs.to_string()));
    let start = positions.next().ok_or_else(|| bad_value("A game", game))?;
    let number = |key| start[key].as_u64().ok_or_else(|| bad_value(key, &start[key]));
    let mover = if number("player")? == 0 { Color::Black } else { Color::White };
    let mut stones = Vec::new();
    for (discs, color) in [(number("board_player")?, mover), (number("board_opponent")?, !mover)] {
        stones.extend((0..64).filter(|bit| discs >> bit & 1 == 1).filter_map(square).map(|point| (point, color)));
    }
    let mut replay = Replay::from_stones(Replay::reversi(hints)?.game().variant(), &stones, Some(mover))?;
    for position in positions {
        let policy = &position["policy"];
        replay.play(policy, None, policy.as_u64().and_then(square).map(Move::Place).ok_or(MoveFault::NotAMove))?;
    }
    let mut record = Record {
        players: ["black_player", "white_player"].map(|key| read_label(&game[key])),
        date: read_label(&game["date"]),
        ..replay.finish(None)
    };
    let memo = comment(game["memo"].as_str().unwrap_or_default());
    if !memo.is_empty() {
        record.comments.insert(0, memo);
    }
    Ok(record)
}

/// Bit 63 is a1, and bit 0 is h8.
fn square(bit: u64) -> Option<Point> {
    let index = 63u8.checked_sub(bit.try_into().ok()?)?;
    Some(Point::new(index % 8, index / 8))
}
