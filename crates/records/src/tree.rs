//! The bracket syntax that SGF and GGF share, read without recursion.

use std::iter;

use visavis_rules::Color;

use crate::{
    MAX_NESTING, MAX_TREE, ReadingNote, RecordFault,
    text::{excerpt, is_blank, label, strip_prefix_in_any_case, unescape},
};

/// The properties that are read. `VV` and `VM` are this program's own: the variant, and a move that sets no stone.
/// Those with `Q` are Gomoku Quest's opening.
const KNOWN: [&str; 24] = [
    "B", "W", "AB", "AW", "AE", "PL", "GM", "SZ", "RU", "RE", "PB", "PW", "EV", "DT", "TY", "BO", "VV", "VM", "C",
    "KM", "HA", "QPR", "QSLB", "QSLW",
];
/// They are about the file, the place, the ranks and the clocks, and say nothing of the play.
const INCIDENTAL: [&str; 24] = [
    "FF", "CA", "AP", "ST", "GN", "PC", "RO", "SO", "US", "CP", "AN", "BR", "WR", "BT", "WT", "RB", "RW", "TM", "OT",
    "TI", "TB", "TW", "BL", "WL",
];
/// More than a note can show.
const MAX_UNKNOWN: usize = 40;

/// Several times what the longest game on the largest board needs.
const MAX_VALUES: usize = 4_096;

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Token<'a> {
    Open,
    Close,
    Node,
    Value(&'static str, &'a str),
}

#[derive(Default)]
pub(crate) struct MainLine<'a> {
    /// Property names with their values, still escaped, in the order of the file.
    pub values: Vec<(&'static str, &'a str)>,
    /// The whole game, with its variations and comments, as far as the limit.
    pub tree: Vec<Token<'a>>,
    /// The names of the properties that are not read, and any words without a value.
    unknown: Vec<&'a str>,
    /// What stands before the game, and after it if it is the last.
    around: [&'a str; 2],
}

impl<'a> MainLine<'a> {
    pub(crate) fn get(&self, name: &str) -> Option<&'a str> {
        self.values.iter().find(|(key, _)| *key == name).map(|(_, value)| value.trim())
    }

    pub(crate) fn label(&self, name: &str) -> Option<String> {
        label(&unescape(self.get(name)?))
    }

    /// What has been left out of `values` and `tree`.
    pub(crate) fn notes(&self) -> impl Iterator<Item = ReadingNote> {
        // GGF puts a count before its games.
        let prose = self.around.into_iter().filter(|text| text.contains(char::is_alphabetic));
        let notes = [
            ReadingNote::skipped_text(&excerpt(prose, " … ")),
            ReadingNote::skipped_fields(self.unknown.iter().copied()),
            (self.tree.len() == MAX_TREE).then_some(ReadingNote::SkippedAnnotations),
        ];
        notes.into_iter().flatten()
    }
}

/// The color that the letter `B` or `W` stands for.
pub(crate) fn letter_color(letter: &str) -> Option<Color> {
    Color::BOTH.into_iter().find(|color| letter.eq_ignore_ascii_case(color_letter(*color)))
}

pub(crate) fn color_letter(color: Color) -> &'static str {
    ["B", "W"][color.index()]
}

/// The text after the parenthesis that opens the next game. A wink in the prose around a game opens none.
pub(crate) fn find_start(text: &str) -> Option<&str> {
    text.match_indices('(').map(|(at, _)| &text[at + 1..]).find(|inside| {
        let node = inside.trim_start_matches(is_blank).strip_prefix(';');
        node.is_some_and(|node| {
            let after_name = node.trim_start_matches(|c: char| c.is_ascii_alphanumeric() || is_blank(c));
            after_name.is_empty() || after_name.starts_with(['[', ';', '('])
        })
    })
}

