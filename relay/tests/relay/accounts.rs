//! Names, passwords, ratings and the history.

use visavis_client::{Folder, Plan};
use visavis_protocol::{Denial, FromLobby, List, LobbyRefusal, PastFilter, Query, ToLobby};
use visavis_rules::{Kind, Reason};
use visavis_session::*;
use visavis_table::*;

use crate::{BINARY, Person, Relay, challenge, play, relay, text, tictactoe};

fn log_in(name: &str, password: &str) -> ToLobby {
    ToLobby::LogIn(text(name), text(password))
}

fn ranking(person: &mut Person) -> Vec<String> {
    let List::Ranking(_, page) = person.list(Query::Ranking { game: Kind::TicTacToe, page: 0 }) else {
        panic!("another list")
    };
    page.items.iter().map(|it| format!("{} {} {}", it.name, it.rating, it.games)).collect()
}

#[test]
fn a_registered_name_is_reserved_in_any_case_and_form_and_opens_on_another_computer() {
    let mut relay = relay("");
    let mut home = Person::enter(&relay, "Zo\u{eb}");
    assert_eq!(home.ask(ToLobby::Register(text("Zoë"), text("short"))), Err(LobbyRefusal::ShortPassword));
    home.ask(ToLobby::Register(text("Zoë"), text("open sesame"))).unwrap();
    relay.restart();
    home.enter_again(&relay);
    assert!(home.me().registered);

    let mut away = Person::enter(&relay, "ZOE\u{308}");
    assert_eq!((away.me().name.as_str(), away.me().registered), ("ZOË 2", false));
    for request in [ToLobby::Rename(text("ｚｏë")), ToLobby::Register(text("ｚｏë"), text("another one"))] {
        assert_eq!(away.ask(request), Err(LobbyRefusal::NameTaken(text("ｚｏë"))));
    }
    assert_eq!(Person::at(&relay, "zoë", RelayTask::Seek(tictactoe())).failure(), Denial::NameTaken.into());
    assert_eq!(away.ask(log_in("Zoe", "open sesame")), Err(LobbyRefusal::NoSuchAccount(text("Zoe"))));
    assert_eq!(away.ask(log_in("zoë", "open barley")), Err(LobbyRefusal::WrongPassword));
    away.ask(log_in("zoë", "open sesame")).unwrap();
    assert_eq!((away.me().name.as_str(), away.me().registered), ("Zoë", true));
    assert_eq!(home.event(|event| if let Event::Closed(why) = event { why.clone() } else { None }), Problem::Replaced);

    let change = |old| ToLobby::ChangePassword { old: text(old), new: text("open barley") };
    assert_eq!(away.ask(change("a wrong one")), Err(LobbyRefusal::WrongPassword));
    away.ask(change("open sesame")).unwrap();
    away.ask(ToLobby::LogOut).unwrap();
    home.enter_again(&relay);
    assert!(!home.me().registered && !away.me().registered);
    assert_eq!(home.ask(log_in("Zoë", "open sesame")), Err(LobbyRefusal::WrongPassword));
    home.ask(log_in("Zoë", "open barley")).unwrap();

    let database = rusqlite::Connection::open(relay.data.path().join("relay.sqlite")).unwrap();
    let hash: String = database.query_one("SELECT password_hash FROM accounts", [], |row| row.get(0)).unwrap();
    assert!(hash.starts_with("$argon2id$") && !relay.log().contains("barley"), "{hash}");
}

