//! Finished public games, and the ratings that follow from them.

use rusqlite::{Connection, OptionalExtension, Row, params};
use visavis_protocol::{List, Page, PastGame, Query, Standing};
use visavis_rules::{Kind, Reason};
use visavis_table::{FoldedName, Name, Timestamp, encode};

use super::columns::{Encoded, Word};
use crate::{mail::Rerating, rating::Strength};

fn strength(row: &Row<'_>) -> rusqlite::Result<Strength> {
    Ok(Strength {
        rating: row.get("rating")?,
        deviation: row.get("deviation")?,
        volatility: row.get("volatility")?,
        games: row.get("games")?,
        played: Timestamp(row.get::<_, i64>("played_ms")? as u64),
    })
}

pub(super) fn load_strengths(connection: &Connection) -> rusqlite::Result<Vec<(Name, Kind, Strength)>> {
    let read = |row: &Row<'_>| {
        let Word(name) = row.get("name")?;
        let Word(game) = row.get("game")?;
        Ok((name, game, strength(row)?))
    };
    connection.prepare("SELECT * FROM ratings JOIN accounts USING (folded)")?.query_map([], read)?.collect()
}

pub(super) fn record(connection: &Connection, game: &PastGame) -> rusqlite::Result<Vec<Rerating>> {
    if game.reason == Reason::Aborted {
        return Ok(Vec::new());
    }
    let kind = game.setup.variant.kind();
    let folded = game.names.each_ref().map(Name::folded);
    let row = params![game.id.0, folded[0].as_str(), folded[1].as_str(), encode(game)];
    connection.execute("INSERT INTO public_games VALUES (?, ?, ?, ?)", row)?;
    if !game.setup.rated {
        return Ok(Vec::new());
    }
    let read = |name: &FoldedName| {
        let query = "SELECT * FROM ratings WHERE folded = ? AND game = ?";
        connection.query_row(query, params![name.as_str(), kind.to_string()], strength).optional()
    };
    let before = [read(&folded[0])?.unwrap_or_default(), read(&folded[1])?.unwrap_or_default()];
    let after = Strength::after_game(before, game.winner, game.ended);
    let mut reratings = Vec::new();
    for ((name, before), after) in game.names.iter().zip(before).zip(after) {
        let Strength { rating, deviation, volatility, games, played } = after;
        let folded = name.folded();
        let row = params![folded.as_str(), kind.to_string(), rating, deviation, volatility, games, played.0 as i64];
        connection.execute("INSERT OR REPLACE INTO ratings VALUES (?, ?, ?, ?, ?, ?, ?)", row)?;
        reratings.push(Rerating { name: name.clone(), game: kind, before, after });
    }
    Ok(reratings)
}

/// None for the lists that the lobby holds in memory.
pub(super) fn list(connection: &Connection, query: &Query, now: Timestamp) -> rusqlite::Result<Option<List>> {
    let summary = |row: &Row<'_>| row.get("summary").map(|Encoded(game)| game);
    Ok(Some(match query {
        Query::Ranking { game, page } => {
            let standing = |row: &Row<'_>| {
                let Word(name) = row.get("name")?;
                let strength = strength(row)?;
                Ok(Standing { name, rating: strength.shown(now), games: strength.games })
            };
            let rows = "ratings JOIN accounts USING (folded) WHERE game = ?1 ORDER BY rating DESC, folded";
            List::Ranking(*game, read_page(connection, rows, Some(&game.to_string()), *page, standing)?)
        }
        Query::History { player: Some(name), page } => {
            let rows = "public_games WHERE folded_0 = ?1 OR folded_1 = ?1 ORDER BY rowid DESC";
            List::History(read_page(connection, rows, Some(name.folded().as_str()), *page, summary)?)
        }
        Query::History { player: None, page } => {
            List::History(read_page(connection, "public_games ORDER BY rowid DESC", None, *page, summary)?)
        }
        Query::People { .. } | Query::Tables { .. } => return Ok(None),
    }))
}

fn read_page<T>(
    connection: &Connection,
    rows: &'static str,
    parameter: Option<&str>,
    number: u16,
    read: impl Fn(&Row<'_>) -> rusqlite::Result<T>,
) -> rusqlite::Result<Page<T>> {
    let parameters = || rusqlite::params_from_iter(parameter);
    let total = connection.query_row(&format!("SELECT count(*) FROM {rows}"), parameters(), |row| row.get(0))?;
    let page = Page::empty(number, total);
    let mut query =
        connection.prepare(&format!("SELECT * FROM {rows} LIMIT {} OFFSET {}", Page::<T>::SIZE, page.offset()))?;
    Ok(Page { items: query.query_map(parameters(), read)?.collect::<rusqlite::Result<_>>()?, ..page })
}
