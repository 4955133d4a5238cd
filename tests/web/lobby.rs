//! Browsers at a relay.

use serde_json::json;

use crate::{
    CLUB, Club, RELAY,
    browser::{Browser, DESKTOP, PHONE},
    link, play_every_game,
    world::Node,
};

pub fn enter(node: &Node, size: (u32, u32), name: &str) -> Browser {
    let mut browser = Browser::start(node, size, "");
    browser.go(CLUB);
    browser.fill("name", name);
    browser.press("page-enter");
    browser.find("#lobby");
    browser
}

/// The one who begins wins a game of TicTacToe.
pub fn play_each_other<'a>(one: &'a mut Browser, other: &'a mut Browser) -> [&'a mut Browser; 2] {
    one.find("#game[data-plies='0']");
    let players = if one.has("#game[data-turn=true]") { [one, other] } else { [other, one] };
    for (number, mv) in ["a1", "b1", "a2", "b2", "a3"].into_iter().enumerate() {
        players[number % 2].play(mv);
    }
    players[0].read("#result", "You win");
    players[1].read("#result", "Three in a row");
    players
}

#[test]
fn every_game_is_played_to_its_end_by_taps() {
    let Some(club) = Club::new(RELAY) else { return };
    let (mut ada, invite) = club.host("tictactoe --first me");
    assert!(link(&invite, "web").starts_with("http://11.0.0.2:8080/#join/"), "{invite}");
    assert_eq!(invite["web_reach"], "relay");
    let mut mei = Browser::guest_of(&mut ada, &invite, &club.meis);
    mei.find("#far .signal[title^='relay · WebSocket']");
    assert!(!mei.read("#far", "Ada").contains("WebSocket"));
    play_every_game(ada, &mut mei, &club.meis, false);
}

#[test]
fn two_browsers_register_and_meet_by_quick_match_table_and_challenge() {
    let Some(club) = Club::new(RELAY) else { return };
    let mut ada = enter(&club.adas, DESKTOP, "Ada");
    let mut mei = enter(&club.meis, PHONE, "Mei");
    mei.say("Anyone?");
    ada.read("#chat-lines", "Anyone?");
    for player in [&mut ada, &mut mei] {
        player.press("account");
        player.fill("new", "open sesame");
        player.fill("repeat", "open sesame");
        player.inspect("register");
        player.press("account-submit");
        player.wait_until("document.querySelector('dialog') === null");
        player.press("lobby-seek game-tictactoe setup-rated start");
    }
    let [winner, loser] = play_each_other(&mut ada, &mut mei);
    winner.read("#rating", "1662");
    winner.press("rematch");
    loser.press("accept-rematch");
    play_each_other(winner, loser);
    ada.press("leave");
    mei.press("go-lobby");

    ada.press("lobby-open game-tictactoe start");
    mei.read("#tables", "TicTacToe · Ada");
    mei.inspect_at_both_sizes("lobby");
    mei.press_on("[id^=table-sit]");
    mei.press("table-ready");
    ada.read("#own-table", "ready to play");
    ada.inspect("table");
    ada.press("table-ready");
    play_each_other(&mut ada, &mut mei);
    for player in [&mut ada, &mut mei] {
        player.press("leave table-stand");
    }

    ada.press_on(".person:not(.mine)");
    ada.inspect("player");
    ada.press("player-challenge game-tictactoe start");
    mei.read("#challenge", ") challenges you");
    mei.inspect("challenge");
    mei.press("accept-challenge");
    play_each_other(&mut ada, &mut mei);

    let mut elsewhere = enter(&club.meis, PHONE, "Mei");
    elsewhere.press("account-open");
    elsewhere.fill("password", "open barley");
    elsewhere.key("Enter");
    elsewhere.read("dialog #remark", "password is wrong");
    elsewhere.fill("password", "open sesame");
    elsewhere.key("Enter");
    elsewhere.wait_until("document.querySelector('#account').textContent === 'Mei'");
}

#[test]
fn a_browser_invites_the_program_and_its_room_outlasts_a_reload() {
    let Some(club) = Club::new(RELAY) else { return };
    let mut mei = enter(&club.meis, PHONE, "Mei");
    mei.press("home-host game-reversi setup-more first-me start");
    let link = mei.read("#invite-link", "http://11.0.0.2:8080/#join/");
    mei.inspect_at_both_sizes("waiting");
    mei.reload();
    mei.read("#invite-link", &link);
    let mut ada = club.adas.play("Ada", &format!("join {link}"));
    let started = ada.expect("started");
    assert_eq!((&started["opponent"], &started["carrier"]), (&json!("Mei"), &json!("quic")));
    ada.expect("position");
    mei.play("f5");
    assert_eq!(ada.expect("position")["your_turn"], true);

    mei.press("leave continue-later");
    assert_eq!(ada.expect("link")["cause"], "put-aside");
    ada.type_line("f6");
    mei.press("games-return");
    mei.find("#cell-f6.white");
}

#[test]
fn a_browser_that_hosts_can_remove_a_spectator() {
    let Some(club) = Club::new(RELAY) else { return };
    let mut mei = enter(&club.meis, PHONE, "Mei");
    mei.press("home-host game-reversi setup-more first-me start");
    let link = mei.read("#invite-link", "#join/");
    let mut ada = club.adas.play("Ada", &format!("join {link}"));
    ada.expect("position");
    mei.press("spectators");
    let link = mei.read("#watch-link", "#watch/");
    let mut sam = club.adas.play("Sam", &format!("watch {link}"));
    sam.expect("position");
    mei.read("dialog", "Sam");
    mei.inspect_at_both_sizes("spectators");
    mei.press("spectator-remove-0");
    sam.expect_error("removed");
    mei.wait_until("document.querySelector('#spectator-remove-0') === null");
}

#[test]
fn a_club_s_password_is_asked_for_once() {
    let Some(mut club) = Club::new(RELAY) else { return };
    club.server.kill_server();
    club.server.run("echo 'open sesame' > password");
    club.server.start_relay(&format!("{RELAY} --password-file password"));
    let mut mei = Browser::start(&club.meis, PHONE, "");
    mei.go(CLUB);
    mei.find("#enter");
    mei.inspect_at_both_sizes("relay-start");
    mei.fill("name", "Mei");
    mei.key("Enter");
    mei.fill("password", "open barley");
    mei.key("Enter");
    mei.read("#remark", "password is wrong");
    mei.inspect("club");
    mei.fill("password", "open sesame");
    mei.key("Enter");
    mei.find("#lobby");
    mei.reload();
    mei.find("#lobby");
}

#[test]
fn a_reload_during_a_lobby_game_comes_back_to_the_board_with_the_lobby_behind_it() {
    let Some(club) = Club::new(RELAY) else { return };
    let mut ada = enter(&club.adas, DESKTOP, "Ada");
    let mut mei = enter(&club.meis, PHONE, "Mei");
    ada.press("lobby-open game-tictactoe start");
    mei.press_on("[id^=table-sit]");
    for player in [&mut mei, &mut ada] {
        player.press("table-ready");
    }
    mei.find("#game[data-plies='0']");
    mei.reload();
    play_each_other(&mut ada, &mut mei);
    ada.press("leave");
    mei.press("go-lobby");
    mei.read("#own-table", "Ada");
}
