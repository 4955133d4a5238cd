//! The token without which the operator's page changes nothing.

use std::path::Path;

use data_encoding::BASE32_NOPAD;
use visavis_client::{Writing, write_atomically};
use visavis_session::StoreError;

pub const TOKEN_FILE: &str = "admin.token";

/// Only its hash is kept, because BLAKE3's hashes compare in constant time.
#[derive(Clone, Copy)]
pub struct Token(blake3::Hash);

impl Token {
    /// Reads the data folder's token, or makes one. The operator may have chosen it.
    pub fn open(folder: &Path) -> Result<Self, StoreError> {
        let path = folder.join(TOKEN_FILE);
        let token = match std::fs::read_to_string(&path) {
            Ok(token) if !token.trim().is_empty() => token.trim().to_owned(),
            Err(error) if error.kind() != std::io::ErrorKind::NotFound => return Err(StoreError::read(&path, &error)),
            _ => {
                let token = random_word::<20>();
                write_atomically(&path, format!("{token}\n").as_bytes(), Writing::Replacement)
                    .map_err(|error| StoreError::write(&path, &error))?;
                token
            }
        };
        Ok(Self(blake3::hash(token.as_bytes())))
    }

    /// Gives back what was typed, if it is the token.
    pub(super) fn accept(self, typed: &str) -> Option<&str> {
        Some(typed.trim()).filter(|token| blake3::hash(token.as_bytes()) == self.0)
    }
}

pub(super) fn random_word<const BYTES: usize>() -> String {
    BASE32_NOPAD.encode(&rand::random::<[u8; BYTES]>()).to_lowercase()
}
