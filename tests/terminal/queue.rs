//! A line of viewers, kept by the host and by a relay.

use serde_json::{Value, json};
use visavis_net::{Endpoint, Link};
use visavis_protocol::{Answer, Denial, Request, Target};
use visavis_table::Identity;

use crate::{Homes, Program, relay};

fn on_both_routes(options: &str, test: impl Fn(&Homes, Program, &Value)) {
    let relay = relay::start_with(&crate::support::binary(), "--max-per-address 1000");
    for route in ["--bind 127.0.0.1:0".to_owned(), format!("--relay {}", relay.address)] {
        let homes = Homes::new();
        let mut ada = homes.start("Ada", &format!("host tictactoe --queue --first me {options} {route}"));
        let invite = ada.expect("invite");

        test(&homes, ada, &invite);
    }
}

fn line_up(homes: &Homes, name: &str, invite: &Value, place: usize) -> Program {
    let mut viewer = homes.start(name, &format!("join {}", invite["invite"]));
    assert_eq!(viewer.expect("queued")["place"], place, "{name}");
    viewer
}

#[track_caller]
fn event_when(program: &mut Program, event: &str, holds: impl Fn(&Value) -> bool) -> Value {
    loop {
        let line = program.expect(event);
        if holds(&line) {
            return line;
        }
    }
}

/// Ada wins on the lowest row.
#[track_caller]
fn beat(ada: &mut Program, viewer: &mut Program) {
    viewer.expect("called");
    viewer.expect("started");
    for (hers, theirs) in [("a1", "a2"), ("b1", "b2")] {
        for (player, mv) in [(&mut *ada, hers), (&mut *viewer, theirs)] {
            event_when(player, "position", |position| position["your_turn"] == true);
            player.type_line(mv);
        }
    }
    event_when(ada, "position", |position| position["your_turn"] == true);
    ada.type_line("c1");
    assert_eq!([ada, viewer].map(|player| player.expect_text("ended", "reason")), ["line"; 2]);
}

#[test]
fn three_of_twenty_play_and_one_who_has_gone_is_passed_over() {
    on_both_routes("", |homes, mut ada, invite| {
        let mut viewers: Vec<Program> =
            (1..=20).map(|place| line_up(homes, &format!("Fan{place}"), invite, place)).collect();
        event_when(&mut ada, "queue", |queue| queue["names"][19] == "Fan20");
        drop(viewers.remove(1));
        for (viewer, won) in viewers.iter_mut().zip(1..=3) {
            // The last is called without being asked for.
            ada.type_line(if won < 3 { "next" } else { "line run" });
            beat(&mut ada, viewer);
            event_when(&mut ada, "queue", |queue| queue["won"] == won);
        }
        ada.type_line("line stop");
        let queue = event_when(&mut ada, "queue", |queue| queue["names"][0] == "Fan5");
        assert_eq!((queue["names"].as_array().unwrap().len(), &queue["lost"]), (16, &json!(0)));

        // The last in line has watched all three, and has moved up.
        let last = viewers.last_mut().unwrap();
        for _ in 0..3 {
            assert_eq!(last.expect("ended")["reason"], "line");
        }
        ada.type_line("skip");
        event_when(last, "queued", |queued| queued["place"] == 15);
        for name in ["Ada", "Fan1"] {
            homes.start(name, "again").expect_error("played nobody");
        }
    });
}

