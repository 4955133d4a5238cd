//! Terms, logs and rulings.

use rusqlite::{Connection, OptionalExtension, Row, ToSql, params};
use visavis_protocol::{ENTRIES_A_PAGE, FromLobby, LobbyRefusal, Message, Secret};
use visavis_table::{
    Agreement, Digest, Entry, Handover, Item, MatchId, Ruling, Signed, Table, Timestamp, decode, encode,
};

use super::{
    columns::{Encoded, Unpacked},
    if_readable,
    layout::{pack, unpack},
    seats, stragglers,
};
use crate::{
    mail::{BoardOutcome, CheckedTable, Kept, Pigeonholes, SeatClaim, Secrets, StoredMatch},
    people::PlayerId,
    wall_time::WallTime,
};

/// In the lobby's history, or a tournament's game that was called off.
const IS_PUBLIC: &str = "id = ?1 AND (EXISTS (SELECT 1 FROM public_games WHERE match = ?1)
                         OR EXISTS (SELECT 1 FROM kept_matches WHERE match = ?1 AND outcome NOT NULL))";

pub(super) fn start(
    connection: &Connection,
    agreement: &Agreement,
    previous: Option<MatchId>,
    secrets: Secrets,
    is_fleeting: bool,
    wall: WallTime,
) -> rusqlite::Result<()> {
    let id = agreement.id().0;
    let previous = previous.map(|id| id.0);
    let row = params![
        id,
        previous,
        encode(agreement),
        pack(&secrets),
        encode(&[false; 2]),
        wall.millis() as i64,
        is_fleeting
    ];
    connection.execute("INSERT OR IGNORE INTO matches VALUES (?, ?, ?, ?, ?, NULL, ?, ?)", row).map(drop)
}

pub(super) fn put_aside(connection: &Connection, id: MatchId, seats: [bool; 2]) -> rusqlite::Result<()> {
    connection.execute("UPDATE matches SET put_aside = ? WHERE id = ?", params![encode(&seats), id.0]).map(drop)
}

pub(super) fn add_handover(
    connection: &Connection,
    id: MatchId,
    number: u16,
    handover: &Handover,
) -> rusqlite::Result<()> {
    connection
        .execute("INSERT OR REPLACE INTO handovers VALUES (?, ?, ?)", params![id.0, number, encode(handover)])
        .map(drop)
}

pub(super) fn save_pigeonholes(connection: &Connection, id: MatchId, holes: &Pigeonholes) -> rusqlite::Result<()> {
    let row = params![id.0, holes.hold_anything(), holes.changed.millis() as i64, encode(holes)];
    connection.execute("INSERT OR REPLACE INTO pigeonholes VALUES (?, ?, ?, ?)", row).map(drop)
}

pub(super) fn drop_old_pigeonholes(connection: &Connection, wall: WallTime) -> rusqlite::Result<()> {
    let before = wall.millis().saturating_sub(Pigeonholes::KEEPING_TIME.into()) as i64;
    let delete = "DELETE FROM pigeonholes WHERE changed_ms < ? AND match NOT IN (SELECT match FROM kept_matches WHERE outcome IS NULL)";
    connection.execute(delete, [before]).map(drop)
}

pub(super) fn keep(connection: &Connection, id: MatchId, kept: Kept) -> rusqlite::Result<()> {
    let insert =
        "INSERT INTO kept_matches VALUES (?1, ?2, ?3, ?4, NULL) ON CONFLICT DO UPDATE SET turn_ms = ?3, length = ?4";
    connection.execute(insert, params![id.0, kept.is_board, kept.turn, kept.length]).map(drop)
}

/// A tournament's game stays listed, with its outcome.
pub(super) fn stop_keeping(
    connection: &Connection,
    id: MatchId,
    outcome: Option<BoardOutcome>,
) -> rusqlite::Result<()> {
    match outcome {
        Some(outcome) => {
            connection.execute("UPDATE kept_matches SET outcome = ? WHERE match = ?", params![pack(&outcome), id.0])
        }
        None => connection.execute("DELETE FROM kept_matches WHERE match = ?", [id.0]),
    }
    .map(drop)
}

