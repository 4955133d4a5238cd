//! The list of saved matches.

use std::fs;

use crate::{Person, support::Program};

#[test]
fn games_are_filtered_counted_verified_on_opening_and_deleted_after_a_question() {
    let ada = Person::new("--name Ada");
    for game in ["reversi --bot 1", "reversi --bot 1", "gomoku --bot 3", "tictactoe --opponent Zoë"] {
        let mut player = Program::text(ada.data.path(), &format!("play {game} --first me --name Ada"));
        player.expect("position");
        player.type_line("resign");
        player.expect("ended");
    }
    ada.display.click("home-history");
    ada.read("4 of 4 games");
    for (control, expected) in [
        ("history-won", "0 of 4"),
        ("history-lost", "3 of 4"),
        ("game-gomoku", "1 of 4"),
        ("game-gomoku history-lost", "4 of 4"),
    ] {
        ada.display.click(control);
        ada.read(expected);
    }
    ada.display.click("history-opponents");
    assert!(ada.read("0 won · 0 drawn · 2 lost").contains("0 won · 0 drawn · 1 lost"));
    ada.display.click("record-2");
    ada.read("2 of 4");
    ada.display.click("history-opponent history-search");
    ada.keys("Z o");
    assert!(ada.read("1 of 4").contains("Zoë wins"));

    let files = || fs::read_dir(ada.data.path().join("matches")).unwrap().map(|file| file.unwrap().path());
    let record = files().find(|path| path.to_str().unwrap().ends_with("-local.visavis")).unwrap();
    let mut bytes = fs::read(&record).unwrap();
    bytes[40] ^= 1;
    fs::write(&record, bytes).unwrap();
    ada.display.click("history-replay");
    ada.read("damaged");

    ada.display.click("history-delete cancel");
    assert_eq!(files().count(), 8);
    ada.display.click("history-delete delete-confirm");
    ada.read("0 of 3");
    assert_eq!(files().count(), 6);
}
