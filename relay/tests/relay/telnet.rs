//! Real `telnet` and `nc` processes, and raw sockets for what they would never send.

use std::{
    io::{Read, Write},
    net::TcpStream,
    time::{Duration, Instant},
};

use visavis_client::Plan;
use visavis_protocol::{FromLobby, ToLobby};
use visavis_rules::{Kind, Reason};
use visavis_session::*;

use crate::{Person, process::Relay, text, typist::Typist};

fn relay(options: &str) -> Relay {
    crate::relay(&format!("--telnet 127.0.0.1:0 {options}"))
}

/// The first has challenged Mei, who uses the program.
fn against_mei(relay: &Relay, game: &str) -> (Typist, Person) {
    let (mut ann, mut mei) = (Typist::running("telnet", relay).named("Ann"), Person::enter(relay, "Mei"));
    ann.ask(&format!("start {game}"), "1. Mei");
    ann.ask("1", "You have challenged Mei");
    mei.until(|situation| situation.lobby.as_ref().unwrap().challenge.is_some());
    mei.send(ToLobby::Answer { accept: true }.into());
    mei.view_when(|_| true);
    (ann, mei)
}

/// Whoever starts wins. Tells who that was.
fn play_round(both: &mut [Typist; 2]) -> usize {
    let starter = usize::from(both[1].is_to_move());
    assert_eq!(both[0].is_to_move(), starter == 0);
    both[1 - starter].ask("2-2", "not your turn|other player's turn");
    for (ply, cell) in ["1-1", " B1 ", "2-1", "b2"].into_iter().enumerate() {
        let mover = (starter + ply) % 2;
        both[mover].send(format!("{cell}\n").as_bytes());
        assert!(!both[mover].is_to_move() && both[1 - mover].is_to_move());
    }
    for (line, why) in [("a1", "taken"), ("4-1", "board"), ("dance", "neither a move nor a command")] {
        assert!(both[starter].ask(line, "Error").contains(why), "{line}");
    }
    both[starter].send(b"3-1\n");
    starter
}

#[test]
#[cfg_attr(not(target_os = "linux"), ignore = "needs the telnet and nc that scripts/test installs on Linux")]
fn two_telnet_programs_play_a_series() {
    let relay = relay("--max-per-address 2");
    let mut ann = Typist::running("telnet", &relay).named("Ann");
    ann.ask("start", "Nobody else is free");
    ann.ask("HELP", "Three in a row");
    let mut zoe = Typist::running("telnet", &relay);
    for (name, why) in [("  ", "it is empty"), ("ANN", "is taken"), (&"x".repeat(25), "longer than 24")] {
        zoe.expect("your name?");
        zoe.ask(name, why);
    }
    let mut both = [ann, zoe.named("Zoë 五目")];
    both[0].ask("who", "2. Zoë 五目 (free, guest)");
    for answer in ["decline", "Accept"] {
        both[0].ask(" Start ", "1. Zoë 五目");
        both[0].ask("2", "not a number in the list");
        both[0].ask("1", "You have challenged");
        both[1].expect("Ann challenges you: tictactoe");
        both[1].send(format!("{answer}\n").as_bytes());
        both[0].expect(&format!("Zoë 五目 {}s.", answer.to_lowercase()));
    }
    let mut wins = [0, 0];
    for round in 0..2 {
        if round > 0 {
            both[0].ask("play", "You have proposed the next round");
            both[1].expect("Ann proposes the next round");
            both[1].send(b"SPIELEN\n");
        }
        wins[play_round(&mut both)] += 1;
        both.iter_mut()
            .for_each(|typist| drop(typist.expect(&format!("Score: Ann {}, Zoë 五目 {}.", wins[0], wins[1]))));
    }
    let [mut ann, mut zoe] = both;
    ann.ask("bye", "Goodbye");
    zoe.expect("Ann has left");
    zoe.expect("back in the lobby");
}

#[test]
#[cfg_attr(not(target_os = "linux"), ignore = "needs the telnet and nc that scripts/test installs on Linux")]
fn telnet_plays_every_game_to_its_end_against_the_program() {
    for kind in Kind::ALL {
        let relay = relay("");
        let (mut ann, mut mei) = against_mei(&relay, &kind.to_string());
        let mut view = mei.view_when(|_| true);
        while view.verdict.is_none() {
            let mv = view.game().legal_moves()[0];
            if view.my_turn() {
                mei.send(Command::Play(mv));
            } else {
                ann.expect("Your move");
                ann.send(format!("{}\n", view.game().variant().move_name(mv)).as_bytes());
            }
            view = mei.view_when(|after| after.plies.len() > view.plies.len());
        }
        assert!(matches!(mei.ruled().1, Reason::Line | Reason::Score | Reason::Full), "{kind}");
        ann.expect("Score: Ann");
        assert!(!String::from_utf8_lossy(&ann.screen).contains("Error"));
    }
}

