//! The database: damaged rows, and what is dropped with time.

use visavis_protocol::*;
use visavis_relay::{Job, WallTime};
use visavis_session::*;
use visavis_table::*;

use crate::{script::*, world::*};

fn sql(world: &World, statement: &str) {
    world.server.storage.connection().execute_batch(statement).unwrap();
}

fn count(world: &World, rows: &str) -> u32 {
    world.server.storage.connection().query_one(&format!("SELECT count(*) FROM {rows}"), [], |row| row.get(0)).unwrap()
}

fn play_a_rated_game(world: &mut World) {
    world.seek(rated(MINUTE));
    assert!(world.run_until(20_000, |world| world.programs[ADA].session().is_some_and(|it| it.table().is_some())));
    world.run_for(1000);
    world.play("h8 h9");
    world.order(ADA, Command::Leave);
    world.order(MEI, Command::Leave);
}

fn list(world: &mut World, query: Query) -> List {
    world.order(SAM, ToLobby::List(query));
    let listed = |(_, event): &(_, Event)| {
        if let Event::Lobby(FromLobby::Listed(list)) = event { Some(list.clone()) } else { None }
    };
    world.programs[SAM].events.iter().rev().find_map(listed).unwrap()
}

#[test]
fn a_damaged_row_is_left_alone_and_the_rest_is_served() {
    let mut world = World::new();
    play_a_rated_game(&mut world);
    play_a_rated_game(&mut world);
    sql(
        &world,
        "UPDATE public_games SET summary = x'ff' WHERE rowid = 1;
         UPDATE ratings SET rating = 'much' WHERE folded = 'ada';
         UPDATE accounts SET name = x'ff', password_hash = x'00' WHERE folded = 'mei';
         INSERT INTO bans VALUES (x'ff', 'Eve');",
    );
    world.strike(RELAY, Fault::Kill, 100);
    world.programs[SAM].enter_lobby();
    world.run_for(4000);
    assert!(
        matches!(list(&mut world, Query::History { filter: Default::default(), page: 0 }), List::History(page) if page.items.len() == 1)
    );
    let ranking = list(&mut world, Query::Ranking { game: GOMOKU.kind(), page: 0 });
    assert!(matches!(ranking, List::Ranking(_, page) if page.items.len() == 1));
    world.order(SAM, ToLobby::Rename(world.name(MEI)));
    assert_eq!(world.problems(SAM), [LobbyRefusal::NameTaken(world.name(MEI)).into()]);

    play_a_rated_game(&mut world);
    assert_eq!((count(&world, "public_games"), world.games_rated(MEI)), (3, 2));
    for damaged in
        ["public_games WHERE summary = x'ff'", "ratings WHERE rating = 'much'", "accounts WHERE name = x'ff'"]
    {
        assert_eq!(count(&world, damaged), 1);
    }
}

#[test]
fn a_finished_private_match_is_dropped_in_time_and_no_other() {
    let mut world = World::new();
    play_a_rated_game(&mut world);
    for last_word in [Command::Resign, Command::Leave] {
        let code = world.programs[ADA].open_room(Setup::new(GOMOKU));
        world.run_for(500);
        world.programs[MEI].go(RelayTask::Join(code));
        world.run_for(1000);
        world.play("h8 h9");
        world.order(ADA, last_word);
        world.order(ADA, Command::Leave);
        world.order(MEI, Command::Leave);
    }
    let now = WallTime(world.now());
    for (before, matches) in [(WallTime::default(), 3), (now, 2)] {
        world.server.storage.carry_out(vec![Job::DropFinished { before, inherited_too: false }], now).unwrap();
        assert_eq!([count(&world, "matches"), count(&world, "(SELECT DISTINCT match FROM entries)")], [matches; 2]);
    }
    assert_eq!(count(&world, "matches WHERE ruling IS NULL"), 1);
}
