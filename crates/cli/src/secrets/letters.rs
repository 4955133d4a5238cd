//! A text as a reader sees it, whichever of Unicode's many letters it is written in.

use std::ops::Range;

use unicode_normalization::{UnicodeNormalization, char::is_combining_mark};
use visavis_table::is_invisible;

/// Stands for a letter that resembles none of ASCII's.
pub(super) const FOREIGN: u8 = b'\x01';

pub(super) struct Letters {
    /// All ASCII, in its original case. Whatever takes no room is left out.
    pub text: String,
    /// For each of those, which character of the original it comes from.
    origins: Vec<usize>,
}

impl Letters {
    pub(super) fn of(original: &str) -> Self {
        let mut letters = Self { text: String::new(), origins: Vec::new() };
        for (origin, letter) in original.chars().enumerate() {
            if letter.is_ascii() {
                letters.text.push(if letter.is_control() { ' ' } else { letter });
            } else if letter.is_whitespace() || !is_invisible(letter) {
                letters.text.extend([letter].into_iter().nfkd().filter(|part| !is_combining_mark(*part)).map(plain));
            }
            letters.origins.resize(letters.text.len(), origin);
        }
        letters
    }

    pub(super) fn in_original(&self, range: Range<usize>) -> Range<usize> {
        self.origins[range.start]..self.origins[range.end - 1] + 1
    }

    /// Each unbroken stretch of such characters.
    pub(super) fn runs(&self, belongs: impl Fn(u8) -> bool) -> Vec<Range<usize>> {
        let (mut runs, mut start) = (Vec::new(), 0);
        for run in self.text.as_bytes().split(|byte| !belongs(*byte)) {
            if !run.is_empty() {
                runs.push(start..start + run.len());
            }
            start += run.len() + 1;
        }
        runs
    }

    /// Where the characters from `start` on stop being such.
    pub(super) fn end_of_run(&self, start: usize, belongs: impl Fn(u8) -> bool) -> usize {
        start + self.text.bytes().skip(start).take_while(|byte| belongs(*byte)).count()
    }

    /// Where the port ends that follows a host, or else where the host does.
    pub(super) fn end_of_port(&self, end_of_host: usize) -> usize {
        match self.text.as_bytes()[end_of_host..] {
            [b':', b'0'..=b'9', ..] => self.end_of_run(end_of_host + 1, |byte| byte.is_ascii_digit()),
            [b']', b':', b'0'..=b'9', ..] => self.end_of_port(end_of_host + 1),
            _ => end_of_host,
        }
    }
}

/// The ASCII character that Unicode lists as confusable with this one. Other signs become a quotation mark, which
/// ends a link.
fn plain(letter: char) -> char {
    if letter.is_ascii() {
        return letter;
    }
    let mut bytes = [0; 4];
    let mut skeleton = unicode_security::skeleton(letter.encode_utf8(&mut bytes));
    match (letter, skeleton.next(), skeleton.next()) {
        ('—', ..) => '-',
        (_, Some(twin), None) if twin.is_ascii_graphic() && twin.is_alphanumeric() == letter.is_alphanumeric() => twin,
        _ if letter.is_alphanumeric() => FOREIGN.into(),
        _ => '"',
    }
}
