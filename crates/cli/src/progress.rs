//! The file of the player's lessons, puzzles and wins against the computer.

use visavis_client::{Writing, write_atomically};
use visavis_session::StoreError;
use visavis_view::{Progress, ProgressEntry};

use crate::{AppError, DataDir, text_file};

const FILE: &str = "progress.txt";

impl DataDir {
    pub fn progress(&self) -> Result<Progress, AppError> {
        Ok(Progress::parse(&text_file::read(&self.file(FILE))?.decoded.text))
    }

    /// It is on the disk when this returns. Lines that this release does not understand stay.
    pub fn add_progress(&self, entry: &ProgressEntry) -> Result<(), AppError> {
        let _held = self.lock("progress.lock")?;
        let path = self.file(FILE);
        let text = text_file::read(&path)?.decoded.text;
        if !Progress::parse(&text).add(entry) {
            return Ok(());
        }
        let text = format!("{}\n{entry}\n", text.trim_end());
        write_atomically(&path, text.trim_start().as_bytes(), Writing::Replacement)
            .map_err(|error| StoreError::write(&path, &error).into())
    }
}

#[test]
fn a_file_that_an_editor_has_saved_loses_nothing() {
    let folder = tempfile::tempdir().unwrap();
    let data = DataDir::open(Some(folder.path().to_owned())).unwrap();
    std::fs::write(data.file(FILE), "\u{feff}lesson dice-rules\r\nof a later release\r\n beaten  Reversi 1").unwrap();
    for _ in 0..2 {
        data.add_progress(&ProgressEntry::Beaten(visavis_rules::Kind::Renju, 4)).unwrap();
    }
    let text = std::fs::read_to_string(data.file(FILE)).unwrap();
    assert_eq!(text, "lesson dice-rules\nof a later release\n beaten  Reversi 1\nbeaten renju 4\n");
    assert_eq!(data.progress().unwrap().0.len(), 3);
}
