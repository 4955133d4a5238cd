//! Motion, looks and emotes in the page and the overlay, and the overlay in OBS's conditions.

use serde_json::json;

use crate::{
    Home,
    browser::{Browser, PHONE},
    link,
};

const OVERLAY: &str = "http://127.0.0.1:5558";

/// Keeps the name of each animation that starts, and the property of each transition.
const NOTE_MOTION: &str = "window.played = new Set();
    addEventListener('animationstart', it => played.add(it.animationName));
    addEventListener('transitionrun', it => played.add(it.propertyName))";

#[test]
fn a_game_has_a_beginning_and_an_end_unless_motion_is_reduced() {
    let Some(home) = Home::new() else { return };
    let mut mei = Browser::start(&home.meis, PHONE, "");
    for motion in ["no-preference", "reduce"] {
        let (mut ada, invite) = home.host("reversi --first opponent");
        let features = json!([{ "name": "prefers-reduced-motion", "value": motion }]);
        mei.call("Emulation.setEmulatedMedia", json!({ "features": features }));
        mei.go("about:blank");
        mei.go(link(&invite, "web"));
        mei.fill("name", "Mei");
        mei.evaluate(NOTE_MOTION);
        mei.press("join-play");
        mei.find("#game");
        for (index, mv) in "e6 f4 e3 f6 g5 d6 e7 f5 c5".split(' ').enumerate() {
            if index % 2 == 0 {
                mei.play(mv);
            } else {
                while ada.expect("position")["your_turn"] != true {}
                ada.type_line(mv);
            }
        }
        mei.read("#result", "You win");
        if motion == "reduce" {
            assert_eq!(mei.evaluate("[...played]"), json!([]));
        } else {
            mei.wait_until("['meet', '--air', '--face', 'confetti'].every(it => played.has(it))");
        }
        let edge = |id: &str, side: &str| format!("document.getElementById('{id}').getBoundingClientRect().{side}");
        assert_eq!(mei.evaluate(&format!("{} <= {}", edge("board", "bottom"), edge("result", "top"))), true);
        mei.inspect("won");
        ada.type_line("quit");
        ada.child.wait().unwrap();
    }
}

#[test]
fn a_phrase_shows_on_the_card_in_the_readers_language_and_a_look_is_kept() {
    let Some(home) = Home::new() else { return };
    std::fs::write(home.adas.folder.path().join("settings.toml"), "language = 'de'\nboard_look = 'flat'").unwrap();
    let (mut ada, invite) = home.host("gomoku --overlay 127.0.0.1:5558");
    let mut stream = Browser::start(&home.adas, (1280, 720), "");
    stream.go(OVERLAY);
    let mut mei = Browser::guest_of(&mut ada, &invite, &home.meis);
    let wood = "getComputedStyle(document.querySelector('.board.wood')).backgroundColor";
    stream.wait_until(&format!("{wood} === 'rgb(255, 214, 102)'"));

    mei.press("page-chat");
    mei.inspect("phrases");
    mei.press("phrase-good-luck");
    mei.read("#near .emote", "Good luck!");
    stream.read("#far .emote", "Viel Glück!");
    assert_eq!(ada.expect_text("chat", "text"), "Good luck!");
    ada.type_line("say 👍");
    mei.read("#far .emote", "👍");
    for browser in [&mut mei, &mut stream] {
        browser.wait_until("!document.querySelector('.emote')");
    }

    mei.press("page-menu settings look-night mute-chat");
    mei.inspect("looks");
    mei.reload();
    mei.wait_until(&format!("{wood} === 'rgb(20, 26, 46)'"));
    ada.type_line("say Oops!");
    ada.type_line("resign");
    mei.find("#result");
    assert!(!mei.has(".emote, #peek, #chat-lines .theirs"));
}

