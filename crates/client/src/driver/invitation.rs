//! The links that a host hands out, and when a new one is worth showing.

use std::net::SocketAddr;

use visavis_protocol::{Detour, Findings, Invite, Purpose, RoomCode, Secret, Site, WebLink};
use visavis_session::{Admission, Invitation, WebReach};
use visavis_table::PublicKey;

/// A room that this player has opened at a relay.
#[derive(Clone)]
pub(super) struct Room {
    pub relay: PublicKey,
    pub address: SocketAddr,
    pub site: Option<Site>,
    pub code: RoomCode,
    pub watch: Secret,
}

impl Room {
    fn secret(&self, purpose: Purpose) -> Secret {
        if purpose == Purpose::Join { self.code.into() } else { self.watch }
    }

    /// For a game that is played only at the relay.
    pub(super) fn invitation(&self) -> Invitation {
        let invite = |purpose| Invite {
            purpose,
            key: self.relay,
            secret: self.secret(purpose),
            addresses: vec![self.address],
            detour: None,
            reach: None,
        };
        let mut invitation = Invitation::new(invite(Purpose::Join), invite(Purpose::Watch), self.address);
        invitation.code = Some(self.code);
        invitation.web = self.site.as_ref().map(|site| web_links(site, &invitation));
        invitation
    }
}

/// Where a host can be dialed.
pub(super) enum HostAddresses {
    /// Its own addresses, for the same network.
    Near(Vec<SocketAddr>),
    /// What the router and the STUN servers have said.
    Far(Findings),
}

/// For a host that listens itself, and may wait in a room too. `site` is its own page.
pub(super) fn direct(
    key: PublicKey,
    admission: &Admission,
    host: HostAddresses,
    room: Option<&Room>,
    site: Option<Site>,
) -> Invitation {
    let (addresses, reach) = match host {
        HostAddresses::Near(addresses) => (addresses, None),
        HostAddresses::Far(findings) => (findings.addresses, Some(findings.reach)),
    };
    let invite = |purpose, secret| {
        let detour = room.map(|room| Detour { key: room.relay, address: room.address, secret: room.secret(purpose) });
        Invite { purpose, key, secret, addresses: addresses.clone(), detour, reach }
    };
    let join = invite(Purpose::Join, admission.join);
    let watch = invite(Purpose::Watch, admission.watch);
    let mut invitation = Invitation::new(join, watch, addresses[0]);
    invitation.code = room.map(|room| room.code);
    invitation.web = site.map(|site| web_links(&site, &invitation));
    if matches!(invitation.web_reach(), None | Some(WebReach::Unreachable))
        && let Some(links) = room.and_then(|room| room.invitation().web)
    {
        invitation.web = Some(links);
    }
    invitation
}

fn web_links(site: &Site, invitation: &Invitation) -> [WebLink; 2] {
    [&invitation.join, &invitation.watch].map(|invite| WebLink::new(site.clone(), invite.clone()))
}

/// A link that has only lost its relay is no news.
pub(super) fn is_better(new: &Invitation, told: &Invitation) -> bool {
    let site = |invitation: &Invitation| invitation.web_link(Purpose::Join).map(|link| link.site.clone());
    let has_moved = new.web.is_some() && site(new) != site(told);
    let is_reached_otherwise = new.join.addresses != told.join.addresses || new.join.reach != told.join.reach;
    has_moved || is_reached_otherwise || (new.code.is_some() && new != told)
}
