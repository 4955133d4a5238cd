//! Matches through the relay, and what becomes of them when it or a player goes away.

use visavis_client::{Plan, Scope, now};
use visavis_net::Endpoint;
use visavis_protocol::{Message, Request, Target, ToLobby};
use visavis_rules::{Reason, Variant};
use visavis_session::*;
use visavis_table::*;

use crate::{Person, make_move, pair, play, relay};

fn chat(person: &mut Person) -> String {
    person.event(|event| match event {
        Event::Chat(line) if line.speaker != Speaker::Me => Some(line.text.to_string()),
        _ => None,
    })
}

#[test]
fn a_room_holds_a_series_with_offers_chat_and_a_spectator() {
    let relay = relay("");
    let mut both = pair(&relay, Variant::TicTacToe, TimeControl::None);
    play(&mut both, "a1 c3");
    both[1].send(Command::Offer(Ask::Takeback));
    both[0].until(|situation| !situation.offers.is_empty());
    both[0].send(Command::Answer { ask: None, accept: true });
    both.iter_mut().for_each(|person| drop(person.view_when(|view| view.plies.len() == 1)));

    let link = both[0].situation.invitation.as_ref().unwrap().watch.clone();
    let mut sam = Person::new("Sam", Plan::Join(Target::Invite(link)));
    sam.view_when(|view| view.plies.len() == 1);
    sam.send(Command::Say("psst".parse().unwrap()));
    both[1].send(Command::Say("hello".parse().unwrap()));
    assert_eq!(chat(&mut both[0]), "hello");
    play(&mut both, "a2 b1 b2 c1");
    assert_eq!(chat(&mut both[0]), "psst");
    for person in both.iter_mut().chain([&mut sam]) {
        assert_eq!(person.ruled(), (Some(Seat::Zero), Reason::Line, 5));
    }

    let dice = Setup::new(Variant::Dice { solo: false });
    both.iter().for_each(|person| person.send(Command::Offer(Ask::Next(dice))));
    both.iter_mut().for_each(|person| drop(person.view_when(|view| view.terms.setup == dice)));
    play(&mut both, "roll roll12 scoreaces roll");
    both[0].send(Command::Resign);
    sam.view_when(|view| view.terms.setup == dice);
    for person in both.iter_mut().chain([&mut sam]) {
        assert_eq!(person.ruled(), (Some(Seat::One), Reason::Resigned, 4));
    }
}

#[test]
fn a_quick_match_pairs_equal_wishes_in_order_and_can_be_cancelled() {
    let relay = relay("");
    let seek = |name, variant| {
        let mut person = Person::at(&relay, name, RelayTask::Seek(Setup::new(variant)));
        person.event(|event| matches!(event, Event::Relay(_)).then_some(()));
        person
    };
    drop(seek("Gone", Variant::Reversi));
    let (_other_game, mut ada) = (seek("Tom", Variant::TicTacToe), seek("Ada", Variant::Reversi));
    let mut mei = seek("Mei", Variant::Reversi);
    for person in [&mut ada, &mut mei] {
        let view = person.view_when(|_| true);
        assert_eq!(Seat::BOTH.map(|seat| view.name(seat).to_string()), ["Ada", "Mei"]);
    }
}

#[test]
fn after_kill_9_the_match_goes_on_and_nobody_pays_for_the_outage() {
    let mut relay = relay("");
    let mut both = pair(&relay, Variant::Reversi, TimeControl::PerMove(4000));
    play(&mut both, "f5 d6");
    relay.kill();
    make_move(&mut both[0], "c3");
    // Noticing takes longer than a move may.
    both.iter_mut().for_each(|person| person.until(|situation| situation.absence == Some(Presence::RelayLost)));
    relay.restart();
    make_move(&mut both[1], "d3");
    both[0].view_when(|view| view.plies.len() == 4);
    both[0].send(Command::Resign);
    both.iter_mut().for_each(|person| assert_eq!(person.ruled(), (Some(Seat::One), Reason::Resigned, 4)));
}

#[test]
fn the_relay_keeps_a_result_for_a_player_who_comes_back_after_a_restart() {
    let mut relay = relay("");
    let mut both = pair(&relay, Variant::TicTacToe, TimeControl::None);
    play(&mut both, "a1 a2 b1 b2");
    let [mut ada, mut mei] = both;
    mei.client = None;
    ada.until(|situation| situation.absence == Some(Presence::PutAside));
    make_move(&mut ada, "c1");
    ada.ruled();
    drop(ada);
    relay.restart();
    mei.start(Plan::Resume(None));
    assert_eq!(mei.ruled(), (Some(Seat::Zero), Reason::Line, 5));
}

#[test]
fn of_endings_that_cross_the_first_to_arrive_counts_for_both() {
    let mut relay = relay("");
    let mut both = pair(&relay, Variant::TicTacToe, TimeControl::None);
    play(&mut both, "a1 a2 b1 b2");
    relay.kill();
    make_move(&mut both[0], "c1");
    both[1].send(Command::Resign);
    both[1].view_when(|view| view.verdict.is_some());
    both[0].client = None;
    relay.restart();
    assert_eq!(both[1].ruled(), (Some(Seat::Zero), Reason::Resigned, 4));
    both[0].start(Plan::Resume(None));
    assert_eq!(both[0].ruled(), (Some(Seat::Zero), Reason::Resigned, 4));
}

