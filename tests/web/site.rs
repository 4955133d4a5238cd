//! The page as a site: addresses, Back, two tabs, the stored games, and what it asks of the device.

use serde_json::json;

use crate::{
    CLUB, Club, Home, RELAY,
    browser::{Browser, DESKTOP, PHONE},
    link,
    lobby::enter,
    play_to_the_end,
};

impl Browser {
    fn back(&mut self) {
        self.settle();
        self.evaluate("history.back()");
    }

    fn await_screen(&mut self, address: &str, selector: &str) {
        self.wait_until(&format!(
            "location.hash.startsWith('{address}') && (location.hash === '') === ('{address}' === '')"
        ));
        self.find(selector);
    }

    /// It is there before a reload and after it.
    fn assert_lasts(&mut self, address: &str, selector: &str) {
        self.await_screen(address, selector);
        self.reload();
        self.await_screen(address, selector);
    }
}

#[test]
fn back_goes_up_one_screen_and_a_link_always_does_what_it_says() {
    let Some(home) = Home::new() else { return };
    let (mut ada, invite) = home.host("tictactoe --first me");
    let mut mei = Browser::guest_of(&mut ada, &invite, &home.meis);
    mei.assert_lasts("#game/", "#board");
    mei.press("rules");
    mei.find("#dialog-rules");
    mei.back();
    mei.wait_until("!document.querySelector('dialog')");
    mei.press("page-chat");
    mei.find("#game.with-chat");
    mei.back();
    mei.find("#game:not(.with-chat)");
    mei.back();
    mei.press("continue-later");
    mei.await_screen("", "#home");
    mei.go(link(&invite, "web"));
    assert_eq!(play_to_the_end(&mut ada, &mut mei, |_| {})["reason"], "line");
    ada.type_line("rematch");
    mei.press("decline-rematch");
    mei.find("#game:has(#answer) #page-download");
    mei.back();
    mei.await_screen("", "#home");

    mei.press("home-computer game-reversi level-1 start resign resign-confirm leave");
    mei.find("#home:not(:has(#unfinished-0))");
    mei.press("home-history");
    mei.assert_lasts("#games", "#stored-1 #cell-a1, #stored-1 .cell.black");
    assert!(mei.read("#stored-0", "Reversi against Pip").contains("Lost"));
    let today = mei.evaluate("new Date().toLocaleDateString('sv-SE')");
    assert!(mei.read("#stored-1", today.as_str().unwrap()).contains("Lost"));
    mei.inspect_at_both_sizes("my-games");
    mei.press("history-open-1");
    mei.assert_lasts("#games/", "#game[data-plies='5']");
    mei.back();
    mei.press("history-delete-0 history-delete");
    mei.assert_lasts("#games", "#my-games:not(:has(#stored-1)) #stored-0");
    mei.read("#stored-0", "TicTacToe against Ada");
}

#[test]
fn the_lobby_s_screens_have_addresses_and_it_follows_the_player_between_tabs() {
    let Some(club) = Club::new(RELAY) else { return };
    let [mut ada, mut sam] =
        [(&club.adas, "Ada"), (&club.meis, "Sam")].map(|(node, name)| node.play(name, "lobby --relay 11.0.0.2"));
    ada.type_line("register\nopen sesame\ntournament swiss renju --clock 5+3");
    let mut mei = enter(&club.meis, PHONE, "Mei");
    mei.press("lobby-tournaments tournament-open-1");
    mei.assert_lasts("#tournament/1", "#tournament-enter");
    mei.back();
    mei.await_screen("#tournaments", "#tournament-new");
    mei.back();
    mei.await_screen("", "#lobby-tables[aria-pressed=true]");

    mei.read("#people", "Sam");
    ada.type_line("challenge Sam tictactoe --first me");
    sam.expect("offer");
    sam.type_line("accept");
    ada.expect("position");
    ada.type_line("b2");
    mei.press_on("[id^=table-watch]");
    mei.assert_lasts("#watching", "#cell-b2.black");
    sam.type_line("resign");
    mei.press("go-lobby lobby-history history-replay-0");
    mei.assert_lasts("#past/", "#cell-b2.black");
    mei.back();
    mei.await_screen("#past", "#past-0");

    let first = mei.new_tab();
    mei.go(&format!("{CLUB}/#ranking"));
    mei.find("#lobby-ranking[aria-pressed=true]");
    mei.say("From the second");
    mei.read("#chat-lines", "From the second");
    let second = mei.switch_to(first);
    mei.await_screen("#past", "#past-0");
    mei.say("From the first");
    mei.switch_to(second);
    mei.read("#chat-lines", "From the first");
}

