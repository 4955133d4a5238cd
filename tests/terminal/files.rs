//! Showing and converting other programs' files.

use std::fs;

use serde_json::Value;

use crate::Homes;

#[test]
fn a_saved_match_converts_to_each_format_and_keeps_its_position_and_result() {
    let homes = Homes::new();
    let mut ada = homes.start("Ada", "play gomoku --first me");
    for line in ["h8", "i9", "j10", "resign"] {
        ada.expect("position");
        ada.type_line(line);
    }
    ada.expect("ended");
    let mut saved = fs::read_dir(homes.of("Ada").join("matches")).unwrap().map(|entry| entry.unwrap().path());
    let saved = saved.find(|path| path.extension().unwrap() == "visavis").unwrap();
    let original = homes.json(&["show", saved.to_str().unwrap()]);
    for name in ["game.txt", "game.SGF", "game.psq"] {
        let out = homes.of(name);
        assert_eq!(homes.run("Ada", &["convert", saved.to_str().unwrap(), out.to_str().unwrap()]).0, 0);
        let shown = homes.json(&["show", out.to_str().unwrap()]);
        assert_eq!(shown["board"], original["board"], "{name}");
        assert!(name.ends_with("psq") || shown["result"] == original["result"], "{name}: {shown}");
    }
    let sgf = homes.of("game.SGF");
    homes.assert_fails("Ada", &["convert", sgf.to_str().unwrap(), sgf.to_str().unwrap()], 2, "the file itself");
    assert!(homes.run("Ada", &["show", sgf.to_str().unwrap()]).1.contains("Ada (Black, x)"));
    homes.assert_fails("Ada", &["convert", saved.to_str().unwrap(), "game.doc"], 2, ".sgf");
}

#[test]
fn a_bad_game_is_named_and_stops_a_conversion_but_not_the_other_games() {
    let homes = Homes::new();
    let (path, out) = (homes.of("three.sgf"), homes.of("three.ggf"));
    fs::write(&path, "(;GM[2];B[f5])(;GM[2];B[f5];W[a1];B[c3])(;GM[2];B[d3])").unwrap();
    let (status, output, error) = homes.run("Ada", &["show", path.to_str().unwrap(), "--json"]);
    let lines: Vec<Value> = output.lines().map(|line| serde_json::from_str(line).unwrap()).collect();
    assert_eq!(lines.iter().map(|line| line["error"].is_string()).collect::<Vec<_>>(), [false, true, false]);
    assert!(status == 1 && error.contains("game 2: move 2"), "{error}");
    homes.assert_fails("Ada", &["convert", path.to_str().unwrap(), out.to_str().unwrap()], 1, "game 2: move 2");
    assert!(!out.exists());
}

#[test]
fn a_game_that_ends_in_an_illegal_move_is_shown_and_converted_with_a_warning() {
    let homes = Homes::new();
    let (path, out) = (homes.of("lost.sgf"), homes.of("lost.txt"));
    fs::write(&path, "(;GM[2];B[f5];W[a1])").unwrap();
    let (status, output, _) = homes.run("Ada", &["show", path.to_str().unwrap(), "--json"]);
    let shown: Value = serde_json::from_str(&output).unwrap();
    assert!(status == 0 && shown["illegal_move"].as_str().unwrap().starts_with("move 2"), "{output}");
    let (status, _, error) = homes.run("Ada", &["convert", path.to_str().unwrap(), out.to_str().unwrap()]);
    assert!(status == 0 && error.contains("game 1 stops before illegal move 2"), "{error}");
    assert_eq!(fs::read_to_string(out).unwrap(), "f5\n");
}

#[test]
fn what_is_left_out_or_assumed_is_told_once_in_words_and_for_each_game_in_json() {
    let homes = Homes::new();
    let (path, out) = (homes.of("two.sgf"), homes.of("two.txt"));
    fs::write(&path, "(;GM[4];B[hh]C[Usual])(;GM[4];B[hh]XY[aa])").unwrap();
    let (status, output, _) = homes.run("Ada", &["show", path.to_str().unwrap(), "--json"]);
    let lines: Vec<Value> = output.lines().map(|line| serde_json::from_str(line).unwrap()).collect();
    assert_eq!((status, &lines[1]["notes"][1]), (0, &Value::from("these fields are left out: XY")));
    let (status, _, error) = homes.run("Ada", &["convert", path.to_str().unwrap(), out.to_str().unwrap()]);
    let told = ["game 1 and 1 more: no known rule", "game 2: these fields", "leaves out the variations and comments"];
    assert!(status == 0 && error.lines().count() == 3 && told.iter().all(|note| error.contains(note)), "{error}");
}
