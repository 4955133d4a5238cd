//! Move lists and PGN, which are one format here: moves as people type them, under optional tags.

use visavis_rules::{Color, Kind, Move, Opening, Outcome, Point, Reason, Variant};

use crate::{
    Hints, MoveFault, ReadingNote, Record, RecordFault, Unsupported, playok,
    replay::{Replay, stone_point, typed_move},
    rule::{self, Rule},
    score_sheet::ScoreSheet,
    splitting::{has_a_game_on_each_line, lines_with_moves, may_be_several_games},
    tags::{self, Section},
    text::{self, escape, excerpt, narrow, quote},
};

const STONE_TAGS: [&str; 2] = ["BlackStones", "WhiteStones"];
/// Those that are read, and those that say nothing of the play.
const KNOWN_TAGS: [&str; 23] = [
    "Game",
    "Variant",
    "GameType",
    "Rule",
    "Rules",
    "BlackStones",
    "WhiteStones",
    "ToMove",
    "Black",
    "White",
    "Event",
    "Date",
    "Result",
    "Winner",
    "Termination",
    "Site",
    "Round",
    "Time",
    "TimeControl",
    "BlackElo",
    "WhiteElo",
    "BlackRating",
    "WhiteRating",
];
const OFF_BOARD_REASONS: [Reason; 5] =
    [Reason::Resigned, Reason::Time, Reason::Abandoned, Reason::Agreed, Reason::Aborted];

/// More stones than any board holds.
pub(crate) const MAX_STONES: usize = 512;
/// No game of five in a row opens with this many legal Reversi moves by chance.
pub(crate) const REVERSI_EVIDENCE: usize = 4;
/// Five in a row seldom keeps to the squares that Reversi is played on for this many moves.
const REVERSI_LIKENESS: usize = 8;
/// With a pass after every move.
const LONGEST_REVERSI: usize = 120;
/// How PGN closes a game, apart from a count of discs.
const RESULTS: [&str; 4] = ["*", "1-0", "0-1", "1/2-1/2"];

pub(crate) fn is_tag(line: &str) -> bool {
    tags::split_tag(line).is_some()
}

/// Whether the text can be read as it stands, without looking for the moves in it.
pub(crate) fn is_plain(text: &str) -> bool {
    starts_with_moves(text) && tags::moves(text).all(|word| is_move(word) || RESULTS.contains(&word))
}

pub(crate) fn has_tags(text: &str) -> bool {
    text::lines(text).any(is_tag)
}

/// A typo in the first move should be named, not make the format unknown.
pub(crate) fn starts_with_moves(text: &str) -> bool {
    tags::moves(text).take(3).any(is_move)
}

fn is_move(word: &str) -> bool {
    typed_move(Variant::Reversi, word) != Err(MoveFault::NotAMove)
}

/// Whether the first move after any pass is a point.
pub(crate) fn starts_with_point(text: &str) -> bool {
    tags::moves(text).take(2).find(|word| typed_move(Variant::Reversi, word) != Ok(Move::Pass)).is_some_and(is_point)
}

/// Whether these are a few squares of Reversi that do not open a game of it.
pub(crate) fn is_remark_on_reversi(text: &str) -> bool {
    keeps_to_reversi_squares(text)
        && matches!(replay_reversi(&Section::bare(text)), Err(RecordFault::BadMove { number: 1, .. }))
}

/// The four in the middle are taken from the start. Five in a row opens on h8, which Reversi cannot.
fn keeps_to_reversi_squares(text: &str) -> bool {
    let is_playable = |word| match typed_move(Variant::Reversi, word) {
        Ok(Move::Place(point)) => !matches!((point.column, point.row), (3 | 4, 3 | 4)),
        mv => mv == Ok(Move::Pass) || RESULTS.contains(&word),
    };
    let opens_in_center = tags::moves(text).next().is_some_and(|first| first.eq_ignore_ascii_case("h8"));
    !opens_in_center && tags::moves(text).nth(LONGEST_REVERSI).is_none() && tags::moves(text).all(is_playable)
}

/// Unlike the other moves, no word of prose.
fn is_point(word: &str) -> bool {
    word.ends_with(|c: char| c.is_ascii_digit()) && is_move(word)
}

