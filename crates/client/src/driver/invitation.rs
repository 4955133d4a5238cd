//! The links that a host hands out, and when a new one is worth showing.

use std::net::SocketAddr;

use visavis_protocol::{Detour, Findings, Invite, Purpose, WebLink};
use visavis_session::{Admission, Invitation, OpenedRoom, WebReach};
use visavis_table::PublicKey;

use super::host_page::HostPage;

/// Where a host can be dialed.
pub(super) enum HostAddresses {
    /// Its own addresses, for the same network.
    Near(Vec<SocketAddr>),
    /// What the router and the STUN servers have said.
    Far(Findings),
}

/// For a host that listens itself, and may wait in a room too. `page` is its own.
pub(super) fn direct(
    key: PublicKey,
    admission: &Admission,
    host: HostAddresses,
    room: Option<&OpenedRoom>,
    page: Option<&HostPage>,
) -> Invitation {
    let findings = if let HostAddresses::Far(findings) = &host { Some(findings) } else { None };
    let site = page.map(|page| page.site(findings));
    let (addresses, reach) = match host {
        HostAddresses::Near(addresses) => (addresses, None),
        HostAddresses::Far(findings) => (findings.addresses, Some(findings.reach)),
    };
    let invite = |purpose, secret| {
        let detour =
            room.map(|room| Detour { key: room.relay.key, address: room.relay.address, secret: room.secret(purpose) });
        Invite { purpose, key, secret, addresses: addresses.clone(), detour, reach }
    };
    let join = invite(Purpose::Join, admission.join);
    let watch = invite(Purpose::Watch, admission.watch);
    let mut invitation = Invitation::new(join, watch, addresses[0]);
    invitation.code = room.map(|room| room.code);
    invitation.is_proxied = page.is_some_and(HostPage::is_proxied);
    invitation.web =
        site.map(|site| [&invitation.join, &invitation.watch].map(|invite| WebLink::new(site.clone(), invite.clone())));
    if matches!(invitation.web_reach(), None | Some(WebReach::Unreachable))
        && let Some(links) = room.and_then(|room| room.invitation().web)
    {
        invitation.web = Some(links);
    }
    invitation
}

/// A link that has only lost its relay is no news.
pub(super) fn is_better(new: &Invitation, told: &Invitation) -> bool {
    let site = |invitation: &Invitation| invitation.web_link(Purpose::Join).map(|link| link.site.clone());
    let has_moved = new.web.is_some() && site(new) != site(told);
    let is_reached_otherwise = new.join.addresses != told.join.addresses || new.join.reach != told.join.reach;
    has_moved || is_reached_otherwise || (new.code.is_some() && new != told)
}
