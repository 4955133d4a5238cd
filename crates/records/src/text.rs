//! Turning bytes into text, and a file's text into something that is safe to show.

use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE, WINDOWS_1252};

const LABEL_CHARACTERS: usize = 100;
const QUOTE_CHARACTERS: usize = 40;

pub(crate) const LINE_ENDS: [char; 5] = ['\n', '\r', '\u{85}', '\u{2028}', '\u{2029}'];

/// A byte-order mark overrules the encoding that is assumed here.
pub(crate) fn decode(bytes: &[u8]) -> String {
    let assumed = match bytes {
        // Every format starts in ASCII, which gives UTF-16 away.
        [1..=255, 0, ..] => UTF_16LE,
        [0, 1..=255, ..] => UTF_16BE,
        _ if str::from_utf8(bytes).is_ok() => UTF_8,
        _ => declared_encoding(bytes).unwrap_or(WINDOWS_1252),
    };
    assumed.decode(bytes).0.into_owned()
}

/// SGF's `CA`, unless the bytes are already known to be something else.
fn declared_encoding(bytes: &[u8]) -> Option<&'static Encoding> {
    let start = bytes.windows(3).take(1024).position(|window| window.eq_ignore_ascii_case(b"CA["))?;
    let name = bytes[start + 3..].split(|byte| *byte == b']').next()?;
    Encoding::for_label(name).filter(|encoding| encoding.is_ascii_compatible() && *encoding != UTF_8)
}

/// Files that were joined have byte-order marks in the middle, and DOS ended files with Ctrl-Z.
pub(crate) fn is_blank(c: char) -> bool {
    c.is_whitespace() || matches!(c, '\u{feff}' | '\u{200b}' | '\u{1a}')
}

/// The lines that are not blank, trimmed.
pub(crate) fn lines(text: &str) -> impl Iterator<Item = &str> + Clone {
    text.split(LINE_ENDS).map(|line| line.trim_matches(is_blank)).filter(|line| !line.is_empty())
}

pub(crate) fn strip_prefix_in_any_case<'a>(text: &'a str, prefix: &str) -> Option<&'a str> {
    let (head, tail) = text.split_at_checked(prefix.len())?;
    head.eq_ignore_ascii_case(prefix).then_some(tail)
}

/// A name, event or date; none if it is empty or the question marks that stand for "unknown".
pub(crate) fn label(text: &str) -> Option<String> {
    Some(tidy(text, LABEL_CHARACTERS)).filter(|label| label.contains(|c| c != '?' && c != '.'))
}

/// A piece of the file for an error to show.
pub(crate) fn quote(text: &str) -> String {
    tidy(text, QUOTE_CHARACTERS)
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
    let mut characters = text.chars().peekable();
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
