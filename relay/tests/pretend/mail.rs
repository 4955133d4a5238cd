//! That the relay's parts could live on separate machines: every kind of mail works after a trip as bytes.

use std::{cell::RefCell, collections::BTreeSet};

use visavis_protocol::*;
use visavis_relay::{Mail, Order, Subject, WallTime};
use visavis_session::*;
use visavis_table::*;

use crate::{
    network::{Packet, UP},
    script::*,
    world::*,
};

thread_local! {
    static KINDS_CARRIED: RefCell<BTreeSet<(&'static str, &'static str)>> = RefCell::default();
}

/// In every test here, each part gets only what its mail's bytes hold.
pub fn through_bytes(mail: Mail) -> Mail {
    KINDS_CARRIED.with_borrow_mut(|kinds| kinds.insert(mail.kind()));
    let bytes = encode(&mail);
    let arrived = decode(&bytes).unwrap_or_else(|| panic!("{mail:?} cannot be read back"));
    assert!(encode(&arrived) == bytes, "{mail:?} has arrived as {arrived:?}");
    arrived
}

impl World {
    /// Sam has no program meanwhile.
    fn call_without_program(&mut self, request: Request) {
        self.network.dial(SAM, Packet::Call(self.programs[SAM].profile.identity.public(), request));
        self.run_for(500);
    }
}

fn keep_a_line_over_a_restart() {
    crate::line::Stream::with(&[MEI]).world.restart_relay();
}

fn play_in_a_private_room() {
    let mut world = World::new();
    let code = world.programs[ADA].open_room(Setup::new(GOMOKU));
    world.run_for(500);
    world.call_without_program(Request::Look(code.into()));
    world.call_without_program(Request::Look([0; 12].into()));
    world.programs[MEI].go(RelayTask::Join(code));
    world.run_for(1000);
    world.call_without_program(Request::Watch { name: world.name(SAM), secret: Some(code.into()) });
    world.play("h8 h9");

    world.server.delay = 3000;
    world.network.stalled_until[ADA][UP] = world.now() + 5000;
    world.run_for(5000);
    world.server.delay = 0;
    for fault in [Fault::Freeze, Fault::Kill] {
        world.strike(RELAY, fault, 6000);
        world.run_for(15_000);
    }
    let room = world.server.relay.as_ref().unwrap().overview(1).matches[0].room;
    world.operate(Order::CallOff(room));
    assert_eq!(world.result(ADA), VOID);
}

fn play_quick_matches() {
    let mut world = World::quick_match(rated(MINUTE), "h8");
    world.order(ADA, Command::Abort);
    assert_eq!(world.result(MEI), VOID);
    let mut world = World::quick_match(rated(TimeControl::of_days(1)), "h8 h9");
    world.strike(RELAY, Fault::Kill, 1000);
    world.run_for(10_000);
    let (key, now) = (world.programs[MEI].profile.identity.public(), world.now());
    world.server.relay.as_mut().unwrap().handle_outdated(key, WallTime(now));
    world.order(ADA, Command::Resign);
    assert_eq!(world.games_rated(MEI), 1);
}

fn run_a_club() {
    let mut world = World::in_lobby();
    let tournament = TournamentNumber(1);
    let terms = TournamentTerms { pause: 0, ..TournamentTerms::new(System::Swiss, rated(MINUTE)) };
    world.order(SAM, ToLobby::Create(terms, None));
    for who in [ADA, MEI] {
        world.order(who, ToLobby::Enter(tournament));
    }
    world.order(SAM, ToLobby::Begin(tournament));
    assert!(world.run_until(10_000, |world| world.programs[ADA].view().is_some()));
    world.order(SAM, ToLobby::Decide(BoardNumber { tournament, round: 1, board: 1 }, BoardScore::Draw));
    assert_eq!(world.result(ADA), VOID);

    world.order(SAM, ToLobby::LogOut);
    world.order(SAM, ToLobby::Register("Kim".parse().unwrap(), password("open sesame")));
    let kim = world.lobby(SAM).me.name.clone();
    world.operate(Order::SetModerator(kim.clone(), true));
    world.order(SAM, ToLobby::Moderate(Moderation::Announce("Cake".parse().unwrap())));
    assert!(world.has_heard(ADA, |event| matches!(event, Event::Announcement(_))));
    world.order(SAM, ToLobby::Block(world.name(MEI)));
    let penalty = Penalty { minutes: 5, reason: "rude".parse().unwrap() };
    world.order(SAM, ToLobby::Moderate(Moderation::Mute(world.name(MEI), penalty)));
    world.operate(Order::Moderate(Moderation::Welcome(None)));
    world.operate(Order::ResetPassword(kim, "hash".to_owned()));
    world.operate(Order::Ban { subject: Subject::Name(world.name(MEI)), address_too: false });
    world.strike(ADA, Fault::Kill, 60_000);
    world.run_for(6000);
}

fn leave_an_invite() {
    let mut world = World::new();
    world.programs[ADA].open_room(Setup { time: DAYS, ..Setup::new(GOMOKU) });
    world.run_for(500);
    world.restart_relay();
}

#[test]
fn every_kind_of_mail_works_after_a_trip_as_bytes() {
    play_in_a_private_room();
    keep_a_line_over_a_restart();
    play_quick_matches();
    run_a_club();
    leave_an_invite();
    let carried = KINDS_CARRIED.take();
    let missed = Vec::from_iter(Mail::kinds().filter(|kind| !carried.contains(kind)));
    assert_eq!(missed, [], "no scene here sends these");
}
