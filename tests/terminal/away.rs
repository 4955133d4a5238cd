//! Real programs that are never at a relay together.

use std::{io::Write, process::Stdio};

use serde_json::Value;

use crate::{Homes, relay, support::visavis};

impl Homes {
    /// Pipes these lines into a program on this computer. Gives its exit status and its events.
    fn pipe(&self, computer: &str, args: &str, lines: &str) -> (i32, Vec<Value>) {
        let mut command = visavis(&self.of(computer), &format!("{args} --text --json"));
        let mut child = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
        writeln!(child.stdin.take().unwrap(), "{lines}").unwrap();
        let output = child.wait_with_output().unwrap();
        let events = String::from_utf8(output.stdout).unwrap();
        (output.status.code().unwrap(), events.lines().map(|line| serde_json::from_str(line).unwrap()).collect())
    }

    /// The same, where nothing may go wrong.
    fn visit(&self, computer: &str, args: &str, lines: &str) -> Vec<Value> {
        let (status, events) = self.pipe(computer, args, lines);
        assert!(status == 0 && events.iter().all(|event| event["event"] != "error"), "{status}: {events:?}");
        events
    }
}

#[track_caller]
fn last<'a>(events: &'a [Value], kind: &str) -> &'a Value {
    events.iter().rfind(|event| event["event"] == kind).unwrap_or_else(|| panic!("no {kind} in {events:?}"))
}

#[test]
fn a_slow_game_is_played_by_scripts_on_three_computers() {
    let (homes, mut relay) = (Homes::new(), relay::start());
    let [ada, mei] = ["Ada", "Mei"].map(|name| format!("lobby --relay {} --name {name}", relay.address));
    homes.visit("Mei", &mei, "register\nopen sesame");
    homes.visit("laptop", &ada, "register\nopen sesame\nchallenge Mei tictactoe --days 3 --rated --first me");
    relay.restart();
    assert_eq!(last(&homes.visit("Mei", &mei, "accept"), "offer")["from"], "Ada");
    homes.visit("laptop", &ada, "return\na1\nsay good luck\ndraw");
    let events = homes.visit("Mei", &mei, "return\ndecline\nb1");
    assert_eq!(
        (&last(&events, "chat")["text"], &last(&events, "offer")["kind"]),
        (&"good luck".into(), &"draw".into())
    );

    homes.visit("phone", &ada, "login\nopen sesame\nreturn\na2");
    homes.visit("Mei", "resume", "b2");
    let mut laptop = homes.start("laptop", "resume");
    while laptop.position["your_turn"] != true || laptop.position["legal"].as_array().unwrap().len() != 5 {
        laptop.expect("position");
    }
    drop(laptop);

    relay.kill();
    let (status, events) = homes.pipe("laptop", "resume", "a3\nquit");
    assert_eq!(status, 1);
    assert!(last(&events, "error")["message"].as_str().unwrap().contains("not been sent"));
    relay.restart();
    assert_eq!(last(&homes.visit("laptop", &ada, "games"), "games")["games"], Value::Array(Vec::new()));

    let events = homes.visit("Mei", &mei, "");
    let ended = last(&events, "ended");
    assert_eq!((&ended["opponent"], &ended["won"], &ended["reason"]), (&"Ada".into(), &false.into(), &"line".into()));
    assert_eq!(last(&events, "rating")["rating"], 1338);
    assert!(homes.visit("Mei", &mei, "").iter().all(|event| event["event"] != "ended"));

    let mut files = std::fs::read_dir(homes.of("Mei").join("matches")).unwrap().map(|file| file.unwrap().path());
    let record = files.find(|path| path.extension().unwrap() == "visavis").unwrap();
    let report = homes.json(&["verify", record.to_str().unwrap()]);
    let handovers = report["handovers"].as_array().unwrap().iter().filter(|handover| handover["player"] == "Ada");
    assert_eq!(Vec::from_iter(handovers.map(|handover| handover["after_entries"].as_u64().unwrap())), [0, 2, 4]);
    assert_eq!(report["result"]["reason"], "line");
}

#[test]
fn an_invite_is_accepted_after_its_host_has_quit() {
    let (homes, relay) = (Homes::new(), relay::start());
    let mut host = homes.start("Ada", &format!("host gomoku --days 3 --first opponent --relay {}", relay.address));
    let invite = host.expect_text("invite", "invite");
    host.type_line("quit");
    assert!(host.child.wait().unwrap().success());
    let mut guest = homes.start("Mei", &format!("join {invite}"));
    guest.expect("position");
    guest.type_line("h8\nquit");
    assert!(guest.child.wait().unwrap().success());
    let events = homes.visit("Ada", &format!("lobby --relay {} --name Ada", relay.address), "return\nh9");
    assert_eq!(last(&events, "games")["games"][0]["opponent"], "Mei");
}

#[test]
fn leaving_a_timed_game_finishes_it_for_both() {
    let homes = Homes::new();
    let (mut ada, mut mei, _) = homes.pair("tictactoe --clock 5+0");
    crate::play(&mut ada, &mut mei, &["a1", "b1"]);
    mei.type_line("quit");
    assert_eq!(ada.expect("ended")["reason"], "abandoned");
    assert_eq!(ada.expect("link")["cause"], "left");
    ada.type_line("quit");
    for (name, program) in [("Ada", &mut ada), ("Mei", &mut mei)] {
        assert!(program.child.wait().unwrap().success());
        homes.assert_fails(name, &["resume", "--text"], 1, "no unfinished match");
    }
}
