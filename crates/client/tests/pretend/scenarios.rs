//! Faults that players report in similar games, each played out.

use visavis_protocol::Denial;
use visavis_rules::*;
use visavis_session::*;
use visavis_table::*;

use crate::{script::*, world::*};

/// After these moves Black has none.
const BLACK_MUST_PASS: &str = "d3 c3 b3 b2 f5 a3 a1 c1";

#[test]
fn a_takeback_returns_to_the_askers_last_decision_with_the_clocks_of_then() {
    for (variant, kept, undone, asker) in [
        (GOMOKU, "", "h8", HOST),
        (GOMOKU, "h8 h9 i8 i9", "j8 j9", HOST),
        (Variant::Reversi, "d3 c3 b3 b2 f5 a3", "a1 c1 f6", HOST),
    ] {
        let mut world = begin(variant, MINUTE);
        if !kept.is_empty() {
            world.play(kept);
        }
        let before = world.view(HOST);
        world.play(undone);
        world.take_back(asker);
        assert_eq!(world.view(HOST).plies, before.plies);
        assert_eq!(world.view(HOST).clocks.unwrap().remaining, before.clocks.unwrap().remaining);
        assert!(world.view(asker).my_turn());
        assert_eq!(world.answers(asker), [AskState::Accepted]);
        world.assert_all_agree();
    }
}

#[test]
fn a_takeback_that_crosses_a_move_lapses_on_both_sides() {
    let mut world = begin(GOMOKU, TimeControl::None);
    world.delay = 300;
    world.play("h8");
    world.command(HOST, Command::Offer(Ask::Takeback));
    world.play("h9");
    assert_eq!(world.answers(HOST), [AskState::Lapsed]);
    world.command(GUEST, Command::Answer { ask: None, accept: true });
    assert_eq!(world.problems(GUEST), [Problem::NothingToAnswer]);
    world.assert_all_agree();
}

#[test]
fn takebacks_follow_the_terms() {
    for (takebacks, refusal) in
        [(Takebacks::Never, Refusal::TakebacksOff), (Takebacks::OwnTurn, Refusal::TakebackOffTurn)]
    {
        let mut world = World::new(1, Setup { takebacks, starter: Starter::Seat(Seat::Zero), ..Setup::new(GOMOKU) });
        world.run_for(1000);
        world.play("h8");
        world.command(HOST, Command::Offer(Ask::Takeback));
        assert_eq!(world.problems(HOST), [refusal.into()]);
    }
}

#[test]
fn declined_offers_are_told_and_then_throttled() {
    let mut world = begin(GOMOKU, TimeControl::None);
    for _ in 0..5 {
        world.command(HOST, Command::Offer(Ask::Draw));
        world.run_for(100);
        world.command(GUEST, Command::Answer { ask: Some(Ask::Draw), accept: false });
        world.run_for(100);
    }
    assert_eq!(world.answers(HOST), [AskState::Declined; 4]);
    assert_eq!(world.problems(HOST), [Problem::TooManyOffers]);
}

#[test]
fn crossing_offers_of_a_draw_and_a_rematch_count_as_acceptance() {
    let mut world = begin(GOMOKU, TimeControl::None);
    let rematch = world.view(HOST).rematch;
    for ask in [Ask::Draw, Ask::Next(rematch)] {
        world.command(HOST, Command::Offer(ask));
        world.command(GUEST, Command::Offer(ask));
        world.run_for(2000);
    }
    for who in [HOST, GUEST, WATCHER] {
        assert_eq!((world.view(who).starter, world.view(who).series.half_points), (Seat::One, [1, 1]));
    }
}

#[test]
fn after_a_forced_pass_the_same_clock_runs_and_every_copy_has_the_same_board() {
    let mut world = begin(Variant::Reversi, TimeControl::Budget { base: 60_000, increment: 5000 });
    world.play(BLACK_MUST_PASS);
    for who in [HOST, GUEST, WATCHER] {
        assert_eq!(world.view(who).game().forced_pass(), Some(Color::Black));
        assert_eq!(world.view(who).clocks.unwrap().running.unwrap().0, Seat::One);
    }
    // Three timed moves each, and White is paid no increment for the last.
    assert_eq!(world.view(HOST).clocks.unwrap().remaining, [60_000 - 3 * 990 + 15_000, 60_000 - 3 * 990 + 10_000]);
    world.play("e3");
    world.kill(GUEST);
    world.restart(GUEST);
    world.cut_link(WATCHER);
    world.add_spectator();
    world.run_for(2000);
    world.assert_all_agree();
}

