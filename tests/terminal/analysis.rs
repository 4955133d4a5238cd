//! `analyze --lines`, `review`, and the players in `show`.

use std::fs;

use serde_json::{Value, json};

use crate::{Homes, support::visavis};

fn run(homes: &Homes, args: &str, last: &str) -> (bool, Vec<Value>) {
    let output = visavis(&homes.of("Ada"), &format!("--json {args}")).arg(last).output().unwrap();
    let lines =
        String::from_utf8(output.stdout).unwrap().lines().map(|line| serde_json::from_str(line).unwrap()).collect();
    (output.status.success(), lines)
}

#[test]
fn lines_come_best_first_and_are_legal() {
    let homes = Homes::new();
    let analyze = |args: &str, moves| run(&homes, &format!("analyze {args}"), &format!("--moves={moves}")).1.remove(0);
    let exact = analyze("tictactoe --exact --lines all", "a1 a2 b1 b2");
    let lines = exact["lines"].as_array().unwrap();
    let signs: Vec<i64> = lines.iter().map(|line| line["score"].as_i64().unwrap().signum()).collect();
    assert_eq!((&exact["best"], &lines[0]["line"], &lines[1]["move"]), (&json!("c1"), &json!(["c1"]), &json!("c2")));
    assert_eq!(signs, [1, 0, -1, -1, -1]);

    for (game, moves) in [("reversi", "f5 d6 c3"), ("renju", "h8 h9 i7")] {
        let found = analyze(&format!("{game} --time 0.3 --lines 2"), moves);
        assert_eq!((found["lines"].as_array().unwrap().len(), &found["lines"][0]["move"]), (2, &found["best"]));
        for line in found["lines"].as_array().unwrap() {
            let expected: Vec<&str> = line["line"].as_array().unwrap().iter().filter_map(Value::as_str).collect();
            assert_eq!(expected[0], line["move"]);
            assert!(run(&homes, &format!("show {game}"), &format!("--moves={moves} {}", expected.join(" "))).0);
        }
    }
    assert_eq!(analyze("tictactoe", "a1").get("lines"), None);
    assert!(!run(&homes, "analyze reversi --lines", "0").0);
}

#[test]
fn a_review_names_the_same_mistakes_on_every_run_and_passes_over_a_bad_game() {
    let homes = Homes::new();
    let file = homes.of("games.txt");
    let games = "[Game \"tictactoe\"]\n[Black \"Ada\"]\na1 b2 b1 c1 c3 a3\n[Game \"reversi\"]\nf5 a1 d6\n\
                 [Game \"reversi\"]\ne6 f4 e3 f6 g5 d6 e7 f5 c5\n[Game \"gomoku\"]\nh8 a1 i8 a3 j8 a5 k8";
    fs::write(&file, games).unwrap();
    let (is_whole, lines) = run(&homes, "review", file.to_str().unwrap());
    assert!(!is_whole && lines[1]["error"].is_string());
    let verdicts: Vec<&Value> =
        lines[0]["moves"].as_array().unwrap().iter().filter(|mv| !mv["verdict"].is_null()).collect();
    let blunder = json!({
        "move": "c3", "best": "a3", "verdict": "blunder", "loss": 0.5, "exact": true,
        "reason": "misses-block", "why": "It does not block A3, where O completes a row.",
    });
    assert_eq!(verdicts, [&blunder]);
    assert_eq!((&lines[0]["accuracy"], &lines[0]["players"]), (&json!([4, 100]), &json!(["Ada", null])));
    assert_eq!(lines[2]["moves"][7]["verdict"], "blunder");
    assert!(lines[2]["moves"][7]["loss"].as_u64() > Some(50) && lines[2]["moves"][7]["why"].is_string());
    assert_eq!(lines, run(&homes, "review", file.to_str().unwrap()).1);
    assert_eq!(run(&homes, "show", file.to_str().unwrap()).1[0]["players"], json!(["Ada", null]));
}
