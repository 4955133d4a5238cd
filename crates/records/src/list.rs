//! Move lists and Othello PGN, which are one format here: moves as people type them, under optional tags.

use visavis_rules::{Color, Game, Kind, Outcome, Reason, Variant};

use crate::{
    Hints, MoveFault, Problem, Record, Unsupported,
    replay::{Replay, stone_point, typed_move},
    rule::{self, Rule},
    score_sheet::ScoreSheet,
    tags::{self, Section},
    text::{self, escape, quote},
};

const STONE_TAGS: [&str; 2] = ["BlackStones", "WhiteStones"];
const OFF_BOARD_REASONS: [Reason; 5] =
    [Reason::Resigned, Reason::Time, Reason::Abandoned, Reason::Agreed, Reason::Aborted];

/// More stones than any board holds.
const MAX_STONES: usize = 512;
/// A line with fewer moves is taken for part of a game, not a game.
const SHORTEST_GAME: usize = 5;
/// No game of five in a row opens with this many legal Reversi moves by chance.
const REVERSI_EVIDENCE: usize = 4;

pub(crate) fn is_tag(line: &str) -> bool {
    tags::split_tag(line).is_some()
}

pub(crate) fn recognizes(text: &str) -> bool {
    let is_move = |word| typed_move(Variant::Reversi, word) != Err(MoveFault::NotAMove);
    // A typo in the first move should be named, not make the format unknown.
    tags::moves(text).take(3).any(is_move) || text::lines(text).any(is_tag)
}

pub(crate) fn read(text: &str, hints: &Hints) -> impl Iterator<Item = Result<Record, Problem>> {
    tags::sections(text).flat_map(move |section| {
        let by_line = !section.has_tags() && has_a_game_on_each_line(section.moves, hints);
        let lines = lines_with_moves(if by_line { section.moves } else { "" }).map(Section::bare);
        lines.chain((!by_line).then_some(section)).map(|section| read_game(&section, hints))
    })
}

fn lines_with_moves(text: &str) -> impl Iterator<Item = &str> {
    text::lines(text).filter(|line| tags::moves(line).next().is_some())
}

/// Whether the second line cannot go on from the first, because that is over or opened with the same move.
fn has_a_game_on_each_line(text: &str, hints: &Hints) -> bool {
    let mut lines = lines_with_moves(text);
    let Some((first, second)) = lines.next().zip(lines.next()) else { return false };
    let opening = |line| tags::moves(line).next().map(str::to_ascii_lowercase);
    let is_over = |line| read_game(&Section::bare(line), hints).is_ok_and(|record| record.outcome().is_some());
    [first, second].iter().all(|line| tags::moves(line).nth(SHORTEST_GAME - 1).is_some())
        && (opening(first) == opening(second) || is_over(first))
}

fn read_game(section: &Section, hints: &Hints) -> Result<Record, Problem> {
    if let Some(position) = section.get("FEN") {
        return Err(Problem::bad_field("FEN", position));
    }
    let replay_as = |rule| replay(section, hints.variant(rule)?);
    let named = section.get("Game").map(Rule::parse).or_else(|| section.get("Variant").and_then(read_variant_tag));
    let replay = match named.transpose()?.or(hints.kind().map(Rule::of)) {
        Some(rule) => replay_as(rule)?,
        None if has_disc_count(section) => replay_as(Rule::of(Kind::Reversi))?,
        None => replay_as(Rule::of(Kind::Reversi)).or_else(|as_reversi| {
            let began_as_reversi = matches!(as_reversi, Problem::BadMove { number, .. } if number > REVERSI_EVIDENCE);
            replay_as(Rule::of(Kind::Gomoku)).map_err(|as_gomoku| if began_as_reversi { as_reversi } else { as_gomoku })
        })?,
    };
    Ok(Record {
        players: ["Black", "White"].map(|name| section.label(name)),
        event: section.label("Event"),
        date: section.label("Date"),
        ..replay.finish(read_ending(section))
    })
}

