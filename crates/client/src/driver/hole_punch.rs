//! A guest whose host is somewhere else: one socket that dials and listens, and the reply link for it.

use std::time::Duration;

use tokio::time::{Instant, sleep_until};
use visavis_net::Endpoint;
use visavis_protocol::{DEFAULT_PORT, Findings, Invite, NetError, Obstacle, Reach, Reply};
use visavis_session::Event;
use visavis_table::PublicKey;

use super::{Environment, EventLoop, network::Exploration};

/// How long the host gets to answer before the guest's own router and the STUN servers are asked.
const DIRECT_TIME: Duration = Duration::from_secs(3);

/// How long after the reply link the player is given advice, if the networks look bad, and if they look fine.
const DOUBT_TIME: Duration = Duration::from_secs(15);
const PATIENCE: Duration = Duration::from_secs(180);

#[derive(Clone, Copy)]
enum Stage {
    Linked,
    Dialing { until: Instant },
    Exploring,
    Replied { until: Instant, obstacle: Obstacle },
    Waiting,
}

pub(super) struct HolePunch {
    pub endpoint: Endpoint,
    env: Environment,
    host: PublicKey,
    /// What the host's invite says, unless the match is an old one.
    theirs: Option<Findings>,
    exploration: Option<Exploration>,
    stage: Stage,
    /// Not after a dropout, when the host knows the address.
    offers_reply: bool,
}

impl HolePunch {
    /// `port` is the one that the host knows from before.
    pub(super) fn open(
        env: &Environment,
        host: PublicKey,
        port: Option<u16>,
        is_local: bool,
    ) -> Result<Self, NetError> {
        let mut bind = env.network.bind;
        bind.ip = bind.ip.or(is_local.then_some(std::net::Ipv4Addr::LOCALHOST.into()));
        Ok(Self {
            endpoint: bind.listen(&env.profile.identity, port.unwrap_or(DEFAULT_PORT))?,
            env: env.clone(),
            host,
            theirs: None,
            exploration: None,
            stage: Stage::Linked,
            offers_reply: true,
        })
    }

    pub(super) fn take_invite(&mut self, invite: &Invite) {
        self.theirs =
            Some(Findings { addresses: invite.addresses.clone(), reach: invite.reach.unwrap_or(Reach::Unknown) });
        self.stage = Stage::Linked;
        self.offers_reply = true;
    }

    pub(super) fn note_dialing(&mut self) {
        if let Stage::Linked = self.stage {
            self.stage = Stage::Dialing { until: Instant::now() + DIRECT_TIME };
        }
    }

    pub(super) fn note_answer(&mut self) {
        self.stage = Stage::Linked;
        self.offers_reply = false;
    }

    /// Completes when [`Self::advance`] has something to do. Cancel-safe.
    pub(super) async fn due(&mut self) {
        match (self.stage, &mut self.exploration) {
            (Stage::Dialing { until } | Stage::Replied { until, .. }, _) => sleep_until(until).await,
            (Stage::Exploring, Some(exploration)) if exploration.findings().is_none() => exploration.changed().await,
            (Stage::Exploring, _) => {}
            (Stage::Linked | Stage::Waiting, _) => std::future::pending().await,
        }
    }

    pub(super) fn advance(&mut self, event_loop: &mut EventLoop) {
        let exploration =
            self.exploration.get_or_insert_with(|| Exploration::start(&self.endpoint, &self.env.network, event_loop));
        self.stage = match (self.stage, exploration.findings()) {
            (Stage::Dialing { .. }, _) if self.offers_reply => Stage::Exploring,
            (Stage::Exploring, Some(own)) => {
                event_loop
                    .emit(Event::Reply(Reply::new(self.host, self.env.profile.identity.public(), own.clone()).into()));
                self.theirs.as_ref().map_or(Stage::Waiting, |theirs| Stage::Replied {
                    until: Instant::now() + if own.bode_well_with(theirs) { PATIENCE } else { DOUBT_TIME },
                    obstacle: Obstacle::between(own.reach, theirs.reach),
                })
            }
            (Stage::Replied { obstacle, .. }, _) => {
                event_loop.emit(Event::Stuck(obstacle));
                Stage::Waiting
            }
            _ => Stage::Waiting,
        };
    }
}
