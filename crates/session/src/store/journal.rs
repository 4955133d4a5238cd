//! The saved-match format: a header, then checksummed items that are only ever appended.

use std::path::Path;

use serde::{Deserialize, Serialize};
use visavis_table::{
    Agreement, Ending, Entry, Handover, Item, PublicKey, Refusal, Ruling, Seat, Signed, Table, Timestamp, decode,
    encode,
};

use super::{AppendFile, Holder, RecordName, Store, StoreError};

const MAGIC: &[u8] = b"visavis match\n";

/// Version 2 is for matches at a relay, which may have handovers and a ruling on an agreed draw.
const DIRECT_VERSION: u16 = 1;
const RELAYED_VERSION: u16 = 2;
const HEADER_LENGTH: usize = MAGIC.len() + size_of::<u16>();
const CHECKSUM: usize = 4;

/// Part of the file format: new variants go at the end.
#[derive(Serialize, Deserialize)]
enum Stored {
    Agreement(Agreement),
    Entry(Signed<Entry>),
    Ending(Signed<Ending>),
    Ruling(Ruling),
    Handover(Handover),
}

impl From<Item> for Stored {
    fn from(item: Item) -> Self {
        match item {
            Item::Entry(entry) => Self::Entry(entry),
            Item::Ending(ending) => Self::Ending(ending),
            Item::Ruling(ruling) => Self::Ruling(ruling),
            Item::Handover(handover) => Self::Handover(handover),
        }
    }
}

