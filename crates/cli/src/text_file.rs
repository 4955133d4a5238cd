//! Files that people may have edited.

use std::{fs, io, path::Path};

use visavis_records::{Decoded, decode};
use visavis_session::StoreError;

pub(crate) struct TextFile {
    pub bytes: Vec<u8>,
    /// Every line ends in a line feed.
    pub decoded: Decoded,
}

/// A missing file reads as empty.
pub(crate) fn read(path: &Path) -> Result<TextFile, StoreError> {
    let bytes = match fs::read(path) {
        Ok(bytes) => bytes,
        Err(error) if error.kind() == io::ErrorKind::NotFound => Vec::new(),
        Err(error) => return Err(StoreError::read(path, &error)),
    };
    let mut decoded = decode(&bytes);
    decoded.text = decoded.text.replace("\r\n", "\n").replace('\r', "\n");
    Ok(TextFile { bytes, decoded })
}
