//! Links that survive being sent through a chat program and pasted back.

use data_encoding::BASE32_NOPAD;
use serde::{Serialize, de::DeserializeOwned};
use visavis_table::encode;

use crate::InviteError;

const SCHEME: &str = "visavis:";
const FORMAT: u8 = 1;
const CHECKSUM: usize = 4;

/// Base 32 turns five bytes into eight letters.
const BLOCK_BYTES: usize = 5;
const BLOCK_LETTERS: usize = 8;

/// The link states its own length, so that it can be found again inside a sentence.
pub(crate) fn write(path: &str, fields: &impl Serialize) -> String {
    let mut bytes = [vec![0, FORMAT], encode(fields)].concat();
    let blocks = (bytes.len() + CHECKSUM).div_ceil(BLOCK_BYTES);
    bytes[0] = blocks as u8;
    bytes.resize(blocks * BLOCK_BYTES - CHECKSUM, 0);
    bytes.extend(checksum(&bytes));
    format!("{SCHEME}//{path}/{}", BASE32_NOPAD.encode(&bytes).to_lowercase())
}

/// Finds a link with one of these paths, in upper case. None if the text holds no link at all.
pub(crate) fn read<T: DeserializeOwned>(text: &str, paths: &[&str]) -> Option<Result<T, InviteError>> {
    let unbroken: String = text.to_lowercase().chars().filter(|c| !c.is_whitespace()).collect();
    // The sentence around a link may itself say "Visavis:", so try every candidate.
    let candidates = unbroken.split(SCHEME).skip(1).filter(|rest| rest.starts_with('/'));
    // A web link has the same after its `#`.
    let fragments = unbroken.split('#').skip(1).filter(|rest| rest.starts_with("join") || rest.starts_with("watch"));
    candidates.chain(fragments).map(|rest| parse(rest, paths)).reduce(Result::or)
}

/// Reads what follows the scheme. Chat and mail programs add line breaks, quote marks and hyphens,
/// so everything but letters and digits is skipped.
fn parse<T: DeserializeOwned>(text: &str, paths: &[&str]) -> Result<T, InviteError> {
    let letters: String = text.chars().filter(char::is_ascii_alphanumeric).collect::<String>().to_uppercase();
    let Some(letters) = paths.iter().find_map(|path| letters.strip_prefix(path)) else {
        return Err(match letters.get(..4) {
            _ if letters.len() < BLOCK_LETTERS => InviteError::Truncated,
            Some("RELA") => InviteError::RelayLink,
            Some("REPL") => InviteError::ReplyLink,
            Some("JOIN" | "WATC") if !paths.contains(&"JOIN") => InviteError::NotAReply,
            _ => InviteError::Mistyped,
        });
    };
    let decode = |blocks: usize| {
        let letters = letters.get(..blocks * BLOCK_LETTERS).ok_or(InviteError::Truncated)?;
        BASE32_NOPAD.decode(letters.as_bytes()).map_err(|_| InviteError::Mistyped)
    };
    let bytes = decode(usize::from(decode(1)?[0]))?;
    match bytes.split_last_chunk() {
        Some((body @ [_, format, fields @ ..], sum)) if checksum(body) == *sum => match *format {
            FORMAT => postcard::from_bytes(fields).map_err(|_| InviteError::Mistyped),
            _ => Err(InviteError::Newer),
        },
        _ => Err(InviteError::Mistyped),
    }
}

fn checksum(bytes: &[u8]) -> [u8; CHECKSUM] {
    std::array::from_fn(|index| blake3::hash(bytes).as_bytes()[index])
}
