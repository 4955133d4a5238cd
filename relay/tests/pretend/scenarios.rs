//! The ways in which a player could lose at a relay without playing badly, one by one.

use visavis_protocol::*;
use visavis_rules::*;
use visavis_session::*;
use visavis_table::*;

use crate::{
    network::{DOWN, UP},
    script::*,
    world::*,
};

const FOR_GOOD: Millis = 10_000_000;

#[test]
fn a_start_whose_starter_is_never_drawn_is_called_off_or_can_be_left_for_nothing() {
    for leaves in [false, true] {
        let mut world = World::new();
        world.seek(rated(MINUTE));
        world.run_to("commit");
        world.strike(MEI, Fault::Kill, FOR_GOOD);
        world.network.cut(Some(MEI));
        world.run_for(10_000);
        assert!(world.programs[ADA].view().is_none());
        assert!(world.seconds_counted_down(ADA).is_some_and(|seconds| seconds <= 21));
        if leaves {
            world.command(ADA, Command::Leave);
        }
        world.run_for(22_000);
        assert_eq!(world.result(ADA), VOID);
        assert_eq!([ADA, MEI].map(|who| world.games_rated(who)), [0, 0]);
    }
}

#[test]
fn seat_0_finds_a_rematch_that_was_signed_as_it_died() {
    let mut world = World::quick_match(rated(MINUTE), "h8 h9");
    world.order(MEI, Command::Resign);
    let next = Command::Offer(Ask::Next(world.view(ADA).rematch));
    world.order(ADA, next.clone());
    world.command(MEI, next);
    world.run_to("proposal");
    world.strike(ADA, Fault::Kill, 6000);
    world.run_for(8000);
    assert!(world.view(ADA).terms.series.previous.is_some());
    world.play("h8 h9");
    assert_eq!(world.view(ADA).plies, world.view(MEI).plies);
}

#[test]
fn a_guest_who_freezes_while_saving_the_terms_still_gets_the_game() {
    let mut world = World::new();
    let code = world.programs[ADA].open_room(Setup::new(GOMOKU));
    world.run_for(500);
    world.programs[MEI].go(RelayTask::Join(code));
    world.run_to("agreement");
    world.network.cut(Some(MEI));
    world.strike(MEI, Fault::Freeze, 6000);
    world.run_for(8000);
    world.play("h8 h9");
    assert_eq!([ADA, MEI].map(|who| world.problems(who)), [[], []]);
}

#[test]
fn terms_that_the_relay_has_never_seen_are_called_off_and_not_resumed() {
    let mut world = World::new();
    world.seek(rated(MINUTE));
    world.run_to("agreement");
    world.network.cut(None);
    world.strike(RELAY, Fault::Kill, 1000);
    world.run_for(10_000);
    assert_eq!(world.result(MEI), VOID);
    assert!(!world.programs[MEI].disk.has_unsettled());
}

#[test]
fn each_first_decision_has_thirty_seconds_or_sixty_for_several_stones() {
    let swap2 = Variant::Gomoku { size: 15, exact_five: false, opening: Opening::Swap2 };
    for (variant, moves, seconds) in [(GOMOKU, "", 30), (GOMOKU, "h8", 30), (swap2, "h8 h9", 60)] {
        let mut world = World::quick_match(Setup { variant, ..rated(MINUTE) }, moves);
        for who in [ADA, MEI] {
            assert!(world.seconds_counted_down(who).is_some_and(|left| left.abs_diff(seconds) <= 1), "{moves}");
        }
        world.run_for((seconds - 2) * 1000);
        assert_eq!(world.result(ADA), None);
        world.run_for(4000);
        for who in [ADA, MEI] {
            assert_eq!(world.view(who).ground, Some(Ground::CalledOff));
            assert_eq!((world.seconds_counted_down(who), world.games_rated(who)), (None, 0));
        }
    }
}

#[test]
fn leaving_a_quick_match_before_both_have_moved_aborts_it_even_without_a_clock() {
    let mut world = World::quick_match(Setup::new(GOMOKU), "h8");
    assert_eq!(world.programs[ADA].situation.leaving(world.now()), Some(Leaving::Aborts));
    world.order(ADA, Command::Leave);
    assert_eq!(world.result(MEI), VOID);
}

#[test]
fn only_a_game_in_which_both_have_moved_is_rated() {
    for (moves, command, reason, games) in [
        ("h8", Command::Leave, Reason::Aborted, 0),
        ("h8", Command::Resign, Reason::Resigned, 0),
        ("h8 h9", Command::Leave, Reason::Abandoned, 1),
    ] {
        let mut world = World::quick_match(rated(MINUTE), moves);
        world.order(ADA, command);
        assert_eq!((world.result(MEI).unwrap().1, world.games_rated(MEI)), (reason, games));
    }
}