pub(crate) fn main_lines(mut text: &str) -> impl Iterator<Item = Result<MainLine<'_>, RecordFault>> {
    iter::from_fn(move || {
        let inside = find_start(text)?;
        let before = &text[..text.len() - inside.len() - 1];
        text = inside;
        Some(scan_game(&mut text).map(|line| {
            let after = if find_start(text).is_none() { text } else { "" };
            MainLine { around: [before, after], ..line }
        }))
    })
}

/// Leaves `rest` behind the game, even if that is refused.
fn scan_game<'a>(rest: &mut &'a str) -> Result<MainLine<'a>, RecordFault> {
    let mut line = MainLine::default();
    let mut refusal = None;
    let mut depth = 0;
    // The main line takes the first branch at every fork, so it ends where the first variation closes.
    let mut on_main_line = true;
    let mut property = None;
    loop {
        let text = *rest;
        let name_length = text.bytes().take_while(u8::is_ascii_alphanumeric).count();
        if name_length > 0 {
            let name;
            (name, *rest) = text.split_at(name_length);
            property = find_property(name, &KNOWN);
            let is_understood = rest.trim_start_matches(is_blank).starts_with('[')
                && (property.is_some() || find_property(name, &INCIDENTAL).is_some());
            if !is_understood && line.unknown.len() < MAX_UNKNOWN && !line.unknown.contains(&name) {
                line.unknown.push(name);
            }
            continue;
        }
        let mut characters = text.chars();
        let Some(mark) = characters.next() else { return Err(refusal.unwrap_or(RecordFault::CutOff)) };
        let after = characters.as_str();
        if mark == '(' && opens_game(after) {
            return Err(RecordFault::CutOff);
        }
        *rest = after;
        let token = match mark {
            '(' => {
                if depth >= MAX_NESTING {
                    refusal = Some(RecordFault::TooDeep);
                }
                depth += 1;
                Token::Open
            }
            ')' if depth == 0 => return refusal.map_or(Ok(line), Err),
            ')' => {
                depth -= 1;
                on_main_line = false;
                Token::Close
            }
            ';' => {
                property = None;
                Token::Node
            }
            '[' => {
                let value = scan_value(rest, property)?;
                let Some(name) = property else { continue };
                if on_main_line && name != "C" {
                    if line.values.len() < MAX_VALUES {
                        line.values.push((name, value));
                    } else {
                        refusal = refusal.or(Some(RecordFault::TooLong));
                    }
                }
                Token::Value(name, value)
            }
            _ => continue,
        };
        if line.tree.len() < MAX_TREE {
            line.tree.push(token);
        }
    }
}

fn scan_value<'a>(rest: &mut &'a str, property: Option<&str>) -> Result<&'a str, RecordFault> {
    let is_move = matches!(property, Some("B" | "W"));
    let mut escaped = false;
    for (at, byte) in rest.bytes().enumerate() {
        if byte == b']' && !escaped {
            let value = &rest[..at];
            *rest = &rest[at + 1..];
            return Ok(value);
        } else if is_move && rest.as_bytes()[at..].starts_with(b"(;") {
            // A move that runs into the next game must not take that game with it.
            *rest = &rest[at..];
            return Err(RecordFault::CutOff);
        }
        escaped = byte == b'\\' && !escaped;
    }
    *rest = "";
    Err(RecordFault::CutOff)
}

/// Only a root names the game or the file format, so this is no variation.
fn opens_game(inside: &str) -> bool {
    [";GM[", ";FF["].iter().any(|root| strip_prefix_in_any_case(inside, root).is_some())
}

fn find_property(name: &str, among: &[&'static str]) -> Option<&'static str> {
    // Early SGF pads names with small letters, as in `AddBlack`.
    let capitals = name.bytes().filter(|byte| !byte.is_ascii_lowercase());
    let is_padded = name.len() > 2;
    among
        .iter()
        .copied()
        .find(|known| if is_padded { capitals.clone().eq(known.bytes()) } else { name.eq_ignore_ascii_case(known) })
}
