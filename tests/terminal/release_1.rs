//! Release 1 against this build. `scripts/compat` builds it, and names its folder in `RELEASE_1`.

use std::path::PathBuf;

use crate::{
    Homes, Program, expect_same_position, play, relay,
    support::{binary, visavis_at},
};

#[derive(Clone, Copy)]
enum Build {
    Release1,
    Today,
}

use Build::{Release1, Today};

impl Build {
    fn binary(self) -> PathBuf {
        match self {
            Release1 => PathBuf::from(std::env::var_os("RELEASE_1").expect("run scripts/compat")).join("visavis"),
            Today => binary(),
        }
    }

    fn start(self, homes: &Homes, name: &str, args: &str) -> Program {
        Program::start(&mut visavis_at(&self.binary(), &homes.of(name), &format!("{args} --name {name} --text")))
    }
}

/// A game with chat and a spectator, a dropout, and a rematch. `route` is the host's option.
fn play_with_a_spectator([hosts, joins, watches]: [Build; 3], route: &str) {
    let homes = Homes::new();
    let mut host = hosts.start(&homes, "Ada", &format!("host reversi --first me --clock 5+3 {route}"));
    let invite = host.expect("invite");
    let mut guest = joins.start(&homes, "Mei", &format!("join {}", invite["invite"]));
    expect_same_position(&mut host, &mut guest);
    play(&mut host, &mut guest, &["f5", "d6"]);
    guest.type_line("say 你好");
    assert_eq!(host.expect("chat")["text"], "你好");

    drop(guest);
    let mut guest = joins.start(&homes, "Mei", "resume");
    assert_eq!(guest.expect("position")["hash"], host.position["hash"]);
    let mut spectator = watches.start(&homes, "Sam", &format!("watch {}", invite["watch"]));
    play(&mut host, &mut guest, &["c3", "d3"]);
    while spectator.expect("position")["hash"] != host.position["hash"] {}

    guest.type_line("resign");
    for program in [&mut host, &mut guest, &mut spectator] {
        let ended = program.expect("ended");
        assert_eq!([&ended["winner"], &ended["reason"]], ["black", "resigned"]);
    }
    host.type_line("rematch dice");
    guest.expect("offer");
    guest.type_line("accept");
    assert_eq!(expect_same_position(&mut host, &mut guest)["game"], "dice");
    play(&mut host, &mut guest, &["roll"]);
    while spectator.expect("position")["hash"] != host.position["hash"] {}
}

/// One of each build registers, logs in on a second computer, and plays the other for rating.
fn meet_in_the_lobby_of(relays: Build) {
    let homes = Homes::new();
    let relay = relay::start_beside(&relays.binary());
    let lobby = format!("lobby --relay {}", relay.address);
    let [mut ada, mut mei] = [(Release1, "Ada"), (Today, "Mei")].map(|(build, name)| {
        let mut first = build.start(&homes, &format!("{name}0"), &lobby);
        first.type_line(&format!("register {name}\nopen sesame"));
        assert_eq!(first.expect("done")["what"], "register");
        first.type_line("quit");
        first.child.wait().unwrap();
        let mut second = build.start(&homes, &format!("{name}1"), &lobby);
        second.type_line(&format!("login {name}\nopen sesame"));
        assert_eq!(second.expect("done")["what"], "login");
        second
    });
    ada.type_line("tell Mei shall we?");
    assert_eq!(mei.expect("chat")["text"], "shall we?");
    mei.type_line("table gomoku --size 9 --first me --rated --clock 5+3");
    mei.expect("seat");
    ada.type_line("sit 1\nready");
    mei.type_line("ready");
    expect_same_position(&mut ada, &mut mei);
    play(&mut ada, &mut mei, &["e5", "e6"]);
    mei.type_line("resign");
    assert_eq!(ada.expect("rating")["rating"], 1662);
    assert_eq!(mei.expect("rating")["rating"], 1338);
    for player in [&mut ada, &mut mei] {
        player.type_line("leave\ntop gomoku\nhistory");
        assert_eq!(player.expect("top")["players"][0]["name"], "Ada");
        assert_eq!(player.expect("history")["games"][0]["winner"], "Ada");
    }
}

#[test]
#[ignore = "needs scripts/compat"]
fn as_host() {
    play_with_a_spectator([Release1, Today, Today], "--bind 127.0.0.1:0");
}

#[test]
#[ignore = "needs scripts/compat"]
fn as_guest() {
    play_with_a_spectator([Today, Release1, Today], "--bind 127.0.0.1:0");
}

#[test]
#[ignore = "needs scripts/compat"]
fn as_spectator() {
    play_with_a_spectator([Today, Today, Release1], "--bind 127.0.0.1:0");
}

#[test]
#[ignore = "needs scripts/compat"]
fn in_a_room_of_either_relay() {
    for (relays, players) in [(Today, [Release1, Today, Release1]), (Release1, [Today, Release1, Today])] {
        let relay = relay::start_beside(&relays.binary());
        play_with_a_spectator(players, &format!("--relay {}", relay.address));
    }
}

#[test]
#[ignore = "needs scripts/compat"]
fn in_today_s_lobby() {
    meet_in_the_lobby_of(Today);
}

#[test]
#[ignore = "needs scripts/compat"]
fn in_its_own_lobby() {
    meet_in_the_lobby_of(Release1);
}
