//! A guest who lies to the real program over a real link.

use visavis_net::Link;
use visavis_protocol::{LineId, Message, frame};
use visavis_rules::{Move, Point};
use visavis_table::{Action, Digest, Entry, Identity, Seat, Signed, Table, Timestamp, encode};

use crate::{
    Homes, Program,
    peer::{identity, sit_down},
};

/// The host names the cause, and what it has saved is the last agreed position.
async fn assert_refused(homes: &Homes, mut host: Program, link: Link, agreed: &Table, cause: &str) {
    link.finish().await;
    host.expect_error(cause);
    drop(host);
    assert_eq!(homes.start("Ada", "resume").expect("position")["hash"], Digest(agreed.game().hash()).to_string());
}

fn honest(table: &Table) -> Entry {
    table.write_move(Seat::One, Move::Place(Point::new(1, 1)), &identity(), Timestamp(0)).unwrap().entry().clone()
}

#[tokio::test]
async fn a_bad_entry_is_refused() {
    type Lie = fn(&mut Entry, &mut Identity);
    let lies: [(Lie, &str); 5] = [
        (|entry, _| entry.state = Digest([0; 32]), "does not have the hash"),
        (|entry, _| entry.previous = Digest([0; 32]), "does not follow"),
        (|entry, _| entry.action = Action::Move(Move::Place(Point::new(0, 0))), "that place is taken"),
        (|entry, _| entry.action = Action::Move(Move::Place(Point::new(255, 255))), "off the board"),
        (|_, signer| *signer = Identity::from_secret([6; 32]), "signature is wrong"),
    ];
    for (lie, cause) in lies {
        let homes = Homes::new();
        let (host, mut link, table) = sit_down(&homes).await;
        let (mut entry, mut signer) = (honest(&table), identity());
        lie(&mut entry, &mut signer);
        link.send(&Message::Entries(table.id(), vec![Signed::new(&entry, table.id(), Seat::One, &signer)]))
            .await
            .unwrap();
        assert_refused(&homes, host, link, &table, cause).await;
    }
}

#[tokio::test]
async fn a_second_move_in_a_row_is_refused() {
    let homes = Homes::new();
    let (host, mut link, mut table) = sit_down(&homes).await;
    let first = Signed::new(&honest(&table), table.id(), Seat::One, &identity());
    table.commit(table.check_entry(first.clone()).unwrap(), Timestamp(0));
    let again = Entry { number: 2, previous: table.head(), ..first.peek().unwrap() };
    link.send(&Message::Entries(table.id(), vec![first, Signed::new(&again, table.id(), Seat::One, &identity())]))
        .await
        .unwrap();
    assert_refused(&homes, host, link, &table, "other player's turn").await;
}

#[tokio::test]
async fn a_bad_frame_is_refused() {
    let mut chat = encode(&Message::Chat(LineId { run: 0, number: 0 }, "x".parse().unwrap()));
    *chat.last_mut().unwrap() = 0x1b;
    let frames: [(&[u8], &str); 3] = [
        (&[3, 0, 0, 0, 255, 255, 255], "garbled"),
        // A valid message with a byte after it.
        (&[3, 0, 0, 0, 0, 0, 0], "garbled"),
        // A chat line that is an escape character.
        (&frame(&chat), "garbled"),
    ];
    for (frame, cause) in frames {
        let homes = Homes::new();
        let (host, mut link, table) = sit_down(&homes).await;
        link.send_bytes(frame).await.unwrap();
        assert_refused(&homes, host, link, &table, cause).await;
    }
}
