//! The review, the analysis board and hints, which the page fetches only when they are asked for.

use serde_json::json;

use crate::{
    Home,
    browser::{Browser, PHONE, SIDEWAYS},
};

#[test]
fn a_lost_game_is_reviewed_retried_and_found_again_under_my_games() {
    let Some(home) = Home::new() else { return };
    let (mut ada, invite) = home.host("tictactoe --first opponent");
    let mut mei = Browser::guest_of(&mut ada, &invite, &home.meis);
    for (meis, adas) in [("a1", "b2"), ("b1", "c1"), ("c3", "a3")] {
        assert!(!mei.has("#hint, #review"));
        mei.play(meis);
        ada.expect("position");
        ada.type_line(adas);
        ada.expect("position");
    }
    mei.find("#review");
    let has_desk = |mei: &mut Browser| mei.call("Target.getTargets", json!({})).to_string().contains("study.");
    assert!(!has_desk(&mut mei));
    mei.press("review");
    mei.read("#card-summary", "Mei: 1 blunder, 0 mistakes");
    mei.inspect_at_both_sizes("summary");
    mei.press("turning-point");
    mei.read("#card-verdict", "C3 is a blunder");
    mei.find("#lines[data-solved]");
    assert_eq!(mei.evaluate("document.querySelectorAll('.best').length"), 1);
    mei.inspect_at_both_sizes("verdict");

    mei.press("retry-start");
    mei.read("#card-retry", "Mei played C3 here");
    assert!(!mei.has(".best, #lines"));
    mei.press("cell-b3");
    mei.read("#card-retry", "B3 is not good enough");
    mei.press("cell-a3");
    mei.read("#card-retry", "Yes, A3 is good");
    mei.press("practice-stop play-on cell-a2");
    mei.read("#position", "at move 7");

    ada.type_line("rematch");
    mei.press("decline-rematch");
    mei.reload();
    mei.find("#study #turning-point");
    mei.press("back leave home-history history-review-0");
    mei.find("#study #turning-point");
    mei.press("back");
    crate::wait_for("the workers to end", || (!has_desk(&mut mei)).then_some(()));
}

#[test]
fn a_hint_has_a_reason_and_the_opening_a_name() {
    let Some(home) = Home::new() else { return };
    let (_ada, _) = home.host("tictactoe");
    let mut mei = Browser::start(&home.meis, PHONE, "");
    mei.go("http://192.168.1.12:5556/");
    mei.press("home-computer game-reversi level-1 setup-more first-me start");
    mei.play("f5");
    mei.await_turn();
    mei.read("#about", " Opening");
    mei.press("hint");
    assert!(mei.read("#remark", "Hint: ").len() > "Hint: C3.".len());
    mei.find("#board .mark");
    mei.press("resign resign-confirm review");
    mei.read("#position", " Opening");
    mei.find("#study:has([data-reviewed]) .label");
    for size in [SIDEWAYS, PHONE] {
        mei.resize(size);
        mei.shoot("study-reversi");
        assert_eq!(mei.evaluate(include_str!("fits.js")), json!([]), "{size:?}");
    }
}
