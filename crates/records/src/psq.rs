//! Piskvork's .psq: a header, a line for each stone, then the names, an error code and Gomocup's `result,league`.

use std::iter;

use visavis_rules::{Fouls, Game, IllegalMove, Move, Opening, Point, Variant};

use crate::{
    ExportObstacle, Hints, MoveFault, ReadingNote, Record, RecordFault,
    replay::Replay,
    rule::{self, Rule},
    score_sheet::{Ply, ScoreSheet},
    text::{self, excerpt, label, strip_prefix_in_any_case},
};

const SIGNATURE: &str = "Piskvorky";

/// Piskvork takes the two lines after the stones for the paths of engines, unless they start like this.
const HUMAN: &str = "homo-";
/// What follows that for a player without a name.
const NAMELESS: [&str; 2] = ["1", "2"];
/// Piskvork reads a name into the buffer for a path, and what does not fit as the next name.
const MAX_NAME_BYTES: usize = 240;

/// Far more than the stones of the largest board and the lines after them.
const MAX_LINES: usize = 2_000;

pub(crate) fn is_header(line: &str) -> bool {
    let size = strip_prefix_in_any_case(line, SIGNATURE);
    size.is_some_and(|size| size.trim_start().starts_with(|c: char| c.is_ascii_digit()))
}

/// Files that were joined give several games.
pub(crate) fn read(text: &str, hints: &Hints) -> impl Iterator<Item = Result<Record, RecordFault>> {
    let mut lines = text::lines(text).peekable();
    let mut skipped = ReadingNote::skipped_text(&excerpt(lines.clone().take_while(|line| !is_header(line)), " "));
    iter::from_fn(move || {
        let header = lines.find(|line| is_header(line))?;
        let body: Vec<_> = iter::from_fn(|| lines.next_if(|line| !is_header(line))).take(MAX_LINES).collect();
        let mut game =
            if body.len() == MAX_LINES { Err(RecordFault::TooLong) } else { read_game(header, &body, hints) };
        if let Ok(record) = &mut game {
            record.notes.extend(skipped.take());
        }
        Some(game)
    })
}

fn read_game(header: &str, body: &[&str], hints: &Hints) -> Result<Record, RecordFault> {
    let mut fields = header[SIGNATURE.len()..].split(',').map(str::trim);
    let size = rule::board_size(fields.next().unwrap_or_default())?;
    let second_began = fields.nth(1) == Some("1");
    // Up to the last stone, so that a damaged line is reported instead of ending the game early.
    let stones = body.iter().rposition(|line| is_like_a_stone(line)).map_or(0, |last| last + 1);
    let (stones, trailer) = body.split_at(stones);
    let league = trailer.iter().find_map(|line| league(line)).unwrap_or_default();

    let rule = Rule::five_in_a_row(league, Some(size), hints)?;
    let mut replay = Replay::new(Game::new(hints.variant(rule)?)?);
    replay.note_rule(rule, hints);
    for line in stones {
        replay.play(line, None, read_move(line))?;
    }

    let mut names = trailer.iter().copied().filter(|line| is_name(line));
    let mut players = [names.next().and_then(read_name), names.next().and_then(read_name)];
    replay.note(ReadingNote::skipped_text(&excerpt(names, " ")));
    if second_began {
        players.reverse();
    }
    Ok(Record { players, ..replay.finish(None) })
}

/// Numbers with anything between them are neither a name nor an error code.
fn is_like_a_stone(line: &str) -> bool {
    let is_numbers = line.starts_with(|c: char| c.is_ascii_digit()) && !line.contains(char::is_alphabetic);
    coordinates(line).is_some() || (is_numbers && line.parse::<i64>().is_err())
}

fn coordinates(line: &str) -> Option<(i64, i64)> {
    let mut numbers = line.split(',').map(|field| field.trim().parse().ok());
    numbers.next()?.zip(numbers.next()?)
}

fn read_move(line: &str) -> Result<Move, MoveFault> {
    let (x, y) = coordinates(line).ok_or(MoveFault::NotAMove)?;
    let index = |number| u8::try_from(number).ok().and_then(|n: u8| n.checked_sub(1)).ok_or(IllegalMove::OffBoard);
    Ok(Move::Place(Point::new(index(x)?, index(y)?)))
}

/// The digit before it numbers the winner within Gomocup's pairing, which tells nothing about colors or names.
fn league(line: &str) -> Option<&str> {
    let (result, league) = line.split_once(',')?;
    result.trim().parse::<usize>().is_ok().then_some(league)
}

fn is_name(line: &str) -> bool {
    line.parse::<i64>().is_err() && league(line).is_none() && coordinates(line).is_none() && !is_header(line)
}

fn read_name(line: &str) -> Option<String> {
    match strip_prefix_in_any_case(line, HUMAN) {
        Some(name) if NAMELESS.contains(&name) => None,
        name => label(unquoted(name.unwrap_or(line))),
    }
}

fn write_name(name: Option<&str>, nameless: &str) -> String {
    match name.map(|name| &name[..name.floor_char_boundary(MAX_NAME_BYTES)]) {
        None => format!("{HUMAN}{nameless}"),
        Some(name) if NAMELESS.contains(&name) || unquoted(name) != name => format!("{HUMAN}\"{name}\""),
        Some(name) => format!("{HUMAN}{name}"),
    }
}

fn unquoted(name: &str) -> &str {
    name.strip_prefix('"').and_then(|name| name.strip_suffix('"')).unwrap_or(name)
}

pub(crate) fn write(sheet: &ScoreSheet) -> Result<String, ExportObstacle> {
    let league = rule::five_in_a_row_name(sheet.variant).ok_or(ExportObstacle::Game(sheet.variant.kind()))?;
    if sheet.is_set_up {
        return Err(ExportObstacle::Position);
    }
    let size = sheet.variant.size().unwrap_or_default();
    let mut lines = vec![format!("{SIGNATURE} {size}x{size}, 0:0, 0")];
    let stones = stones(sheet)?;
    check_fouls(sheet, &stones)?;
    lines.extend(stones.iter().map(|point| format!("{},{},0", point.column + 1, point.row + 1)));
    lines.extend(sheet.players.iter().zip(NAMELESS).map(|(name, nameless)| write_name(name.as_deref(), nameless)));
    let winner = sheet.outcome.as_ref().and_then(|outcome| outcome.winner);
    lines.extend(["-1".to_owned(), format!("{},{league}", winner.map_or(0, |winner| winner.index() + 1))]);
    Ok(lines.join("\r\n") + "\r\n")
}

fn stones(sheet: &ScoreSheet) -> Result<Vec<Point>, ExportObstacle> {
    let stone = |ply: &Ply| match *ply {
        Ply::Stone(_, point) => Some(Ok(point)),
        Ply::Pass(_) => Some(Err(ExportObstacle::Pass)),
        Ply::Decision(_) => None,
    };
    sheet.plies.iter().filter_map(stone).collect()
}

/// A foul in a .psq loses at once, so a game in which White let one go would come back as another.
fn check_fouls(sheet: &ScoreSheet, stones: &[Point]) -> Result<(), ExportObstacle> {
    if sheet.variant.fouls() != Some(Fouls::Claim) {
        return Ok(());
    }
    let imported = Game::new(Variant::Renju { opening: Opening::Free, fouls: Fouls::Lose });
    let is_same_game = imported.is_ok_and(|mut game| {
        stones.iter().all(|point| game.play(Move::Place(*point)).is_ok())
            && game.outcome() == sheet.record.game().outcome()
    });
    if is_same_game { Ok(()) } else { Err(ExportObstacle::UnclaimedFoul) }
}
