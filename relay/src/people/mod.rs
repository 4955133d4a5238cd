//! Who somebody is, and what the relay remembers about people.
//!
//! Each part keeps its own copy of what it needs of this. The part that makes a [`PeopleChange`] mails it to the others.

mod accounts;
mod bans;
mod blocks;
mod origin;
mod player;
mod sanctions;

pub use accounts::Accounts;
pub use bans::Bans;
pub use blocks::Blocks;
pub use origin::Origin;
pub use player::{Merger, PlayerId};
pub use sanctions::{BannedBy, MINUTE, Sanction, Sanctions};
use serde::{Deserialize, Serialize};
use visavis_table::{FoldedName, Name, PublicKey};

/// What a block or a ban holds on to.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub enum Handle {
    Key([u8; 32]),
    Account(FoldedName),
    Address(Origin),
}

/// Somebody at the other end of a link.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Who {
    pub name: Name,
    pub key: PublicKey,
    pub origin: Origin,
    /// None for a guest.
    pub account: Option<FoldedName>,
}

impl Who {
    pub fn player(&self) -> PlayerId {
        self.account.clone().map_or(PlayerId::guest(self.key), PlayerId::Account)
    }

    /// Their account, and the guest that they would be after logging out. A block or a penalty takes in both.
    pub fn handles(&self) -> impl Iterator<Item = Handle> + Clone + use<> {
        std::iter::once(Handle::Key(self.key.0)).chain(self.account.clone().map(Handle::Account))
    }

    /// Whether both are the same person.
    pub fn is(&self, other: &Self) -> bool {
        self.name.folded() == other.name.folded() && (self.key == other.key || self.account.is_some())
    }

    #[cfg(test)]
    pub fn guest(name: &str, key: PublicKey) -> Self {
        let origin = std::net::SocketAddr::from(([127, 0, 0, 1], 1)).into();
        Self { name: name.parse().unwrap(), key, origin, account: None }
    }
}

/// One step in what is remembered about people.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub enum PeopleChange {
    /// With the password's hash. It creates the account if that is new.
    SetPassword(Name, String),
    LogIn(Name, PublicKey),
    LogOut(Name, PublicKey),
    /// Who blocks whom, and what the latter was called.
    Block(Handle, Handle, Name),
    Unblock(Handle, Handle),
    Ban(Handle, Name),
    Unban(Handle),
    /// A key has given the club's password.
    Pass([u8; 32]),
}