#[cfg(unix)]
#[test]
fn sigterm_tells_the_players_and_exits_cleanly() {
    let mut relay = relay("");
    let mut both = pair(&relay, Variant::TicTacToe, TimeControl::None);
    std::process::Command::new("sh").args(["-c", &format!("kill {}", relay.child.id())]).status().unwrap();
    both.iter_mut()
        .for_each(|person| person.event(|event| matches!(event, Event::Problem(Problem::RelayStopping)).then_some(())));
    assert!(relay.child.wait().unwrap().success());
    let log = relay.log();
    assert!(log.contains(&relay.address.link()) && log.contains(r#"names=["Ada", "Mei"]"#), "{log}");
    relay.restart();
    play(&mut both, "a1 b2");
}

#[test]
fn a_link_with_both_routes_goes_direct_and_falls_back_by_itself() {
    let relay = relay("");
    let silent = std::net::UdpSocket::bind("127.0.0.1:0").unwrap();
    for is_reachable in [true, false] {
        let mut ada = Person::new("Ada", Plan::Host(crate::tictactoe(), Scope::Unlisted, Some(relay.address.clone())));
        ada.code();
        let mut invite = ada.situation.invitation.as_ref().unwrap().join.clone();
        if !is_reachable {
            invite.addresses = vec![silent.local_addr().unwrap()];
        }
        let mut both = [ada, Person::new("Mei", Plan::Join(invite.to_string().parse().unwrap()))];
        play(&mut both, "a1 b2 c3");
        assert!(both.iter_mut().all(|person| person.view_when(|_| true).terms.timekeeper.is_none() == is_reachable));
    }
}

#[test]
fn a_spectator_who_never_reads_is_dropped_and_holds_nobody_up() {
    let relay = relay("");
    let mut both = pair(&relay, Variant::TicTacToe, TimeControl::None);
    play(&mut both, "a1");
    let request = Request::Watch { name: crate::text("Sam"), secret: Some(both[0].code().into()) };
    let (addresses, runtime) =
        ([relay.address.place().parse().unwrap()], tokio::runtime::Builder::new_current_thread().enable_all().build());
    std::thread::scope(|scope| {
        scope.spawn(|| {
            runtime.unwrap().block_on(async {
                let endpoint = Endpoint::for_dialing(&Identity::from_secret([5; 32]), &addresses).unwrap();
                let mut link = endpoint.dial(&addresses, None).await.unwrap();
                link.greet().await.unwrap();
                link.send(&request).await.unwrap();
                // Each of these asks for the terms again.
                for _ in 0..100_000 {
                    if link.send(&Message::Status(None)).await.is_err() {
                        return;
                    }
                }
                panic!("the relay keeps everything for a spectator who does not read");
            });
        });
        play(&mut both, "a2 b1 b2 c1");
    });
    assert_eq!(both[1].ruled(), (Some(Seat::Zero), Reason::Line, 5));
}

#[test]
fn spectators_are_kept_behind_by_the_relay_and_by_a_host() {
    let (relay, setup) = (relay(""), Setup { spectator_delay: 2, ..crate::tictactoe() });
    for plan in [Plan::AtRelay(relay.address.clone(), RelayTask::Host(setup)), Plan::Host(setup, Scope::Unlisted, None)]
    {
        let mut ada = Person::new("Ada", plan);
        ada.until(|situation| situation.invitation.is_some());
        let invitation = ada.situation.invitation.clone().unwrap();
        let watch = || Person::new("Sam", Plan::Watch(Target::Invite(invitation.watch.clone())));
        let (mut early, mut both) =
            (watch(), [ada, Person::new("Mei", Plan::Join(Target::Invite(invitation.join.clone())))]);
        assert!(early.view_when(|_| true).plies.is_empty());
        let began = now();
        play(&mut both, "a1 b1 a2 b2");
        for mut spectator in [watch(), early] {
            spectator.view_when(|view| !view.plies.is_empty());
            // A slow machine only makes this longer.
            assert!(now().since(began) >= 2000);
            spectator.view_when(|view| view.plies.len() == 4);
        }
        let mut last = watch();
        last.view_when(|view| view.plies.len() == 4);
        play(&mut both, "a3");
        drop(both);
        assert_eq!(last.view_when(|view| view.verdict.is_some()).plies.len(), 5);
    }
}

#[test]
fn a_blocked_spectator_s_name_and_lines_never_arrive() {
    let relay = relay("");
    let (mut both, mut troll) =
        (["Ada", "Mei"].map(|name| Person::enter(&relay, name)), Person::enter(&relay, "Troll"));
    both[0].ask(ToLobby::Block(crate::text("troll"))).unwrap();
    troll.ask(ToLobby::Rename(crate::text("Angel"))).unwrap();
    crate::challenge(&mut both, crate::tictactoe());
    let mut sam = Person::enter(&relay, "Sam");
    let number = sam.tables_when(|tables| tables.iter().any(|table| table.playing))[0].number;
    for (spectator, line) in [(&mut troll, "boo"), (&mut sam, "well played")] {
        spectator.send(ToLobby::Watch(number).into());
        spectator.view_when(|_| true);
        spectator.send(Command::Say(crate::text(line)));
        both[1].send(Command::Resign);
        assert_eq!(chat(&mut both[1]), line);
    }
    assert_eq!(chat(&mut both[0]), "well played");
    let names =
        |person: &Person| person.situation.audience.iter().map(|watcher| watcher.name.to_string()).collect::<Vec<_>>();
    assert_eq!(
        (names(&both[0]), names(&both[1])),
        (vec!["Sam".to_owned()], vec!["Angel".to_owned(), "Sam".to_owned()])
    );
}
