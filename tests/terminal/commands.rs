//! The commands without a match, and bad command lines.

use serde_json::json;

use crate::Homes;

#[test]
fn show_prints_a_position() {
    let homes = Homes::new();
    let position = homes.json(&["show", "Reversi", "--moves", "F5"]);
    assert_eq!((&position["board"][4], &position["to_move"]), (&json!("...xxx.."), &json!("white")));
    assert_eq!((&position["legal"], &position["result"]), (&json!(["f4", "d6", "f6"]), &json!(null)));
    assert_eq!(position["opening"], json!(null));
    assert_eq!(homes.json(&["show", "reversi", "--moves", "e6f4c3c4d3d6"])["opening"], "Tiger");
    let renju = homes.json(&["show", "renju", "--black", "e6 f6 g7 g8"]);
    assert_eq!(renju["forbidden"], json!({ "g6": "double-three" }));
    let scores = &homes.json(&["show", "dice", "--dice", "9 10 j Q K"])["scores"];
    assert_eq!((&scores["straight"], &scores["kings"], &scores["aces"]), (&json!(20), &json!(5), &json!(0)));
    assert_eq!(homes.json(&["perft", "reversi", "5"]), 1396);
}

#[test]
fn bad_input_is_status_1_and_wrong_usage_status_2() {
    let homes = Homes::new();
    homes.assert_fails("Ada", &["show", "tictactoe", "--moves", "a1 b2 A1"], 1, "move 3 (\"a1\"): that place is taken");
    homes.assert_fails("Ada", &["show", "dice", "--dice", "9 10 J"], 1, "five of");
    homes.assert_fails("Ada", &["verify", "missing.visavis"], 1, "cannot read");
    homes.assert_fails("Ada", &["play", "reversi", "--text", "--name", "  "], 1, "empty");
    homes.assert_fails("Ada", &["resume", "--text"], 1, "no unfinished match");
    homes.assert_fails("Ada", &["show", "reversi", "--size", "9"], 2, "--size is for gomoku");
    homes.assert_fails("Ada", &["play", "gomoku", "--opening", "rif"], 2, "for renju only");
    homes.assert_fails("Ada", &["play", "dice", "--solo", "--clock", "5+3"], 2, "no clock");
}

#[test]
#[cfg_attr(not(target_os = "linux"), ignore = "other systems always have a display")]
fn without_a_display_the_terminal_is_suggested() {
    Homes::new().assert_fails("Ada", &[], 1, "--text");
}

#[test]
fn an_unusable_data_folder_or_key_is_named_and_left_alone() {
    let homes = Homes::new();
    std::fs::write(homes.of("file"), "").unwrap();
    homes.assert_fails("file", &["play", "tictactoe", "--text"], 1, "cannot be written to");

    assert_eq!(homes.run("Ada", &["play", "tictactoe", "--text"]).0, 0);
    let key = homes.of("Ada").join("identity.key");
    #[cfg(unix)]
    assert_eq!(std::os::unix::fs::MetadataExt::mode(&key.metadata().unwrap()) & 0o777, 0o600);
    std::fs::write(&key, "abc").unwrap();
    homes.assert_fails("Ada", &["play", "tictactoe", "--text"], 1, "is damaged");
    assert_eq!(std::fs::read_to_string(key).unwrap(), "abc");
}

#[test]
fn the_version_and_completions_are_printed() {
    let homes = Homes::new();
    assert_eq!(homes.run("Ada", &["--version"]).1.trim(), concat!("visavis ", env!("CARGO_PKG_VERSION")));
    for shell in ["bash", "zsh", "Fish"] {
        assert!(homes.run("Ada", &["completions", shell]).1.contains("spectator-delay"), "{shell}");
    }
}
