//! The key file of a player or a relay.

use std::{fs, io, path::Path};

use data_encoding::HEXLOWER_PERMISSIVE;
use visavis_session::StoreError;
use visavis_table::Identity;

use super::{Writing, write_atomically};

/// Reads the key, after creating it if there is none. A damaged one is never replaced.
pub fn open_key(path: &Path) -> Result<Identity, StoreError> {
    if !path.exists() {
        let secret = format!("{}\n", HEXLOWER_PERMISSIVE.encode(&rand::random::<[u8; 32]>()));
        // Of two copies that start together, one creates the key and both read it.
        match write_atomically(path, secret.as_bytes(), Writing::New) {
            Err(error) if error.kind() != io::ErrorKind::AlreadyExists => return Err(StoreError::write(path, &error)),
            _ => {}
        }
    }
    let mut digits = fs::read(path).map_err(|error| StoreError::read(path, &error))?;
    // This also gets past a byte-order mark and UTF-16.
    digits.retain(u8::is_ascii_graphic);
    let secret = HEXLOWER_PERMISSIVE.decode(&digits).ok().and_then(|secret| secret.try_into().ok());
    secret.map(Identity::from_secret).ok_or_else(|| StoreError::BadKey(path.to_owned()))
}