#[test]
fn a_late_spectator_gets_the_position_after_two_passes_at_once_with_the_right_clock() {
    let mut world = begin(Variant::Renju { opening: Opening::Center, fouls: Fouls::Blocked }, MINUTE);
    world.nodes[WATCHER] = Node::default();
    world.play("h8 pass a1 pass b3");
    world.run_for(20_000);
    world.add_spectator();
    world.run_for(1000);
    world.assert_all_agree();
    assert_eq!((world.count(WATCHER, Change::Started), world.count(WATCHER, Change::Moved)), (1, 0));
    let [hosts, watched] = [HOST, WATCHER].map(|who| world.view(who).clocks.unwrap().left(Seat::One, world.now));
    assert!(hosts.abs_diff(watched) <= world.delay, "{hosts} {watched}");
}

#[test]
fn a_move_made_with_three_tenths_showing_stands_on_a_slow_link() {
    let mut world = begin(GOMOKU, TimeControl::Budget { base: 10_000, increment: 0 });
    world.delay = 400;
    world.play("h8 h9 i8");
    world.run_for(world.view(GUEST).clocks.unwrap().left(Seat::One, world.now) - 300);
    world.play("i9");
    world.run_for(3000);
    assert_eq!((world.result(HOST), world.view(HOST).clocks.unwrap().remaining[1]), (None, 300));
    world.assert_all_agree();
}

#[test]
fn running_out_of_time_gives_exactly_one_result_while_nothing_is_sent() {
    for time in [MINUTE, TimeControl::PerMove(5000)] {
        let mut world = begin(GOMOKU, time);
        world.run_for(100_000);
        world.play("h8 h9");
        world.run_for(100_000);
        for who in [HOST, GUEST, WATCHER] {
            assert_eq!(world.result(who), Some((Some(Seat::One), Reason::Time, false)));
            assert_eq!(
                (world.count(who, Change::Ended), world.view(who).clocks.unwrap().left(Seat::Zero, world.now)),
                (1, 0)
            );
        }
    }
}

#[test]
fn the_clock_runs_while_the_program_is_closed() {
    let mut world = begin(GOMOKU, MINUTE);
    world.play("h8 h9");
    world.kill(HOST);
    world.run_for(20_000);
    world.restart(HOST);
    world.run_for(10);
    assert_eq!(world.view(HOST).clocks.unwrap().left(Seat::Zero, world.now), 39_000);
}

#[test]
fn a_clock_that_started_late_after_a_dropout_shows_the_same_everywhere() {
    let mut world = begin(GOMOKU, MINUTE);
    world.play("h8 h9");
    world.kill(GUEST);
    world.play("i8");
    world.run_for(20_000);
    world.restart(GUEST);
    world.run_for(4000);
    let [hosts, guests, watched] =
        [HOST, GUEST, WATCHER].map(|who| world.view(who).clocks.unwrap().left(Seat::One, world.now));
    assert!(
        guests > 55_000 && hosts.abs_diff(guests) < 50 && watched.abs_diff(guests) < 50,
        "{hosts} {guests} {watched}"
    );
}

#[test]
fn leaving_does_not_lose_to_an_absent_player_who_is_out_of_time() {
    let mut world = begin(GOMOKU, TimeControl::PerMove(10_000));
    world.play("h8 h9 i8");
    world.kill(GUEST);
    world.run_for(15_000);
    world.command(HOST, Command::Leave);
    world.restart(HOST);
    world.restart(GUEST);
    world.run_for(1000);
    assert_eq!(world.result(HOST), Some((Some(Seat::Zero), Reason::Time, false)));
}

#[test]
fn two_minutes_without_a_command_leave_link_and_clocks_right() {
    let mut world = begin(GOMOKU, TimeControl::Budget { base: 300_000, increment: 0 });
    world.play("h8 h9");
    world.run_for(120_000);
    world.play("i8");
    assert_eq!(world.view(GUEST).clocks.unwrap().remaining[0], 300_000 - 120_990);
    assert!(!world.nodes.iter().flat_map(|node| &node.events).any(|event| matches!(event, Event::Presence(_))));
}

#[test]
fn a_dropout_is_shown_within_five_seconds_and_heals_with_its_move_and_chat() {
    let mut world = begin(GOMOKU, MINUTE);
    world.play("h8");
    world.blackout_until = world.now + 10_000;
    world.command(GUEST, Command::Say("still there?".parse().unwrap()));
    world.run_for(5000);
    for who in [HOST, GUEST] {
        assert!(matches!(world.nodes[who].situation.absence, Some(Presence::Away { .. })));
    }
    world.play("h9");
    world.run_for(6000);
    world.assert_all_agree();
    assert_eq!((world.nodes[HOST].situation.absence, world.count(HOST, Change::Moved)), (None, 2));
    assert_eq!(world.chat(HOST), ["still there?"]);
}

