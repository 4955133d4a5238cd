//! A player is a person: their games follow them to any device, and leave one that has logged out.

use visavis_protocol::*;
use visavis_relay::Order;
use visavis_rules::*;
use visavis_session::*;
use visavis_table::*;

use crate::{disk::Disk, script::*, world::*};

const FIRST: TournamentNumber = TournamentNumber(1);

impl World {
    fn take_phone(&mut self) {
        self.visit(ADAS_PHONE);
        if !self.lobby(ADAS_PHONE).me.registered {
            self.log_in(ADAS_PHONE, ADA);
        }
    }

    fn visit_as(&mut self, device: usize, name: &str) {
        self.programs[device].profile.name = name.parse().unwrap();
        self.visit(device);
    }

    fn profile(&mut self, asker: usize, name: &str) -> PlayerProfile {
        self.order(asker, ToLobby::List(Query::Profile(name.parse().unwrap())));
        let profile = |(_, event): &(_, Event)| match event {
            Event::Lobby(FromLobby::Listed(List::Profile(profile))) => Some(profile.clone()),
            _ => None,
        };
        self.programs[asker].events.iter().rev().find_map(profile).unwrap()
    }
}

#[test]
fn a_slow_game_goes_from_a_laptop_to_a_phone_and_back() {
    let mut world = World::challenged(DAYS, "h8 h9");
    world.quit(ADA);
    world.take_phone();
    world.go_to_board(ADAS_PHONE);
    world.make_move(ADAS_PHONE, "a1");
    world.quit(ADAS_PHONE);
    world.make_move(MEI, "a2");
    world.run_for(500);
    world.restart_relay();
    assert!(world.programs[ADA].resume());
    world.run_for(8000);
    world.play("b1 b2");

    let [laptop, phone] = [ADA, ADAS_PHONE].map(|device| world.programs[device].profile.identity.public());
    for who in [ADA, MEI] {
        let table = world.programs[who].disk.tables().remove(0);
        assert_eq!(table.plies().len(), 6);
        assert_eq!(Vec::from_iter(table.keys_of(Seat::Zero).skip(1)), [laptop, phone, laptop]);
    }
}

#[test]
fn a_timed_game_moves_with_its_clock_and_the_old_device_is_told() {
    let mut world = World::challenged(MINUTE, "h8 h9");
    world.programs[SAM].kill();
    world.take_phone();
    assert!(world.programs[ADAS_PHONE].view().is_none(), "the laptop was playing");
    world.run_for(10_000);
    let left = world.time_left(ADA);
    world.go_to_board(ADAS_PHONE);
    assert_eq!(world.problems(ADA).last(), Some(&Problem::Replaced));
    assert!(world.problems(ADA).contains(&Problem::SeatMoved) && !world.programs[ADA].is_running());
    assert!((left - 1500).abs_diff(world.time_left(ADAS_PHONE)) < 1000);
    world.make_move(ADAS_PHONE, "a1");
    world.run_for(500);
    world.order(MEI, Command::Resign);
    assert_eq!(world.result(ADAS_PHONE), Some((Some(ADA), Reason::Resigned)));
    assert_eq!(world.games_rated(ADA), 1);
}

#[test]
fn a_game_with_dice_stays_with_its_key() {
    let mut world = World::in_lobby();
    let dice = Setup::new(Variant::new(Kind::Dice, Options::default()).unwrap());
    world.order(ADA, ToLobby::Challenge(world.name(MEI), dice));
    world.order(MEI, ToLobby::Answer { accept: true });
    world.take_phone();
    world.go_to_board(ADAS_PHONE);
    assert_eq!(world.problems(ADAS_PHONE), [Denial::SeatStays.into()]);
    assert!(world.programs[ADA].session().is_some());
}

