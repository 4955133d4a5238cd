//! Taking anything signed into a table, whether it comes from a peer, a file or a database.

use super::{CheckedEnding, CheckedEntry, CheckedHandover, CheckedRuling, Handover, Ruling, Table};
use crate::{Ending, Entry, Refusal, Signed, Timestamp};

/// What a match consists of, after its terms.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Item {
    Entry(Signed<Entry>),
    Ending(Signed<Ending>),
    Ruling(Ruling),
    Handover(Handover),
}

/// A valid item. Save it, then pass it to [`Table::apply`].
#[allow(clippy::large_enum_variant, reason = "entries are the usual case, and none is kept")]
pub enum CheckedItem {
    Entry(CheckedEntry),
    Ending(CheckedEnding),
    Ruling(CheckedRuling),
    Handover(CheckedHandover),
}

impl CheckedItem {
    /// The item as it is saved and sent.
    pub fn item(&self) -> Item {
        match self {
            Self::Entry(entry) => Item::Entry(entry.signed().clone()),
            Self::Ending(ending) => Item::Ending(ending.signed().clone()),
            Self::Ruling(ruling) => Item::Ruling(ruling.ruling.clone()),
            Self::Handover(checked) => Item::Handover(checked.handover.clone()),
        }
    }
}

impl Table {
    /// Checks a peer's item. Gives none for one that is here already or cannot be taken yet, as honest peers send.
    pub fn check_item(&self, item: Item) -> Result<Option<CheckedItem>, Refusal> {
        Ok(match item {
            Item::Entry(entry) => self.check_new_entry(entry)?.map(CheckedItem::Entry),
            Item::Ending(ending) if self.endings().any(|known| *known == ending) => None,
            Item::Ending(ending) => Some(CheckedItem::Ending(self.check_ending(ending)?)),
            Item::Ruling(ruling) => self.check_ruling(&ruling)?.map(CheckedItem::Ruling),
            Item::Handover(handover) => self.check_handover(handover)?.map(CheckedItem::Handover),
        })
    }

    /// Takes an item that was checked against the table as it stands.
    pub fn apply(&mut self, checked: CheckedItem, now: Timestamp) {
        match checked {
            CheckedItem::Entry(entry) => self.commit(entry, now),
            CheckedItem::Ending(ending) => self.conclude(ending, now),
            CheckedItem::Ruling(ruling) => self.uphold(ruling, now),
            CheckedItem::Handover(handover) => self.hand_over(handover),
        }
    }

    /// Checks and takes the next item of a stored match, in which nothing may be repeated or missing.
    pub fn replay(&mut self, item: Item, now: Timestamp) -> Result<(), Refusal> {
        let checked = self.check_item(item)?.ok_or(Refusal::BrokenChain)?;
        self.apply(checked, now);
        Ok(())
    }

    /// Everything after the terms, in an order that [`Self::replay`] takes.
    pub fn items(&self) -> impl Iterator<Item = Item> + '_ {
        let entries = self.handovers().cloned().map(Item::Handover).chain(self.log.iter().cloned().map(Item::Entry));
        entries.chain(self.endings().cloned().map(Item::Ending)).chain(self.ruling().cloned().map(Item::Ruling))
    }
}
