//! A player's disk, which can fill up.

use std::{
    io,
    path::{Path, PathBuf},
    sync::{Arc, Mutex, MutexGuard},
};

use visavis_session::*;
use visavis_table::Table;

#[derive(Default)]
pub struct Files {
    /// In order of creation.
    records: Vec<(RecordName, Vec<u8>)>,
    settled: Vec<RecordName>,
    pub line: Option<SavedLine>,
    pub is_full: bool,
}

#[derive(Clone, Default)]
pub struct Disk(Arc<Mutex<Files>>);

impl Disk {
    pub fn files(&self) -> MutexGuard<'_, Files> {
        self.0.lock().unwrap()
    }

    pub fn copy(&self) -> Self {
        let files = self.files();
        Self(Arc::new(Mutex::new(Files {
            records: files.records.clone(),
            settled: files.settled.clone(),
            line: files.line.clone(),
            is_full: false,
        })))
    }

    pub fn tables(&self) -> Vec<Table> {
        self.files().records.iter().map(|(_, bytes)| Record::parse(bytes).unwrap().table).collect()
    }

    /// What `resume` would open.
    pub fn newest_unsettled(&self) -> Option<RecordName> {
        let files = self.files();
        files.records.iter().map(|(name, _)| name).rfind(|name| !files.settled.contains(name)).cloned()
    }

    pub fn has_unsettled(&self) -> bool {
        self.newest_unsettled().is_some()
    }

    pub fn open(&self, wanted: &RecordName) -> Option<Saved> {
        let index = self.files().records.iter().position(|(name, _)| name == wanted)?;
        let bytes = self.files().records[index].1.clone();
        Some(Saved::open(Box::new(File(self.clone(), index)), &bytes).unwrap())
    }

    fn with_room(&self) -> Result<MutexGuard<'_, Files>, StoreError> {
        let full = || StoreError::write(Path::new("pretend"), &io::ErrorKind::StorageFull.into());
        Some(self.files()).filter(|files| !files.is_full).ok_or_else(full)
    }
}

impl Store for Disk {
    fn create(&mut self, name: &RecordName, bytes: &[u8]) -> Result<Box<dyn AppendFile>, StoreError> {
        let mut files = self.with_room()?;
        if files.records.iter().any(|(known, _)| known == name) {
            return Err(StoreError::write(Path::new("pretend"), &io::ErrorKind::AlreadyExists.into()));
        }
        files.records.push((name.clone(), bytes.to_vec()));
        Ok(Box::new(File(self.clone(), files.records.len() - 1)))
    }

    fn keep(&mut self, name: &RecordName, bytes: &[u8]) -> Result<PathBuf, StoreError> {
        let mut files = self.with_room()?;
        match files.records.iter_mut().find(|(known, _)| known == name) {
            Some((_, before)) => *before = bytes.to_vec(),
            None => files.records.push((name.clone(), bytes.to_vec())),
        }
        Ok("pretend".into())
    }

    fn save_line(&mut self, line: &SavedLine) -> Result<(), StoreError> {
        self.with_room()?.line = Some(line.clone());
        Ok(())
    }

    fn save_side_file(&mut self, name: &RecordName, side_file: &SideFile) -> Result<(), StoreError> {
        let mut files = self.with_room()?;
        files.settled.retain(|known| known != name);
        if side_file.settled {
            files.settled.push(name.clone());
        }
        Ok(())
    }
}

struct File(Disk, usize);

impl AppendFile for File {
    fn append(&mut self, bytes: &[u8]) -> io::Result<()> {
        let mut files = self.0.with_room().map_err(|_| io::ErrorKind::StorageFull)?;
        files.records[self.1].1.extend(bytes);
        Ok(())
    }

    fn truncate(&mut self, length: u64) -> io::Result<()> {
        self.0.files().records[self.1].1.truncate(length as usize);
        Ok(())
    }

    fn path(&self) -> &Path {
        Path::new("pretend")
    }
}
