//! Pairing a Swiss round, which the lobby leaves to its driver.

use serde::{Deserialize, Serialize};
use visavis_protocol::TournamentNumber;

use super::{ForLobby, Mail};
use crate::tournament::Field;

/// A round to pair.
#[derive(Debug, Serialize, Deserialize)]
pub struct PairingWork {
    pub(crate) number: TournamentNumber,
    pub(crate) field: Field,
}

impl PairingWork {
    /// Does the work.
    pub fn run(self) -> Mail {
        Mail::Lobby(ForLobby::Paired(self.number, self.field.pair()))
    }
}