#[test]
fn a_lost_file_costs_no_game() {
    for time in [DAYS, MINUTE] {
        let mut world = World::challenged(time, "h8 h9");
        world.programs[ADA].kill();
        world.programs[ADA].disk = Disk::default();
        world.run_for(6000);
        world.visit(ADA);
        world.go_to_board(ADA);
        world.play("a1 a2");
        assert_eq!((world.view(ADA).plies.len(), world.problems(ADA)), (4, vec![]));
    }
}

#[test]
fn a_move_that_was_never_sent_gives_way_to_the_one_from_the_other_device() {
    let mut world = World::challenged(DAYS, "h8 h9");
    world.strike(ADA, Fault::LostLink, 10_000);
    world.make_move(ADA, "a1");
    world.quit(ADA);
    world.take_phone();
    world.go_to_board(ADAS_PHONE);
    world.make_move(ADAS_PHONE, "o15");
    world.quit(ADAS_PHONE);
    world.run_for(5000);
    world.visit(ADA);
    world.go_to_board(ADA);
    assert_eq!(world.view(ADA).plies, world.view(MEI).plies);
    assert_eq!((world.problems(ADA), world.problems(MEI)), (vec![], vec![]));
}

#[test]
fn whoever_comes_after_a_logout_has_none_of_the_games_even_by_signing_offline() {
    let mut world = World::challenged(DAYS, "h8 h9");
    world.order(ADA, Command::Lobby(LobbyCommand::ComeBack));
    world.order(ADA, ToLobby::LogOut);
    assert!(!world.programs[ADA].disk.has_unsettled());
    world.quit(SAM);
    world.log_in(ADA, SAM);
    assert_eq!(world.lobby(ADA).games, []);
    world.quit(ADA);

    world.programs[ADA].open(world.programs[MEI].disk.tables()[0].id(), Seat::Zero);
    world.command(ADA, Command::Resign);
    world.run_for(2000);
    assert_eq!(world.problems(ADA).last(), Some(&Denial::LoggedOut.into()));

    world.visit(ADA);
    world.log_in(ADA, ADA);
    world.go_to_board(ADA);
    world.play("a1 a2");
    assert_eq!((world.result(MEI), world.games_rated(ADA)), (None, 0));
}

#[test]
fn a_new_password_ends_all_that_the_other_devices_were_doing() {
    for is_reset in [true, false] {
        let mut world = World::quick_match(rated(MINUTE), "h8 h9");
        world.order(MEI, Command::Resign);
        if is_reset {
            world.operate(Order::ResetPassword(world.name(ADA), "another".to_owned()));
        } else {
            world.take_phone();
            world.order(ADAS_PHONE, ToLobby::ChangePassword { old: password("hash"), new: password("long enough") });
            assert!(world.lobby(ADAS_PHONE).me.registered);
        }
        assert!(!world.programs[ADA].is_running());
        assert_eq!(world.problems(ADA), [Denial::LoggedOut.into()]);
        let view = world.view(MEI);
        world.programs[ADA].open(view.id, view.near_seat().other());
        world.run_for(1000);
        assert!(!world.programs[ADA].is_running());
    }
}

#[test]
fn a_guests_running_game_goes_to_the_account_that_they_log_in_to() {
    let mut world = World::new();
    world.visit_as(ADAS_PHONE, "Guest");
    world.visit(MEI);
    world.order(MEI, ToLobby::Challenge("Guest".parse().unwrap(), Setup { time: DAYS, ..Setup::new(GOMOKU) }));
    world.order(ADAS_PHONE, ToLobby::Answer { accept: true });
    world.order(ADAS_PHONE, Command::Lobby(LobbyCommand::ComeBack));
    world.log_in(ADAS_PHONE, ADA);
    world.quit(ADAS_PHONE);
    world.restart_relay();
    world.visit(ADA);
    world.go_to_board(ADA);
    assert_eq!(world.view(ADA).peer_name(), &world.name(MEI));
}

