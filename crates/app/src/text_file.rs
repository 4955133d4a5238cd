//! Text as editors and terminals really save it.

use std::{fs, io, path::Path};

use encoding_rs::{UTF_8, WINDOWS_1252};
use visavis_client::StoreError;

/// A byte-order mark decides; without one it is UTF-8 or, failing that, Windows' Latin-1.
pub(crate) fn decode(bytes: &[u8]) -> String {
    let assumed = if str::from_utf8(bytes).is_ok() { UTF_8 } else { WINDOWS_1252 };
    assumed.decode(bytes).0.replace("\r\n", "\n").replace('\r', "\n")
}

/// A missing file reads as empty.
pub(crate) fn read(path: &Path) -> Result<String, StoreError> {
    match fs::read(path) {
        Ok(bytes) => Ok(decode(&bytes)),
        Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(String::new()),
        Err(error) => Err(StoreError::read(path, &error)),
    }
}
