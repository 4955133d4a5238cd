//! Each limit, just under and just over. `scripts/limits` runs these under a cap on memory and time, and
//! with those that are ignored here: they take long, or have to wait.

use std::time::{Duration, Instant};

use serde_json::Value;
use tokio::{task::spawn_blocking, time::timeout};
use visavis_client::open_key;
use visavis_net::{HANDSHAKE_TIME, Link};
use visavis_protocol::{Answer, Bye, ENTRIES_A_PAGE, LineId, MAX_FRAME, Message, Request};
use visavis_records::{MAX_FILE_BYTES, MAX_GAMES, MAX_NESTING, MAX_SEARCHED_BYTES};
use visavis_rules::{Move, Point};
use visavis_table::{
    Action, ChatText, Digest, Entry, Identity, MAX_ENTRIES, Name, OfferKind, Seat, Signed, Table, Timestamp, encode,
};

use crate::{
    Homes, Program,
    peer::{dial, identity, join, sit_down},
    play, relay,
};

const NOW: Timestamp = Timestamp(0);
const CENTER: Move = Move::Place(Point::new(1, 1));

/// The runtime's one thread has to go on serving the link.
async fn with(mut program: Program, work: impl FnOnce(&mut Program) + Send + 'static) -> Program {
    spawn_blocking(move || {
        work(&mut program);
        program
    })
    .await
    .unwrap()
}

/// An entry of some other match, which is passed over whatever it holds.
fn frame_of(length: u32) -> Vec<u8> {
    let tag = encode(&Message::Entries(Digest([0; 32]), Vec::new()))[0];
    let message = |padding| encode(&(tag, [0u8; 32], 1u8, Seat::One, vec![0u8; padding], [[0u8; 32]; 2]));
    let payload = message(length as usize + 1000 - message(1000).len());
    [&length.to_le_bytes()[..], &payload].concat()
}

#[tokio::test]
async fn frame() {
    let homes = Homes::new();
    let (host, mut link, _) = sit_down(&homes).await;
    link.send_bytes(&frame_of(MAX_FRAME)).await.unwrap();
    link.send(&Message::Chat(LineId { run: 0, number: 0 }, "still here".parse().unwrap())).await.unwrap();
    // The length alone must be enough.
    link.send_bytes(&frame_of(MAX_FRAME + 1)[..4]).await.unwrap();
    with(host, |host| {
        assert_eq!(host.expect("chat")["text"], "still here");
        host.expect_error("16385 bytes, over the limit of 16384");
    })
    .await;
}

#[tokio::test]
async fn frame_at_a_relay_ends_its_senders_link_alone() {
    let (homes, relay) = (Homes::new(), relay::start());
    let mut host = homes.start("Ada", &format!("host --first me --relay {}", relay.address));
    let invite = host.expect("invite");
    let (host, mut link, _) = join(host, &invite).await;
    link.send_bytes(&frame_of(MAX_FRAME)).await.unwrap();
    link.send(&Message::Chat(LineId { run: 0, number: 0 }, "still here".parse().unwrap())).await.unwrap();
    link.send_bytes(&frame_of(MAX_FRAME + 1)[..4]).await.unwrap();
    with(host, |host| {
        assert_eq!(host.expect("chat")["text"], "still here");
        assert_eq!(host.expect("link")["cause"], "away");
    })
    .await;
    assert!(relay.log().contains("16385 bytes, over the limit of 16384"));
}

#[tokio::test]
async fn name() {
    let homes = Homes::new();
    let (longest, too_long) = ("🎲".repeat(Name::LIMIT), "🎲".repeat(Name::LIMIT + 1));
    let play_as = |name| ["play", "--text", "--json", "--opponent", name];
    let padded = format!(" {longest}\t");
    for name in ["A", &padded] {
        let (status, output, _) = homes.run("Ada", &play_as(name));
        assert!(status == 0 && output.contains(&format!("\"opponent\":\"{}\"", name.trim())), "{output}");
    }
    let refused = [(" ", "empty"), (&too_long, "longer than 24"), ("A\x07", "control"), ("A\u{202e}", "control")];
    for (name, cause) in refused {
        homes.assert_fails("Ada", &play_as(name), 1, cause);
    }

    let (_host, invite) = homes.host("tictactoe");
    for name in refused.map(|(name, _)| name).into_iter().chain([&*longest]) {
        let (mut link, request) = dial(&invite).await;
        let Request::Join { secret, .. } = request else { panic!("another request") };
        link.greet().await.unwrap();
        link.send(&(encode(&request)[0], name, secret)).await.unwrap();
        assert_eq!(link.receive_answer().await == Ok(Answer::Welcome), name == longest, "{name:?}");
    }
}

