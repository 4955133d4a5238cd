//! At the board: premoves, offers, the end of a game, and what a screen reader gets.

use serde_json::json;

use crate::{
    Person,
    support::{Program, expect_same_position},
    window::{Display, wait_for},
};

#[test]
fn a_premove_is_played_when_it_is_due_unless_it_is_taken_or_switched_off() {
    let (mut ada, mut mei) = Person::against_terminal("gomoku");
    ada.click_point("h8");
    expect_same_position(&mut ada.program, &mut mei);
    ada.read("text H8");
    ada.click_point("i8");
    ada.display.find("premove");
    mei.type_line("a1");
    mei.expect("position");
    assert_eq!(mei.expect("position")["board"][7], ".......xx......");

    ada.read("text I8");
    ada.click_point("j8");
    ada.display.find("premove");
    mei.type_line("j8");
    ada.read("text J8");
    ada.await_gone("premove");
    ada.click_point("g8");
    mei.expect("position");
    assert_eq!(mei.expect("position")["board"][7], "......xxxo.....");

    ada.display.click("settings premoves back");
    ada.click_point("f8");
    ada.program.expect_error("turn");
}

#[test]
fn offers_can_be_withdrawn_and_leave_a_line_in_a_chat_that_stays_put_and_outlasts_a_restart() {
    let (mut ada, mut mei) = Person::against_terminal("reversi");
    mei.type_line("say Good luck");
    ada.read("Good luck");
    let chat = ada.display.find("chat-field");
    ada.display.click("draw");
    mei.expect("offer");
    ada.display.click("withdraw");
    assert_eq!(mei.expect("answer")["answer"], "lapsed");
    mei.type_line("draw");
    let (offer, button) = (ada.display.find("notice-draw"), ada.display.find("draw"));
    assert!((0.0..20.0).contains(&(button[1] - offer[1] - offer[3])) && ada.display.find("chat-field") == chat);
    mei.type_line("retract");
    ada.await_gone("notice-draw");

    let chat_file = || {
        std::fs::read_dir(ada.data.path().join("matches"))
            .unwrap()
            .flatten()
            .any(|file| file.path().extension().unwrap_or_default() == "chat")
    };
    wait_for("the chat to be saved", || chat_file().then_some(()));
    ada.restart("resume --name Ada");
    ada.read("Good luck");
}

#[test]
fn an_opening_calls_nobody_black_until_the_choice_and_has_a_button_for_each() {
    let (ada, mut mei) = Person::against_terminal("gomoku --opening swap2");
    assert!(!ada.read("Your move").contains("Black"));
    ada.display.click("resign resign-confirm");
    mei.expect("ended");
    mei.type_line("rematch");
    ada.display.click("accept");
    mei.expect("started");
    mei.type_line("h8\nh9\ni8");
    ada.display.find("take-black");
    ada.display.click("add-two");
    ada.read("Place a white stone, and then a black one");
    ada.display.click("cancel take-white");
    assert!(ada.read("Ada takes White").contains("Your move · White"));
}

#[test]
fn reversi_is_counted_out_and_the_result_stands_beside_the_board() {
    let mut ada = Person::new("play reversi --name Ada --first me");
    for point in "e6 f4 e3 f6 g5 d6 e7 f5 c5".split(' ') {
        ada.expect("position");
        ada.click_point(point);
    }
    let [result, cells] = ["notice-result", "cells"].map(|name| ada.display.find(name));
    assert!(result[0] > cells[0] + cells[2]);
    ada.read("text 12\n");
    assert!(ada.display.probe("rematch").and(ada.display.probe("review")).is_some());
    ada.await_gone("confetti");
    ada.click_point("a1");
    wait_for("the numbers to go", || (!ada.read("Ada wins").contains("text 12\n")).then_some(()));

    let file = ada.data.path().join("game.gif");
    ada.display.click("save format-gif save-field");
    ada.keys("ctrl+a");
    ada.display.paste(file.to_str().unwrap());
    ada.read("game.gif");
    ada.keys("Return");
    let bytes = wait_for("the animation", || std::fs::read(&file).ok());
    if let Some(folder) = std::env::var_os("VISAVIS_SHOTS") {
        std::fs::write(std::path::Path::new(&folder).join("game.gif"), &bytes).unwrap();
    }
    let frames: Vec<_> = gif::Decoder::new(&bytes[..]).unwrap().into_iter().map(Result::unwrap).collect();
    assert_eq!(frames.iter().filter(|frame| frame.delay > 10).count(), 10, "the start and nine moves");
    assert!(frames.len() > 40 && frames.iter().skip(1).filter(|frame| frame.width > 20).count() > 36);
    assert!(frames[0].width > 400 && frames[2].width < 300, "only what changes is stored");
}

