//! Listing puzzles, and solving them by typed lines.

use serde_json::{Value, json};

use crate::support::{Program, visavis};

#[test]
fn a_listed_solution_solves_its_puzzle_and_a_wrong_move_does_not() {
    let data = tempfile::tempdir().unwrap();
    for game in ["reversi", "gomoku", "renju"] {
        let listing = visavis(data.path(), &format!("puzzles {game} --json")).output().unwrap().stdout;
        let puzzles: Vec<Value> =
            listing.split(|byte| *byte == b'\n').filter_map(|it| serde_json::from_slice(it).ok()).collect();
        assert!(puzzles.len() >= 500, "{game}");
        let puzzle = puzzles.iter().find(|puzzle| puzzle["solution"].as_array().unwrap().len() >= 5).unwrap();
        let mut ada = Program::text(data.path(), &format!("puzzle {game} {}", puzzle["number"]));
        ada.type_line("nonsense");
        ada.expect("error");
        let mut position = ada.position.clone();
        let mut ending = Value::Null;
        for mv in puzzle["solution"].as_array().unwrap() {
            if position["your_turn"] == true {
                ada.type_line(mv.as_str().unwrap());
            }
            position = ada.next_of(&["position", "puzzle"]);
            if position["event"] == "puzzle" {
                ending = position.clone();
                break;
            }
        }
        let ending = if ending.is_null() { ada.expect("puzzle") } else { ending };
        assert_eq!((&ending["number"], &ending["solved"]), (&puzzle["number"], &json!(true)));

        let mut ada = Program::text(data.path(), &format!("puzzle {game}"));
        ada.type_line("solution");
        let failed = ada.expect("puzzle");
        assert!(failed["solved"] == false && failed["rating"].as_u64() < ending["rating"].as_u64());
    }
    Program::text(data.path(), "puzzle dice").expect_error("no puzzles");
    Program::text(data.path(), "puzzle renju 0").expect_error("run from 1");
}
