//! A host or a relay that has been upgraded. This program stops at once, and offers the page where that helps.

use std::{
    net::{SocketAddr, TcpListener},
    sync::mpsc::{self, Receiver},
};

use tokio_tungstenite::tungstenite::{self, Message};
use visavis_client::open_key;
use visavis_protocol::{Handshake, Invite, Purpose, Site, Versions, WebLink, frame};
use visavis_table::Identity;

use crate::{Homes, peer, play, support::expect_same_position};

const COMPLAINT: &str = "your copy of Vis-à-vis needs an update";

/// Serves a WebSocket that says the hello of a later release. It reports each call before it answers.
fn serve_later_release(identity: Identity, address: SocketAddr) -> (Site, Receiver<()>) {
    let listener = TcpListener::bind(address).unwrap();
    let site = Site::at(listener.local_addr().unwrap());
    let (report, calls) = mpsc::channel();
    std::thread::spawn(move || {
        for stream in listener.incoming() {
            let mut socket = tungstenite::accept(stream.unwrap()).unwrap();
            let mut handshake = Handshake::answer(&identity, [7; 32]).unwrap();
            handshake.handle_message(&socket.read().unwrap().into_data()).unwrap();
            socket.send(Message::binary(handshake.poll_message().unwrap())).unwrap();
            handshake.handle_message(&socket.read().unwrap().into_data()).unwrap();
            report.send(()).unwrap();
            let hello = frame(&Versions { oldest: 9, newest: 9 }.to_hello());
            socket.send(Message::binary(handshake.finish().unwrap().close(&mut 0, &hello).unwrap())).unwrap();
            while socket.read().is_ok() {}
        }
    });
    (site, calls)
}

#[test]
fn a_first_call_ends_with_the_web_link() {
    let homes = Homes::new();
    let (site, calls) = serve_later_release(peer::identity(), ([127, 0, 0, 1], 0).into());
    let link = |purpose| {
        let key = peer::identity().public();
        let invite = Invite { purpose, key, secret: [3; 12].into(), addresses: Vec::new(), detour: None, reach: None };
        WebLink::new(site.clone(), invite).to_string()
    };
    for (command, link) in
        [("join", link(Purpose::Join)), ("watch", link(Purpose::Watch)), ("lobby --relay", site.to_string())]
    {
        let mut program = homes.start("Mei", &format!("{command} {link}"));
        let message = program.expect_text("error", "message");
        assert!(message.contains(COMPLAINT) && message.ends_with(&link), "{message}");
        assert!(!program.child.wait().unwrap().success());
        assert_eq!(calls.try_iter().count(), 1);
    }
}

#[test]
fn a_redial_ends_without_giving_the_game_up() {
    let homes = Homes::new();
    let (mut host, invite) = homes.host("reversi --clock 10+0 --web");
    let link: WebLink = invite["web"].as_str().unwrap().parse().unwrap();
    let mut guest = homes.start("Mei", &format!("join {link}"));
    expect_same_position(&mut host, &mut guest);
    play(&mut host, &mut guest, &["f5", "f6"]);

    drop(host);
    let identity = open_key(&homes.of("Ada").join("identity.key")).unwrap();
    let (_, calls) = serve_later_release(identity, (link.site.ip().unwrap(), link.site.port()).into());
    let message = guest.expect_text("error", "message");
    // A browser has another key, and could not take this seat.
    assert!(message.contains(COMPLAINT) && !message.contains("http"), "{message}");
    assert!(!guest.child.wait().unwrap().success());
    assert_eq!(calls.try_iter().count(), 1);

    let mut host = homes.start("Ada", "resume");
    let mut guest = homes.start("Mei", "resume");
    expect_same_position(&mut host, &mut guest);
    play(&mut host, &mut guest, &["e6", "f4"]);
}
