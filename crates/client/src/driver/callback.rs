//! A host dialing the guest, which opens the host's own router to them.

use std::{net::SocketAddr, time::Duration};

use tokio::{
    task::JoinSet,
    time::{Instant, sleep, sleep_until, timeout},
};
use visavis_net::{Caller, Endpoint, HANDSHAKE_TIME};
use visavis_protocol::{NetError, Obstacle};
use visavis_table::PublicKey;

/// How long after a reply link the host is given advice.
const ADVICE_TIME: Duration = Duration::from_secs(15);

/// A guest who is turned away must not be called again in a tight loop.
const PAUSE: Duration = Duration::from_millis(300);

pub(super) enum Outcome {
    Answered(Box<Caller>),
    /// The guest speaks another version, and is not called again.
    Failed(NetError),
    Stuck(Obstacle),
}

pub(super) struct Callback {
    endpoint: Endpoint,
    pub guest: Option<(PublicKey, Vec<SocketAddr>)>,
    call: JoinSet<Result<Caller, NetError>>,
    pause: Duration,
    advice: Option<(Instant, Obstacle)>,
}

impl Callback {
    pub(super) fn new(endpoint: Endpoint) -> Self {
        Self { endpoint, guest: None, call: JoinSet::new(), pause: Duration::ZERO, advice: None }
    }

    /// With an obstacle, that is reported if they do not answer soon.
    pub(super) fn aim(&mut self, key: PublicKey, addresses: Vec<SocketAddr>, obstacle: Option<Obstacle>) {
        self.advice = obstacle.map(|obstacle| (Instant::now() + ADVICE_TIME, obstacle));
        self.guest = Some((key, addresses));
        self.call = JoinSet::new();
        self.pause = Duration::ZERO;
    }

    pub(super) fn set_calling(&mut self, is_wanted: bool) {
        if !is_wanted {
            self.call = JoinSet::new();
            self.advice = None;
        } else if self.call.is_empty()
            && let Some((key, addresses)) = self.guest.clone()
        {
            let endpoint = self.endpoint.clone();
            let first_pause = std::mem::replace(&mut self.pause, PAUSE);
            self.call.spawn(async move {
                sleep(first_pause).await;
                loop {
                    let link = endpoint.reach(&addresses, key).await;
                    if let Ok(outcome @ (Ok(_) | Err(NetError::Version(_)))) =
                        timeout(HANDSHAKE_TIME, Caller::fetch(link)).await
                    {
                        return outcome;
                    }
                    sleep(PAUSE).await;
                }
            });
        }
    }

    /// Cancel-safe.
    pub(super) async fn next(&mut self) -> Outcome {
        let advice = async {
            let Some((at, obstacle)) = self.advice else { return std::future::pending().await };
            sleep_until(at).await;
            self.advice = None;
            obstacle
        };
        tokio::select! {
            Some(Ok(outcome)) = self.call.join_next() => match outcome {
                Ok(caller) => Outcome::Answered(Box::new(caller)),
                Err(error) => {
                    self.guest = None;
                    Outcome::Failed(error)
                }
            },
            obstacle = advice => Outcome::Stuck(obstacle),
        }
    }
}
