//! The way to a host or a relay where UDP is blocked: the WebSocket beside its page.

use std::time::Duration;

use tokio::{task::JoinSet, time::sleep};
use visavis_net::{Link, dial_site, spread};
use visavis_protocol::{Carrier, NetError, RelayAddress, Site, Target};
use visavis_session::Route;
use visavis_table::{Identity, PublicKey};

use crate::Network;

const REDIAL_INTERVAL: Duration = Duration::from_millis(1000);

#[derive(Clone, Default)]
pub(super) enum WebRoute {
    #[default]
    None,
    /// Where it would be if there is one. What these say is of no interest unless they answer.
    Guesses(Vec<Site>),
    /// With the carrier that has worked last.
    Known(Site, Carrier),
}

impl WebRoute {
    /// The TCP port of the same number and, for a name, its usual HTTPS.
    pub(super) fn guess(target: &Target) -> Self {
        Self::Guesses(match target {
            Target::Invite(invite) => invite.addresses.iter().copied().map(Site::at).collect(),
            Target::Address { host, port } => match host.parse::<std::net::IpAddr>() {
                Ok(ip) => vec![Site::at((ip, *port).into())],
                Err(_) => [format!("http://{host}:{port}"), format!("https://{host}")]
                    .iter()
                    .filter_map(|site| site.parse().ok())
                    .collect(),
            },
        })
    }

    /// Where a relay has said before that its page is. It may have moved since, so this is a guess too.
    pub(super) fn to_relay(relay: &RelayAddress, network: &Network) -> Self {
        let mut route = Self::guess(&relay.target());
        if let Self::Guesses(sites) = &mut route {
            sites.extend(network.pages_of(relay.key));
        }
        route
    }

    pub(super) fn of(route: &Route) -> Self {
        match route {
            Route::Web { site, carrier, .. } => Self::Known(site.clone(), *carrier),
            _ => Self::None,
        }
    }

    /// What a link that has been answered tells about the next.
    pub(super) fn learn(&mut self, link: &Link) {
        *self = match (std::mem::take(self), link.site(), link.carrier()) {
            // The site that was dialed works, whatever the relay calls itself.
            (Self::Known(site, _), _, Some(carrier)) | (_, Some(site), Some(carrier)) => Self::Known(site, carrier),
            _ => Self::None,
        };
    }

    pub(super) fn is_empty(&self) -> bool {
        matches!(self, Self::None)
    }

    pub(super) fn has_worked(&self) -> bool {
        matches!(self, Self::Known(_, Carrier::WebSocket))
    }

    /// With `persists`, it dials a known site until something answers.
    pub(super) async fn dial(
        &self,
        identity: &Identity,
        key: Option<PublicKey>,
        persists: bool,
    ) -> Result<Link, NetError> {
        match self {
            Self::None => Err(NetError::NoAnswer),
            Self::Guesses(sites) => {
                let mut attempts = JoinSet::new();
                for site in sites {
                    let (identity, site) = (identity.clone(), site.clone());
                    attempts.spawn(async move { dial_site(&identity, &site, key).await });
                }
                while let Some(attempt) = attempts.join_next().await {
                    if let Ok(Ok(link)) = attempt {
                        return Ok(link);
                    }
                }
                Err(NetError::NoAnswer)
            }
            Self::Known(site, _) => loop {
                match dial_site(identity, site, key).await {
                    Err(NetError::NoAnswer | NetError::Lost | NetError::UnknownHost(_)) if persists => {
                        sleep(spread(REDIAL_INTERVAL)).await;
                    }
                    outcome => return outcome,
                }
            },
        }
    }
}
