//! Checking and hashing passwords, which the lobby leaves to its driver.

use serde::{Deserialize, Serialize};
use visavis_protocol::LobbyRefusal;
use visavis_session::LinkId;
use visavis_table::{Name, Password};

use super::{ForLobby, Mail};

/// A password to check, one to hash, or both.
#[derive(Debug, Serialize, Deserialize)]
pub struct PasswordWork {
    pub(crate) link: LinkId,
    pub(crate) name: Name,
    /// With the hash that it must match. Registering has none.
    pub(crate) old: Option<(Password, String)>,
    /// Logging in has none.
    pub(crate) new: Option<Password>,
}

#[derive(Debug, Serialize, Deserialize)]
pub struct PasswordOutcome {
    pub link: LinkId,
    pub name: Name,
    pub old_hash: Option<String>,
    pub new_hash: Result<Option<String>, LobbyRefusal>,
}

impl PasswordWork {
    /// Does the work with these two functions, of which `hash` may fail.
    pub fn run(self, verify: impl Fn(&Password, &str) -> bool, hash: impl Fn(&Password) -> Option<String>) -> Mail {
        let new_hash = match (&self.old, &self.new) {
            (Some((password, old_hash)), _) if !verify(password, old_hash) => Err(LobbyRefusal::WrongPassword),
            (_, Some(password)) => hash(password).map(Some).ok_or(LobbyRefusal::TooManyAttempts),
            (_, None) => Ok(None),
        };
        let old_hash = self.old.map(|(_, hash)| hash);
        Mail::Lobby(ForLobby::Hashed(PasswordOutcome { link: self.link, name: self.name, old_hash, new_hash }))
    }
}
