//! Formats that are known and not read, so that a refusal can name them.

use std::path::Path;

use crate::Unsupported;

const RENLIB: &str = "RenLib";
const YIXIN: &str = "Yixin";
/// That of China's computer game championships.
const C5: &str = "C5";

pub(crate) fn by_signature(bytes: &[u8]) -> Option<Unsupported> {
    bytes.starts_with(b"\xffRenLib\xff").then_some(Unsupported::Format(RENLIB))
}

pub(crate) fn by_text(text: &str) -> Option<Unsupported> {
    if text.contains("{[C5]") {
        Some(Unsupported::Format(C5))
    } else {
        is_yixin(text).then_some(Unsupported::Format(YIXIN))
    }
}

/// For a file whose content tells nothing.
pub(crate) fn by_ending(path: &Path) -> Option<Unsupported> {
    match path.extension()?.to_ascii_lowercase().to_str()? {
        "lib" | "pos" => Some(Unsupported::Format(RENLIB)),
        "sav" => Some(Unsupported::Format(YIXIN)),
        _ => None,
    }
}

/// The board's height and width, the number of stones, and two numbers for each.
fn is_yixin(text: &str) -> bool {
    let numbers: Option<Vec<u16>> = text.split_whitespace().take(2_000).map(|word| word.parse().ok()).collect();
    matches!(numbers.as_deref(), Some([5..=30, 5..=30, stones, rest @ ..]) if rest.len() == 2 * usize::from(*stones))
}
