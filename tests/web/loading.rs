//! How the page arrives: the invite before the program, files named by what they hold, and the copy for offline use.

use serde_json::{Value, json};
use visavis_protocol::{Teaser, WebLink};
use visavis_rules::Kind;

use crate::{
    Club, Home,
    browser::{Browser, PHONE},
    link,
};

/// Loopback counts as secure, as HTTPS does.
const SECURE_RELAY: &str = "--listen 11.0.0.2:5555 --web 127.0.0.1:8080 --public-url http://127.0.0.1:8080/club";
const SECURE_CLUB: &str = "http://127.0.0.1:8080/club/";

const FETCHED: &str = "performance.getEntriesByType('resource').map(it => it.name.split('/').pop())";

impl Browser {
    /// The program stays on its way until [`Self::let_program_in`].
    fn go_without_program(&mut self, url: &str) {
        self.go("about:blank");
        self.call("Fetch.enable", json!({ "patterns": [{ "urlPattern": "*.wasm" }] }));
        self.go(url);
        self.find("#doorstep #name");
        // The harness would otherwise wait for the program before it presses anything.
        self.evaluate("document.documentElement.removeAttribute('data-busy')");
    }

    fn let_program_in(&mut self) {
        self.call("Fetch.disable", json!({}));
    }

    fn speak(&mut self, languages: &str) {
        self.call("Emulation.setUserAgentOverride", json!({ "userAgent": "Phone", "acceptLanguage": languages }));
    }

    /// The invite's words, and where its controls are.
    fn invite(&mut self) -> Value {
        self.evaluate(
            "document.fonts.ready.then(() => [
                [...document.querySelectorAll('#doorstep :is(h1, h2, label, button)')].map(it => it.ariaLabel ?? it.textContent),
                [...document.querySelectorAll('#doorstep :is(input, button)')].map(it => [it.id, it.offsetLeft, it.offsetTop]),
            ])",
        )
    }
}

#[test]
fn the_invite_shows_before_the_program_and_is_taken_over_in_place() {
    let Some(home) = Home::new() else { return };
    let mut mei = Browser::start(&home.meis, PHONE, "");
    for (options, field, languages, title) in [
        ("tictactoe", "web", "fr,de-AT", "Ada lädt dich ein"),
        ("gomoku --clock 5+3", "web", "zh-TW", "Ada"),
        ("renju --opening rif", "web", "pt", "Ada invites you"),
        ("reversi", "web_watch", "en", "Ada’s game"),
        ("dice --queue", "web", "en", "Ada plays viewers"),
    ] {
        let (mut ada, invite) = home.host(options);
        mei.speak(languages);
        mei.go_without_program(link(&invite, field));
        mei.read("h1", title);
        mei.fill("name", "Me");
        let early = mei.invite();
        mei.let_program_in();
        mei.find("#hero .picture");
        assert_eq!(mei.invite(), early, "{options}");
        assert_eq!(mei.evaluate("[document.activeElement.id, document.activeElement.value]"), json!(["name", "Me"]));
        mei.evaluate("localStorage.clear()");
        ada.type_line("quit");
        ada.child.wait().unwrap();
    }
    assert_eq!(mei.errors, [""; 0]);
}

#[test]
fn an_early_join_is_carried_out_if_the_link_has_told_the_truth() {
    let Some(home) = Home::new() else { return };
    let (mut ada, invite) = home.host("reversi");
    let mut mei = Browser::start(&home.meis, PHONE, "");
    let join_early = |mei: &mut Browser, url: &str| {
        mei.go_without_program(url);
        mei.fill("name", "Mei");
        mei.press("join-play");
        mei.find("#connecting");
        mei.let_program_in();
    };
    let web: WebLink = link(&invite, "web").parse().unwrap();
    for (game, host) in [(Kind::Dice, "Ada"), (Kind::Reversi, "<b>Bo</b>")] {
        let teaser = Some(Teaser { game, host: host.parse().unwrap(), has_queue: false });
        join_early(&mut mei, &WebLink { teaser, ..web.clone() }.to_string());
        mei.find("#hero .picture");
        assert!(mei.has("#join-play:enabled") && !mei.has("html[data-busy]"), "{game} with {host}");
    }
    join_early(&mut mei, link(&invite, "web"));
    assert_eq!(ada.expect("started")["opponent"], "Mei");
    mei.find("#game");

    let mut late = Browser::start(&home.adas, PHONE, "");
    join_early(&mut late, link(&invite, "web"));
    late.find("#used");
    assert!(late.has("#join-watch:enabled") && !late.has("html[data-busy]"));
}

