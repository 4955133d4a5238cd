//! What the player has said about this computer's place in the network.

use std::net::IpAddr;

use tokio::sync::watch;
use visavis_net::{Endpoint, PageFile, StunServer, explore};
use visavis_protocol::{Findings, NetError, RelayAddress, Site};
use visavis_table::{Identity, PublicKey};

use super::EventLoop;

/// Where to listen. Without a port the usual one is tried, and then any that is free.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Bind {
    pub ip: Option<IpAddr>,
    pub port: Option<u16>,
}

impl Bind {
    pub(super) fn listen(self, identity: &Identity, usual_port: u16) -> Result<Endpoint, NetError> {
        match Endpoint::listen(identity, self.ip, self.port.unwrap_or(usual_port)) {
            Err(NetError::PortInUse(_)) if self.port.is_none() => Endpoint::listen(identity, self.ip, 0),
            listening => listening,
        }
    }
}

/// How this computer may use the network.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Network {
    pub bind: Bind,
    /// Asked only when the other player is somewhere else.
    pub stun: Vec<StunServer>,
    /// As a guest, take the host to be somewhere else even if their invite does not say so.
    pub internet: bool,
    /// Refuse every plan that would let the other player see this computer's address.
    pub relay_only: bool,
    /// The page for browsers. A host whose guest has come through it serves it again on resuming.
    pub page: Option<&'static [PageFile]>,
    /// As a host, serve that page on the TCP port of the same number.
    pub serves_page: bool,
    /// Where a tunnel or a proxy serves that page, for the web links. A resumed match remembers its own.
    pub public_url: Option<Site>,
    /// From [`Event::RelayPage`](visavis_session::Event::RelayPage) in earlier runs.
    pub relay_pages: Vec<RelayAddress>,
    /// As a guest with an invite, give [`Event::Preview`](visavis_session::Event::Preview) first, and wait for an answer.
    pub shows_terms: bool,
    /// As a host, let whoever joins wait in line. With a relay, the game is hosted only there.
    pub has_queue: bool,
    /// That line gets a new link, in place of the one that it had last on its route.
    pub wants_new_link: bool,
}

impl Network {
    /// Where the relay with this key has said that its page is.
    pub(super) fn pages_of(&self, key: Option<PublicKey>) -> impl Iterator<Item = Site> {
        self.relay_pages.iter().filter(move |page| key.is_some() && page.key == key).filter_map(RelayAddress::site)
    }
}

/// What the router and the STUN servers say. The router's port stays open until this is dropped.
pub(super) struct Exploration(watch::Receiver<Option<Findings>>);

impl Exploration {
    pub(super) fn start(endpoint: &Endpoint, network: &Network, event_loop: &mut EventLoop) -> Self {
        let (findings, receiver) = watch::channel(None);
        event_loop.finish_before_closing(explore(endpoint.clone(), network.stun.clone(), findings));
        Self(receiver)
    }

    pub(super) fn findings(&self) -> Option<Findings> {
        self.0.borrow().clone()
    }

    /// Cancel-safe.
    pub(super) async fn changed(&mut self) {
        if self.0.changed().await.is_err() {
            std::future::pending().await
        }
    }
}
