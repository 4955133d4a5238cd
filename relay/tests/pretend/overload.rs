//! A relay that cannot keep up.

use visavis_protocol::*;
use visavis_session::*;
use visavis_table::*;

use crate::{
    network::{Packet, UP},
    script::*,
    world::*,
};

impl World {
    fn fall_behind(&mut self) {
        self.server.delay = 3000;
        self.run_for(1000);
        assert!(self.is_behind());
    }

    fn is_behind(&self) -> bool {
        self.server.relay.as_ref().unwrap().overview(0).is_behind
    }

    /// Sam has no program in these tests, so that what reaches Sam can be looked at.
    fn call_as_sam(&mut self, request: Request) -> LinkId {
        self.network.dial(SAM, Packet::Call(self.programs[SAM].profile.identity.public(), request))
    }

    fn heard_by_sam(&mut self, time: Millis) -> Vec<Packet> {
        self.run_for(time);
        std::iter::from_fn(|| Some(self.network.receive(Some(SAM))?.1)).collect()
    }

    fn enter_as_sam(&mut self) -> LinkId {
        self.call_as_sam(Request::Enter { name: self.name(SAM), insist: false })
    }
}

#[test]
fn the_relays_own_delay_is_charged_to_nobody_though_a_slow_links_is() {
    for is_the_relays in [true, false] {
        let mut world = World::quick_match(rated(MINUTE), "h8 h9");
        if is_the_relays {
            world.fall_behind();
        }
        let who = world.mover();
        let before = world.time_left(who);
        world.network.latency = 1000;
        for text in "a1 o1 c1 m1 a3 o3 c3 m3 a5 o5 c5 m5 a7 o7 c7 m7".split(' ') {
            let (mover, plies) = (world.mover(), world.view(ADA).plies.len());
            world.make_move(mover, text);
            assert!(world.run_until(5000, |world| world.view(1 - mover).plies.len() > plies));
        }
        let spent = before - world.time_left(who);
        assert!(if is_the_relays { spent == 0 } else { spent > 5000 }, "{spent}");
    }
}

#[test]
fn no_link_is_given_up_at_either_end_while_the_relay_reads_nothing_of_it() {
    let mut world = World::new();
    world.programs[SAM].enter_lobby();
    world.seek(rated(MINUTE));
    world.run_for(1000);
    world.play("h8 h9");
    world.fall_behind();
    world.network.steps.clear();
    let until = world.now() + 20_000;
    world.network.stalled_until.iter_mut().for_each(|ways| ways[UP] = until);
    world.make_move(world.mover(), "a1");
    world.run_for(20_000);
    world.server.delay = 0;
    world.run_for(10_000);
    assert!(!world.is_behind() && !world.network.steps.contains(&"call"));
    assert_eq!([ADA, MEI].map(|who| (world.view(who).plies.len(), world.result(who))), [(3, None); 2]);
    assert_eq!([ADA, MEI, SAM].map(|who| world.problems(who)), [[], [], []]);
}

#[test]
fn a_flag_still_falls_however_long_the_relay_stays_behind() {
    let mut world = World::quick_match(rated(MINUTE), "h8 h9");
    let other = 1 - world.mover();
    world.fall_behind();
    assert!(world.run_until(700_000, |world| world.result(other).is_some()));
    assert_eq!(world.result(other), Some((Some(other), visavis_rules::Reason::Time)));
}

#[test]
fn a_newcomer_waits_and_is_then_let_in_or_told_why_not() {
    let mut world = World::new();
    world.fall_behind();
    world.enter_as_sam();
    assert!(world.heard_by_sam(3500).is_empty());
    assert!(matches!(world.heard_by_sam(1000)[..], [Packet::Answer(Answer::Denied(Denial::RelayBusy))]));

    world.enter_as_sam();
    assert!(world.heard_by_sam(1000).is_empty());
    world.server.delay = 0;
    assert!(matches!(world.heard_by_sam(2500)[..], [Packet::Answer(Answer::Relayed), ..]));
    assert_eq!(world.server.relay.unwrap().overview(0).connected, 1);
}

#[test]
fn a_hiccup_keeps_nobody_waiting_and_a_player_with_a_seat_never_waits() {
    let mut world = World::quick_match(rated(MINUTE), "h8 h9");
    world.server.delay = 3000;
    world.enter_as_sam();
    assert!(matches!(world.heard_by_sam(500)[..], [Packet::Answer(Answer::Relayed), ..]));
    world.fall_behind();
    world.strike(MEI, Fault::Kill, 100);
    world.run_for(1000);
    world.play("a1 a2");
    assert_eq!([ADA, MEI].map(|who| world.view(who).plies.len()), [4, 4]);
}

#[test]
fn lists_are_brought_up_to_date_less_often() {
    for (is_behind, expected) in [(false, 18..=20), (true, 1..=3)] {
        let mut world = World::new();
        let enter = Request::Enter { name: "Guest".parse().unwrap(), insist: false };
        let guest = world.network.dial(ADA, Packet::Call(PublicKey([7; 32]), enter));
        let sam = world.enter_as_sam();
        world.run_for(500);
        if is_behind {
            world.fall_behind();
        }
        let follow = ToLobby::Follow(vec![Query::People { only_free: false, page: 0 }]);
        world.network.send(sam, UP, Packet::Message(Message::from(follow)));
        world.heard_by_sam(500);
        let mut updates = 0;
        for number in 0..20 {
            world.network.send(sam, UP, Packet::Message(Message::Status(None)));
            let name = format!("Ada {number}").parse().unwrap();
            world.network.send(guest, UP, Packet::Message(Message::from(ToLobby::Rename(name))));
            let is_update = |packet: &&Packet| matches!(packet, Packet::Message(Message::FromLobby(news)) if matches!(**news, FromLobby::Updated(_)));
            updates += world.heard_by_sam(500).iter().filter(is_update).count();
        }
        assert!(expected.contains(&updates), "{updates}");
    }
}

#[test]
fn spectators_get_their_moves_with_their_heartbeats() {
    let mut world = World::new();
    let code = world.programs[ADA].open_room(Setup::new(GOMOKU));
    world.run_for(500);
    world.programs[MEI].go(RelayTask::Join(code));
    world.run_for(1000);
    let sam = world.call_as_sam(Request::Watch { name: world.name(SAM), secret: Some(code.into()) });
    let status = world.heard_by_sam(200).into_iter().find_map(|packet| match packet {
        Packet::Message(status @ Message::Status(_)) => Some(status),
        _ => None,
    });
    let entries_heard = |world: &mut World| -> usize {
        let count = |packet| if let Packet::Message(Message::Entries(_, page)) = packet { page.len() } else { 0 };
        world.heard_by_sam(200).into_iter().map(count).sum()
    };
    world.play("h8");
    assert_eq!(entries_heard(&mut world), 1);
    world.fall_behind();
    world.play("h9 a1");
    assert_eq!(entries_heard(&mut world), 0);
    world.network.send(sam, UP, Packet::Message(status.unwrap()));
    assert_eq!(entries_heard(&mut world), 3);
}