#[test]
fn the_win_can_be_claimed_after_forty_seconds_and_is_marked_one_sided() {
    let mut world = begin(GOMOKU, TimeControl::Budget { base: 300_000, increment: 0 });
    world.play("h8 h9");
    world.kill(GUEST);
    world.run_for(42_000);
    world.command(HOST, Command::ClaimWin);
    assert!(matches!(world.problems(HOST)[..], [Problem::ClaimTooEarly(_)]));
    world.run_for(3000);
    world.command(HOST, Command::ClaimWin);
    world.restart(GUEST);
    world.run_for(2000);
    for who in [HOST, GUEST, WATCHER] {
        assert_eq!(world.result(who), Some((Some(Seat::Zero), Reason::Abandoned, true)));
    }
}

#[test]
fn a_game_put_aside_cannot_be_claimed_even_after_a_restart() {
    let mut world = begin(GOMOKU, TimeControl::None);
    world.command(GUEST, Command::Leave);
    world.run_for(10);
    world.kill(GUEST);
    for absence in [Presence::PutAside, Presence::Awaited] {
        world.run_for(100_000);
        world.command(HOST, Command::ClaimWin);
        assert_eq!(
            (world.nodes[HOST].situation.absence, world.problems(HOST)),
            (Some(absence), vec![Problem::NothingToClaim])
        );
        world.kill(HOST);
        world.restart(HOST);
    }
}

#[test]
fn leaving_a_timed_game_concedes_it() {
    let mut world = begin(GOMOKU, MINUTE);
    world.play("h8 h9");
    world.command(GUEST, Command::Leave);
    world.run_for(10);
    assert_eq!(world.result(HOST), Some((Some(Seat::Zero), Reason::Abandoned, false)));
    assert_eq!(world.nodes[HOST].situation.absence, Some(Presence::Left));
}

#[test]
fn a_winning_move_that_was_never_delivered_keeps_the_match_unsettled() {
    let mut world = begin(Variant::TicTacToe, TimeControl::None);
    world.play("a1 a2 b1 b2");
    world.cut_link(GUEST);
    world.play("c1");
    let settled = |world: &World| world.nodes[HOST].disk.state().side_files.last().unwrap().1.settled;
    world.blackout_until = world.now + 6000;
    world.run_for(5000);
    world.command(HOST, Command::Leave);
    world.kill(HOST);
    assert!(!settled(&world));
    world.restart(HOST);
    world.run_for(8000);
    assert_eq!((world.result(GUEST), settled(&world)), (Some((Some(Seat::Zero), Reason::Line, false)), true));
}

#[test]
fn a_full_disk_stops_the_move_and_sends_nothing() {
    let mut world = begin(GOMOKU, TimeControl::None);
    world.nodes[HOST].disk.state().full = true;
    world.command(HOST, Command::Play(Move::Place(Point::new(0, 0))));
    world.run_for(3000);
    assert!(matches!(world.problems(HOST)[..], [Problem::Store(StoreError::Write { .. })]));
    assert!(world.published.is_empty() && world.view(HOST).plies.is_empty());
    world.nodes[HOST].disk.state().full = false;
    world.play("h8");
    assert_eq!(
        Record::parse(&world.nodes[HOST].disk.newest().unwrap()).unwrap().table.plies(),
        world.view(GUEST).plies
    );
}

#[test]
fn clocks_and_names_follow_the_person_through_restarts_at_every_step_of_an_opening() {
    for (variant, moves) in [
        (Variant::Gomoku { size: 15, exact_five: true, opening: Opening::Swap2 }, "h8 h9 i8 a1 a2 white"),
        (Variant::Renju { opening: Opening::Rif, fouls: Fouls::Claim }, "h8 h9 i8 black a1 b2 c5 c5"),
    ] {
        let mut world = begin(variant, MINUTE);
        for (step, mv) in moves.split(' ').enumerate() {
            let (mover, before) = (world.view(HOST).due.unwrap().seat(), world.view(HOST).clocks.unwrap().remaining);
            world.play(mv);
            assert_eq!(
                world.view(HOST).clocks.unwrap().remaining[mover.other().index()],
                before[mover.other().index()]
            );
            world.kill(step % 2);
            world.restart(step % 2);
            world.run_for(6000);
            world.assert_all_agree();
        }
        for who in [HOST, GUEST, WATCHER] {
            assert_eq!(world.view(who).name_of(Color::Black).as_str(), "Mei");
        }
    }
}

