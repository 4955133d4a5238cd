//! An account's games in more than one browser, and what the next person finds there.

use crate::{
    CLUB, Club, RELAY,
    browser::{Browser, DESKTOP, PHONE},
    club::register,
    lobby::enter,
};

fn log_in(browser: &mut Browser, name: &str) {
    browser.press("account account-log-in");
    browser.fill("name", name);
    browser.fill("password", "open sesame");
    browser.press("account-submit");
    browser.wait_until("document.querySelector('dialog') === null");
}

#[test]
fn a_slow_game_follows_its_account_from_browser_to_browser_and_leaves_with_it() {
    let Some(club) = Club::new(RELAY) else { return };
    let mut laptop = enter(&club.meis, DESKTOP, "Mei");
    register(&mut laptop);
    laptop.go("about:blank");
    let mut ada = club.adas.play("Ada", "lobby --relay 11.0.0.2");
    ada.type_line(
        "register\nopen sesame\ntell Mei a secret\nchallenge Mei tictactoe --days 3 --rated --first opponent",
    );
    ada.expect("done");

    let mut phone = enter(&club.meis, PHONE, "Mei");
    log_in(&mut phone, "Mei");
    phone.read("#slow-challenge-0", "Ada");
    phone.inspect("slow-challenge");
    phone.press("accept-slow-challenge-0");
    phone.play("b2");
    phone.press("leave");
    phone.read("#chat", "a secret");
    phone.press("account account-log-out");
    phone.wait_until("!/a secret|against Ada|My games \\(/.test(document.body.innerText)");
    phone.inspect("logged-out");

    while ada.position["your_turn"] != true {
        ada.expect("position");
    }
    laptop.go(CLUB);
    laptop.find("#lobby-mine");
    ada.type_line("a1\nsay your turn\ndraw\nleave");
    laptop.read("#your-move", "Ada offers a draw");
    laptop.wait_until("document.title.startsWith('Your move')");
    laptop.press("games-return");
    laptop.read("#chat", "your turn");
    laptop.press("decline-draw");
    laptop.play("c3");
    laptop.reload();
    laptop.find("#game[data-plies='3']");
    // A page that is only left can live long enough to take the result as seen.
    drop(laptop);

    ada.type_line("return\nresign");
    ada.expect("rating");
    log_in(&mut phone, "Mei");
    phone.read("#result-0", "Your rating is now 1662");
    phone.inspect("missed-result");
    phone.press("close-result-0");
    phone.wait_until("document.querySelector('#result-0, #unfinished-0') === null");
}

#[test]
fn an_entrant_plays_the_computer_and_is_still_called_to_the_round() {
    let Some(club) = Club::new(RELAY) else { return };
    let mut ada = club.adas.play("Ada", "lobby --relay 11.0.0.2");
    ada.type_line("register\nopen sesame\ntournament round-robin tictactoe --clock 5+0 --pause 1\nenter 1");
    while ada.expect("done")["what"] != "enter" {}
    let mut mei = enter(&club.meis, PHONE, "Mei");
    mei.press("lobby-tournaments tournament-enter-1");
    mei.find("#own-tournament");
    mei.press("home-computer game-tictactoe start");
    mei.find("#game");
    mei.reload();
    mei.find("#game");
    ada.type_line("begin 1");
    mei.read("#far", "Ada");
}
