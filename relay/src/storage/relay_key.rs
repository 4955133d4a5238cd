//! Which key the database belongs to. Only that key can rule on its running matches.

use rusqlite::Connection;
use visavis_table::{Agreement, PublicKey, Table, Timestamp};

use super::columns::Encoded;

/// The one that the relay was last started with.
pub(super) fn recorded(connection: &Connection) -> Option<PublicKey> {
    connection.query_row("SELECT key FROM relay_key", [], |row| row.get(0).map(PublicKey)).ok()
}

/// Schemas 1 and 2 have it only in the terms of their matches.
pub(super) fn expected(connection: &Connection) -> Option<PublicKey> {
    recorded(connection).or_else(|| {
        let mut query = connection.prepare("SELECT agreement FROM matches ORDER BY rowid DESC").ok()?;
        let mut agreements = query.query_map([], |row| row.get::<_, Encoded<Agreement>>(0)).ok()?.flatten();
        agreements.find_map(|Encoded(agreement)| Table::new(agreement, Timestamp(0)).ok()?.terms().timekeeper)
    })
}

pub(super) fn record(connection: &Connection, key: PublicKey) -> rusqlite::Result<()> {
    connection.execute("INSERT OR REPLACE INTO relay_key (rowid, key) VALUES (1, ?)", [key.0]).map(drop)
}

/// Gives the number of unfinished matches. They are no longer kept, and so are dropped like any that is deserted.
pub(super) fn give_up_matches(connection: &Connection) -> rusqlite::Result<u32> {
    let unfinished = "SELECT id FROM matches WHERE ruling IS NULL";
    connection.execute(&format!("DELETE FROM kept_matches WHERE match IN ({unfinished})"), [])?;
    connection.query_one(&format!("SELECT count(*) FROM ({unfinished})"), [], |row| row.get(0))
}
