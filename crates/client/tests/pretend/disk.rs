//! A disk in memory that can fill up, or lose power in the middle of a write.

use std::{
    io,
    path::{Path, PathBuf},
    sync::{Arc, Mutex, MutexGuard},
};

use visavis_session::{AppendFile, RecordName, Saved, SavedLine, SideFile, Store, StoreError};

#[derive(Default)]
pub struct State {
    /// In order of creation.
    pub files: Vec<(RecordName, Vec<u8>)>,
    pub side_files: Vec<(RecordName, SideFile)>,
    pub line: Option<SavedLine>,
    /// Creating fails, and appending stores a few bytes and then fails.
    pub full: bool,
    /// The power goes after this many bytes of the next write.
    pub power_cut_after: Option<usize>,
    pub dead: bool,
    /// Where the last write began, for a disk that only pretends to sync.
    pub last_write: usize,
}

#[derive(Clone, Default)]
pub struct Disk(Arc<Mutex<State>>);

impl Disk {
    pub fn state(&self) -> MutexGuard<'_, State> {
        self.0.lock().unwrap()
    }

    pub fn newest(&self) -> Option<Vec<u8>> {
        self.state().files.last().map(|(_, bytes)| bytes.clone())
    }

    /// Switches the power back on, and opens the newest match.
    pub fn reopen(&self) -> Option<Saved> {
        let file = {
            let mut state = self.state();
            (state.dead, state.power_cut_after) = (false, None);
            state.files.len().checked_sub(1)?
        };
        Some(Saved::open(Box::new(File(self.clone(), file)), &self.newest()?).unwrap())
    }
}

fn failure() -> StoreError {
    StoreError::write(Path::new("pretend"), &io::ErrorKind::StorageFull.into())
}

impl Store for Disk {
    fn create(&mut self, name: &RecordName, bytes: &[u8]) -> Result<Box<dyn AppendFile>, StoreError> {
        let mut state = self.state();
        if state.dead || state.full || state.files.iter().any(|(known, _)| known == name) {
            return Err(failure());
        }
        let cut = state.power_cut_after;
        if cut.is_none_or(|after| after % 2 == 0) {
            state.files.push((name.clone(), bytes.to_vec()));
            state.last_write = bytes.len();
        }
        state.dead = cut.is_some();
        if state.dead { Err(failure()) } else { Ok(Box::new(File(self.clone(), state.files.len() - 1))) }
    }

    fn keep(&mut self, name: &RecordName, bytes: &[u8]) -> Result<PathBuf, StoreError> {
        self.state().files.push((name.clone(), bytes.to_vec()));
        Ok("pretend".into())
    }

    fn save_line(&mut self, line: &SavedLine) -> Result<(), StoreError> {
        self.state().line = Some(line.clone());
        Ok(())
    }

    fn save_side_file(&mut self, name: &RecordName, side_file: &SideFile) -> Result<(), StoreError> {
        self.state().side_files.push((name.clone(), side_file.clone()));
        Ok(())
    }
}

struct File(Disk, usize);

impl AppendFile for File {
    fn append(&mut self, bytes: &[u8]) -> io::Result<()> {
        let mut state = self.0.state();
        let written = match (state.dead, state.power_cut_after, state.full) {
            (true, ..) => 0,
            (_, Some(after), _) => after.min(bytes.len()),
            (.., true) => 9,
            _ => bytes.len(),
        };
        state.last_write = state.files[self.1].1.len();
        state.files[self.1].1.extend(&bytes[..written]);
        state.dead |= state.power_cut_after.is_some();
        if state.dead || state.full { Err(io::ErrorKind::StorageFull.into()) } else { Ok(()) }
    }

    fn truncate(&mut self, length: u64) -> io::Result<()> {
        let mut state = self.0.state();
        if !state.dead {
            state.files[self.1].1.truncate(length as usize);
        }
        Ok(())
    }

    fn path(&self) -> &Path {
        Path::new("pretend")
    }
}
