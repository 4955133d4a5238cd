//! The computer opponents, other programs as opponents, and ours as theirs.

#[cfg(unix)]
use std::fs;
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
        ("sh -c 'read x; echo OK'", "stopped running", "aborted"),
        ("sh -c 'echo no data/eval.dat >&2'", "cannot be started: no data/eval.dat", "aborted"),
        ("sh -c 'echo OK; echo 99,99; exec cat'", "not a legal move", "resigned"),
        ("sh -c 'echo ERROR too large; exec cat'", "too large", "aborted"),
        ("sh -c 'while read x; do :; done'", "has not answered", "aborted"),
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

/// Writes `engines/brain`, which notes what it is told in `heard` in its working folder.
#[cfg(unix)]
fn scripted(homes: &Homes, before: &str, cases: &str) -> std::path::PathBuf {
    use std::os::unix::fs::PermissionsExt;

    let folder = homes.of("engines");
    let script = format!(
        "#!/bin/sh\n{before}\nwhile read -r line; do\nline=$(echo \"$line\" | tr -d '\\r'); echo \"$line\" >>heard\n\
         case $line in {cases} esac\ndone\n"
    );
    fs::create_dir_all(&folder).unwrap();
    fs::write(folder.join("brain"), script).unwrap();
    fs::set_permissions(folder.join("brain"), fs::Permissions::from_mode(0o755)).unwrap();
    folder
}

#[cfg(unix)]
fn exchange(player: &mut Program, mv: &str) -> Value {
    player.type_line(mv);
    player.expect("position");
    player.expect("position")
}

#[cfg(unix)]
#[test]
fn an_engine_is_told_to_play_its_suggestion_and_to_forget_after_a_takeback() {
    for (restart, then) in [("OK", "RESTART BOARD"), ("UNKNOWN", "RESTART START BOARD")] {
        let homes = Homes::new();
        let cases = format!(
            "START*) echo OK;; RESTART) echo {restart};; TURN*|DONE) n=$((n + 1)); echo SUGGEST $n,0;; PLAY*) echo $n,0;;"
        );
        let folder = scripted(&homes, "", &cases);
        let mut ada = against(&homes, "gomoku --first me", folder.join("brain").to_str().unwrap());
        ada.expect("position");
        assert!(exchange(&mut ada, "h8")["board"][0].as_str().unwrap().starts_with(".o."));
        ada.type_line("undo");
        ada.expect("position");
        assert_eq!(exchange(&mut ada, "h9")["your_turn"], true);
        let heard = fs::read_to_string(folder.join("heard")).unwrap();
        let words =
            heard.split_whitespace().filter(|word| ["START", "RESTART", "TURN", "PLAY", "BOARD"].contains(word));
        let words: Vec<&str> = words.skip_while(|word| *word == "START").collect();
        assert_eq!(words.join(" "), format!("TURN PLAY {then} PLAY"));
    }
}

#[cfg(unix)]
#[test]
fn an_engine_runs_in_its_own_folder_with_a_main_time_and_its_last_words_are_shown() {
    let homes = Homes::new();
    let before = "cat eval.dat \"$1\" \"${2#--book=}\" >/dev/null || exit";
    let cases = "'play black e6') echo out of memory >&2; exit;; genmove*) echo = f6;; *) echo =;;";
    let folder = scripted(&homes, before, cases);
    for file in [folder.join("eval.dat"), homes.of("my.book")] {
        fs::write(file, "").unwrap();
    }
    let start = |args: &str| {
        let mut command = visavis(&homes.of("Ada"), &format!("{args} --text"));
        let engine: &[&str] =
            if args == "resume" { &[] } else { &["--engine", "engines/brain my.book --book=./my.book"] };
        Program::start(command.current_dir(folder.parent().unwrap()).args(engine))
    };
    let mut ada = start("play reversi --first me --name Ada");
    ada.expect("position");
    assert_eq!(exchange(&mut ada, "f5")["board"][5], ".....o..");
    assert!(fs::read_to_string(folder.join("heard")).unwrap().contains("time_settings 45 0 0\ntime_left white 45 0\n"));
    drop(ada);

    // Without its data it does not start, and that wins nothing.
    fs::rename(folder.join("eval.dat"), folder.join("moved")).unwrap();
    start("resume").expect_error("eval.dat");
    fs::rename(folder.join("moved"), folder.join("eval.dat")).unwrap();
    let mut ada = start("resume");
    assert_eq!(ada.expect("position")["result"], Value::Null);
    ada.type_line("e6");
    ada.expect_error("stopped running: out of memory");
    assert_eq!(ada.expect("ended")["reason"], "resigned");
}

#[cfg(unix)]
#[test]
fn under_piskvork_s_name_the_program_is_an_engine() {
    let homes = Homes::new();
    std::os::unix::fs::symlink(BINARY, homes.of("pbrain-visavis")).unwrap();
    let mut ada = against(&homes, "gomoku --first opponent", homes.of("pbrain-visavis").to_str().unwrap());
    ada.expect("position");
    assert_eq!(ada.expect("position")["your_turn"], true);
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
