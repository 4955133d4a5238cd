//! What the relay remembers about people. All of it is in memory, and each change goes to the database.
//!
//! Logging in ties a computer's key to an account. From then on the key is all the proof that is
//! needed, so no player's program stores a password.

use std::collections::{HashMap, HashSet};

use serde::{Deserialize, Serialize};
use visavis_net::Rating;
use visavis_rules::Kind;
use visavis_table::{FoldedName, Name, Password, PublicKey, Timestamp};

use crate::{door::Origin, rating::Strength};

/// What a block or a ban holds on to. Part of the database's format: new variants go at the end.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Handle {
    Key(PublicKey),
    Account(FoldedName),
    Address(Origin),
}

/// Somebody at the other end of a link.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Who {
    pub name: Name,
    pub key: PublicKey,
    pub origin: Origin,
    pub account: Option<FoldedName>,
}

impl Who {
    /// Both, so that a block outlasts a change of name, of computer, or from guest to account.
    pub fn handles(&self) -> impl Iterator<Item = Handle> + Clone + use<> {
        [Handle::Key(self.key)].into_iter().chain(self.account.clone().map(Handle::Account))
    }

    pub fn is(&self, other: &Self) -> bool {
        self.name.folded() == other.name.folded() && (self.key == other.key || self.account.is_some())
    }
}

pub struct Account {
    pub name: Name,
    pub password_hash: String,
    pub keys: HashSet<PublicKey>,
    strengths: HashMap<Kind, Strength>,
}

#[derive(Clone)]
pub enum Change {
    /// Creates the account if it is new.
    SetPassword(Name, String),
    LogIn(Name, PublicKey),
    LogOut(Name, PublicKey),
    /// Who blocks whom, and what the latter was called.
    Block(Handle, Handle, Name),
    Unblock(Handle, Handle),
    Ban(Handle, Name),
    Unban(Handle),
    Pass([u8; 32]),
}

#[derive(Default)]
pub struct Directory {
    accounts: HashMap<FoldedName, Account>,
    blocks: HashMap<Handle, HashMap<Handle, Name>>,
    bans: HashMap<Handle, Name>,
    passes: HashSet<[u8; 32]>,
    unsaved: Vec<Change>,
}

/// Shows that a key has given the club's password. A new password makes every pass worthless.
pub fn club_pass(key: PublicKey, password: &Password) -> [u8; 32] {
    blake3::Hasher::new_derive_key("visavis club pass 1")
        .update(&key.0)
        .update(password.reveal().as_bytes())
        .finalize()
        .into()
}

impl Directory {
    pub fn identify(&self, name: Name, key: PublicKey, origin: Origin) -> Who {
        let account = self.account(&name).filter(|account| account.keys.contains(&key)).map(|_| name.folded());
        Who { name, key, origin, account }
    }

    pub fn account(&self, name: &Name) -> Option<&Account> {
        self.accounts.get(&name.folded())
    }

    pub fn account_count(&self) -> usize {
        self.accounts.len()
    }

    /// Whether they go by a name that is registered, without being logged in to it.
    pub fn is_impostor(&self, who: &Who) -> bool {
        who.account.is_none() && self.account(&who.name).is_some()
    }

    /// A guest has none.
    pub fn rating(&self, who: &Who, game: Kind, now: Timestamp) -> Option<Rating> {
        let account = self.accounts.get(who.account.as_ref()?)?;
        Some(account.strengths.get(&game).copied().unwrap_or_default().shown(now))
    }

    pub fn set_strength(&mut self, name: &Name, game: Kind, strength: Strength) {
        if let Some(account) = self.accounts.get_mut(&name.folded()) {
            account.strengths.insert(game, strength);
        }
    }

    pub fn has_blocked(&self, blocker: &Who, other: &Who) -> bool {
        let mut lists = blocker.handles().filter_map(|handle| self.blocks.get(&handle));
        lists.any(|list| other.handles().any(|handle| list.contains_key(&handle))) && !blocker.is(other)
    }

    pub fn are_apart(&self, one: &Who, other: &Who) -> bool {
        self.has_blocked(one, other) || self.has_blocked(other, one)
    }

    /// Each block that they have made: by which of their handles, of which other, and its name.
    pub fn blocks_by(&self, who: &Who) -> impl Iterator<Item = (&Handle, &Handle, &Name)> {
        let lists = who.handles().filter_map(|handle| self.blocks.get_key_value(&handle));
        lists.flat_map(|(blocker, list)| list.iter().map(move |(blocked, name)| (blocker, blocked, name)))
    }

    pub fn is_banned(&self, who: &Who) -> bool {
        who.handles().chain([Handle::Address(who.origin)]).any(|handle| self.bans.contains_key(&handle))
    }

    pub fn bans(&self) -> impl Iterator<Item = (&Handle, &Name)> {
        self.bans.iter()
    }

    pub fn has_pass(&self, pass: &[u8; 32]) -> bool {
        self.passes.contains(pass)
    }

    pub fn change(&mut self, change: Change) {
        self.apply(change.clone());
        self.unsaved.push(change);
    }

    /// A new password logs out every computer but `keep`.
    pub fn set_password(&mut self, name: &Name, hash: String, keep: Option<PublicKey>) {
        let keys = self.account(name).map(|account| account.keys.clone()).unwrap_or_default();
        keys.into_iter().for_each(|key| self.change(Change::LogOut(name.clone(), key)));
        self.change(Change::SetPassword(name.clone(), hash));
        keep.into_iter().for_each(|key| self.change(Change::LogIn(name.clone(), key)));
    }

    pub fn take_unsaved(&mut self) -> Vec<Change> {
        std::mem::take(&mut self.unsaved)
    }

    /// For a change that is saved already.
    pub fn apply(&mut self, change: Change) {
        match change {
            Change::SetPassword(name, hash) => {
                let new =
                    Account { name, password_hash: String::new(), keys: HashSet::new(), strengths: HashMap::new() };
                self.accounts.entry(new.name.folded()).or_insert(new).password_hash = hash;
            }
            Change::LogIn(name, key) => _ = self.accounts.entry(name.folded()).and_modify(|it| _ = it.keys.insert(key)),
            Change::LogOut(name, key) => {
                _ = self.accounts.entry(name.folded()).and_modify(|it| _ = it.keys.remove(&key))
            }
            Change::Block(blocker, blocked, name) => _ = self.blocks.entry(blocker).or_default().insert(blocked, name),
            Change::Unblock(blocker, blocked) => {
                _ = self.blocks.entry(blocker).and_modify(|list| _ = list.remove(&blocked))
            }
            Change::Ban(handle, name) => _ = self.bans.insert(handle, name),
            Change::Unban(handle) => _ = self.bans.remove(&handle),
            Change::Pass(pass) => _ = self.passes.insert(pass),
        }
    }
}