#[test]
fn a_sheet_made_with_hints_is_marked_and_a_new_game_asks_first() {
    let mut ada = Person::new("play dice --solo --name Ada");
    ada.expect("position");
    ada.read("4 alike: 40");
    for _ in 0..3 {
        ada.display.click("dice-roll");
        ada.expect("position");
    }
    ada.display.click("hint new-game cancel hint");
    ada.read("Hint:");
    wait_for("the focus on a row", || ada.display.read_probe("").contains("focused-row-").then_some(()));
    let probe = ada.display.read_probe("");
    let row = probe.split("focused-row-").nth(1).unwrap().split(|c: char| !c.is_ascii_lowercase()).next().unwrap();
    ada.keys("Return");
    ada.confirm_striking(row);
    while ada.expect("position")["result"].is_null() {
        let legal = ada.program.position["legal"].as_array().unwrap();
        match legal.iter().find_map(|mv| mv.as_str()?.strip_prefix("score ")) {
            Some(row) => {
                ada.display.click(&format!("row-{row}"));
                ada.confirm_striking(row);
            }
            None => ada.display.click("dice-roll"),
        }
    }
    ada.display.click("high-scores");
    ada.read("Ada (with hints)");
}

#[test]
fn a_picture_starts_its_game_and_the_window_keeps_its_size() {
    let mut ada = Person::new("--name Ada");
    ada.display.click("play-reversi");
    assert_eq!(ada.expect("started")["opponent"], "Pip");
    assert_eq!(ada.expect("position")["game"], json!("reversi"));
    ada.display.xdotool("search --name vis$ windowsize 900 640");
    wait_for("the size to be saved", || ada.data.path().join("window.bin").exists().then_some(()));
    ada.restart("--name Ada");
    assert_eq!(ada.display.find("frame")[2..], [900.0, 640.0]);
}

#[test]
fn the_accessibility_tree_has_the_board_the_moves_and_the_controls() {
    let (display, data) = (Display::new(1280, 720), tempfile::tempdir().unwrap());
    let mut command = display.command(data.path(), "host reversi --first opponent --name Ada");
    let mut ada = display.open(command.env("VISAVIS_PROBE_TREE", "1"));
    let mut mei =
        Program::text(&data.path().join("mei"), &format!("join {} --name Mei", ada.expect("invite")["invite"]));
    mei.expect("position");
    mei.type_line("f5");
    let tree =
        wait_for("the move", || Some(display.read_probe("-tree")).filter(|tree| tree.contains("Mei: F5. Your move")));
    let cells: Vec<&str> = tree.lines().filter_map(|line| line.strip_prefix("GridCell ")).collect();
    assert_eq!((cells.len(), tree.matches("\nRow ").count()), (64, 8));
    assert_eq!(cells[34..38], ["C5", "D5, Black", "E5, Black", "F5, Black, the last move"]);
    assert_eq!(cells[27..30], ["D4, White", "E4, Black", "F4, a possible move"]);
    for expected in
        ["Grid Board, 8 by 8", "Button 1, Black, F5", "Button Resign", "TextInput Say something…", "Label Mei"]
    {
        assert!(tree.lines().any(|line| line == expected), "no {expected} in {tree}");
    }
    display.xdotool("key Return Up");
    wait_for("the cursor", || display.read_probe("-tree").contains("Status F4, a possible move").then_some(()));
}

#[test]
fn a_phrase_is_sent_with_one_click_and_shows_on_the_card_for_a_while() {
    let (ada, mut mei) = Person::against_terminal("reversi");
    ada.display.click("phrase-well-played");
    assert_eq!(mei.expect_text("chat", "text"), "Well played!");
    mei.type_line("say 😄");
    for id in ["emote-mine", "emote-theirs"] {
        ada.display.find(id);
    }
    ada.display.shoot("phrases");
    for id in ["emote-mine", "emote-theirs"] {
        ada.await_gone(id);
    }

    ada.display.xdotool("search --name vis$ windowsize 800 600");
    ada.display.click("chat phrases");
    ada.display.find("phrase-oops");
    ada.display.shoot("phrases-small");
    ada.display.click("phrase-oops");
    while mei.expect_text("chat", "text") != "Oops!" {}
}