#[test]
fn chat() {
    let homes = Homes::new();
    let (mut host, mut guest, _) = homes.pair("tictactoe");
    let longest = "🎲".repeat(ChatText::LIMIT);
    host.type_line(&format!("say {longest}!"));
    host.expect_error("longer than 500 characters");
    // How many more than ten get through depends on how fast this runs. `pretend` counts them exactly.
    (0..30).for_each(|_| host.type_line(&format!("say {longest}")));
    (0..10).for_each(|_| assert_eq!(guest.expect("chat")["text"], longest));
    host.expect_error("too many chat lines");
}

#[tokio::test]
#[ignore = "waits for the limit"]
async fn handshake() {
    let (homes, relay) = (Homes::new(), relay::start());
    let try_at = async |name, route: String| {
        let mut host = homes.start(name, &format!("host {route}"));
        let (invite, began) = (host.expect("invite"), Instant::now());
        let ((mut slow, request), (silent, _)) = (dial(&invite).await, dial(&invite).await);
        tokio::time::sleep(HANDSHAKE_TIME - Duration::from_millis(500)).await;
        slow.greet().await.unwrap();
        slow.send(&request).await.unwrap();
        assert!(matches!(slow.receive_answer().await, Ok(Answer::Welcome | Answer::Relayed)));
        timeout(Duration::from_secs(1), silent.closed()).await.unwrap();
        assert!(began.elapsed() >= HANDSHAKE_TIME);
    };
    tokio::join!(try_at("Ada", "--bind 127.0.0.1:0".into()), try_at("Bo", format!("--relay {}", relay.address)));
}

/// Has the center played and taken back, with both keys, until the log is full and the host is to move.
async fn fill_log(link: &mut Link, table: &mut Table, hosts_key: &Identity) {
    let guests_key = identity();
    while table.length() < MAX_ENTRIES {
        let first = table.log().len();
        for _ in 0..ENTRIES_A_PAGE.min((MAX_ENTRIES - table.length()) as usize) {
            let entry = match table.write_offer(Seat::One, OfferKind::Takeback(Seat::One), &guests_key) {
                Ok(offer) => table.write_agreement(Seat::Zero, offer, hosts_key, NOW),
                Err(_) => table.write_move(Seat::One, CENTER, &guests_key, NOW),
            };
            table.commit(entry.unwrap(), NOW);
        }
        link.send(&Message::Entries(table.id(), table.log()[first..].to_vec())).await.unwrap();
        while !matches!(link.receive().await.unwrap(), Message::Status(Some(it)) if it.length == table.length()) {}
    }
}

/// A full log takes no move from either side, and can still be resigned, watched and checked.
async fn try_full_log(homes: &Homes, options: &str) -> Value {
    let mut host = homes.start("Ada", &format!("host --first me {options}"));
    let invite = host.expect("invite");
    let (mut host, mut link, mut table) = join(host, &invite).await;
    let hosts_key = open_key(&homes.of("Ada").join("identity.key")).unwrap();
    fill_log(&mut link, &mut table, &hosts_key).await;

    let (action, previous) = (Action::Move(Move::Place(Point::new(2, 2))), table.head());
    let entry = Entry { number: MAX_ENTRIES, previous, action, thinking: 0, state: previous };
    link.send(&Message::Entries(table.id(), vec![Signed::new(&entry, table.id(), Seat::Zero, &hosts_key)]))
        .await
        .unwrap();
    while link.receive::<Message>().await.unwrap() != Message::Bye(Bye::Mismatch) {}

    (1..MAX_ENTRIES).for_each(|_| drop(host.expect("position")));
    host.type_line("c3");
    host.type_line("resign");
    host.expect_error("limit of 20000 entries");
    let ended = std::iter::repeat_with(|| host.event_or_error("ended")).find(|it| it["event"] == "ended").unwrap();
    assert_eq!(homes.json(&["verify", ended["record"].as_str().unwrap()])["entries"], MAX_ENTRIES);
    homes.start("Sam", &format!("watch {}", invite["watch"])).expect("position")
}

#[tokio::test]
#[ignore = "takes long"]
async fn log() {
    assert_eq!(try_full_log(&Homes::new(), "--bind 127.0.0.1:0").await["board"][1], ".o.");
}

#[tokio::test]
#[ignore = "takes long"]
async fn log_at_a_relay() {
    let relay = relay::start();
    assert_eq!(try_full_log(&Homes::new(), &format!("--relay {}", relay.address)).await["board"][1], ".o.");
    assert!(relay.log().contains("limit of 20000 entries"));
}

