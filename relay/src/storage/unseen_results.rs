//! Results that a player has yet to see.

use rusqlite::{Connection, Row, params};
use visavis_protocol::{GameEnd, Page, Rating};
use visavis_table::{MatchId, Seat, encode};

use super::{
    columns::{Encoded, Unpacked, unless_damaged},
    layout::pack,
};
use crate::{people::PlayerId, wall_time::WallTime};

const KEEPING_TIME: u64 = 365 * 24 * 60 * 60 * 1000;

pub(super) fn add(connection: &Connection, GameEnd { game, seat, black, rating }: &GameEnd) -> rusqlite::Result<()> {
    let row = params![
        game.id.0,
        seat.index() as u8,
        game.ended.0 as i64,
        game.setup.is_slow(),
        pack(game),
        encode(&(game.score, black)),
        rating.map(|(before, _)| pack(&before)),
        rating.map(|(_, after)| pack(&after)),
    ];
    connection
        .prepare_cached("INSERT OR IGNORE INTO unseen_results VALUES (?, ?, ?, ?, ?, ?, ?, ?)")?
        .execute(row)
        .map(drop)
}

pub(super) fn remove(connection: &Connection, id: MatchId, player: &PlayerId) -> rusqlite::Result<()> {
    let delete = "DELETE FROM unseen_results WHERE match = ?1 AND seat IN (SELECT seat FROM seats WHERE match = ?1 AND player = ?2)";
    connection.prepare_cached(delete)?.execute(params![id.0, pack(player)]).map(drop)
}

pub(super) fn drop_old(connection: &Connection, wall: WallTime) -> rusqlite::Result<()> {
    let before = wall.millis().saturating_sub(KEEPING_TIME) as i64;
    connection.execute("DELETE FROM unseen_results WHERE ended_ms < ?", [before]).map(drop)
}

/// The oldest first. Any beyond a page come the next time.
pub(super) fn of(connection: &Connection, player: &PlayerId) -> rusqlite::Result<Vec<GameEnd>> {
    let mut query = connection.prepare(
        "SELECT unseen_results.rowid AS rowid, * FROM seats JOIN unseen_results USING (match, seat)
         WHERE player = ? ORDER BY ended_ms LIMIT ?",
    )?;
    let read = |row: &Row<'_>| {
        let (Unpacked(game), Encoded((score, black))) = (row.get("summary")?, row.get("details")?);
        let rating =
            |column| row.get::<_, Option<Unpacked<Rating>>>(column).map(|it| it.map(|Unpacked(rating)| rating));
        Ok(GameEnd {
            game: visavis_protocol::PastGame { score, ..game },
            seat: if row.get("seat")? { Seat::One } else { Seat::Zero },
            black,
            rating: rating("rating_before")?.zip(rating("rating_after")?),
        })
    };
    let rows = query.query_map(params![pack(player), Page::<GameEnd>::SIZE], |row| {
        Ok(unless_damaged("unseen_results", row, read(row)))
    })?;
    rows.filter_map(Result::transpose).collect()
}
