//! Who has blocked whom.

use std::collections::{BTreeMap, HashMap};

use visavis_table::Name;

use super::{Handle, PeopleChange, Who};

#[derive(Default)]
pub struct Blocks(HashMap<Handle, BTreeMap<Handle, Name>>);

impl Blocks {
    pub fn has_blocked(&self, blocker: &Who, other: &Who) -> bool {
        let mut lists = blocker.handles().filter_map(|handle| self.0.get(&handle));
        lists.any(|list| other.handles().any(|handle| list.contains_key(&handle))) && !blocker.is(other)
    }

    /// Whether either has blocked the other.
    pub fn are_apart(&self, one: &Who, other: &Who) -> bool {
        self.has_blocked(one, other) || self.has_blocked(other, one)
    }

    /// The same, with an account that is not here.
    pub fn keep_from_account(&self, who: &Who, account: &Name) -> bool {
        let account = Handle::Account(account.folded());
        let has_blocked =
            |blocker: &Handle, other: &Handle| self.0.get(blocker).is_some_and(|list| list.contains_key(other));
        who.handles().any(|handle| has_blocked(&handle, &account) || has_blocked(&account, &handle))
    }

    /// Each block that they have made: by which of their handles, of which other, and its name.
    pub fn made_by(&self, who: &Who) -> impl Iterator<Item = (&Handle, &Handle, &Name)> {
        let lists = who.handles().filter_map(|handle| self.0.get_key_value(&handle));
        lists.flat_map(|(blocker, list)| list.iter().map(move |(blocked, name)| (blocker, blocked, name)))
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
