//! Profiles, past games, linkable pages and the backup.

use visavis_client::now;
use visavis_protocol::{List, LobbyRefusal, PastFilter, Query, System, Tally, ToLobby};
use visavis_rules::{Kind, Variant};
use visavis_table::*;

use crate::{
    BINARY, Person, Relay,
    admin::request_at,
    challenge, play, play_out, relay, text, tictactoe,
    tournaments::{begun, card_when, is_finished, terms},
};

const WEB: &str = "--web 127.0.0.1:0";

fn page(relay: &Relay, path: &str) -> (u16, String) {
    request_at(&relay.listeners["web"], &format!("GET {path}"), &relay.listeners["web"], "")
}

#[test]
fn a_profile_has_results_and_a_graph_and_past_games_have_scores_and_filters() {
    let relay = relay("");
    let mut both = ["Ada", "Mei"].map(|name| Person::register(&relay, name));
    for _ in 0..2 {
        challenge(&mut both, tictactoe().rated());
        play_out(&mut both);
    }
    challenge(&mut both, Setup { variant: Variant::Reversi, ..tictactoe() });
    play(&mut both, "e6 f4 e3 f6 g5 d6 e7 f5 c5");
    both[1].ruled();
    let [_, mei] = &mut both;
    assert_eq!(mei.situation.rating_at_board(Seat::Zero).map(|rating| rating.points), Some(1500));
    assert_eq!(mei.ask(ToLobby::List(Query::Profile(text("Tom")))), Err(LobbyRefusal::NoSuchPlayer(text("Tom"))));
    let List::Profile(profile) = mei.list(Query::Profile(text("ada"))) else { panic!("another list") };
    let record = profile.records.iter().find(|record| record.game == Kind::TicTacToe).unwrap();
    assert_eq!((record.results.won, record.graph.len(), record.graph[0].1), (2, 2, 1662));
    assert_eq!(profile.head_to_head, Tally { won: 0, drawn: 0, lost: 3 });

    let mut scores = |filter| {
        let List::History(page) = mei.list(Query::History { filter, page: 0 }) else { panic!("another list") };
        Vec::from_iter(page.items.iter().map(|game| game.score.map(|score| score[1])))
    };
    let all = PastFilter::default;
    assert_eq!(scores(all()), [Some(0), None, None]);
    assert_eq!(scores(PastFilter { game: Some(Kind::TicTacToe), player: Some(text("MEI")), ..all() }), [None; 2]);
    assert_eq!(scores(PastFilter { since: Some(now().0 + 60_000), ..all() }), []);
    assert_eq!(scores(PastFilter { before: Some(now().0 - 600_000), ..all() }), []);
    assert_eq!(scores(PastFilter { before: Some(u64::MAX), ..all() }).len(), 3);
}

#[test]
fn pages_show_what_is_public_with_names_as_text() {
    let relay = relay(WEB);
    let (mut olga, mut both) = begun(&relay, terms(System::Swiss), ["<i>Ada", "Mei/2"]);
    let id = both[0].view_when(|_| true).id;
    assert_eq!(page(&relay, &format!("/game/{id}")).0, 404, "it is not finished");
    play_out(&mut both);
    card_when(&mut olga, is_finished);
    olga.ask(ToLobby::List(visavis_protocol::Query::History { filter: Default::default(), page: 0 })).unwrap();
    for path in [&format!("/game/{id}"), "/tournament/1", "/player/Mei%2F2"] {
        let (status, body) = page(&relay, path);
        assert!(status == 200 && body.contains("&lt;i&gt;Ada") && !body.contains("<i>"), "{path}: {body}");
    }
    assert_eq!(page(&relay, "/top/renju").0, 200);

    let mut private = crate::pair(&relay, Variant::TicTacToe, TimeControl::None);
    play(&mut private, "a1 a2 b1 b2 c1");
    private[0].ruled();
    let private = format!("/game/{}", private[0].view_when(|_| true).id);
    for path in [&private, "/player/Ada", "/player/%ff", "/tournament/2", "/top/chess", "/game/0"] {
        assert_eq!(page(&relay, path).0, 404, "{path}");
    }
}

#[test]
fn a_tournaments_page_has_its_title_as_text_and_its_start() {
    let relay = relay(WEB);
    let mut olga = Person::register(&relay, "Olga");
    let terms = visavis_protocol::TournamentTerms { starts_in: Some(3_600_000), ..terms(System::Swiss) };
    olga.ask(ToLobby::Create(terms, Some(text("<b>Cup")))).unwrap();
    let (_, body) = page(&relay, "/tournament/1");
    assert!(body.contains("<h1>&lt;b&gt;Cup") && !body.contains("<b>Cup"), "{body}");
    let start = body.split_once("It starts at <time datetime=\"").unwrap().1.split_once('"').unwrap().0;
    let start = start.parse::<jiff::Timestamp>().unwrap().as_millisecond() as u64;
    assert!(start.abs_diff(now().0 + 3_600_000) < 600_000, "{body}");
}

#[test]
fn a_club_with_a_password_has_no_pages() {
    let data = tempfile::tempdir().unwrap();
    std::fs::write(data.path().join("password"), "open sesame").unwrap();
    let relay = Relay::start(BINARY.as_ref(), data, &format!("{WEB} --password-file password"));
    assert_eq!(page(&relay, "/top/renju").0, 404);
}

#[test]
fn a_backup_of_a_running_relay_is_a_data_folder() {
    let mut relay = relay("");
    let mut both = ["Ada", "Mei"].map(|name| Person::register(&relay, name));
    challenge(&mut both, tictactoe().rated());
    play_out(&mut both);
    let copy = tempfile::tempdir().unwrap();
    let back_up = |from: &std::path::Path, to: &std::path::Path| {
        let output =
            std::process::Command::new(BINARY).arg("--data-dir").arg(from).arg("--backup").arg(to).output().unwrap();
        (output.status.code(), String::from_utf8(output.stderr).unwrap())
    };
    let (code, complaint) = back_up(copy.path(), relay.data.path());
    assert!(code == Some(1) && complaint.contains("no relay's key"), "{complaint}");
    assert_eq!(back_up(relay.data.path(), relay.data.path()).0, Some(1));
    for _ in 0..2 {
        assert_eq!(back_up(relay.data.path(), copy.path()).0, Some(0));
    }
    relay.kill();
    let restored = Relay::start(BINARY.as_ref(), copy, "");
    assert_eq!(restored.address.key, relay.address.key);
    both[0].enter_again(&restored);
    assert!(both[0].me().registered && both[0].me().ratings.iter().any(|(_, rating)| rating.points == 1662));
}
