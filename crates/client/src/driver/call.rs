//! One call: connecting by whichever route answers, and stating the request.

use std::{net::SocketAddr, pin::pin, sync::Arc, time::Duration};

use tokio::{
    sync::{Mutex, mpsc},
    time::{sleep, timeout},
};
use visavis_net::{Endpoint, HANDSHAKE_TIME, Link};
use visavis_protocol::{Answer, CheckWords, Denial, Detour, NetError, Preview, Request, Target};
use visavis_session::{LinkId, OutgoingCall};
use visavis_table::{Identity, PublicKey};

use super::web_route::WebRoute;

/// The better route's head start over the other: enough for a lost packet or two.
const HEAD_START: Duration = Duration::from_millis(1500);

type Answered = Result<(Link, Answer), NetError>;

/// Opens a link to the relay in whose process it is called.
pub type PipeOpener = Arc<dyn Fn() -> Link + Send + Sync>;

pub(super) enum CallProgress {
    Knocking(CheckWords),
    /// The terms, in place of an answer.
    Preview(Preview),
    Answered(Answered),
}

#[derive(Clone)]
pub(super) enum DialTarget {
    /// Tried once. With a key, any other is refused.
    Target(Target, Option<PublicKey>),
    /// Where they have answered before. Tried until they do again.
    Known(Vec<SocketAddr>, PublicKey),
    /// Nothing but the web address is known.
    Site(Option<PublicKey>),
    Inside(PipeOpener),
}

impl DialTarget {
    pub(super) fn key(&self) -> Option<PublicKey> {
        match self {
            Self::Target(_, key) | Self::Site(key) => *key,
            Self::Known(_, key) => Some(*key),
            Self::Inside(_) => None,
        }
    }

    pub(super) fn has_address(&self) -> bool {
        match self {
            Self::Target(Target::Invite(invite), _) => !invite.addresses.is_empty(),
            Self::Known(addresses, _) => !addresses.is_empty(),
            Self::Site(_) => false,
            Self::Target(..) | Self::Inside(_) => true,
        }
    }
}

pub(super) struct Call {
    pub link: LinkId,
    pub identity: Identity,
    pub outgoing: OutgoingCall,
    /// A socket at which the host may call too.
    pub hole_punch: Option<Endpoint>,
    pub web: WebRoute,
    pub progress: mpsc::Sender<(LinkId, CallProgress)>,
}

impl Call {
    pub(super) async fn make(self, target: DialTarget, detour: Option<Detour>) {
        self.report(CallProgress::Answered(self.race(target, detour).await)).await;
    }

    async fn report(&self, progress: CallProgress) {
        let _ = self.progress.send((self.link, progress)).await;
    }

    async fn race(&self, target: DialTarget, detour: Option<Detour>) -> Answered {
        // Both routes may connect, but only one at a time asks for the seat.
        let turn = Mutex::new(());
        let ask = async |link: Result<Link, NetError>, outgoing: &OutgoingCall| {
            let link = link?;
            let _turn = turn.lock().await;
            self.ask(link, outgoing).await
        };
        let mut direct = pin!(async { ask(self.connect(target).await, &self.outgoing).await });
        let Some(detour) = detour else {
            return direct.await;
        };
        let mut relayed = pin!(async {
            sleep(HEAD_START).await;
            let mut outgoing = self.outgoing.clone();
            match &mut outgoing.request {
                Request::Join { secret, .. } | Request::Watch { secret, .. } => *secret = Some(detour.secret),
                Request::Look(secret) | Request::Learn(secret) => *secret = detour.secret,
                _ => {}
            }
            ask(self.dial(&[detour.address], Some(detour.key)).await, &outgoing).await
        });
        tokio::select! {
            direct = &mut direct => match direct {
                // A host of another version has no room that this program could enter.
                Err(error) if !matches!(error, NetError::Version(_)) => relayed.await.map_err(|_| error),
                answered => answered,
            },
            relayed = &mut relayed => match relayed {
                Err(cause @ NetError::Version(_)) => direct.await.map_err(|_| cause),
                // The room closes when a game begins directly.
                Ok((_, Answer::Denied(Denial::NoSuchRoom))) | Err(_) => direct.await,
                answered => answered,
            },
        }
    }

