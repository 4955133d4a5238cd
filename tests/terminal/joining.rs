//! Getting in, and being turned away.

use std::net::UdpSocket;

use visavis_protocol::{Invite, Secret, Target};
use visavis_table::PublicKey;

use crate::{Homes, Program, expect_same_position, play};

fn altered(link: &serde_json::Value, change: impl FnOnce(&mut Invite)) -> String {
    let mut invite = link.to_string().parse::<Target>().unwrap().invite().unwrap().clone();
    change(&mut invite);
    invite.to_string()
}

#[test]
fn bad_invites_are_explained_and_leave_the_good_one_usable() {
    let homes = Homes::new();
    let (mut host, invite) = homes.host("tictactoe");
    let link = invite["invite"].as_str().unwrap();
    let join = |name, link: &str, cause| homes.assert_fails(name, &["join", link, "--text"], 1, cause);
    join("Mei", &link[..60], "cut off");
    join("Mei", &format!("{}0{}", &link[..40], &link[41..]), "mistyped");
    join("Mei", &altered(&invite["invite"], |invite| invite.key = PublicKey([1; 32])), "does not hold the host's key");
    join("Mei", &altered(&invite["invite"], |invite| invite.secret = Secret::random()), "not for the game");
    // The secret of a link for spectators does not take a seat.
    join(
        "Mei",
        &altered(&invite["watch"], |invite| invite.purpose = visavis_protocol::Purpose::Join),
        "not for the game",
    );

    let pasted = format!("Come and play: \"{}\n {}\", see you!", &link[..50], &link[50..]);
    let mut guest = Program::start(crate::visavis(&homes.of("Mei"), "--text --name Mei join").arg(pasted));
    assert_eq!(
        (host.expect_text("started", "opponent"), guest.expect_text("started", "opponent")),
        ("Mei".into(), "Ada".into())
    );
    expect_same_position(&mut host, &mut guest);

    join("Sam", link, "has been used");
    join("Mei", link, "has been used");
    join("Sam", invite["address"].as_str().unwrap(), "already has two players");
    play(&mut host, &mut guest, &["a1", "b2"]);
}

#[test]
fn a_bare_address_asks_the_host_and_both_see_the_same_words() {
    let homes = Homes::new();
    let (mut host, invite) = homes.host("reversi");
    for answer in ["decline", "accept"] {
        let mut guest = homes.start("Mei", &format!("join {}", invite["address"]));
        let knock = host.expect("offer");
        assert_eq!((&knock["kind"], &knock["words"]), (&"join".into(), &guest.expect("knocking")["words"]));
        host.type_line(answer);
        if answer == "accept" {
            expect_same_position(&mut host, &mut guest);
        } else {
            guest.expect_error("did not let you in");
        }
    }
}

#[test]
fn silence_at_an_address_ends_with_advice() {
    let silent = UdpSocket::bind("127.0.0.1:0").unwrap();
    Homes::new().assert_fails(
        "Mei",
        &["join", &silent.local_addr().unwrap().to_string(), "--text"],
        1,
        "nobody answered",
    );
}

#[test]
fn a_port_in_use_is_an_error_only_if_it_was_asked_for() {
    let homes = Homes::new();
    let mut first = homes.start("Ada", "host --bind 127.0.0.1");
    let address = first.expect_text("invite", "address");
    homes.assert_fails("Mei", &["host", "--bind", &address, "--text"], 1, "is in use");
    assert_ne!(homes.start("Mei", "host --bind 127.0.0.1").expect_text("invite", "address"), address);
}

#[test]
fn two_copies_with_one_data_folder_play_and_resume() {
    let homes = Homes::new();
    let (mut host, invite) = homes.host("gomoku");
    let mut guest = homes.start("Ada", &format!("join {}", invite["invite"]));
    expect_same_position(&mut host, &mut guest);
    play(&mut host, &mut guest, &["h8", "h9"]);
    drop((host, guest));
    let (mut one, mut other) = (homes.start("Ada", "resume"), homes.start("Ada", "resume"));
    expect_same_position(&mut one, &mut other);
    play(&mut one, &mut other, &["i8", "i9"]);
}
