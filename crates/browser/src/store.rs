//! The browser's storage as a [`Store`].
//!
//! A machine expects each write to be done when it returns, and IndexedDB takes its time. So the writes queue up here,
//! and the app lets nothing out while any is unconfirmed.

use std::{
    collections::BTreeMap,
    io,
    path::{Path, PathBuf},
    sync::{Arc, Mutex, MutexGuard, PoisonError},
};

use serde::{Deserialize, Serialize};
use visavis_session::{AppendFile, MatchView, Record, RecordName, Saved, SideFile, Store, StoreError};
use visavis_table::{Name, Seat, Setup, Timestamp, decode, encode};
use visavis_view::Progress;

use crate::{
    Write,
    glance::{GameState, Glance},
};

/// Enough to list a match without reading it. Stored: its bytes never change.
#[derive(Serialize, Deserialize)]
pub(crate) struct StoredSummary {
    pub created: Timestamp,
    pub setup: Setup,
    pub opponent: Name,
}

pub(crate) struct StoredListing {
    pub name: RecordName,
    pub summary: StoredSummary,
    /// Nothing is left to play or to deliver.
    pub is_settled: bool,
    /// None until the record has been read once.
    pub glance: Option<Glance>,
}

impl StoredListing {
    pub(crate) fn is_over(&self) -> bool {
        self.is_settled || self.glance.as_ref().is_some_and(|glance| glance.state != GameState::Unfinished)
    }

    /// A game can end while it is only being delivered, which leaves its glance behind.
    pub(crate) fn needs_glance(&self) -> bool {
        self.glance.as_ref().is_none_or(|glance| self.is_settled && glance.state == GameState::Unfinished)
    }
}

#[derive(Default)]
struct Contents {
    notes: BTreeMap<String, Vec<u8>>,
    /// Those that have been opened in this tab.
    records: BTreeMap<String, Vec<u8>>,
    unwritten: Vec<Write>,
}

/// Clones share it.
#[derive(Clone)]
pub(crate) struct Shelf {
    contents: Arc<Mutex<Contents>>,
    is_lasting: bool,
}

struct OpenRecord {
    shelf: Shelf,
    name: String,
}

impl Shelf {
    pub(crate) fn new(notes: BTreeMap<String, Vec<u8>>, is_lasting: bool) -> Self {
        Self { contents: Arc::new(Mutex::new(Contents { notes, ..Contents::default() })), is_lasting }
    }

    fn contents(&self) -> MutexGuard<'_, Contents> {
        self.contents.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub(crate) fn take_unwritten(&self) -> Vec<Write> {
        let unwritten = std::mem::take(&mut self.contents().unwritten);
        if self.is_lasting { unwritten } else { Vec::new() }
    }

    pub(crate) fn write_note(&self, key: &str, bytes: Vec<u8>) {
        let mut contents = self.contents();
        if contents.notes.insert(key.to_owned(), bytes.clone()).as_ref() != Some(&bytes) {
            contents.unwritten.push(Write::Note(key.to_owned(), bytes));
        }
    }

    /// Another tab has written this note, or removed it.
    pub(crate) fn adopt_note(&self, key: String, bytes: Option<Vec<u8>>) {
        match bytes {
            Some(bytes) => self.contents().notes.insert(key, bytes),
            None => self.contents().notes.remove(&key),
        };
    }

    pub(crate) fn save_glance(&self, name: &RecordName, view: &MatchView) {
        self.write_note(&format!("glance/{}", name.as_str()), encode(&Glance::new(view)));
    }

    /// Removes a record with all its notes.
    pub(crate) fn delete(&self, name: &str) {
        let Contents { notes, records, unwritten } = &mut *self.contents();
        // The chat is kept under the match's whole id, with which the record's name begins.
        let chat = format!("chat/{}", name.split('-').next().unwrap_or(name));
        let is_its = |key: &String| key.starts_with(&chat) || key.split_once('/').is_some_and(|(_, of)| of == name);
        unwritten.extend(notes.extract_if(.., |key, _| is_its(key)).map(|(key, _)| Write::Forget(key)));
        unwritten.push(Write::Erase(name.to_owned()));
        records.remove(name);
    }

    pub(crate) fn note(&self, key: &str) -> Option<Vec<u8>> {
        self.contents().notes.get(key).cloned()
    }

    /// As lines, the oldest first.
    pub(crate) fn progress_text(&self) -> String {
        let contents = self.contents();
        let lines = contents.notes.iter().filter(|(key, _)| key.starts_with("progress/"));
        lines.map(|(_, line)| String::from_utf8_lossy(line) + "\n").collect()
    }

    pub(crate) fn progress(&self) -> Progress {
        Progress::parse(&self.progress_text())
    }

