//! Data folders as release 2 wrote them must open whole in every later release. Mei has played at a relay over its
//! WebSocket, and Ada has hosted a browser from the window.

use std::path::Path;

use visavis_cli::{DataDir, HighScores, Settings};
use visavis_client::Attachment;
use visavis_protocol::Carrier;
use visavis_session::Route;
use visavis_table::{TimeControl, decode};
use visavis_view::ChatEntry;

use crate::{Homes, version_1::copy};

fn old_folder(name: &str) -> (Homes, DataDir) {
    let homes = Homes::new();
    copy(&Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/fixtures/v2").join(name), &homes.of(name));
    let data = DataDir::open(Some(homes.of(name))).unwrap();
    (homes, data)
}

#[test]
fn the_new_settings_and_a_score_made_with_hints_are_read() {
    let (_homes, data) = old_folder("mei");
    let Settings { relays, relay_pages, preferences, .. } = Settings::load(&data).unwrap();
    assert_eq!([relays[0].place(), relay_pages[0].place()], ["http://127.0.0.1:8081"; 2]);
    assert!(!preferences.premoves && !preferences.move_dots);
    let scores = HighScores::load(&data);
    assert_eq!((scores.trouble, scores.list[0].points, scores.list[0].hints), (None, 14, true));
    let hinted = data.matches().list().filter(|listing| Attachment::Hinted.read(&listing.path).is_some()).count();
    assert_eq!((data.matches().list().filter(|listing| listing.record.is_ok()).count(), hinted), (3, 1));
}

#[test]
fn a_slow_game_keeps_its_clock_and_its_way_to_the_relay() {
    let (_homes, data) = old_folder("mei");
    let [slow] = &data.matches().unsettled()[..] else { panic!("one unfinished match") };
    let table = &slow.record.as_ref().unwrap().table;
    assert_eq!((table.terms().setup.time, table.plies().len()), (TimeControl::of_days(3), 1));
    let route = data.matches().side_file(&slow.name).unwrap().route;
    assert!(matches!(route, Route::Web { site, carrier: Carrier::WebSocket, .. } if site.port() == 8081));
}

#[test]
fn a_game_against_a_browser_keeps_its_port_and_its_chat() {
    let (_homes, data) = old_folder("ada");
    let listing = data.matches().list().next().unwrap();
    assert_eq!(listing.record.unwrap().table.plies().len(), 5);
    assert!(matches!(data.matches().side_file(&listing.name).unwrap().route, Route::WebHost { port: 5556, .. }));
    let chat: Vec<ChatEntry> = decode(&Attachment::Chat.read(&listing.path).unwrap()).unwrap();
    assert!(matches!(&chat[..], [ChatEntry::Line(line)] if line.text.as_str() == "good luck"), "{chat:?}");
}