#[test]
fn the_host_skips_removes_closes_and_plays_each_once() {
    on_both_routes("", |homes, mut ada, invite| {
        let join = |name| homes.start(name, &format!("join {}", invite["invite"]));
        let [mut mei, mut sam, mut lin] =
            [("Mei", 1), ("Sam", 2), ("Lin", 3)].map(|(name, place)| line_up(homes, name, invite, place));
        event_when(&mut ada, "queue", |queue| queue["names"] == json!(["Mei", "Sam", "Lin"]));
        ada.type_line("skip\nremove lin\nline once");
        event_when(&mut ada, "queue", |queue| queue["names"] == json!(["Sam", "Mei"]));
        lin.expect_error("removed");
        drop(lin);
        join("Lin").expect_error("removed");

        ada.type_line("next");
        beat(&mut ada, &mut sam);
        drop(sam);
        ada.type_line("next");
        mei.expect("called");
        mei.expect("started");
        join("Sam").expect_error("once");
        event_when(&mut ada, "position", |position| position["your_turn"] == true);
        ada.type_line("next");
        ada.expect_error("finish this game");
        ada.type_line("line close\na1");
        event_when(&mut mei, "position", |position| position["your_turn"] == true);
        join("Noor").expect_error("closed the line");
    });
}

#[test]
fn a_viewer_who_walks_out_does_not_hold_up_the_line() {
    on_both_routes("", |homes, mut ada, invite| {
        let [mut mei, mut sam] = [("Mei", 1), ("Sam", 2)].map(|(name, place)| line_up(homes, name, invite, place));
        ada.type_line("next");
        mei.expect("called");
        for (player, line) in [(&mut ada, "a1"), (&mut mei, "a2\nquit")] {
            event_when(player, "position", |position| position["your_turn"] == true);
            player.type_line(line);
        }
        event_when(&mut ada, "queue", |queue| queue["won"] == 1);
        ada.type_line("next");
        beat(&mut ada, &mut sam);
    });
}

#[test]
fn a_line_at_a_relay_outlasts_a_viewer_the_host_and_the_relay() {
    let (homes, mut relay) = (Homes::new(), relay::start());
    let mut ada = homes.start("Ada", &format!("host tictactoe --queue --first me --relay {}", relay.address));
    let invite = ada.expect("invite");
    let [mut mei, sam, mut lin] =
        [("Mei", 1), ("Sam", 2), ("Lin", 3)].map(|(name, place)| line_up(&homes, name, &invite, place));
    drop(sam);
    let mut sam = line_up(&homes, "Sam", &invite, 2);
    ada.type_line("next");
    mei.expect("called");
    event_when(&mut ada, "position", |position| position["your_turn"] == true);

    drop(ada);
    let mut ada = homes.start("Ada", "resume");
    event_when(&mut ada, "queue", |queue| queue["names"] == json!(["Sam", "Lin"]));
    sam.type_line("quit");
    event_when(&mut ada, "queue", |queue| queue["names"] == json!(["Lin"]));

    relay.restart();
    event_when(&mut ada, "link", |link| link["state"] == "restored");
    ada.type_line("resign");
    ada.expect("ended");
    ada.type_line("next");
    beat(&mut ada, &mut lin);
}

#[test]
fn whoever_waits_is_as_far_behind_as_a_spectator() {
    on_both_routes("--spectator-delay 900", |homes, mut ada, invite| {
        let [mut mei, mut sam] = [("Mei", 1), ("Sam", 2)].map(|(name, place)| line_up(homes, name, invite, place));
        ada.type_line("next");
        beat(&mut ada, &mut mei);
        ada.type_line("next");
        assert_eq!(sam.next_of(&["called", "ended"])["event"], "called");
        assert!(!sam.position["board"].to_string().contains('x'), "{}", sam.position);
    });
}

async fn knock(invite: &Value, number: u16) -> (Link, Answer) {
    let invite = invite["invite"].to_string().parse::<Target>().unwrap().invite().unwrap().clone();
    let mut secret = [9; 32];
    secret[1..3].copy_from_slice(&number.to_le_bytes());
    let endpoint = Endpoint::for_dialing(&Identity::from_secret(secret), &invite.addresses).unwrap();
    let mut link = endpoint.dial(&invite.addresses, Some(invite.key)).await.unwrap();
    link.greet().await.unwrap();
    let name = format!("Fan{number}").parse().unwrap();
    link.send(&Request::Join { name, secret: Some(invite.secret) }).await.unwrap();
    let answer = link.receive_answer().await.unwrap();
    (link, answer)
}

