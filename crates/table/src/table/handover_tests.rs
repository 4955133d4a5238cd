//! What a handover allows, and what cannot pass for one.

use visavis_rules::{Kind, Options, Reason, Variant};

use crate::*;

const NOW: Timestamp = Timestamp(0);
const RELAY: u8 = 9;

fn identity(key: u8) -> Identity {
    Identity::from_secret([key; 32])
}

/// Keys 0 and 1 have the seats.
fn table(variant: Variant) -> Table {
    let setup = Setup { starter: Starter::Seat(Seat::Zero), ..Setup::new(variant) };
    let players = (0..2).map(|key| Player::new(&identity(key), "P".parse().unwrap(), [key; 16])).collect();
    let terms = Terms { timekeeper: Some(identity(RELAY).public()), ..Terms::new(setup, players, Series::default()) };
    Table::new(Proposal::new(&terms, &identity(0)).countersign(&identity(1)), NOW).unwrap()
}

fn handover(table: &Table, to: u8, consenting: u8, vouching: u8) -> Item {
    let consent = SeatConsent::new(table.id(), Seat::Zero, &identity(consenting));
    Item::Handover(table.write_handover(Seat::Zero, identity(to).public(), consent, &identity(vouching)))
}

fn entry(table: &Table, mv: &str, key: u8) -> Item {
    let mv = Variant::TicTacToe.parse_move(mv).unwrap();
    Item::Entry(table.write_move(table.awaited().unwrap(), mv, &identity(key), NOW).unwrap().signed().clone())
}

#[test]
fn only_the_new_key_signs_afterward_and_the_old_moves_stand() {
    let mut table = table(Variant::TicTacToe);
    for (mv, key) in [("a1", 0), ("b1", 1)] {
        table.replay(entry(&table, mv, key), NOW).unwrap();
    }
    let resignation =
        Item::Ending(table.write_ending(Seat::Zero, EndingKind::Resign, &identity(0)).unwrap().signed().clone());
    table.replay(handover(&table, 2, 2, RELAY), NOW).unwrap();
    for by_old_key in [entry(&table, "a2", 0), resignation] {
        assert_eq!(table.replay(by_old_key, NOW), Err(Refusal::BadSignature));
    }
    table.replay(entry(&table, "a2", 2), NOW).unwrap();

    let mut copy = Table::new(table.agreement().clone(), NOW).unwrap();
    table.items().try_for_each(|item| copy.replay(item, NOW)).unwrap();
    assert_eq!((copy.head(), copy.key_of(Seat::Zero)), (table.head(), Some(identity(2).public())));
}

#[test]
fn it_needs_the_relay_and_the_new_key_and_voids_no_move() {
    let mut table = table(Variant::TicTacToe);
    for (consenting, vouching) in [(2, 1), (2, 2), (RELAY, RELAY)] {
        assert_eq!(table.replay(handover(&table, 2, consenting, vouching), NOW), Err(Refusal::BadSignature));
    }
    let backdated = handover(&table, 2, 2, RELAY);
    table.replay(entry(&table, "a1", 0), NOW).unwrap();
    assert_eq!(table.replay(backdated, NOW), Err(Refusal::BrokenChain));
}

#[test]
fn no_seat_with_dice_is_handed_over() {
    let mut table = table(Variant::new(Kind::Dice, Options::default()).unwrap());
    assert_eq!(table.replay(handover(&table, 2, 2, RELAY), NOW), Err(Refusal::NotAgreed));
}

#[test]
fn a_relay_can_rule_a_draw_only_on_both_offers_and_they_outlast_a_handover() {
    let mut table = table(Variant::TicTacToe);
    let offer = |seat, key| table.write_offer(seat, OfferKind::Draw, &identity(key)).unwrap();
    let (zero, one, forged) = (offer(Seat::Zero, 0), offer(Seat::One, 1), offer(Seat::One, RELAY));
    table.replay(handover(&table, 2, 2, RELAY), NOW).unwrap();
    let mut rule = |second: &Signed<Offer>| {
        let ruling = table.write_ruling(Ground::Agreed(Box::new([zero.clone(), second.clone()])), &identity(RELAY));
        table.replay(Item::Ruling(ruling), NOW)
    };
    assert_eq!([&zero, &forged, &one].map(&mut rule), [Err(Refusal::NotAgreed), Err(Refusal::BadSignature), Ok(())]);
    assert_eq!(table.verdict().unwrap().outcome.reason, Reason::Agreed);
}

#[test]
fn a_resignation_that_the_old_key_never_delivered_lapses() {
    let mut table = table(Variant::TicTacToe);
    let passed_on = handover(&table, 2, 2, RELAY);
    table.conclude(table.write_ending(Seat::Zero, EndingKind::Resign, &identity(0)).unwrap(), NOW);
    table.replay(passed_on, NOW).unwrap();
    assert_eq!((table.verdict(), table.awaited()), (None, Some(Seat::Zero)));
    table.replay(entry(&table, "a1", 2), NOW).unwrap();
}