pub(crate) fn read(text: &str, hints: &Hints) -> impl Iterator<Item = Result<Record, RecordFault>> {
    let mut sections = tags::sections(text).peekable();
    // A message may stand before the first tag.
    let is_message =
        |section: &Section| !section.has_tags() && !tags::moves(section.moves).take(3).any(is_point) && has_tags(text);
    let mut message = sections.next_if(is_message).map(|section| section.moves);
    sections.flat_map(move |section| {
        let mut skipped = ReadingNote::skipped_text(&excerpt(message.take().into_iter().chain(section.comment), " … "));
        let by_line = !section.has_tags() && has_a_game_on_each_line(section.moves, hints);
        let lines = lines_with_moves(if by_line { section.moves } else { "" }).map(Section::bare);
        lines.chain((!by_line).then_some(section)).map(move |section| {
            let mut record = read_game(&section, hints)?;
            record.notes.extend(skipped.take());
            Ok(record)
        })
    })
}

pub(crate) fn read_game(section: &Section, hints: &Hints) -> Result<Record, RecordFault> {
    if let Some(position) = section.get("FEN") {
        return Err(RecordFault::bad_field("FEN", position));
    }
    let moves = narrow(section.moves);
    let section = &section.with_moves(&moves);
    let mut replay = replay_by_likeliest_rule(section, hints)?;
    let mut players = ["Black", "White"].map(|name| section.label(name));
    let mut first_seat = Color::Black;
    if playok::recognizes(section) && !playok::is_first_seat(replay.game(), Color::Black) {
        players.reverse();
        first_seat = Color::White;
    }
    match section.get("Result").or_else(|| tags::moves(section.moves).find(|word| RESULTS.contains(word))) {
        Some(result @ "1-0") => replay.expect_result(result, Some(first_seat)),
        Some(result @ "0-1") => replay.expect_result(result, Some(!first_seat)),
        Some(result @ "1/2-1/2") => replay.expect_result(result, None),
        Some(result) => disc_count(result).into_iter().for_each(|(black, white)| replay.expect_discs(black, white)),
        None => {}
    }
    if let Some(name) = section.get("Winner")
        && let Ok(winner) = name.parse()
    {
        replay.expect_result(name, Some(winner));
    }
    let is_known = |name: &&str| KNOWN_TAGS.iter().any(|known| name.eq_ignore_ascii_case(known));
    replay.note(ReadingNote::skipped_fields(section.names().filter(|name| !is_known(name))));
    if !section.has_tags() && replay.game().five().is_some() && may_be_several_games(section.moves) {
        replay.note([ReadingNote::JoinedLines]);
    }
    Ok(Record {
        players,
        event: section.label("Event"),
        date: section.label("Date"),
        ..replay.finish(read_ending(section))
    })
}

fn replay_by_likeliest_rule(section: &Section, hints: &Hints) -> Result<Replay, RecordFault> {
    let replay_as = |rule| {
        let mut replay = match hints.variant(rule)? {
            Variant::Reversi => replay_reversi(section),
            variant => replay(section, variant, |mv| mv),
        }?;
        replay.note_rule(rule, hints);
        Ok::<_, RecordFault>(replay)
    };
    let named = section.get("Game").map(Rule::parse).or_else(|| section.get("Variant").and_then(read_variant_tag));
    if let Some(rule) = named {
        return replay_as(rule?);
    } else if let Some(name) = section.get("Rule").or(section.get("Rules")) {
        return replay_as(Rule::parse(name).or_else(|_| Rule::five_in_a_row(name, None, hints))?);
    }
    if let [likeliest, others @ ..] = &playok::rules(section, hints)?[..] {
        let first = replay_as(*likeliest);
        if first.as_ref().is_ok_and(Replay::is_legal) {
            return first;
        }
        return others.iter().find_map(|rule| replay_as(*rule).ok().filter(Replay::is_legal)).map_or(first, Ok);
    }
    if let Some(kind) = hints.kind().or(section.get("Result").and_then(disc_count).map(|_| Kind::Reversi)) {
        return replay_as(Rule::of(kind));
    }
    let problem = match replay_as(Rule::of(Kind::Reversi)) {
        Ok(reversi) if reversi.is_legal() || reversi.moves().len() >= REVERSI_EVIDENCE => return Ok(reversi),
        Err(problem @ RecordFault::BadMove { number, .. }) if number > REVERSI_EVIDENCE => return Err(problem),
        other => other.err(),
    };
    // Nearly any squares are legal Gomoku, so that alone shows nothing.
    let gomoku = replay_as(Rule::assumed(Kind::Gomoku));
    let ends_in_five = gomoku.as_ref().is_ok_and(|gomoku| gomoku.is_legal() && gomoku.game().outcome().is_some());
    let is_long = tags::moves(section.moves).nth(REVERSI_LIKENESS - 1).is_some();
    match problem {
        Some(problem) if is_long && !ends_in_five && keeps_to_reversi_squares(section.moves) => {
            Err(RecordFault::UnclearGame(Box::new(problem)))
        }
        _ => gomoku,
    }
}

