//! Reloads, kills, hidden and frozen tabs, and bad links.

use std::time::{Duration, Instant};

use serde_json::json;

use crate::{
    Club, Home, RELAY,
    browser::{Browser, PHONE},
    link, play_to_the_end,
};

#[test]
fn a_reload_a_closed_tab_a_new_address_and_a_killed_host_lose_nothing() {
    let Some(home) = Home::new() else { return };
    let (mut ada, invite) = home.host("reversi --first me");
    let mut mei = Browser::guest_of(&mut ada, &invite, &home.meis);
    ada.type_line("f5");
    mei.play("f6");
    mei.reload();
    mei.find("#cell-f6.white");
    wait_for_board(&mut ada, 5, ".....o..");

    let closed = mei.new_tab();
    mei.close_tab(closed);
    ada.type_line("e6");
    mei.go(link(&invite, "web"));
    mei.play("f4");
    wait_for_board(&mut ada, 3, "...ooo..");

    home.meis.run("ip addr flush dev eth; ip addr add 192.168.1.77/24 dev eth");
    ada.type_line("e3");
    mei.find("#cell-e3.black");

    drop(ada);
    mei.read("#absence", "Waiting for Ada");
    mei.inspect("absence");
    mei.play("c5");
    let mut ada = home.adas.play("Ada", "resume");
    assert_eq!(ada.expect("started")["carrier"], "websocket");
    wait_for_board(&mut ada, 4, "..oooo..");
}

pub fn wait_for_board(ada: &mut crate::Program, row: usize, wanted: &str) {
    while ada.position["board"][row] != wanted {
        ada.expect("position");
    }
}

#[test]
fn a_game_goes_on_after_a_reload_and_a_killed_relay() {
    let Some(mut club) = Club::new(RELAY) else { return };
    let (mut ada, invite) = club.host("tictactoe --first me --clock 5+0");
    let mut mei = Browser::guest_of(&mut ada, &invite, &club.meis);
    let ended = play_to_the_end(&mut ada, &mut mei, |mei| {
        mei.reload();
        mei.await_turn();
        club.server.kill_server();
        mei.read("#absence", "Reconnecting to the relay");
        club.server.start_relay(RELAY);
    });
    assert_eq!(ended["reason"], "line");
    mei.read("#result", "You lose");
}

#[test]
fn the_newer_of_two_tabs_plays_and_the_other_says_so() {
    let Some(home) = Home::new() else { return };
    let (mut ada, invite) = home.host("tictactoe --first me");
    let mut mei = Browser::guest_of(&mut ada, &invite, &home.meis);
    ada.type_line("a1");
    mei.await_turn();
    let first = mei.new_tab();
    mei.go(link(&invite, "web"));
    mei.play("b2");
    let second = mei.switch_to(first);
    mei.read("#remark", "open in another tab");
    mei.inspect("other-tab");
    wait_for_board(&mut ada, 1, ".o.");
    ada.type_line("a2");
    mei.press("continue-0");
    mei.play("c2");
    wait_for_board(&mut ada, 1, "xoo");
    mei.switch_to(second);
    mei.read("#remark", "open in another tab");
}

/// The storage is the last word, even between tabs that cannot tell each other.
#[test]
fn a_move_whose_number_is_taken_in_the_storage_is_never_sent() {
    let Some(home) = Home::new() else { return };
    let (mut ada, invite) = home.host("tictactoe --first me");
    let mut mei = Browser::guest_of(&mut ada, &invite, &home.meis);
    ada.type_line("a1");
    ada.expect("position");
    mei.await_turn();
    mei.evaluate(
        "new Promise(done => indexedDB.open('visavis').onsuccess = ({ target }) => {
            const writing = target.result.transaction('pieces', 'readwrite');
            writing.objectStore('pieces').openCursor(null, 'prev').onsuccess = ({ target: { result: last } }) =>
                writing.objectStore('pieces').add(new Uint8Array(), [last.key[0], last.key[1] + last.value.length]);
            writing.oncomplete = done;
        })",
    );
    mei.press("cell-b2");
    mei.read("#remark", "open in another tab");
    assert_eq!(ada.expect("link")["state"], "lost");
    assert_eq!(ada.position["board"][1], "...");
}

#[test]
fn a_tab_that_is_hidden_for_two_minutes_keeps_its_link_and_its_clock() {
    let Some(home) = Home::new() else { return };
    let (mut ada, invite) = home.host("gomoku --first me --clock 5+0");
    let throttling = "--enable-features=IntensiveWakeUpThrottling:grace_period_seconds/5";
    let mut mei = Browser::start(&home.meis, PHONE, throttling);
    mei.join(&invite, "Mei");
    ada.type_line("h8");
    mei.play("h9");
    mei.find("#far.to-move");
    wait_for_board(&mut ada, 6, ".......o.......");
    ada.type_line("i8");
    mei.await_turn();
    let game = mei.new_tab();
    mei.call("Page.bringToFront", json!({}));
    let front = std::mem::replace(&mut mei.tab, game.clone());
    mei.wait_until("document.hidden");
    mei.tab = front;

    // What is waited for is Mei's clock, as Ada sees it.
    let deadline = Instant::now() + Duration::from_secs(200);
    while Instant::now() < deadline {
        ada.type_line("board");
        let board = ada.next_of(&["board", "link"]);
        assert_eq!(board["event"], "board", "{board}");
        if board["clocks_ms"][1].as_u64().unwrap() <= 178_000 {
            break;
        }
        std::thread::sleep(Duration::from_millis(500));
    }
    mei.switch_to(game);
    mei.read("#near .clock", "2:5");
    mei.play("i9");
    let position = ada.next_of(&["position", "link", "ended"]);
    assert!((160_000..=179_000).contains(&position["clocks_ms"][1].as_u64().unwrap()), "{position}");
}