#[test]
fn a_room_that_is_full_can_be_watched_by_its_code() {
    let Some(club) = Club::new(RELAY) else { return };
    let (mut ada, invite) = club.host("tictactoe --first me");
    let _sam = club.meis.play("Sam", &format!("join {}", link(&invite, "web")));
    ada.expect("position");
    ada.type_line("b2");
    let mut mei = enter(&club.meis, PHONE, "Mei");
    mei.fill("code", link(&invite, "code"));
    mei.press("join-play watch-instead");
    mei.assert_lasts("#watching", "#cell-b2.black");
}

#[test]
fn a_guest_is_offered_an_account_before_a_slow_game_and_comes_back_to_the_invite() {
    let Some(club) = Club::new(RELAY) else { return };
    let (mut ada, invite) = club.host("tictactoe --days 3");
    let mut mei = Browser::start(&club.meis, PHONE, "");
    mei.go(link(&invite, "web"));
    mei.read("#may-forget", "may forget you");
    mei.inspect("slow-invite");
    mei.fill("name", "Mei");
    mei.press("get-account");
    mei.fill("new", "open sesame");
    mei.fill("repeat", "open sesame");
    mei.press("account-submit");
    mei.find("#doorstep #join-play");
    assert!(!mei.has("#may-forget"));
    mei.press("join-play");
    assert_eq!(ada.expect("started")["opponent"], "Mei");
}

/// Loopback is a secure context, where the browser has these. They are replaced by ones that take notes.
#[test]
fn it_shares_a_link_keeps_the_screen_awake_and_asks_to_keep_its_storage() {
    let Some(club) = Club::new("--listen 127.0.0.1:5555 --web 127.0.0.1:8080") else { return };
    let mut mei = Browser::start(&club.server, PHONE, "");
    let spies = "window.asked = [];
        navigator.share = async ({ url }) => asked.push(url);
        navigator.storage.persist = async () => asked.push('persist');
        navigator.wakeLock.request = async () => (asked.push('awake'), { release: () => asked.push('asleep') })";
    mei.call("Page.addScriptToEvaluateOnNewDocument", json!({ "source": spies }));
    mei.go("http://127.0.0.1:8080");
    mei.fill("name", "Mei");
    mei.press("page-enter home-host start share-invite-link");
    let link = mei.read("#invite-link", "#join/");
    let mut ada = club.server.play("Ada", &format!("join {link}"));
    ada.expect("position");
    mei.find("#board");
    ada.type_line("resign");
    mei.find("#result");
    assert_eq!(mei.evaluate("asked"), json!([link, "awake", "persist", "asleep"]));
}

/// A newer database than the page asks for cannot be opened, as a lost one cannot.
#[test]
fn storage_that_cannot_be_read_is_not_taken_for_empty() {
    let Some(home) = Home::new() else { return };
    let (mut ada, invite) = home.host("tictactoe --first me");
    let mut mei = Browser::start(&home.meis, DESKTOP, "");
    mei.join(&invite, "Mei");
    ada.expect("position");
    mei.press("leave continue-later");
    mei.find("#continue-0");
    mei.evaluate(
        "new Promise(done => indexedDB.open('visavis', 2).onsuccess = ({ target }) => done(target.result.close()))",
    );
    mei.press("continue-0");
    mei.read("#remark", "could not read your game");
    assert!(mei.has("#continue-0"));
    mei.reload();
    mei.find("#unreadable:not([hidden])");
}
