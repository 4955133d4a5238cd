//! Terms, logs and rulings.

use std::convert::identity;

use rusqlite::{Connection, OptionalExtension, Row, ToSql, params};
use visavis_protocol::{ENTRIES_A_PAGE, FromLobby, LobbyRefusal, Message, Secret};
use visavis_table::{
    Agreement, Digest, Entry, Handover, Item, MatchId, Ruling, Signed, Table, Timestamp, decode, encode,
};

use super::{
    audit,
    columns::{Encoded, Unpacked},
    if_readable,
    layout::pack,
    log_parts::{ENTRIES, HANDOVERS},
    pigeonholes, relay_key, seats, stragglers,
};
use crate::{
    mail::{BoardOutcome, CheckedTable, Kept, SeatClaim, Secrets, StoredMatch, Straggler},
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
    connection
        .prepare_cached("INSERT OR IGNORE INTO spare_terms VALUES (?, ?)")?
        .execute(params![id, encode(agreement)])?;
    connection
        .prepare_cached("INSERT OR IGNORE INTO matches VALUES (?, ?, ?, ?, ?, NULL, ?, ?)")?
        .execute(row)
        .map(drop)
}

pub(super) fn put_aside(connection: &Connection, id: MatchId, seats: [bool; 2]) -> rusqlite::Result<()> {
    connection.execute("UPDATE matches SET put_aside = ? WHERE id = ?", params![encode(&seats), id.0]).map(drop)
}

pub(super) fn keep(connection: &Connection, id: MatchId, kept: Kept) -> rusqlite::Result<()> {
    let insert =
        "INSERT INTO kept_matches VALUES (?1, ?2, ?3, ?4, NULL) ON CONFLICT DO UPDATE SET turn_ms = ?3, length = ?4";
    connection.prepare_cached(insert)?.execute(params![id.0, kept.is_board, kept.turn, kept.length]).map(drop)
}

