//! Finding moves in a message, in a link, or between separators of any kind.

use std::{iter, mem};

use visavis_rules::Variant;

use crate::text::{LINE_ENDS, strip_prefix_in_any_case};

/// Anything longer is no message, and is likely to hold something like moves by chance.
const MAX_BYTES: usize = 1 << 20;
/// Prose mentions a point or two without being a game.
const FEWEST_MOVES: usize = 3;
/// Beside a passage of this many moves, shorter ones are remarks about it.
const CLEAR_GAME: usize = 5;
/// They label moves, as in `B h8 W i9`.
const SIDES: [&str; 4] = ["b", "w", "black", "white"];

#[derive(Clone, Copy, PartialEq)]
enum Meaning {
    /// This many points, run together.
    Moves(usize),
    /// A move's number or side, or a pass, which Reversi makes by itself.
    Label,
    Prose,
}

struct Word<'a> {
    /// What parts it from the word before.
    gap: &'a str,
    text: &'a str,
    meaning: Meaning,
}

#[derive(Default)]
struct Passage {
    list: String,
    moves: usize,
}

/// Each unbroken passage of moves, as a plain list with its lines. None if there is none, or if what would be left out
/// may be a mistyped move: that is for an error to name.
pub(crate) fn find(text: &str) -> Option<Vec<String>> {
    if text.len() > MAX_BYTES || text.contains('\0') {
        return None;
    }
    let words: Vec<Word> = words(text).collect();
    if has_typo(&words) {
        return None;
    }
    let passages = passages(&words);
    let fewest = if passages.iter().any(|passage| passage.moves >= CLEAR_GAME) {
        CLEAR_GAME
    } else if words.iter().any(|word| word.meaning == Meaning::Prose) {
        FEWEST_MOVES
    } else {
        1
    };
    let games = passages.into_iter().filter(|passage| passage.moves >= fewest);
    Some(games.map(|passage| passage.list).collect()).filter(|lists: &Vec<_>| !lists.is_empty())
}

fn passages(words: &[Word]) -> Vec<Passage> {
    let mut passages = Vec::new();
    let mut passage = Passage::default();
    for word in words {
        if passage.moves > 0 {
            passage.list.push(if word.gap.contains(LINE_ENDS) { '\n' } else { ' ' });
        }
        match word.meaning {
            Meaning::Moves(count) => {
                passage.list += word.text;
                passage.moves += count;
            }
            Meaning::Label if passage.moves > 0 && word.text.eq_ignore_ascii_case("pass") => passage.list += word.text,
            Meaning::Prose if passage.moves > 0 => passages.push(mem::take(&mut passage)),
            Meaning::Label | Meaning::Prose => {}
        }
    }
    passages.push(passage);
    passages
}

fn has_typo(words: &[Word]) -> bool {
    let is_like_a_move = |word: &Word| word.text.len() <= 3 || word.text.contains(|c: char| c.is_ascii_digit());
    let prose: Vec<_> = words.iter().filter(|word| word.meaning == Meaning::Prose).collect();
    let unlabeled: Vec<_> = words.iter().filter(|word| word.meaning != Meaning::Label).collect();
    let stands_among_moves = |&[before, word, after]: &[&Word; 3]| {
        matches!([before.meaning, word.meaning, after.meaning], [Meaning::Moves(_), Meaning::Prose, Meaning::Moves(_)])
            && word.gap == after.gap
            && (is_like_a_move(word) || !word.gap.contains(LINE_ENDS))
    };
    matches!(prose[..], [only] if is_like_a_move(only))
        || prose.iter().any(|word| leading_points(word.text).0 >= FEWEST_MOVES)
        || unlabeled.array_windows().any(stands_among_moves)
}

/// Whatever is not an ASCII letter or digit separates words, and so does an escape of a link, such as `%2C`.
fn words(mut text: &str) -> impl Iterator<Item = Word<'_>> {
    let mut last_number = 0;
    iter::from_fn(move || {
        let mut start = 0;
        loop {
            match text.as_bytes()[start..] {
                [] => return None,
                [b'%', high, low, ..] if high.is_ascii_digit() && low.is_ascii_hexdigit() => start += 3,
                [byte, ..] if byte.is_ascii_alphanumeric() => break,
                _ => start += 1,
            }
        }
        let (gap, rest) = text.split_at(start);
        let (word, rest) = rest.split_at(rest.bytes().take_while(u8::is_ascii_alphanumeric).count());
        text = rest;
        let meaning = match (word.parse::<u16>().map(u32::from), leading_points(word)) {
            // Moves are numbered from 1, singly or in pairs.
            (Ok(number), _) if number == 1 || (last_number + 1..=last_number + 2).contains(&number) => {
                last_number = number;
                Meaning::Label
            }
            (_, (0, "")) => Meaning::Label,
            (_, (count, "")) => Meaning::Moves(count),
            _ if SIDES.iter().any(|side| word.eq_ignore_ascii_case(side)) => Meaning::Label,
            _ => Meaning::Prose,
        };
        Some(Word { gap, text: word, meaning })
    })
}

/// How many points of the largest board a word starts with, among any passes, and the rest of it.
fn leading_points(mut word: &str) -> (usize, &str) {
    let lines = 1..=*Variant::GOMOKU_SIZES.end();
    let mut count = 0;
    loop {
        if let Some(rest) = ["pass", "pa"].iter().find_map(|pass| strip_prefix_in_any_case(word, pass)) {
            word = rest;
            continue;
        }
        let Some(letter) = word.bytes().next().filter(u8::is_ascii_alphabetic) else { return (count, word) };
        let (row, rest) = word[1..].split_at(word.bytes().skip(1).take_while(u8::is_ascii_digit).count());
        let column = letter.to_ascii_lowercase() - b'a' + 1;
        if !lines.contains(&column) || !row.parse().is_ok_and(|row| lines.contains(&row)) {
            return (count, word);
        }
        count += 1;
        word = rest;
    }
}
