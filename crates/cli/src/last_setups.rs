//! What the player chose last in each of the window's setups.

use std::{collections::BTreeMap, fs};

use visavis_client::{Writing, write_atomically};
use visavis_session::StoreError;
use visavis_table::{Setup, decode, encode};

use crate::{AppError, DataDir};

const FILE: &str = "setups.bin";

/// By what the game was for, each with the computer's level if it had one.
#[derive(Clone, Default)]
pub struct LastSetups(pub BTreeMap<String, (Setup, Option<u8>)>);

impl LastSetups {
    /// A file that cannot be read costs only the choices.
    pub fn load(data: &DataDir) -> Self {
        Self(fs::read(data.file(FILE)).ok().and_then(|bytes| decode(&bytes)).unwrap_or_default())
    }

    pub fn save(&self, data: &DataDir) -> Result<(), AppError> {
        let path = data.file(FILE);
        write_atomically(&path, &encode(&self.0), Writing::Replacement)
            .map_err(|error| StoreError::write(&path, &error).into())
    }
}
