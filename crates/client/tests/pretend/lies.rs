//! An opponent whose program cheats.

use visavis_protocol::{LineId, Message};
use visavis_rules::*;
use visavis_session::*;
use visavis_table::*;

use crate::{script::*, world::*};

fn by_guest<T: Signable>(world: &World, item: &T) -> Signed<T> {
    Signed::new(item, world.view(HOST).id, Seat::One, &profile(GUEST).identity)
}

/// An entry that continues the host's log and leaves the position as it is.
fn entry(world: &World, action: Action) -> Entry {
    let table = world.table(HOST).unwrap();
    Entry { number: table.length(), previous: table.head(), action, thinking: 0, state: Digest(table.game().hash()) }
}

fn assert_refused(mut world: World, message: Message, refusal: Refusal) {
    let saved = world.nodes[HOST].disk.newest();
    world.inject(HOST, message);
    world.run_for(3000);
    assert_eq!(world.problems(HOST), [Problem::Mismatch(refusal)]);
    assert_eq!(world.problems(GUEST), [Problem::RefusedByPeer]);
    assert_eq!(world.nodes[HOST].disk.newest(), saved);
}

fn assert_entry_refused(world: World, entry: &Entry, refusal: Refusal) {
    let message = Message::Entries(world.view(HOST).id, vec![by_guest(&world, entry)]);
    assert_refused(world, message, refusal);
}

fn after(moves: &str) -> World {
    let mut world = begin(GOMOKU, TimeControl::None);
    world.play(moves);
    world
}

#[test]
fn a_takeback_or_draw_needs_the_other_seats_signature_on_this_position() {
    let world = after("h8");
    let own = by_guest(&world, &Offer { head: world.table(HOST).unwrap().head(), kind: OfferKind::Draw });
    let forged = entry(&world, Action::Agree(own));
    assert_entry_refused(world, &forged, Refusal::NotAgreed);

    let mut world = after("h8");
    let stale = world.table(HOST).unwrap().write_offer(Seat::Zero, OfferKind::Draw, &profile(HOST).identity).unwrap();
    world.play("h9 i8");
    let replayed = entry(&world, Action::Agree(stale));
    assert_entry_refused(world, &replayed, Refusal::NotAgreed);
}

#[test]
fn a_move_cannot_be_replaced_afterward() {
    let world = after("h8 h9");
    let original = world.table(HOST).unwrap().log()[1].peek().unwrap();
    assert_entry_refused(
        world,
        &Entry { action: Action::Move(Move::Place(Point::new(0, 0))), ..original },
        Refusal::BrokenChain,
    );
}

#[test]
fn a_lost_game_cannot_be_aborted_and_nobody_resigns_for_the_other() {
    for (length, refusal) in [(2, Refusal::TooLateToAbort), (1, Refusal::BrokenChain)] {
        let world = after("h8 h9");
        let message =
            Message::Ending(world.view(HOST).id, by_guest(&world, &Ending { length, kind: EndingKind::Abort }));
        assert_refused(world, message, refusal);
    }
    let world = after("h8 h9");
    let id = world.view(HOST).id;
    let forged = Signed::new(&Ending { length: 2, kind: EndingKind::Resign }, id, Seat::Zero, &profile(GUEST).identity);
    assert_refused(world, Message::Ending(id, forged), Refusal::BadSignature);
}

/// The guest's answer to the second throw never arrives.
fn withheld_answer() -> World {
    let mut world = begin(DICE, TimeControl::None);
    world.play("roll");
    world.tamper = Some(Box::new(|from, message| {
        Some(message).filter(|message| from != GUEST || !matches!(message, Message::Entries(..)))
    }));
    world.command(HOST, Command::Play(Move::Roll(Keep::NONE)));
    world.run_for(100);
    world
}

#[test]
fn a_link_that_was_not_promised_is_refused() {
    let world = withheld_answer();
    let chosen = entry(&world, Action::Reveal(ChainLink(Digest([6; 32]))));
    assert_entry_refused(world, &chosen, Refusal::WrongLink);
}

#[test]
fn withholding_a_link_counts_as_being_away_however_often_one_reconnects() {
    let mut world = withheld_answer();
    world.run_for(20_000);
    assert!(matches!(world.nodes[HOST].situation.absence, Some(Presence::Away { claim_at: Some(_), .. })));
    world.kill(GUEST);
    world.restart(GUEST);
    world.run_for(AWAY_LIMIT - 20_000);
    world.command(HOST, Command::ClaimWin);
    assert_eq!(world.result(HOST), Some((Some(Seat::Zero), Reason::Abandoned, true)));
}

#[test]
fn a_flag_that_is_not_conceded_is_declared_after_the_grace() {
    let mut world = begin(GOMOKU, MINUTE);
    world.tamper = Some(Box::new(|from, message| {
        Some(message).filter(|message| from != GUEST || !matches!(message, Message::Ending(..)))
    }));
    world.play("h8 h9 i8");
    world.run_for(60_000);
    assert_eq!(world.result(HOST), None);
    world.run_for(2500);
    assert_eq!(world.result(HOST), Some((Some(Seat::Zero), Reason::Time, true)));
}

#[test]
fn terms_for_another_key_are_not_signed() {
    let mut world = World::new(1, Setup::new(GOMOKU));
    world.tamper = Some(Box::new(|_, message| match message {
        Message::Proposal(proposal) => {
            let mut terms = proposal.terms().unwrap();
            terms.players[1].key = profile(WATCHER).identity.public();
            Some(Message::Proposal(Proposal::new(&terms, &profile(HOST).identity)))
        }
        other => Some(other),
    }));
    world.run_for(1000);
    assert_eq!(
        (world.problems(GUEST), world.nodes[GUEST].disk.newest()),
        (vec![Problem::Mismatch(Refusal::BadTerms)], None)
    );
}

#[test]
fn a_flood_of_chat_or_offers_is_cut_to_the_limit() {
    let mut world = after("h8");
    let (id, head) = (world.view(HOST).id, world.table(HOST).unwrap().head());
    for number in 0..100 {
        world.inject(HOST, Message::Chat(LineId { run: number, number: 0 }, "spam".parse().unwrap()));
        world.inject(HOST, Message::Offer(id, by_guest(&world, &Offer { head, kind: OfferKind::Draw })));
        world.inject(HOST, Message::Decline { head, kind: OfferKind::Draw });
    }
    let count = |wanted: fn(&Event) -> bool| world.nodes[HOST].events.iter().filter(|event| wanted(event)).count();
    assert_eq!(count(|event| matches!(event, Event::Chat(_))), 10);
    assert_eq!(count(|event| matches!(event, Event::Offer { state: AskState::Pending, .. })), 8);
}
