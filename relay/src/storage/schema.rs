//! The tables, and how an older database gets them.

use rusqlite::Connection;

use super::{StorageError, write_ahead};

/// Step N brings the schema from version N to N + 1. Steps are only ever added. Blobs are postcard, as
/// [`layout`](super::layout) has it, and a `folded` name is one without case or Unicode form.
pub(super) const MIGRATIONS: &[&str] = &["
    CREATE TABLE matches (
        id BLOB PRIMARY KEY,
        previous BLOB,
        agreement BLOB NOT NULL,
        secrets BLOB NOT NULL,
        put_aside BLOB NOT NULL,
        ruling BLOB,
        started_ms INTEGER NOT NULL,
        fleeting INTEGER NOT NULL
    );
    CREATE INDEX matches_by_previous ON matches (previous);
    CREATE TABLE entries (
        match BLOB NOT NULL,
        number INTEGER NOT NULL,
        entry BLOB NOT NULL,
        PRIMARY KEY (match, number)
    ) WITHOUT ROWID;
    CREATE TABLE public_games (
        match BLOB PRIMARY KEY,
        folded_0 TEXT NOT NULL,
        folded_1 TEXT NOT NULL,
        summary BLOB NOT NULL
    );
    CREATE INDEX public_games_by_seat_0 ON public_games (folded_0);
    CREATE INDEX public_games_by_seat_1 ON public_games (folded_1);
    CREATE TABLE accounts (folded TEXT PRIMARY KEY, name TEXT NOT NULL, password_hash TEXT NOT NULL);
    CREATE TABLE logins (folded TEXT NOT NULL, key BLOB NOT NULL, PRIMARY KEY (folded, key));
    CREATE TABLE ratings (
        folded TEXT NOT NULL,
        game TEXT NOT NULL,
        rating REAL NOT NULL,
        deviation REAL NOT NULL,
        volatility REAL NOT NULL,
        games INTEGER NOT NULL,
        played_ms INTEGER NOT NULL,
        PRIMARY KEY (game, folded)
    );
    CREATE TABLE blocks (blocker BLOB NOT NULL, blocked BLOB NOT NULL, name TEXT NOT NULL, PRIMARY KEY (blocker, blocked));
    CREATE TABLE bans (handle BLOB PRIMARY KEY, name TEXT NOT NULL);
    CREATE TABLE club_passes (pass BLOB PRIMARY KEY);
", "
    -- Matches outside the lobby's history, which are dropped some time after their end.
    -- Those inherited from schema 1 are dropped only if the operator says so.
    CREATE TABLE unlisted_matches (match BLOB PRIMARY KEY, ended_ms INTEGER, inherited INTEGER NOT NULL);
    CREATE INDEX unlisted_matches_by_end ON unlisted_matches (inherited, ended_ms);
    INSERT INTO unlisted_matches
        SELECT id, iif(ruling IS NULL, NULL, started_ms), 1 FROM matches
        WHERE id NOT IN (SELECT match FROM public_games WHERE match IS NOT NULL);
    -- Running slow games, and all games of tournaments. The turn had lasted so long at that length of the log.
    CREATE TABLE kept_matches (
        match BLOB PRIMARY KEY,
        is_board INTEGER NOT NULL,
        turn_ms INTEGER NOT NULL,
        length INTEGER NOT NULL,
        outcome BLOB
    );
    -- What public games are searched and counted by. Ratings are those after a rated game.
    CREATE TABLE game_facts (
        match BLOB PRIMARY KEY,
        game TEXT NOT NULL,
        ended_ms INTEGER NOT NULL,
        winner INTEGER,
        score BLOB,
        rating_0 INTEGER,
        rating_1 INTEGER
    );
    CREATE TABLE shelves (shelf TEXT NOT NULL, key BLOB NOT NULL, record BLOB NOT NULL, PRIMARY KEY (shelf, key));
", "
    -- The protocol that the relay spoke last.
    CREATE TABLE protocol (version INTEGER NOT NULL);
    INSERT INTO protocol VALUES (2);
    -- Seats of running matches whose players have not been back since that changed or data was lost, with what is left of their hold.
    CREATE TABLE stragglers (match BLOB NOT NULL, seat INTEGER NOT NULL, hold_ms INTEGER, may_know_more INTEGER NOT NULL, PRIMARY KEY (match, seat));
    -- The public key that the relay was last started with.
    CREATE TABLE relay_key (key BLOB NOT NULL);
    -- When a room last held an unfinished match, to a day. Without a row, that was at its start.
    CREATE TABLE last_seen (match BLOB PRIMARY KEY, seen_ms INTEGER NOT NULL);
    CREATE INDEX unfinished_matches ON matches (started_ms) WHERE ruling IS NULL;
    -- Rows that could not be read, as SQL values. Of one whose signature is wrong, only the match's id.
    CREATE TABLE damaged_rows (source TEXT NOT NULL, match BLOB, contents TEXT NOT NULL, PRIMARY KEY (source, contents));
    -- A second copy of each running match's terms, without which nothing else of it could be read.
    CREATE TABLE spare_terms (match BLOB PRIMARY KEY, agreement BLOB NOT NULL);
    INSERT INTO spare_terms SELECT id, agreement FROM matches WHERE ruling IS NULL;
    -- What stands in for damaged rows of `entries`, `handovers` and `pigeonholes`.
    CREATE TABLE replacements (match BLOB NOT NULL, source TEXT NOT NULL, number INTEGER NOT NULL, item BLOB NOT NULL, PRIMARY KEY (match, source, number));
    -- Whose each seat is. The code fills this in for the matches that are there already.
    CREATE TABLE seats (match BLOB NOT NULL, seat INTEGER NOT NULL, player BLOB NOT NULL, PRIMARY KEY (match, seat)) WITHOUT ROWID;
    CREATE INDEX seats_by_player ON seats (player);
    CREATE TABLE handovers (match BLOB NOT NULL, number INTEGER NOT NULL, handover BLOB NOT NULL, PRIMARY KEY (match, number));
    -- What a record has gained since its layout was fixed.
    ALTER TABLE shelves ADD COLUMN additions BLOB;
    -- The chat and the offers that wait in a slow game.
    CREATE TABLE pigeonholes (match BLOB PRIMARY KEY, holds_anything INTEGER NOT NULL, changed_ms INTEGER NOT NULL, contents BLOB NOT NULL);
    CREATE TABLE unseen_results (
        match BLOB NOT NULL,
        seat INTEGER NOT NULL,
        ended_ms INTEGER NOT NULL,
        is_slow INTEGER NOT NULL,
        summary BLOB NOT NULL,
        details BLOB NOT NULL,
        rating_before BLOB,
        rating_after BLOB,
        PRIMARY KEY (match, seat)
    );
    -- Schema 2 stored an account's blocks under its keys too, where the next guest would find them. A handle is 0 and a
    -- key, or 1, a length and a folded name.
    DELETE FROM blocks WHERE substr(blocker, 1, 1) = x'00' AND EXISTS (
        SELECT 1 FROM logins JOIN blocks twin ON twin.blocked = blocks.blocked
        WHERE key = substr(blocks.blocker, 2) AND substr(twin.blocker, 1, 1) = x'01' AND substr(twin.blocker, 3) = CAST(folded AS BLOB)
    );
"];

/// Zero for an empty database.
pub(super) fn version(connection: &Connection) -> rusqlite::Result<usize> {
    Ok(connection.pragma_query_value(None, "user_version", |row| row.get::<_, u32>(0))? as usize)
}

/// Takes all the steps that are due, or none.
pub(super) fn migrate(connection: &mut Connection, steps: &[&str]) -> Result<(), StorageError> {
    let version = version(connection)?;
    let due = steps.get(version..).ok_or(StorageError::NewerSchema(version))?;
    let migration = connection.transaction()?;
    for step in due {
        migration.execute_batch(step)?;
    }
    migration.pragma_update(None, "user_version", steps.len() as u32)?;
    write_ahead::count_transaction(&migration)?;
    Ok(migration.commit()?)
}

#[test]
fn a_later_step_keeps_the_data_and_a_failed_one_changes_nothing() {
    let mut connection = Connection::open_in_memory().unwrap();
    migrate(&mut connection, MIGRATIONS).unwrap();
    connection.execute("INSERT INTO accounts VALUES ('ada', 'Ada', 'hash')", []).unwrap();
    let step = "ALTER TABLE accounts ADD COLUMN motto TEXT NOT NULL DEFAULT '!'";
    assert!(migrate(&mut connection, &[MIGRATIONS, &[step, "nonsense"]].concat()).is_err());
    for _ in 0..2 {
        migrate(&mut connection, &[MIGRATIONS, &[step]].concat()).unwrap();
    }
    assert_eq!(connection.query_one("SELECT name || motto FROM accounts", [], |row| row.get(0)), Ok("Ada!".to_owned()));
}

#[test]
fn what_schema_1_stored_is_dropped_only_on_the_operators_word() {
    let mut connection = Connection::open_in_memory().unwrap();
    migrate(&mut connection, &MIGRATIONS[..1]).unwrap();
    let rows = "INSERT INTO matches VALUES ('private', NULL, '', '', '', 'ruled', 5, 0),
                    ('public', NULL, '', '', '', 'ruled', 5, 0), ('running', NULL, '', '', '', NULL, 5, 0);
                INSERT INTO public_games VALUES ('public', 'ada', 'mei', '')";
    connection.execute_batch(rows).unwrap();
    migrate(&mut connection, MIGRATIONS).unwrap();
    for (inherited_too, left) in [(false, "private,public,running"), (true, "public,running")] {
        super::expiry::drop_finished(&connection, crate::wall_time::WallTime::default() + 9, inherited_too).unwrap();
        assert_eq!(
            connection.query_one("SELECT group_concat(id) FROM matches", [], |row| row.get(0)),
            Ok(left.to_owned())
        );
    }
}
