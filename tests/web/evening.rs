//! A club's evening: a Swiss of nine with a window, a browser, typists, a no-show, and a relay that is killed.

use std::{
    collections::BTreeSet,
    sync::mpsc,
    thread::{self, ScopedJoinHandle},
};

use serde_json::Value;
use visavis_rules::{Point, Variant};

use crate::{
    Club, RELAY,
    browser::{Browser, PHONE},
    lobby::enter,
    support::{self, Program, visavis},
    window::Display,
    world::Node,
};

const ROUNDS: u64 = 3;

fn typist(node: &Node, name: &str) -> Program {
    let lobby = visavis(&node.folder.path().join(name), &format!("lobby --relay 11.0.0.2 --name {name} --text"));
    Program::start(&mut node.enter(&lobby))
}

/// Takes the first free cell at each turn, until the tournament is over.
fn take_part(player: &mut Program, mut play: impl FnMut(&mut Program, &str, u64)) {
    let (mut round, mut answered) = (0, Value::Null);
    loop {
        let event = player.next_of(&["position", "tournament"]);
        assert_ne!(event["event"], "error", "{event}");
        round = event["round"].as_u64().unwrap_or(round);
        if event["state"] == "finished" {
            return;
        } else if event["your_turn"] == true && std::mem::replace(&mut answered, event["hash"].clone()) != event["hash"]
        {
            play(player, event["legal"][0].as_str().unwrap(), round);
        }
    }
}

fn take_part_by_taps(browser: &mut Browser) {
    let is_over = "/won the tournament|first place/.test(document.body.textContent)";
    loop {
        browser.wait_until(&format!("{is_over} || document.querySelector('#game[data-turn=true]') !== null"));
        if browser.evaluate(is_over) == true {
            return;
        }
        let cell = browser.evaluate("document.querySelector('.cell:not(.black, .white)').id");
        browser.play(cell.as_str().unwrap().trim_start_matches("cell-"));
    }
}

#[test]
fn nine_players_finish_a_swiss_despite_a_no_show_and_a_crash() {
    let Some(mut club) = Club::new(RELAY) else { return };
    let mut olga = typist(&club.adas, "Olga");
    olga.type_line("register\nopen sesame");
    olga.expect("done");
    olga.type_line(&format!("tournament swiss tictactoe --clock 10+5 --rounds {ROUNDS} --pause 2"));
    assert_eq!(olga.expect("tournament")["state"], "open");
    let mut typists = ["Noel", "Tom", "Una", "Vic", "Wen", "Xia", "Yul"].map(|name| {
        let mut player = typist(&club.adas, name);
        player.type_line("enter 1");
        assert_eq!(player.expect("done")["what"], "enter");
        player
    });
    let display = Display::new(1280, 900);
    let window = display.unbound_command(&club.meis.folder.path().join("Ada"), "lobby --relay 11.0.0.2 --name Ada");
    let mut ada = display.open(&mut club.meis.enter(&window));
    display.click("lobby-tournaments tournament-enter-1");
    ada.expect("done");
    display.shoot("evening-entered");
    let mut mei = enter(&club.meis, PHONE, "Mei");
    mei.press("lobby-tournaments tournament-enter-1");
    mei.find("#own-tournament");
    let [noel, tom, others @ ..] = &mut typists;
    noel.type_line("quit");
    noel.child.wait().unwrap();
    olga.type_line("begin 1");

    thread::scope(|scope| {
        let (crash, crashes) = mpsc::channel();
        let mut players: Vec<ScopedJoinHandle<'_, ()>> = Vec::new();
        for player in others {
            players.push(scope.spawn(|| take_part(player, |player, mv, _| player.type_line(mv))));
        }
        players.push(scope.spawn(move || {
            take_part(tom, |tom, mv, round| {
                if round == 2 && tom.position["legal"].as_array().unwrap().len() < 7 {
                    let _ = crash.send(());
                }
                tom.type_line(mv);
            });
        }));
        players.push(scope.spawn(|| {
            take_part(&mut ada, |_, mv, _| {
                let Point { column, row } = Variant::TicTacToe.parse_points(mv).unwrap()[0];
                display.read("Your move");
                display.click_at(display.on_board(3, f32::from(column) + 0.5, f32::from(row) + 0.5));
            });
        }));
        players.push(scope.spawn(|| take_part_by_taps(&mut mei)));
        crashes.recv().unwrap();
        club.server.kill_server();
        club.server.start_relay(RELAY);
        players.into_iter().for_each(|player| player.join().unwrap());
    });

    while olga.expect("tournament")["state"] != "finished" {}
    let mut boards = Vec::new();
    for round in 1..=ROUNDS {
        olga.type_line(&format!("boards 1 {round}"));
        boards.extend(olga.expect("boards")["boards"].as_array().unwrap().clone());
    }
    let pair = |board: &Value| BTreeSet::from([0, 1].map(|side| board["players"][side].as_str().unwrap().to_owned()));
    assert_eq!((boards.len(), BTreeSet::from_iter(boards.iter().map(pair)).len()), (12, 12));
    let unplayed = Vec::from_iter(boards.iter().filter(|board| board["basis"] != "played"));
    assert!(
        matches!(unplayed[..], [board] if board["basis"] == "forfeit" && pair(board).contains("Noel")),
        "{unplayed:?}"
    );
    olga.type_line("standings 1");
    let players = olga.expect("standings")["players"].as_array().unwrap().clone();
    let points: f64 = players.iter().map(|player| player["points"].as_f64().unwrap()).sum();
    assert_eq!((players.len(), points), (9, 13.0), "twelve boards and one bye");

    olga.type_line("export 1");
    let exported = olga.expect("exported")["records"].as_array().unwrap().clone();
    let verify = |files: &str| {
        club.meis.run(&format!("for file in {files}; do '{}' verify --json $file; done", support::binary().display()))
    };
    let files = Vec::from_iter(exported.iter().map(|path| path.as_str().unwrap())).join(" ");
    assert_eq!(verify(&files).matches("\"valid\":true").count(), 11);

    display.shoot("evening-last-board");
    display.click("tournament-standings-own");
    display.find("winner");
    display.read("Buchholz");
    mei.inspect_at_both_sizes("evening-last-board");
    mei.press("tournament-standings-own");
    for (view, sign) in [("standings", "standings"), ("crosstable", "crosstable"), ("boards", "board-4")] {
        display.click(&format!("tournament-{view}"));
        display.find(sign);
        display.shoot(&format!("evening-{view}"));
        mei.press(&format!("tournament-{view}"));
        mei.find(&format!("#{sign}"));
        mei.inspect_at_both_sizes(&format!("evening-{view}"));
    }
    mei.press("tournament-export");
    club.meis.run(&format!("tar -xf '{}'", mei.downloaded().display()));
    assert_eq!(verify("*.visavis").matches("\"valid\":true").count(), 11);
}
