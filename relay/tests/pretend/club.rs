//! What takes a club minutes or days: slow clocks, forfeits, and a tournament whose relay dies at every moment.

use visavis_protocol::*;
use visavis_rules::*;
use visavis_session::*;
use visavis_table::*;

use crate::{script::*, world::*};

const HOUR: Millis = 3_600_000;
const FIRST: TournamentNumber = TournamentNumber(1);

impl World {
    /// While no program runs, the relay alone needs few ticks.
    fn wait_hours(&mut self, hours: u32) {
        for _ in 0..hours * HOUR / 500 {
            self.network.now = self.now() + 500;
            self.server.step(&mut self.network);
        }
    }

    /// A round robin that Sam has begun.
    fn tournament(players: &[usize]) -> Self {
        let mut world = Self::in_lobby();
        let setup = Setup { time: TimeControl::RATED, ..Setup::new(Variant::TicTacToe) }.rated();
        world.order(
            SAM,
            ToLobby::Create(TournamentTerms { pause: 2, ..TournamentTerms::new(System::RoundRobin, setup) }, None),
        );
        players.iter().for_each(|who| world.order(*who, ToLobby::Enter(FIRST)));
        world.command(SAM, ToLobby::Begin(FIRST));
        assert!(world.run_until(1000, |world| {
            world.has_heard(SAM, |it| matches!(it, Event::Lobby(FromLobby::Confirmed(Confirmation::Begun))))
        }));
        world
    }

    fn is_finished(&self) -> bool {
        self.has_heard(SAM, |event| matches!(event, Event::Lobby(FromLobby::Tournament(card, _)) if card.state == TournamentState::Finished))
    }

    fn half_points(&mut self, who: usize) -> u16 {
        let name = self.name(who);
        self.standings().iter().find(|placing| placing.name == name).unwrap().half_points
    }

    fn standings(&mut self) -> Vec<Placing> {
        self.order(SAM, ToLobby::List(Query::Standings { number: FIRST, page: 0 }));
        let listed = |(_, event): &(_, Event)| {
            let Event::Lobby(FromLobby::Listed(List::Standings(_, page))) = event else { return None };
            Some(page.items.clone())
        };
        self.programs[SAM].events.iter().rev().find_map(listed).unwrap_or_default()
    }
}

#[test]
fn the_relay_keeps_a_slow_games_time_and_charges_nobody_for_being_down() {
    let mut world = World::quick_match(rated(TimeControl::of_days(1)), "h8 h9");
    let mover = world.mover();
    [ADA, MEI].into_iter().for_each(|who| world.order(who, Command::Leave));
    world.wait_hours(20);
    world.server.kill();
    world.wait_hours(10);
    world.server.start();
    world.wait_hours(3);
    assert!(world.programs[mover].resume());
    world.run_for(2000);
    assert_eq!(world.result(mover), None);
    assert!((HOUR - 10_000..HOUR + 300_000).contains(&world.time_left(mover)), "{}", world.time_left(mover));
    world.order(mover, Command::Leave);
    world.wait_hours(2);
    assert_eq!([ADA, MEI].map(|who| world.games_rated(who)), [1, 1]);
    assert!(world.programs[1 - mover].resume());
    world.run_for(2000);
    assert_eq!(world.result(1 - mover), Some((Some(1 - mover), Reason::Time)));
}

#[test]
fn who_does_not_appear_or_move_forfeits_without_a_change_of_rating() {
    for appears in [false, true] {
        let mut world = World::tournament(&[ADA, MEI]);
        if !appears {
            world.command(ADA, Command::Leave);
        }
        assert!(world.run_until(200_000, World::is_finished));
        let winner = world.standings().remove(0);
        assert_eq!(winner.name, world.name(MEI));
        assert!(matches!(winner.rounds[..], [CrossCell::Game { result: Some((2, Basis::Forfeit)), .. }]));
        assert_eq!([ADA, MEI].map(|who| world.games_rated(who)), [0, 0]);
    }
}

