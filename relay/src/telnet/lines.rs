//! Telnet's bytes (RFC 854) into lines, and text into bytes.

use visavis_console::LineBuffer;

const IAC: u8 = 255;
const DONT: u8 = 254;
const DO: u8 = 253;
const WONT: u8 = 252;
const WILL: u8 = 251;
const SUBNEGOTIATION: u8 = 250;
const ERASE_LINE: u8 = 248;
const ERASE_CHARACTER: u8 = 247;
const INTERRUPT: u8 = 244;
const SUBNEGOTIATION_END: u8 = 240;
const END_OF_FILE: u8 = 236;

const CTRL_C: u8 = 0x03;
const CTRL_D: u8 = 0x04;
const BACKSPACE: u8 = 0x08;
const CTRL_U: u8 = 0x15;
const ESCAPE: u8 = 0x1b;
const DELETE: u8 = 0x7f;

#[derive(Debug, PartialEq, Eq)]
pub enum Typed {
    Line(String),
    TooLong,
    /// To be sent back as it is.
    Refusal([u8; 3]),
    End,
}

#[derive(Clone, Copy, Default, PartialEq)]
enum State {
    #[default]
    Text,
    AfterReturn,
    Command,
    /// Holds the verb.
    Option(u8),
    Subnegotiation,
    SubnegotiationCommand,
    Escape,
    /// The rest of a cursor or function key.
    Key,
}

/// It asks for no option and refuses all, so that the client echoes and `nc` shows no stray bytes.
#[derive(Default)]
pub struct Decoder {
    state: State,
    line: LineBuffer,
}

impl Decoder {
    pub fn take(&mut self, byte: u8) -> Option<Typed> {
        match (std::mem::take(&mut self.state), byte) {
            (State::Option(DO), option) => return Some(Typed::Refusal([IAC, WONT, option])),
            (State::Option(WILL), option) => return Some(Typed::Refusal([IAC, DONT, option])),
            (State::Option(_), _) | (State::SubnegotiationCommand, SUBNEGOTIATION_END) => {}
            (State::Subnegotiation, IAC) => self.state = State::SubnegotiationCommand,
            (State::Subnegotiation | State::SubnegotiationCommand, _) | (State::Command, SUBNEGOTIATION) => {
                self.state = State::Subnegotiation;
            }
            (State::Command, WILL..=DONT) => self.state = State::Option(byte),
            (State::Command, IAC) => self.line.push(byte),
            (State::Command, ERASE_CHARACTER) => self.line.erase(),
            (State::Command, ERASE_LINE | INTERRUPT) => self.line.clear(),
            (State::Command, END_OF_FILE) => return Some(Typed::End),
            (State::Command, _) | (State::AfterReturn, b'\n' | 0) => {}
            (State::Escape, b'[' | b'O') | (State::Key, 0x20..0x40) => self.state = State::Key,
            (State::Key, 0x40..DELETE) => {}
            (_, IAC) => self.state = State::Command,
            (_, ESCAPE) => self.state = State::Escape,
            (_, b'\r') => {
                self.state = State::AfterReturn;
                return Some(self.finish_line());
            }
            (_, b'\n') => return Some(self.finish_line()),
            (_, CTRL_D) if self.line.is_empty() => return Some(Typed::End),
            (_, BACKSPACE | DELETE) => self.line.erase(),
            (_, CTRL_C | CTRL_U) => self.line.clear(),
            (_, b'\t') => self.line.push(b' '),
            (_, ..b' ') => {}
            _ => self.line.push(byte),
        }
        None
    }

    /// A last line without its line end.
    pub fn take_rest(&mut self) -> Option<Typed> {
        (!self.line.is_empty()).then(|| self.finish_line())
    }

    fn finish_line(&mut self) -> Typed {
        let line = self.line.finish();
        if line.is_cut { Typed::TooLong } else { Typed::Line(line.text) }
    }
}

/// Names and chat hold no control characters to begin with; this makes sure of everything else.
/// UTF-8 never holds the byte that would start a command.
pub fn encode(text: &str) -> Vec<u8> {
    text.split('\n')
        .flat_map(|line| [line.replace(char::is_control, " "), "\r\n".to_owned()])
        .collect::<String>()
        .into()
}

#[cfg(test)]
mod tests {
    use visavis_console::MAX_LINE;

    use super::*;

    fn decode(bytes: &[u8]) -> Vec<Typed> {
        let mut decoder = Decoder::default();
        bytes.iter().filter_map(|byte| decoder.take(*byte)).collect()
    }

    #[test]
    fn line_ends_editing_and_commands() {
        for (bytes, lines) in [
            (&b"a\r\nb\r\0c\nd\re\n\n"[..], &["a", "b", "c", "d", "e", ""][..]),
            ("\x08Zoë\x7fe\t五目\x08\n".as_bytes(), &["Zoe 五"]),
            (b"J\xfcrgen\xe4\x08\n", &["Jürgen"]),
            (b"no\x15no\xff\xf8no\xff\xf4yess\xff\xf7\xff\xf1\n", &["yes"]),
            (b"a\x1b[A\x1b[1;5C\x1bOPb\x07\x1b\n", &["ab"]),
            (b"a\xff\xfa\x1f\r\n\xff\xff\xf0\xff\xf0\xff\xfe\x0a\xff\xfc\x0db\n", &["ab"]),
        ] {
            assert_eq!(decode(bytes), lines.iter().map(|line| Typed::Line((*line).to_owned())).collect::<Vec<_>>());
        }
        let refusals = [Typed::Refusal([IAC, WONT, 1]), Typed::Refusal([IAC, DONT, 24]), Typed::End];
        assert_eq!(decode(&[IAC, DO, 1, IAC, WILL, 24, CTRL_D]), refusals);
    }

    #[test]
    fn a_line_may_be_as_long_as_the_limit() {
        let line = "x".repeat(MAX_LINE);
        assert_eq!(decode(format!("{line}x\n{line}\n").as_bytes()), [Typed::TooLong, Typed::Line(line)]);
    }

    #[test]
    fn no_control_character_gets_out() {
        assert_eq!(encode("a\x1b[2J\u{9b}\r\nÿ"), "a [2J  \r\nÿ\r\n".as_bytes());
    }
}
