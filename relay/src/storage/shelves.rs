//! The lobby's records: tournaments, messages, and what moderators need.

use rusqlite::{Connection, OptionalExtension, Row, params};
use serde::{Serialize, de::DeserializeOwned};
use visavis_table::encode;

use super::columns::{Encoded, Word, unless_damaged};
use crate::mail::Shelf;

pub(super) fn save(connection: &Connection, shelf: Shelf, key: &[u8], record: Option<&[u8]>) -> rusqlite::Result<()> {
    let shelf: &str = shelf.into();
    match record {
        Some(record) => {
            connection.execute("INSERT OR REPLACE INTO shelves VALUES (?, ?, ?)", params![shelf, key, record])
        }
        None => connection.execute("DELETE FROM shelves WHERE shelf = ? AND key = ?", params![shelf, key]),
    }
    .map(drop)
}

pub(super) fn load(connection: &Connection) -> rusqlite::Result<Vec<(Shelf, Vec<u8>)>> {
    let read = |row: &Row<'_>| Ok((row.get("shelf").map(|Word(shelf)| shelf)?, row.get("record")?));
    let mut query = connection.prepare("SELECT rowid, * FROM shelves")?;
    query.query_map([], |row| Ok(unless_damaged("shelves", row, read(row))))?.filter_map(Result::transpose).collect()
}

pub(super) fn find<T: DeserializeOwned>(
    connection: &Connection,
    shelf: Shelf,
    key: &impl Serialize,
) -> rusqlite::Result<Option<T>> {
    let query = "SELECT record FROM shelves WHERE shelf = ? AND key = ?";
    let record = connection.query_row(query, params![<&str>::from(shelf), encode(key)], |row| row.get(0));
    Ok(record.optional()?.map(|Encoded(record)| record))
}
