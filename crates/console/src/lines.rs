//! Lines from a keyboard, a pipe or a socket, which never grow past a limit.

use std::io::BufRead;

use visavis_records::decode;

/// Bytes. The longest chat line fits, in any script.
pub const MAX_LINE: usize = 4096;

/// Text in whatever encoding it came, with every line ending in a line feed.
pub fn decode_text(bytes: &[u8]) -> String {
    decode(bytes).text.replace("\r\n", "\n").replace('\r', "\n")
}

/// A line without its end.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct BoundedLine {
    pub text: String,
    /// Whether it was longer than [`MAX_LINE`], and `text` is only its beginning.
    pub is_cut: bool,
}

/// A line that is arriving byte by byte.
#[derive(Clone, Debug, Default)]
pub struct LineBuffer {
    bytes: Vec<u8>,
    is_cut: bool,
}

impl LineBuffer {
    /// Drops the byte if the line is full.
    pub fn push(&mut self, byte: u8) {
        if self.bytes.len() < MAX_LINE {
            self.bytes.push(byte);
        } else {
            self.is_cut = true;
        }
    }

    /// Takes back a whole character of UTF-8, or else one byte.
    pub fn erase(&mut self) {
        let last = self.bytes.utf8_chunks().last().filter(|chunk| chunk.invalid().is_empty());
        let width = last.and_then(|chunk| chunk.valid().chars().next_back()).map_or(1, char::len_utf8);
        self.bytes.truncate(self.bytes.len().saturating_sub(width));
    }

    /// Starts the line again.
    pub fn clear(&mut self) {
        *self = Self::default();
    }

    /// Whether it holds no byte.
    pub fn is_empty(&self) -> bool {
        self.bytes.is_empty()
    }

    /// Gives the line, and starts the next.
    pub fn finish(&mut self) -> BoundedLine {
        let Self { bytes, is_cut } = std::mem::take(self);
        BoundedLine { text: decode_text(&bytes), is_cut }
    }
}

/// The lines of `input`, until it ends or fails. A line ends in LF, CR or both, and is given as soon as it does.
pub fn read_lines(input: impl BufRead) -> impl Iterator<Item = BoundedLine> {
    let mut bytes = input.bytes().map_while(Result::ok);
    let mut previous = 0;
    std::iter::from_fn(move || {
        let mut line = LineBuffer::default();
        for byte in bytes.by_ref() {
            match (std::mem::replace(&mut previous, byte), byte) {
                (b'\r', b'\n') => {}
                (_, b'\r' | b'\n') => return Some(line.finish()),
                _ => line.push(byte),
            }
        }
        if line.is_empty() { None } else { Some(line.finish()) }
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_line_end_ends_one_line() {
        let lines: Vec<String> =
            read_lines(&b"a\r\nb\rc\n\n\xef\xbb\xbfd\r\rJ\xfcrgen"[..]).map(|it| it.text).collect();
        assert_eq!(lines, ["a", "b", "c", "", "d", "", "Jürgen"]);
    }

    #[test]
    fn a_long_line_is_cut_and_the_next_is_whole() {
        let full = "x".repeat(MAX_LINE);
        let input = format!("{full}y\n{full}\n");
        let lines: Vec<_> = read_lines(input.as_bytes()).map(|it| (it.text, it.is_cut)).collect();
        assert_eq!(lines, [(full.clone(), true), (full, false)]);
    }

    #[test]
    fn erasing_takes_a_whole_character() {
        let mut line = LineBuffer::default();
        line.erase();
        for byte in "五目".bytes().chain([0xe4]) {
            line.push(byte);
        }
        line.erase();
        line.erase();
        assert_eq!(line.finish().text, "五");
    }
}