#[test]
fn a_tournament_is_played_out_whenever_its_relay_is_killed() {
    for (tick, downtime) in (0..150).zip([500, 5000, 70_000].into_iter().cycle()) {
        let mut world = World::tournament(&[ADA, MEI]);
        let is_over = (0..4000).any(|step| {
            if step == tick {
                world.strike(RELAY, Fault::Kill, downtime);
            }
            for who in [ADA, MEI].into_iter().filter(|_| step % 8 == 0) {
                if let Some(view) = world.programs[who].view().filter(|view| view.my_turn()) {
                    world.command(who, Command::Play(view.game().legal_moves()[0]));
                }
            }
            world.step();
            world.is_calm() && step > tick && step % 200 == 0 && world.standings().iter().any(|it| it.half_points > 0)
        });
        assert!(is_over, "killed at tick {tick}");
        let winner = world.standings().remove(0);
        assert!(
            matches!(winner.rounds[..], [CrossCell::Game { result: Some((2, Basis::Played)), .. }]),
            "{tick}: {winner:?}"
        );
        assert_eq!([ADA, MEI].map(|who| world.games_rated(who)), [1, 1], "killed at tick {tick}");
    }
}

#[test]
fn the_last_player_of_a_round_robin_gets_every_forfeit_and_wins() {
    let mut world = World::tournament(&[SAM, ADA, MEI]);
    [ADA, MEI].into_iter().for_each(|who| world.command(who, ToLobby::Withdraw));
    assert!(world.run_until(30_000, World::is_finished));
    let winner = world.standings().remove(0);
    assert_eq!((winner.name, winner.half_points), (world.name(SAM), 4));
}

#[test]
fn ending_a_tournament_gives_the_point_to_who_waits_for_a_no_show() {
    let mut world = World::tournament(&[ADA, MEI]);
    world.command(ADA, Command::Leave);
    world.run_for(10_000);
    world.order(SAM, ToLobby::Stop(FIRST));
    assert!(world.has_heard(MEI, |event| matches!(event, Event::Lobby(FromLobby::Decided(_)))));
    assert_eq!([ADA, MEI].map(|who| world.half_points(who)), [0, 2]);
}

#[test]
fn an_organizer_sets_no_result_of_their_own_without_a_game() {
    let mut world = World::tournament(&[SAM, ADA]);
    world.command(ADA, Command::Leave);
    world.run_for(5000);
    let board = BoardNumber { tournament: FIRST, round: 1, board: 1 };
    world.order(SAM, ToLobby::Decide(board, BoardScore::Draw));
    assert!(world.has_heard(SAM, |event| matches!(event, Event::Problem(Problem::Lobby(LobbyRefusal::OwnBoard)))));
    assert_eq!(world.half_points(SAM), 0);
    assert!(world.run_until(60_000, World::is_finished));
    world.order(SAM, ToLobby::Decide(board, BoardScore::Draw));
    assert_eq!(world.half_points(SAM), 2);
}

#[test]
fn a_bye_is_lost_by_who_never_comes() {
    let mut world = World::in_lobby();
    let setup = Setup { time: TimeControl::RATED, ..Setup::new(Variant::TicTacToe) };
    let terms = TournamentTerms {
        pause: 2,
        rounds: Some(1),
        starts_in: Some(10_000),
        ..TournamentTerms::new(System::Swiss, setup)
    };
    world.order(SAM, ToLobby::Create(terms, None));
    for who in [SAM, ADA, MEI] {
        world.order(who, ToLobby::Enter(FIRST));
    }
    // With nobody there when the round is paired, the bye falls to the last.
    for who in [ADA, MEI] {
        world.command(who, Command::Leave);
    }
    world.strike(SAM, Fault::LostLink, 20_000);
    assert!(world.run_until(200_000, World::is_finished));
    assert_eq!([SAM, ADA, MEI].map(|who| world.half_points(who)), [2, 0, 0]);
    assert!(world.standings().iter().all(|placing| placing.rounds != [CrossCell::Bye]));
}
