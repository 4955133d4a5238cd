//! A relay that lies: the real one, behind a go-between that holds its key and changes what Mei is sent.

use tokio::sync::mpsc;
use visavis_client::{Folder, Plan, now, open_key};
use visavis_net::{Caller, Endpoint};
use visavis_protocol::{Message, RelayAddress};
use visavis_session::*;
use visavis_table::*;

use crate::{Person, make_move, play, relay, tictactoe};

/// What to send in place of the third move, given the relay's key, the match so far and that move.
type Lie = fn(&Identity, &Table, &Signed<Entry>) -> Message;

async fn go_between(front: Endpoint, relay: RelayAddress, keys: [Identity; 2], lie: Lie) -> Option<()> {
    let mut callers = front.callers(1);
    let (Caller { link: mei, request, .. }, [relays_key, meis_key]) = (callers.recv().await?.ok()?, keys);
    let addresses = [relay.place().parse().ok()?];
    let mut honest = Endpoint::for_dialing(&meis_key, &addresses).ok()?.dial(&addresses, relay.key).await.ok()?;
    honest.greet().await.ok()?;
    honest.send(&request).await.ok()?;
    let (answer, (inbox, mut messages)) = (honest.receive_answer().await.ok()?, mpsc::channel(16));
    let mei = mei.run(Some(answer), inbox.clone(), |message| (true, message));
    let (honest, mut table) = (honest.run(None, inbox, |message| (false, message)), None);
    loop {
        let (is_from_mei, message) = messages.recv().await?;
        let message = message.ok()?;
        match (&message, &table) {
            _ if is_from_mei => honest.send(message.clone()),
            (Message::Entries(_, entries), Some(table)) if Table::plies(table).len() == 2 => {
                mei.send(lie(&relays_key, table, &entries[0]));
            }
            _ => mei.send(message.clone()),
        }
        match (message, &mut table) {
            (Message::Agreement(agreement), _) => table = Table::new(agreement, now()).ok(),
            (Message::Entries(_, entries), Some(table)) if table.plies().len() < 2 => {
                for entry in entries {
                    table.check_new_entry(entry).ok()?.into_iter().for_each(|entry| table.commit(entry, now()));
                }
            }
            _ => {}
        }
    }
}

/// Gives the reason why Mei's program refuses, once it is clear that it has kept the agreed position.
fn refusal_of(lie: Lie) -> Refusal {
    let relay = relay("");
    let mut ada = Person::at(&relay, "Ada", RelayTask::Host(tictactoe()));
    let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build().unwrap();
    let relays_key = open_key(&relay.data.path().join("identity.key")).unwrap();
    let front = runtime.block_on(async { Endpoint::listen(&relays_key, Some([127, 0, 0, 1].into()), 0) }).unwrap();
    let mei = Person::new(
        "Mei",
        Plan::AtRelay(RelayAddress { port: front.port(), ..relay.address.clone() }, RelayTask::Join(ada.code())),
    );
    let liar = go_between(front, relay.address.clone(), [relays_key, mei.profile.identity.clone()], lie);
    std::thread::spawn(move || runtime.block_on(liar));

    let mut both = [ada, mei];
    play(&mut both, "a1 a2");
    make_move(&mut both[0], "b1");
    let refusal =
        both[1].event(|event| if let Event::Problem(Problem::Mismatch(why)) = event { Some(*why) } else { None });
    let saved = Folder::read(both[1].view_when(|_| true).record.as_ref().unwrap()).unwrap().table;
    assert_eq!((saved.plies().len(), saved.verdict()), (2, None));
    refusal
}

#[test]
fn a_move_that_the_relay_has_changed_or_signed_is_refused() {
    let changed: Lie = |_, table, entry| {
        let mut bytes = encode(entry);
        bytes[40] ^= 1;
        Message::Entries(table.id(), vec![decode(&bytes).unwrap()])
    };
    let signed: Lie = |key, table, entry| {
        Message::Entries(table.id(), vec![Signed::new(&entry.peek().unwrap(), table.id(), Seat::Zero, key)])
    };
    assert_eq!([changed, signed].map(refusal_of), [Refusal::BadSignature, Refusal::BadSignature]);
}

#[test]
fn a_result_that_the_relay_has_made_up_is_refused() {
    let on_the_board: Lie = |key, table, _| Message::Ruling(table.id(), table.write_ruling(Ground::Log, key));
    let resigned: Lie = |key, table, _| {
        let ending = Ending { kind: EndingKind::Resign, length: table.length() };
        Message::Ruling(
            table.id(),
            table.write_ruling(Ground::Conceded(Signed::new(&ending, table.id(), Seat::One, key)), key),
        )
    };
    let flagged: Lie =
        |key, table, _| Message::Ruling(table.id(), table.write_ruling(Ground::OutOfTime(Seat::One), key));
    assert_eq!(
        [on_the_board, resigned, flagged].map(refusal_of),
        [Refusal::NotAgreed, Refusal::BadSignature, Refusal::NotAgreed]
    );
}
