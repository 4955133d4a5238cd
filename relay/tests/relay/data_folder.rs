//! What an operator does to the data folder: restoring it, copying over it, losing its key, and finding damage.

use std::{
    fs,
    path::Path,
    process::Command,
    time::{Duration, Instant},
};

use rusqlite::Connection;
use tempfile::TempDir;
use visavis_table::*;

use crate::{BINARY, Person, Relay, challenge, play, play_out, relay, tictactoe};

/// Gives the complaint of a run that has failed.
fn run(data: &Path, option: &str, value: Option<&Path>) -> Result<(), String> {
    let output = Command::new(BINARY).arg("--data-dir").arg(data).arg(option).args(value).output().unwrap();
    if output.status.success() { Ok(()) } else { Err(String::from_utf8(output.stderr).unwrap()) }
}

fn database(folder: &Path) -> Connection {
    Connection::open(folder.join("relay.sqlite")).unwrap()
}

/// Of a relay that is not running.
fn sound_matches(folder: &Path) -> u32 {
    assert_eq!(database(folder).query_one("PRAGMA integrity_check", [], |row| row.get(0)), Ok("ok".to_owned()));
    database(folder).query_one("SELECT count(*) FROM matches", [], |row| row.get(0)).unwrap()
}

/// The log has a thread of its own, which may lag behind.
fn await_log(relay: &Relay, words: &[&str]) {
    let deadline = Instant::now() + Duration::from_secs(30);
    while !relay.log().lines().any(|line| words.iter().all(|word| line.contains(word))) {
        assert!(Instant::now() < deadline, "{words:?}: {}", relay.log());
        std::thread::yield_now();
    }
}

fn play_a_game(relay: &Relay, names: [&str; 2]) {
    let mut both = names.map(|name| Person::enter(relay, name));
    challenge(&mut both, tictactoe());
    play_out(&mut both);
}

/// The relay has had a second game since.
fn relay_and_backup() -> (Relay, TempDir) {
    let (relay, backup) = (relay(""), tempfile::tempdir().unwrap());
    play_a_game(&relay, ["Ada", "Mei"]);
    run(relay.data.path(), "--backup", Some(backup.path())).unwrap();
    play_a_game(&relay, ["Sam", "Tom"]);
    (relay, backup)
}

#[test]
fn restoring_takes_a_stopped_relay_and_a_whole_backup_and_can_be_undone() {
    let (mut relay, backup) = relay_and_backup();
    let (data, key) = (relay.data.path().to_owned(), relay.address.key);
    assert!(run(&data, "--restore", Some(backup.path())).unwrap_err().contains("another relay"));
    relay.kill();
    let spoiled = tempfile::tempdir().unwrap();
    assert!(run(&data, "--restore", Some(spoiled.path())).unwrap_err().contains("no backup"));
    fs::copy(backup.path().join("relay.sqlite"), spoiled.path().join("relay.sqlite")).unwrap();
    fs::write(spoiled.path().join("identity.key"), "07".repeat(32)).unwrap();
    assert!(run(&data, "--restore", Some(spoiled.path())).unwrap_err().contains("not the one"));
    fs::write(spoiled.path().join("relay.sqlite"), [7; 5000]).unwrap();
    assert!(run(&data, "--restore", Some(spoiled.path())).unwrap_err().contains("not a database"));

    for (from, matches) in [(backup.path(), 1), (&data.join("before-restore-1"), 2)] {
        run(&data, "--restore", Some(from)).unwrap();
        relay.restart();
        await_log(&relay, &["comes from a backup"]);
        relay.kill();
        assert_eq!((sound_matches(&data), relay.address.key), (matches, key));
    }
}

#[test]
fn a_database_that_is_copied_in_beside_a_killed_relays_log_is_opened_as_it_is() {
    for has_been_used in [false, true] {
        let (mut relay, backup) = relay_and_backup();
        if has_been_used {
            database(backup.path()).execute_batch("PRAGMA journal_mode = WAL").unwrap();
        }
        relay.restart();
        play_a_game(&relay, ["Eva", "Kim"]);
        relay.kill();
        fs::copy(backup.path().join("relay.sqlite"), relay.data.path().join("relay.sqlite")).unwrap();
        assert!(run(relay.data.path(), "--backup", Some(backup.path())).unwrap_err().contains("relay.sqlite-wal"));
        relay.restart();
        play_a_game(&relay, ["Lee", "Ben"]);
        await_log(&relay, &["relay.sqlite-wal"]);
        relay.restart();
        relay.kill();
        assert_eq!(sound_matches(relay.data.path()), 2);
    }
}

/// Both have left it.
fn relay_with_slow_game() -> (Relay, [Person; 2]) {
    let mut relay = relay("");
    let mut both = ["Ada", "Mei"].map(|name| Person::enter(&relay, name));
    challenge(&mut both, Setup { time: TimeControl::of_days(3), ..tictactoe() });
    play(&mut both, "a1 a2");
    both.iter_mut().for_each(|person| person.client = None);
    relay.kill();
    (relay, both)
}

#[test]
fn a_relay_does_not_start_without_its_key_until_the_operator_gives_that_up() {
    let (mut relay, [mut ada, _]) = relay_with_slow_game();
    let (data, old_key) = (relay.data.path().to_owned(), relay.address.key);
    let start = || run(&data, "--listen=127.0.0.1:0", None).unwrap_err();
    assert!(run(&data, "--new-key", None).unwrap_err().contains("no key is lost"));
    fs::write(data.join("identity.key"), "07".repeat(32)).unwrap();
    assert!(start().contains("is not the one"));
    fs::remove_file(data.join("identity.key")).unwrap();
    for _ in 0..2 {
        let complaint = start();
        assert!(complaint.contains("no identity.key") && complaint.contains("--new-key"), "{complaint}");
    }
    run(&data, "--new-key", None).unwrap();
    relay.restart();
    assert_ne!(relay.address.key, old_key);
    ada.enter_again(&relay);
    let games = ada.list(visavis_protocol::Query::Games);
    assert!(matches!(games, visavis_protocol::List::Games(games) if games.is_empty()));
}

#[test]
fn a_damaged_move_and_damaged_terms_are_named_in_the_log() {
    let (mut relay, _) = relay_with_slow_game();
    let id: String =
        database(relay.data.path()).query_one("SELECT lower(hex(id)) FROM matches", [], |row| row.get(0)).unwrap();
    for (table, change) in [("entries", "entry = x'ff' WHERE number = 1"), ("matches", "agreement = x'ff'")] {
        database(relay.data.path()).execute_batch(&format!("UPDATE {table} SET {change}")).unwrap();
        relay.restart();
        await_log(&relay, &["damaged", table, &id]);
        relay.kill();
    }
}

#[test]
fn so_is_a_move_of_a_finished_game() {
    let (mut relay, _) = relay_and_backup();
    relay.kill();
    database(relay.data.path()).execute_batch("UPDATE entries SET entry = x'ff' WHERE number = 3").unwrap();
    relay.restart();
    await_log(&relay, &["damaged", "entries", "number=3"]);
}
