//! A data folder as version 1 wrote it must open whole in every later release.

use std::{fs, path::Path};

use serde_json::{Value, json};
use visavis_cli::{DataDir, HighScores, Settings, Theme};

use crate::Homes;

const FIXTURES: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/fixtures/v1");

pub fn copy(from: &Path, to: &Path) {
    fs::create_dir_all(to).unwrap();
    for entry in fs::read_dir(from).unwrap().map(Result::unwrap) {
        let (from, to) = (entry.path(), to.join(entry.file_name()));
        if from.is_dir() { copy(&from, &to) } else { _ = fs::copy(from, to).unwrap() }
    }
}

fn adas_old_folder() -> Homes {
    let homes = Homes::new();
    copy(&Path::new(FIXTURES).join("data"), &homes.of("Ada"));
    homes
}

#[test]
fn a_match_of_each_game_verifies_and_prints_all_the_fields_that_it_did() {
    let (homes, printed) = (adas_old_folder(), fs::read_to_string(Path::new(FIXTURES).join("printed.jsonl")).unwrap());
    let mut games = Vec::new();
    for then in printed.lines().map(|line| serde_json::from_str::<Value>(line).unwrap()) {
        let path = homes.of("Ada").join("matches").join(then["file"].as_str().unwrap());
        for command in ["show", "verify"] {
            let now = homes.json(&[command, path.to_str().unwrap()]);
            then[command]
                .as_object()
                .unwrap()
                .iter()
                .for_each(|(field, value)| assert_eq!(now.get(field), Some(value), "{field}"));
        }
        games.push(then["show"]["game"].clone());
    }
    assert_eq!(games, ["tictactoe", "gomoku", "renju", "reversi", "dice"]);
}

#[test]
fn the_settings_and_the_high_scores_are_read() {
    let data = adas_old_folder();
    let data = DataDir::open(Some(data.of("Ada"))).unwrap();
    let (Settings { name, relays, stun, preferences, .. }, scores) =
        (Settings::load(&data).unwrap(), HighScores::load(&data));
    assert_eq!((name.unwrap().as_str(), relays[0].port, stun), ("Ada", 5555, Some(Vec::new())));
    assert_eq!((preferences.theme, preferences.scale, preferences.overlay_port), (Theme::Light, 125, 6000));
    assert_eq!((scores.trouble, scores.list.len(), scores.list[0].name.as_str()), (None, 1, "Ada"));
}

#[test]
fn an_unfinished_match_goes_on_with_its_key() {
    let homes = adas_old_folder();
    let mut ada = homes.start("Ada", "resume");
    assert_eq!(ada.expect("position")["board"], json!(["x..", ".o.", "..."]));
    ada.type_line("b1");
    ada.expect("position");
    assert_eq!(ada.expect("position")["board"], json!(["xxo", ".o.", "..."]));
}
