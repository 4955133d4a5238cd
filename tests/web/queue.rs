//! A viewer with a phone in a streamer's line.

use serde_json::Value;

use crate::{
    Club, Home, RELAY,
    browser::{Browser, PHONE},
    link, play_to_the_end,
    support::Program,
    world::Node,
};

fn line_up_again(mei: &mut Browser) {
    mei.press("queue-join");
    mei.find("#name");
    mei.press("queue-join");
}

fn wait_watch_and_play(mut ada: Program, invite: &Value, node: &Node) {
    let mut sam = node.play("Sam", &format!("join {}", link(invite, "web")));
    sam.expect("queued");
    let mut mei = Browser::start(node, PHONE, "");
    mei.go(link(invite, "web"));
    mei.read("body", "Ada plays viewers");
    mei.fill("name", "Mei");
    mei.inspect("line-preview");
    mei.press("queue-join");
    mei.read("#queued", "number 2");
    mei.inspect("line-waiting");

    ada.type_line("next");
    ada.expect("position");
    ada.type_line("b2");
    mei.find("#cell-b2.black");
    mei.read("#queued", "next in line");
    mei.inspect_at_both_sizes("line-watching");
    mei.reload();
    mei.read("#queued", "next in line");

    ada.type_line("resign");
    ada.expect("ended");
    ada.type_line("next");
    mei.read("#queued", "It is your turn");
    assert!(!mei.has("#go-home"), "no button of the result gives the place up");
    mei.inspect("line-called");
    mei.press("queued-accept");
    ada.expect("started");
    ada.expect("position");
    play_to_the_end(&mut ada, &mut mei, |_| ());

    // She lines up again, and does not answer.
    ada.type_line("next");
    mei.find("#queue-join");
    mei.inspect("line-played");
    mei.reload();
    line_up_again(&mut mei);
    mei.read("#queued", "It is your turn");
    mei.read("#queued", "were passed over");
    line_up_again(&mut mei);
    mei.press("queued-accept");
    ada.expect("started");

    ada.type_line("line close\nresign");
    ada.expect("ended");
    ada.type_line("next");
    mei.press("queue-join");
    mei.read("#used", "closed the line");
}

#[test]
fn at_the_host() {
    let Some(home) = Home::new() else { return };
    let (ada, invite) = home.host("tictactoe --first me --queue");
    wait_watch_and_play(ada, &invite, &home.meis);
}

#[test]
fn at_a_relay_whose_link_leads_nowhere_else() {
    let Some(club) = Club::new(RELAY) else { return };
    let (ada, invite) = club.host("tictactoe --first me --queue");
    let target: visavis_protocol::Target = link(&invite, "web").parse().unwrap();
    assert_eq!(target.invite().unwrap().addresses, ["11.0.0.2:5555".parse().unwrap()]);
    wait_watch_and_play(ada, &invite, &club.meis);
}
