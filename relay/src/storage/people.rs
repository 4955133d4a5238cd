//! Accounts, logins, blocks, bans and club passes.

use rusqlite::{Connection, Row, params};
use visavis_table::{Name, PublicKey};

use super::{
    columns::{Unpacked, Word},
    layout::pack,
};
use crate::people::PeopleChange;

type ReadRow<'a> = &'a dyn Fn(&Row<'_>) -> rusqlite::Result<PeopleChange>;

/// The changes that lead from nothing to what is stored. The audit has named the rows that are passed over.
pub(super) fn load(connection: &Connection) -> rusqlite::Result<Vec<PeopleChange>> {
    // A block or a ban holds without the name that it is listed under.
    let name = |row: &Row<'_>| match row.get("name") {
        Ok(Word(name)) => Ok(name),
        Err(error) => "Unknown".parse::<Name>().map_err(|_| error),
    };
    let handle = |row: &Row<'_>, column: &str| row.get(column).map(|Unpacked(handle)| handle);
    let tables: [(&str, ReadRow<'_>); 5] = [
        ("accounts", &read_account),
        ("logins", &|row| Ok(PeopleChange::LogIn(account_name(row)?, PublicKey(row.get("key")?)))),
        ("blocks", &|row| Ok(PeopleChange::Block(handle(row, "blocker")?, handle(row, "blocked")?, name(row)?))),
        ("bans", &|row| Ok(PeopleChange::Ban(handle(row, "handle")?, name(row)?))),
        ("club_passes", &|row| Ok(PeopleChange::Pass(row.get("pass")?))),
    ];
    let mut changes = Vec::new();
    for (table, read) in tables {
        let source = if table == "logins" { "logins JOIN accounts USING (folded)" } else { table };
        let mut query = connection.prepare(&format!("SELECT * FROM {source}"))?;
        for change in query.query_map([], |row| Ok(read(row).ok()))? {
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
fn read_account(row: &Row<'_>) -> rusqlite::Result<PeopleChange> {
    Ok(PeopleChange::SetPassword(account_name(row)?, row.get("password_hash").unwrap_or_default()))
}

pub(super) fn save(connection: &Connection, change: &PeopleChange) -> rusqlite::Result<()> {
    match change {
        PeopleChange::SetPassword(name, hash) => connection.execute(
            "INSERT INTO accounts VALUES (?1, ?2, ?3) ON CONFLICT DO UPDATE SET password_hash = ?3",
            params![name.folded().as_str(), name.as_str(), hash],
        ),
        PeopleChange::LogIn(name, key) => {
            connection.execute("INSERT OR IGNORE INTO logins VALUES (?, ?)", params![name.folded().as_str(), key.0])
        }
        PeopleChange::LogOut(name, key) => connection
            .execute("DELETE FROM logins WHERE folded = ? AND key = ?", params![name.folded().as_str(), key.0]),
        PeopleChange::Block(blocker, blocked, name) => connection.execute(
            "INSERT OR REPLACE INTO blocks VALUES (?, ?, ?)",
            params![pack(blocker), pack(blocked), name.as_str()],
        ),
        PeopleChange::Unblock(blocker, blocked) => {
            connection.execute("DELETE FROM blocks WHERE blocker = ? AND blocked = ?", [pack(blocker), pack(blocked)])
        }
        PeopleChange::Ban(handle, name) => {
            connection.execute("INSERT OR REPLACE INTO bans VALUES (?, ?)", params![pack(handle), name.as_str()])
        }
        PeopleChange::Unban(handle) => connection.execute("DELETE FROM bans WHERE handle = ?", [pack(handle)]),
        PeopleChange::Pass(pass) => connection.execute("INSERT OR IGNORE INTO club_passes VALUES (?)", [pass]),
    }
    .map(drop)
}
