//! Whom the operator and the moderators keep out.

use std::collections::BTreeMap;

use visavis_table::Name;

use super::{Handle, PeopleChange, Who};

#[derive(Default)]
pub struct Bans(BTreeMap<Handle, Name>);

impl Bans {
    /// What of theirs is banned.
    pub fn covering(&self, who: &Who) -> impl Iterator<Item = Handle> {
        who.handles().chain([Handle::Address(who.origin)]).filter(|handle| self.0.contains_key(handle))
    }

    /// Each with what the banned were called.
    pub fn all(&self) -> impl Iterator<Item = (&Handle, &Name)> {
        self.0.iter()
    }

    /// Passes over changes to anything else.
    pub fn apply(&mut self, change: &PeopleChange) {
        match change {
            PeopleChange::Ban(handle, name) => {
                self.0.insert(handle.clone(), name.clone());
            }
            PeopleChange::Unban(handle) => {
                self.0.remove(handle);
            }
            _ => {}
        }
    }
}