#[test]
fn a_guest_fetches_one_language_and_files_that_never_change() {
    let Some(home) = Home::new() else { return };
    let (mut ada, invite) = home.host("tictactoe");
    let mut mei = Browser::guest_of(&mut ada, &invite, &home.meis);
    mei.wait_until("[...document.fonts].some(it => it.family === 'Inter' && it.status === 'loaded')");
    let names: Vec<String> = serde_json::from_value(mei.evaluate(FETCHED)).unwrap();
    for name in &names {
        let hash = name.split('.').next().unwrap();
        assert!(hash.len() == 12 && hash.chars().all(|c| c.is_ascii_hexdigit()), "{name}");
        let caching = mei.evaluate(&format!("fetch('{name}').then(it => it.headers.get('cache-control'))"));
        assert_eq!(caching, "max-age=31536000, immutable", "{name}");
    }
    let languages: Vec<&str> = names.iter().filter_map(|name| name.strip_suffix(".ftl")?.split('.').nth(1)).collect();
    assert_eq!(languages, ["en"]);
    assert_eq!(mei.evaluate("fetch('./').then(it => it.headers.get('cache-control'))"), "no-cache");
    assert_eq!(mei.evaluate("fetch('000000000000.main.js').then(it => it.status)"), 404);

    // The browser's tables stand in for the program's.
    mei.say("Cafe\u{301}");
    assert_eq!(ada.expect_text("chat", "text"), "Caf\u{e9}");
    mei.press("settings language-de");
    mei.read("html[lang=de] dialog", "Einstellungen");
}

#[test]
fn a_relay_s_page_can_be_installed_and_then_plays_the_computer_offline() {
    let Some(mut club) = Club::new(SECURE_RELAY) else { return };
    let (mut ada, invite) = club.host("tictactoe --first opponent");
    let mut mei = Browser::start(&club.server, PHONE, "");
    mei.call("Browser.grantPermissions", json!({ "permissions": ["notifications"] }));
    mei.join(&invite, "Mei");
    mei.play("b2");
    assert_eq!(mei.evaluate("navigator.serviceWorker.getRegistrations().then(it => it.length)"), 0);
    assert!(!mei.has("link[rel=manifest]"));

    mei.evaluate(&format!("caches.open('{SECURE_CLUB} of the version before').then(() => true)"));
    ada.type_line("resign");
    mei.find("#result");
    mei.wait_until("navigator.serviceWorker.controller?.state === 'activated'");
    assert_eq!(mei.evaluate("caches.keys().then(it => it.length)"), 1);
    assert_eq!(mei.call("Page.getInstallabilityErrors", json!({}))["installabilityErrors"], json!([]));

    mei.evaluate("document.hasFocus = () => false");
    mei.evaluate("ServiceWorkerRegistration.prototype.showNotification = text => window.notified = text");
    mei.press("rematch");
    ada.expect("offer");
    ada.type_line("accept");
    ada.expect("started");
    ada.type_line("a1");
    mei.wait_until("typeof window.notified === 'string'");
    ada.type_line("resign");
    mei.find("#result");

    club.server.kill_server();
    mei.call("Network.clearBrowserCache", json!({}));
    mei.go("about:blank");
    mei.go(SECURE_CLUB);
    mei.find("#home");
    mei.press("home-history");
    mei.read("main", "Ada");
    mei.evaluate("history.back()");
    mei.press("home-computer game-reversi level-1 setup-more first-me start");
    mei.play("f5");
    mei.find("#game[data-plies='2']");
    mei.reload();
    mei.find("#game[data-plies='2']");

    // What the relay serves comes before what is kept.
    let spoil = format!("caches.open(name).then(it => it.put('{SECURE_CLUB}', new Response('the version before')))");
    mei.evaluate(&format!("caches.keys().then(([name]) => {spoil})"));
    club.server.start_relay(SECURE_RELAY);
    mei.go("about:blank");
    mei.go(SECURE_CLUB);
    mei.find("#lobby");
}
