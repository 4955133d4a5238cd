//! Othello Sensei's games: a transcript, and then a `Key: value` line for each thing that is known of it.

use std::iter;

use crate::{
    Hints, ReadingNote, Record, RecordFault, list,
    replay::Replay,
    text::{self, comment, label, strip_prefix_in_any_case},
};

const KEYS: [&str; 8] = ["Round", "Black", "White", "Tournament", "Year", "Black disks", "White disks", "Notes"];

/// Far more than the fields and any notes need.
const MAX_LINES: usize = 1_000;

fn value<'a>(line: &'a str, key: &str) -> Option<&'a str> {
    Some(strip_prefix_in_any_case(line, key)?.trim_start().strip_prefix(':')?.trim())
}

pub(crate) fn recognizes(text: &str) -> bool {
    let head = || text::lines(text::head(text)).take(KEYS.len() + 1);
    head().take(2).any(|line| value(line, "Round").is_some()) && head().any(|line| value(line, "Black disks").is_some())
}

/// Files that were joined give several games.
pub(crate) fn read(text: &str, hints: &Hints) -> impl Iterator<Item = Result<Record, RecordFault>> {
    let mut lines = text::lines(text).peekable();
    iter::from_fn(move || {
        lines.peek()?;
        let moves = lines.next_if(|line| value(line, "Round").is_none()).unwrap_or_default();
        let mut fields = Vec::from_iter(lines.next());
        loop {
            let mut ahead = lines.clone();
            let Some(line) = ahead.next() else { break };
            let round = if line.contains(':') { Some(line) } else { ahead.next() };
            if round.is_some_and(|round| value(round, "Round").is_some()) {
                break;
            } else if fields.len() == MAX_LINES {
                return Some(Err(RecordFault::TooLong));
            }
            fields.extend(lines.next());
        }
        Some(read_game(moves, &fields, hints))
    })
}

fn read_game(moves: &str, lines: &[&str], hints: &Hints) -> Result<Record, RecordFault> {
    let mut replay = Replay::reversi(hints)?;
    list::play(&mut replay, moves)?;
    // The notes come last, and may go on for several lines.
    let notes_start = lines.iter().position(|line| value(line, "Notes").is_some());
    let (fields, notes) = lines.split_at(notes_start.unwrap_or(lines.len()));
    let get = |key| fields.iter().find_map(|line| value(line, key));
    if let [Some(black), Some(white)] = ["Black disks", "White disks"].map(|key| get(key)?.parse().ok()) {
        replay.expect_discs(black, white);
    }
    let mut record = Record {
        players: ["Black", "White"].map(|key| get(key).and_then(label)),
        event: get("Tournament").and_then(label),
        date: get("Year").and_then(label),
        ..replay.finish(None)
    };
    let notes = notes.join("\n");
    let notes = comment(value(&notes, "Notes").unwrap_or_default());
    if !notes.is_empty() {
        record.comments.insert(0, notes);
    }
    let unknown = fields.iter().filter(|line| KEYS.iter().all(|key| value(line, key).is_none()));
    record.notes.extend(ReadingNote::skipped_text(&text::excerpt(unknown.copied(), " ")));
    Ok(record)
}
