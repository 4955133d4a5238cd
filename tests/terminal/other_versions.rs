//! Programs that speak another version of the protocol. Both ends must be able to say who should update.

use serde_json::Value;
use visavis_net::{Link, dial_site};
use visavis_protocol::{NetError, WebLink, frame};

use crate::{Homes, peer, relay, support::binary};

/// Hellos, each with what our program says about it.
const STRANGERS: [(&[u8], &str); 3] = [
    (b"visavis\x01\0\x01\0", "version 1 and this one 3; their copy of Vis-à-vis needs an update"),
    (b"visavis\x01\0\x02\0", "version 1 to 2 and this one 3; their copy of Vis-à-vis needs an update"),
    (b"visavis\x07\0\x08\0", "version 7 to 8 and this one 3; your copy of Vis-à-vis needs an update"),
];

async fn dial(invite: &Value, over_socket: bool) -> Link {
    if !over_socket {
        return peer::dial(invite).await.0;
    }
    let link: WebLink = invite["web"].as_str().unwrap().parse().unwrap();
    dial_site(&peer::identity(), &link.site, Some(link.invite.key)).await.unwrap()
}

/// An older page sends more behind its hello without waiting, and must get ours all the same.
async fn assert_turned_away(mut link: Link, hello: &[u8]) {
    link.send_bytes(&frame(hello)).await.unwrap();
    let _ = link.send(&vec!["game/renju", "club"]).await;
    assert_eq!(link.receive::<[u8; 11]>().await, Ok(*b"visavis\x03\0\x03\0"));
    assert_eq!(link.receive_answer().await, Err(NetError::Lost));
}

#[tokio::test]
async fn a_host_sends_its_hello_tells_its_player_and_keeps_the_invite() {
    for over_socket in [false, true] {
        for (hello, complaint) in STRANGERS {
            let homes = Homes::new();
            let (mut host, invite) = homes.host("tictactoe --web");
            assert_turned_away(dial(&invite, over_socket).await, hello).await;
            let message = host.expect_text("error", "message");
            assert!(message.contains(complaint) && message.contains("web link"), "{message}");
            let mut guest = homes.start("Mei", &format!("join {}", invite["invite"]));
            assert_eq!(guest.expect("started")["opponent"], "Ada");
        }
    }
}

#[tokio::test]
async fn a_relay_sends_its_hello_and_keeps_the_room() {
    let homes = Homes::new();
    let relay = relay::start_with(&binary(), "--web 127.0.0.1:0");
    let mut host = homes.start("Ada", &format!("host tictactoe --relay {}", relay.address));
    let invite = host.expect("invite");
    for over_socket in [false, true] {
        for (hello, _) in STRANGERS {
            assert_turned_away(dial(&invite, over_socket).await, hello).await;
        }
    }
    let mut guest = homes.start("Mei", &format!("join {}", invite["invite"]));
    assert_eq!(guest.expect("started")["opponent"], "Ada");
}
