//! A guest written by hand, over a real link.

use visavis_net::{Endpoint, Link};
use visavis_protocol::{Answer, Message, Request, Target};
use visavis_table::{Identity, Player, Table, Timestamp};

use crate::{Homes, Program};

pub fn identity() -> Identity {
    Identity::from_secret([5; 32])
}

pub async fn dial(invite: &serde_json::Value) -> (Link, Request) {
    let invite = invite["invite"].to_string().parse::<Target>().unwrap().invite().unwrap().clone();
    let endpoint = Endpoint::for_dialing(&identity(), &invite.addresses).unwrap();
    let request = Request::Join { name: "Liar".parse().unwrap(), secret: Some(invite.secret) };
    (endpoint.dial(&invite.addresses, Some(invite.key)).await.unwrap(), request)
}

/// Joins honestly, and waits for the host's first move on a1.
pub async fn join(mut host: Program, invite: &serde_json::Value) -> (Program, Link, Table) {
    let (mut link, request) = dial(invite).await;
    link.greet().await.unwrap();
    link.send(&request).await.unwrap();
    assert!(matches!(link.receive_answer().await, Ok(Answer::Welcome | Answer::Relayed)));
    link.send(&Message::Ready(Player::new(&identity(), "Liar".parse().unwrap(), [0; 16]))).await.unwrap();
    let agreement = loop {
        if let Message::Proposal(proposal) = link.receive().await.unwrap() {
            break proposal.countersign(&identity());
        }
    };
    link.send(&Message::Agreement(agreement.clone())).await.unwrap();
    host = tokio::task::spawn_blocking(move || {
        host.expect("position");
        host.type_line("a1");
        host.expect("position");
        host
    })
    .await
    .unwrap();
    let mut table = Table::new(agreement, Timestamp(0)).unwrap();
    while table.length() == 0 {
        if let Message::Entries(_, mut entries) = link.receive().await.unwrap() {
            table.commit(table.check_entry(entries.remove(0)).unwrap(), Timestamp(0));
        }
    }
    (host, link, table)
}

pub async fn sit_down(homes: &Homes) -> (Program, Link, Table) {
    let (host, invite) = homes.host("tictactoe");
    join(host, &invite).await
}