pub(super) fn load_kept(connection: &Connection) -> rusqlite::Result<Vec<StoredMatch>> {
    let mut query = connection.prepare(
        "SELECT id FROM kept_matches JOIN matches ON match = id WHERE ruling IS NULL
         UNION SELECT match FROM pigeonholes WHERE holds_anything",
    )?;
    let ids = query.query_map([], |row| row.get(0).map(Digest))?.flatten();
    Ok(ids.filter_map(|id| load(connection, id)).collect())
}

pub(super) fn load(connection: &Connection, id: MatchId) -> Option<StoredMatch> {
    if_readable(read(connection, "id = ?", params![id.0], |_, _| true), id).flatten()
}

pub(super) fn load_outcomes(connection: &Connection) -> rusqlite::Result<Vec<(Secret, MatchId, BoardOutcome)>> {
    let mut query = connection
        .prepare("SELECT secrets, id, outcome FROM kept_matches JOIN matches ON match = id WHERE outcome NOT NULL")?;
    let rows = query.query_map([], |row| <(Unpacked<Secrets>, [u8; 32], Unpacked<BoardOutcome>)>::try_from(row))?;
    Ok(rows.flatten().map(|(secrets, id, outcome)| (secrets.0.watch, Digest(id), outcome.0)).collect())
}

/// Tells whether this is the match's first ruling. No other is kept.
pub(super) fn rule(connection: &Connection, id: MatchId, ruling: &Ruling) -> rusqlite::Result<bool> {
    let update = "UPDATE matches SET ruling = ? WHERE id = ? AND ruling IS NULL";
    Ok(connection.execute(update, params![encode(ruling), id.0])? == 1)
}

/// Notes the end of a match that stays out of the lobby's history.
pub(super) fn note_unlisted(connection: &Connection, id: MatchId, wall: WallTime) -> rusqlite::Result<()> {
    let insert = "INSERT INTO unlisted_matches VALUES (?1, ?2, 0) ON CONFLICT DO UPDATE SET ended_ms = ?2";
    connection.execute(insert, params![id.0, wall.millis() as i64]).map(drop)
}

/// A thousand at most, so that nothing waits long. A slow game stays until its players have seen how it has ended.
pub(super) fn drop_finished(connection: &Connection, before: WallTime, inherited_too: bool) -> rusqlite::Result<()> {
    let old = "SELECT match FROM unlisted_matches WHERE inherited IN (0, ?1) AND ended_ms < ?2
         AND match NOT IN (SELECT match FROM unseen_results WHERE is_slow) ORDER BY rowid LIMIT 1000";
    for table in ["unseen_results", "entries", "handovers", "pigeonholes", "seats", "matches", "unlisted_matches"] {
        let column = if table == "matches" { "id" } else { "match" };
        let delete = format!("DELETE FROM {table} WHERE {column} IN ({old})");
        connection.execute(&delete, params![inherited_too, before.millis() as i64])?;
    }
    Ok(())
}

/// The newest of a match, the one before it and the one after it, if the caller has that seat in it or has had it.
pub(super) fn recall(
    connection: &Connection,
    claim: SeatClaim,
    id: MatchId,
    previous: Option<MatchId>,
) -> rusqlite::Result<Option<StoredMatch>> {
    let is_theirs = |table: &Table, owners: &[PlayerId; 2]| {
        table.keys_of(claim.seat).any(|key| key == claim.key)
            || seats::is_logged_in(connection, &owners[claim.seat.index()], claim.key).unwrap_or_default()
    };
    read(connection, "id IN (?1, ?2) OR previous = ?1", params![id.0, previous.map(|id| id.0)], is_theirs)
}

/// A finished match that anybody may see, checked.
pub(super) fn public(connection: &Connection, id: MatchId) -> rusqlite::Result<Option<Table>> {
    Ok(read(connection, IS_PUBLIC, params![id.0], |_, _| true)?.map(|stored| stored.table.0))
}

