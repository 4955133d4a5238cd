//! Finding moves in a message, in a link, or between separators of any kind.

use std::{iter, ops::Range};

use visavis_rules::{Color, Kind, Variant};

use crate::{
    Hints, MAX_SEARCHED_BYTES, MoveFault, ReadingNote, Record, RecordFault, Unsupported, list, position,
    replay::{PASSES, next_stone},
    text::{LINE_ENDS, excerpt, strip_prefix_in_any_case},
};

/// Prose mentions a point or two without being a game.
const FEWEST_MOVES: u32 = 3;
/// Beside a passage of this many moves, shorter ones are remarks about it.
const CLEAR_GAME: u32 = 5;
/// They label moves, as in `B h8 W i9`.
const SIDES: [&[&str]; 2] = [&["b", "black", "黑", "黒", "黑方", "黑棋"], &["w", "white", "白", "白方", "白棋"]];
/// They stand around a move's number in Chinese and Japanese.
const COUNTERS: [&str; 3] = ["第", "手", "手目"];

#[derive(Clone, Copy, PartialEq)]
enum Meaning {
    /// This many points, run together with any passes.
    Moves(u32),
    /// It may be a mistyped move, and so stays in its passage for an error to name.
    Typo,
    Number,
    Side(Color),
    /// It stands in parentheses after a move, as a remark or a variation does.
    Aside,
    Prose,
}

/// A long text has millions, so it is kept small.
#[derive(Clone, Copy)]
struct Word {
    start: u32,
    end: u32,
    meaning: Meaning,
}

/// Words between which there is no prose.
struct Passage {
    words: Range<usize>,
    moves: u32,
}

pub(crate) struct Message<'a> {
    text: &'a str,
    words: Vec<Word>,
    games: Vec<Passage>,
    has_drawing: bool,
}

impl<'a> Message<'a> {
    /// None if the text has no passage of moves.
    pub(crate) fn search(text: &'a str, hints: &Hints) -> Option<Self> {
        if text.len() > MAX_SEARCHED_BYTES || text.contains('\0') {
            return None;
        }
        let words = words(text).collect();
        let mut message = Self { text, words, games: Vec::new(), has_drawing: position::has_drawing(text) };
        message.mark_asides();
        message.mark_typos();
        let fewest = if message.passages().any(|passage| passage.moves >= CLEAR_GAME) {
            CLEAR_GAME
        } else if message.words.iter().any(|word| word.meaning == Meaning::Prose) {
            FEWEST_MOVES
        } else {
            1
        };
        let mut games: Vec<_> = message.passages().filter(|passage| passage.moves >= fewest).collect();
        // Beside a game of Reversi, a few squares that open no other are a remark about it.
        let first_game = |passage: &Passage| list::read(&message.list(passage), hints).next();
        let is_reversi = |passage: &Passage| matches!(first_game(passage), Some(Ok(game)) if game.start.variant().kind() == Kind::Reversi);
        if games.len() > 1 && games.iter().take(3).any(is_reversi) {
            games.retain(|passage| !list::is_remark_on_reversi(&message.list(passage)));
        }
        message.games = games;
        (!message.games.is_empty()).then_some(message)
    }

    /// Each game is told what was left out before it, and the last also what follows.
    pub(crate) fn read(&self, hints: &Hints) -> impl Iterator<Item = Result<Record, RecordFault>> {
        let mut unread = 0;
        self.games.iter().enumerate().flat_map(move |(index, passage)| {
            let end = if index + 1 == self.games.len() { self.words.len() } else { passage.words.end };
            let mut notes = self.describe(unread..end, passage);
            unread = end;
            let list = self.list(passage);
            let games = list::read(&list, hints).take(crate::MAX_GAMES + 1).map(|game| {
                let mut record = game?;
                self.check(passage, &record)?;
                record.notes.append(&mut notes);
                Ok(record)
            });
            games.collect::<Vec<_>>()
        })
    }

