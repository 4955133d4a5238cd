//! Dropping the matches that nobody can want any more.

use std::collections::HashSet;

use rusqlite::{Connection, params};
use visavis_table::{Agreement, Digest, MatchId};

use super::columns::Encoded;
use crate::wall_time::WallTime;

const DAY: i64 = 24 * 60 * 60 * 1000;

/// For a game without a clock, which its players may have put aside.
const PUT_ASIDE_TIME: i64 = 3 * 365 * DAY;

/// So that nothing waits long.
const MOST_AT_ONCE: usize = 1000;

/// A match with a damaged row stays whole, for the operator to look at.
const DAMAGED: &str = "SELECT match FROM damaged_rows WHERE match NOT NULL";

/// A slow game stays until its players have seen how it has ended.
pub(super) fn drop_finished(connection: &Connection, before: WallTime, inherited_too: bool) -> rusqlite::Result<()> {
    let old = format!(
        "SELECT match FROM unlisted_matches WHERE inherited IN (0, ?1) AND ended_ms < ?2 AND match NOT IN ({DAMAGED})
         AND match NOT IN (SELECT match FROM unseen_results WHERE is_slow) ORDER BY rowid LIMIT {MOST_AT_ONCE}"
    );
    for (table, column) in tables() {
        let delete = format!("DELETE FROM {table} WHERE {column} IN ({old})");
        connection.execute(&delete, params![inherited_too, before.millis() as i64])?;
    }
    Ok(())
}

/// Unfinished matches that do not go on by themselves, and that no room has held since `before`.
pub(super) fn drop_deserted(
    connection: &Connection,
    before: WallTime,
    inherited_too: bool,
    running: &HashSet<MatchId>,
    wall: WallTime,
) -> rusqlite::Result<()> {
    let (now, before) = (wall.millis() as i64, before.millis() as i64);
    let mut query = connection.prepare(&format!(
        "SELECT id, ifnull(seen_ms, started_ms) AS seen, agreement FROM matches LEFT JOIN last_seen ON match = id
         WHERE ruling IS NULL AND seen < ?1 AND id NOT IN ({DAMAGED})
               AND NOT EXISTS (SELECT 1 FROM kept_matches kept WHERE kept.match = id)
               AND NOT EXISTS (SELECT 1 FROM unlisted_matches old WHERE old.match = id AND inherited AND NOT ?2)"
    ))?;
    let rows = query
        .query_map(params![now - DAY, inherited_too], |row| <([u8; 32], i64, Encoded<Agreement>)>::try_from(row))?;
    let (mut in_use, mut deserted) = (Vec::new(), Vec::new());
    for (id, seen, Encoded(agreement)) in rows.flatten() {
        let may_wait = agreement.unchecked_terms().is_none_or(|terms| terms.setup.may_be_put_aside());
        let limit = before.min(now - if may_wait { PUT_ASIDE_TIME } else { DAY });
        if running.contains(&Digest(id)) {
            in_use.push(id);
        // A match in use is noted only once a day.
        } else if seen < limit - DAY {
            deserted.push(id);
        }
    }
    for id in in_use {
        connection.execute("INSERT OR REPLACE INTO last_seen VALUES (?, ?)", params![id, now])?;
    }
    deserted.truncate(MOST_AT_ONCE);
    for (table, column) in tables() {
        let mut delete = connection.prepare(&format!("DELETE FROM {table} WHERE {column} = ?"))?;
        for id in &deserted {
            delete.execute([id])?;
        }
    }
    Ok(())
}

/// Those that hold parts of a match, each with the column for its id. The last two say which matches are old.
fn tables() -> impl Iterator<Item = (&'static str, &'static str)> {
    let parts =
        ["entries", "handovers", "replacements", "pigeonholes", "seats", "stragglers", "last_seen", "spare_terms"];
    let rest = [("matches", "id"), ("unseen_results", "match"), ("unlisted_matches", "match")];
    parts.into_iter().map(|table| (table, "match")).chain(rest)
}