#[test]
fn no_throw_is_seen_early_thrown_again_or_taken_back() {
    let mut undisturbed = begin(DICE, TimeControl::None);
    undisturbed.play("roll");

    let mut world = begin(DICE, TimeControl::None);
    world.command(HOST, Command::Play(Move::Roll(Keep::NONE)));
    world.kill(HOST);
    world.restart(HOST);
    world.command(HOST, Command::Play(Move::Roll(Keep::NONE)));
    world.command(HOST, Command::Offer(Ask::Draw));
    assert_eq!(world.problems(HOST), vec![Refusal::ChanceOwed.into(); 2]);
    assert_eq!(world.view(HOST).game().dice().unwrap().faces(), None);
    world.run_for(8000);
    world.assert_all_agree();
    assert_eq!(world.view(HOST).game(), undisturbed.view(HOST).game());
    world.command(HOST, Command::Offer(Ask::Takeback));
    world.command(GUEST, Command::Abort);
    assert_eq!(world.problems(HOST).last(), Some(&Refusal::TakebackOverThrow.into()));
    assert_eq!(world.problems(GUEST), [Refusal::TooLateToAbort.into()]);
}

#[test]
fn either_seat_may_be_drawn_to_start() {
    let host_starts = (0..60).filter(|seed| {
        let mut world = World::new(*seed, Setup::new(Variant::TicTacToe));
        world.run_for(200);
        assert_eq!(world.view(HOST).starter, world.view(GUEST).starter);
        world.view(HOST).my_turn()
    });
    assert!((18..=42).contains(&host_starts.count()));
}

#[test]
fn spectators_chat_reaches_the_players_when_both_agree_or_the_game_ends() {
    let mut world = begin(GOMOKU, TimeControl::None);
    let mut step = |who, command, expected: &[&str]| {
        world.command(who, command);
        world.run_for(500);
        assert_eq!([world.chat(HOST), world.chat(GUEST)], [expected; 2]);
    };
    step(WATCHER, Command::Say("one".parse().unwrap()), &[]);
    step(HOST, Command::OpenGallery(true), &[]);
    step(GUEST, Command::OpenGallery(true), &["one"]);
    step(GUEST, Command::OpenGallery(false), &["one"]);
    step(WATCHER, Command::Say("two".parse().unwrap()), &["one"]);
    step(HOST, Command::Resign, &["one", "two"]);
}

#[test]
fn a_spectator_cannot_move_and_can_be_removed() {
    let mut world = begin(GOMOKU, TimeControl::None);
    world.command(WATCHER, Command::Resign);
    assert_eq!((world.problems(WATCHER), world.nodes[GUEST].situation.audience.len()), (vec![Problem::Spectating], 1));
    world.command(HOST, Command::RemoveWatcher(world.nodes[HOST].situation.audience[0].link.unwrap()));
    world.run_for(500);
    assert_eq!(world.failure(WATCHER), Some(Denial::Removed.into()));
    assert_eq!(world.session(HOST).unwrap().may_watch(profile(WATCHER).identity.public()), Err(Denial::Removed));
    assert!(world.nodes[GUEST].situation.audience.is_empty());
}

#[test]
fn chat_comes_in_bursts_of_ten() {
    let mut world = begin(GOMOKU, TimeControl::None);
    (0..11).for_each(|number| world.command(HOST, Command::Say(number.to_string().parse().unwrap())));
    world.run_for(500);
    world.command(HOST, Command::Say("later".parse().unwrap()));
    world.run_for(2000);
    assert_eq!((world.problems(HOST), world.chat(GUEST).len()), (vec![Problem::ChatTooFast], 11));
}

#[test]
fn a_delayed_spectator_gets_each_move_the_result_and_the_rematch_that_much_later() {
    let starter = Starter::Seat(Seat::Zero);
    let mut world = World::new(1, Setup { time: MINUTE, starter, spectator_delay: 20, ..Setup::new(GOMOKU) });
    world.add_spectator();
    world.run_for(2000);
    world.play("h8 h9 i8");
    world.run_for(4000);
    world.command(GUEST, Command::Resign);
    world.run_for(1000);
    let first = world.view(HOST);
    [HOST, GUEST].into_iter().for_each(|who| world.command(who, Command::Offer(Ask::Next(first.rematch))));
    world.run_for(11_500);
    for plies in 0..=3 {
        assert_eq!(world.view(WATCHER).plies, first.plies[..plies]);
        world.run_for(1000);
    }
    world.run_for(3000);
    let left = world.view(WATCHER).clocks.unwrap().left(Seat::One, world.now);
    assert!((55_000..56_000).contains(&left), "{left}");
    world.run_for(2000);
    assert_eq!((world.count(WATCHER, Change::Ended), world.view(WATCHER).id), (1, world.view(HOST).id));
    assert_ne!(world.view(WATCHER).id, first.id);
}
