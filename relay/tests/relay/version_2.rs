//! A club's database as schema 2 wrote it must open whole in every later release.

use visavis_protocol::{List, Query, ToLobby, TournamentNumber, TournamentState};
use visavis_table::*;

use crate::{
    BINARY, Person, Relay,
    admin::{OPTIONS, get},
    text,
};

#[test]
fn it_keeps_its_tournament_slow_game_and_moderation() {
    let (data, fixtures) = (tempfile::tempdir().unwrap(), concat!(env!("CARGO_MANIFEST_DIR"), "/tests/fixtures/v2"));
    for file in ["relay.sqlite", "identity.key"] {
        std::fs::copy(format!("{fixtures}/{file}"), data.path().join(file)).unwrap();
    }
    let database = rusqlite::Connection::open(data.path().join("relay.sqlite")).unwrap();
    assert_eq!(database.query_one("SELECT count(DISTINCT shelf) FROM shelves", [], |row| row.get(0)), Ok(8));
    drop(database);

    let relay = Relay::start(BINARY.as_ref(), data, OPTIONS);
    let mut olga = Person::enter(&relay, "Somebody");
    olga.ask(ToLobby::LogIn(text("Olga"), text("open sesame"))).unwrap();
    let lobby = olga.lobby_when(|lobby| lobby.club.may_moderate);
    assert_eq!(lobby.club.welcome, Some(text::<ChatText>("Welcome to the club")));
    let List::Standings(card, page) = olga.list(Query::Standings { number: TournamentNumber(1), page: 0 }) else {
        panic!("another list")
    };
    let points: Vec<_> = page.items.iter().map(|placing| placing.half_points).collect();
    assert_eq!((card.state, points), (TournamentState::Finished, vec![2, 0]));
    let List::Profile(winner) = olga.list(Query::Profile(page.items[0].name.clone())) else { panic!("another list") };
    assert_eq!(winner.records[0].rating.map(|rating| rating.points), Some(1662));
    let List::Reports(reports, 1) = olga.list(Query::Reports) else { panic!("another list") };
    assert_eq!(reports[0].text.as_str(), "you are all bad");
    assert!(get(&relay, "/metrics").contains("visavis_running_matches 1"));
    // Letters, announcements and penalties lapse with time, but every record is read first.
    assert!(!relay.log().contains("ERROR"), "{}", relay.log());
}
