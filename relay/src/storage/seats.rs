//! Whose each seat of a stored match is, and under which name it counts in the lobby's history.

use std::collections::HashSet;

use rusqlite::{Connection, OptionalExtension, params};
use visavis_table::{Agreement, Digest, FoldedName, MatchId, Name, Player, PublicKey, Seat, Table, Terms, decode};

use super::{columns::Unpacked, layout::pack};
use crate::{
    people::{Merger, PlayerId},
    wall_time::WallTime,
};

/// Of one player, on entering the lobby. Anything older is still there for `resume`.
const RECALLED_MATCHES: u32 = 5;
const RECALLED_TIME: u64 = 30 * 24 * 60 * 60 * 1000;

pub(super) fn save(connection: &Connection, id: MatchId, owners: &[PlayerId; 2]) -> rusqlite::Result<()> {
    let mut insert = connection.prepare_cached("INSERT OR IGNORE INTO seats VALUES (?1, 0, ?2), (?1, 1, ?3)")?;
    insert.execute(params![id.0, pack(&owners[0]), pack(&owners[1])]).map(drop)
}

/// By seat, and whether both rows could be read.
pub(super) fn owners(connection: &Connection, table: &Table) -> rusqlite::Result<([PlayerId; 2], bool)> {
    let mut query = connection.prepare_cached("SELECT player FROM seats WHERE match = ? AND seat = ?")?;
    let mut are_known = true;
    let mut owner = |seat: Seat| -> rusqlite::Result<PlayerId> {
        let stored =
            query.query_row(params![table.id().0, seat.index() as u8], |row| Ok(row.get(0).ok())).optional()?;
        if let Some(Unpacked(player)) = stored.flatten() {
            return Ok(player);
        }
        are_known = false;
        // Only accounts play rated games. Otherwise the seat stays with its key, or with whoever is logged in there.
        let key = table.key_of(seat).unwrap_or(PublicKey([0; 32]));
        let account = PlayerId::Account(table.terms().name(seat).folded());
        let is_theirs = table.terms().setup.rated || is_logged_in(connection, &account, key)?;
        Ok(if is_theirs { account } else { PlayerId::guest(key) })
    };
    let owners = [owner(Seat::Zero)?, owner(Seat::One)?];
    Ok((owners, are_known))
}

pub(super) fn is_logged_in(connection: &Connection, player: &PlayerId, key: PublicKey) -> rusqlite::Result<bool> {
    let Some(account) = player.account() else { return Ok(*player == PlayerId::guest(key)) };
    connection
        .prepare_cached("SELECT 1 FROM logins WHERE folded = ? AND key = ?")?
        .exists(params![account.as_str(), key.0])
}

/// Those that a restart or an empty room has taken out of the memory, the newest first.
pub(super) fn unfinished(connection: &Connection, player: &PlayerId, wall: WallTime) -> rusqlite::Result<Vec<MatchId>> {
    let mut query = connection.prepare_cached(
        "SELECT DISTINCT id FROM seats JOIN matches ON match = id
         WHERE player = ? AND ruling IS NULL AND started_ms > ? AND id NOT IN (SELECT match FROM kept_matches)
         ORDER BY started_ms DESC LIMIT ?",
    )?;
    let since = wall.millis().saturating_sub(RECALLED_TIME) as i64;
    Ok(query
        .query_map(params![pack(player), since, RECALLED_MATCHES], |row| row.get(0).map(Digest))?
        .flatten()
        .collect())
}

/// The folded name by which the history finds a game. A guest's is empty once an account has that name.
pub(super) fn credited_name(connection: &Connection, owner: &PlayerId, name: &Name) -> rusqlite::Result<String> {
    Ok(match owner.account() {
        Some(account) => account.as_str().to_owned(),
        None if is_account(connection, name)? => String::new(),
        None => name.folded().as_str().to_owned(),
    })
}

