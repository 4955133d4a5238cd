//! Finished public games, and the ratings that follow from them.

use rusqlite::{Connection, OptionalExtension, Row, params};
use skillratings::glicko2::Glicko2Rating;
use visavis_client::now;
use visavis_net::{List, Page, PastGame, Query, Standing};
use visavis_rules::{Kind, Reason};
use visavis_table::{Name, Seat, Timestamp, encode};

use super::{Encoded, Word};
use crate::{directory::Directory, rating::Strength};

pub struct Rerating {
    pub name: Name,
    pub game: Kind,
    pub before: Strength,
    pub after: Strength,
}

fn strength(row: &Row<'_>) -> rusqlite::Result<Strength> {
    let glicko = Glicko2Rating {
        rating: row.get("rating")?,
        deviation: row.get("deviation")?,
        volatility: row.get("volatility")?,
    };
    Ok(Strength { glicko, games: row.get("games")?, played: Timestamp(row.get::<_, i64>("played_ms")? as u64) })
}

pub(super) fn load_ratings(connection: &Connection, directory: &mut Directory) -> rusqlite::Result<()> {
    let mut query = connection.prepare("SELECT * FROM ratings JOIN accounts USING (folded)")?;
    for row in query.query_map([], |row| Ok((row.get("name")?, row.get("game")?, strength(row)?)))? {
        let (Word(name), Word(game), strength) = row?;
        directory.set_strength(&name, game, strength);
    }
    Ok(())
}

pub(super) fn record(connection: &Connection, game: &PastGame) -> rusqlite::Result<Vec<Rerating>> {
    if game.reason == Reason::Aborted {
        return Ok(Vec::new());
    }
    let (kind, folded) = (game.setup.variant.kind(), game.names.each_ref().map(Name::folded));
    let row = params![game.id.0, folded[0].as_str(), folded[1].as_str(), encode(game)];
    connection.execute("INSERT INTO public_games VALUES (?, ?, ?, ?)", row)?;
    if !game.setup.rated {
        return Ok(Vec::new());
    }
    let read = |seat: usize| {
        let (query, key) =
            ("SELECT * FROM ratings WHERE folded = ? AND game = ?", (folded[seat].as_str(), kind.to_string()));
        connection.query_row(query, key, strength).optional().map(Option::unwrap_or_default)
    };
    let before = [read(0)?, read(1)?];
    let after = Strength::after_game(before, game.winner, game.ended);
    let write = |seat: usize| {
        let Strength { glicko: Glicko2Rating { rating, deviation, volatility }, games, played } = after[seat];
        let row =
            params![folded[seat].as_str(), kind.to_string(), rating, deviation, volatility, games, played.0 as i64];
        connection.execute("INSERT OR REPLACE INTO ratings VALUES (?, ?, ?, ?, ?, ?, ?)", row)?;
        Ok(Rerating { name: game.names[seat].clone(), game: kind, before: before[seat], after: after[seat] })
    };
    Seat::BOTH.into_iter().map(Seat::index).map(write).collect()
}

/// None for the lists that the lobby holds in memory.
pub(super) fn list(connection: &Connection, query: &Query) -> rusqlite::Result<Option<List>> {
    let summary = |row: &Row<'_>| row.get("summary").map(|Encoded(game)| game);
    Ok(Some(match query {
        Query::Ranking { game, page } => {
            let standing = |row: &Row<'_>| {
                let (Word(name), strength) = (row.get("name")?, strength(row)?);
                Ok(Standing { name, rating: strength.shown(now()), games: strength.games })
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
