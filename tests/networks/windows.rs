//! The same ways through the window.

use crate::{
    quit,
    support::{Program, expect_same_position},
    window::{Display, wait_for},
    world::{Internet, Node, Router, SERVER},
};

fn open(computer: &Node, name: &str) -> (Display, Program) {
    let display = Display::new(1280, 720);
    let command = display.unbound_command(computer.folder.path(), &format!("--name {name} --stun {SERVER}"));
    let program = display.open(&mut computer.enter(&command));
    (display, program)
}

#[test]
fn a_nearby_game_is_joined_and_its_host_rings_for_another() {
    let Some(mut internet) = Internet::new() else { return };
    let home = internet.home(Router::Plain);
    let mei = home.router.computer(50);
    let ((display, mut guest), mut host) = (open(&mei, "Mei"), home.computer.play("Ada", "host --first me"));
    display.click("home-join nearby-join");
    host.expect("offer");
    host.type_line("accept");
    expect_same_position(&mut host, &mut guest);
    host.type_line("resign");
    guest.expect("ended");
    quit(host);
    display.click("go-home");
    display.read("1 won");
    display.shoot("home-again");
    display.click("again-play game-reversi");
    display.find("setup-propose");
    display.click("back");

    let mut host = home.computer.play("Ada", "again");
    display.click("again-decline");
    host.expect_error("rather not play");
    let mut host = home.computer.play("Ada", "again");
    display.click("again-accept");
    expect_same_position(&mut host, &mut guest);
}

#[test]
fn a_newcomer_finds_the_relay_on_their_network_unless_it_is_unlisted() {
    let Some(mut internet) = Internet::new() else { return };
    let mut home = internet.home(Router::Plain);
    let [mei, mut hidden] = [50, 51].map(|number| home.router.computer(number));
    hidden.start_relay("--unlisted --name Hidden");
    home.computer.start_relay("--name Schächer");
    let listed = mei.run(&format!("'{}' nearby --json", env!("CARGO_BIN_EXE_visavis")));
    let found: serde_json::Value = serde_json::from_str(&listed).unwrap();
    assert_eq!((&found["event"], &found["name"]), (&"nearby-relay".into(), &"Schächer".into()));

    let (display, _program) = open(&mei, "Mei");
    display.click("home-seek");
    display.find("relay-nearby");
    display.shoot("relay-nearby");
    display.click("relay-nearby");
    display.find("lobby-seek");
}

#[test]
fn a_reply_link_is_copied_in_one_window_and_pasted_in_another() {
    let Some(mut internet) = Internet::new() else { return };
    let (ada, mei) = (internet.home(Router::Plain), internet.home(Router::Plain));
    let ((hosts, mut host), (guests, mut guest)) = (open(&ada.computer, "Ada"), open(&mei.computer, "Mei"));
    hosts.click("home-host setup-invite where-far invite-copy");
    guests.click("home-join join-field");
    guests.paste(&wait_for("the invite", || hosts.copied()));
    guests.click("join-play reply-copy");
    hosts.click("reply-field");
    hosts.paste(&wait_for("the reply", || guests.copied().filter(|text| text.contains("reply"))));
    guests.click("preview-join");
    expect_same_position(&mut host, &mut guest);
}
