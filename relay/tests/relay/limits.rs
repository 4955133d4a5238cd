//! Who is turned away, and why.

use std::time::{Duration, Instant};

use visavis_net::Endpoint;
use visavis_protocol::{Answer, Denial, List, LobbyRefusal, Message, Query, Request, RoomCode, ToLobby};
use visavis_rules::Variant;
use visavis_session::*;
use visavis_table::*;

use crate::{BINARY, Person, challenge, pair, play, relay, text, tictactoe};

#[test]
fn a_used_code_is_refused_and_guessing_is_limited() {
    let relay = relay("");
    let mut both = pair(&relay, Variant::TicTacToe, TimeControl::None);
    let (code, join) = (both[0].code(), |code| Person::at(&relay, "Sam", RelayTask::Join(code)).failure());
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
        assert_eq!(Person::at(&relay, "Sam", RelayTask::Watch(code)).failure(), denial.into());
        drop(mei);
        ada.until(|situation| situation.absence.is_some());
        Person::at(&relay, "Sam", RelayTask::Watch(code)).view_when(|_| true);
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

#[test]
fn a_club_of_40_behind_one_address_registers_and_plays_and_lists_come_in_pages() {
    let relay = relay("");
    let member = |number| Person::register(&relay, &format!("Member {number:02}"));
    let mut pairs: Vec<_> = (0..20).map(|table| [member(2 * table), member(2 * table + 1)]).collect();
    pairs.iter_mut().for_each(|both| challenge(both, tictactoe().rated()));
    pairs.iter_mut().for_each(|both| play(both, "a1"));
    let List::People(page) = Person::enter(&relay, "Zed").list(Query::People { only_free: false, page: 1 }) else {
        panic!("another list")
    };
    assert_eq!((page.total, page.items.len(), page.items[0].name.as_str()), (41, 1, "Zed"));
}

#[test]
fn guessing_a_password_is_limited_and_locks_nobody_out_who_is_logged_in() {
    let relay = relay("");
    let (mut ada, mut sam) = (Person::register(&relay, "Ada"), Person::enter(&relay, "Sam"));
    let mut guess = |password| sam.ask(ToLobby::LogIn(text("Ada"), text(password)));
    let answered = (0..20).take_while(|_| guess("a wrong one") == Err(LobbyRefusal::WrongPassword)).count();
    assert!((5..8).contains(&answered), "{answered}");
    assert_eq!(guess("open sesame"), Err(LobbyRefusal::TooManyAttempts));
    ada.enter_again(&relay);
    assert!(ada.me().registered);
}

#[test]
fn chat_tables_and_the_queue_are_limited() {
    let relay = relay("--max-tables 1 --max-seekers 1");
    let [mut ada, mut mei] = ["Ada", "Mei"].map(|name| Person::enter(&relay, name));
    let (said, refusal) = (0..100).find_map(|count| Some((count, ada.ask(ToLobby::Say(text("hi"))).err()?))).unwrap();
    assert!(said >= 10 && refusal == LobbyRefusal::TooFast, "{said}, {refusal}");

    ada.ask(ToLobby::Open(tictactoe())).unwrap();
    assert_eq!(mei.ask(ToLobby::Open(tictactoe())), Err(LobbyRefusal::TooManyTables));
    ada.ask(ToLobby::Stand).unwrap();
    mei.ask(ToLobby::Open(tictactoe())).unwrap();

    let mut tom = Person::at(&relay, "Tom", RelayTask::Seek(tictactoe()));
    tom.event(|event| matches!(event, Event::Relay(_)).then_some(()));
    assert_eq!(
        Person::at(&relay, "Una", RelayTask::Seek(Setup::new(Variant::Reversi))).failure(),
        Denial::QueueFull.into()
    );
    Person::at(&relay, "Una", RelayTask::Seek(tictactoe())).view_when(|_| true);
}

#[tokio::test]
async fn a_flood_of_heartbeats_is_read_no_faster_than_the_limit() {
    let relay = relay("");
    let addresses = [relay.address.place().parse().unwrap()];
    let endpoint = Endpoint::for_dialing(&Identity::from_secret([1; 32]), &addresses).unwrap();
    let mut link = endpoint.dial(&addresses, relay.address.key).await.unwrap();
    link.greet().await.unwrap();
    link.send(&Request::Enter { name: text("Sam"), insist: false }).await.unwrap();
    assert_eq!(link.receive_answer().await, Ok(Answer::Relayed));
    let start = Instant::now();
    for _ in 0..600 {
        link.send(&Message::Status(None)).await.unwrap();
        while link.receive::<Message>().await.unwrap() != Message::Status(None) {}
    }
    assert!(start.elapsed() >= Duration::from_millis(1900), "{:?}", start.elapsed());
}
