//! A relay that has been put back to a backup, while its players have gone on.

use tempfile::TempDir;
use visavis_relay::Storage;
use visavis_rules::Reason;
use visavis_session::*;

use crate::{script::*, world::*};

impl World {
    fn back_up(&self) -> TempDir {
        let backup = tempfile::tempdir().unwrap();
        let path = backup.path().join("relay.sqlite");
        self.server.storage.connection().execute("VACUUM INTO ?", [path.to_str()]).unwrap();
        backup
    }

    fn restore(&mut self, backup: &TempDir) {
        self.server.storage = Storage::open(&backup.path().join("relay.sqlite")).unwrap();
        self.restart_relay();
    }

    /// Enters the lobby only.
    fn look_in(&mut self, device: usize) {
        self.visit(device);
        self.run_for(3000);
        self.quit(device);
        assert_eq!(self.problems(device), []);
    }

    fn points(&self, who: usize) -> Option<u16> {
        let query = "SELECT CAST(round(rating) AS INTEGER) FROM ratings WHERE folded = ?";
        self.server.storage.connection().query_one(query, [self.name(who).folded().as_str()], |row| row.get(0)).ok()
    }
}

#[test]
fn either_players_copy_brings_a_result_back_even_after_weeks() {
    for (first, resigns) in [(ADA, true), (MEI, true), (ADA, false), (MEI, false)] {
        let mut world = World::challenged(DAYS, "a1 o1");
        let backup = world.back_up();
        world.play("a2 o2 a3 o3 a4 o4");
        if resigns {
            world.order(MEI, Command::Resign);
        } else {
            world.play("a5");
        }
        world.run_for(1000);
        [ADA, MEI, SAM].into_iter().for_each(|who| world.quit(who));
        world.restore(&backup);
        world.sleep_hours(20 * 24);
        assert_eq!(world.points(ADA), None);
        for who in [first, ADA, MEI] {
            world.look_in(who);
            assert_eq!(
                [ADA, MEI].map(|who| (world.points(who), world.games_rated(who))),
                [(Some(1662), 1), (Some(1338), 1)]
            );
        }
    }
}

#[test]
fn a_timed_games_result_is_brought_back() {
    let mut world = World::challenged(MINUTE, "a1 o1");
    let backup = world.back_up();
    world.order(MEI, Command::Resign);
    [ADA, MEI, SAM].into_iter().for_each(|who| world.quit(who));
    world.restore(&backup);
    world.visit(ADA);
    world.run_for(3000);
    assert_eq!((world.points(ADA), world.problems(ADA)), (Some(1662), vec![]));
}

#[test]
fn so_is_that_of_a_player_who_has_stayed_at_the_board_or_opens_the_file() {
    for opens_file in [false, true] {
        let mut world = World::challenged(DAYS, "a1 o1");
        let backup = world.back_up();
        world.order(MEI, Command::Resign);
        world.quit(MEI);
        let view = world.view(ADA);
        if opens_file {
            world.quit(ADA);
        }
        world.restore(&backup);
        if opens_file {
            world.programs[ADA].open(view.id, view.near_seat());
        }
        world.run_for(15_000);
        assert_eq!((world.points(ADA), world.problems(ADA)), (Some(1662), vec![]), "{opens_file}");
    }
}

#[test]
fn a_seat_that_has_moved_since_stays_on_its_new_device_with_its_moves() {
    for first in [ADAS_PHONE, MEI] {
        let mut world = World::challenged(DAYS, "a1 o1");
        world.quit(ADA);
        world.visit(ADAS_PHONE);
        world.log_in(ADAS_PHONE, ADA);
        let backup = world.back_up();
        world.go_to_board(ADAS_PHONE);
        world.run_for(2000);
        for (who, mv) in [(ADAS_PHONE, "a2"), (MEI, "o2")] {
            world.make_move(who, mv);
            world.run_for(500);
        }
        [ADAS_PHONE, MEI, SAM].into_iter().for_each(|who| world.quit(who));
        world.restore(&backup);
        world.look_in(first);
        for (who, mv) in [(ADAS_PHONE, "a3"), (MEI, "o3")] {
            world.visit(who);
            world.go_to_board(who);
            world.run_for(2000);
            world.make_move(who, mv);
            world.run_for(500);
        }
        for who in [ADAS_PHONE, MEI] {
            assert_eq!((world.view(who).plies.len(), world.problems(who)), (6, vec![]));
        }
    }
}

#[test]
fn a_player_without_a_copy_fetches_the_game_and_then_loses_on_time_as_usual() {
    let mut world = World::challenged(DAYS, "a1 o1");
    [ADA, MEI, SAM].into_iter().for_each(|who| world.quit(who));
    let backup = world.back_up();
    world.restore(&backup);
    world.visit(ADAS_PHONE);
    world.log_in(ADAS_PHONE, ADA);
    world.go_to_board(ADAS_PHONE);
    world.run_for(2000);
    assert!(world.view(ADAS_PHONE).my_turn());
    world.quit(ADAS_PHONE);
    world.sleep_hours(4 * 24);
    assert_eq!(world.points(MEI), Some(1662));
}

#[test]
fn a_game_whose_mover_never_comes_back_is_called_off() {
    let mut world = World::challenged(DAYS, "a1 o1");
    [ADA, MEI, SAM].into_iter().for_each(|who| world.quit(who));
    let backup = world.back_up();
    world.restore(&backup);
    for _ in 0..2 {
        world.sleep_hours(18 * 24);
        world.restart_relay();
    }
    world.visit(MEI);
    let [end] = &world.lobby(MEI).results[..] else { panic!() };
    assert_eq!((end.game.reason, world.points(MEI)), (Reason::Aborted, None));
}
