//! The lobby's records: tournaments, messages, and what moderators need.

use rusqlite::{Connection, OptionalExtension, Row, params, types::FromSqlError};
use visavis_protocol::TournamentNumber;
use visavis_table::encode;

use super::{
    columns::{Encoded, Unpacked, unless_damaged},
    layout::pack,
    tournament_additions::TournamentAdditions,
};
use crate::{
    mail::{ShelfKey, Shelved, Shelves},
    tournament::Tournament,
};

/// The columns `shelf` and `key`.
fn place(key: &ShelfKey) -> (&'static str, Vec<u8>) {
    match key {
        ShelfKey::Tournament(number) => ("tournament", pack(number)),
        ShelfKey::Letter(stamp) => ("letter", encode(stamp)),
        ShelfKey::Announcement(stamp) => ("announcement", encode(stamp)),
        ShelfKey::ReadMark(handle) => ("read_mark", pack(handle)),
        ShelfKey::Welcome => ("welcome", Vec::new()),
        ShelfKey::Moderator(name) => ("moderator", encode(name)),
        ShelfKey::Sanction(stamp) => ("sanction", encode(stamp)),
        ShelfKey::Report(stamp) => ("report", encode(stamp)),
        ShelfKey::Challenge(stamp) => ("challenge", encode(stamp)),
        ShelfKey::Invite(watch) => ("invite", encode(watch)),
        ShelfKey::Line(watch) => ("line", encode(watch)),
    }
}

pub(super) fn save(connection: &Connection, record: &Shelved) -> rusqlite::Result<()> {
    let (shelf, key) = place(&record.key());
    let bytes = match record {
        Shelved::Tournament(tournament) => pack(tournament),
        Shelved::Letter(letter) => pack(letter),
        Shelved::Announcement(stamp, text) => encode(&(stamp, text)),
        Shelved::ReadMark(handle, stamp) => [pack(handle), encode(stamp)].concat(),
        Shelved::Welcome(text) => encode(text),
        Shelved::Moderator(name) => encode(name),
        Shelved::Sanction(sanction) => pack(sanction),
        Shelved::Report(report) => pack(report),
        Shelved::Challenge(challenge) => pack(challenge),
        Shelved::Invite(invite) => pack(invite),
        Shelved::Line(line) => pack(line),
    };
    let additions = match record {
        Shelved::Tournament(tournament) => Some(encode(&TournamentAdditions::of(tournament))),
        _ => None,
    };
    let insert = "INSERT OR REPLACE INTO shelves (shelf, key, record, additions) VALUES (?, ?, ?, ?)";
    connection.execute(insert, params![shelf, key, bytes, additions]).map(drop)
}

pub(super) fn remove(connection: &Connection, key: &ShelfKey) -> rusqlite::Result<()> {
    connection.execute("DELETE FROM shelves WHERE shelf = ? AND key = ?", place(key)).map(drop)
}

pub(super) fn load(connection: &Connection) -> rusqlite::Result<Shelves> {
    let mut shelves = Shelves::default();
    let mut query = connection.prepare("SELECT * FROM shelves")?;
    let mut rows = query.query([])?;
    while let Some(row) = rows.next()? {
        // The audit has named those that are damaged.
        let _ = add(&mut shelves, row);
    }
    let mut query = connection.prepare("SELECT key FROM shelves WHERE shelf = 'tournament'")?;
    shelves.last_tournament = query.query_map([], |row| row.get(0))?.flatten().map(|Unpacked(number)| number).max();
    Ok(shelves)
}

pub(super) fn add(shelves: &mut Shelves, row: &Row<'_>) -> rusqlite::Result<()> {
    match row.get_ref("shelf")?.as_str()? {
        "tournament" => shelves.tournaments.push(read_tournament(row)?),
        "letter" => shelves.letters.push(row.get::<_, Unpacked<_>>("record")?.0),
        "announcement" => shelves.announcements.push(row.get::<_, Encoded<_>>("record")?.0),
        "read_mark" => {
            let Encoded((Unpacked(handle), stamp)) = row.get("record")?;
            shelves.read_marks.push((handle, stamp));
        }
        "welcome" => shelves.welcome = row.get::<_, Encoded<_>>("record")?.0,
        "moderator" => shelves.moderators.push(row.get::<_, Encoded<_>>("record")?.0),
        "sanction" => shelves.sanctions.push(row.get::<_, Unpacked<_>>("record")?.0),
        "report" => shelves.reports.push(row.get::<_, Unpacked<_>>("record")?.0),
        "challenge" => shelves.challenges.push(row.get::<_, Unpacked<_>>("record")?.0),
        "invite" => shelves.invites.push(row.get::<_, Unpacked<_>>("record")?.0),
        "line" => shelves.lines.push(row.get::<_, Unpacked<_>>("record")?.0),
        _ => return Err(FromSqlError::Other("an unknown shelf".into()).into()),
    }
    Ok(())
}

fn read_tournament(row: &Row<'_>) -> rusqlite::Result<Tournament> {
    let Unpacked::<Tournament>(mut tournament) = row.get("record")?;
    let additions: Option<Encoded<TournamentAdditions>> = row.get("additions")?;
    TournamentAdditions::restore(additions.map(|Encoded(additions)| additions), &mut tournament);
    if !tournament.is_whole() {
        return Err(FromSqlError::Other("a board names a player who is not there".into()).into());
    }
    Ok(tournament)
}

pub(super) fn tournament(connection: &Connection, number: TournamentNumber) -> rusqlite::Result<Option<Tournament>> {
    let query = "SELECT rowid, * FROM shelves WHERE shelf = ? AND key = ?";
    let read = |row: &Row<'_>| Ok(unless_damaged("shelves", row, read_tournament(row)));
    Ok(connection.query_row(query, place(&ShelfKey::Tournament(number)), read).optional()?.flatten())
}
