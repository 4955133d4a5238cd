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

/// Ada has made the third move of a rated slow game, which Mei has not seen. Both have left.
fn slow_game_with(damage: &str) -> World {
    let mut world = World::challenged(DAYS, "h8 h9");
    world.quit(MEI);
    world.make_move(ADA, "a1");
    [ADA, SAM].into_iter().for_each(|who| world.quit(who));
    sql(&world, damage);
    world.restart_relay();
    world
}

#[test]
fn a_damaged_part_of_a_slow_game_costs_nobody_and_stays_where_it_is() {
    let flipped = "CAST(substr(entry, 1, length(entry) - 8) || zeroblob(8) AS BLOB)";
    for (damage, left, source) in [
        ("UPDATE entries SET entry = x'ff' WHERE number = 2", "entries WHERE entry = x'ff'", "entries"),
        ("UPDATE entries SET entry = 7 WHERE number = 0", "entries WHERE entry = 7", "entries"),
        (
            &format!("UPDATE entries SET entry = {flipped} WHERE number = 2"),
            "entries WHERE substr(entry, -8) = zeroblob(8)",
            "entries",
        ),
        ("DELETE FROM entries WHERE number = 2", "entries WHERE number = 2", "entries"),
        ("UPDATE handovers SET handover = x'ff' WHERE number = 0", "handovers WHERE handover = x'ff'", "handovers"),
        ("UPDATE seats SET player = x'ff' WHERE seat = 1", "seats WHERE player = x'ff'", "seats"),
    ] {
        let mut world = slow_game_with(damage);
        world.sleep_hours(10 * 24);
        world.visit(ADA);
        world.run_for(3000);
        world.quit(ADA);
        world.restart_relay();
        finish_slow_game(&mut world, damage);
        assert_eq!(count(&world, left), 1, "{damage}");
        assert!(count(&world, &format!("damaged_rows WHERE source = '{source}'")) > 0, "{damage}");
    }
}

#[test]
fn a_game_goes_on_at_once_where_only_its_terms_or_details_are_damaged() {
    for damage in [
        "UPDATE matches SET secrets = x'ff'",
        "UPDATE matches SET agreement = x'ff'",
        "UPDATE matches SET put_aside = 7, fleeting = 'no'",
        "UPDATE kept_matches SET turn_ms = 'long'",
    ] {
        let mut world = slow_game_with(damage);
        assert_eq!(count(&world, "(SELECT DISTINCT source FROM damaged_rows WHERE match NOT NULL)"), 1, "{damage}");
        finish_slow_game(&mut world, damage);
    }
}

fn finish_slow_game(world: &mut World, damage: &str) {
    world.visit(MEI);
    world.go_to_board(MEI);
    world.run_for(2000);
    assert_eq!((world.view(MEI).plies.len(), world.problems(MEI)), (3, vec![]), "{damage}");
    world.order(MEI, Command::Resign);
    assert_eq!((world.result(MEI).and_then(|(winner, _)| winner), world.games_rated(ADA)), (Some(ADA), 1), "{damage}");
}

#[test]
fn new_chat_is_kept_beside_damaged_chat() {
    let mut world = World::challenged(DAYS, "h8 h9");
    world.quit(MEI);
    for (line, damage) in [("lost", "UPDATE pigeonholes SET contents = x'ff'"), ("kept", "")] {
        world.order(ADA, Command::Say(line.parse().unwrap()));
        world.run_for(10_000);
        sql(&world, damage);
        world.restart_relay();
    }
    world.visit(MEI);
    world.go_to_board(MEI);
    world.run_for(3000);
    assert_eq!(world.lines_heard(MEI), ["kept"]);
    assert_eq!(count(&world, "pigeonholes WHERE contents = x'ff'"), 1);
}

#[test]
fn a_damaged_tournament_keeps_its_number() {
    let mut world = World::in_lobby();
    let create = || ToLobby::Create(TournamentTerms::new(System::RoundRobin, rated(MINUTE)), None);
    world.order(SAM, create());
    sql(&world, "UPDATE shelves SET record = x'ff' WHERE shelf = 'tournament'");
    world.restart_relay();
    world.visit(SAM);
    world.order(SAM, create());
    assert_eq!(count(&world, "shelves WHERE shelf = 'tournament'"), 2);
    assert_eq!(count(&world, "shelves WHERE record = x'ff'"), 1);
}

#[test]
fn a_deserted_match_is_dropped_in_time_unless_it_is_slow_damaged_or_in_use() {
    const DAY: u64 = 24 * 3_600_000;
    for (time, damage, kept_days, dropped_after) in [
        (MINUTE, "", 30, Some(32)),
        (TimeControl::None, "", 1000, Some(1100)),
        (DAYS, "", 2000, None),
        (MINUTE, "UPDATE entries SET entry = x'ff'", 2000, None),
    ] {
        let mut world = World::new();
        let code = world.programs[ADA].open_room(Setup { time, ..Setup::new(GOMOKU) });
        world.run_for(500);
        world.programs[MEI].go(RelayTask::Join(code));
        world.run_for(2000);
        world.play("h8 h9");
        let running = world.server.relay.as_ref().unwrap().running_match_ids();
        sql(&world, damage);
        world.server.storage.load().unwrap();
        let mut matches_after = |days: u64, running| {
            let day = |number: u64| WallTime(Timestamp(world.now().0 + number * DAY));
            let (job, now) = (Job::DropDeserted { before: day(days - 30), inherited_too: false, running }, day(days));
            world.server.storage.carry_out(vec![job], now).unwrap();
            ["matches", "(SELECT DISTINCT match FROM entries UNION SELECT match FROM seats)"]
                .map(|it| count(&world, it))
        };
        assert_eq!(matches_after(5000, running), [1; 2]);
        assert_eq!(matches_after(5000 + kept_days, Default::default()), [1; 2], "{time:?}");
        if let Some(days) = dropped_after {
            assert_eq!(matches_after(5000 + days, Default::default()), [0; 2], "{time:?}");
        }
    }
}