#[test]
fn any_number_of_sources_load_and_each_fits_any_size() {
    /// Names whatever is outside the source, or cut off by its panel.
    const CUT: &str = "[...document.querySelectorAll('.part, .panel :is(h1, h2, p, .clock, .token)')].filter(it => {
        const [own, part] = [it, it.closest('.part')].map(it => it.getBoundingClientRect());
        return it.checkVisibility() && (own.top < Math.max(part.top, 0) - 1 || own.left < -1
            || own.bottom > Math.min(part.bottom, innerHeight) + 1 || own.right > Math.min(part.right, innerWidth) + 1);
    }).map(it => it.outerHTML.slice(0, 60))";
    let Some(home) = Home::new() else { return };
    let folder = home.adas.folder.path();
    let logo = concat!(env!("CARGO_MANIFEST_DIR"), "/assets/page/icon-192.png");
    let settings = format!("stream_chat = true\nstream_title = 'Friday'\nstream_logo = '{logo}'");
    std::fs::write(folder.join("settings.toml"), settings).unwrap();
    let mut ada = home.adas.play("Ada", "play reversi --clock 10+5 --overlay 127.0.0.1:5558");
    ada.expect("overlay");
    let mut browser = Browser::start(&home.adas, (1280, 720), "");
    let mut earlier = Vec::new();
    for part in ["", "board", "players", "chat", "line"].repeat(2) {
        earlier.push(browser.new_tab());
        browser.go(&format!("{OVERLAY}/{part}"));
        browser.wait_until("document.querySelector('#logo')?.naturalWidth === 192");
        for size in [(900, 200), (1920, 90), (300, 900), (500, 500), (1280, 720)] {
            browser.resize(size);
            assert_eq!(browser.evaluate(CUT), json!([]), "/{part} at {size:?}");
        }
    }
    // The first has listened for all.
    browser.close_tab(earlier.remove(1));
    ada.type_line("f5");
    browser.wait_until("document.querySelector('#cell-f5.black') !== null");

    let sheets = "Promise.all([...document.styleSheets].map(it => fetch(it.href).then(it => it.text())))";
    let sheets: Vec<String> = serde_json::from_value(browser.evaluate(sheets)).unwrap();
    assert_eq!(sheets.len(), 5);
    assert_eq!(too_new(&sheets.concat()), [""; 0]);
}

/// The lines that Chromium 103 would not understand.
fn too_new(css: &str) -> Vec<&str> {
    const PROPERTIES: &str = "translate: scale: rotate: container text-wrap mask animation-composition \
        animation-timeline transition-behavior @container @scope @starting-style";
    const ANYWHERE: &str = "& :has( color-mix( oklch( oklab( light-dark( (from subgrid";
    const FUNCTIONS: &str = "sin cos tan abs sign pow sqrt round mod linear";
    const UNITS: &str = "cqw cqh cqi cqb cqmin cqmax dvh dvw svh svw lvh lvw lh";
    let has = |list: &str, is_it: &dyn Fn(&str) -> bool| list.split_whitespace().any(is_it);
    let mut is_in_rule = false;
    let is_too_new = |line: &&str| {
        let is_nested = is_in_rule && line.ends_with('{');
        if line.ends_with(['{', '}']) {
            is_in_rule = line.ends_with('{') && !line.starts_with('@');
        }
        let unit = |word: &str| has(UNITS, &|it| word.strip_suffix(it).is_some_and(|rest| rest.parse::<f32>().is_ok()));
        let call = |word: &str| has(FUNCTIONS, &|it| word.strip_suffix('(') == Some(it));
        is_nested
            || has(PROPERTIES, &|it| line.starts_with(it))
            || has(ANYWHERE, &|it| line.contains(it))
            || line.split([' ', '(', ')', ',', ';']).any(unit)
            || line.split_inclusive([' ', '(']).any(call)
            || (line.starts_with("@media") && line.contains(['<', '>']))
    };
    css.lines().map(str::trim).filter(is_too_new).collect()
}

#[test]
fn the_scan_finds_what_is_too_new() {
    let new = ["scale: 1.2;", "top: max(1px, 0.3cqw);", "top: calc(sin(1deg) * 1px);", "b:has(i) {", "i {"];
    for line in new {
        assert_eq!(too_new(&format!("a {{\n{line}")), [line]);
    }
    assert_eq!(too_new("@media (hover: hover) {\na {\ntransform: scale(1.2);\n}\n}"), [""; 0]);
}