#[test]
fn blocks_belong_to_the_player_and_not_to_the_computer() {
    let mut world = World::in_lobby();
    world.visit_as(MEIS_PHONE, "Friend");
    world.order(MEIS_PHONE, ToLobby::Block(world.name(SAM)));
    world.order(ADA, ToLobby::Block(world.name(MEI)));
    world.quit(ADA);
    world.log_in(MEIS_PHONE, ADA);
    assert_eq!(world.lobby(MEIS_PHONE).me.blocked, [world.name(MEI)]);
    world.order(MEIS_PHONE, ToLobby::LogOut);
    assert_eq!(world.lobby(MEIS_PHONE).me.blocked, [world.name(SAM)]);
    world.order(MEIS_PHONE, ToLobby::Register("Kim".parse().unwrap(), password("long enough")));
    assert_eq!(world.lobby(MEIS_PHONE).me.blocked, [world.name(SAM)]);
    world.order(MEIS_PHONE, ToLobby::LogOut);
    assert_eq!(world.lobby(MEIS_PHONE).me.blocked, []);
}

#[test]
fn a_blocked_opponent_is_silent_until_they_are_unblocked() {
    for time in [MINUTE, DAYS] {
        let mut world = World::challenged(time, "h8 h9");
        let say = |world: &mut World, text: &str| world.order(MEI, Command::Say(text.parse().unwrap()));
        say(&mut world, "hello");
        world.order(MEI, Command::Resign);
        world.order(ADA, ToLobby::Block(world.name(MEI)));
        say(&mut world, "cheat");
        world.order(MEI, Command::Offer(Ask::Next(world.view(MEI).rematch)));
        assert_eq!((&world.programs[ADA].situation.offers, &world.lobby(ADA).games), (&vec![], &vec![]));
        world.order(ADA, ToLobby::Unblock(world.name(MEI)));
        say(&mut world, "sorry");
        assert_eq!(world.lines_heard(ADA), ["hello", "sorry"]);
    }
}

#[test]
fn a_new_account_gets_its_own_games_as_a_guest_and_not_those_under_its_name() {
    let mut world = World::in_lobby();
    world.visit_as(MEIS_PHONE, "Kim");
    world.order(MEI, ToLobby::Challenge("Kim".parse().unwrap(), Setup::new(GOMOKU)));
    world.order(MEIS_PHONE, ToLobby::Answer { accept: true });
    world.order(MEIS_PHONE, Command::Resign);
    world.quit(MEIS_PHONE);
    assert_eq!(world.profile(SAM, "Kim").records[0].results.lost, 1);

    world.visit_as(ADAS_PHONE, "Kim");
    world.order(ADAS_PHONE, ToLobby::Register("Kim".parse().unwrap(), password("long enough")));
    assert_eq!(world.profile(SAM, "Kim").records, []);
    world.visit_as(MEIS_PHONE, "Lee");
    world.order(MEIS_PHONE, ToLobby::Register("Lee".parse().unwrap(), password("long enough")));
    assert_eq!(world.profile(SAM, "Lee").records[0].results.lost, 1);
}

#[test]
fn entering_a_tournament_as_an_account_and_as_a_guest_makes_one_entry() {
    for has_entered_before in [true, false] {
        let mut world = World::in_lobby();
        let setup = Setup { time: MINUTE, ..Setup::new(GOMOKU) };
        world.order(SAM, ToLobby::Create(TournamentTerms::new(System::RoundRobin, setup), None));
        if has_entered_before {
            world.order(ADA, ToLobby::Enter(FIRST));
        }
        world.quit(ADA);
        world.visit_as(ADAS_PHONE, "Guest");
        world.order(ADAS_PHONE, ToLobby::Enter(FIRST));
        world.log_in(ADAS_PHONE, ADA);
        world.run_for(1000);
        assert_eq!(world.lobby(SAM).tournaments[0].0.players, 1);
        assert!(world.lobby(ADAS_PHONE).plays_in(FIRST));
    }
}
