//! The players who have not been back at their match since the relay moved on to a new protocol, or was restored.

use rusqlite::{Connection, OptionalExtension, Row, params};
use visavis_table::{MatchId, Seat};

use crate::mail::Straggler;

/// If the database was last used with another protocol, lists both players of each running match.
pub(super) fn note_protocol(connection: &mut Connection, version: u16) -> rusqlite::Result<()> {
    let transaction = connection.transaction()?;
    if transaction.execute("UPDATE protocol SET version = ?1 WHERE version != ?1", [version])? > 0 {
        transaction.execute_batch(&list_running("false", "hold_ms = NULL"))?;
    }
    transaction.commit()
}

/// Lists both players of each match that was running when the backup was made.
pub(super) fn note_restoring(connection: &Connection) -> rusqlite::Result<()> {
    connection.execute_batch(&list_running("true", "hold_ms = NULL, may_know_more = true"))
}

fn list_running(may_know_more: &str, if_listed: &str) -> String {
    format!(
        "INSERT INTO stragglers SELECT id, seat, NULL, {may_know_more} FROM matches, (SELECT 0 AS seat UNION SELECT 1)
         WHERE ruling IS NULL AND id NOT NULL ON CONFLICT DO UPDATE SET {if_listed}"
    )
}

/// By seat.
pub(super) fn of(connection: &Connection, id: MatchId) -> rusqlite::Result<[Option<Straggler>; 2]> {
    let mut query = connection.prepare("SELECT hold_ms, may_know_more FROM stragglers WHERE match = ? AND seat = ?")?;
    // A damaged hold may begin again, which is better than losing the match.
    let read = |row: &Row<'_>| {
        Ok(Straggler { hold_left: row.get(0).unwrap_or_default(), may_know_more: row.get(1).unwrap_or(true) })
    };
    let mut find = |seat: u8| query.query_row(params![id.0, seat], read).optional();
    Ok([find(0)?, find(1)?])
}

pub(super) fn save(
    connection: &Connection,
    id: MatchId,
    seat: Seat,
    straggler: Option<Straggler>,
) -> rusqlite::Result<()> {
    let seat = seat.index() as u8;
    match straggler {
        Some(Straggler { hold_left, may_know_more }) => connection.execute(
            "INSERT OR REPLACE INTO stragglers VALUES (?, ?, ?, ?)",
            params![id.0, seat, hold_left, may_know_more],
        ),
        None => connection.execute("DELETE FROM stragglers WHERE match = ? AND seat = ?", params![id.0, seat]),
    }
    .map(drop)
}

pub(super) fn forget(connection: &Connection, id: MatchId) -> rusqlite::Result<()> {
    connection.prepare_cached("DELETE FROM stragglers WHERE match = ?")?.execute([id.0]).map(drop)
}

#[test]
fn only_matches_that_are_running_when_the_protocol_changes_have_any() {
    use super::schema::{MIGRATIONS, migrate};

    let mut connection = Connection::open_in_memory().unwrap();
    let add = |connection: &Connection, id: u8, ruling: Option<&str>| {
        let insert = "INSERT INTO matches VALUES (?, NULL, '', '', '', ?, 5, 0)";
        connection.execute(insert, params![[id; 32], ruling]).unwrap();
    };
    let listed = |connection: &Connection| {
        [1, 2, 3].map(|id| of(connection, visavis_table::Digest([id; 32])).unwrap().iter().flatten().count())
    };
    migrate(&mut connection, &MIGRATIONS[..2]).unwrap();
    add(&connection, 1, None);
    add(&connection, 2, Some("ruled"));
    migrate(&mut connection, MIGRATIONS).unwrap();
    note_protocol(&mut connection, 3).unwrap();
    assert_eq!(listed(&connection), [2, 0, 0]);

    add(&connection, 3, None);
    save(&connection, visavis_table::Digest([1; 32]), Seat::One, None).unwrap();
    note_protocol(&mut connection, 3).unwrap();
    assert_eq!(listed(&connection), [1, 0, 0]);
    note_protocol(&mut connection, 4).unwrap();
    assert_eq!(listed(&connection), [2, 0, 2]);
}
