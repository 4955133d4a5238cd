//! A browser and a host on one network.

use serde_json::json;

use crate::{
    Home,
    browser::{Browser, DESKTOP, PHONE},
    link, play_every_game,
    window::{Display, wait_for},
};

#[test]
fn every_game_is_played_to_its_end_by_taps() {
    let Some(home) = Home::new() else { return };
    let (mut ada, invite) = home.host("tictactoe --first me");
    assert!(link(&invite, "web").starts_with("http://192.168.1.12:5556/#join/"), "{invite}");
    let mut mei = Browser::start(&home.meis, PHONE, "");
    mei.go(link(&invite, "web"));
    mei.read("h1", "Ada invites you");
    mei.read("#terms", "No clock");
    assert_eq!(mei.evaluate("isSecureContext"), false);
    mei.inspect_at_both_sizes("invite");
    mei.press("join-play");
    mei.read("#remark", "Type a name");
    mei.fill("name", "Mei");
    mei.press("join-play");
    let started = ada.expect("started");
    assert_eq!(
        (&started["opponent"], &started["route"], &started["carrier"]),
        (&json!("Mei"), &json!("direct"), &json!("websocket"))
    );
    ada.expect("position");
    play_every_game(ada, &mut mei, &home.meis, true);
}

#[test]
fn offers_chat_and_spectators_with_names_as_text() {
    const NAME: &str = "<img/src=x><b>Mei";
    let Some(home) = Home::new() else { return };
    let (mut ada, invite) = home.host("gomoku --first me --clock 5+3");
    let mut mei = Browser::start(&home.meis, PHONE, "");
    mei.join(&invite, NAME);
    ada.expect("position");
    ada.type_line("h8\nsay <script>x()</script> & \"more\"");
    mei.play("i9");
    mei.read("#chat-lines", "<script>x()</script> & \"more\"");
    mei.say("你好 🎲");
    assert_eq!(ada.expect("chat")["text"], "你好 🎲");
    mei.wait_until("document.querySelector('#chat-field').value === ''");
    assert!(!mei.has("#app img, #app script, .who b"));

    mei.press("take-back");
    ada.expect("offer");
    ada.type_line("accept");
    mei.find("#cell-i9:not(.white)");
    mei.play("i8");
    ada.expect("position");
    ada.expect("position");
    ada.type_line("draw");
    mei.find("#offer-draw");
    mei.inspect_at_both_sizes("offer");
    mei.press("decline-draw");
    assert_eq!(ada.expect("answer")["answer"], "declined");

    // The invite is used, and still good for watching.
    let mut sam = Browser::start(&home.meis, DESKTOP, "");
    sam.go(link(&invite, "web"));
    sam.read("#used", "has been used");
    sam.inspect("used");
    sam.go(link(&invite, "web_watch"));
    sam.wait_until("document.querySelector('#accept') !== null && document.querySelector('#used') === null");
    sam.fill("name", "Sam");
    sam.press("join-watch");
    sam.find("#cell-i8.white");
    sam.say("What a game");
    sam.press("cell-a1");
    sam.read("#remark", "You are watching");
    mei.read("#chat", "1 watching");
    sam.reload();
    sam.find("#cell-h8.black");
    sam.inspect("watching");

    mei.press("resign");
    mei.inspect("resign");
    mei.press("resign-confirm");
    assert_eq!(ada.expect("ended")["reason"], "resigned");
    sam.read("#result", "Ada wins");
    mei.read("#chat-lines", "What a game");
    mei.press("other-game game-reversi start");
    assert!(ada.expect_text("offer", "setup").starts_with("reversi"));
}

#[test]
fn the_keyboard_plays_and_a_screen_reader_hears() {
    let Some(home) = Home::new() else { return };
    let (mut ada, invite) = home.host("reversi --first me");
    let mut mei = Browser::start(&home.meis, DESKTOP, "");
    mei.go(link(&invite, "web"));
    mei.find("#name");
    let tab_to = |mei: &mut Browser, selector: &str| {
        wait_for(selector, || {
            mei.key("Tab");
            mei.has(&format!("{selector}:focus")).then_some(())
        });
    };
    tab_to(&mut mei, "#name");
    mei.call("Input.insertText", json!({ "text": "Mei" }));
    mei.key("Enter");
    ada.expect("position");
    ada.type_line("f5");
    ada.expect("position");
    mei.read("#spoken", "Ada: F5. Your move");
    mei.find("#cell-f5[aria-label='F5, Black, the last move']");
    mei.find("#cell-f6[aria-label='F6, a possible move']");
    tab_to(&mut mei, ".cell");
    for key in ["ArrowRight", "ArrowDown", "Enter"] {
        mei.key(key);
    }
    assert_eq!(ada.expect("position")["board"][5], ".....o..");
    mei.key("Home");
    mei.find("#back-to-present");
    mei.key("End");

    tab_to(&mut mei, "#rules");
    mei.key("Enter");
    mei.read("#dialog-rules", "must turn at least one disc");
    mei.inspect_at_both_sizes("rules");
    mei.key("Escape");
    mei.press("settings theme-light language-de");
    mei.read("#dialog-title", "Einstellungen");
    mei.inspect_at_both_sizes("settings");
    mei.press("close");
    mei.reload();
    mei.find("html[lang=de][data-theme=light] #cell-f6.white");
    mei.inspect_at_both_sizes("german");
    // The language last, since it moves the buttons.
    mei.press("settings theme-dark language-zh-cn");
    mei.find("html[lang=zh-CN]");
    mei.press("close");
    mei.find("html[lang=zh-CN][data-theme=dark]");
    mei.inspect("chinese");
}

