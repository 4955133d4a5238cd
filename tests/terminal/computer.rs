//! The computer opponents, other programs as opponents, and ours as theirs.

use std::{io::Write, process::Stdio};

use serde_json::{Value, json};

use crate::{
    Homes,
    support::{Program, visavis},
};

const BINARY: &str = env!("CARGO_BIN_EXE_visavis");

fn against(homes: &Homes, options: &str, engine: &str) -> Program {
    Program::start(visavis(&homes.of("Ada"), &format!("play {options} --name Ada --text")).args(["--engine", engine]))
}

/// Always takes the first legal move, and gives the result.
fn play_out(player: &mut Program) -> Value {
    loop {
        let position = player.expect("position");
        if !position["result"].is_null() {
            return position["result"].clone();
        } else if position["your_turn"] == true {
            let legal = position["legal"].as_array().unwrap().iter().map(|mv| mv.as_str().unwrap());
            player.type_line(legal.min_by_key(|mv| *mv == "pass" || mv.starts_with("roll")).unwrap());
        }
    }
}

fn converse(homes: &Homes, protocol: &str, input: &str) -> Vec<String> {
    let mut command = visavis(&homes.of("Ada"), &format!("engine {protocol}"));
    let mut engine = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
    engine.stdin.take().unwrap().write_all(input.as_bytes()).unwrap();
    let output = engine.wait_with_output().unwrap();
    assert!(output.status.success());
    String::from_utf8(output.stdout)
        .unwrap()
        .lines()
        .map(str::trim)
        .filter(|it| !it.is_empty())
        .map(String::from)
        .collect()
}

#[test]
fn the_computer_finishes_every_game_and_opening() {
    let homes = Homes::new();
    let openings = ["gomoku --opening swap2", "renju --opening rif --fouls claim", "renju --opening taraguchi10"];
    for game in ["tictactoe", "dice", "reversi", "gomoku --size 20"].into_iter().chain(openings) {
        for first in ["me", "opponent"] {
            let result = play_out(&mut homes.start("Ada", &format!("play {game} --bot 1 --first {first}")));
            assert!(
                ["line", "full", "score", "foul"].contains(&result["reason"].as_str().unwrap()),
                "{game}: {result}"
            );
        }
    }
}

#[test]
fn a_game_against_the_computer_is_taken_back_and_resumed() {
    let homes = Homes::new();
    let mut ada = homes.start("Ada", "play tictactoe --bot 5 --first me");
    let start = ada.expect("position");
    ada.type_line("a1");
    ada.expect("position");
    assert_eq!(ada.expect("position")["board"], json!(["x..", ".o.", "..."]), "only the middle saves it");
    ada.type_line("undo");
    assert_eq!(ada.expect("position")["board"], start["board"]);
    drop(ada);
    assert_eq!(play_out(&mut homes.start("Ada", "resume"))["winner"], "white");
}

#[test]
fn our_engines_play_as_another_program_would() {
    let homes = Homes::new();
    for (game, protocol) in [("reversi", "gtp"), ("gomoku", "gomocup"), ("renju", "gomocup")] {
        let result = play_out(&mut against(&homes, game, &format!("'{BINARY}' engine {protocol} --bot 2")));
        assert!(["line", "score"].contains(&result["reason"].as_str().unwrap()), "{game}: {result}");
    }
}

#[cfg(unix)]
#[test]
fn an_engine_that_hangs_crashes_or_cheats_ends_the_game_with_a_message() {
    let homes = Homes::new();
    let faults = [
        ("no-such-engine", "cannot be started", "aborted"),
        ("sh -c 'read x; echo OK'", "stopped running", "resigned"),
        ("sh -c 'echo OK; echo 99,99; exec cat'", "not a legal move", "resigned"),
        ("sh -c 'echo ERROR too large; exec cat'", "too large", "resigned"),
        ("sh -c 'while read x; do :; done'", "has not answered", "resigned"),
    ];
    for (engine, message, reason) in faults {
        let mut ada = against(&homes, "gomoku --first opponent", engine);
        ada.expect_error(message);
        assert_eq!(ada.expect("ended")["reason"], reason, "{engine}");
    }
    let mut ada = against(&homes, "gomoku --first me", "sh -c 'echo OK; echo 7,7; exec cat'");
    ada.expect("position");
    ada.type_line("h8");
    ada.expect_error("not a legal move");
}

#[test]
fn the_engines_answer_their_protocols_and_survive_nonsense() {
    let homes = Homes::new();
    let four = "BOARD\r\n0,3,1\r\n9,9,2\r\n1,3,1\r\n9,11,2\r\n2,3,1\r\n11,9,2\r\n3,3,1\r\n13,13,2\r\nDONE";
    let answers = converse(
        &homes,
        "gomocup",
        &format!("TURN 1,1\r\nSTART 99\r\nstart 15\r\nWHAT\r\n{four}\r\nTURN 4,3\r\nEND\r\n"),
    );
    let words: Vec<&str> = answers.iter().map(|line| line.split(' ').next().unwrap()).collect();
    assert_eq!(words, ["ERROR", "ERROR", "OK", "UNKNOWN", "4,3", "ERROR"]);

    let answers = converse(&homes, "gtp --bot 1", "1 boardsize 9\nplay b a1\nPLAY Black F5\n7 genmove w\nwhat\nquit\n");
    assert_eq!(answers[..3], ["?1 unacceptable size", "? illegal move", "="]);
    assert!(["=7 d6", "=7 f4", "=7 f6"].contains(&answers[3].to_lowercase().as_str()), "{answers:?}");
    assert_eq!(answers[4..], ["? unknown command", "="]);
}

#[test]
fn analyze_finds_wins_and_exact_scores() {
    let homes = Homes::new();
    let found = homes.json(&["analyze", "renju", "--black", "h8 i8 j8", "--white", "a1 a3 a5", "--time", "20"]);
    assert!(found["forced_win"] == true && ["g8", "k8"].contains(&found["best"].as_str().unwrap()), "{found}");
    assert_eq!(
        homes.json(&["analyze", "reversi", "--black", "a1", "--white", "b1", "--exact"]),
        json!({"best": "c1", "score": 64})
    );
    homes.assert_fails("Ada", &["analyze", "gomoku", "--exact"], 2, "--time");
    homes.assert_fails("Ada", &["play", "dice", "--engine", "x", "--text"], 2, "only Gomoku");
}
