//! Coming back to a lobby and its board: after a reload, and after the relay has been upgraded.

use visavis_session::*;
use visavis_table::*;

use crate::{program::other_version, script::*, world::*};

#[test]
fn a_reload_comes_back_to_the_board_with_the_lobby_behind_it() {
    let mut world = World::challenged(MINUTE, "h8 h9");
    let record = world.programs[ADA].disk.newest_unsettled().unwrap();
    world.programs[ADA].kill();
    world.programs[ADA].enter_lobby_at(record);
    world.run_for(1000);
    assert_eq!((world.lobby(ADA).board_visit, world.view(ADA).plies.len()), (Some(BoardPurpose::Joining), 2));
    world.play("a1 a2");
    world.order(MEI, Command::Resign);
    world.order(ADA, Command::Lobby(LobbyCommand::ComeBack));
    assert!(world.lobby(ADA).linked && world.lobby(ADA).board_visit.is_none() && world.programs[ADA].view().is_none());
    assert_eq!((world.problems(ADA), world.games_rated(ADA)), (vec![], 1));
}

#[test]
fn an_upgraded_relay_stops_an_old_program_at_once_and_its_game_goes_on_after_the_update() {
    let slow = TimeControl::of_days(1);
    for mut world in [
        World::challenged(MINUTE, "h8 h9"),
        World::challenged(slow, "h8 h9"),
        World::quick_match(rated(MINUTE), "h8 h9"),
    ] {
        world.programs[ADA].is_outdated = true;
        world.strike(RELAY, Fault::Kill, 1000);
        assert!(world.run_until(10_000, |world| !world.programs[ADA].is_running()));
        assert_eq!(world.problems(ADA), [other_version()]);
        assert!(world.programs[ADA].disk.tables()[0].verdict().is_none());

        world.run_for(3000);
        world.programs[ADA].is_outdated = false;
        assert!(world.programs[ADA].resume());
        world.run_for(1000);
        world.play("a1 a2");
        assert_eq!([ADA, MEI].map(|who| (world.view(who).plies.len(), world.result(who))), [(4, None); 2]);
    }
}
