//! The analysis board: its tree, its editor, and sharing it.

use std::fs;

use crate::{Person, support::expect_same_position, window::wait_for};

const REVERSI: &str = "(;GM[2]PB[Noor]PW[Lin];B[f5](;W[d6];B[c3];W[d3])(;W[f4]C[The parallel opening]))";

fn analyzing(record: &str) -> Person {
    let ada = Person::new("--name Ada");
    ada.display.click("home-history open-title");
    ada.display.paste(record);
    ada.display.find("review-done");
    ada
}

#[test]
fn variations_are_kept_while_stepping_and_leaving_and_are_saved() {
    let ada = analyzing(REVERSI);
    ada.read("Move 4 of 4");
    ada.display.click("tried-5");
    ada.read("The parallel opening");
    ada.display.click("ply-0");
    ada.read("Move 1 of 4");
    ada.keys("f 6 Return");
    ada.read("Trying F6, at move 2");
    ada.click_cell(8, 4, 5);
    ada.read("Trying E6, at move 3");
    for (steps, expected) in [("key Left Left Left", "Move 0 of 4"), ("key Right Right Right", "Trying E6")] {
        ada.display.xdotool(steps);
        ada.read(expected);
    }
    // winit takes a made-up wheel button for a notch both when it is pressed and when it is released.
    for (steps, expected) in [("click 4", "Move 1 of 4"), ("mousedown 5", "Trying F6"), ("mouseup 5", "Trying E6")] {
        ada.display.xdotool(steps);
        ada.read(expected);
    }
    ada.display.click("tried-5 delete-tried");
    ada.await_gone("tried-5");
    ada.display.click("comment-write comment-field");
    ada.keys("h m");
    ada.display.click("comment-done");
    ada.read("text hm");

    ada.display.click("back close");
    ada.await_gone("save-field");
    ada.display.click("back review-1 save-title save-field");
    let path = ada.data.path().join("tree.sgf");
    ada.keys("ctrl+a");
    ada.display.paste(path.to_str().unwrap());
    ada.read("tree.sgf");
    ada.display.click("save-go");
    ada.read("Saved.");
    let saved = fs::read_to_string(path).unwrap().replace('\n', "");
    assert!(saved.ends_with(";B[f5]C[hm](;W[d6];B[c3];W[d3])(;W[f6];B[e6]))"), "{saved}");
    assert_eq!(fs::read_dir(ada.data.path().join("reviews")).unwrap().count(), 1);
}

#[test]
fn a_file_s_games_are_stepped_through_and_counted_under_any_symmetry() {
    let ada = Person::new("--name Ada");
    ada.display.click("home-history open-title");
    ada.display.paste("(;GM[2];B[f5];W[d6];B[c3];W[d3];B[c4])(;GM[2]PB[Lin];B[c4];W[e3];B[f4])(;GM[2];B[d3];W[c3])");
    ada.display.click("review-1");
    ada.read("text Tiger");
    ada.display.click("ply-0");
    ada.display.find("played-f6");
    ada.display.shoot("explorer");
    ada.display.click("played-d6 played-c5");
    ada.read("Trying C5, at move 3");
    ada.display.click("database-next");
    ada.read("text Lin");
    ada.display.click("back");
    ada.display.find("review-3");
}

#[test]
fn a_position_is_set_up_or_pasted_and_then_analyzed_and_played_on() {
    let ada = Person::new("--name Ada");
    ada.display.click("home-history editor-title game-gomoku");
    for column in [6, 7, 8, 0] {
        ada.click_cell(15, column, 7);
    }
    ada.display.click("editor-erase");
    ada.click_cell(15, 0, 7);
    ada.display.click("brush-white");
    ada.keys("a 1 Return");
    ada.display.click("editor-copy");
    let copied = wait_for("the position", || ada.display.copied());
    assert!(copied.contains("[BlackStones \"g8 h8 i8\"]\n[WhiteStones \"a1\"]\n[ToMove \"black\"]"), "{copied}");
    ada.display.click("editor-analyze");
    ada.display.find("threat");
    // Three numbered stones win. Each number is among the coordinates too.
    let shown = ada.read("A Wins");
    assert_eq!(["text 3", "text 4"].map(|number| shown.lines().filter(|line| *line == number).count()), [2, 1]);

    ada.display.click("play-on level-5");
    ada.click_cell(15, 9, 7);
    assert!(!ada.read("at move 2").contains("Best moves"));

    ada.display.click("back");
    ada.display.paste("nonsense");
    ada.display.find("warning");
    // Either corner wins all 64: two scores on the board, and two in the list.
    ada.display.paste(&format!("-O{}O- X;", "X".repeat(60)));
    ada.await_gone("warning");
    ada.display.click("editor-analyze");
    ada.display.find("solved");
    assert_eq!(ada.read("solved").lines().filter(|line| *line == "text +64").count(), 4);
}

#[test]
fn friends_at_a_relay_share_one_board_and_see_chat_and_offers_beside_it() {
    let relay = crate::relay::start();
    let mut ada = Person::new(&format!("seek tictactoe --name Ada --relay {}", relay.address));
    let mut mei = Person::new(&format!("seek tictactoe --name Mei --relay {}", relay.address));
    for point in ["a1", "a2", "b1", "b2", "c1"] {
        expect_same_position(&mut ada.program, &mut mei.program);
        if ada.program.position["your_turn"] == true { &ada } else { &mei }.click_point(point);
    }
    ada.display.click("review ply-1 shared-start");
    ada.read("Mei is not at this board");
    mei.display.click("shared-join");
    mei.read("Move 2 of 5");
    ada.read("You and Mei share this board");
    mei.click_point("c3");
    ada.read("Trying C3, at move 3");
    ada.display.click("step-first");
    mei.read("Move 0 of 5");
    let (x, y) = ada.display.on_board(3, 1.5, 1.5);
    ada.display.xdotool(&format!("mousemove {x} {y} click 3"));
    mei.display.find("mark");

    mei.display.click("chat-field");
    mei.keys("o h Return");
    ada.read("text oh");
    mei.display.click("back");
    ada.read("Mei is not at this board");
    mei.display.click("rematch");
    ada.display.find("notice-rematch");
    mei.display.click("withdraw");
    ada.read("Another game is no longer on offer.");
    mei.display.click("rematch");
    ada.display.click("accept");
    ada.display.find("resign");
}