fn read_variant_tag(name: &str) -> Option<Result<Rule, Problem>> {
    let is_plain = name.is_empty() || name.eq_ignore_ascii_case("standard");
    (!is_plain).then(|| Rule::parse(name).map_err(|_| Unsupported::Variant(quote(name)).into()))
}

/// A result such as `34-30` is Othello's alone.
fn has_disc_count(section: &Section) -> bool {
    let counts = section.get("Result").and_then(|result| result.split_once('-'));
    counts.is_some_and(|(black, white)| [black, white].iter().any(|discs| discs.parse().is_ok_and(|n: u8| n > 1)))
}

fn replay(section: &Section, variant: Variant) -> Result<Replay, Problem> {
    let mut replay = read_start(section, variant)?;
    let mut moves = tags::moves(section.moves).peekable();
    while let Some(text) = moves.next() {
        // PGN repeats the result after the last move.
        let is_result = moves.peek().is_none() && (text == "*" || section.get("Result") == Some(text));
        if !is_result {
            replay.play(text, None, typed_move(variant, text))?;
        }
    }
    Ok(replay)
}

fn read_start(section: &Section, variant: Variant) -> Result<Replay, Problem> {
    let lists = STONE_TAGS.map(|name| section.get(name));
    if lists == [None, None] {
        return Ok(Replay::new(Game::new(variant)?));
    }
    let mut stones = Vec::new();
    for (list, color) in lists.into_iter().zip(Color::BOTH) {
        for text in tags::moves(list.unwrap_or_default()).take(MAX_STONES) {
            stones.push((stone_point(text, typed_move(variant, text))?, color));
        }
    }
    let to_move = section.get("ToMove").map(|color| color.parse().map_err(|_| Problem::bad_field("ToMove", color)));
    Replay::from_stones(variant, &stones, to_move.transpose()?.unwrap_or(Color::Black))
}

fn read_ending(section: &Section) -> Option<Outcome> {
    let word = section.get("Termination")?;
    let reason = OFF_BOARD_REASONS.into_iter().find(|reason| word.eq_ignore_ascii_case(&reason.to_string()))?;
    let winner = section.get("Winner").and_then(|winner| winner.parse().ok());
    let needs_winner = matches!(reason, Reason::Resigned | Reason::Time);
    (winner.is_some() || !needs_winner).then(|| Outcome::new(winner, reason))
}

/// A game that is `alone` in its file gets no tags if its moves say it all, so that any program can read it.
pub(crate) fn write(sheet: &ScoreSheet, alone: bool) -> String {
    let (variant, record) = (sheet.variant, sheet.record);
    let names: Vec<_> = record.moves.iter().map(|mv| variant.move_name(*mv)).collect();
    let moves = names.join(if variant == Variant::Reversi { "" } else { " " }) + "\n";
    let plain = Record { side_moves: Vec::new(), comments: Default::default(), ..record.clone() };
    if alone && !names.is_empty() && read_game(&Section::bare(&moves), &Hints::default()) == Ok(plain) {
        return moves;
    }
    let mut tags = vec![("Game", rule::spell(variant))];
    tags.extend(sheet.labels(["Black", "White", "Event", "Date"]).map(|(name, label)| (name, escape(label, '"'))));
    if sheet.is_set_up {
        for (name, color) in STONE_TAGS.into_iter().zip(Color::BOTH) {
            let points: Vec<_> = sheet.start_points(color).map(|point| variant.point_name(point)).collect();
            tags.push((name, points.join(" ")));
        }
        tags.push(("ToMove", sheet.first_to_move.to_string()));
    }
    if let Some(ending) = sheet.outcome.as_ref().filter(|outcome| OFF_BOARD_REASONS.contains(&outcome.reason)) {
        tags.extend(ending.winner.map(|winner| ("Winner", winner.to_string())));
        tags.push(("Termination", ending.reason.to_string()));
    }
    tags.iter().map(|(name, value)| format!("[{name} \"{value}\"]\n")).chain([moves]).collect()
}
