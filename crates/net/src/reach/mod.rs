//! Being reachable from another home: asking the router for a port, and learning the public address.

#[cfg_attr(not(feature = "port-mapping"), path = "no_mapping.rs")]
mod router;
mod stun;

use std::{net::SocketAddr, time::Duration};

use router::Mapping;
pub(crate) use router::routed_ip;
pub use stun::StunServer;
use tokio::{sync::watch, time::sleep};

use crate::Endpoint;
use visavis_protocol::{Findings, MAX_ADDRESSES, Reach, is_carriers, is_public};

/// Many routers forget an idle UDP mapping after 30 s. One that has opened no port is asked again as often.
const REFRESH: Duration = Duration::from_secs(20);

#[derive(Clone, Copy)]
enum PortKind {
    Udp,
    Tcp,
}

/// Keeps `findings` up to date, and the router's port open, until nobody is looking any more. Then
/// it closes the port. A socket on loopback sends nothing.
pub async fn explore(endpoint: Endpoint, servers: Vec<StunServer>, findings: watch::Sender<Option<Findings>>) {
    if endpoint.ip().is_some_and(|ip| ip.to_canonical().is_loopback()) {
        findings.send_replace(Some(Findings { addresses: endpoint.addresses(), reach: Reach::Unknown }));
        return findings.closed().await;
    }
    let (mut mapping, mut seen) = tokio::join!(Mapping::open(&endpoint, PortKind::Udp), stun::ask(&endpoint, &servers));
    loop {
        let (own, mapped) = (endpoint.interface_addresses(), mapping.as_ref().map(Mapping::outside));
        let reach = judge(&own, mapped, (!servers.is_empty()).then_some(&seen));
        let addresses = Some(choose_addresses(&own, mapped, &seen)).filter(|chosen| !chosen.is_empty());
        let found = Some(Findings { addresses: addresses.unwrap_or_else(|| endpoint.addresses()), reach });
        findings.send_if_modified(|told| std::mem::replace(told, found.clone()) != found);
        let refresh = async {
            sleep(mapping.as_ref().map_or(REFRESH, |mapping| mapping.until_renewal().min(REFRESH))).await;
            stun::ask(&endpoint, &servers).await
        };
        tokio::select! {
            // An outage is no reason to forget the address.
            again = refresh => if !again.is_empty() { seen = again },
            () = findings.closed() => break,
        }
        if let Some(due) = mapping.take_if(|mapping| mapping.until_renewal().is_zero()) {
            mapping = due.renew(&endpoint).await;
        } else if mapping.is_none() {
            tokio::select! {
                late = Mapping::open(&endpoint, PortKind::Udp) => mapping = late,
                () = findings.closed() => break,
            }
        }
    }
    if let Some(mapping) = mapping {
        mapping.remove().await;
    }
}

/// Asks the router for the TCP port of the same number, and keeps that open until nobody is looking any more.
/// `outside` is none until the router has answered, and then where the port is, if it has opened one.
pub async fn map_tcp_port(endpoint: Endpoint, outside: watch::Sender<Option<Option<SocketAddr>>>) {
    if endpoint.ip().is_some_and(|ip| ip.to_canonical().is_loopback()) {
        outside.send_replace(Some(None));
        return;
    }
    let mut mapping = Mapping::open(&endpoint, PortKind::Tcp).await;
    loop {
        let found = Some(mapping.as_ref().map(Mapping::outside));
        outside.send_if_modified(|told| std::mem::replace(told, found) != found);
        mapping = match mapping {
            Some(open) => tokio::select! {
                () = sleep(open.until_renewal()) => open.renew(&endpoint).await,
                () = outside.closed() => return open.remove().await,
            },
            None => tokio::select! {
                late = async { sleep(REFRESH).await; Mapping::open(&endpoint, PortKind::Tcp).await } => late,
                () = outside.closed() => return,
            },
        };
    }
}