    /// Each entry is a note of its own, so that no tab writes over another's.
    pub(crate) fn add_progress(&self, line: &str, now: Timestamp) {
        let mut progress = self.progress();
        for entry in Progress::parse(line).0 {
            if progress.add(&entry) {
                self.write_note(&format!("progress/{:015}-{:06}", now.0, progress.0.len()), entry.to_string().into());
            }
        }
    }

    pub(crate) fn record(&self, name: &str) -> Option<Vec<u8>> {
        self.contents().records.get(name).cloned()
    }

    pub(crate) fn side_file(&self, name: &RecordName) -> Option<SideFile> {
        decode(self.contents().notes.get(&format!("side/{}", name.as_str()))?)
    }

    /// The newest first.
    pub(crate) fn listings(&self) -> Vec<StoredListing> {
        let contents = self.contents();
        let listing = |(key, bytes): (&String, &Vec<u8>)| {
            let name = key.strip_prefix("summary/")?;
            let side_file: SideFile = decode(contents.notes.get(&format!("side/{name}"))?)?;
            Some(StoredListing {
                name: RecordName::from_stem(name),
                summary: decode(bytes)?,
                is_settled: side_file.settled,
                glance: contents.notes.get(&format!("glance/{name}")).and_then(|bytes| decode(bytes)),
            })
        };
        let mut listings: Vec<StoredListing> = contents.notes.iter().filter_map(listing).collect();
        listings.sort_by_key(|listing| std::cmp::Reverse(listing.summary.created));
        listings
    }

    /// Keeps a record that has just been read at hand.
    pub(crate) fn hold(&self, name: &RecordName, bytes: &[u8]) {
        self.contents().records.insert(name.as_str().to_owned(), bytes.to_vec());
    }

    /// Carries on with one.
    pub(crate) fn open(&self, name: &RecordName, bytes: &[u8]) -> Result<Saved, StoreError> {
        self.hold(name, bytes);
        Saved::open(Box::new(OpenRecord { shelf: self.clone(), name: name.as_str().to_owned() }), bytes)
    }
}

impl Store for Shelf {
    fn create(&mut self, name: &RecordName, bytes: &[u8]) -> Result<Box<dyn AppendFile>, StoreError> {
        let mut file = OpenRecord { shelf: self.clone(), name: name.as_str().to_owned() };
        let record = Record::parse(bytes).map_err(|damage| StoreError::Damaged { path: file.path().into(), damage })?;
        let terms = record.table.terms();
        let opponent = terms.name(name.holder().seat().unwrap_or(Seat::Zero).other()).clone();
        let summary = StoredSummary { created: record.created, setup: terms.setup, opponent };
        self.write_note(&format!("summary/{}", name.as_str()), encode(&summary));
        self.contents().records.remove(name.as_str());
        file.append(bytes).map_err(|error| StoreError::write(file.path(), &error))?;
        Ok(Box::new(file))
    }

    /// A game that was only watched is kept for downloading, until the tab closes.
    fn keep(&mut self, name: &RecordName, bytes: &[u8]) -> Result<PathBuf, StoreError> {
        if name.holder().seat().is_some() {
            let mut contents = self.contents();
            contents.unwritten.retain(|write| !matches!(write, Write::Piece { record, .. } if record == name.as_str()));
            contents.unwritten.push(Write::Erase(name.as_str().to_owned()));
            drop(contents);
            self.create(name, bytes)?;
        }
        self.contents().records.insert(name.as_str().to_owned(), bytes.to_vec());
        Ok(name.as_str().into())
    }

    fn save_side_file(&mut self, name: &RecordName, side_file: &SideFile) -> Result<(), StoreError> {
        self.write_note(&format!("side/{}", name.as_str()), encode(side_file));
        Ok(())
    }

    fn is_lasting(&self) -> bool {
        self.is_lasting
    }
}

impl AppendFile for OpenRecord {
    fn append(&mut self, bytes: &[u8]) -> io::Result<()> {
        let mut contents = self.shelf.contents();
        let record = contents.records.entry(self.name.clone()).or_default();
        let offset = record.len() as u32;
        record.extend(bytes);
        contents.unwritten.push(Write::Piece { record: self.name.clone(), offset, bytes: bytes.to_vec() });
        Ok(())
    }

    /// A piece is stored whole or not at all, so there is never anything to cut off.
    fn truncate(&mut self, length: u64) -> io::Result<()> {
        let is_whole =
            self.shelf.contents().records.get(&self.name).is_some_and(|record| record.len() as u64 == length);
        if is_whole { Ok(()) } else { Err(io::ErrorKind::InvalidData.into()) }
    }

    fn path(&self) -> &Path {
        Path::new(&self.name)
    }
}
