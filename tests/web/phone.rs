//! Every screen on a small phone, upright and on its side, in each language.

use serde_json::json;

use crate::{
    CLUB, Club, Home, RELAY,
    browser::{Browser, KEYBOARD, PHONE, SIDEWAYS},
    club::register,
    link,
    support::Program,
    world::Node,
};

const WIDEST_NAME: &str = "WWWWWWWWWWWWWWWWWWWWWWWW";

struct Phone {
    browser: Browser,
    language: &'static str,
    faults: Vec<String>,
}

impl Phone {
    fn new(node: &Node, language: &'static str) -> Self {
        let mut browser = Browser::start(node, PHONE, "");
        browser.call("Emulation.setUserAgentOverride", json!({ "userAgent": "", "acceptLanguage": language }));
        Self { browser, language, faults: Vec::new() }
    }

    /// Once this is there.
    fn check(&mut self, screen: &str, selector: &str) {
        self.browser.find(&format!("html[lang={}] :is({selector})", self.language));
        for size in [SIDEWAYS, PHONE] {
            self.check_at(size, screen);
        }
    }

    fn check_at(&mut self, size: (u32, u32), screen: &str) {
        self.browser.resize(size);
        self.browser.shoot(&format!("{}-{screen}", self.language));
        let faults: Vec<String> = serde_json::from_value(self.browser.evaluate(include_str!("fits.js"))).unwrap();
        self.faults.extend(faults.iter().map(|fault| format!("{screen} at {size:?}: {fault}")));
    }

    fn finish(self) {
        assert_eq!([self.faults.as_slice(), &self.browser.errors].concat(), [""; 0]);
    }

    fn next_game(&mut self, ada: &mut Program, game: &str, moves: &str) {
        // A fifth offer that is not accepted would meet Ada's limit.
        if self.browser.has("#accept-draw") {
            self.browser.press("accept-draw");
        } else {
            ada.type_line("resign");
        }
        ada.expect("ended");
        ada.type_line(&format!("rematch {game} --first me --clock 10+0"));
        self.check(&format!("before-{}", &game[..4]), "#notices:has(#result):has(#accept-rematch)");
        self.browser.press("accept-rematch");
        ada.expect("started");
        ada.expect("position");
        self.play(ada, moves);
    }

    fn play(&mut self, ada: &mut Program, moves: &str) {
        for mv in moves.split_whitespace() {
            if ada.position["your_turn"] == true {
                ada.type_line(mv);
            } else {
                self.browser.play(mv);
            }
            ada.expect("position");
        }
    }
}

fn walk_games(language: &'static str) {
    let Some(home) = Home::new() else { return };
    let mut ada = home.adas.play(WIDEST_NAME, "host reversi --first me --clock 10+0 --web --unlisted");
    let invite = ada.expect("invite");
    let mut mei = Phone::new(&home.meis, language);
    mei.browser.go(link(&invite, "web"));
    mei.check("invite", "body:has(#hero .picture) #terms .hint:not(:empty)");
    mei.browser.fill("name", "Mei");
    mei.browser.press("join-play");
    ada.expect("position");
    mei.play(&mut ada, "f5 f6 e6");
    mei.check("reversi", "#cell-e6.black");
    ada.type_line("draw\nundo");
    mei.check("two-offers", "#notices:has(#accept-draw):has(#accept-takeback)");
    mei.browser.press("decline-draw decline-takeback");
    ada.type_line("say Do you have time for another one after this, or is it late?");
    mei.check("peek", "#game:has(#peek):has(#page-chat .badge)");
    mei.browser.press("page-chat");
    mei.check("chat", "#game.with-chat:not(:has(#page-chat .badge))");
    mei.check_at(KEYBOARD, "keyboard");
    mei.browser.resize(PHONE);
    mei.browser.press("page-menu");
    mei.check("menu", "#game.with-menu");
    for (button, dialog) in
        [("rules", "rules"), ("settings", "settings"), ("spectators", "spectators"), ("resign", "resign")]
    {
        mei.browser.press(button);
        mei.check(dialog, &format!("#dialog-{dialog}"));
        mei.browser.press("close");
    }
    mei.browser.press("step-back");
    mei.check("looking-back", "#back-to-present");

    for (game, moves, third_choice) in [
        ("gomoku --opening swap2", "h8 h9 i8", "add-two"),
        ("renju --opening taraguchi10", "h8 white h9 black j9 black g6", "offer-ten"),
    ] {
        mei.next_game(&mut ada, game, moves);
        ada.type_line("draw");
        mei.check(third_choice, &format!("#notices:has(#{third_choice}):has(#accept-draw)"));
    }
    mei.next_game(&mut ada, "renju --fouls claim", "h8 h9 i8 a1 c3");
    mei.check("renju", "#claim-foul");
    mei.browser.press("cell-f6");
    mei.check("aiming", "#confirm");
    mei.next_game(&mut ada, "tictactoe", "b2 a1 c3");
    mei.check("tictactoe", "#cell-c3.black");
    mei.next_game(&mut ada, "dice", "roll");
    ada.type_line("score aces");
    mei.browser.find("#game[data-plies='2']");
    mei.browser.play("roll");
    ada.type_line("draw");
    mei.check("dice", "#game:has(#accept-draw):has(button.points)");

    mei.browser.press("leave");
    mei.check("leaving", "#dialog-leave");
    mei.browser.press_on("#dialog-leave .primary");
    mei.check("start", "#home");
    mei.browser.press("home-computer");
    mei.check("setup", "#dialog-setup");
    mei.browser.press("close home-history");
    mei.check("my-games", "#stored-5");
    mei.browser.press("history-delete-0");
    mei.check("delete", "#dialog-delete");
    mei.finish();
}

