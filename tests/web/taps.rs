//! A thumb that taps twice or slips, and a keyboard that must not lose its place.

use serde_json::json;

use crate::{
    Club, Home, RELAY,
    browser::{Browser, DESKTOP, PHONE},
    lobby::enter,
};

impl Browser {
    /// The second tap comes as soon as the first has been shown, on whatever is there by then. It bears the time of a
    /// quick thumb, however slow this computer is.
    fn tap_twice(&mut self, id: &str) {
        let point = self.aim_at(&format!("#{id}"));
        self.evaluate("window.realNow = performance.now; performance.now = (at => () => at)(performance.now())");
        self.tap(point);
        self.settle();
        self.tap(point);
        self.settle();
        self.evaluate("performance.now = window.realNow");
    }
}

#[test]
fn a_second_tap_throws_no_dice_passes_no_turn_and_makes_no_move() {
    let Some(home) = Home::new() else { return };
    let (mut ada, invite) = home.host("dice --first opponent");
    let mut mei = Browser::guest_of(&mut ada, &invite, &home.meis);
    mei.tap_twice("dice-roll");
    assert_eq!(ada.expect("position")["throws_left"], 2);
    // No throw fills both of these.
    mei.press_on("#row-straight.none, #row-grande.none");
    mei.read("#confirm", "Strike out");
    mei.press("cancel-move");
    ada.type_line("resign\nrematch tictactoe --first opponent");
    ada.expect("ended");
    assert_eq!(ada.position["throws_left"], 2);

    mei.tap_twice("accept-rematch");
    mei.find("#game[data-plies='0'][data-turn=true]");
    ada.expect("started");
    ada.type_line("resign\nrematch renju --first me");
    mei.press("accept-rematch");
    ada.expect("started");
    for (adas, meis) in [("h8", "a1"), ("h10", "a3")] {
        ada.type_line(adas);
        mei.play(meis);
        while ada.expect("position")["your_turn"] == false || !ada.position["board"].to_string().contains('o') {}
    }
    ada.type_line("j10");
    mei.await_turn();
    mei.press("cell-f6");
    mei.tap_twice("confirm");
    mei.find("#game[data-plies='6'] #cell-f6.white");
    assert!(!mei.has("#confirm"));
}

#[test]
fn a_second_tap_makes_no_second_account_or_tournament_and_a_refused_line_stays() {
    let Some(club) = Club::new(RELAY) else { return };
    let mut mei = enter(&club.meis, PHONE, "Mei");
    mei.press("account");
    mei.fill("new", "open sesame");
    mei.fill("repeat", "open sesame");
    mei.tap_twice("account-submit");
    mei.wait_until("document.querySelector('#account').textContent === 'Mei' && !document.querySelector('dialog')");
    assert!(!mei.has("#remark, #lobby-remark"));
    mei.press("lobby-tournaments tournament-new start");
    mei.tap_twice("tournament-create");
    mei.find("#tournament-enter");
    mei.press("lobby-tournaments");
    mei.find("#tournament-1");
    assert!(!mei.has("#tournament-2"));

    mei.press("account");
    for (field, text) in [("password", "open sesame"), ("new", "open barley"), ("repeat", "open barley")] {
        mei.fill(field, text);
    }
    mei.press("account-submit");
    mei.read("#calls", "Your password is changed");

    // The relay refuses a message to somebody whom it no longer knows.
    let mut sam = club.adas.play("Sam", "lobby --relay 11.0.0.2");
    mei.press_on(".person:not(.mine)");
    mei.press("player-tell");
    mei.find("#chat-field:focus");
    sam.type_line("quit");
    mei.wait_until("!document.querySelector('.person:not(.mine)')");
    mei.say("Are you there?");
    mei.find("#calls .warning");
    assert_eq!(mei.evaluate("document.querySelector('#chat-field').value"), "Are you there?");
    mei.press("whisper-end chat-send");
    mei.read("#chat-lines", "Are you there?");
    mei.wait_until("document.querySelector('#chat-field').value === ''");
}

#[test]
fn the_keyboard_keeps_a_place_through_throws_offers_and_a_rematch() {
    let Some(home) = Home::new() else { return };
    let (mut ada, invite) = home.host("dice --first opponent");
    let mut mei = Browser::start(&home.meis, DESKTOP, "");
    mei.join(&invite, "Mei");
    for plies in 1..=2 {
        mei.find("#dice-roll:focus");
        mei.key("Enter");
        mei.find(&format!("#game[data-plies='{plies}']"));
    }
    ada.type_line("draw");
    mei.press("decline-draw");
    mei.find("#dice-roll:focus");
    mei.press("resign");
    mei.find("#dialog-resign");
    mei.key("Escape");
    mei.find("#resign:focus");
    ada.type_line("resign");
    mei.find("#rematch:focus");
    ada.type_line("rematch reversi --first opponent");
    mei.press("accept-rematch");
    mei.find(".cell:focus");
    assert_eq!(json!(mei.errors), json!([]));
}