#[test]
fn a_rated_game_counts_once_and_can_be_replayed_and_saved() {
    let mut relay = relay("");
    let (mut both, mut guest) =
        (["Ada", "Mei"].map(|name| Person::register(&relay, name)), Person::enter(&relay, "Sam"));
    let rated = tictactoe().rated();
    assert_eq!(guest.ask(ToLobby::Open(rated)), Err(LobbyRefusal::RatedNeedsAccounts));
    assert_eq!(both[0].ask(ToLobby::Challenge(text("Sam"), rated)), Err(LobbyRefusal::RatedNeedsAccounts));
    assert_eq!(Person::at(&relay, "Tom", RelayTask::Seek(rated)).failure(), Denial::RatedNeedsAccount.into());

    challenge(&mut both, rated);
    play(&mut both, "a1 a2 b1 b2");
    both[1].send(Command::Offer(Ask::Takeback));
    both[1].event(|event| matches!(event, Event::Problem(Problem::Refused(_))).then_some(()));
    both[1].send(Command::Resign);
    let after = both[0]
        .event(|event| if let Event::Lobby(FromLobby::Rated { after, .. }) = event { Some(*after) } else { None });
    assert_eq!(after.to_string(), "1662?");
    // Coming back loads the finished match again.
    relay.restart();
    for person in &mut both {
        person.event(|event| matches!(event, Event::Presence(Presence::RelayLost)).then_some(()));
        person.until(|situation| situation.absence.is_none());
    }
    guest.enter_again(&relay);
    assert_eq!(ranking(&mut guest), ["Ada 1662? 1", "Mei 1338? 1"]);

    let List::History(games) = guest
        .list(Query::History { filter: PastFilter { player: Some(text("MEI")), ..PastFilter::default() }, page: 0 })
    else {
        panic!("another list")
    };
    assert_eq!((games.total, games.items[0].winner, games.items[0].reason), (1, Some(Seat::Zero), Reason::Resigned));
    guest.send(Command::Lobby(LobbyCommand::Replay { id: games.items[0].id, save: true }));
    let saved = guest.event(|event| if let Event::Replay(view) = event { view.record.clone() } else { None });
    let table = Folder::read(&saved).unwrap().table;
    assert_eq!((table.plies().len(), table.verdict().unwrap().winner), (4, Some(Seat::Zero)));
}

#[test]
fn rated_players_are_matched_and_a_casual_game_changes_no_rating() {
    let relay = relay("");
    let mut both = ["Ada", "Mei"].map(|name| Person::register(&relay, name));
    for (setup, rated_players) in [(tictactoe(), 0), (tictactoe().rated(), 2)] {
        both.iter().for_each(|person| person.send(Command::Lobby(LobbyCommand::Go(RelayTask::Seek(setup)))));
        both.iter_mut().for_each(|it| drop(it.view_when(|view| view.terms.setup.rated == setup.rated)));
        play(&mut both, "a1 a2 b1 b2 c1");
        both.iter_mut().for_each(|person| _ = person.ruled());
        assert_eq!(ranking(&mut both[0]).len(), rated_players);
    }
}

#[test]
fn a_club_asks_for_its_password_once_and_again_when_it_changes() {
    let data = tempfile::tempdir().unwrap();
    std::fs::write(data.path().join("club"), "\u{feff}swordfish \r\n").unwrap();
    let mut relay = Relay::start(BINARY.as_ref(), data, "--password-file club");
    let mut ada = Person::new("Ada", Plan::Lobby(relay.address.clone()));
    ada.until(|situation| situation.password_wanted);
    ada.send(Command::Password(text("herring")));
    ada.event(|event| matches!(event, Event::Problem(Problem::Denied(Denial::WrongPassword))).then_some(()));
    ada.send(Command::Password(text("swordfish")));
    ada.until(|situation| situation.lobby.is_some());
    Person::at(&relay, "Mei", RelayTask::Host(tictactoe())).until(|situation| situation.password_wanted);
    relay.restart();
    ada.enter_again(&relay);

    std::fs::write(relay.data.path().join("club"), "marlin").unwrap();
    relay.restart();
    ada.start(Plan::Lobby(relay.address.clone()));
    ada.until(|situation| situation.password_wanted);
}

#[test]
fn a_changed_key_stops_everything_before_a_password_is_sent() {
    let mut relay = relay("");
    let (mut ada, pinned) = (Person::enter(&relay, "Ada"), relay.address.clone());
    std::fs::remove_file(relay.data.path().join("identity.key")).unwrap();
    relay.restart();
    ada.event(|event| matches!(event, Event::Problem(Problem::RelayKeyChanged)).then_some(()));
    ada.send(log_in("Ada", "open sesame").into());
    ada.event(|event| matches!(event, Event::Problem(Problem::LobbyLost)).then_some(()));
    assert_eq!(Person::new("Mei", Plan::Lobby(pinned)).failure(), Problem::RelayKeyChanged);
    assert!(!relay.log().contains("connected"), "{}", relay.log());
}