/// Programs built on chess code number the rows upward. No first move is legal both ways.
fn replay_reversi(section: &Section) -> Result<Replay, RecordFault> {
    let as_written = replay(section, Variant::Reversi, |mv| mv);
    let is_set_up = STONE_TAGS.iter().any(|name| section.get(name).is_some());
    if is_set_up || !matches!(as_written, Err(RecordFault::BadMove { number: 1, .. })) {
        return as_written;
    }
    let mirror = |mv| match mv {
        Move::Place(point) => Move::Place(Point::new(point.column, 7 - point.row)),
        _ => mv,
    };
    match replay(section, Variant::Reversi, mirror) {
        Ok(mut mirrored) if mirrored.is_legal() && mirrored.moves().len() >= REVERSI_EVIDENCE => {
            mirrored.note([ReadingNote::MirroredRows]);
            Ok(mirrored)
        }
        _ => as_written,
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

/// A result such as `34-30` is Othello's alone.
fn disc_count(result: &str) -> Option<(u8, u8)> {
    let (black, white) = result.split_once('-')?;
    black.parse().ok().zip(white.parse().ok()).filter(|(black, white)| *black > 1 || *white > 1)
}

/// Plays a list that holds nothing but moves.
pub(crate) fn play(replay: &mut Replay, moves: &str) -> Result<(), RecordFault> {
    let variant = replay.game().variant();
    tags::moves(moves).try_for_each(|text| replay.play(text, None, typed_move(variant, text)))
}

fn replay(section: &Section, variant: Variant, convert: fn(Move) -> Move) -> Result<Replay, RecordFault> {
    let mut replay = read_start(section, variant)?;
    let mut words = tags::moves(section.moves).enumerate();
    while let Some((place, text)) = words.next() {
        if text == playok::EMPTY_COLUMN && playok::is_filler(replay.game(), place) {
            continue;
        }
        let mv = typed_move(variant, text).map(convert);
        let discs = if variant == Variant::Reversi && mv.is_err() { disc_count(text) } else { None };
        let is_result = RESULTS.contains(&text) || section.get("Result") == Some(text) || discs.is_some();
        // PGN repeats the result after the last move, and a message may go on after that.
        if is_result && !words.clone().any(|(_, word)| is_point(word)) {
            if let Some((black, white)) = discs {
                replay.expect_discs(black, white);
            }
            replay.note(ReadingNote::skipped_text(&excerpt(words.map(|(_, word)| word), " ")));
            break;
        }
        replay.play(text, None, mv)?;
    }
    Ok(replay)
}

fn read_start(section: &Section, variant: Variant) -> Result<Replay, RecordFault> {
    let lists = STONE_TAGS.map(|name| section.get(name));
    let to_move = section.get("ToMove").map(|color| color.parse().map_err(|_| RecordFault::bad_field("ToMove", color)));
    if lists == [None, None] {
        return Replay::from_start(variant, to_move.transpose()?);
    }
    let mut stones = Vec::new();
    for (list, color) in lists.into_iter().zip(Color::BOTH) {
        for text in tags::moves(list.unwrap_or_default()).take(MAX_STONES) {
            stones.push((stone_point(text, typed_move(variant, text))?, color));
        }
    }
    Replay::from_stones(variant, &stones, to_move.transpose()?)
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
    let plain = |record: Record| Record {
        side_moves: Vec::new(),
        comments: Default::default(),
        illegal_move: None,
        notes: Vec::new(),
        ..record
    };
    let is_usual = !names.is_empty() && variant.opening().is_none_or(|opening| opening == Opening::Free);
    if alone && is_usual && read_game(&Section::bare(&moves), &Hints::default()).map(plain) == Ok(plain(record.clone()))
    {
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
