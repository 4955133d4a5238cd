//! Links that hold a game in a spelling of their own. None is ever fetched.

use data_encoding::{BASE64URL_NOPAD, HEXLOWER_PERMISSIVE};
use visavis_rules::{Color, Game, IllegalMove, Kind, Move, Point};

use crate::{
    Hints, ReadingNote, Record, RecordFault, decode, list,
    replay::{Replay, stone_point, typed_move},
    rule::Rule,
    tags,
    text::{excerpt, is_blank},
};

#[derive(Clone, Copy)]
enum GameLink<'a> {
    /// Two hex digits a move.
    RenjuPortal(&'a str),
    /// PGN in base64.
    PlayOk(&'a str),
    /// Fields such as `g:H8I9`, with commas between.
    RenjuNote(&'a str),
}

impl<'a> GameLink<'a> {
    fn parse(word: &'a str) -> Option<Self> {
        // A sentence or a mail program may have put these after it.
        let word = word.trim_end_matches(['.', ',', ';', '!', '?', ')', '>', ']', '"', '\'']);
        let parameter = |name| word.split(['?', '&', '#']).skip(1).find_map(|pair| pair.strip_prefix(name));
        if word.contains("renjuportal.com/") {
            parameter("mvs=").or_else(|| parameter("mv=")).map(Self::RenjuPortal)
        } else if word.contains("playok.com/") {
            parameter("g=")?.split_once('.').map(|(_game, data)| Self::PlayOk(data))
        } else if word.contains("renju-note.com") {
            let (_, fields) = word.split_once('#')?;
            let has_stones = fields.split(',').any(|field| matches!(field.split_once(':'), Some(("g" | "b" | "w", _))));
            has_stones.then_some(Self::RenjuNote(fields))
        } else {
            None
        }
    }
}

pub(crate) fn recognizes(text: &str) -> bool {
    text.contains(".com") && text.split(is_blank).any(|word| GameLink::parse(word).is_some())
}

/// Whether the text is one link, to anywhere.
pub(crate) fn is_link(text: &str) -> bool {
    let text = text.trim_matches(is_blank);
    ["http://", "https://"].iter().any(|scheme| text.starts_with(scheme)) && !text.contains(is_blank)
}

pub(crate) fn read(text: &str, hints: &Hints) -> impl Iterator<Item = Result<Record, RecordFault>> {
    let others = text.split(is_blank).filter(|word| GameLink::parse(word).is_none());
    let skipped = ReadingNote::skipped_text(&excerpt(others, " "));
    text.split(is_blank).filter_map(GameLink::parse).map(move |link| {
        let mut record = match link {
            GameLink::RenjuPortal(digits) => read_renju_portal(digits, hints),
            GameLink::PlayOk(data) => read_playok(data, hints),
            GameLink::RenjuNote(fields) => read_renju_note(fields, hints),
        }?;
        record.notes.extend(skipped.clone());
        Ok(record)
    })
}

fn read_renju_portal(digits: &str, hints: &Hints) -> Result<Record, RecordFault> {
    let bytes = HEXLOWER_PERMISSIVE.decode(digits.as_bytes()).map_err(|_| RecordFault::bad_field("mvs", digits))?;
    let mut replay = Replay::new(Game::new(hints.variant(Rule::of(Kind::Renju))?)?);
    for byte in bytes {
        let mv = match (byte >> 4, byte & 15) {
            (15, _) | (_, 15) => Err(IllegalMove::OffBoard.into()),
            (column, row) => Ok(Move::Place(Point::new(column, row))),
        };
        replay.play(format_args!("{byte:02x}"), None, mv)?;
    }
    Ok(replay.finish(None))
}

fn read_playok(data: &str, hints: &Hints) -> Result<Record, RecordFault> {
    // Either alphabet, escaped or not.
    let mut plain = data.to_owned();
    for (spellings, letter) in [(["+", "%2B", "%2b"], "-"), (["/", "%2F", "%2f"], "_"), (["=", "%3D", "%3d"], "")] {
        for spelling in spellings {
            plain = plain.replace(spelling, letter);
        }
    }
    let bad_data = || RecordFault::bad_field("g", data);
    let pgn = decode(&BASE64URL_NOPAD.decode(plain.as_bytes()).map_err(|_| bad_data())?).text;
    let mut games = list::read(&pgn, hints);
    match (games.next(), games.next()) {
        (Some(game), None) => game,
        _ => Err(bad_data()),
    }
}

fn read_renju_note(fields: &str, hints: &Hints) -> Result<Record, RecordFault> {
    let variant = hints.variant(Rule::of(Kind::Renju))?;
    let get = |key| fields.split(',').find_map(|field| field.strip_prefix(key)).unwrap_or_default();
    let mut stones = Vec::new();
    for (key, color) in ["b:", "w:"].into_iter().zip(Color::BOTH) {
        for text in tags::moves(get(key)).take(list::MAX_STONES) {
            stones.push((stone_point(text, typed_move(variant, text))?, color));
        }
    }
    let moves = get("g:");
    let mut replay =
        if stones.is_empty() { Replay::new(Game::new(variant)?) } else { Replay::from_stones(variant, &stones, None)? };
    list::play(&mut replay, moves)?;
    let mut record = replay.finish(None);
    // `c` is only the move that was shown.
    let is_read = |field: &&str| matches!(field.split_once(':'), Some(("g" | "b" | "w" | "c" | "gid", _)));
    record.notes.extend(ReadingNote::skipped_fields(fields.split(',').filter(|field| !is_read(field))));
    Ok(record)
}