/// `seen` is what the STUN servers have answered, if any were asked.
fn judge(own: &[SocketAddr], mapped: Option<SocketAddr>, seen: Option<&[SocketAddr]>) -> Reach {
    let own: Vec<&SocketAddr> = own.iter().filter(|address| address.is_ipv4()).collect();
    let outside: Vec<&SocketAddr> = seen.into_iter().flatten().filter(|address| address.is_ipv4()).collect();
    match (&outside[..], mapped) {
        ([first, ..], _) if own.contains(first) => Reach::Open,
        ([first, ..], Some(mapped)) if first.ip() == mapped.ip() => Reach::Mapped,
        ([], Some(mapped)) if is_public(mapped.ip()) => Reach::Mapped,
        (_, Some(_)) => Reach::Carrier,
        ([], None) if seen.is_some_and(<[_]>::is_empty) => Reach::Blocked,
        ([], None) if own.iter().any(|address| is_public(address.ip())) => Reach::Open,
        _ if !own.is_empty() && own.iter().all(|address| is_carriers(address.ip())) => Reach::Carrier,
        ([], None) => Reach::Unknown,
        // With one answer there is nothing to compare, and a changed port is the only sign.
        ([only], None) if own.iter().all(|address| address.port() != only.port()) => Reach::Shifting,
        ([first, rest @ ..], None) if rest.iter().any(|other| other != first) => Reach::Shifting,
        _ => Reach::Filtered,
    }
}

fn choose_addresses(own: &[SocketAddr], mapped: Option<SocketAddr>, seen: &[SocketAddr]) -> Vec<SocketAddr> {
    let outside = mapped.iter().chain(seen.iter().find(|address| address.is_ipv4()));
    // Of a computer's many IPv6 addresses, a firewall expects answers at the one that it sends from.
    let ipv6 = seen.iter().chain(own).filter(|address| address.is_ipv6() && is_public(address.ip()));
    let mut chosen = Vec::new();
    for kind in [outside.collect::<Vec<_>>(), ipv6.collect(), own.iter().filter(|address| address.is_ipv4()).collect()]
    {
        let room = chosen.len() + MAX_ADDRESSES / 3;
        for address in kind {
            if chosen.len() < room && !chosen.contains(address) {
                chosen.push(*address);
            }
        }
    }
    chosen
}

#[cfg(test)]
mod tests {
    use super::*;
    use visavis_protocol::{Detour, Invite, Purpose, Secret};

    fn list(text: &str) -> Vec<SocketAddr> {
        text.split_whitespace().map(|address| address.parse().unwrap()).collect()
    }

    #[test]
    fn each_kind_of_network_is_recognized() {
        for (own, mapped, seen, reach) in [
            ("192.0.2.1:1", "", Some("192.0.2.1:1"), Reach::Open),
            ("192.0.2.1:1", "", None, Reach::Open),
            ("10.0.0.2:1", "192.0.2.1:1", Some("192.0.2.1:7"), Reach::Mapped),
            ("10.0.0.2:1", "192.0.2.1:1", None, Reach::Mapped),
            ("10.0.0.2:1", "100.64.0.9:1", Some("192.0.2.1:1"), Reach::Carrier),
            ("10.0.0.2:1", "10.1.0.9:1", None, Reach::Carrier),
            ("100.127.0.2:1", "", Some("192.0.2.1:1"), Reach::Carrier),
            ("10.0.0.2:1", "", Some("192.0.2.1:1"), Reach::Filtered),
            ("10.0.0.2:1", "", Some("192.0.2.1:7 192.0.2.1:7"), Reach::Filtered),
            ("10.0.0.2:1", "", Some("192.0.2.1:7"), Reach::Shifting),
            ("10.0.0.2:1", "", Some("192.0.2.1:1 192.0.2.1:8"), Reach::Shifting),
            ("10.0.0.2:1", "", Some(""), Reach::Blocked),
            ("10.0.0.2:1", "", None, Reach::Unknown),
            ("[2001:db8::2]:1", "", Some("[2001:db8::2]:1"), Reach::Unknown),
        ] {
            assert_eq!(
                judge(&list(own), list(mapped).pop(), seen.map(list).as_deref()),
                reach,
                "{own} {mapped} {seen:?}"
            );
        }
    }

    #[test]
    fn the_longest_invite_fits_a_line_of_irc() {
        let own = list(
            "10.0.0.2:50000 10.1.0.2:50000 10.2.0.2:50000 [fd00::1]:50000 [2001:db8::1]:50000 [2001:db8::2]:50000",
        );
        let addresses =
            choose_addresses(&own, list("192.0.2.1:40000").pop(), &list("192.0.2.1:50000 [2001:db8::2]:50000"));
        let expected =
            "192.0.2.1:40000 192.0.2.1:50000 [2001:db8::2]:50000 [2001:db8::1]:50000 10.0.0.2:50000 10.1.0.2:50000";
        assert_eq!(addresses, list(expected));
        let (key, secret) = (visavis_table::PublicKey([9; 32]), Secret::random());
        let detour = Some(Detour { key, address: addresses[2], secret });
        let invite = Invite { purpose: Purpose::Watch, key, secret, addresses, detour, reach: Some(Reach::Mapped) };
        assert!(invite.to_string().len() <= 330, "{invite}");
    }
}