/// A phone freezes the tab of whoever switches apps. Its worker stops too, so the link goes silent.
#[test]
fn a_frozen_tab_catches_up_when_it_wakes() {
    let Some(home) = Home::new() else { return };
    let (mut ada, invite) = home.host("tictactoe --first me");
    let mut mei = Browser::guest_of(&mut ada, &invite, &home.meis);
    ada.type_line("a1");
    mei.play("b2");
    wait_for_board(&mut ada, 1, ".o.");
    mei.call("Page.setWebLifecycleState", json!({ "state": "frozen" }));
    while ada.expect("link")["state"] != "lost" {}
    ada.type_line("a2\nsay still there?");
    wait_for_board(&mut ada, 1, "xo.");

    mei.call("Page.setWebLifecycleState", json!({ "state": "active" }));
    // Freezing has hidden it too.
    mei.call("Emulation.setFocusEmulationEnabled", json!({ "enabled": true }));
    mei.read("#chat", "still there?");
    mei.play("c2");
    wait_for_board(&mut ada, 1, "xoo");
    assert_eq!(mei.errors, [""; 0]);
}

#[test]
fn a_game_goes_on_from_the_back_forward_cache() {
    let Some(home) = Home::new() else { return };
    let (mut ada, invite) = home.host("tictactoe --first me");
    let mut mei = Browser::guest_of(&mut ada, &invite, &home.meis);
    let mut elsewhere = home.meis.play("Sam", "host --web --unlisted");
    elsewhere.expect("invite");
    ada.type_line("a1");
    mei.play("b2");
    wait_for_board(&mut ada, 1, ".o.");
    mei.evaluate("addEventListener('pageshow', event => sessionStorage.wasCached = event.persisted)");
    mei.go("http://192.168.1.50:5556/nothing");
    mei.read("body", "no such page");
    while ada.expect("link")["state"] != "lost" {}
    ada.type_line("a2");

    mei.evaluate("history.back()");
    mei.find("#cell-a2.black");
    assert_eq!(mei.evaluate("sessionStorage.wasCached"), "true");
    mei.play("c2");
    wait_for_board(&mut ada, 1, "xoo");
}

#[test]
fn bad_links_and_poor_browsers_are_told_what_is_wrong() {
    let Some(home) = Home::new() else { return };
    let (ada, invite) = home.host("tictactoe");
    let foreign = home.meis.play("Sam", "host --web --unlisted").expect("invite");
    let web = link(&invite, "web");
    let fragment = |link: &str| link.split_once('#').unwrap().1.to_owned();
    let mut mei = Browser::start(&home.meis, PHONE, "");
    // Without the host's name and the game at its end, which a link can lose and still work.
    let bare = web.parse::<visavis_protocol::WebLink>().unwrap().to_string();
    for (link, complaint) in [
        (bare[..bare.len() - 9].to_owned(), "cut off"),
        (format!("{}zzzz", &bare[..bare.len() - 4]), "mistyped"),
        (web.replace(&fragment(web), &fragment(link(&foreign, "web"))), "Somebody else is hosting"),
    ] {
        mei.go(&link);
        mei.read("#remark", complaint);
    }
    mei.inspect("foreign");

    mei.go(web);
    mei.fill("name", "Mei");
    drop(ada);
    mei.press("join-play");
    mei.read("#remark", "The host does not answer");
    let (_ada, _) = home.host("tictactoe");
    mei.press("page-retry");
    mei.read("#remark", "not for the game that is hosted there now");

    mei.call("Page.addScriptToEvaluateOnNewDocument", json!({ "source": "delete window.WebAssembly" }));
    mei.reload();
    mei.find("#too-old:not([hidden])");
}

#[test]
fn a_browser_that_stores_nothing_says_so_and_still_plays() {
    let Some(home) = Home::new() else { return };
    let (mut ada, invite) = home.host("tictactoe --first me");
    let mut mei = Browser::start(&home.meis, PHONE, "");
    mei.call("Storage.overrideQuotaForOrigin", json!({ "origin": "http://192.168.1.12:5556", "quotaSize": 1 }));
    mei.go(link(&invite, "web"));
    mei.read("#no-storage", "stores nothing");
    mei.inspect("no-storage");
    mei.fill("name", "Mei");
    mei.press("join-play");
    ada.expect("position");
    assert_eq!(play_to_the_end(&mut ada, &mut mei, |_| {})["reason"], "line");
}
