//! A program from a later release, with a version, a feature and a message that this build does not know.

use visavis_net::Link;
use visavis_protocol::{Answer, FromLobby, LineId, Message, Request, ToLobby, Versions, frame};
use visavis_table::{Player, decode, encode};

use crate::{Homes, peer, relay};

async fn greet(link: &mut Link, request: &Request) {
    link.send_bytes(&frame(&Versions { oldest: 1, newest: 9 }.to_hello())).await.unwrap();
    link.receive::<[u8; 11]>().await.unwrap();
    link.send(&vec!["teleport", "game/tictactoe", "game/chess"]).await.unwrap();
    assert!(link.receive::<Vec<String>>().await.unwrap().contains(&"game/renju".to_owned()));
    link.send(request).await.unwrap();
    assert!(matches!(link.receive().await, Ok(Answer::Welcome | Answer::Relayed)));
}

fn unknown_news() -> Message {
    Message::Envelope(decode(&encode(&vec![0x7f_u8, 1, 2, 3])).unwrap())
}

async fn await_message<T>(link: &mut Link, wanted: impl Fn(Message) -> Option<T>) -> T {
    loop {
        if let Some(found) = wanted(link.receive().await.expect("the link lives on")) {
            return found;
        }
    }
}

#[tokio::test]
async fn its_links_live_on_at_a_host_in_a_room_and_in_a_lobby() {
    let relay = relay::start();
    let mut room = None;
    for route in ["--bind 127.0.0.1:0".to_owned(), format!("--relay {}", relay.address)] {
        let homes = Homes::new();
        let mut host = homes.start("Ada", &format!("host tictactoe --first me {route}"));
        let invite = host.expect("invite");
        let (mut link, request) = peer::dial(&invite).await;
        greet(&mut link, &request).await;
        link.send(&unknown_news()).await.unwrap();
        link.send(&Message::Ready(Player::new(&peer::identity(), "Liar".parse().unwrap(), [0; 16]))).await.unwrap();
        let proposal =
            await_message(&mut link, |it| if let Message::Proposal(it) = it { Some(it) } else { None }).await;
        link.send(&Message::Agreement(proposal.countersign(&peer::identity()))).await.unwrap();
        link.send(&unknown_news()).await.unwrap();
        let line = LineId { run: 1, number: 0 };
        link.send(&Message::Chat(line, "still here".parse().unwrap())).await.unwrap();
        await_message(&mut link, |it| (it == Message::ChatSeen(line)).then_some(())).await;
        assert_eq!(host.expect("chat")["text"], "still here");
        room = Some(invite);
    }

    let (mut link, _) = peer::dial(&room.unwrap()).await;
    greet(&mut link, &Request::Enter { name: "Kim".parse().unwrap(), insist: false }).await;
    link.send(&unknown_news()).await.unwrap();
    link.send(&Message::ToLobby(Box::new(ToLobby::Stand))).await.unwrap();
    await_message(&mut link, |it| (it == FromLobby::Done.into()).then_some(())).await;
}
