//! A file's text: its lines and escapes, and pieces of it that are safe to show.

use std::borrow::Cow;

const LABEL_CHARACTERS: usize = 100;
pub(crate) const COMMENT_CHARACTERS: usize = 10_000;
const QUOTE_CHARACTERS: usize = 40;
const HEAD_BYTES: usize = 64 << 10;
/// How much of a value is looked at: far more than is kept of any.
pub(crate) const MAX_ESCAPED: usize = 10 * COMMENT_CHARACTERS;

pub(crate) const LINE_ENDS: [char; 5] = ['\n', '\r', '\u{85}', '\u{2028}', '\u{2029}'];

/// Files that were joined have byte-order marks in the middle, and DOS ended files with Ctrl-Z.
pub(crate) fn is_blank(c: char) -> bool {
    c.is_whitespace() || matches!(c, '\u{feff}' | '\u{200b}' | '\u{1a}')
}

/// The lines that are not blank, trimmed.
pub(crate) fn lines(text: &str) -> impl Iterator<Item = &str> + Clone {
    text.split(LINE_ENDS).map(|line| line.trim_matches(is_blank)).filter(|line| !line.is_empty())
}

/// As much of its start as tells a format. A huge file may be one line, which takes long to get past.
pub(crate) fn head(text: &str) -> &str {
    &text[..text.floor_char_boundary(HEAD_BYTES)]
}

pub(crate) fn strip_prefix_in_any_case<'a>(text: &'a str, prefix: &str) -> Option<&'a str> {
    let (head, tail) = text.split_at_checked(prefix.len())?;
    head.eq_ignore_ascii_case(prefix).then_some(tail)
}

/// A name, event or date; none if it is empty or the question marks that stand for "unknown".
pub(crate) fn label(text: &str) -> Option<String> {
    Some(tidy(text, LABEL_CHARACTERS)).filter(|label| label.contains(|c| c != '?' && c != '.'))
}

/// Keeps its lines, but no blank ones.
pub(crate) fn comment(text: &str) -> String {
    let tidied = lines(text).map(|line| tidy(line, COMMENT_CHARACTERS)).filter(|line| !line.is_empty());
    let kept: String = tidied.collect::<Vec<_>>().join("\n").chars().take(COMMENT_CHARACTERS).collect();
    kept.trim_end().to_owned()
}

/// A piece of the file for an error to show.
pub(crate) fn quote(text: &str) -> String {
    tidy(text, QUOTE_CHARACTERS)
}

/// Pieces of the file for a note to show, with an ellipsis if they are too long.
pub(crate) fn excerpt<'a>(pieces: impl IntoIterator<Item = &'a str>, separator: &str) -> String {
    let mut line = String::new();
    for piece in pieces.into_iter().map(|piece| tidy(piece, LABEL_CHARACTERS + 2)).filter(|piece| !piece.is_empty()) {
        if !line.is_empty() {
            line += separator;
        }
        line += &piece;
        if let Some((end, _)) = line.char_indices().nth(LABEL_CHARACTERS) {
            line.replace_range(end.., "…");
            break;
        }
    }
    line
}

/// Japanese and Chinese input has a wide form of each ASCII character.
pub(crate) fn narrow(text: &str) -> Cow<'_, str> {
    const WIDE_OFFSET: u32 = 0xfee0;
    let is_wide = |c| ('！'..='～').contains(&c);
    if text.is_ascii() || !text.contains(is_wide) {
        return text.into();
    }
    text.chars().map(|c| if is_wide(c) { char::from((u32::from(c) - WIDE_OFFSET) as u8) } else { c }).collect()
}

/// One line of at most `limit` characters, none of which controls a terminal or the direction of writing.
fn tidy(text: &str, limit: usize) -> String {
    let is_control = |c: char| c.is_control() || matches!(c, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
    let words = text.split(|c| is_blank(c) || is_control(c)).filter(|word| !word.is_empty());
    let line: String = words.flat_map(|word| word.chars().chain([' '])).take(limit).collect();
    line.trim_end().to_owned()
}

/// Puts a backslash before every backslash and `closer`.
pub(crate) fn escape(text: &str, closer: char) -> String {
    text.replace('\\', r"\\").replace(closer, &format!("\\{closer}"))
}

pub(crate) fn unescape(text: &str) -> String {
    let mut plain = String::new();
    let mut characters = text.chars().take(MAX_ESCAPED).peekable();
    while let Some(c) = characters.next() {
        if c != '\\' {
            plain.push(c);
        } else if characters.peek().is_some_and(|next| LINE_ENDS.contains(next)) {
            // An escaped line break only wraps the file.
            while characters.next_if(|next| LINE_ENDS.contains(next)).is_some() {}
        } else {
            plain.extend(characters.next());
        }
    }
    plain
}
