//! Move lists and PGN, which are one format here: moves as people type them, under optional tags.

use visavis_rules::{Color, Game, Kind, Opening, Outcome, Reason, Variant};

use crate::{
    Hints, MoveFault, Record, RecordFault, Unsupported, playok,
    replay::{Replay, stone_point, typed_move},
    rule::{self, Rule},
    score_sheet::ScoreSheet,
    splitting::{has_a_game_on_each_line, lines_with_moves},
    tags::{self, Section},
    text::{self, escape, quote},
};

const STONE_TAGS: [&str; 2] = ["BlackStones", "WhiteStones"];
const OFF_BOARD_REASONS: [Reason; 5] =
    [Reason::Resigned, Reason::Time, Reason::Abandoned, Reason::Agreed, Reason::Aborted];

/// More stones than any board holds.
const MAX_STONES: usize = 512;
/// No game of five in a row opens with this many legal Reversi moves by chance.
pub(crate) const REVERSI_EVIDENCE: usize = 4;
/// How PGN closes a game, apart from a count of discs.
const RESULTS: [&str; 4] = ["*", "1-0", "0-1", "1/2-1/2"];

pub(crate) fn is_tag(line: &str) -> bool {
    tags::split_tag(line).is_some()
}

pub(crate) fn recognizes(text: &str) -> bool {
    starts_with_moves(text) || has_tags(text)
}

/// Whether the text can be read as it stands, without looking for the moves in it.
pub(crate) fn is_plain(text: &str) -> bool {
    has_tags(text)
        || (starts_with_moves(text) && tags::moves(text).all(|word| is_move(word) || RESULTS.contains(&word)))
}

fn has_tags(text: &str) -> bool {
    text::lines(text).any(is_tag)
}

/// A typo in the first move should be named, not make the format unknown.
fn starts_with_moves(text: &str) -> bool {
    tags::moves(text).take(3).any(is_move)
}

fn is_move(word: &str) -> bool {
    typed_move(Variant::Reversi, word) != Err(MoveFault::NotAMove)
}

/// Unlike the other moves, no word of prose.
fn is_point(word: &str) -> bool {
    word.ends_with(|c: char| c.is_ascii_digit()) && is_move(word)
}

pub(crate) fn read(text: &str, hints: &Hints) -> impl Iterator<Item = Result<Record, RecordFault>> {
    // A message may stand before the first tag.
    let is_game =
        |section: &Section| section.has_tags() || tags::moves(section.moves).take(3).any(is_point) || !has_tags(text);
    tags::sections(text).filter(is_game).flat_map(move |section| {
        let by_line = !section.has_tags() && has_a_game_on_each_line(section.moves, hints);
        let lines = lines_with_moves(if by_line { section.moves } else { "" }).map(Section::bare);
        lines.chain((!by_line).then_some(section)).map(|section| read_game(&section, hints))
    })
}

pub(crate) fn read_game(section: &Section, hints: &Hints) -> Result<Record, RecordFault> {
    if let Some(position) = section.get("FEN") {
        return Err(RecordFault::bad_field("FEN", position));
    }
    let replay = replay_by_likeliest_rule(section, hints)?;
    let mut players = ["Black", "White"].map(|name| section.label(name));
    if playok::recognizes(section) && !playok::is_first_seat(replay.game(), Color::Black) {
        players.reverse();
    }
    Ok(Record {
        players,
        event: section.label("Event"),
        date: section.label("Date"),
        ..replay.finish(read_ending(section))
    })
}

fn replay_by_likeliest_rule(section: &Section, hints: &Hints) -> Result<Replay, RecordFault> {
    let replay_as = |rule| replay(section, hints.variant(rule)?);
    let named = section.get("Game").map(Rule::parse).or_else(|| section.get("Variant").and_then(read_variant_tag));
    if let Some(rule) = named {
        return replay_as(rule?);
    }
    if let [likeliest, others @ ..] = &playok::rules(section, hints)?[..] {
        let first = replay_as(*likeliest);
        if first.as_ref().is_ok_and(Replay::is_legal) {
            return first;
        }
        return others.iter().find_map(|rule| replay_as(*rule).ok().filter(Replay::is_legal)).map_or(first, Ok);
    }
    if let Some(kind) = hints.kind().or(has_disc_count(section).then_some(Kind::Reversi)) {
        return replay_as(Rule::of(kind));
    }
    match replay_as(Rule::of(Kind::Reversi)) {
        Ok(reversi) if reversi.is_legal() || reversi.moves().len() >= REVERSI_EVIDENCE => Ok(reversi),
        Err(as_reversi @ RecordFault::BadMove { number, .. }) if number > REVERSI_EVIDENCE => {
            replay_as(Rule::of(Kind::Gomoku)).ok().filter(Replay::is_legal).ok_or(as_reversi)
        }
        _ => replay_as(Rule::of(Kind::Gomoku)),
    }
}

fn read_variant_tag(name: &str) -> Option<Result<Rule, RecordFault>> {
    match name.to_ascii_lowercase().as_str() {
        "" | "standard" => None,
        // Its first moves are drawn from a list, and written like any others.
        "xot" => Some(Ok(Rule::of(Kind::Reversi))),
        _ => Some(Rule::parse(name).map_err(|_| Unsupported::Variant(quote(name)).into())),
    }
}

fn has_disc_count(section: &Section) -> bool {
    section.get("Result").is_some_and(is_disc_count)
}

/// A result such as `34-30` is Othello's alone.
fn is_disc_count(result: &str) -> bool {
    let counts = result.split_once('-');
    counts.is_some_and(|(black, white)| [black, white].iter().any(|discs| discs.parse().is_ok_and(|n: u8| n > 1)))
}

fn replay(section: &Section, variant: Variant) -> Result<Replay, RecordFault> {
    let mut replay = read_start(section, variant)?;
    let mut words = tags::moves(section.moves).enumerate();
    while let Some((place, text)) = words.next() {
        if text == playok::EMPTY_COLUMN && playok::is_filler(replay.game(), place) {
            continue;
        }
        let mv = typed_move(variant, text);
        let is_result = RESULTS.contains(&text)
            || section.get("Result") == Some(text)
            || (variant == Variant::Reversi && mv.is_err() && is_disc_count(text));
        // PGN repeats the result after the last move, and a message may go on after that.
        if is_result && !words.clone().any(|(_, word)| is_point(word)) {
            break;
        }
        replay.play(text, None, mv)?;
    }
    Ok(replay)
}

fn read_start(section: &Section, variant: Variant) -> Result<Replay, RecordFault> {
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
    let to_move = section.get("ToMove").map(|color| color.parse().map_err(|_| RecordFault::bad_field("ToMove", color)));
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
    let plain = Record { side_moves: Vec::new(), comments: Default::default(), illegal_move: None, ..record.clone() };
    let is_usual = !names.is_empty() && variant.opening().is_none_or(|opening| opening == Opening::Free);
    if alone && is_usual && read_game(&Section::bare(&moves), &Hints::default()) == Ok(plain) {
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