impl Stored {
    /// The terms come first, and only once.
    fn into_item(self) -> Result<Item, Refusal> {
        match self {
            Self::Agreement(_) => Err(Refusal::Garbled),
            Self::Entry(entry) => Ok(Item::Entry(entry)),
            Self::Ending(ending) => Ok(Item::Ending(ending)),
            Self::Ruling(ruling) => Ok(Item::Ruling(ruling)),
            Self::Handover(handover) => Ok(Item::Handover(handover)),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Damage {
    #[error("it is not a saved Vis-à-vis match")]
    NotAMatch,
    #[error("it has format version {0}, from a newer Vis-à-vis")]
    Newer(u16),
    #[error("it is damaged at byte {0}")]
    Corrupt(usize),
    #[error("its item {number} is invalid: {refusal}")]
    Invalid { number: usize, refusal: Refusal },
}

/// A saved match that has passed every check.
#[derive(Clone, Debug)]
pub struct Record {
    pub table: Table,
    pub created: Timestamp,
    /// The bytes that hold whole items. Any after them are a write that a crash cut short.
    pub length: usize,
}

impl Record {
    pub fn parse(bytes: &[u8]) -> Result<Self, Damage> {
        let (version, _) = bytes.strip_prefix(MAGIC).and_then(<[u8]>::split_first_chunk).ok_or(Damage::NotAMatch)?;
        match u16::from_le_bytes(*version) {
            DIRECT_VERSION | RELAYED_VERSION => {}
            0 => return Err(Damage::NotAMatch),
            newer => return Err(Damage::Newer(newer)),
        }
        let mut length = HEADER_LENGTH;
        let Some((Stored::Agreement(agreement), created)) = next_item(bytes, &mut length)? else {
            return Err(Damage::Corrupt(HEADER_LENGTH));
        };
        let mut table = Table::new(agreement, created).map_err(|refusal| Damage::Invalid { number: 0, refusal })?;
        for number in 1.. {
            let Some((stored, at)) = next_item(bytes, &mut length)? else {
                break;
            };
            let applied = stored.into_item().and_then(|item| table.replay(item, at));
            applied.map_err(|refusal| Damage::Invalid { number, refusal })?;
        }
        Ok(Self { table, created, length })
    }
}

fn header(table: &Table) -> Vec<u8> {
    let version = if table.terms().timekeeper.is_some() { RELAYED_VERSION } else { DIRECT_VERSION };
    [MAGIC, &version.to_le_bytes()].concat()
}

fn checksum(payload: &[u8]) -> [u8; CHECKSUM] {
    std::array::from_fn(|index| blake3::hash(payload).as_bytes()[index])
}

/// The length is followed by its complement, so that damage to it cannot pass for a cut-off file.
fn framed(item: &Stored, at: Timestamp) -> Vec<u8> {
    let payload = encode(&(item, at));
    let length = payload.len() as u16;
    [&length.to_le_bytes()[..], &(!length).to_le_bytes(), &payload, &checksum(&payload)].concat()
}

/// Reads the item at `offset` and moves past it. Gives none at the end, or at an incomplete item.
fn next_item(bytes: &[u8], offset: &mut usize) -> Result<Option<(Stored, Timestamp)>, Damage> {
    let rest = &bytes[*offset..];
    // After a power cut, a file may have its new size but zeros where the end of the data should be.
    let is_blank_from = |start: usize| rest.iter().skip(start).all(|byte| *byte == 0);
    if is_blank_from(3) {
        return Ok(None);
    }
    let Some(&[a, b, c, d]) = rest.first_chunk() else {
        return Ok(None);
    };
    if [a, b] != [!c, !d] {
        return Err(Damage::Corrupt(*offset));
    }
    let length = usize::from(u16::from_le_bytes([a, b]));
    let Some((payload, sum)) = rest.get(4..4 + length + CHECKSUM).map(|item| item.split_at(length)) else {
        return Ok(None);
    };
    let item = if checksum(payload) == sum { decode(payload) } else { None };
    let Some(item) = item else {
        return if is_blank_from(4 + length) { Ok(None) } else { Err(Damage::Corrupt(*offset)) };
    };
    *offset += 4 + length + CHECKSUM;
    Ok(Some(item))
}

/// A saved match, open for carrying on.
pub struct Saved {
    pub(crate) table: Table,
    pub(crate) journal: Journal,
}

impl Saved {
    /// Drops an incomplete last item. A file with any other damage is left as it is.
    pub fn open(mut file: Box<dyn AppendFile>, bytes: &[u8]) -> Result<Self, StoreError> {
        let record =
            Record::parse(bytes).map_err(|damage| StoreError::Damaged { path: file.path().to_owned(), damage })?;
        // This also syncs: the last run may have died between writing an entry and syncing it.
        file.truncate(record.length as u64).map_err(|error| StoreError::write(file.path(), &error))?;
        Ok(Self { table: record.table, journal: Journal { file, length: record.length as u64, torn: false } })
    }

    pub fn table(&self) -> &Table {
        &self.table
    }

    /// Fails unless this key signs for the holder's seat. After a ruling, nothing is left to sign.
    pub fn for_key(self, holder: Holder, key: PublicKey) -> Result<Self, StoreError> {
        let is_own =
            |seat| holder.plays(seat) && (self.table.key_of(seat) == Some(key) || self.table.ruling().is_some());
        if Seat::BOTH.into_iter().any(is_own) { Ok(self) } else { Err(StoreError::OtherKey) }
    }
}

pub(crate) struct Journal {
    file: Box<dyn AppendFile>,
    length: u64,
    /// A failed write may have left bytes beyond `length`.
    torn: bool,
}

impl Journal {
    pub(crate) fn create(
        store: &mut dyn Store,
        name: &RecordName,
        table: &Table,
        now: Timestamp,
    ) -> Result<Self, StoreError> {
        let bytes = Self::export(table, now);
        Ok(Self { file: store.create(name, &bytes)?, length: bytes.len() as u64, torn: false })
    }

    pub(crate) fn export(table: &Table, now: Timestamp) -> Vec<u8> {
        let items =
            std::iter::once(Stored::Agreement(table.agreement().clone())).chain(table.items().map(Stored::from));
        header(table).into_iter().chain(items.flat_map(|item| framed(&item, now))).collect()
    }

    pub(crate) fn path(&self) -> &Path {
        self.file.path()
    }

    pub(crate) fn append(&mut self, item: &Item, now: Timestamp) -> Result<(), StoreError> {
        let bytes = framed(&item.clone().into(), now);
        let mended = if self.torn { self.file.truncate(self.length) } else { Ok(()) };
        if let Err(error) = mended.and_then(|()| self.file.append(&bytes)) {
            self.torn = self.file.truncate(self.length).is_err();
            return Err(StoreError::write(self.path(), &error));
        }
        self.torn = false;
        self.length += bytes.len() as u64;
        Ok(())
    }
}