    /// Gives a link on which the hellos have been exchanged, over whichever carrier gets through.
    async fn connect(&self, target: DialTarget) -> Result<Link, NetError> {
        let key = target.key();
        let persists = matches!(target, DialTarget::Known(..));
        let by_web = async { greet(self.web.dial(&self.identity, key, persists).await?).await };
        if self.web.is_empty() {
            self.connect_by_quic(target).await
        } else if !target.has_address() {
            by_web.await
        } else if self.web.has_worked() {
            first_through(by_web, self.connect_by_quic(target)).await
        } else {
            first_through(self.connect_by_quic(target), by_web).await
        }
    }

    async fn connect_by_quic(&self, target: DialTarget) -> Result<Link, NetError> {
        match (target, &self.hole_punch) {
            (DialTarget::Known(addresses, key), Some(endpoint)) => meet(endpoint, &addresses, key).await,
            (DialTarget::Known(addresses, key), None) => {
                greet(Endpoint::for_dialing(&self.identity, &addresses)?.redial(&addresses, key).await?).await
            }
            (DialTarget::Site(_), _) => Err(NetError::NoAnswer),
            (DialTarget::Inside(open_pipe), _) => greet(open_pipe()).await,
            (DialTarget::Target(target, key), _) => self.dial(&target.resolve().await?, key).await,
        }
    }

    async fn dial(&self, addresses: &[SocketAddr], key: Option<PublicKey>) -> Result<Link, NetError> {
        greet(Endpoint::for_dialing(&self.identity, addresses)?.dial(addresses, key).await?).await
    }

    async fn ask(&self, mut link: Link, outgoing: &OutgoingCall) -> Answered {
        let first = timeout(HANDSHAKE_TIME, async {
            for request in outgoing.requests_for(link.peer()) {
                link.send(&request).await?;
            }
            link.receive_answer().await
        });
        let mut answer = first.await.map_err(|_| NetError::NoAnswer)??;
        if answer == Answer::Preview {
            let preview = timeout(HANDSHAKE_TIME, link.receive()).await.map_err(|_| NetError::NoAnswer)??;
            self.report(CallProgress::Preview(preview)).await;
            // The dialer hangs up on a preview.
            return std::future::pending().await;
        } else if answer == Answer::Wait {
            self.report(CallProgress::Knocking(link.check_words()?)).await;
            answer = link.receive_answer().await?;
        }
        Ok((link, answer))
    }
}

/// The second way is tried once the first has had its head start.
async fn first_through(
    first: impl Future<Output = Result<Link, NetError>>,
    second: impl Future<Output = Result<Link, NetError>>,
) -> Result<Link, NetError> {
    let mut first = pin!(first);
    let mut second = pin!(async {
        sleep(HEAD_START).await;
        second.await
    });
    tokio::select! {
        outcome = &mut first => match outcome {
            Err(NetError::NoAnswer) => second.await,
            outcome => outcome,
        },
        outcome = &mut second => match outcome {
            // The first way leads to the same program, and may be dialed without end.
            Err(error @ NetError::Version(_)) => Err(error),
            Err(cause) => first.await.map_err(|error| if error == NetError::NoAnswer { cause } else { error }),
            outcome => outcome,
        },
    }
}

async fn greet(mut link: Link) -> Result<Link, NetError> {
    timeout(HANDSHAKE_TIME, link.greet()).await.map_err(|_| NetError::NoAnswer)??;
    Ok(link)
}

/// Dials the host, and waits to be dialed. If two connections form, the guest keeps the first to
/// finish its hello and closes the other; the host hears a request on that one alone.
async fn meet(endpoint: &Endpoint, addresses: &[SocketAddr], host: PublicKey) -> Result<Link, NetError> {
    let mut callers = endpoint.clone().callers(16);
    let dialed = async {
        while let Some(caller) = callers.recv().await {
            if let Some(caller) = caller.ok().filter(|it| it.link.peer() == host && it.request == Request::Callback) {
                return Some(caller.link);
            }
        }
        None
    };
    tokio::select! {
        link = async { greet(endpoint.reach(addresses, host).await).await } => link,
        Some(link) = dialed => Ok(link),
    }
}