/// The newest match that fulfills the condition, if it is wanted.
fn read(
    connection: &Connection,
    condition: &'static str,
    parameters: &[&dyn ToSql],
    is_wanted: impl Fn(&Table, &[PlayerId; 2]) -> bool,
) -> rusqlite::Result<Option<StoredMatch>> {
    let query = format!(
        "SELECT agreement, secrets, put_aside, ruling, fleeting FROM matches WHERE {condition} ORDER BY rowid DESC LIMIT 1"
    );
    let columns = |row: &Row<'_>| <(Vec<u8>, Vec<u8>, Vec<u8>, Option<Vec<u8>>, bool)>::try_from(row);
    let Some((agreement, secrets, put_aside, ruling, is_fleeting)) =
        connection.query_row(&query, parameters, columns).optional()?
    else {
        return Ok(None);
    };
    // A room that restores the match starts its turn by the relay's own clock.
    let unset = Timestamp(0);
    let table = decode(&agreement).and_then(|agreement| Table::new(agreement, unset).ok());
    let Some((mut table, secrets)) = table.zip(unpack(&secrets)) else {
        return Ok(None);
    };
    for handover in handovers(connection, table.id())? {
        if table.replay(Item::Handover(handover), unset).is_err() {
            break;
        }
    }
    let owners = seats::owners(connection, &table)?;
    if !is_wanted(&table, &owners) {
        return Ok(None);
    }
    for entry in entries(connection, table.id())? {
        if table.replay(Item::Entry(entry), unset).is_err() {
            break;
        }
    }
    if let Some(ruling) = ruling {
        let replayed = decode(&ruling).map(|ruling| table.replay(Item::Ruling(ruling), unset));
        if replayed != Some(Ok(())) {
            tracing::error!(id = ?table.id(), "a finished match is damaged in the database");
            return Ok(None);
        }
    }
    let put_aside = decode(&put_aside).unwrap_or_default();
    let query = "SELECT is_board, turn_ms, length FROM kept_matches WHERE match = ?";
    let columns = |row: &Row<'_>| Ok(Kept { is_board: row.get(0)?, turn: row.get(1)?, length: row.get(2)? });
    let kept = connection.query_row(query, [table.id().0], columns).optional()?;
    let stragglers = stragglers::of(connection, table.id())?;
    let query = "SELECT contents FROM pigeonholes WHERE match = ?";
    let pigeonholes = connection.query_row(query, [table.id().0], |row| Ok(row.get(0).ok())).optional()?;
    let pigeonholes = pigeonholes.flatten().map(|Encoded(holes)| holes);
    Ok(Some(StoredMatch {
        table: CheckedTable(table),
        owners,
        pigeonholes,
        secrets,
        put_aside,
        is_fleeting,
        kept,
        stragglers,
    }))
}

/// A finished public match as it is stored. Its receiver checks it.
pub(super) fn fetch(connection: &Connection, id: MatchId) -> rusqlite::Result<Vec<Message>> {
    let refuse = |refusal| Ok(vec![FromLobby::Refused(refusal).into()]);
    let query = format!("SELECT agreement, ruling FROM matches LEFT JOIN public_games ON match = id WHERE {IS_PUBLIC}");
    let row = connection.query_row(&query, [id.0], |row| <(Vec<u8>, Vec<u8>)>::try_from(row));
    let Some((agreement, ruling)) = row.optional()? else {
        return refuse(LobbyRefusal::NoSuchGame);
    };
    let Some((agreement, ruling)) = decode(&agreement).zip(decode(&ruling)) else {
        return refuse(LobbyRefusal::NoSuchGame);
    };
    let mut messages = vec![Message::Agreement(agreement)];
    messages
        .extend(handovers(connection, id)?.chunks(ENTRIES_A_PAGE).map(|page| Message::Handovers(id, page.to_vec())));
    messages.extend(entries(connection, id)?.chunks(ENTRIES_A_PAGE).map(|page| Message::Entries(id, page.to_vec())));
    messages.push(Message::Ruling(id, ruling));
    Ok(messages)
}

/// Up to the first that cannot be read. In a running match, the players send the rest again.
fn entries(connection: &Connection, id: MatchId) -> rusqlite::Result<Vec<Signed<Entry>>> {
    let mut query = connection.prepare("SELECT entry FROM entries WHERE match = ? ORDER BY number")?;
    let rows = query.query_map([id.0], |row| row.get(0))?;
    Ok(rows.map_while(|row| row.ok().map(|Encoded(entry)| entry)).collect())
}

fn handovers(connection: &Connection, id: MatchId) -> rusqlite::Result<Vec<Handover>> {
    let mut query = connection.prepare("SELECT handover FROM handovers WHERE match = ? ORDER BY number")?;
    let rows = query.query_map([id.0], |row| row.get(0))?;
    Ok(rows.map_while(|row| row.ok().map(|Encoded(handover)| handover)).collect())
}
