//! Terms, logs and rulings.

use rusqlite::{Connection, OptionalExtension, params};
use visavis_client::now;
use visavis_net::{Caller, ENTRIES_A_PAGE, FromLobby, LobbyRefusal, Message, Request};
use visavis_table::{Agreement, Entry, MatchId, Ruling, Signed, Table, decode, encode};

use crate::room::Secrets;

pub struct Stored {
    pub table: Table,
    pub secrets: Secrets,
    pub put_aside: [bool; 2],
    pub is_fleeting: bool,
}

pub(super) fn start(
    connection: &Connection,
    agreement: &Agreement,
    previous: Option<MatchId>,
    secrets: Secrets,
    is_fleeting: bool,
) -> rusqlite::Result<()> {
    let (id, previous) = (agreement.id().0, previous.map(|id| id.0));
    let row =
        params![id, previous, encode(agreement), encode(&secrets), encode(&[false; 2]), now().0 as i64, is_fleeting];
    connection.execute("INSERT OR IGNORE INTO matches VALUES (?, ?, ?, ?, ?, NULL, ?, ?)", row).map(drop)
}

pub(super) fn put_aside(connection: &Connection, id: MatchId, seats: [bool; 2]) -> rusqlite::Result<()> {
    connection.execute("UPDATE matches SET put_aside = ? WHERE id = ?", params![encode(&seats), id.0]).map(drop)
}

/// Tells whether this is the match's first ruling. No other is kept.
pub(super) fn rule(connection: &Connection, id: MatchId, ruling: &Ruling) -> rusqlite::Result<bool> {
    let update = "UPDATE matches SET ruling = ? WHERE id = ? AND ruling IS NULL";
    Ok(connection.execute(update, params![encode(ruling), id.0])? == 1)
}

/// The newest of a match, the one before it and the one after it, if the caller has that seat in it.
pub(super) fn recall(connection: &Connection, caller: &Caller) -> rusqlite::Result<Option<Stored>> {
    let Request::Return { id, previous, seat } = caller.request else {
        return Ok(None);
    };
    let query = "SELECT agreement, secrets, put_aside, ruling, fleeting FROM matches
                 WHERE id IN (?1, ?2) OR previous = ?1 ORDER BY rowid DESC LIMIT 1";
    let columns = |row: &rusqlite::Row<'_>| <(Vec<u8>, Vec<u8>, Vec<u8>, Option<Vec<u8>>, bool)>::try_from(row);
    let Some((agreement, secrets, put_aside, ruling, is_fleeting)) =
        connection.query_row(query, params![id.0, previous.map(|id| id.0)], columns).optional()?
    else {
        return Ok(None);
    };
    let table = decode(&agreement).and_then(|agreement| Table::new(agreement, now()).ok());
    let table = table.filter(|table| table.terms().players[seat.index()].key == caller.link.peer());
    let Some((mut table, secrets)) = table.zip(decode(&secrets)) else {
        return Ok(None);
    };
    for entry in entries(connection, table.id())? {
        let Ok(entry) = table.check_entry(entry) else { break };
        table.commit(entry, now());
    }
    if let Some(ruling) = ruling {
        let Some(checked) = decode(&ruling).and_then(|ruling| table.check_ruling(&ruling).ok()?) else {
            tracing::error!(id = ?table.id(), "a finished match is damaged in the database");
            return Ok(None);
        };
        table.uphold(checked, now());
    }
    Ok(Some(Stored { table, secrets, put_aside: decode(&put_aside).unwrap_or_default(), is_fleeting }))
}

/// A finished public match as it is stored. Its receiver checks it.
pub(super) fn fetch(connection: &Connection, id: MatchId) -> rusqlite::Result<Vec<Message>> {
    let query = "SELECT agreement, ruling FROM matches JOIN public_games ON match = id WHERE id = ?";
    let row = connection.query_row(query, [id.0], |row| <(Vec<u8>, Vec<u8>)>::try_from(row)).optional()?;
    let Some((agreement, ruling)) = row.and_then(|(agreement, ruling)| decode(&agreement).zip(decode(&ruling))) else {
        return Ok(vec![FromLobby::Refused(LobbyRefusal::NoSuchGame).into()]);
    };
    let mut messages = vec![Message::Agreement(agreement)];
    messages.extend(entries(connection, id)?.chunks(ENTRIES_A_PAGE).map(|page| Message::Entries(id, page.to_vec())));
    messages.push(Message::Ruling(id, ruling));
    Ok(messages)
}

/// Up to the first that cannot be read. In a running match, the players send the rest again.
fn entries(connection: &Connection, id: MatchId) -> rusqlite::Result<Vec<Signed<Entry>>> {
    let mut query = connection.prepare("SELECT entry FROM entries WHERE match = ? ORDER BY number")?;
    let rows = query.query_map([id.0], |row| row.get(0))?.collect::<rusqlite::Result<Vec<Vec<u8>>>>()?;
    Ok(rows.iter().map_while(|bytes| decode(bytes)).collect())
}