    fn text_of(&self, word: Word) -> &'a str {
        &self.text[word.start as usize..word.end as usize]
    }

    /// What parts that word from the one before.
    fn gap(&self, index: usize) -> &'a str {
        let start = index.checked_sub(1).map_or(0, |before| self.words[before].end);
        &self.text[start as usize..self.words[index].start as usize]
    }

    fn mark_asides(&mut self) {
        let mut depth = 0usize;
        let mut is_aside = false;
        for index in 0..self.words.len() {
            // Moves that each stand in parentheses are no asides of one another.
            let follows_move = depth == 0 && index > 0 && matches!(self.words[index - 1].meaning, Meaning::Moves(_));
            for mark in self.gap(index).chars() {
                match mark {
                    '(' if depth == 0 => (depth, is_aside) = (1, follows_move || is_aside),
                    '(' => depth += 1,
                    ')' => depth = depth.saturating_sub(1),
                    _ if LINE_ENDS.contains(&mark) => depth = 0,
                    _ => {}
                }
            }
            is_aside &= depth > 0;
            if is_aside {
                self.words[index].meaning = Meaning::Aside;
            }
        }
    }

    fn points(&self, word: Word) -> u32 {
        leading_points(self.text_of(word)).0
    }

    fn mark_typos(&mut self) {
        let is_like_a_move =
            |text: &str| text.is_ascii() && (text.len() <= 3 || text.contains(|c: char| c.is_ascii_digit()));
        let is_alone = self.words.iter().filter(|word| word.meaning == Meaning::Prose).count() == 1;
        let is_label = |word: &Word| {
            matches!(word.meaning, Meaning::Aside | Meaning::Number | Meaning::Side(_) | Meaning::Moves(0))
        };
        let is_moves = |word: &Word| matches!(word.meaning, Meaning::Moves(_));
        for index in 0..self.words.len() {
            if self.words[index].meaning != Meaning::Prose {
                continue;
            }
            let text = self.text_of(self.words[index]);
            let before = self.words[..index].iter().rfind(|word| !is_label(word));
            let after = (index + 1..self.words.len()).find(|after| !is_label(&self.words[*after]));
            let stands_among_moves = before.is_some_and(is_moves)
                && after.is_some_and(|after| is_moves(&self.words[after]) && self.gap(index) == self.gap(after))
                && (is_like_a_move(text) || !self.gap(index).contains(LINE_ENDS));
            if stands_among_moves || (is_alone && is_like_a_move(text)) || leading_points(text).0 >= FEWEST_MOVES {
                self.words[index].meaning = Meaning::Typo;
            }
        }
    }

    fn passages(&self) -> impl Iterator<Item = Passage> {
        let mut start = 0;
        self.words.split(|word| word.meaning == Meaning::Prose).map(move |words| {
            let passage = Passage {
                words: start..start + words.len(),
                moves: words.iter().filter(|word| word.meaning != Meaning::Aside).map(|word| self.points(*word)).sum(),
            };
            start += words.len() + 1;
            passage
        })
    }

    /// As a plain list, with its lines.
    fn list(&self, passage: &Passage) -> String {
        let mut list = String::new();
        for index in passage.words.clone() {
            list.push(if self.gap(index).contains(LINE_ENDS) { '\n' } else { ' ' });
            if matches!(self.words[index].meaning, Meaning::Moves(_) | Meaning::Typo) {
                list += self.text_of(self.words[index]);
            }
        }
        list
    }

    /// What of these `words` is not read with the `passage` among them.
    fn describe(&self, words: Range<usize>, passage: &Passage) -> Vec<ReadingNote> {
        let asides = self.words[passage.words.clone()].split(|word| word.meaning != Meaning::Aside);
        let skipped = iter::once(&self.words[words.start..passage.words.start])
            .chain(asides)
            .chain([&self.words[passage.words.end..words.end]]);
        let texts = skipped
            .clone()
            .filter_map(|words| Some(&self.text[words.first()?.start as usize..words.last()?.end as usize]));
        let points = skipped.flatten().filter(|word| self.points(**word) > 0);
        let points = excerpt(points.map(|word| self.text_of(*word)), " ");
        let mut notes = Vec::from_iter(ReadingNote::skipped_text(&excerpt(texts, " … ")));
        if !points.is_empty() {
            notes.push(ReadingNote::SkippedPoints(points));
        }
        notes
    }

    /// Refuses a game that the rest of the message speaks against.
    fn check(&self, passage: &Passage, record: &Record) -> Result<(), RecordFault> {
        // Any points are legal on an empty board of five in a row, also those that were played on the drawn one.
        if self.has_drawing && record.notes.iter().any(|note| matches!(note, ReadingNote::AssumedRule { .. })) {
            return Err(Unsupported::Drawing.into());
        }
        // Lists of each side's stones are no moves in turn. A side's name holds until the next.
        if passage.moves as usize != record.moves.len() {
            return Ok(());
        }
        let mut side = None;
        let mut sides = Vec::new();
        for word in &self.words[passage.words.clone()] {
            match word.meaning {
                Meaning::Side(color) => side = Some(color),
                Meaning::Moves(count) => sides.extend(iter::repeat_n(side, count as usize)),
                _ => {}
            }
        }
        let names_follow_moves = sides.first() == Some(&None)
            && self.words[passage.words.clone()].last().is_some_and(|word| matches!(word.meaning, Meaning::Side(_)));
        if names_follow_moves || !Color::BOTH.iter().all(|color| sides.contains(&Some(*color))) {
            return Ok(());
        }
        let mut game = record.start.clone();
        for ((&mv, side), number) in record.moves.iter().zip(sides).zip(1..) {
            if let Some(side) = side
                && next_stone(&game) != Some(side)
            {
                let text = game.variant().move_name(mv);
                return Err(RecordFault::BadMove { number, text, cause: MoveFault::OutOfTurn(side) });
            }
            let _ = game.play(mv);
        }
        Ok(())
    }
}

