//! A relay's linkable pages on a small phone.

use serde_json::json;

use crate::{
    CLUB, Club, RELAY,
    browser::{Browser, PHONE},
    next_move,
    support::Program,
};

/// Names each number that has been broken across lines.
const BROKEN_NUMBERS: &str = r"(() => {
    const texts = document.createTreeWalker(document.querySelector('main'), NodeFilter.SHOW_TEXT), broken = [];
    while (texts.nextNode()) {
        for (const { 0: number, index } of texts.currentNode.data.matchAll(/\d[\d.?–-]*/g)) {
            const range = new Range();
            range.setStart(texts.currentNode, index);
            range.setEnd(texts.currentNode, index + number.length);
            if (range.getClientRects().length > 1) broken.push(number);
        }
    }
    return broken;
})()";

/// Both make a few moves, and the first resigns unless those have ended the game.
fn play_briefly(players: &mut [Program; 2]) {
    for player in players.iter_mut() {
        player.expect("started");
        player.expect("position");
    }
    for _ in 0..8 {
        let Some(mover) = players.iter_mut().find(|player| player.position["your_turn"] == true) else { break };
        let mv = next_move(&mover.position);
        mover.type_line(&mv);
        for player in players.iter_mut() {
            player.expect("position");
        }
    }
    if players[0].position["result"].is_null() {
        players[0].type_line("resign");
    }
    for player in players {
        player.expect("ended");
    }
}

#[test]
fn every_kind_of_page_fits_with_the_widest_names() {
    let names = ["W", "M"].map(|letter| letter.repeat(24));
    let Some(club) = Club::new(&format!("{RELAY} --name {}", names[0])) else { return };
    let mut players = [(&club.adas, &names[0]), (&club.meis, &names[1])].map(|(node, name)| {
        let mut player = node.play(name, "lobby --relay 11.0.0.2");
        player.type_line("register\nopen sesame");
        while player.expect("done")["what"] != "register" {}
        player
    });
    for game in ["tictactoe", "tictactoe", "reversi", "gomoku", "dice"] {
        for player in &mut players {
            player.type_line(&format!("seek {game} --clock 5+0 --rated"));
        }
        play_briefly(&mut players);
        for player in &mut players {
            player.type_line("leave");
            while player.expect("place")["state"] != "lobby" {}
        }
    }
    players[0].type_line("tournament round-robin tictactoe --clock 5+0 --pause 1");
    for player in &mut players {
        player.type_line("enter 1");
        while player.expect("done")["what"] != "enter" {}
    }
    players[0].type_line("begin 1");
    play_briefly(&mut players);

    let mut phone = Browser::start(&club.meis, PHONE, "");
    let profile = format!("{CLUB}/player/{}", names[0]);
    phone.go(&profile);
    phone.read("main", "Latest games");
    phone.wait_until("[...document.fonts].some(font => font.status === 'loaded')");
    let games = phone.evaluate("[...document.querySelectorAll('a[href*=\"/game/\"]')].map(link => link.href)");
    let games: Vec<String> = serde_json::from_value(games).unwrap();
    assert!(games.len() >= 5, "{games:?}");
    let others = [format!("{CLUB}/top/tictactoe"), format!("{CLUB}/tournament/1"), profile];
    for (number, link) in others.iter().chain(&games).enumerate() {
        phone.go(link);
        phone.wait_until(&format!("location.href === '{link}' && document.readyState === 'complete'"));
        phone.read("main", &names[1]);
        phone.inspect(&format!("linkable{number}"));
        assert_eq!(phone.evaluate("innerWidth"), PHONE.0, "{link}");
        for check in [include_str!("fits.js"), BROKEN_NUMBERS] {
            assert_eq!(phone.evaluate(check), json!([]), "{link}");
        }
    }
}
