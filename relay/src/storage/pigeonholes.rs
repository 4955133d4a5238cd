//! The chat and the offers that wait in a slow game.

use rusqlite::{Connection, OptionalExtension, params};
use visavis_table::{MatchId, encode};

use super::columns::Encoded;
use crate::{mail::Pigeonholes, wall_time::WallTime};

/// Damaged contents stay where they are, and the new ones are stored beside them.
pub(super) fn save(connection: &Connection, id: MatchId, holes: &Pigeonholes) -> rusqlite::Result<()> {
    let row = params![id.0, holes.hold_anything(), holes.changed.millis() as i64, encode(holes)];
    let query = "SELECT contents FROM pigeonholes WHERE match = ?";
    let is_damaged = connection.query_row(query, [id.0], |row| Ok(row.get::<_, Encoded<Pigeonholes>>(0).is_err()));
    if is_damaged.optional()? == Some(true) {
        connection
            .execute("UPDATE pigeonholes SET holds_anything = ?2, changed_ms = ?3 WHERE match = ?1", &row[..3])?;
        connection.execute("INSERT OR REPLACE INTO replacements VALUES (?1, 'pigeonholes', 0, ?4)", row).map(drop)
    } else {
        connection.execute("INSERT OR REPLACE INTO pigeonholes VALUES (?, ?, ?, ?)", row).map(drop)
    }
}

pub(super) fn of(connection: &Connection, id: MatchId) -> rusqlite::Result<Option<Box<Pigeonholes>>> {
    let query = "SELECT contents, (SELECT item FROM replacements WHERE match = ?1 AND source = 'pigeonholes')
                 FROM pigeonholes WHERE match = ?1";
    let holes = connection.query_row(query, [id.0], |row| Ok(row.get(0).or_else(|_| row.get(1)).ok()));
    Ok(holes.optional()?.flatten().map(|Encoded(holes)| holes))
}

pub(super) fn drop_old(connection: &Connection, wall: WallTime) -> rusqlite::Result<()> {
    let before = wall.millis().saturating_sub(Pigeonholes::KEEPING_TIME.into()) as i64;
    let delete = "DELETE FROM pigeonholes WHERE changed_ms < ? AND match NOT IN (SELECT match FROM kept_matches WHERE outcome IS NULL)
                  AND match NOT IN (SELECT match FROM damaged_rows WHERE match NOT NULL)";
    connection.execute(delete, [before]).map(drop)
}
