//! The command line at a relay.

use crate::{Homes, expect_same_position, play, relay};

#[test]
fn a_room_is_joined_by_code_or_link_and_resumed() {
    let (homes, relay) = (Homes::new(), relay::start());
    let at = relay.address.place();
    let mut host = homes.start("Ada", &format!("host reversi --first me --relay {at}"));
    let invite = host.expect("invite");
    let code = invite["code"].as_str().unwrap();
    homes.assert_fails("Mei", &["join", code, "--text"], 1, "--relay");
    homes.assert_fails("Mei", &["join", &code[..6], "--relay", &at, "--text"], 1, "not a room code");
    homes.assert_fails("Mei", &["join", &relay.address.link(), "--text"], 1, "names a relay");
    let mut guest = homes.start("Mei", &format!("join {} --relay {at}", code.to_lowercase().replace('-', " ")));
    expect_same_position(&mut host, &mut guest);
    play(&mut host, &mut guest, &["f5", "d6"]);

    drop((host, guest));
    let (mut host, mut guest) =
        (homes.start("Ada", "resume"), homes.start("Mei", &format!("join {}", invite["invite"])));
    expect_same_position(&mut host, &mut guest);
    play(&mut host, &mut guest, &["c3", "d3"]);
}

#[test]
fn a_relays_key_is_pinned_on_first_use() {
    let (homes, mut relay) = (Homes::new(), relay::start());
    let at = relay.address.place();
    let [mut one, mut other] =
        ["Ada", "Mei"].map(|name| homes.start(name, &format!("seek gomoku --size 9 --relay {at}")));
    assert_eq!(one.expect_text("relay", "relay"), relay.address.to_string());
    expect_same_position(&mut one, &mut other);
    play(&mut one, &mut other, &["e5", "e6"]);
    drop((one, other));

    std::fs::remove_file(relay.data.path().join("identity.key")).unwrap();
    relay.restart();
    homes.assert_fails("Ada", &["seek", "gomoku", "--relay", &at, "--text"], 1, "key is not the one");
    homes.start("Ada", &format!("seek gomoku --relay {}", relay.address.link())).expect("relay");
    homes.start("Ada", &format!("seek reversi --relay {at}")).expect("relay");
}
