//! The ways in which a player could lose a direct game without playing badly, or wait without end.

use visavis_protocol::Message;
use visavis_rules::*;
use visavis_session::*;
use visavis_table::*;

use crate::{disk::Disk, script::*, world::*};

const ABORTED: Option<(Option<Seat>, Reason, bool)> = Some((None, Reason::Aborted, false));

fn is_settled(world: &World, who: usize) -> bool {
    world.nodes[who].disk.state().side_files.last().unwrap().1.settled
}

#[test]
fn a_host_who_dies_as_a_rematch_is_signed_has_something_to_resume() {
    let mut world = begin(GOMOKU, MINUTE);
    world.command(GUEST, Command::Resign);
    world.run_for(2000);
    assert!(is_settled(&world, HOST));
    let next = Command::Offer(Ask::Next(world.view(HOST).rematch));
    [HOST, GUEST].into_iter().for_each(|who| world.command(who, next.clone()));
    while world.table(GUEST).unwrap().terms().series.previous.is_none() {
        world.run_for(1);
    }
    world.kill(HOST);
    assert!(!is_settled(&world, HOST));
    world.restart(HOST);
    world.run_for(6000);
    world.play("h8 h9");
    assert_eq!(world.view(HOST).plies, world.view(GUEST).plies);
}

#[test]
fn a_full_disk_at_the_start_delays_it_or_ends_it_with_the_reason() {
    for who in [HOST, GUEST] {
        let mut world = World::new(1, Setup::new(GOMOKU));
        world.nodes[who].disk.state().full = true;
        world.run_for(5000);
        assert!(matches!(world.problems(who)[..], [Problem::Store(_)]));
        world.nodes[who].disk.state().full = false;
        world.run_for(2000);
        world.play("h8 h9");

        let mut world = World::new(1, Setup::new(GOMOKU));
        world.nodes[who].disk.state().full = true;
        world.run_for(31_000);
        assert!(matches!(world.failure(who), Some(Problem::Store(_))));
    }
}

#[test]
fn until_both_have_moved_leaving_aborts_and_so_does_staying_away() {
    let mut world = begin(GOMOKU, MINUTE);
    world.play("h8");
    world.command(HOST, Command::Leave);
    world.run_for(100);
    assert_eq!(world.result(GUEST), ABORTED);

    let mut world = begin(GOMOKU, MINUTE);
    world.play("h8");
    world.kill(GUEST);
    world.run_for(46_000);
    assert_eq!(world.result(HOST), ABORTED);
}

#[test]
fn a_timed_game_between_friends_waits_five_minutes_for_a_first_move() {
    let mut world = begin(GOMOKU, MINUTE);
    world.run_for(230_000);
    assert_eq!(world.nodes[GUEST].situation.countdown, None);
    world.run_for(60_000);
    assert_eq!(world.nodes[GUEST].situation.countdown.map(|it| (it.seat, it.calls_off)), Some((Seat::Zero, true)));
    world.run_for(10_000);
    assert_eq!([HOST, GUEST].map(|who| world.result(who)), [ABORTED; 2]);
}

#[test]
fn a_clock_runs_after_a_takeback_to_the_first_moves() {
    let mut world = begin(GOMOKU, MINUTE);
    world.play("h8 h9");
    world.take_back(GUEST);
    assert_eq!(world.view(HOST).clocks.unwrap().running.map(|(seat, _)| seat), Some(Seat::One));
    world.run_for(61_000);
    assert_eq!(world.result(HOST), Some((Some(Seat::Zero), Reason::Time, false)));
}

#[test]
fn no_number_of_stalls_flags_a_player_with_time_showing() {
    for time in [TimeControl::Budget { base: 30_000, increment: 0 }, TimeControl::PerMove(10_000)] {
        let mut world = begin(GOMOKU, time);
        world.play("h8 h9");
        for column in 0..10 {
            // The host's move reaches the guest late.
            world.blackout_until = world.now + 3300;
            world.command(HOST, Command::Play(Move::Place(Point::new(column, column % 2 * 2))));
            world.run_for(3400);
            if column == 9 {
                world.run_for(world.view(GUEST).clocks.unwrap().left(Seat::One, world.now) - 200);
            }
            world.command(GUEST, Command::Play(Move::Place(Point::new(column, 10 + column % 2 * 2))));
            world.run_for(1100);
        }
        assert_eq!((world.result(HOST), world.view(HOST).plies.len()), (None, 22));
    }
}

#[test]
fn leaving_while_the_win_can_be_claimed_claims_it() {
    let mut world = begin(GOMOKU, TimeControl::RATED);
    world.play("h8 h9");
    world.kill(GUEST);
    world.run_for(46_000);
    assert_eq!(world.nodes[HOST].situation.leaving(world.now), Some(Leaving::ClaimsWin));
    world.command(HOST, Command::Leave);
    assert_eq!(world.result(HOST), Some((Some(Seat::Zero), Reason::Abandoned, true)));
}

#[test]
fn a_guest_whose_seat_is_taken_again_and_again_stops() {
    let mut world = begin(GOMOKU, MINUTE);
    for failure in [None, Some(Problem::SeatTaken)] {
        world.inject(GUEST, Message::Bye(visavis_protocol::Bye::Replaced));
        world.run_for(1000);
        assert_eq!(world.failure(GUEST), failure);
    }
}

#[test]
fn the_computers_move_waits_for_room_on_the_disk() {
    let disk = Disk::default();
    let now = Timestamp(0);
    let setup = Setup { starter: Starter::Seat(Seat::One), ..Setup::new(GOMOKU) };
    let names = [HOST, GUEST].map(|who| profile(who).name);
    let computer = Some(Computer::Level(1));
    let mut local =
        Local::new(profile(HOST).identity, Box::new(disk.clone()), setup, names, computer, [0; 32], now).unwrap();
    let mut situation = Situation::default();
    let mut hear = |local: &mut Local| {
        let events = std::iter::from_fn(|| local.poll_output())
            .filter_map(|it| if let Output::Event(event) = it { Some(event) } else { None });
        let problems = events
            .inspect(|event| situation.apply(event))
            .filter(|event| matches!(event, Event::Problem(Problem::Store(_))));
        (problems.count(), situation.view.clone().unwrap())
    };
    let (_, view) = hear(&mut local);
    disk.state().full = true;
    let decision = Decision { id: view.id, entries: view.entries, choice: Ok(Move::Place(Point::new(7, 7))) };
    local.handle_command(Command::Computer(decision), now);
    local.handle_time(now + 250);
    assert_eq!((hear(&mut local).0, local.is_busy()), (1, false));
    disk.state().full = false;
    local.handle_time(now + 500);
    assert_eq!(hear(&mut local).1.plies.len(), 1);
}
