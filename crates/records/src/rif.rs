//! RenjuNet's database: XML with tables of rules, players and tournaments, and games that refer to them by id.

use std::{borrow::Cow, collections::HashMap, iter};

use quick_xml::{
    Reader, XmlVersion,
    events::{BytesStart, Event},
};
use visavis_rules::{Color, Fouls, Game, Kind, Outcome, Reason};

use crate::{
    Hints, MAX_GAMES, ReadingNote, Record, RecordFault, list,
    replay::Replay,
    rule::Rule,
    text::{is_blank, label},
};

/// Further rows of a table are skipped.
const MAX_ROWS: usize = MAX_GAMES;
/// The parser remembers each open element. Notes leave some open, as HTML does.
const MAX_OPEN_ELEMENTS: usize = MAX_GAMES;
/// Several times what a full board needs.
const MAX_MOVE_BYTES: usize = 16 << 10;

pub(crate) fn recognizes(text: &str) -> bool {
    let root = || {
        events(text).find_map(|event| match event {
            Event::Start(element) => Some(element.name().0 == "database"),
            _ => None,
        })
    };
    text.trim_start_matches(is_blank).starts_with('<') && root() == Some(true)
}

/// They end where the XML is broken beyond a stray `&` or end tag.
fn events(text: &str) -> impl Iterator<Item = Event<'_>> {
    let mut reader = Reader::from_str(text);
    let config = reader.config_mut();
    config.allow_dangling_amp = true;
    config.allow_unmatched_ends = true;
    config.check_end_names = false;
    config.expand_empty_elements = true;
    let mut open: usize = 0;
    let events = iter::from_fn(move || {
        let event = reader.read_event().ok()?;
        match event {
            Event::Eof => return None,
            Event::Start(_) => open += 1,
            Event::End(_) => open = open.saturating_sub(1),
            _ => {}
        }
        (open <= MAX_OPEN_ELEMENTS).then_some(event)
    });
    events.fuse()
}

fn attribute<'a>(element: &'a BytesStart, name: &str) -> Option<Cow<'a, str>> {
    let attribute = element.try_get_attribute(name).ok()??;
    Some(attribute.normalized_value(XmlVersion::Implicit1_0).unwrap_or(attribute.value))
}

fn id(element: &BytesStart, name: &str) -> Option<u32> {
    attribute(element, name)?.trim().parse().ok()
}

struct Tournament {
    name: Option<String>,
    date: Option<String>,
    rule: Option<u32>,
}

#[derive(Default)]
struct Tables {
    rules: HashMap<u32, Rule>,
    players: HashMap<u32, Option<String>>,
    tournaments: HashMap<u32, Tournament>,
}

impl Tables {
    /// In a pass of its own, since a table may come after the games.
    fn read(text: &str) -> Self {
        let mut tables = Self::default();
        for event in events(text) {
            let Event::Start(row) = event else { continue };
            let text = |name| label(&attribute(&row, name)?);
            match row.name().0 {
                "rule" => insert(&mut tables.rules, &row, read_rule(&row)),
                "player" => {
                    let names: Vec<_> = ["name", "surname"].into_iter().filter_map(text).collect();
                    insert(&mut tables.players, &row, label(&names.join(" ")));
                }
                "tournament" => {
                    let date = text("start").or_else(|| text("year"));
                    let tournament = Tournament { name: text("name"), date, rule: id(&row, "rule") };
                    insert(&mut tables.tournaments, &row, tournament);
                }
                _ => {}
            }
        }
        tables
    }
}

fn insert<T>(table: &mut HashMap<u32, T>, row: &BytesStart, value: T) {
    if table.len() < MAX_ROWS
        && let Some(id) = id(row, "id")
    {
        table.insert(id, value);
    }
}

/// Only the stones that stayed are listed, so the rule's opening does not matter.
fn read_rule(row: &BytesStart) -> Rule {
    let name = attribute(row, "name").unwrap_or_default().to_ascii_lowercase();
    if !name.contains("gomoku") && id(row, "category") != Some(2) {
        let is_named = id(row, "category") == Some(1)
            || Rule::five_in_a_row(&name, None, &Hints::default()).is_ok_and(|rule| rule.kind == Kind::Renju);
        return Rule { is_assumed: !is_named, ..Rule::of(Kind::Renju) };
    }
    let mut rule = Rule::of(Kind::Gomoku);
    rule.options.exact_five = !name.contains("freestyle");
    rule
}

