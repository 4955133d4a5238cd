//! The streamer's own logo.

use std::{fs::File, io::Read, sync::Arc};

/// In bytes.
const LARGEST: u64 = 8 << 20;

const PNG_SIGNATURE: &[u8] = b"\x89PNG\r\n\x1a\n";

#[derive(Clone)]
pub struct Logo {
    pub png: Arc<[u8]>,
    /// Tells one picture from another.
    pub number: u32,
}

impl Logo {
    /// None for an empty path. Windows puts quotes around a path that is copied.
    pub(super) fn read(path: &str) -> Result<Option<Self>, String> {
        let path = path.trim().trim_matches('"');
        if path.is_empty() {
            return Ok(None);
        }
        let mut png = Vec::new();
        File::open(path)
            .and_then(|file| file.take(LARGEST + 1).read_to_end(&mut png))
            .map_err(|error| error.to_string())?;
        if !png.starts_with(PNG_SIGNATURE) || png.len() as u64 > LARGEST {
            return Err(format!("PNG, ≤ {} MB", LARGEST >> 20));
        }
        let [a, b, c, d, ..] = *blake3::hash(&png).as_bytes();
        Ok(Some(Self { png: png.into(), number: u32::from_le_bytes([a, b, c, d]) }))
    }
}