#[tokio::test]
#[ignore = "takes long"]
async fn log_held_back_from_spectators() {
    let relay = relay::start();
    for route in ["--bind 127.0.0.1:0".to_owned(), format!("--relay {}", relay.address)] {
        assert_eq!(try_full_log(&Homes::new(), &format!("{route} --spectator-delay 900")).await["board"][0], "...");
    }
}

/// Asks for the terms over and over, and never reads them. `net` counts the queue exactly.
#[tokio::test]
async fn queue() {
    let (homes, relay) = (Homes::new(), relay::start());
    for route in ["--bind 127.0.0.1:0".to_owned(), format!("--relay {}", relay.address)] {
        let (mut host, mut guest, invite) = homes.pair_by(&route);
        let (mut deaf, Request::Join { name, secret }) = dial(&invite).await else { panic!("another request") };
        deaf.greet().await.unwrap();
        deaf.send(&Request::Watch { name, secret }).await.unwrap();
        assert!(matches!(deaf.receive_answer().await, Ok(Answer::Welcome | Answer::Relayed)));
        let is_dropped = async {
            for _ in 0..1_000_000 {
                deaf.send(&Message::Status(None)).await.ok()?;
            }
            Some(())
        };
        assert_eq!(is_dropped.await, None);
        play(&mut host, &mut guest, &["a1"]);
        assert_eq!(homes.start("Sam", &format!("watch {}", invite["watch"])).expect("position")["board"][0], "x..");
    }
}

/// Converts `text`, and gives the complaint, if any.
fn import(text: &[u8]) -> Option<String> {
    let homes = Homes::new();
    let [file, out] = ["games", "out.txt"].map(|name| homes.of(name).to_str().unwrap().to_owned());
    std::fs::write(&file, text).unwrap();
    let (status, _, error) = homes.run("Ada", &["convert", &file, &out]);
    // What is read may come with notes on what was assumed.
    assert!(matches!((status, homes.of("out.txt").exists()), (0, true) | (1, false)), "{status}: {error}");
    (status != 0).then_some(error)
}

#[test]
fn nesting() {
    let nested = |depth| format!("(;GM[4]{}B[hh]{})", "(;".repeat(depth), ")".repeat(depth));
    assert_eq!(import(nested(MAX_NESTING).as_bytes()), None);
    assert!(import(nested(MAX_NESTING + 1).as_bytes()).unwrap().contains("limit of 2000"));
}

#[test]
#[ignore = "takes long"]
fn games_in_a_file() {
    assert_eq!(import(&b"(;GM[4];B[hh])".repeat(MAX_GAMES)), None);
    assert!(import(&b"(;GM[4];B[hh])".repeat(MAX_GAMES + 1)).unwrap().contains("limit of 250000"));
}

#[test]
#[ignore = "takes long"]
fn searched_text() {
    let mut text = b"Our game from last night: f5 d6 c3 d3 c4".to_vec();
    text.resize(MAX_SEARCHED_BYTES, b' ');
    assert_eq!(import(&text), None);
    text.push(b' ');
    assert!(import(&text).unwrap().contains("limit of 16 MiB"));
}

#[test]
#[ignore = "takes long"]
fn file_size() {
    let filled = |head: &str, unit: &[u8], tail: &str| {
        let count = (MAX_FILE_BYTES as usize - head.len() - tail.len()) / unit.len();
        let mut text = [head.as_bytes(), &unit.repeat(count), tail.as_bytes()].concat();
        text.resize(MAX_FILE_BYTES as usize, b' ');
        text
    };
    // Each of these bytes becomes three in UTF-8.
    let mut largest = filled("(;GM[4]C[", b"\x80", "];B[hh])");
    assert_eq!(import(&largest), None);
    largest.push(b' ');
    assert!(import(&largest).unwrap().contains("limit of 128 MiB"));
    drop(largest);
    assert!(import(&filled("", b"(;B[", "]")).unwrap().contains("limit of 250000"));
    for (head, unit, cause) in [
        ("", "(;", "nested deeper"),
        ("(;GM[4]", ";B[]", "longer than any game"),
        ("(;GM[Othello]", "B[f5]", "longer than any game"),
        ("Piskvorky 20x20, 0:0, 0\n", "1,1,0\n", "longer than any game"),
        ("", "a1", "taken"),
        ("", "[A \"b\"]\n\n", "limit of 250000"),
    ] {
        let complaint = import(&filled(head, unit.as_bytes(), "")).unwrap();
        assert!(complaint.contains(cause), "{unit}: {complaint}");
    }
}
