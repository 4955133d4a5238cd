//! Who has blocked whom.

use std::collections::{BTreeMap, HashMap};

use visavis_table::Name;

use super::{Handle, Merger, PeopleChange, PlayerId, Who};

#[derive(Default)]
pub struct Blocks(HashMap<Handle, BTreeMap<Handle, Name>>);

impl Blocks {
    pub fn holds(&self, blocker: &PlayerId, other: &PlayerId) -> bool {
        blocker != other && self.0.get(&blocker.handle()).is_some_and(|list| list.contains_key(&other.handle()))
    }

    /// Whether either has blocked the other.
    pub fn separate(&self, one: &PlayerId, other: &PlayerId) -> bool {
        self.holds(one, other) || self.holds(other, one)
    }

    pub fn has_blocked(&self, blocker: &Who, other: &Who) -> bool {
        !self.0.is_empty() && self.holds(&blocker.player(), &other.player())
    }

    pub fn are_apart(&self, one: &Who, other: &Who) -> bool {
        self.has_blocked(one, other) || self.has_blocked(other, one)
    }

    /// Whom they have blocked, and under which name.
    pub fn made_by(&self, player: &PlayerId) -> impl Iterator<Item = (&Handle, &Name)> + use<'_> {
        self.0.get(&player.handle()).into_iter().flatten()
    }

    /// What moves a guest's blocks to their new account, and keeps them blocked where they were.
    pub fn changes_for(&self, Merger { guest, account, .. }: &Merger) -> Vec<PeopleChange> {
        let mut changes = Vec::new();
        for (blocked, name) in self.made_by(guest) {
            changes.push(PeopleChange::Block(account.handle(), blocked.clone(), name.clone()));
            changes.push(PeopleChange::Unblock(guest.handle(), blocked.clone()));
        }
        for (blocker, list) in &self.0 {
            if let Some(name) = list.get(&guest.handle()) {
                changes.push(PeopleChange::Block(blocker.clone(), account.handle(), name.clone()));
            }
        }
        changes
    }

    /// Passes over changes to anything else.
    pub fn apply(&mut self, change: &PeopleChange) {
        match change {
            PeopleChange::Block(blocker, blocked, name) => {
                self.0.entry(blocker.clone()).or_default().insert(blocked.clone(), name.clone());
            }
            PeopleChange::Unblock(blocker, blocked) => {
                if let Some(list) = self.0.get_mut(blocker) {
                    list.remove(blocked);
                    if list.is_empty() {
                        self.0.remove(blocker);
                    }
                }
            }
            _ => {}
        }
    }
}
