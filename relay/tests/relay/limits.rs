//! Who is turned away, and why.

use visavis_client::*;
use visavis_net::{Denial, RoomCode};
use visavis_rules::Variant;
use visavis_table::*;

use crate::{BINARY, Person, pair, play, relay};

#[test]
fn a_used_code_is_refused_and_guessing_is_limited() {
    let relay = relay("");
    let mut both = pair(&relay, Variant::TicTacToe, TimeControl::None);
    let (code, join) = (both[0].code(), |code| Person::at(&relay, "Sam", Errand::Join(code)).failure());
    assert_eq!(join(code), Denial::InviteUsed.into());
    let wrong_guesses = (0..100).take_while(|_| join(RoomCode::random()) == Denial::NoSuchRoom.into()).count();
    assert!((10..20).contains(&wrong_guesses), "{wrong_guesses}");
    assert_eq!(join(RoomCode::random()), Denial::TooManyGuesses.into());
    play(&mut both, "a1 b2");
}

#[test]
fn connections_are_limited_and_a_freed_one_is_given_out_again() {
    for (option, denial) in [("--max-connections 2", Denial::RelayFull), ("--max-per-address 2", Denial::AddressFull)] {
        let relay = relay(option);
        let [mut ada, mei] = pair(&relay, Variant::TicTacToe, TimeControl::None);
        let code = ada.code();
        assert_eq!(Person::at(&relay, "Sam", Errand::Watch(code)).failure(), denial.into());
        drop(mei);
        ada.until(|situation| situation.absence.is_some());
        Person::at(&relay, "Sam", Errand::Watch(code)).view_when(|_| true);
    }
}

#[test]
fn a_second_relay_and_a_newer_database_are_refused() {
    let mut relay = relay("");
    let data = relay.data.path().to_owned();
    let complaint = || {
        let output = std::process::Command::new(BINARY)
            .args(["--listen", "127.0.0.1:0", "--data-dir"])
            .arg(&data)
            .output()
            .unwrap();
        assert_eq!(output.status.code(), Some(1));
        String::from_utf8(output.stderr).unwrap()
    };
    assert!(complaint().contains("another relay"));
    relay.kill();
    rusqlite::Connection::open(data.join("relay.sqlite")).unwrap().pragma_update(None, "user_version", 99).unwrap();
    assert!(complaint().contains("schema version 99"));
}
