//! The club in a browser: seeks, slow games, profiles, linkable pages and making a tournament.

use crate::{
    CLUB, Club, RELAY,
    browser::{Browser, DESKTOP, PHONE},
    lobby::{enter, play_each_other},
};

pub fn register(browser: &mut Browser) {
    browser.press("account");
    browser.fill("new", "open sesame");
    browser.fill("repeat", "open sesame");
    browser.press("account-submit");
    browser.wait_until("document.querySelector('dialog') === null");
}

#[test]
fn a_seek_is_taken_during_a_game_against_the_computer_and_a_slow_game_outlasts_the_tab() {
    let Some(club) = Club::new(RELAY) else { return };
    let mut mei = enter(&club.meis, PHONE, "Mei");
    let mut ada = club.adas.play("Ada", "lobby --relay 11.0.0.2");
    mei.press("lobby-seek game-tictactoe clock-8 start");
    mei.read("#seeking", "3 days a move");
    mei.inspect_at_both_sizes("seeking");
    mei.press("seek-practice level-1");
    mei.play("b2");
    mei.find("#game[data-plies='2']");
    ada.type_line("say anybody?\nseeks");
    let number = ada.expect("seeks")["seeks"][0]["number"].clone();
    mei.press("lobby-chat");
    mei.read("#lobby-chat-lines", "anybody?");
    mei.inspect_at_both_sizes("chat-at-board");
    ada.type_line(&format!("take {number}"));
    mei.read("#far", "Ada");
    if ada.expect("position")["your_turn"] == false {
        mei.play("c3");
        ada.expect("position");
    }
    mei.press("leave");
    mei.find("#lobby");
    mei.go("about:blank");
    ada.type_line("a1");
    ada.expect("position");

    mei.go(CLUB);
    mei.read("#your-move", "Your move against Ada");
    mei.press("lobby-mine");
    mei.inspect_at_both_sizes("my-games");
    mei.press("games-return-0");
    mei.play("b2");
    assert_eq!(ada.expect("position")["your_turn"], true);
    mei.press("leave lobby-seek");
    mei.find("#clock-8[aria-pressed=true]");
}

#[test]
fn a_tournament_is_made_by_clicks_and_its_games_and_players_have_pages() {
    let Some(club) = Club::new(&format!("{RELAY} --name Knights")) else { return };
    let (mut ada, mut mei) = (enter(&club.adas, DESKTOP, "Ada"), enter(&club.meis, PHONE, "Mei"));
    [&mut ada, &mut mei].into_iter().for_each(register);
    mei.press("lobby-tournaments tournament-new game-tictactoe setup-rated start system-round-robin pause-10 tournament-at-time");
    mei.inspect_at_both_sizes("new-tournament");
    mei.fill("tournament-title-field", "Knights’ Cup");
    mei.press("tournament-on-word tournament-create tournament-enter");
    ada.read("#tournament-1", "Knights’ Cup");
    ada.press("lobby-tournaments");
    ada.find("#tournament-new");
    ada.inspect("tournaments");
    ada.press("tournament-enter-1");
    mei.read("#standings", "Ada");
    mei.press("tournament-begin");
    ada.read("#own-tournament", "starts in");
    ada.read("#countdown", "Whoever has not moved by then loses");
    let [winner, loser] = play_each_other(&mut ada, &mut mei);
    winner.read("#own-tournament", "You have won the tournament");
    assert!(!winner.has("#rematch, #new-opponent"));
    loser.press("leave");
    winner.press("leave");

    mei.press("tournament-boards board-decide-1");
    mei.inspect("decide");
    mei.press("score-1");
    mei.read("#board-1", "by the organizer’s decision");
    mei.press("history-replay-1 step-back");
    mei.find("#game[data-plies='5']");
    mei.inspect_at_both_sizes("replay");
    mei.press("leave");
    ada.press_on(".person:not(.mine)");
    ada.read("dialog", "Against them you have won");
    ada.inspect("profile");
    let profile = ada.evaluate("document.querySelector('#player-link').href");
    ada.press("player-games");
    ada.find("#past-0");
    ada.inspect("past-games");
    let game = ada.evaluate("document.querySelector('#past-game-link-0').href");
    let others = ["tournament/1", "top/tictactoe"].map(|path| format!("{CLUB}/{path}"));
    for (number, link) in
        [profile.as_str().unwrap(), game.as_str().unwrap(), &others[0], &others[1]].into_iter().enumerate()
    {
        mei.go(link);
        mei.read("main", "Ada");
        mei.inspect_at_both_sizes(&format!("linked{number}"));
    }
}

#[test]
fn a_tournament_s_rounds_are_numbered_and_its_winner_is_not_news_in_the_next_game() {
    let Some(club) = Club::new(RELAY) else { return };
    let [mut ada, mut sam] =
        [(&club.adas, "Ada"), (&club.meis, "Sam")].map(|(node, name)| node.play(name, "lobby --relay 11.0.0.2"));
    ada.type_line("register\nopen sesame\ntournament round-robin tictactoe --clock 5+0 --pause 1\nenter 1");
    while ada.expect("done")["what"] != "enter" {}
    sam.type_line("enter 1");
    while sam.expect("done")["what"] != "enter" {}
    let mut mei = enter(&club.meis, PHONE, "Mei");
    mei.press("lobby-tournaments tournament-enter-1");
    mei.find("#own-tournament");
    ada.type_line("begin 1");
    let headings = std::thread::scope(|scope| {
        scope.spawn(|| {
            while sam.expect("started")["opponent"] != "Ada" {}
            sam.type_line("resign");
        });
        [(); 2].map(|()| {
            let heading = mei.read("#game[data-own] #about", "Round ");
            mei.press("resign resign-confirm");
            mei.find("#game:not([data-own])");
            heading
        })
    });
    assert!(headings[0] < headings[1], "{headings:?}");
    while ada.expect("tournament")["state"] != "finished" {}

    mei.press("leave lobby-seek game-tictactoe start");
    mei.find("#seeking");
    let take_seek = |player: &mut crate::Program| {
        let number = crate::wait_for("the seek", || {
            player.type_line("seeks");
            player.expect("seeks")["seeks"][0]["number"].as_u64()
        });
        player.type_line(&format!("take {number}"));
    };
    take_seek(&mut ada);
    mei.press("resign resign-confirm");
    mei.find("#rematch");
    assert!(!mei.has("#own-tournament") && mei.has("#go-lobby"));
    mei.inspect_at_both_sizes("lobby-result");
    mei.press("new-opponent");
    take_seek(&mut sam);
    mei.read("#far", "Sam");
}