pub(crate) fn read(text: &str, hints: &Hints) -> impl Iterator<Item = Result<Record, RecordFault>> {
    let tables = Tables::read(text);
    let mut events = events(text).peekable();
    let mut is_open = false;
    iter::from_fn(move || {
        let game = loop {
            match events.next() {
                Some(Event::Start(element)) if element.name().0 == "game" => break element,
                Some(Event::Start(element)) if element.name().0 == "database" => is_open = true,
                Some(Event::End(element)) if element.name().0 == "database" => is_open = false,
                Some(_) => {}
                None => return std::mem::take(&mut is_open).then_some(Err(RecordFault::CutOff)),
            }
        };
        // A game that is never closed must not take the next with it.
        let opens_game = |event: &Event| matches!(event, Event::Start(element) if element.name().0 == "game");
        let moves = read_moves(iter::from_fn(|| events.next_if(|event| !opens_game(event))));
        if moves == Err(RecordFault::CutOff) && events.peek().is_none() {
            is_open = false;
        }
        Some(moves.and_then(|moves| read_game(&game, &moves, &tables, hints)))
    })
}

/// Takes the events up to the end of a game.
fn read_moves<'a>(events: impl Iterator<Item = Event<'a>>) -> Result<String, RecordFault> {
    let mut moves = String::new();
    let mut is_in_moves = false;
    for event in events {
        let text: &str = match &event {
            Event::End(element) if element.name().0 == "game" => return Ok(moves),
            Event::Start(element) => {
                is_in_moves = element.name().0 == "move";
                ""
            }
            Event::End(_) if is_in_moves => {
                is_in_moves = false;
                " "
            }
            Event::Text(text) if is_in_moves => text,
            Event::CData(text) if is_in_moves => text,
            _ => continue,
        };
        if moves.len() + text.len() > MAX_MOVE_BYTES {
            return Err(RecordFault::TooLong);
        }
        moves += text;
    }
    Err(RecordFault::CutOff)
}

fn read_game(game: &BytesStart, moves: &str, tables: &Tables, hints: &Hints) -> Result<Record, RecordFault> {
    let tournament = id(game, "tournament").and_then(|id| tables.tournaments.get(&id));
    let rule = id(game, "rule").or_else(|| tournament?.rule).and_then(|id| tables.rules.get(&id));
    let mut rule = rule.copied().unwrap_or(Rule::assumed(Kind::Renju));
    let mut read = replay(moves, rule, hints);
    // Over the board, a game goes on if White overlooks a foul.
    if rule.kind == Kind::Renju && !read.as_ref().is_ok_and(Replay::is_legal) {
        rule.options.fouls = Some(Fouls::Claim);
        read = replay(moves, rule, hints).ok().filter(Replay::is_legal).map_or(read, Ok);
    }
    let mut replay = read?;
    replay.note_rule(rule, hints);
    let ending = read_ending(game);
    if let Some((ending, result)) = ending.as_ref().zip(attribute(game, "bresult")) {
        replay.expect_result(&result, ending.winner);
        replay.note(replay.game().outcome().is_none().then_some(ReadingNote::AssumedReason));
    }
    Ok(Record {
        players: ["black", "white"].map(|color| tables.players.get(&id(game, color)?)?.clone()),
        event: tournament.and_then(|tournament| tournament.name.clone()),
        date: tournament.and_then(|tournament| tournament.date.clone()),
        ..replay.finish(ending)
    })
}

fn replay(moves: &str, rule: Rule, hints: &Hints) -> Result<Replay, RecordFault> {
    let mut replay = Replay::new(Game::new(hints.variant(rule)?)?);
    list::play(&mut replay, moves)?;
    Ok(replay)
}

/// The database gives no reason, so it is taken to be the usual one.
fn read_ending(game: &BytesStart) -> Option<Outcome> {
    match attribute(game, "bresult")?.trim() {
        "1" | "1.0" => Some(Outcome::new(Some(Color::Black), Reason::Resigned)),
        "0" | "0.0" => Some(Outcome::new(Some(Color::White), Reason::Resigned)),
        "0.5" => Some(Outcome::new(None, Reason::Agreed)),
        _ => None,
    }
}
