//! The operator's page.

use std::{
    io::{Read, Write},
    net::TcpStream,
};

use visavis_client::Plan;
use visavis_protocol::{Denial, LobbyRefusal, ToLobby};
use visavis_session::*;

use crate::{BINARY, Person, Relay, challenge, play, relay, text, tictactoe};

pub const OPTIONS: &str = "--admin 127.0.0.1:0";

fn request(relay: &Relay, line: &str, host: &str, body: &str) -> (u16, String) {
    request_at(&relay.listeners["admin"], line, host, body)
}

pub fn request_at(address: &str, line: &str, host: &str, body: &str) -> (u16, String) {
    let mut stream = TcpStream::connect(address).unwrap();
    let form = format!("Content-Type: application/x-www-form-urlencoded\r\nContent-Length: {}", body.len());
    write!(stream, "{line} HTTP/1.1\r\nHost: {host}\r\nConnection: close\r\n{form}\r\n\r\n{body}").unwrap();
    let mut response = String::new();
    stream.read_to_string(&mut response).unwrap();
    (response[9..12].parse().unwrap(), response.split_once("\r\n\r\n").unwrap().1.to_owned())
}

pub fn get(relay: &Relay, path: &str) -> String {
    let (status, body) = request(relay, &format!("GET {path}"), "localhost:8080", "");
    assert_eq!(status, 200, "{body}");
    body
}

pub fn order(relay: &Relay, order: &str, fields: &str) -> String {
    let token = std::fs::read_to_string(relay.data.path().join("admin.token")).unwrap();
    let (status, body) =
        request(relay, &format!("POST /{order}"), "127.0.0.1", &format!("token={}&{fields}", token.trim()));
    assert_eq!(status, 200, "{body}");
    body
}

#[test]
fn the_page_and_the_log_show_what_goes_on_with_names_as_text() {
    let relay = relay(OPTIONS);
    let mut both = ["<script>x()</script>", "a\" cause=\"b"].map(|name| Person::enter(&relay, name));
    challenge(&mut both, tictactoe());
    play(&mut both, "a1 a2 b1 b2");
    let page = get(&relay, "/live");
    assert!(page.contains("&lt;script&gt;x()") && page.contains("move 5") && !page.contains("<script"), "{page}");
    assert!(relay.log().contains(r#"name="a\" cause=\"b""#), "{}", relay.log());
    let metrics = get(&relay, "/metrics");
    for line in ["visavis_connections 4", "visavis_running_matches 1", "visavis_entries_total 4"] {
        assert!(metrics.lines().any(|it| it == line), "{metrics}");
    }
    assert_eq!(get(&relay, "/healthz"), "ok\n");

    play(&mut both, "c1");
    both[0].ruled();
    let has = |words: [&str; 3]| words.map(|word| get(&relay, "/live").contains(word));
    assert_eq!(has(["joined from", "started tictactoe", "won (line)"]), [true; 3]);
    order(&relay, "clear-log", "");
    assert_eq!(has(["joined from", "started tictactoe", "won (line)"]), [false; 3]);
}

#[test]
fn nothing_changes_without_the_token_and_nothing_is_served_beyond_loopback() {
    let relay = relay(OPTIONS);
    let mut ada = Person::enter(&relay, "Ada");
    for action in [
        "kick",
        "ban",
        "unban",
        "announce",
        "reset-password",
        "clear-log",
        "shutdown",
        "add-moderator",
        "remove-moderator",
        "welcome",
        "delete-line",
        "dismiss-report",
        "end-game",
        "lift-penalty",
    ] {
        for fields in ["name=Ada&text=hi", "name=Ada&text=hi&token=guess"] {
            assert_eq!(request(&relay, &format!("POST /{action}"), "localhost", fields).0, 403);
        }
    }
    ada.ask(ToLobby::Say(text("still here"))).unwrap();
    assert_eq!(request(&relay, "GET /live", "rebound.example", "").0, 403);
    let token = relay.data.path().join("admin.token");
    let secret = std::fs::read_to_string(&token).unwrap();
    assert!([get(&relay, "/"), get(&relay, "/live"), relay.log()].iter().all(|text| !text.contains(secret.trim())));
    #[cfg(unix)]
    for file in [token, relay.data.path().join("relay.sqlite")] {
        assert_eq!(std::os::unix::fs::MetadataExt::mode(&file.metadata().unwrap()) & 0o077, 0);
    }

    let mut command = std::process::Command::new(BINARY);
    let output = command
        .args(["--listen", "127.0.0.1:0", "--admin", "0.0.0.0:0", "--data-dir"])
        .arg(relay.data.path())
        .output()
        .unwrap();
    assert!(output.status.code() == Some(1) && String::from_utf8(output.stderr).unwrap().contains("loopback"));
}

#[test]
fn the_operator_announces_kicks_bans_resets_a_password_and_shuts_down() {
    let mut relay = relay(OPTIONS);
    let (mut ada, mut sam) = (Person::register(&relay, "Ada"), Person::enter(&relay, "Sam"));
    let closed =
        |person: &mut Person| person.event(|event| if let Event::Closed(why) = event { why.clone() } else { None });
    order(&relay, "announce", "text=Closing+at+ten");
    let announced =
        sam.event(|event| if let Event::Announcement(it) = event { Some(it.text.to_string()) } else { None });
    assert_eq!(announced, "Closing at ten");
    order(&relay, "kick", "name=sam");
    assert_eq!(closed(&mut sam), Problem::Kicked);
    sam.enter_again(&relay);
    order(&relay, "ban", "name=Sam");
    assert_eq!(closed(&mut sam), Problem::Kicked);

    let said = order(&relay, "reset-password", "name=ada");
    assert_eq!(closed(&mut ada), Problem::LoggedOut);
    relay.restart();
    ada.enter_again(&relay);
    assert_eq!(ada.ask(ToLobby::LogIn(text("Ada"), text("open sesame"))), Err(LobbyRefusal::WrongPassword));
    ada.ask(ToLobby::LogIn(text("Ada"), text(said.split(' ').next_back().unwrap()))).unwrap();
    sam.profile.name = text("Not Sam");
    sam.start(Plan::Lobby(relay.address.clone()));
    assert_eq!(closed(&mut sam), Denial::Banned.into());
    order(&relay, "unban", "name=Sam");
    sam.enter_again(&relay);

    order(&relay, "shutdown", "");
    sam.event(|event| matches!(event, Event::Problem(Problem::RelayStopping)).then_some(()));
    assert!(relay.child.wait().unwrap().success());
    let log = relay.data.path().join("relay.sqlite-wal").metadata();
    assert_eq!(log.map_or(0, |log| log.len()), 0, "the database is one file again");
}

#[test]
fn a_ban_covers_the_address_only_if_the_operator_says_yes() {
    let relay = relay(OPTIONS);
    let _sam = Person::enter(&relay, "Sam");
    order(&relay, "ban", "name=Sam&address=No");
    assert_eq!(Person::enter(&relay, "Ada").me().name.as_str(), "Ada");
}

#[test]
fn an_order_about_what_is_not_there_fails() {
    let relay = relay(OPTIONS);
    let _ada = Person::register(&relay, "Ada");
    let token = std::fs::read_to_string(relay.data.path().join("admin.token")).unwrap();
    for route in ["delete-line", "dismiss-report", "end-game", "lift-penalty", "remove-moderator", "unban"] {
        let fields = format!("token={}&number=7&name=Ada", token.trim());
        assert_eq!(request(&relay, &format!("POST /{route}"), "localhost", &fields).0, 404, "{route}");
    }
    assert!(!relay.log().contains("deed="), "{}", relay.log());
}
