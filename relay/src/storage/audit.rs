//! Finding the rows that cannot be read. Each is named in the log, and copied to `damaged_rows`.

use data_encoding::HEXLOWER;
use rusqlite::{
    Connection, Row, params,
    types::{FromSql, FromSqlError, ValueRef},
};
use visavis_protocol::{PastGame, Rating};
use visavis_rules::Kind;
use visavis_table::{Agreement, Digest, Entry, Handover, MatchId, Millis, Name, Ruling, Seat, Signed};

use super::{
    columns::{Encoded, Unpacked, Word},
    results, shelves,
};
use crate::{
    mail::{BoardOutcome, Pigeonholes, Secrets, Shelves},
    people::{Handle, PlayerId},
};

/// Takes a row and the name of one of its columns.
type Check = fn(&Row<'_>, &str) -> rusqlite::Result<()>;

type Id = [u8; 32];
type Score = [u16; 2];

fn is<T: FromSql>(row: &Row<'_>, column: &str) -> rusqlite::Result<()> {
    row.get::<_, T>(column).map(drop)
}

fn is_password_hash(row: &Row<'_>, column: &str) -> rusqlite::Result<()> {
    let hash = row.get_ref(column)?.as_str()?;
    argon2::password_hash::phc::PasswordHash::new(hash).map(drop).map_err(|_| FromSqlError::InvalidType.into())
}

const MATCH: (&str, Check) = ("match", is::<Id>);
const NUMBER: (&str, Check) = ("number", is::<u32>);
const SEAT: (&str, Check) = ("seat", is::<u8>);
const NAME: (&str, Check) = ("name", is::<Word<Name>>);
const FOLDED: (&str, Check) = ("folded", is::<String>);
const SUMMARY: (&str, Check) = ("summary", is::<Unpacked<PastGame>>);
const ENTRY: &[(&str, Check)] = &[MATCH, NUMBER, ("entry", is::<Encoded<Signed<Entry>>>)];

/// The matches that can still be written to, or dropped. The moves of the others are most of an old database.
const CHANGEABLE: &str = "SELECT id FROM matches WHERE ruling IS NULL AND id NOT NULL
                          UNION SELECT match FROM unlisted_matches WHERE match NOT NULL";

/// A test sees to it that no table is missing.
const TABLES: &[(&str, &[(&str, Check)])] = &[
    (
        "matches",
        &[
            ("id", is::<Id>),
            ("previous", is::<Option<Id>>),
            ("agreement", is::<Encoded<Agreement>>),
            ("secrets", is::<Unpacked<Secrets>>),
            ("put_aside", is::<Encoded<[bool; 2]>>),
            ("ruling", is::<Option<Encoded<Ruling>>>),
            ("started_ms", is::<i64>),
            ("fleeting", is::<bool>),
        ],
    ),
    ("entries", ENTRY),
    ("handovers", &[MATCH, NUMBER, ("handover", is::<Encoded<Handover>>)]),
    ("replacements", &[MATCH, NUMBER, ("source", is::<String>), ("item", is::<Vec<u8>>)]),
    ("seats", &[MATCH, SEAT, ("player", is::<Unpacked<PlayerId>>)]),
    ("stragglers", &[MATCH, SEAT, ("hold_ms", is::<Option<Millis>>), ("may_know_more", is::<bool>)]),
    ("spare_terms", &[MATCH, ("agreement", is::<Encoded<Agreement>>)]),
    ("last_seen", &[MATCH, ("seen_ms", is::<i64>)]),
    ("unlisted_matches", &[MATCH, ("ended_ms", is::<Option<i64>>), ("inherited", is::<bool>)]),
    (
        "kept_matches",
        &[
            MATCH,
            ("is_board", is::<bool>),
            ("turn_ms", is::<Millis>),
            ("length", is::<u32>),
            ("outcome", is::<Option<Unpacked<BoardOutcome>>>),
        ],
    ),
    (
        "pigeonholes",
        &[MATCH, ("holds_anything", is::<bool>), ("changed_ms", is::<i64>), ("contents", is::<Encoded<Pigeonholes>>)],
    ),
    (
        "unseen_results",
        &[
            MATCH,
            SEAT,
            SUMMARY,
            ("ended_ms", is::<i64>),
            ("is_slow", is::<bool>),
            ("details", is::<Encoded<(Option<Score>, Seat)>>),
            ("rating_before", is::<Option<Unpacked<Rating>>>),
            ("rating_after", is::<Option<Unpacked<Rating>>>),
        ],
    ),
    ("public_games", &[MATCH, SUMMARY, ("folded_0", is::<String>), ("folded_1", is::<String>)]),
    (
        "game_facts",
        &[
            MATCH,
            ("game", is::<Word<Kind>>),
            ("ended_ms", is::<i64>),
            ("winner", is::<Option<u8>>),
            ("score", is::<Option<Encoded<Score>>>),
            ("rating_0", is::<Option<u16>>),
            ("rating_1", is::<Option<u16>>),
        ],
    ),
    ("accounts", &[FOLDED, NAME, ("password_hash", is_password_hash)]),
    ("logins", &[FOLDED, ("key", is::<Id>)]),
    ("ratings", &[FOLDED, ("game", is::<Word<Kind>>), ("rating", |row, _| results::strength(row).map(drop))]),
    ("blocks", &[NAME, ("blocker", is::<Unpacked<Handle>>), ("blocked", is::<Unpacked<Handle>>)]),
    ("bans", &[NAME, ("handle", is::<Unpacked<Handle>>)]),
    ("club_passes", &[("pass", is::<Id>)]),
    ("shelves", &[("key", is::<Vec<u8>>), ("record", |row, _| shelves::add(&mut Shelves::default(), row))]),
    ("protocol", &[("version", is::<u16>)]),
    ("relay_key", &[("key", is::<Id>)]),
];

/// Signatures are left out, which would take minutes. They are checked whenever a match is loaded.
pub(super) fn name_damaged_rows(connection: &Connection) {
    for (table, checks) in TABLES {
        let condition = if *table == "entries" { &format!("match IN ({CHANGEABLE})") } else { "true" };
        check_table(connection, table, condition, checks);
    }
}

/// The rest, for which a start does not wait.
pub(super) fn name_damaged_old_moves(connection: &Connection) {
    check_table(connection, "entries", &format!("match NOT IN ({CHANGEABLE})"), ENTRY);
}

fn check_table(connection: &Connection, table: &str, condition: &str, checks: &[(&str, Check)]) {
    if let Err(error) = check_rows(connection, table, condition, checks) {
        tracing::error!(table, %error, "a damaged table cannot be read to its end");
    }
}

fn check_rows(connection: &Connection, table: &str, condition: &str, checks: &[(&str, Check)]) -> rusqlite::Result<()> {
    let without_rowid = |_| connection.prepare(&format!("SELECT NULL AS rowid, * FROM {table} WHERE {condition}"));
    let mut query =
        connection.prepare(&format!("SELECT rowid, * FROM {table} WHERE {condition}")).or_else(without_rowid)?;
    let mut rows = query.query([])?;
    while let Some(row) = rows.next()? {
        let Some((column, Err(error))) =
            checks.iter().map(|(column, check)| (column, check(row, column))).find(|(_, checked)| checked.is_err())
        else {
            continue;
        };
        let id = row.get("match").or_else(|_| row.get("id")).ok().map(Digest);
        let (rowid, number) = (row.get::<_, i64>("rowid").ok(), row.get::<_, i64>("number").ok());
        let shown_id = id.map(tracing::field::display);
        tracing::error!(table, rowid, r#match = shown_id, number, column, %error, "a damaged row is left as it is");
        let values: Vec<String> = (1..).map_while(|index| row.get_ref(index).ok()).map(literal).collect();
        set_down(connection, table, id, &values.join(", "));
    }
    Ok(())
}

/// For damage that shows when a match is loaded.
pub(super) fn name_part(connection: &Connection, table: &str, id: MatchId, number: Option<usize>, error: &str) {
    tracing::error!(table, r#match = %id, number, %error, "a damaged row is left as it is");
    set_down(connection, table, Some(id), &literal(ValueRef::Blob(&id.0)));
}

fn set_down(connection: &Connection, table: &str, id: Option<MatchId>, values: &str) {
    // A connection that only reads has named the row all the same.
    let _ = connection
        .execute("INSERT OR IGNORE INTO damaged_rows VALUES (?, ?, ?)", params![table, id.map(|id| id.0), values]);
}

/// As SQL.
fn literal(value: ValueRef<'_>) -> String {
    match value {
        ValueRef::Null => "NULL".to_owned(),
        ValueRef::Integer(number) => number.to_string(),
        ValueRef::Real(number) => format!("{number:?}"),
        ValueRef::Text(bytes) => format!("CAST(x'{}' AS TEXT)", HEXLOWER.encode(bytes)),
        ValueRef::Blob(bytes) => format!("x'{}'", HEXLOWER.encode(bytes)),
    }
}

#[test]
fn every_table_is_checked() {
    let storage = super::Storage::in_memory().unwrap();
    let query = "SELECT name FROM sqlite_schema WHERE type = 'table' AND name != 'damaged_rows'";
    for name in storage.connection.prepare(query).unwrap().query_map([], |row| row.get::<_, String>(0)).unwrap() {
        let name = name.unwrap();
        assert!(TABLES.iter().any(|(table, _)| *table == name), "{name}");
    }
}
