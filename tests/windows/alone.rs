//! One window, by itself or against a terminal.

use serde_json::json;

use crate::{
    Person,
    support::{Program, expect_same_position},
    window::Display,
};

#[test]
fn clicks_find_the_corners_at_every_scale_and_nothing_beside_the_board() {
    for (scale, width, height) in [("1", 1280, 720), ("1.5", 1920, 1080), ("2", 2560, 1440)] {
        let (display, data) = (Display::new(width, height), tempfile::tempdir().unwrap());
        let program =
            display.open(display.command(data.path(), "play gomoku --name Ada").env("WINIT_X11_SCALE_FACTOR", scale));
        let mut person = Person { program, display, data };
        person.expect("position");
        assert_eq!(person.display.find("frame")[2..], [width as f32, height as f32]);
        for corner in ["a15", "o15", "a1", "o1"] {
            for beside in [-3.0, 18.0] {
                person.display.click_at(person.display.on_board(15, beside, 9.0));
            }
            person.click_point(corner);
            person.expect("position");
        }
        let board = &person.program.position["board"];
        assert_eq!((&board[0], &board[14]), (&json!("x.............o"), &json!("x.............o")));
        assert_eq!(person.program.position["legal"].as_array().unwrap().len(), 221);
        person.assert_drawn(&person.board());
    }
}

#[test]
fn a_window_admits_a_terminal_continues_after_a_crash_and_replays_the_game() {
    let mut ada = Person::new("host gomoku --first me --name Ada");
    let (address, meis_data) = (ada.program.expect_text("invite", "address"), tempfile::tempdir().unwrap());
    let mut mei = Program::text(meis_data.path(), &format!("join {address} --name Mei"));
    ada.display.click("knock-admit");
    expect_same_position(&mut ada.program, &mut mei);
    ada.click_point("h8");
    expect_same_position(&mut ada.program, &mut mei);
    let one_stone = ada.board();

    ada.program.child.kill().and_then(|()| ada.program.child.wait()).unwrap();
    mei.type_line("h9");
    mei.expect("position");
    ada.program = ada.display.open(&mut ada.display.command(ada.data.path(), "--name Ada"));
    ada.display.click("home-continue");
    // These windows listen on any free port, so the host has a new address.
    mei.type_line(&format!("join {}", ada.program.expect_text("invite", "invite")));
    ada.expect("position");
    assert_eq!(ada.expect("position")["hash"], mei.position["hash"]);
    // No input has woken the window since the move came.
    crate::window::wait_for("the stone", || (ada.seen_in(7, 6, 15) == 'o').then_some(()));

    ada.display.xdotool("key Left");
    ada.assert_drawn(&one_stone);
    ada.display.click("back-to-present leave continue-later");
    while mei.expect("link")["cause"] != "put-aside" {}
    ada.display.find("home-continue");
    ada.display.click("home-history history-replay");
    ada.assert_drawn(&ada.board());
    ada.display.click("step-first");
    ada.assert_drawn(&vec![vec!['.'; 15]; 15]);
    ada.display.xdotool("key Right");
    ada.assert_drawn(&one_stone);
}

#[test]
fn without_a_graphics_driver_the_terminal_is_suggested() {
    let (display, data) = (Display::new(1280, 720), tempfile::tempdir().unwrap());
    let mut command = display.command(data.path(), "");
    let output =
        command.env("WGPU_BACKEND", "vulkan").env("VK_ICD_FILENAMES", data.path().join("none.json")).output().unwrap();
    let error = String::from_utf8(output.stderr).unwrap();
    assert!(
        output.status.code() == Some(1) && error.contains("graphics driver") && error.contains("--text"),
        "{error}"
    );
}

#[test]
fn a_clicked_link_joins_and_a_broken_one_is_explained_in_the_window() {
    let data = tempfile::tempdir().unwrap();
    let mut ada = Program::text(data.path(), "host reversi --name Ada --bind 127.0.0.1:0");
    let invite = ada.expect_text("invite", "invite");
    Person::new(&format!("open {} --name Mei", &invite[..30])).read("cut off");
    let mut mei = Person::new(&format!("open {invite} --name Mei"));
    mei.read("Ada invites you");
    mei.display.click("preview-join");
    expect_same_position(&mut ada, &mut mei.program);
}

#[test]
fn another_game_starts_while_the_last_is_still_being_left_over_a_dead_link() {
    let data = tempfile::tempdir().unwrap();
    let mut ada = Program::text(data.path(), "host reversi --clock 5+0 --name Ada --bind 127.0.0.1:0");
    let mut mei = Person::new(&format!("join {} --name Mei", ada.expect_text("invite", "invite")));
    expect_same_position(&mut ada, &mut mei.program);
    mei.display.click("leave");
    mei.read("leaving aborts it");
    drop(ada);
    mei.display.click("leave-and-abort home-local setup-start");
    assert_eq!(mei.expect("started")["route"], json!(null));
    mei.display.find("cells");
}