/// A word is a run of ASCII letters and digits, or of other letters. An escape of a link, such as `%2C`, is none.
fn words(text: &str) -> impl Iterator<Item = Word> {
    let mut rest = text;
    let mut last_number = 0;
    // A variation counts on its own.
    let mut before_aside = None;
    iter::from_fn(move || {
        let first = loop {
            let first = rest.chars().next()?;
            if first == '(' && rest[1..].trim_start_matches(|c: char| c.is_ascii_digit()).starts_with('.') {
                before_aside = before_aside.or(Some(last_number));
            } else if first == ')' {
                last_number = before_aside.take().unwrap_or(last_number);
            }
            match rest.as_bytes() {
                [b'%', high, low, ..] if high.is_ascii_digit() && low.is_ascii_hexdigit() => rest = &rest[3..],
                _ if first.is_ascii_digit() || first.is_alphabetic() => break first,
                _ => rest = &rest[first.len_utf8()..],
            }
        };
        let belongs = |c: char| c.is_ascii() == first.is_ascii() && (c.is_ascii_digit() || c.is_alphabetic());
        let start = (text.len() - rest.len()) as u32;
        let word;
        (word, rest) = rest.split_at(rest.find(|c| !belongs(c)).unwrap_or(rest.len()));
        let names = |color: &Color| SIDES[color.index()].iter().any(|side| word.eq_ignore_ascii_case(side));
        let meaning = match (word.parse::<u32>().map(u64::from), leading_points(word)) {
            // Moves are numbered from 1, singly or in pairs.
            (Ok(number), _) if number == 1 || (last_number + 1..=last_number + 2).contains(&number) => {
                last_number = number;
                Meaning::Number
            }
            (_, (count, "")) => Meaning::Moves(count),
            _ if COUNTERS.contains(&word) => Meaning::Number,
            _ => Color::BOTH.into_iter().find(names).map_or(Meaning::Prose, Meaning::Side),
        };
        Some(Word { start, end: start + word.len() as u32, meaning })
    })
}

/// How many points of the largest board a word starts with, among any passes, and the rest of it.
fn leading_points(mut word: &str) -> (u32, &str) {
    let lines = 1..=*Variant::GOMOKU_SIZES.end();
    let mut count = 0;
    loop {
        if let Some(rest) = PASSES.iter().find_map(|pass| strip_prefix_in_any_case(word, pass)) {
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
