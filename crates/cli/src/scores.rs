//! The high scores of dice poker played alone: one JSON object a line, only ever added to.

use std::path::Path;

use serde::{Deserialize, Serialize};
use visavis_client::{Attachment, Writing, write_atomically};
use visavis_session::{MatchView, StoreError};
use visavis_table::Name;

use crate::{
    AppError, DataDir, json,
    text_file::{self, TextFile},
};

const FILE: &str = "high-scores.jsonl";

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct HighScore {
    pub name: Name,
    pub points: u16,
    /// As YYYY-MM-DD, in the player's time zone.
    pub date: String,
    #[serde(rename = "match")]
    pub match_id: String,
    /// Whether the computer was asked for advice.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub hints: bool,
}

#[derive(Clone, Debug, Default)]
pub struct HighScores {
    /// Best first; of equal scores, the earlier.
    pub list: Vec<HighScore>,
    /// The first line that could not be read. It stays in the file, and the others still count.
    pub trouble: Option<AppError>,
}

/// Where a finished sheet stands in the list, counted from 1. First place is a record.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Placing(pub usize);

impl HighScores {
    pub fn load(data: &DataDir) -> Self {
        let path = data.file(FILE);
        match text_file::read(&path) {
            Ok(file) => Self::parse(&file.decoded.text, &path),
            Err(error) => Self { list: Vec::new(), trouble: Some(error.into()) },
        }
    }

    /// Marks the score that this game will come to, if it is one of dice alone. The mark outlasts a restart.
    pub fn note_hint(view: &MatchView) -> Result<(), AppError> {
        match &view.record {
            Some(record) if view.terms.setup.variant.is_solo() => Ok(Attachment::Hinted.write(record, &[])?),
            _ => Ok(()),
        }
    }

    fn parse(text: &str, path: &Path) -> Self {
        let mut scores = Self::default();
        for (text, line) in text.lines().zip(1..).filter(|(text, _)| !text.trim().is_empty()) {
            match serde_json::from_str(text) {
                Ok(score) => scores.list.push(score),
                Err(_) if scores.trouble.is_some() => {}
                Err(_) => {
                    let cause = "this is not a high score".to_owned();
                    scores.trouble = Some(AppError::BadLine { path: path.to_owned(), line, cause });
                }
            }
        }
        scores.list.sort_by_key(|score| std::cmp::Reverse(score.points));
        scores
    }

    /// Adds a score, unless its match is listed already.
    pub(crate) fn add(data: &DataDir, score: HighScore) -> Result<Placing, StoreError> {
        let path = data.file(FILE);
        let _held = data.lock("high-scores.lock")?;
        let file = text_file::read(&path)?;
        let list = Self::parse(&file.decoded.text, &path).list;
        if let Some(index) = list.iter().position(|known| known.match_id == score.match_id) {
            return Ok(Placing(index + 1));
        }
        write_atomically(&path, &with_line(&file, &json::to_line(&score)), Writing::Replacement)
            .map_err(|error| StoreError::write(&path, &error))?;
        Ok(Placing(list.iter().filter(|known| known.points >= score.points).count() + 1))
    }
}

/// A file whose encoding is a guess keeps its bytes, and gets its new line of JSON in ASCII.
fn with_line(file: &TextFile, line: &str) -> Vec<u8> {
    if !file.decoded.is_guess {
        return format!("{}\n{line}\n", file.decoded.text.trim_end()).trim_start().into();
    }
    let mut bytes = file.bytes.trim_ascii_end().to_vec();
    bytes.push(b'\n');
    for unit in line.encode_utf16() {
        match u8::try_from(unit) {
            Ok(byte) if byte.is_ascii() => bytes.push(byte),
            _ => bytes.extend(format!("\\u{unit:04x}").bytes()),
        }
    }
    bytes.push(b'\n');
    bytes
}

#[test]
fn a_list_in_an_older_encoding_keeps_its_bytes_and_takes_any_name() {
    let folder = tempfile::tempdir().unwrap();
    let data = DataDir::open(Some(folder.path().to_owned())).unwrap();
    let old = b"{\"name\":\"J\xfcrgen\",\"points\":90,\"date\":\"2026-01-01\",\"match\":\"a\"}\n";
    std::fs::write(data.file(FILE), old).unwrap();
    let name = "Zoë 🎲".parse().unwrap();
    let score = HighScore { name, points: 80, date: "2026-01-02".to_owned(), match_id: "b".to_owned(), hints: false };
    assert_eq!(HighScores::add(&data, score), Ok(Placing(2)));
    assert!(std::fs::read(data.file(FILE)).unwrap().starts_with(old));
    let list = HighScores::load(&data).list;
    assert_eq!(list.iter().map(|score| score.name.as_str()).collect::<Vec<_>>(), ["Jürgen", "Zoë 🎲"]);
}

#[test]
fn only_beating_the_best_is_a_record_and_a_bad_line_loses_nothing() {
    let folder = tempfile::tempdir().unwrap();
    let data = DataDir::open(Some(folder.path().to_owned())).unwrap();
    std::fs::write(data.file(FILE), "scribble").unwrap();
    let add = |points, id: &str| {
        let score = HighScore {
            name: "Ada".parse().unwrap(),
            points,
            date: "2026-01-01".to_owned(),
            match_id: id.to_owned(),
            hints: false,
        };
        HighScores::add(&data, score).unwrap().0
    };
    assert_eq!([add(100, "a"), add(100, "b"), add(101, "c"), add(100, "a")], [1, 2, 1, 2]);
    let scores = HighScores::load(&data);
    assert_eq!(scores.list.iter().map(|score| score.match_id.as_str()).collect::<Vec<_>>(), ["c", "a", "b"]);
    assert!(matches!(scores.trouble, Some(AppError::BadLine { line: 1, .. })));
}
