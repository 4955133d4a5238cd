//! Whom the relay means. Games, results, blocks and entries hang on this, and never on a name or a link.

use serde::{Deserialize, Serialize};
use visavis_table::{FoldedName, PublicKey};

use super::Handle;

/// An account, or a guest until they register or log in.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub enum PlayerId {
    /// By the key of their one device.
    Guest([u8; 32]),
    Account(FoldedName),
}

impl PlayerId {
    pub fn guest(key: PublicKey) -> Self {
        Self::Guest(key.0)
    }

    pub fn account(&self) -> Option<&FoldedName> {
        match self {
            Self::Guest(_) => None,
            Self::Account(name) => Some(name),
        }
    }

    pub fn handle(&self) -> Handle {
        match self {
            Self::Guest(key) => Handle::Key(*key),
            Self::Account(name) => Handle::Account(name.clone()),
        }
    }
}

/// A guest has become an account, and takes some of their things along.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Merger {
    pub guest: PlayerId,
    pub account: PlayerId,
    /// A new account takes everything. One that was there takes only running games and tournament entries.
    pub is_new: bool,
}
