//! The computer as an opponent and an adviser, and games going in and out as files.

use std::fs;

use serde_json::json;

use crate::{Person, support::Program, window::wait_for};

#[test]
fn the_computer_is_played_with_a_hint_and_the_review_finds_the_mistake() {
    let mut ada = Person::new("--name Ada");
    ada.display.click("home-computer game-tictactoe level-5 setup-more");
    ada.display.click("first-me setup-start");
    ada.expect("position");
    let answer = |ada: &mut Person| [ada.expect("position"), ada.expect("position")][1]["board"].clone();
    ada.click_point("a1");
    assert_eq!(answer(&mut ada), json!(["x..", ".o.", "..."]));
    ada.click_point("b1");
    assert_eq!(answer(&mut ada), json!(["xxo", ".o.", "..."]));
    ada.display.click("hint");
    ada.read("Hint: A3. It blocks the winning line.");
    ada.click_point("c3");
    assert_eq!(ada.expect("ended")["winner"], "white");

    assert!(!ada.read("You lose").contains("Hint:") && ada.display.probe("cursor").is_none());

    ada.display.click("review");
    ada.display.find("review-done");
    assert_eq!(ada.read("text C3??").matches('?').count(), 2);
    ada.read("Ada: 1 blunder, 0 mistakes, 0 inaccuracies");
    ada.display.shoot("summary");
    ada.display.click("turning-point");
    ada.read("C3 is a blunder");
    ada.display.find("evidence");
    ada.display.click("review-better");
    ada.read("Trying A3, at move 5");

    ada.display.click("retry-start");
    assert!(!ada.read("Ada played C3 here").contains("Best moves"));
    ada.click_point("b3");
    ada.read("B3 is not good enough");
    ada.click_point("a3");
    ada.read("Yes, A3 is good");

    ada.display.click("back other-game level-1 setup-start");
    assert_eq!(ada.expect("started")["opponent"], "Pip");
    ada.display.click("resign resign-confirm leave home-history history-review");
    ada.display.find("review-done");
}

#[test]
fn a_network_game_has_no_hint_and_no_review_until_it_is_over() {
    let mut ada = Person::new("host reversi --first me --name Ada");
    let (invite, data) = (ada.program.expect_text("invite", "invite"), tempfile::tempdir().unwrap());
    let mut mei = Program::text(data.path(), &format!("join {invite} --name Mei"));
    mei.expect("position");
    ada.display.find("resign");
    assert_eq!((ada.display.probe("hint"), ada.display.probe("review")), (None, None));
    mei.type_line("resign");
    ada.display.find("review");
}

#[test]
fn pasted_games_are_searched_and_one_is_saved_as_a_file_and_a_picture() {
    let ada = Person::new("--name Ada");
    ada.display.click("home-history open-title");
    ada.display.paste("(;GM[2]PB[Noor];B[f5];W[a1];B[c3])\n(;GM[2]PB[Lin];B[d3])\n(;GM[2]PB[Émile];B[f5];W[d6])");
    ada.read("Move 2 (");
    ada.display.click("open-search");
    ada.display.xdotool("type MILE");
    ada.read("1 of 3 games");
    ada.display.click("review-3 save-title save-field");
    let path = ada.data.path().join("game.sgf");
    ada.display.xdotool("key ctrl+a");
    ada.display.paste(path.to_str().unwrap());
    ada.read("game.sgf");
    ada.display.click("save-go");
    ada.read("Saved.");
    assert!(fs::read_to_string(&path).unwrap().contains("PB[Émile]"));
    ada.display.click("save-go");
    ada.display.find("save-replace");

    ada.display.click("format-png save-go");
    let picture = wait_for("the picture", || image::open(path.with_extension("png")).ok()).to_rgb8();
    let (board, cells) = (picture.width() as f32, ada.display.find("cells")[2]);
    assert!(picture.width() == picture.height() && (1.0..1.2).contains(&(board / cells)));
    let disc = |column: f32, row: f32| {
        let [x, y] = [column + 0.76, row + 0.26].map(|cell| ((board - cells) / 2.0 + cell * cells / 8.0) as u32);
        picture.get_pixel(x, y).0
    };
    assert!(disc(5.0, 4.0).iter().all(|part| *part < 62) && disc(3.0, 3.0).iter().all(|part| *part > 190));
}