#[test]
fn a_rated_game_without_a_clock_gets_one_and_says_so() {
    let mut world = World::in_lobby();
    for who in [ADA, MEI] {
        world.order(who, Command::Lobby(LobbyCommand::Go(RelayTask::Seek(rated(TimeControl::None)))));
    }
    assert_eq!(world.view(ADA).terms.setup.time, TimeControl::Budget { base: 600_000, increment: 5000 });
    assert!(world.has_heard(ADA, |event| matches!(event, Event::ClockAdded(_))));
}

#[test]
fn in_a_rated_game_that_has_no_clock_ten_minutes_without_a_move_lose() {
    let mut world = World::new();
    world.seek(rated(TimeControl::None));
    world.run_for(1000);
    world.play("h8 h9");
    let idler = world.mover();
    world.run_for(598_000);
    assert_eq!(world.result(ADA), None);
    world.run_for(4000);
    assert_eq!(world.result(ADA), Some((Some(1 - idler), Reason::Abandoned)));
}

#[test]
fn lag_beyond_the_quota_comes_off_the_clock_that_both_see() {
    let mut world = World::quick_match(rated(TimeControl::Budget { base: 30_000, increment: 0 }), "h8 h9");
    let lagger = world.mover();
    for (theirs, others) in [("a1", "o1"), ("a3", "o3"), ("a5", "o5"), ("a7", "o7")] {
        world.run_for(1500);
        world.network.stalled_until[lagger][UP] = world.now() + 2400;
        world.make_move(lagger, theirs);
        world.run_for(2700);
        world.play(others);
    }
    let seat = world.view(lagger).near_seat().index();
    let [own, other] = [lagger, 1 - lagger].map(|who| world.view(who).clocks.unwrap().remaining[seat]);
    assert!(own == other && own < 30_000 - 4 * 1500 - 4000, "{own} and {other}");
    world.run_for(world.time_left(lagger) - 300);
    world.play("a9");
    assert_eq!((world.result(1 - lagger), world.view(1 - lagger).plies.len()), (None, 11));
}

#[test]
fn a_turn_that_reaches_the_mover_late_is_as_long_as_any() {
    let mut world = World::quick_match(rated(TimeControl::PerMove(10_000)), "h8 h9 h10");
    let late = 1 - world.mover();
    world.make_move(1 - late, "a1");
    world.network.stalled_until[late][DOWN] = world.now() + 3300;
    world.run_for(3400);
    world.run_for(world.time_left(late) - 200);
    world.play("a3");
    assert_eq!((world.result(1 - late), world.view(1 - late).plies.len()), (None, 5));
}

#[test]
fn the_relays_outage_is_charged_to_nobody() {
    for fault in [Fault::Kill, Fault::Freeze, Fault::LostLink] {
        let mut world = World::quick_match(rated(TimeControl::PerMove(10_000)), "h8 h9");
        let mover = world.mover();
        world.strike(RELAY, fault, 12_000);
        world.run_for(11_000);
        world.command(mover, Command::Play(GOMOKU.parse_move("a1").unwrap()));
        assert_eq!(world.problems(mover), [Problem::AwaitingRelay]);
        assert!(world.run_until(6000, |world| world.time_left(mover) > 0), "{fault:?}");
        assert!(world.time_left(mover) > 9000, "{fault:?}: {}", world.time_left(mover));
        world.run_for(8000);
        world.play("a1");
        assert_eq!((world.result(1 - mover), world.view(1 - mover).plies.len()), (None, 3), "{fault:?}");
    }
}

#[test]
fn leaving_while_the_win_can_be_claimed_claims_it() {
    let mut world = World::quick_match(rated(TimeControl::RATED), "h8 h9");
    world.strike(MEI, Fault::Kill, FOR_GOOD);
    world.run_for(47_000);
    world.order(ADA, Command::Leave);
    assert_eq!((world.result(ADA), world.games_rated(ADA)), (Some((Some(ADA), Reason::Abandoned)), 1));
}

#[test]
fn an_absent_player_whose_clock_has_run_out_loses_whether_or_not_the_other_stays() {
    for leaves in [false, true] {
        let mut world = World::quick_match(rated(TimeControl::PerMove(10_000)), "h8 h9");
        let stayer = 1 - world.mover();
        world.strike(1 - stayer, Fault::Kill, FOR_GOOD);
        world.run_for(15_000);
        if leaves {
            world.command(stayer, Command::Leave);
        }
        world.run_for(35_000);
        assert_eq!(world.games_rated(stayer), 1);
        if leaves {
            assert!(world.programs[stayer].resume());
            world.run_for(1000);
        }
        assert_eq!(world.result(stayer), Some((Some(stayer), Reason::Abandoned)));
    }
}

