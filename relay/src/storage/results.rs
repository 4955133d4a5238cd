//! Finished public games, and the ratings that follow from them.

use rusqlite::{Connection, OptionalExtension, Row, ToSql, params, types::FromSqlError};
use visavis_protocol::{Page, PastGame, Standing};
use visavis_rules::Kind;
use visavis_table::{FoldedName, Name, Timestamp};

use super::{
    columns::{Word, unless_damaged},
    layout::pack,
    people::account_name,
    seats::credited_name,
};
use crate::{mail::Rerating, people::PlayerId, rating::Strength, wall_time::WallTime};

pub(super) fn strength(row: &Row<'_>) -> rusqlite::Result<Strength> {
    let strength = Strength {
        rating: row.get("rating")?,
        deviation: row.get("deviation")?,
        volatility: row.get("volatility")?,
        games: row.get("games")?,
        played: WallTime(Timestamp(row.get::<_, i64>("played_ms")? as u64)),
    };
    if strength.is_possible() { Ok(strength) } else { Err(FromSqlError::Other("an impossible rating".into()).into()) }
}

pub(super) fn load_strengths(connection: &Connection) -> rusqlite::Result<Vec<(Name, Kind, Strength)>> {
    let read = |row: &Row<'_>| -> rusqlite::Result<_> {
        let Word(game) = row.get("game")?;
        Ok((account_name(row)?, game, strength(row)?))
    };
    let mut query = connection.prepare("SELECT * FROM ratings JOIN accounts USING (folded)")?;
    query.query_map([], |row| Ok(read(row).ok()))?.filter_map(Result::transpose).collect()
}

pub(super) fn add_to_history(connection: &Connection, game: &PastGame, owners: &[PlayerId; 2]) -> rusqlite::Result<()> {
    let credited = |seat: usize| credited_name(connection, &owners[seat], &game.names[seat]);
    let row = params![game.id.0, credited(0)?, credited(1)?, pack(game)];
    connection.prepare_cached("INSERT OR IGNORE INTO public_games VALUES (?, ?, ?, ?)")?.execute(row).map(drop)
}

/// None if it is damaged.
pub(super) fn strength_of(
    connection: &Connection,
    name: &FoldedName,
    game: Kind,
) -> rusqlite::Result<Option<Strength>> {
    let query = "SELECT rowid, * FROM ratings WHERE folded = ? AND game = ?";
    let read_row = |row: &Row<'_>| Ok(unless_damaged("ratings", row, strength(row)));
    let found = connection.query_row(query, params![name.as_str(), game.to_string()], read_row).optional()?;
    Ok(found.unwrap_or(Some(Strength::default())))
}

/// Against a rating that is damaged, the game counts for neither player.
pub(super) fn rate(connection: &Connection, game: &PastGame) -> rusqlite::Result<Vec<Rerating>> {
    let kind = game.setup.variant.kind();
    let read = |name: FoldedName| strength_of(connection, &name, kind);
    let (Some(zero), Some(one)) = (read(game.names[0].folded())?, read(game.names[1].folded())?) else {
        return Ok(Vec::new());
    };
    let before = [zero, one];
    let after = Strength::after_game(before, game.winner, WallTime(game.ended));
    let mut reratings = Vec::new();
    for ((name, before), after) in game.names.iter().zip(before).zip(after) {
        let Strength { rating, deviation, volatility, games, played } = after;
        let folded = name.folded();
        let row =
            params![folded.as_str(), kind.to_string(), rating, deviation, volatility, games, played.millis() as i64];
        connection.prepare_cached("INSERT OR REPLACE INTO ratings VALUES (?, ?, ?, ?, ?, ?, ?)")?.execute(row)?;
        reratings.push(Rerating { name: name.clone(), game: kind, before, after });
    }
    Ok(reratings)
}

/// Without banned accounts. The provisional may be set apart, after all others.
pub(super) fn ranking(
    connection: &Connection,
    game: Kind,
    page: u16,
    wall: WallTime,
) -> rusqlite::Result<Page<Standing>> {
    let standing = |row: &Row<'_>| {
        let strength = strength(row)?;
        Ok(Standing { name: account_name(row)?, rating: strength.shown(wall), games: strength.games })
    };
    // A handle that begins with 1 is an account's.
    let mut query = connection.prepare(
        "SELECT ratings.rowid AS rowid, * FROM ratings JOIN accounts USING (folded)
         WHERE game = ? AND name NOT IN (SELECT name FROM bans WHERE substr(handle, 1, 1) = x'01')
         ORDER BY rating DESC, folded",
    )?;
    let rows = query.query_map([game.to_string()], |row| Ok(unless_damaged("ratings", row, standing(row))))?;
    let mut standings: Vec<Standing> = rows.filter_map(Result::transpose).collect::<rusqlite::Result<_>>()?;
    // Idle weeks make a rating provisional too, which no column shows.
    standings.sort_by_key(|standing| standing.rating.provisional);
    Ok(Page::cut(page, standings))
}

pub(super) fn read_page<T>(
    connection: &Connection,
    table: &'static str,
    rows: &str,
    parameters: &[&dyn ToSql],
    number: u16,
    read: impl Fn(&Row<'_>) -> rusqlite::Result<T>,
) -> rusqlite::Result<Page<T>> {
    let total = connection.query_row(&format!("SELECT count(*) FROM {table} {rows}"), parameters, |row| row.get(0))?;
    let page = Page::empty(number, total);
    let range = format!("LIMIT {} OFFSET {}", Page::<T>::SIZE, page.offset());
    let mut query = connection.prepare(&format!("SELECT {table}.rowid AS rowid, * FROM {table} {rows} {range}"))?;
    let items = query.query_map(parameters, |row| Ok(unless_damaged(table, row, read(row))))?;
    Ok(Page { items: items.filter_map(Result::transpose).collect::<rusqlite::Result<_>>()?, ..page })
}