fn walk_lobby(language: &'static str) {
    let Some(club) = Club::new(RELAY) else { return };
    let mut ada = club.adas.play(WIDEST_NAME, "lobby --relay 11.0.0.2");
    ada.type_line("register\nopen sesame\ntournament swiss renju --clock 5+3\nsay Good evening\nseek gomoku --days 3");
    let mut mei = Phone::new(&club.meis, language);
    mei.browser.go(CLUB);
    mei.check("entrance", "#enter");
    mei.browser.fill("name", "Mei");
    mei.browser.press("page-enter");
    mei.check("lobby", "#lobby:has([id^=seek-take]):has(#may-forget)");
    mei.browser.press("account");
    mei.check("account", "#dialog-account");
    mei.browser.press("close");
    register(&mut mei.browser);
    for (tab, content) in [("tournaments", "#tournament-1"), ("ranking", "#filter-renju"), ("history", "#filter-all")] {
        mei.browser.press(&format!("lobby-{tab}"));
        mei.check(tab, &format!("#lobby:has(#lobby-{tab}[aria-pressed=true]) {content}"));
    }
    mei.browser.press("lobby-tournaments tournament-open-1");
    mei.check("tournament", "#tournament-enter");
    mei.browser.press("lobby-tournaments tournament-new start");
    mei.check("new-tournament", "#tournament-create");
    mei.browser.press("close");
    mei.browser.press_on(".person:not(.mine)");
    mei.check("player", "#player-challenge");
    mei.browser.press("close");

    // Both come while the lobby is scrolled to its foot.
    mei.browser.say(&"x".repeat(900));
    mei.browser.wait_until("scrollY > 0");
    mei.check("refusal", "#calls #lobby-remark");
    ada.type_line("challenge Mei reversi --clock 5+0");
    mei.check("challenge", "#calls #accept-challenge");
    mei.browser.press("accept-challenge");
    mei.check("countdown", "#game #countdown");
    ada.expect("position");
    ada.type_line("resign");
    mei.check("lobby-result", "#new-opponent");
    mei.browser.press("go-lobby home-host start");
    mei.check("waiting", "#invite-link");

    let (mut streamer, invite) = club.host("gomoku --first me --queue");
    let mut sam = club.meis.play("Sam", &format!("join {}", link(&invite, "web")));
    sam.expect("queued");
    mei.browser.go(link(&invite, "web"));
    mei.browser.press("queue-join");
    mei.check("in-line", "#queued");
    streamer.type_line("next");
    streamer.expect("position");
    streamer.type_line("h8\nresign");
    streamer.expect("ended");
    streamer.type_line("next");
    mei.check("called", "#game #queued-accept");
    mei.finish();
}

#[test]
fn the_games_in_english() {
    walk_games("en");
}

#[test]
fn the_games_in_german() {
    walk_games("de");
}

#[test]
fn the_games_in_chinese() {
    walk_games("zh-CN");
}

#[test]
fn the_lobby_in_english() {
    walk_lobby("en");
}

#[test]
fn the_lobby_in_german() {
    walk_lobby("de");
}

#[test]
fn the_lobby_in_chinese() {
    walk_lobby("zh-CN");
}
