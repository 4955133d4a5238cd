//! Accounts, logins, blocks, bans and club passes.

use rusqlite::{Connection, Row, params};
use visavis_table::{PublicKey, encode};

use super::columns::{Encoded, Word};
use crate::people::Change;

type ReadRow<'a> = &'a dyn Fn(&Row<'_>) -> rusqlite::Result<Change>;

/// The changes that lead from nothing to what is stored.
pub(super) fn load(connection: &Connection) -> rusqlite::Result<Vec<Change>> {
    let name = |row: &Row<'_>| row.get("name").map(|Word(name)| name);
    let handle = |row: &Row<'_>, column: &str| row.get(column).map(|Encoded(handle)| handle);
    let tables: [(&str, ReadRow<'_>); 5] = [
        ("accounts", &|row| Ok(Change::SetPassword(name(row)?, row.get("password_hash")?))),
        ("logins JOIN accounts USING (folded)", &|row| Ok(Change::LogIn(name(row)?, PublicKey(row.get("key")?)))),
        ("blocks", &|row| Ok(Change::Block(handle(row, "blocker")?, handle(row, "blocked")?, name(row)?))),
        ("bans", &|row| Ok(Change::Ban(handle(row, "handle")?, name(row)?))),
        ("club_passes", &|row| Ok(Change::Pass(row.get("pass")?))),
    ];
    let mut changes = Vec::new();
    for (table, read) in tables {
        for change in connection.prepare(&format!("SELECT * FROM {table}"))?.query_map([], read)? {
            changes.push(change?);
        }
    }
    Ok(changes)
}

pub(super) fn save(connection: &Connection, change: &Change) -> rusqlite::Result<()> {
    match change {
        Change::SetPassword(name, hash) => connection.execute(
            "INSERT INTO accounts VALUES (?1, ?2, ?3) ON CONFLICT DO UPDATE SET password_hash = ?3",
            params![name.folded().as_str(), name.as_str(), hash],
        ),
        Change::LogIn(name, key) => {
            connection.execute("INSERT OR IGNORE INTO logins VALUES (?, ?)", params![name.folded().as_str(), key.0])
        }
        Change::LogOut(name, key) => connection
            .execute("DELETE FROM logins WHERE folded = ? AND key = ?", params![name.folded().as_str(), key.0]),
        Change::Block(blocker, blocked, name) => connection.execute(
            "INSERT OR REPLACE INTO blocks VALUES (?, ?, ?)",
            params![encode(blocker), encode(blocked), name.as_str()],
        ),
        Change::Unblock(blocker, blocked) => connection
            .execute("DELETE FROM blocks WHERE blocker = ? AND blocked = ?", [encode(blocker), encode(blocked)]),
        Change::Ban(handle, name) => {
            connection.execute("INSERT OR REPLACE INTO bans VALUES (?, ?)", params![encode(handle), name.as_str()])
        }
        Change::Unban(handle) => connection.execute("DELETE FROM bans WHERE handle = ?", [encode(handle)]),
        Change::Pass(pass) => connection.execute("INSERT OR IGNORE INTO club_passes VALUES (?)", [pass]),
    }
    .map(drop)
}
