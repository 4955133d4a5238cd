//! A call, and what its driver finds out about whoever answers.

use std::net::{Ipv4Addr, SocketAddr};

use visavis_protocol::{Carrier, Invite, Purpose, Request, RoomCode, Secret, Site, WebLink};
use visavis_table::{Password, PublicKey};

use crate::{Invitation, Route};

/// A connection that the driver is to open. After the hello, it sends the requests and reads the answer.
#[derive(Clone, Debug)]
pub struct OutgoingCall {
    pub request: Request,
    /// Who must answer, for a seat that has a match.
    pub key: Option<PublicKey>,
    /// With the key of the club that has asked for it.
    pub(super) password: Option<(PublicKey, Password)>,
}

impl OutgoingCall {
    /// What to send to the holder of this key. A password goes to nobody but its club.
    pub fn requests_for(&self, key: PublicKey) -> Vec<Request> {
        match &self.password {
            Some((club, password)) if *club == key => vec![Request::Password(password.clone()), self.request.clone()],
            _ => vec![self.request.clone()],
        }
    }
}

/// The host or the relay that has answered.
#[derive(Clone, Debug)]
pub struct Callee {
    pub key: PublicKey,
    /// Where others can reach it over QUIC. The IP address is unspecified if that is not known.
    pub address: SocketAddr,
    /// Where others can open its page.
    pub site: Option<Site>,
    pub path: ReturnPath,
}

impl Callee {
    /// One of which nothing else is known.
    pub fn new(key: PublicKey) -> Self {
        Self { key, address: (Ipv4Addr::UNSPECIFIED, 0).into(), site: None, path: ReturnPath::default() }
    }
}

/// How this program can reach a callee again. It is saved with the match.
#[derive(Clone, Debug, Default)]
pub struct ReturnPath {
    pub addresses: Vec<SocketAddr>,
    /// Where a host who is somewhere else dials back.
    pub own_port: Option<u16>,
    /// With the carrier that has worked last.
    pub site: Option<(Site, Carrier)>,
}

impl ReturnPath {
    pub(super) fn route(&self, is_relayed: bool, room: Option<(RoomCode, Secret)>) -> Route {
        let Self { addresses, own_port, site } = self.clone();
        match site {
            Some((site, carrier)) if is_relayed || carrier == Carrier::WebSocket => {
                Route::Web { site, carrier, addresses, room }
            }
            _ if is_relayed => Route::Relay { addresses, room },
            _ => Route::Guest { addresses, own_port },
        }
    }
}

/// A room that this player has opened at a relay.
#[derive(Clone, Debug)]
pub struct OpenedRoom {
    pub relay: Callee,
    pub code: RoomCode,
    pub watch: Secret,
}

impl OpenedRoom {
    pub fn secret(&self, purpose: Purpose) -> Secret {
        if purpose == Purpose::Join { self.code.into() } else { self.watch }
    }

    /// For a game that is played only at the relay.
    pub fn invitation(&self) -> Invitation {
        let Callee { key, address, ref site, .. } = self.relay;
        let invites = [Purpose::Join, Purpose::Watch].map(|purpose| Invite {
            purpose,
            key,
            secret: self.secret(purpose),
            addresses: if address.ip().is_unspecified() { Vec::new() } else { vec![address] },
            detour: None,
            reach: None,
        });
        let web = site.as_ref().map(|site| invites.clone().map(|invite| WebLink::new(site.clone(), invite)));
        let [join, watch] = invites;
        Invitation { code: Some(self.code), web, ..Invitation::new(join, watch, address) }
    }
}