#[test]
fn a_database_of_version_1_keeps_its_accounts_ratings_blocks_and_games() {
    let (data, fixtures) = (tempfile::tempdir().unwrap(), concat!(env!("CARGO_MANIFEST_DIR"), "/tests/fixtures/v1"));
    for file in ["relay.sqlite", "identity.key"] {
        std::fs::copy(format!("{fixtures}/{file}"), data.path().join(file)).unwrap();
    }
    let relay = Relay::start(BINARY.as_ref(), data, "");
    let mut ada = Person::enter(&relay, "Sam");
    ada.ask(log_in("Ada", "open sesame")).unwrap();
    assert_eq!(ada.me().blocked, [text::<Name>("Mei")]);
    assert_eq!(ranking(&mut ada), ["Ada 1662? 1", "Mei 1338? 1"]);
    let List::History(games) = ada.list(Query::History { filter: Default::default(), page: 0 }) else {
        panic!("another list")
    };
    ada.send(Command::Lobby(LobbyCommand::Replay { id: games.items[0].id, save: false }));
    let view = ada.event(|event| if let Event::Replay(view) = event { Some(view.clone()) } else { None });
    assert_eq!((view.plies.len(), view.verdict.as_ref().unwrap().outcome.reason), (5, Reason::Line));
    let List::Profile(profile) = ada.list(Query::Profile(text("Mei"))) else { panic!("another list") };
    assert_eq!((profile.records[0].results.lost, profile.head_to_head.won), (1, 1));
}

#[test]
fn the_migration_keeps_every_row_of_release_1() {
    let (data, fixtures) = (tempfile::tempdir().unwrap(), concat!(env!("CARGO_MANIFEST_DIR"), "/tests/fixtures/v1"));
    let [path, old] = ["relay.sqlite", "old.sqlite"].map(|file| data.path().join(file));
    for copy in [&path, &old] {
        std::fs::copy(format!("{fixtures}/relay.sqlite"), copy).unwrap();
    }
    std::fs::copy(format!("{fixtures}/identity.key"), data.path().join("identity.key")).unwrap();
    let mut relay = Relay::start(BINARY.as_ref(), data, "");
    relay.kill();
    let database = rusqlite::Connection::open(&path).unwrap();
    database.execute("ATTACH ? AS old", [old.to_str()]).unwrap();
    let count = |query: &str| database.query_one(query, [], |row| row.get::<_, u32>(0)).unwrap();
    assert_eq!([count("PRAGMA old.user_version"), count("PRAGMA main.user_version")], [1, 3]);
    let tables = "SELECT t.name, group_concat('\"' || c.name || '\"') FROM old.sqlite_schema t, pragma_table_info(t.name, 'old') c
            WHERE t.type = 'table' GROUP BY t.name";
    let mut tables = database.prepare(tables).unwrap();
    let mut rows = 0;
    for table in tables.query_map([], |row| <(String, String)>::try_from(row)).unwrap() {
        let (table, columns) = table.unwrap();
        let lost = format!("SELECT {columns} FROM old.{table} EXCEPT SELECT {columns} FROM main.{table}");
        // An account's blocks were stored under its keys as well, and now stand under the account alone.
        let copies = "WHERE NOT EXISTS (SELECT 1 FROM main.blocks kept, main.logins WHERE kept.blocked = lost.blocked
            AND substr(kept.blocker, 3) = CAST(folded AS BLOB) AND key = substr(lost.blocker, 2))";
        let except_copies = if table == "blocks" { copies } else { "" };
        assert_eq!(count(&format!("SELECT count(*) FROM ({lost}) lost {except_copies}")), 0, "{table}");
        rows += count(&format!("SELECT count(*) FROM old.{table}"));
    }
    assert!(rows >= 8, "{rows}");
}