#[test]
fn the_window_s_qr_code_leads_to_its_game() {
    let Some(home) = Home::new() else { return };
    let display = Display::new(1280, 720);
    let command = display.unbound_command(home.adas.folder.path(), "--name Ada");
    let mut ada = display.open(&mut home.adas.enter(&command));
    display.click("home-host setup-invite where-near");
    let invite = ada.expect("invite");
    let [left, top, side, _] = display.find("qr");
    let scanned = wait_for("the code", || {
        let pixel = |x: u32, y: u32| image::Rgb(display.pixel((left + x as f32, top + y as f32)));
        image::RgbImage::from_fn(side as u32, side as u32, pixel).save(home.meis.folder.path().join("qr.png")).unwrap();
        Some(home.meis.run("zbarimg --quiet --raw --nodbus qr.png || true")).filter(|text| !text.is_empty())
    });
    assert_eq!(scanned.trim(), invite["web"]);
    display.click("invite-copy");
    wait_for("the link", || display.copied().filter(|copied| *copied == invite["web"]));
    let mut mei = Browser::guest_of(&mut ada, &invite, &home.meis);
    mei.read("#far", "Ada");
}

#[test]
fn the_computer_is_fetched_only_when_it_is_asked_for() {
    let Some(home) = Home::new() else { return };
    let (_ada, _) = home.host("tictactoe");
    let mut mei = Browser::start(&home.meis, PHONE, "");
    mei.go("http://192.168.1.12:5556/");
    mei.find("#no-link");
    assert!(!mei.read("body", "").contains("Ada"));
    mei.inspect_at_both_sizes("start");
    let workers = |mei: &mut Browser| mei.call("Target.getTargets", json!({})).to_string();
    assert!(!workers(&mut mei).contains("thinker.js"));
    for (game, mv) in [("game-reversi level-5", "f5"), ("game-renju level-2", "h8"), ("game-dice level-4", "roll")] {
        mei.press(&format!("home-computer {game} setup-more first-me"));
        mei.inspect_at_both_sizes("setup");
        mei.press("start");
        mei.play(mv);
        if mv == "roll" {
            mei.press("die-2");
            mei.find("#die-2[aria-pressed=true]");
            mei.play("score aces");
        }
        mei.find("#game[data-turn=true]:not([data-plies='1'], [data-plies='0'])");
        let plies = mei.plies();
        mei.reload();
        mei.await_turn();
        assert_eq!(mei.plies(), plies);
        assert!(mv != "f5" || mei.has(".cell.white"));
        mei.press("leave continue-later");
    }
    mei.press("home-history");
    mei.read("#stored-2", "Reversi against SovaUnfinished");
}

#[test]
fn premoves_second_thoughts_a_kept_chat_and_the_end_of_a_game() {
    let Some(home) = Home::new() else { return };
    let (mut ada, invite) = home.host("reversi --first me");
    let mut mei = Browser::guest_of(&mut ada, &invite, &home.meis);
    mei.say("Good luck");
    mei.press("draw");
    ada.expect("offer");
    mei.press("withdraw");
    assert_eq!(ada.expect("answer")["answer"], "lapsed");
    mei.read("#answer", "no longer on offer");
    mei.reload();
    assert!(mei.read("#chat-lines", "Good luck").contains("You have offered Ada a draw."));

    for (adas, meis) in [("e6", "f4"), ("e3", "f6"), ("g5", "d6"), ("e7", "f5")] {
        mei.press(&format!("cell-{meis}"));
        mei.find(&format!("#cell-{meis}.premove"));
        ada.type_line(adas);
        mei.find(&format!("#cell-{meis}.white"));
        while ada.expect("position")["your_turn"] == false {}
    }
    mei.read("#ply-7", "8 F5");
    ada.type_line("c5");
    mei.read("#result", "You lose");
    assert_eq!(mei.evaluate("document.querySelectorAll('#board b').length"), 13);
    mei.inspect_at_both_sizes("lost");
    mei.press("rematch");
    ada.expect("offer");
    mei.press("withdraw");
    assert_eq!(ada.expect("answer")["answer"], "lapsed");
    mei.inspect_at_both_sizes("after");

    mei.press("settings move-dots close rematch");
    ada.expect("offer");
    ada.type_line("accept");
    mei.find("#cell-f5.legal:not(.dotted) .flips circle");
}

#[test]
fn the_page_follows_the_board_that_a_window_shares() {
    let Some(home) = Home::new() else { return };
    let display = Display::new(1280, 720);
    let command =
        display.unbound_command(home.adas.folder.path(), "host tictactoe --first opponent --unlisted --name Ada");
    let mut ada = display.open(&mut home.adas.enter(&command));
    let invite = ada.expect("invite");
    let mut mei = Browser::guest_of(&mut ada, &invite, &home.meis);
    mei.play("b2");
    display.find("ply-0");
    display.click("resign resign-confirm review shared-start");
    mei.press("shared-join");
    display.read("You and Mei share this board");
    display.click_at(display.on_board(3, 0.5, 0.5));
    mei.find("#cell-a1.white");
    mei.press("cell-c3");
    display.read("Trying C3, at move 3");
    let (x, y) = display.on_board(3, 2.5, 0.5);
    display.xdotool(&format!("mousemove {x} {y} click 3"));
    mei.find("#board .mark circle");
    mei.inspect_at_both_sizes("shared");
}
