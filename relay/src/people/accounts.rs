//! Registered names, and the computers that are logged in to them.
//!
//! Logging in ties a computer's key to an account. From then on the key is all the proof that is
//! needed, so no player's program stores a password.

use std::collections::{BTreeSet, HashMap};

use visavis_table::{FoldedName, Name, PublicKey};

use super::{Origin, PeopleChange, PlayerId, Who};

pub struct Account {
    /// As it was registered.
    pub name: Name,
    keys: BTreeSet<[u8; 32]>,
}

impl Account {
    /// Of the computers that are logged in.
    pub fn keys(&self) -> impl Iterator<Item = PublicKey> {
        self.keys.iter().copied().map(PublicKey)
    }
}

#[derive(Default)]
pub struct Accounts(HashMap<FoldedName, Account>);

impl Accounts {
    pub fn get(&self, name: &Name) -> Option<&Account> {
        self.0.get(&name.folded())
    }

    pub fn count(&self) -> usize {
        self.0.len()
    }

    pub fn is_logged_in(&self, name: &Name, key: PublicKey) -> bool {
        self.get(name).is_some_and(|account| account.keys.contains(&key.0))
    }

    /// Whether this key may act for the player.
    pub fn is_at(&self, player: &PlayerId, key: PublicKey) -> bool {
        match player {
            PlayerId::Guest(own) => *own == key.0,
            PlayerId::Account(name) => self.0.get(name).is_some_and(|account| account.keys.contains(&key.0)),
        }
    }

    pub fn identify(&self, name: Name, key: PublicKey, origin: Origin) -> Who {
        let account = self.is_logged_in(&name, key).then(|| name.folded());
        Who { name, key, origin, account }
    }

    /// Whether they go by a name that is registered, without being logged in to it.
    pub fn is_impostor(&self, who: &Who) -> bool {
        who.account.is_none() && self.get(&who.name).is_some()
    }

    /// Passes over changes to anything else.
    pub fn apply(&mut self, change: &PeopleChange) {
        match change {
            PeopleChange::SetPassword(name, _) => {
                self.0.entry(name.folded()).or_insert_with(|| Account { name: name.clone(), keys: BTreeSet::new() });
            }
            PeopleChange::LogIn(name, key) => {
                if let Some(account) = self.0.get_mut(&name.folded()) {
                    account.keys.insert(key.0);
                }
            }
            PeopleChange::LogOut(name, key) => {
                if let Some(account) = self.0.get_mut(&name.folded()) {
                    account.keys.remove(&key.0);
                }
            }
            _ => {}
        }
    }
}
