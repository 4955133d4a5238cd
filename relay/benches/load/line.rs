//! A link to the relay that is kept up as the real program keeps its own: with heartbeats, giving up on a silent
//! relay, and calling again at random intervals.

use std::{net::SocketAddr, pin::pin, sync::Arc, time::Duration};

use tokio::{
    sync::{Semaphore, mpsc},
    time::{Instant, sleep, sleep_until, timeout},
};
use visavis_net::{Endpoint, HANDSHAKE_TIME, Link, LinkSender, dial_site, spread};
use visavis_protocol::{Answer, Message, NetError, Request, SILENCE, Site};
use visavis_table::{Identity, Millis, PublicKey};

use crate::tally::Scoreboard;

const CALL_PAUSE: Duration = Duration::from_millis(300);
const WEB_PAUSE: Duration = Duration::from_secs(1);
const DENIED_PAUSE: Duration = Duration::from_secs(6);

/// Twice as many as the relay shakes hands with. With thousands, the generator's one thread would finish none in time.
static CALLS: Semaphore = Semaphore::const_new(512);

#[derive(Clone)]
enum Route {
    Quic(Endpoint, SocketAddr),
    Web(Site),
}

#[derive(Clone)]
pub struct Dialer {
    pub identity: Identity,
    pub relay: PublicKey,
    route: Route,
}

/// What somebody does with their link.
pub trait Part: Send + 'static {
    fn heartbeat_interval(&self) -> Millis;
    fn heartbeat(&self) -> Message;
    fn return_request(&self) -> Request;
    fn hear(&mut self, message: Message, link: &LinkSender);
    /// When they will act next, in a run that began at `start`.
    fn due(&self, start: Instant) -> Option<Instant>;
    fn act(&mut self, link: &LinkSender);
    fn note_drop(&self);
}

impl Dialer {
    pub fn over_quic(address: SocketAddr, relay: PublicKey) -> Self {
        let identity = Identity::from_secret(rand::random());
        let endpoint = Endpoint::for_dialing(&identity, &[address]).expect("a socket");
        Self { identity, relay, route: Route::Quic(endpoint, address) }
    }

    pub fn over_web(address: SocketAddr, relay: PublicKey) -> Self {
        Self { identity: Identity::from_secret(rand::random()), relay, route: Route::Web(Site::at(address)) }
    }

    /// Dials until the relay answers, and then asks once.
    pub async fn ask(&self, request: &Request) -> Result<(Link, Answer), NetError> {
        let mut link = match &self.route {
            Route::Quic(endpoint, address) => endpoint.redial(&[*address], self.relay).await?,
            Route::Web(site) => loop {
                match dial_site(&self.identity, site, Some(self.relay)).await {
                    Ok(link) => break link,
                    Err(_) => sleep(spread(WEB_PAUSE)).await,
                }
            },
        };
        let asking = async {
            link.greet().await?;
            link.send(request).await?;
            link.receive_answer().await
        };
        let answer = timeout(HANDSHAKE_TIME, asking).await.map_err(|_| NetError::NoAnswer)??;
        Ok((link, answer))
    }

    /// Calls until it is let in.
    pub async fn connect(&self, request: &Request) -> Link {
        loop {
            let turn = CALLS.acquire().await;
            let answered = self.ask(request).await;
            drop(turn);
            match answered {
                Ok((link, Answer::Relayed)) => return link,
                Ok(_) => sleep(DENIED_PAUSE).await,
                Err(_) => sleep(spread(CALL_PAUSE)).await,
            }
        }
    }

    /// Plays this part in the background, for as long as the runtime lives.
    pub fn keep_up(&self, mut part: impl Part, mut link: Link, scoreboard: &Arc<Scoreboard>) {
        let (dialer, scoreboard) = (self.clone(), scoreboard.clone());
        // Real programs are not in step with each other.
        let mut first_beat = millis(rand::random_range(0..part.heartbeat_interval()));
        tokio::spawn(async move {
            loop {
                stay(&mut part, link, std::mem::take(&mut first_beat), &scoreboard).await;
                part.note_drop();
                sleep(spread(CALL_PAUSE)).await;
                link = Box::pin(dialer.connect(&part.return_request())).await;
            }
        });
    }
}

pub fn millis(count: Millis) -> Duration {
    Duration::from_millis(count.into())
}

/// Until the link breaks or falls silent.
async fn stay(part: &mut impl Part, link: Link, first_beat: Duration, scoreboard: &Scoreboard) {
    let (sender, mut inbox) = mpsc::channel(16);
    let link = link.run(None, sender, |received| received);
    let mut heard = Instant::now();
    let mut next_beat = heard + first_beat;
    let mut timer = pin!(sleep_until(next_beat));
    loop {
        let now = Instant::now();
        let start = scoreboard.start();
        let due = start.and_then(|start| part.due(start));
        if due.is_some_and(|due| due <= now) {
            part.act(&link);
            continue;
        }
        if next_beat <= now {
            link.send(part.heartbeat());
            next_beat = now + millis(part.heartbeat_interval());
        }
        let give_up = heard + millis(SILENCE);
        let wake = due.unwrap_or(next_beat).min(next_beat).min(give_up);
        if timer.deadline() != wake {
            timer.as_mut().reset(wake);
        }
        tokio::select! {
            biased;
            received = inbox.recv() => {
                let Some(Ok(message)) = received else { break };
                heard = Instant::now();
                part.hear(message, &link);
            }
            () = scoreboard.started(), if start.is_none() => {}
            () = &mut timer => if wake == give_up {
                break;
            },
        }
    }
    tokio::spawn(link.finish());
}
