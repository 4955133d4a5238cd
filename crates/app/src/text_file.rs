//! Files that people may have edited.

use std::{fs, io, path::Path};

use visavis_client::StoreError;
use visavis_text::decode_text;

/// A missing file reads as empty.
pub(crate) fn read(path: &Path) -> Result<String, StoreError> {
    match fs::read(path) {
        Ok(bytes) => Ok(decode_text(&bytes)),
        Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(String::new()),
        Err(error) => Err(StoreError::read(path, &error)),
    }
}