#[test]
fn a_dropout_of_thirty_seconds_costs_no_table_or_challenge_and_a_longer_one_is_told() {
    for (away, is_kept) in [(4800, true), (30_000, true), (40_000, false)] {
        let mut world = World::in_lobby();
        world.order(ADA, ToLobby::Open(rated(MINUTE)));
        world.order(ADA, ToLobby::Challenge(world.name(MEI), rated(MINUTE)));
        world.strike(ADA, Fault::LostLink, away);
        world.run_for(away + 5000);
        let held = [
            world.lobby(ADA).seat.is_some(),
            world.lobby(ADA).challenge.is_some(),
            world.lobby(MEI).challenge.is_some(),
        ];
        assert_eq!(held, [is_kept; 3], "{away}");
        assert_eq!(world.problems(ADA).contains(&Problem::PlaceLost), !is_kept);
    }
}

#[test]
fn a_challenge_that_is_accepted_during_a_dropout_begins_after_it() {
    let mut world = World::in_lobby();
    world.order(ADA, ToLobby::Challenge(world.name(MEI), rated(MINUTE)));
    world.strike(ADA, Fault::LostLink, 20_000);
    world.order(MEI, ToLobby::Answer { accept: true });
    world.run_for(25_000);
    world.play("h8 h9");
    assert_eq!(world.problems(ADA), []);
}

#[test]
fn a_private_message_waits_for_the_end_of_a_rated_game() {
    let mut world = World::in_lobby();
    world.order(ADA, ToLobby::Challenge(world.name(MEI), rated(MINUTE)));
    world.order(MEI, ToLobby::Answer { accept: true });
    world.play("h8 h9");
    let is_told = |world: &World, from: usize| {
        world.has_heard(
            ADA,
            |it| matches!(it, Event::Lobby(FromLobby::Told { line, .. }) if line.from == world.name(from)),
        )
    };
    for from in [SAM, MEI] {
        world.order(from, ToLobby::Tell(world.name(ADA), "play h10".parse().unwrap()));
    }
    assert_eq!([SAM, MEI].map(|from| is_told(&world, from)), [false, true]);
    world.order(MEI, Command::Resign);
    assert!(is_told(&world, SAM));
}

#[test]
fn of_two_copies_of_one_data_folder_one_stops_and_says_why() {
    let mut world = World::quick_match(rated(MINUTE), "h8 h9");
    world.programs[SAM].profile = world.programs[ADA].profile.clone();
    world.programs[SAM].disk = world.programs[ADA].disk.copy();
    assert!(world.programs[SAM].resume());
    world.run_for(5000);
    assert_eq!([ADA, SAM].map(|who| world.problems(who)), [vec![Problem::SeatTaken], vec![]]);
    assert!(world.programs[SAM].session().unwrap().is_linked());
}

#[test]
fn a_private_room_outlasts_its_hosts_dropout() {
    let mut world = World::new();
    let code = world.programs[ADA].open_room(Setup::new(GOMOKU));
    world.run_for(500);
    world.strike(ADA, Fault::LostLink, 25_000);
    world.run_for(10_000);
    world.programs[MEI].go(RelayTask::Join(code));
    world.run_for(20_000);
    world.play("h8 h9");
    assert_eq!(world.problems(MEI), []);
}

#[test]
fn whoever_keeps_aborting_waits_for_the_next_opponent() {
    let mut world = World::new();
    for round in 0..4 {
        world.seek(rated(MINUTE));
        world.run_for(2000);
        assert_eq!(world.programs[MEI].session().unwrap().table().is_some(), round < 3);
        world.order(ADA, Command::Leave);
        world.order(MEI, Command::Leave);
    }
}

#[test]
fn the_lobby_says_when_it_has_become_ones_move_in_a_game_that_was_put_aside() {
    let mut world = World::quick_match(Setup::new(GOMOKU), "h8 h9");
    let mover = world.mover();
    let other = 1 - mover;
    world.order(other, Command::Leave);
    world.programs[other].enter_lobby();
    world.run_for(2000);
    let turns = |world: &World| -> Vec<bool> { world.lobby(other).games.iter().map(|game| game.your_turn).collect() };
    assert_eq!(turns(&world), [false]);
    world.make_move(mover, "a1");
    world.run_for(1000);
    assert_eq!(turns(&world), [true]);
}
