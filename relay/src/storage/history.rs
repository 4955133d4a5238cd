//! Searching the finished public games: by player, game and date, and for a profile.

use rusqlite::{Connection, OptionalExtension, Row, params};
use visavis_protocol::{GameRecord, Page, PastFilter, PastGame, PlayerProfile, Tally};
use visavis_rules::{Kind, Reason};
use visavis_table::{Name, Timestamp, encode};

use super::{
    columns::{Encoded, Unpacked},
    matches,
    people::account_name,
    results,
};
use crate::{
    mail::{Rerating, score_by_seat},
    wall_time::WallTime,
};

/// Points of a rating graph. Those of all games fit a frame.
const GRAPH_POINTS: u32 = 100;

pub(super) fn add_facts(connection: &Connection, game: &PastGame, reratings: &[Rerating]) -> rusqlite::Result<()> {
    let kind = game.setup.variant.kind().to_string();
    let winner = game.winner.map(|seat| seat.index() as u8);
    let rating = |seat: usize| reratings.get(seat).map(|it| it.after.shown(WallTime(game.ended)).points);
    let row =
        params![game.id.0, kind, game.ended.0 as i64, winner, game.score.as_ref().map(encode), rating(0), rating(1)];
    connection.prepare_cached("INSERT OR IGNORE INTO game_facts VALUES (?, ?, ?, ?, ?, ?, ?)")?.execute(row).map(drop)
}

/// For the games that schema 1 stored. Their scores are worked out when they are listed.
pub(super) fn add_missing_facts(connection: &mut Connection) -> rusqlite::Result<()> {
    let transaction = connection.transaction()?;
    let mut query =
        transaction.prepare("SELECT summary FROM public_games WHERE match NOT IN (SELECT match FROM game_facts)")?;
    let games: Vec<Unpacked<PastGame>> = query.query_map([], |row| row.get(0))?.flatten().collect();
    drop(query);
    for Unpacked(game) in games {
        add_facts(&transaction, &game, &[])?;
    }
    transaction.commit()
}

pub(super) fn past(connection: &Connection, filter: &PastFilter, page: u16) -> rusqlite::Result<Page<PastGame>> {
    let of_player = if filter.player.is_some() { "(folded_0 = ?1 OR folded_1 = ?1)" } else { "?1 IS NULL" };
    let rows = format!(
        "JOIN game_facts USING (match) WHERE {of_player} AND game = ifnull(?2, game) AND ended_ms >= ?3 AND ended_ms < ?4
         ORDER BY public_games.rowid DESC"
    );
    let player = filter.player.as_ref().map(|name| name.folded().as_str().to_owned());
    let millis = |time: u64| i64::try_from(time).unwrap_or(i64::MAX);
    let (since, before) = (filter.since.map_or(0, millis), filter.before.map_or(i64::MAX, millis));
    let parameters = params![player, filter.game.map(|game| game.to_string()), since, before];
    let read = |row: &Row<'_>| {
        let Unpacked(game) = row.get("summary")?;
        Ok(PastGame { score: row.get("score").ok().map(|Encoded(score)| score), ..game })
    };
    let mut page = results::read_page(connection, "public_games", &rows, parameters, page, read)?;
    for game in &mut page.items {
        if game.score.is_none() && game.reason == Reason::Score {
            game.score = matches::public(connection, game.id)?.as_ref().and_then(score_by_seat);
            let update = params![game.score.as_ref().map(encode), game.id.0];
            // Where this cannot write, the score is worked out again next time.
            let _ = connection.execute("UPDATE game_facts SET score = ? WHERE match = ? AND score IS NULL", update);
        }
    }
    Ok(page)
}

/// None if the name has neither an account nor a public game.
pub(super) fn profile(
    connection: &Connection,
    name: &Name,
    asker: Option<&Name>,
    wall: WallTime,
) -> rusqlite::Result<Option<PlayerProfile>> {
    let folded = name.folded();
    let account =
        connection.query_row("SELECT * FROM accounts WHERE folded = ?", [folded.as_str()], account_name).optional()?;
    let mut records = Vec::new();
    for &game in Kind::ALL {
        let results = tally(connection, name, Some(game), None)?;
        if results != Tally::default() {
            let rating = results::strength_of(connection, &folded, game)?.filter(|strength| strength.games > 0);
            let rating = rating.map(|strength| strength.shown(wall));
            records.push(GameRecord { game, rating, results, graph: graph(connection, name, game)? });
        }
    }
    let head_to_head = asker.map(|asker| tally(connection, asker, None, Some(name))).transpose()?.unwrap_or_default();
    let registered = account.is_some();
    let profile = PlayerProfile { name: account.unwrap_or_else(|| name.clone()), registered, records, head_to_head };
    Ok(Some(profile).filter(|profile| registered || !profile.records.is_empty()))
}

fn tally(connection: &Connection, name: &Name, game: Option<Kind>, against: Option<&Name>) -> rusqlite::Result<Tally> {
    let query = "SELECT count(*) FILTER (WHERE winner = (folded_0 != ?1)), count(*) FILTER (WHERE winner IS NULL),
                        count(*) FILTER (WHERE winner != (folded_0 != ?1))
                 FROM public_games JOIN game_facts USING (match)
                 WHERE (folded_0 = ?1 OR folded_1 = ?1) AND game = ifnull(?2, game)
                       AND (?3 IS NULL OR iif(folded_0 = ?1, folded_1, folded_0) = ?3)";
    let against = against.map(|name| name.folded().as_str().to_owned());
    let row = params![name.folded().as_str().to_owned(), game.map(|game| game.to_string()), against];
    connection.query_row(query, row, |row| Ok(Tally { won: row.get(0)?, drawn: row.get(1)?, lost: row.get(2)? }))
}

fn graph(connection: &Connection, name: &Name, game: Kind) -> rusqlite::Result<Vec<(Timestamp, u16)>> {
    let mut query = connection.prepare(
        "SELECT ended_ms, iif(folded_0 = ?1, rating_0, rating_1) AS rating FROM public_games JOIN game_facts USING (match)
         WHERE (folded_0 = ?1 OR folded_1 = ?1) AND game = ?2 AND rating NOT NULL ORDER BY ended_ms DESC LIMIT ?3",
    )?;
    let point = |row: &Row<'_>| Ok((Timestamp(row.get::<_, i64>(0)? as u64), row.get(1)?));
    let mut points: Vec<_> =
        query.query_map(params![name.folded().as_str(), game.to_string(), GRAPH_POINTS], point)?.flatten().collect();
    points.reverse();
    Ok(points)
}
