//! The command line at a relay.

use std::io::{Read, Write};

use serde_json::json;

use crate::{Homes, expect_same_position, play, relay};

#[test]
fn a_room_is_joined_by_code_or_link_and_resumed() {
    let (homes, relay) = (Homes::new(), relay::start());
    let at = relay.address.place();
    let mut host = homes.start("Ada", &format!("host reversi --first me --relay {at}"));
    let invite = host.expect("invite");
    let code = invite["code"].as_str().unwrap();
    homes.assert_fails("Mei", &["join", code, "--text"], 1, "--relay");
    homes.assert_fails("Mei", &["join", &code[..6], "--relay", &at, "--text"], 1, "not a room code");
    homes.assert_fails("Mei", &["join", &relay.address.link(), "--text"], 1, "names a relay");
    let mut guest = homes.start("Mei", &format!("join {} --relay {at}", code.to_lowercase().replace('-', " ")));
    expect_same_position(&mut host, &mut guest);
    play(&mut host, &mut guest, &["f5", "d6"]);

    drop((host, guest));
    let (mut host, mut guest) =
        (homes.start("Ada", "resume"), homes.start("Mei", &format!("join {}", invite["invite"])));
    expect_same_position(&mut host, &mut guest);
    play(&mut host, &mut guest, &["c3", "d3"]);
}

#[test]
fn a_relays_key_is_pinned_on_first_use() {
    let (homes, mut relay) = (Homes::new(), relay::start());
    let at = relay.address.place();
    let [mut one, mut other] =
        ["Ada", "Mei"].map(|name| homes.start(name, &format!("seek gomoku --size 9 --relay {at}")));
    assert_eq!(one.expect_text("relay", "relay"), relay.address.to_string());
    expect_same_position(&mut one, &mut other);
    play(&mut one, &mut other, &["e5", "e6"]);
    drop((one, other));

    // With its games, the relay would not start without its key.
    relay.kill();
    for file in ["identity.key", "relay.sqlite"] {
        std::fs::remove_file(relay.data.path().join(file)).unwrap();
    }
    relay.restart();
    homes.assert_fails("Ada", &["seek", "gomoku", "--relay", &at, "--text"], 1, "key is not the one");
    homes.start("Ada", &format!("seek gomoku --relay {}", relay.address.link())).expect("relay");
    homes.start("Ada", &format!("seek reversi --relay {at}")).expect("relay");
    assert_eq!(homes.start("Ada", "lobby").expect_text("relay", "relay"), relay.address.to_string());
}

#[test]
fn the_lobby_is_used_by_typing() {
    let (homes, relay) = (Homes::new(), relay::start());
    let [mut ada, mut mei] = ["Ada", "Mei"].map(|name| homes.start(name, &format!("lobby --relay {}", relay.address)));
    for player in [&mut ada, &mut mei] {
        player.type_line(" Register ");
        player.expect("prompt");
        player.type_line("open sesame");
        assert_eq!(player.expect("done")["what"], "register");
    }
    ada.type_line("tell mei shall we?");
    assert_eq!(mei.expect("chat"), json!({ "event": "chat", "from": "Ada", "text": "shall we?", "private": true }));
    ada.type_line("table gomoku --size 9 --first me --rated");
    ada.expect("seat");
    mei.type_line("tables");
    assert_eq!(mei.expect("tables")["tables"][0]["setup"], "gomoku, 9 x 9, clock 10+5, rated");
    mei.type_line("sit 2");
    mei.expect_error("no such table");
    mei.type_line("sit 1\nready");
    ada.type_line("ready");
    expect_same_position(&mut ada, &mut mei);
    play(&mut ada, &mut mei, &["e5", "e6"]);
    mei.type_line("resign");
    assert_eq!(ada.expect("rating")["rating"], 1662);

    for player in [&mut ada, &mut mei] {
        player.type_line("leave");
        assert_eq!(player.expect("place")["state"], "lobby");
    }
    mei.type_line("top gomoku\nhistory\nreplay 1");
    assert_eq!(mei.expect("top")["players"][0]["name"], "Ada");
    assert_eq!(homes.json(&["verify", &mei.expect_text("replay", "record")])["result"]["reason"], "resigned");
    ada.type_line("stand\nstart reversi\n7");
    ada.expect_error("not a number in the list");
    ada.type_line("1");
    assert_eq!(mei.expect("offer")["kind"], "challenge");
    mei.type_line("accept");
    assert_eq!(expect_same_position(&mut ada, &mut mei)["game"], "reversi");
}

#[test]
fn after_a_crash_the_lobby_leads_back_to_the_running_game() {
    let (homes, relay) = (Homes::new(), relay::start());
    let lobby = format!("lobby --relay {}", relay.address);
    let [mut ada, mut mei] = ["Ada", "Mei"].map(|name| homes.start(name, &lobby));
    ada.type_line("table reversi --first me --clock 10+5\nready");
    let table = ada.expect("seat")["table"]["number"].clone();
    mei.type_line(&format!("take {table}"));
    let id = ada.expect("started")["match"].clone();
    expect_same_position(&mut ada, &mut mei);
    play(&mut ada, &mut mei, &["f5", "d6"]);

    drop(ada);
    let mut ada = homes.start("Ada", &lobby);
    let game = ada.expect("games")["games"][0].clone();
    assert_eq!(
        [&game["number"], &game["match"], &game["opponent"], &game["your_turn"]],
        [&json!(1), &id, &json!("Mei"), &json!(true)]
    );
    assert_eq!(ada.expect("position")["hash"], mei.position["hash"]);
    play(&mut ada, &mut mei, &["c3", "d3"]);
}

#[test]
fn a_moderator_lists_the_penalties_and_the_banned_are_told_why_on_each_visit() {
    let (homes, relay) = (Homes::new(), relay::start_with(&crate::support::binary(), "--admin 127.0.0.1:0"));
    let lobby = format!("lobby --relay {}", relay.address.place());
    let [mut ada, mut sam] = ["Ada", "Sam"].map(|name| homes.start(name, &lobby));
    for person in [&mut ada, &mut sam] {
        person.expect("lobby");
        person.type_line("register\nopen sesame");
        person.expect("done");
    }
    drop(sam);
    ada.type_line("penalties");
    ada.expect_error("moderator");
    let token = std::fs::read_to_string(relay.data.path().join("admin.token")).unwrap();
    let form = format!("token={}&name=Ada", token.trim());
    let mut admin = std::net::TcpStream::connect(&relay.listeners["admin"]).unwrap();
    let head = "POST /add-moderator HTTP/1.0\r\nHost: localhost\r\nContent-Type: application/x-www-form-urlencoded";
    write!(admin, "{head}\r\nContent-Length: {}\r\n\r\n{form}", form.len()).unwrap();
    admin.read_to_end(&mut Vec::new()).unwrap();

    ada.type_line("ban Sam 600 rude\nmute Sam 5 loud\npenalties");
    let listed = ada.expect("penalties")["penalties"].take();
    let [mute, ban] = [&listed[0], &listed[1]];
    assert_eq!([&mute["kind"], &mute["reason"], &ban["kind"], &ban["name"]], ["mute", "loud", "ban", "Sam"]);
    assert!(ban["until_ms"].as_u64().unwrap() > mute["until_ms"].as_u64().unwrap());
    homes.start("Sam", &lobby).expect_error("min: rude");
}