#[test]
fn it_holds_three_hundred_and_tells_the_next_that_it_is_full() {
    let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build().unwrap();
    on_both_routes("", |_, mut ada, invite| {
        let (inbox, mut heard) = tokio::sync::mpsc::channel(64);
        runtime.spawn(async move { while heard.recv().await.is_some() {} });
        let _links = runtime.block_on(async {
            let mut links = Vec::new();
            for number in 1..=300 {
                let (link, answer) = knock(invite, number).await;
                assert_eq!(answer, Answer::Queued, "{number}");
                links.push(link.run(None, inbox.clone(), drop));
            }
            assert_eq!(knock(invite, 301).await.1, Denial::LineFull.into());
            links
        });
        let queue = runtime.spawn_blocking(move || event_when(&mut ada, "queue", |it| it["names"][299] == "Fan300"));
        assert_eq!(runtime.block_on(queue).unwrap()["names"][0], "Fan1");
    });
}

#[test]
fn the_link_outlasts_a_crash_and_an_evening_until_a_new_one_is_asked_for() {
    let relay = relay::start();
    for route in ["--bind 127.0.0.1:0".to_owned(), format!("--relay {}", relay.address)] {
        let homes = Homes::new();
        let host = format!("host tictactoe --queue --first me {route}");
        let mut ada = homes.start("Ada", &host);
        let invite = ada.expect("invite");
        let [mut mei, mut sam] = [("Mei", 1), ("Sam", 2)].map(|(name, place)| line_up(&homes, name, &invite, place));
        ada.type_line("next");
        beat(&mut ada, &mut mei);
        event_when(&mut ada, "queue", |queue| queue["won"] == 1);

        for command in [&host, "resume"] {
            drop(ada);
            assert_eq!(sam.expect("line")["state"], "paused");
            ada = homes.start("Ada", command);
            event_when(&mut ada, "queue", |queue| queue["names"] == json!(["Sam"]) && queue["won"] == 1);
            assert_eq!(sam.expect("queued")["place"], 1);
        }
        ada.type_line("next");
        beat(&mut ada, &mut sam);
        ada.type_line("next");
        event_when(&mut ada, "queue", |queue| queue["won"] == 2);
        event_when(&mut sam, "link", |link| link["cause"] == "left");
        drop(ada);
        let mut ada = homes.start("Ada", "resume");
        assert_eq!(ada.expect("invite")["invite"], invite["invite"]);

        ada.type_line("line close");
        event_when(&mut ada, "queue", |queue| queue["open"] == false && queue["won"] == 2);
        ada.type_line("quit");
        assert!(ada.child.wait().unwrap().success());
        let mut ada = homes.start("Ada", &host);
        assert_eq!(ada.expect("invite")["invite"], invite["invite"]);
        let mut lin = line_up(&homes, "Lin", &invite, 1);
        event_when(&mut ada, "queue", |queue| queue["names"] == json!(["Lin"]) && queue["won"] == 0);
        ada.type_line("quit");
        assert_eq!(lin.expect("line")["state"], "ended");
        assert!(ada.child.wait().unwrap().success());
        assert_ne!(homes.start("Ada", &format!("{host} --new-link")).expect("invite")["invite"], invite["invite"]);
    }
}

#[test]
fn the_host_removes_the_watcher_with_the_exact_name() {
    on_both_routes("", |homes, mut ada, invite| {
        let _other = line_up(homes, "sam", invite, 1);
        let mut sam = Program::text(&homes.of("Watcher"), &format!("watch {} --name Sam", invite["watch"]));
        event_when(&mut ada, "audience", |audience| audience["names"] == json!(["sam", "Sam"]));
        ada.type_line("remove SAM");
        ada.expect_error("SAM #2 (Sam, watching)");
        ada.type_line("remove Sam");
        sam.expect_error("removed");
        event_when(&mut ada, "audience", |audience| audience["names"] == json!(["sam"]));
    });
}
