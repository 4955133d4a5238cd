//! Text as editors and terminals really send it.

use encoding_rs::{UTF_8, WINDOWS_1252};

/// A byte-order mark decides; without one it is UTF-8 or, failing that, Windows' Latin-1.
pub fn decode_text(bytes: &[u8]) -> String {
    let assumed = if str::from_utf8(bytes).is_ok() { UTF_8 } else { WINDOWS_1252 };
    assumed.decode(bytes).0.replace("\r\n", "\n").replace('\r', "\n")
}
