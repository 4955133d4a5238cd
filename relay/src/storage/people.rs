//! Accounts, logins, blocks, bans and club passes.

use rusqlite::{Connection, Row, params};
use visavis_table::{Name, PublicKey};

use super::{
    columns::{Unpacked, Word, unless_damaged},
    layout::pack,
};
use crate::people::Change;

type ReadRow<'a> = &'a dyn Fn(&Row<'_>) -> rusqlite::Result<Change>;

/// The changes that lead from nothing to what is stored.
pub(super) fn load(connection: &Connection) -> rusqlite::Result<Vec<Change>> {
    let name = |row: &Row<'_>| row.get("name").map(|Word(name)| name);
    let handle = |row: &Row<'_>, column: &str| row.get(column).map(|Unpacked(handle)| handle);
    let tables: [(&str, ReadRow<'_>); 5] = [
        ("accounts", &read_account),
        ("logins", &|row| Ok(Change::LogIn(account_name(row)?, PublicKey(row.get("key")?)))),
        ("blocks", &|row| Ok(Change::Block(handle(row, "blocker")?, handle(row, "blocked")?, name(row)?))),
        ("bans", &|row| Ok(Change::Ban(handle(row, "handle")?, name(row)?))),
        ("club_passes", &|row| Ok(Change::Pass(row.get("pass")?))),
    ];
    let mut changes = Vec::new();
    for (table, read) in tables {
        let source = if table == "logins" { "logins JOIN accounts USING (folded)" } else { table };
        let mut query = connection.prepare(&format!("SELECT {table}.rowid AS rowid, * FROM {source}"))?;
        for change in query.query_map([], |row| Ok(unless_damaged(table, row, read(row))))? {
            changes.extend(change?);
        }
    }
    Ok(changes)
}

/// Of a row that has been joined to its account. If the name is damaged, its folded form stands in.
pub(super) fn account_name(row: &Row<'_>) -> rusqlite::Result<Name> {
    row.get("name").or_else(|_| row.get("folded")).map(|Word(name)| name)
}

/// A damaged account stays its owner's. Without its hash, no password fits until the operator sets one.
fn read_account(row: &Row<'_>) -> rusqlite::Result<Change> {
    unless_damaged("accounts", row, row.get::<_, Word<Name>>("name"));
    let hash = unless_damaged("accounts", row, row.get("password_hash"));
    Ok(Change::SetPassword(account_name(row)?, hash.unwrap_or_default()))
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
            params![pack(blocker), pack(blocked), name.as_str()],
        ),
        Change::Unblock(blocker, blocked) => {
            connection.execute("DELETE FROM blocks WHERE blocker = ? AND blocked = ?", [pack(blocker), pack(blocked)])
        }
        Change::Ban(handle, name) => {
            connection.execute("INSERT OR REPLACE INTO bans VALUES (?, ?)", params![pack(handle), name.as_str()])
        }
        Change::Unban(handle) => connection.execute("DELETE FROM bans WHERE handle = ?", [pack(handle)]),
        Change::Pass(pass) => connection.execute("INSERT OR IGNORE INTO club_passes VALUES (?)", [pass]),
    }
    .map(drop)
}
