//! Whose games those are that schema 2 has stored, with only a name and a key on each seat.

use rusqlite::{Connection, params};
use visavis_protocol::PastGame;
use visavis_rules::{Reason, Variant};
use visavis_table::*;

use super::{
    Storage, history,
    layout::pack,
    schema::{MIGRATIONS, migrate},
    seats,
};
use crate::{
    people::{Handle, PeopleChange, PlayerId},
    wall_time::WallTime,
};

fn identity(key: u8) -> Identity {
    Identity::from_secret([key; 32])
}

fn name(text: &str) -> Name {
    text.parse().unwrap()
}

/// Ada's account is logged in on key 1, and Mei's on key 9.
fn schema_2() -> Connection {
    let mut connection = Connection::open_in_memory().unwrap();
    migrate(&mut connection, &MIGRATIONS[..2]).unwrap();
    for (account, key) in [("ada", 1), ("mei", 9)] {
        connection.execute("INSERT INTO accounts VALUES (?1, ?1, 'hash')", [account]).unwrap();
        connection.execute("INSERT INTO logins VALUES (?, ?)", params![account, identity(key).public().0]).unwrap();
    }
    connection
}

/// A public game that Mei has won against this name and key.
fn store(connection: &Connection, number: u8, loser: &str, key: u8, is_rated: bool) -> Table {
    let setup = if is_rated { Setup::new(Variant::Reversi).rated() } else { Setup::new(Variant::Reversi) };
    let players =
        vec![Player::new(&identity(key), name(loser), [number; 16]), Player::new(&identity(9), name("Mei"), [0; 16])];
    let terms = Terms { timekeeper: Some(identity(0).public()), ..Terms::new(setup, players, Series::default()) };
    let agreement = Proposal::new(&terms, &identity(key)).countersign(&identity(9));
    let (id, names) = (agreement.id(), [name(loser), name("Mei")]);
    let insert = "INSERT INTO matches VALUES (?, NULL, ?, '', '', 'ruled', ?, 0)";
    connection.execute(insert, params![id.0, encode(&agreement), number]).unwrap();
    let game = PastGame {
        id,
        setup,
        names,
        winner: Some(Seat::One),
        reason: Reason::Resigned,
        score: None,
        ended: Timestamp(0),
    };
    let row = params![id.0, name(loser).folded().as_str().to_owned(), pack(&game)];
    connection.execute("INSERT INTO public_games VALUES (?, ?, 'mei', ?)", row).unwrap();
    Table::new(agreement, Timestamp(0)).unwrap()
}

#[test]
fn each_stored_seat_gets_its_owner_and_a_guests_games_leave_the_accounts_profile() {
    let connection = schema_2();
    let ada = PlayerId::Account(name("Ada").folded());
    let guest = |key| PlayerId::guest(identity(key).public());
    let cases = [
        ("a guest before the name was registered", "Ada", 2, false, guest(2)),
        ("a computer that is logged in", "ADA", 1, false, ada.clone()),
        ("one that has played a rated game later", "Ada", 3, false, ada.clone()),
        ("that rated game, before logging out", "Ada", 3, true, ada.clone()),
        ("any key, once the name is known to be registered", "Ada", 4, false, ada),
        ("a guest on a computer that is logged in", "Sam", 1, false, guest(1)),
    ];
    let tables =
        Vec::from_iter(cases.iter().zip(0..).map(|(case, number)| store(&connection, number, case.1, case.2, case.3)));
    let storage = Storage::new(connection).unwrap();
    for ((what, .., owner), table) in cases.into_iter().zip(tables) {
        assert_eq!(
            seats::owners(&storage.connection, &table).unwrap(),
            ([owner, PlayerId::Account(name("Mei").folded())], true),
            "{what}"
        );
    }
    let results = |player| {
        history::profile(&storage.connection, &name(player), None, WallTime::default()).unwrap().unwrap().records[0]
            .results
    };
    assert_eq!((results("Ada").lost, results("Sam").lost, results("Mei").won), (4, 1, 6));
}

#[test]
fn an_accounts_blocks_no_longer_lie_under_its_keys() {
    let connection = schema_2();
    let [ada, mei] = ["Ada", "Mei"].map(|account| Handle::Account(name(account).folded()));
    let [adas_key, guest] = [1, 2].map(|key| Handle::Key(identity(key).public().0));
    for blocker in [&ada, &adas_key, &guest] {
        connection.execute("INSERT INTO blocks VALUES (?, ?, 'Mei')", [pack(blocker), pack(&mei)]).unwrap();
    }
    let blocker = |change| if let PeopleChange::Block(blocker, ..) = change { Some(blocker) } else { None };
    let changes = Storage::new(connection).unwrap().load().unwrap().changes;
    assert_eq!(Vec::from_iter(changes.into_iter().filter_map(blocker)), [ada, guest]);
}
