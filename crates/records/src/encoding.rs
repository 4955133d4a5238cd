//! The one place where bytes become text.

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{Encoding, UTF_8};

/// The detector takes a country's domain for a hint. A Western one settles a few accented letters as Latin-1.
const WESTERN: &[u8] = b"de";

/// How much the detector reads, from the first byte that is not ASCII.
const SAMPLE_BYTES: usize = 64 << 10;

/// Text, and how it was read.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Decoded {
    pub text: String,
    /// The name of the encoding that it was read in.
    pub encoding: &'static str,
    /// Whether that is one from before Unicode, which can only be guessed.
    pub is_guess: bool,
    /// Whether some bytes meant nothing in it, and were replaced.
    pub has_errors: bool,
}

/// Reads bytes in whatever encoding they are in.
pub fn decode(bytes: &[u8]) -> Decoded {
    let end = bytes.len().min(Encoding::ascii_valid_up_to(bytes) + SAMPLE_BYTES);
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    detector.feed(&bytes[..end], end == bytes.len());
    decode_as(bytes, detector.guess(Some(WESTERN), Utf8Detection::Allow))
}

/// A byte-order mark overrules `assumed`.
pub(crate) fn decode_as(bytes: &[u8], assumed: &'static Encoding) -> Decoded {
    let (text, encoding, has_errors) = assumed.decode(bytes);
    // UTF-16 is written out as UTF-8 too.
    let is_guess = encoding.output_encoding() != UTF_8;
    Decoded { text: text.into_owned(), encoding: encoding.name(), is_guess, has_errors }
}
