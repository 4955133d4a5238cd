//! A player who signs anything at all, at any point of a real match.

#![no_main]

use libfuzzer_sys::fuzz_target;
use visavis_table::{
    Action, Digest, Due, Ending, Entry, Identity, OfferKind, Player, Proposal, Refusal, Seat, Series, Setup, Signed,
    Table, Terms, Timestamp, decode,
};

const NOW: Timestamp = Timestamp(1_000_000);

fn open(setup: Setup, keys: &[Identity; 2]) -> Option<Table> {
    let player = |seat: &Seat| Some(Player::new(&keys[seat.index()], "Ada".parse().ok()?, [*seat as u8; 16]));
    let proposal = Proposal::new(
        &Terms::new(setup, setup.seats().iter().filter_map(player).collect(), Series::default()),
        &keys[0],
    );
    Table::new(if setup.variant.is_solo() { proposal.alone() } else { proposal.countersign(&keys[1]) }, NOW).ok()
}

/// The first byte says who does what, and the rest is what they sign.
fn take_step(table: &mut Table, keys: &[Identity; 2], step: &[u8]) -> Result<(), Refusal> {
    let (kind, body) = step.split_first().ok_or(Refusal::Garbled)?;
    let seat = Seat::BOTH[usize::from(kind % 2)];
    let key = &keys[seat.index()];
    let entry = match (kind / 2, table.due()) {
        (0, _) => {
            let (action, thinking) = decode::<(Action, u32)>(body).ok_or(Refusal::Garbled)?;
            let mut after = table.game().clone();
            if let Action::Move(mv) | Action::Throw(mv, _) = action {
                let _ = after.play(mv);
            }
            let entry =
                Entry { number: table.length(), previous: table.head(), action, thinking, state: Digest(after.hash()) };
            table.check_entry(Signed::new(&entry, table.id(), seat, key))?
        }
        (1, _) => {
            let ending = Signed::new(&decode::<Ending>(body).ok_or(Refusal::Garbled)?, table.id(), seat, key);
            return table.check_ending(ending).map(|ending| table.conclude(ending, NOW));
        }
        (2, _) => {
            let offer = table.write_offer(seat, decode::<OfferKind>(body).ok_or(Refusal::Garbled)?, key)?;
            table.write_agreement(seat.other(), offer, &keys[seat.other().index()], NOW)?
        }
        (_, Some(Due::Link(seat))) => table.write_link(seat, &keys[seat.index()])?,
        (choice, Some(Due::Move(seat))) => {
            let legal = table.game().legal_moves();
            table.write_move(seat, legal[usize::from(choice) % legal.len()], &keys[seat.index()], NOW)?
        }
        (_, None) => return Err(Refusal::GameOver),
    };
    table.commit(entry, NOW);
    Ok(())
}

fuzz_target!(|bytes: &[u8]| {
    let (mut steps, keys) =
        (bytes.split(|byte| *byte == b'\n'), [1, 2].map(|secret| Identity::from_secret([secret; 32])));
    if let Some(mut table) = steps.next().and_then(decode).and_then(|setup| open(setup, &keys)) {
        for step in steps {
            let _ = take_step(&mut table, &keys, step);
            let _ = (table.verdict(), table.clocks(), table.series(), table.rematch(), table.may_abort());
        }
    }
});
