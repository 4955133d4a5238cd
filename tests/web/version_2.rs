//! What release 2's page has stored in a browser must open in every later page. `relay/tests/fixtures/README.md` says
//! what it holds.

use crate::{
    CLUB, Club, RELAY,
    browser::{Browser, DESKTOP},
    support,
};

const EVENING: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/relay/tests/fixtures/v2-evening");

/// The relay has its old database, Ada's computer has Ben's old folder, and the browser Pia's old storage.
fn after_the_upgrade() -> Option<(Club, Browser)> {
    let mut club = Club::new(RELAY)?;
    club.server.kill_server();
    club.server.run(&format!("rm -r relay; cp -r '{EVENING}/relay' ."));
    club.server.start_relay(RELAY);
    club.adas.run(&format!("cp -r '{EVENING}/ben/.' ."));

    let mut pia = Browser::start(&club.meis, DESKTOP, "");
    // This has the page's origin, and does not start it.
    pia.go(&format!("{CLUB}/offline.js"));
    pia.wait_until("location.pathname === '/offline.js'");
    let stores = std::fs::read_to_string(format!("{EVENING}/indexeddb.json")).unwrap();
    let stored = pia.evaluate(&format!(
        "new Promise(resolve => {{
            const opening = indexedDB.open('visavis', 1);
            opening.onupgradeneeded = () => {{
                for (const [name, pairs] of Object.entries({stores})) {{
                    const store = opening.result.createObjectStore(name);
                    for (const [key, value] of pairs) store.add(Uint8Array.from(atob(value), it => it.charCodeAt(0)), key);
                }}
            }};
            opening.onsuccess = () => resolve((opening.result.close(), true));
            opening.onerror = () => resolve(false);
        }})"
    ));
    assert_eq!(stored, true);
    pia.go(CLUB);
    pia.find("#lobby");
    Some((club, pia))
}

#[test]
fn the_settings_the_last_setups_and_a_finished_game_are_kept() {
    let Some((club, mut pia)) = after_the_upgrade() else { return };
    pia.find("html[lang=de][data-theme=light]");
    pia.read("#account", "Pia");
    pia.press("settings");
    for control in ["#mute[aria-pressed=true]", "#premoves[aria-pressed=false]", "#move-dots[aria-pressed=false]"] {
        pia.find(control);
    }
    pia.press("close home-computer");
    pia.find("#game-reversi[aria-pressed=true]");
    pia.find("#level-2[aria-pressed=true]");

    pia.press("close home-history history-download-1");
    pia.find("#stored-1 .cell.black");
    let verify = format!("'{}' verify --json '{}'", support::binary().display(), pia.downloaded().display());
    let verdict: serde_json::Value = serde_json::from_str(&club.meis.run(&verify)).unwrap();
    assert!(verdict["valid"] == true && verdict["result"]["reason"] == "line", "{verdict}");

    pia.press("back lobby-open");
    pia.find("#game-dice[aria-pressed=true]");
    assert_eq!(pia.errors, [""; 0]);
}

#[test]
fn the_slow_game_goes_on_with_its_chat() {
    let Some((club, mut pia)) = after_the_upgrade() else { return };
    pia.press("games-return");
    pia.read("#chat-lines", "take your time");
    pia.read("#chat-lines", "thank you");
    let mut ben = club.adas.play("Ben", "resume");
    // With this line Pia has heard from the relay, whose clock replaces that of her old copy.
    ben.expect("position");
    ben.type_line("say welcome back");
    pia.read("#chat-lines", "welcome back");
    pia.play("b1");
    while ben.position["your_turn"] != true {
        ben.expect("position");
    }
    ben.type_line("a3");
    assert_eq!(ben.expect("ended")["reason"], "line");
    pia.find("#result");
    assert_eq!(pia.plies(), "5");
}

#[test]
fn the_game_against_the_computer_goes_on() {
    let Some((_club, mut pia)) = after_the_upgrade() else { return };
    pia.read("#unfinished-0", "Reversi");
    pia.press("continue-0");
    pia.find("#game[data-plies='2'] #cell-f4.white");
    pia.play("e3");
    pia.find("#game[data-plies='4']");
}
