//! What looks like an address, a room code or an invite, whoever's it may be.

use std::ops::Range;

use visavis_protocol::{RoomCode, Target};

use super::letters::Letters;

/// A word of so many letters and digits is the body of an invite, or a relay's key.
const GIBBERISH: usize = 24;

pub(super) fn find(letters: &Letters) -> Vec<Range<usize>> {
    let words = letters.runs(|byte| byte.is_ascii_alphanumeric());
    let mut found = ipv4_addresses(letters);
    found.extend(ipv6_addresses(letters));
    found.extend(room_codes(&letters.text, &words));
    found.extend(torn_invite(&letters.text));
    for word in words {
        let text = &letters.text[word.clone()];
        if text.len() >= GIBBERISH && !is_ordinary(text) {
            found.push(word);
        } else if text.eq_ignore_ascii_case("localhost") && letters.end_of_port(word.end) > word.end {
            found.push(word.start..letters.end_of_port(word.end));
        }
    }
    found
}

/// Four small numbers, with a dot somewhere between each two.
fn ipv4_addresses(letters: &Letters) -> Vec<Range<usize>> {
    let text = &letters.text;
    let mut found = Vec::new();
    for numbers in letters.runs(|byte| byte.is_ascii_digit()).windows(4) {
        let whole = numbers[0].start..numbers[3].end;
        let are_small = numbers.iter().all(|number| text[number.clone()].parse::<u8>().is_ok());
        let are_dotted = numbers.windows(2).all(|pair| {
            let gap = text[pair[0].end..pair[1].start].trim_matches(|sign| " ()[]{}<>_*-'\"".contains(sign));
            gap == "." || gap.eq_ignore_ascii_case("dot")
        });
        let is_counting = text[whole.clone()].contains(' ') && numbers.iter().all(|number| number.len() == 1);
        if are_small && are_dotted && !is_counting {
            found.push(whole.start..letters.end_of_port(whole.end));
        }
    }
    found
}

fn ipv6_addresses(letters: &Letters) -> impl Iterator<Item = Range<usize>> {
    let runs = letters.runs(|byte| byte.is_ascii_hexdigit() || byte == b':').into_iter();
    let addresses = runs.filter(|run| {
        let text = &letters.text[run.clone()];
        let colons = text.matches(':').count();
        (text.contains("::") || colons >= 7) && text.len() - colons >= 5
    });
    addresses.map(|run| run.start..letters.end_of_port(run.end))
}

fn room_codes(text: &str, words: &[Range<usize>]) -> Vec<Range<usize>> {
    let mut found = Vec::new();
    for first in 0..words.len() {
        let mut length = 0;
        for (last, word) in words.iter().enumerate().skip(first) {
            length += word.len();
            if length >= 6 {
                if length == 6 && are_a_code(text, &words[first..=last]) {
                    found.push(words[first].start..word.end);
                }
                break;
            }
        }
    }
    // As the program writes it, a code stands out even from the middle of a word.
    for (dash, _) in text.match_indices('-') {
        let around = dash.saturating_sub(3)..dash + 4;
        let is_code = |code: &str| code.parse::<RoomCode>().is_ok_and(|parsed| parsed.to_string() == code);
        if text.get(around.clone()).is_some_and(|code| is_code(code) && code.contains(char::is_alphabetic)) {
            found.push(around);
        }
    }
    found
}

/// Whether these words would open a room, and are not just moves, a score or a short sentence.
fn are_a_code(text: &str, words: &[Range<usize>]) -> bool {
    let parts: Vec<&str> = words.iter().map(|word| &text[word.clone()]).collect();
    let code = parts.concat();
    if code.parse::<RoomCode>().is_err() || !code.contains(char::is_numeric) || !code.contains(char::is_alphabetic) {
        return false;
    }
    let is_in_halves = matches!(words, [one, other] if one.len() == 3
        && (text[one.end..other.start].contains('-') || !code.contains(char::is_lowercase)));
    is_in_halves || parts.len() == 6 || !parts.into_iter().all(is_ordinary)
}

/// Letters alone, a number, or points such as `d3` and `f5d6c3`.
fn is_ordinary(word: &str) -> bool {
    let is_row = |digits: &str| digits.parse().is_ok_and(|row: u8| (1..20).contains(&row));
    let mut numbers = word.split(char::is_alphabetic);
    !word.contains(char::is_numeric)
        || !word.contains(char::is_alphabetic)
        || (numbers.next() == Some("") && numbers.all(is_row))
}

/// An invite that spaces or line breaks have torn apart still works.
fn torn_invite(text: &str) -> Option<Range<usize>> {
    let holds_invite = |part: &str| part.parse::<Target>().is_ok_and(|it| it.invite().is_some());
    if !text.contains(['/', '#']) || !holds_invite(text) {
        return None;
    }
    let places: Vec<usize> = (0..=text.len()).collect();
    let end = places.partition_point(|end| !holds_invite(&text[..*end])).min(text.len());
    Some(places[..end].partition_point(|start| holds_invite(&text[*start..end])).saturating_sub(1)..end)
}