#[test]
#[cfg_attr(not(target_os = "linux"), ignore = "needs the telnet and nc that scripts/test installs on Linux")]
fn the_rest_of_the_relay_is_reached_from_nc() {
    let relay = relay("");
    let (mut mei, mut sam) = (Person::register(&relay, "Mei"), Typist::running("nc", &relay));
    sam.ask("mei", "is taken");
    let [mut sam, mut ann, mut bob] =
        [(sam, "Sam"), (Typist::raw(&relay), "Ann"), (Typist::raw(&relay), "Bob")].map(|(it, name)| it.named(name));
    for line in ["login Mei", "register", "password"] {
        sam.ask(line, "does not work over telnet");
    }
    sam.ask("seek gomoku --rated", "needs an account");
    sam.ask("tell mei Hello!", "<you, to Mei> Hello!");
    mei.event(|event| {
        matches!(event, Event::Lobby(FromLobby::Told { line, .. }) if line.text == text("Hello!")).then_some(())
    });
    [&mut ann, &mut bob].into_iter().for_each(|typist| drop(typist.ask("seek reversi", "Looking for")));
    let [first, second] = if ann.is_to_move() { [&mut ann, &mut bob] } else { [&mut bob, &mut ann] };
    first.ask("f5", ": f5");
    second.expect(": f5");
    second.ask("f6", ": f6");
    first.expect(": f6");
    sam.ask("tables", "playing, 0 watching");
    sam.ask("watch 1", "Waiting for");
    drop(ann);
    assert!([&mut bob, &mut sam].into_iter().all(|typist| typist.expect("wins").contains("Ann left the game")));

    let mut host = Person::at(&relay, "Ada", RelayTask::Host(crate::tictactoe()));
    sam.ask(&format!("JOIN {}", host.code().to_string().to_lowercase()), "Ada (");
    sam.ask("say Good luck", "<Sam> Good luck");
    host.event(|event| matches!(event, Event::Chat(line) if line.text == text("Good luck")).then_some(()));
}

#[test]
fn one_character_at_a_time_with_negotiation_and_escape_sequences() {
    let relay = relay("");
    let (mut ann, mut bob) = (Typist::raw(&relay), Typist::raw(&relay).named("Bob"));
    let typed = [b"\xff\xfd\x01\xff\xfb\x1f\xff\xfa\x1f\0\x50\0\x18\xff\xf0", "Änx\x7fnü\x08\r\0  WHO \r\n".as_bytes()]
        .concat();
    typed.into_iter().for_each(|byte| ann.send(&[byte]));
    ann.expect("Änn (free, you)");
    assert!(ann.screen.windows(6).any(|bytes| bytes == b"\xff\xfc\x01\xff\xfe\x1f"));

    ann.ask(&"x".repeat(5000), "longer than 4096 bytes");
    ann.ask(&format!("say {}", "x".repeat(501)), "longer than 500");
    ann.ask("name a\u{9b}2J", "control");
    ann.ask("say \x1b[2J\x1b]0;title\x07\u{9b}31mred", "red");
    ann.send(b"tell bob \xff\xff\xfd\x01\x9bend\n");
    let mut mei = Person::enter(&relay, "Mei");
    bob.expect("end");
    mei.ask(ToLobby::Say(text("\x1b[31mlast"))).unwrap();
    bob.expect("last");
    let screen = String::from_utf8(bob.screen.clone()).unwrap().replace("\r\n", "");
    assert!(screen.contains("red") && !screen.contains(char::is_control), "{screen:?}");
}

#[test]
fn floods_idlers_and_crowds_are_limited() {
    let relay = relay("--max-per-address 2");
    for flood in [b"board\n".repeat(5000), vec![b'x'; 1 << 17]] {
        let mut ann = Typist::raw(&relay).named("Ann");
        ann.send(&flood);
        ann.expect_hangup("too much input");
    }
    let relay = self::relay("--max-per-address 2");
    let mut nameless = Typist::raw(&relay);
    nameless.expect("your name?");
    let _mei = Person::enter(&relay, "Mei");
    Typist::raw(&relay).expect_hangup("limit of connections from your address");
    assert_eq!(
        Person::new("Sam", Plan::Lobby(relay.address.clone())).failure(),
        visavis_protocol::Denial::AddressFull.into()
    );

    let relay = self::relay("--telnet-idle 2");
    let (nameless, mut named) = (Typist::raw(&relay), Typist::raw(&relay));
    named.ask("Ann", "in the lobby");
    [nameless, named].into_iter().for_each(|idler| idler.expect_hangup("nothing for too long"));
}

#[test]
fn a_client_that_never_reads_is_dropped_and_delays_nobody() {
    let relay = relay("");
    let mut deaf = TcpStream::connect(&relay.listeners["telnet"]).unwrap();
    deaf.write_all(&[&b"Deaf\n"[..], &b"help\n".repeat(190)].concat()).unwrap();
    let mut ann = Typist::raw(&relay).named("Ann");
    let patience = Duration::from_secs(90);
    let deadline = Instant::now() + patience;
    deaf.set_read_timeout(Some(patience)).unwrap();
    deaf.set_write_timeout(Some(patience)).unwrap();
    while !relay.log().contains("NotReading") {
        assert!(Instant::now() < deadline, "it is still connected: {}", relay.log());
        ann.ask("board", "not started");
        let _ = deaf.write_all(b"help\n");
    }
    let _ = deaf.read_to_end(&mut Vec::new());
    Typist::raw(&relay).named("Deaf");
}

#[test]
#[cfg_attr(not(target_os = "linux"), ignore = "needs the telnet and nc that scripts/test installs on Linux")]
fn a_restart_calls_a_telnet_match_off() {
    let mut relay = relay("");
    let (mut ann, mut mei) = against_mei(&relay, "gomoku --first opponent");
    crate::make_move(&mut mei, "h8");
    ann.expect("Mei: h8");
    relay.restart();
    let (winner, reason, _) = mei.ruled();
    assert_eq!((winner, reason), (None, Reason::Aborted));
}