/// A tournament's game stays listed, with its outcome.
pub(super) fn stop_keeping(
    connection: &Connection,
    id: MatchId,
    outcome: Option<BoardOutcome>,
) -> rusqlite::Result<()> {
    match outcome {
        Some(outcome) => connection
            .prepare_cached("UPDATE kept_matches SET outcome = ? WHERE match = ?")?
            .execute(params![pack(&outcome), id.0]),
        None => connection.prepare_cached("DELETE FROM kept_matches WHERE match = ?")?.execute([id.0]),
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
    let drop_spare =
        "DELETE FROM spare_terms WHERE match = ?1 AND agreement = (SELECT agreement FROM matches WHERE id = ?1)";
    connection.prepare_cached(drop_spare)?.execute([id.0])?;
    let update = "UPDATE matches SET ruling = ? WHERE id = ? AND ruling IS NULL";
    Ok(connection.prepare_cached(update)?.execute(params![encode(ruling), id.0])? == 1)
}

/// Notes the end of a match that stays out of the lobby's history.
pub(super) fn note_unlisted(connection: &Connection, id: MatchId, wall: WallTime) -> rusqlite::Result<()> {
    let insert = "INSERT INTO unlisted_matches VALUES (?1, ?2, 0) ON CONFLICT DO UPDATE SET ended_ms = ?2";
    connection.prepare_cached(insert)?.execute(params![id.0, wall.millis() as i64]).map(drop)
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

/// The newest match that fulfills the condition, if it is wanted. Only damage to its terms or its end makes it unusable.
fn read(
    connection: &Connection,
    condition: &'static str,
    parameters: &[&dyn ToSql],
    is_wanted: impl Fn(&Table, &[PlayerId; 2]) -> bool,
) -> rusqlite::Result<Option<StoredMatch>> {
    let mut query =
        connection.prepare_cached(&format!("SELECT * FROM matches WHERE {condition} ORDER BY rowid DESC LIMIT 1"))?;
    let mut rows = query.query(parameters)?;
    let Some(row) = rows.next()? else { return Ok(None) };
    let id = Digest(row.get("id")?);
    let Some(mut table) = opening_table(connection, row, id) else {
        return Ok(None);
    };
    let mut is_whole = HANDOVERS.replay(connection, &mut table, Item::Handover)?;
    let (owners, are_owners_known) = seats::owners(connection, &table)?;
    if !is_wanted(&table, &owners) {
        return Ok(None);
    }
    is_whole &= ENTRIES.replay(connection, &mut table, Item::Entry)?;
    let kept = kept(connection, id)?;
    if is_whole && kept.is_some_and(|kept| kept.length > table.length()) && table.is_slow() {
        audit::name_part(connection, "entries", id, Some(table.log().len()), "it is missing");
        is_whole = false;
    }
    if let Some(ruling) = row.get::<_, Option<Vec<u8>>>("ruling")? {
        if decode(&ruling).is_none_or(|ruling| table.replay(Item::Ruling(ruling), Timestamp(0)).is_err()) {
            audit::name_part(connection, "matches", id, None, "its ruling cannot be checked");
            return Ok(None);
        }
    } else if relay_key::recorded(connection).is_some_and(|key| table.terms().timekeeper != Some(key)) {
        return Ok(None);
    }
    let secrets = match row.get("secrets") {
        Ok(Unpacked(secrets)) => secrets,
        // Its tournament finds a board by these, and has the game played again.
        Err(_) if kept.is_some_and(|kept| kept.is_board) => return Ok(None),
        Err(_) => new_secrets(&table),
    };
    let mut stragglers = stragglers::of(connection, id)?;
    if !(is_whole && are_owners_known) && table.due().is_some() {
        stragglers =
            stragglers.map(|it| Some(Straggler { hold_left: it.and_then(|it| it.hold_left), may_know_more: true }));
    }
    let may_be_put_aside = table.terms().setup.may_be_put_aside();
    Ok(Some(StoredMatch {
        table: CheckedTable(table),
        owners,
        pigeonholes: pigeonholes::of(connection, id)?,
        secrets,
        put_aside: row.get("put_aside").map_or([may_be_put_aside; 2], |Encoded(seats)| seats),
        is_fleeting: row.get("fleeting").unwrap_or_default(),
        kept,
        stragglers,
    }))
}

/// With nothing but the terms, from a row of `matches` or else from their second copy.
fn opening_table(connection: &Connection, row: &Row<'_>, id: MatchId) -> Option<Table> {
    let of_row = |row: &Row<'_>| {
        let Encoded(agreement) = row.get("agreement").ok()?;
        // A room that restores the match starts its turn by the relay's own clock.
        Table::new(agreement, Timestamp(0)).ok().filter(|table| table.id() == id)
    };
    of_row(row).or_else(|| {
        let query = "SELECT agreement FROM spare_terms WHERE match = ?";
        let spare = connection.query_row(query, [id.0], |row| Ok(of_row(row))).ok().flatten();
        let sequel = if spare.is_some() { "their second copy is used" } else { "the game is left out" };
        audit::name_part(connection, "matches", id, None, &format!("its terms cannot be read, so {sequel}"));
        spare
    })
}

/// Where the row is damaged, the turn begins anew.
fn kept(connection: &Connection, id: MatchId) -> rusqlite::Result<Option<Kept>> {
    let read = |row: &Row<'_>| {
        let (turn, length) = row.get("turn_ms").ok().zip(row.get("length").ok()).unwrap_or_default();
        // A tournament would wait for ever for a game that it is not told of.
        Ok(Kept { is_board: row.get("is_board").unwrap_or(true), turn, length })
    };
    connection.query_row("SELECT * FROM kept_matches WHERE match = ?", [id.0], read).optional()
}

/// In place of damaged ones. A game that may have been private stays so, and a rated one must be public to count.
fn new_secrets(table: &Table) -> Secrets {
    Secrets { code: if table.terms().setup.rated { None } else { Some(rand::random()) }, watch: rand::random() }
}

/// A finished public match as it is stored. Its receiver checks it.
pub(super) fn fetch(connection: &Connection, id: MatchId) -> rusqlite::Result<Vec<Message>> {
    let refuse = |refusal| Ok(vec![FromLobby::Refused(refusal).into()]);
    let query = format!(
        "SELECT ifnull(spare.agreement, matches.agreement), ruling FROM matches
         LEFT JOIN spare_terms spare ON spare.match = id WHERE {IS_PUBLIC}"
    );
    let row = connection.query_row(&query, [id.0], |row| <(Vec<u8>, Vec<u8>)>::try_from(row));
    let Some((agreement, ruling)) = row.optional()? else {
        return refuse(LobbyRefusal::NoSuchGame);
    };
    let Some((agreement, ruling)) = decode(&agreement).zip(decode(&ruling)) else {
        return refuse(LobbyRefusal::NoSuchGame);
    };
    let mut messages = vec![Message::Agreement(agreement)];
    let handovers: Vec<Handover> = HANDOVERS.read(connection, id)?.into_iter().map_while(identity).collect();
    let entries: Vec<Signed<Entry>> = ENTRIES.read(connection, id)?.into_iter().map_while(identity).collect();
    messages.extend(handovers.chunks(ENTRIES_A_PAGE).map(|page| Message::Handovers(id, page.to_vec())));
    messages.extend(entries.chunks(ENTRIES_A_PAGE).map(|page| Message::Entries(id, page.to_vec())));
    messages.push(Message::Ruling(id, ruling));
    Ok(messages)
}