/// Nobody gets both seats of a game in this way.
pub(super) fn merge(connection: &Connection, Merger { guest, account, is_new }: &Merger) -> rusqlite::Result<()> {
    let (guest_bytes, account_bytes) = (pack(guest), pack(account));
    connection.execute(
        "UPDATE seats SET player = ?2 WHERE player = ?1
             AND (?3 OR EXISTS (SELECT 1 FROM matches WHERE id = seats.match AND ruling IS NULL))
             AND NOT EXISTS (SELECT 1 FROM seats other
                             WHERE other.match = seats.match AND other.seat != seats.seat AND other.player IN (?1, ?2))",
        params![guest_bytes, account_bytes, is_new],
    )?;
    let (Some(name), true) = (account.account(), *is_new) else { return Ok(()) };
    for seat in 0..2 {
        let column = format!("folded_{seat}");
        connection.execute(&format!("UPDATE public_games SET {column} = '' WHERE {column} = ?"), [name.as_str()])?;
        let theirs = format!("SELECT match FROM seats WHERE player = ?2 AND seat = {seat}");
        let credit = format!("UPDATE public_games SET {column} = ?1 WHERE match IN ({theirs})");
        connection.execute(&credit, params![name.as_str(), account_bytes])?;
    }
    Ok(())
}

/// For the matches that schemas 1 and 2 stored, which have only a name and a key for each seat.
pub(super) fn add_missing(connection: &mut Connection) -> rusqlite::Result<()> {
    let transaction = connection.transaction()?;
    let mut query = transaction
        .prepare("SELECT agreement FROM matches WHERE id NOT IN (SELECT match FROM seats) ORDER BY started_ms")?;
    let agreements = query.query_map([], |row| row.get::<_, Vec<u8>>(0))?.flatten();
    let read = |agreement: Agreement| Some((agreement.id(), agreement.unchecked_terms()?));
    let matches: Vec<(MatchId, Terms)> = agreements.filter_map(|bytes| read(decode(&bytes)?)).collect();
    drop(query);
    let mut evidence = Evidence::default();
    for (_, terms) in matches.iter().filter(|(_, terms)| terms.setup.rated) {
        evidence.keys.extend(terms.players.iter().map(|player| (player.name.folded(), player.key)));
    }
    for (id, terms) in &matches {
        let [zero, one] = &terms.players[..] else { continue };
        if terms.setup.rated {
            evidence.registered.extend([zero.name.folded(), one.name.folded()]);
        }
        let owners = [evidence.owner(&transaction, zero)?, evidence.owner(&transaction, one)?];
        save(&transaction, *id, &owners)?;
        let credited =
            [credited_name(&transaction, &owners[0], &zero.name)?, credited_name(&transaction, &owners[1], &one.name)?];
        let update = "UPDATE public_games SET folded_0 = ?, folded_1 = ? WHERE match = ?";
        transaction.execute(update, params![credited[0], credited[1], id.0])?;
    }
    transaction.commit()
}

/// What the rated games show, which only accounts could play.
#[derive(Default)]
struct Evidence {
    /// Keys that have been logged in to these accounts.
    keys: HashSet<(FoldedName, PublicKey)>,
    /// Names that no guest could use any more, by the time of the match at hand.
    registered: HashSet<FoldedName>,
}

impl Evidence {
    fn owner(&self, connection: &Connection, player: &Player) -> rusqlite::Result<PlayerId> {
        let name = player.name.folded();
        let is_shown = self.registered.contains(&name) || self.keys.contains(&(name.clone(), player.key));
        let account = PlayerId::Account(name);
        let is_theirs = is_shown || is_logged_in(connection, &account, player.key)?;
        Ok(if is_theirs && is_account(connection, &player.name)? { account } else { PlayerId::guest(player.key) })
    }
}

fn is_account(connection: &Connection, name: &Name) -> rusqlite::Result<bool> {
    connection.prepare_cached("SELECT 1 FROM accounts WHERE folded = ?")?.exists([name.folded().as_str()])
}
