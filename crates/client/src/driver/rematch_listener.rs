//! Lets past opponents ask an idle program for another game. It only listens, and only to their keys.

use std::{net::SocketAddr, time::Duration};

use tokio::{
    sync::{oneshot, watch},
    task::JoinSet,
    time::{sleep, timeout},
};
use visavis_net::{Caller, Endpoint, HANDSHAKE_TIME};
use visavis_protocol::{Answer, Denial, NetError, Request};
use visavis_table::{Identity, PublicKey, Setup};

use super::{Bind, on_own_thread};
use crate::PastOpponent;

/// A port of its own, so that an idle window never holds the one that a match is to be resumed on.
const REMATCH_PORT: u16 = 5557;

/// Handshakes, and also requests, that may be under way at once.
const AT_ONCE: usize = 8;

/// Listens until it is dropped. If the port is taken, as by another window, it stays silent.
pub struct RematchListener(watch::Sender<Vec<PastOpponent>>);

/// Somebody who is waiting for an answer.
pub struct RematchRequest {
    pub opponent: PastOpponent,
    answer: oneshot::Sender<bool>,
}

impl RematchRequest {
    pub fn has_given_up(&self) -> bool {
        self.answer.is_closed()
    }

    /// Whoever accepts goes on to start [`Plan::Again`](crate::Plan::Again).
    pub fn answer(self, accept: bool) -> PastOpponent {
        let _ = self.answer.send(accept);
        self.opponent
    }
}

impl RematchListener {
    /// `sink` is called on the listener's thread with each request, and with none when one has ended.
    pub fn start(identity: Identity, bind: Bind, sink: impl Fn(Option<RematchRequest>) + Send + 'static) -> Self {
        let (sender, mut opponents) = watch::channel(Vec::<PastOpponent>::new());
        on_own_thread(async move || {
            // Somebody who has played nobody directly opens no port.
            if opponents.wait_for(|all| all.iter().any(|opponent| opponent.relay.is_none())).await.is_err() {
                return;
            }
            let Ok(endpoint) = Endpoint::listen(&identity, bind.ip, REMATCH_PORT) else {
                return;
            };
            let mut callers = endpoint.callers(AT_ONCE);
            let mut requests = JoinSet::new();
            loop {
                tokio::select! {
                    Some(caller) = callers.recv() => {
                        if let Ok(Caller { link, request: Request::Ring(setup), .. }) = caller
                            && is_for_friends(&setup)
                            && requests.len() < AT_ONCE
                            && let Some(opponent) = opponents.borrow().iter().find(|known| known.key == link.peer())
                        {
                            let (answer, answered) = oneshot::channel();
                            sink(Some(RematchRequest { opponent: PastOpponent { setup, ..opponent.clone() }, answer }));
                            requests.spawn(async move {
                                let accepted = tokio::select! {
                                    Ok(accepted) = answered => accepted,
                                    () = link.closed() => return,
                                };
                                link.turn_away(if accepted { Answer::Welcome } else { Denial::Declined.into() }).await;
                            });
                        }
                    }
                    Some(_) = requests.join_next() => sink(None),
                    changed = opponents.changed() => if changed.is_err() { return },
                }
            }
        });
        Self(sender)
    }

    pub fn expect(&self, opponents: Vec<PastOpponent>) {
        self.0.send_replace(opponents);
    }
}

fn is_for_friends(setup: &Setup) -> bool {
    setup.check().is_ok() && !setup.variant.is_solo() && !setup.rated && !setup.is_slow()
}

/// Asks wherever they were last, until they answer. Tells whether they have accepted.
pub(super) async fn ask(
    identity: &Identity,
    key: PublicKey,
    setup: Setup,
    last: &[SocketAddr],
) -> Result<bool, NetError> {
    let listeners: Vec<SocketAddr> = last.iter().map(|address| SocketAddr::new(address.ip(), REMATCH_PORT)).collect();
    let endpoint = Endpoint::for_dialing(identity, &listeners)?;
    loop {
        let mut link = endpoint.reach(&listeners, key).await;
        let greeted = timeout(HANDSHAKE_TIME, link.greet()).await;
        if let Ok(Err(error @ NetError::Version(_))) = greeted {
            return Err(error);
        }
        if greeted == Ok(Ok(()))
            && link.send(&Request::Ring(setup)).await.is_ok()
            && let Ok(answer) = link.receive_answer().await
        {
            return Ok(answer == Answer::Welcome);
        }
        sleep(Duration::from_secs(3)).await;
    }
}
