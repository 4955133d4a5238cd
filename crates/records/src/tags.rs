//! The text of a move list or PGN file, split into games, `[Name "value"]` tags and single moves.

use std::iter;

use crate::{
    replay::PASSES,
    text::{LINE_ENDS, is_blank, label, strip_prefix_in_any_case, unescape},
};

/// Further tags are skipped, which keeps the search for a repeated one short.
const MAX_TAGS: usize = 64;
/// Far more than any game that is run together. Looking at the first moves of a huge word must be cheap.
const MAX_WORD_BYTES: usize = 64 << 10;

#[derive(Default)]
pub(crate) struct Section<'a> {
    tags: Vec<(&'a str, &'a str)>,
    pub moves: &'a str,
    /// The first that stands among its tags or moves.
    pub comment: Option<&'a str>,
}

impl<'a> Section<'a> {
    pub(crate) fn bare(moves: &'a str) -> Self {
        Self { moves, ..Self::default() }
    }

    pub(crate) fn with_moves<'b>(&self, moves: &'b str) -> Section<'b>
    where
        'a: 'b,
    {
        Section { tags: self.tags.clone(), moves, comment: self.comment }
    }

    pub(crate) fn names(&self) -> impl Iterator<Item = &'a str> {
        self.tags.iter().map(|(name, _)| *name)
    }

    /// As `skip_filler`, but it keeps the first comment.
    fn skip(&mut self, text: &'a str) -> &'a str {
        let rest = skip_filler(text);
        let filler = &text[..text.len() - rest.len()];
        if self.comment.is_none() && !filler.chars().all(is_separator) {
            self.comment = Some(filler);
        }
        rest
    }

    pub(crate) fn has_tags(&self) -> bool {
        !self.tags.is_empty()
    }

    pub(crate) fn get(&self, name: &str) -> Option<&'a str> {
        self.tags.iter().find(|(key, _)| key.eq_ignore_ascii_case(name)).map(|(_, value)| value.trim())
    }

    pub(crate) fn label(&self, name: &str) -> Option<String> {
        label(&unescape(self.get(name)?))
    }
}

/// A game ends at a tag that follows its moves. One without moves ends where its first tag comes again after a blank
/// line. Any other repeated tag is skipped.
pub(crate) fn sections(mut text: &str) -> impl Iterator<Item = Section<'_>> {
    iter::from_fn(move || {
        let mut section = Section::default();
        text = Some(section.skip(text)).filter(|text| !text.is_empty())?;
        let mut gap = "";
        while let Some((name, value, rest)) = split_tag(text) {
            let repeats_first = section.tags.first().is_some_and(|(first, _)| first.eq_ignore_ascii_case(name));
            if repeats_first && LINE_ENDS.iter().any(|end| gap.matches(*end).nth(1).is_some()) {
                return Some(section);
            } else if section.tags.len() < MAX_TAGS && section.get(name).is_none() {
                section.tags.push((name, value));
            }
            text = section.skip(rest);
            gap = &rest[..rest.len() - text.len()];
        }
        let start = text;
        while !text.is_empty() && split_tag(text).is_none() {
            text = section.skip(split_word(text).1);
        }
        section.moves = &start[..start.len() - text.len()];
        Some(section)
    })
}

/// The name and value of the tag that `text` starts with, and the text after it.
pub(crate) fn split_tag(text: &str) -> Option<(&str, &str, &str)> {
    let inside = text.strip_prefix('[')?.trim_start();
    let name_length = inside.bytes().take_while(|byte| byte.is_ascii_alphanumeric() || *byte == b'_').count();
    let (name, rest) = inside.split_at(name_length);
    if name.is_empty() {
        return None;
    }
    let quoted = rest.trim_start().strip_prefix('"')?;
    let (value, rest) = split_at_quote(quoted)?;
    if let Some(rest) = rest.trim_start().strip_prefix(']') {
        return Some((name, value, rest));
    }
    // Quotes inside a name are often left unescaped.
    let more = rest.find(|c| c == '[' || c == ']' || LINE_ENDS.contains(&c))?;
    let value = quoted[..quoted.len() - rest.len() + more].strip_suffix('"')?;
    Some((name, value, rest[more..].strip_prefix(']')?))
}

/// The moves as `Game::play_list` would split them, without PGN's comments and annotation marks.
pub(crate) fn moves(mut text: &str) -> impl Iterator<Item = &str> + Clone {
    let mut word = "";
    iter::from_fn(move || {
        while word.is_empty() {
            let rest = Some(skip_filler(text)).filter(|rest| !rest.is_empty())?;
            (word, text) = split_word(rest);
            word = strip_move_number(word).trim_end_matches(['!', '?']);
        }
        let (first, tail) = word.split_at(first_move_length(word));
        word = tail;
        Some(first)
    })
}

fn is_separator(c: char) -> bool {
    is_blank(c) || c == ','
}

/// Skips separators, `{comments}`, and comments from `#` or `%` to the end of the line.
fn skip_filler(mut text: &str) -> &str {
    loop {
        text = text.trim_start_matches(is_separator);
        text = match text.as_bytes().first() {
            Some(b'{') => match text[1..].find(['{', '}']).and_then(|end| text[1 + end..].strip_prefix('}')) {
                Some(rest) => rest,
                // Left for an error to quote, because an open comment would swallow the games after it.
                None => return text,
            },
            Some(b'#' | b'%') => text.split_once(LINE_ENDS).map_or("", |(_, rest)| rest),
            _ => return text,
        };
    }
}

fn split_word(text: &str) -> (&str, &str) {
    let head = &text[..text.floor_char_boundary(MAX_WORD_BYTES)];
    let end = head.char_indices().skip(1).find(|&(_, c)| is_separator(c) || c == '{');
    text.split_at(end.map_or(head.len(), |(at, _)| at))
}

fn strip_move_number(word: &str) -> &str {
    let rest = word.trim_start_matches(|c: char| c.is_ascii_digit());
    if rest.len() < word.len() && rest.starts_with('.') { rest.trim_start_matches('.') } else { word }
}

/// Anything that is no keyword or lettered point is taken whole, so that an error can quote it.
fn first_move_length(word: &str) -> usize {
    let mut keywords = PASSES.into_iter().chain(["black", "white", "claim"]);
    let keyword = keywords.find(|keyword| strip_prefix_in_any_case(word, keyword).is_some());
    let digits = word.bytes().skip(1).take_while(u8::is_ascii_digit).count();
    let lettered = word.starts_with(|c: char| c.is_ascii_alphabetic()) && digits > 0;
    keyword.map(str::len).or(lettered.then_some(1 + digits)).unwrap_or(word.len())
}

/// The text before and after the first quote that no backslash escapes.
fn split_at_quote(text: &str) -> Option<(&str, &str)> {
    let mut escaped = false;
    let end = text.bytes().position(|byte| {
        let closes = byte == b'"' && !escaped;
        escaped = byte == b'\\' && !escaped;
        closes
    })?;
    Some((&text[..end], &text[end + 1..]))
}
