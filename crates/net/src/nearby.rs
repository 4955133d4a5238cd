//! Games and relays on the same network, announced and found by mDNS over IPv4.

use std::{
    collections::BTreeMap,
    net::{IpAddr, SocketAddr},
    time::Duration,
};

use mdns_sd::{IfKind, ResolvedService, ServiceDaemon, ServiceEvent, ServiceInfo};
use visavis_protocol::RelayAddress;
use visavis_rules::Kind;
use visavis_table::{ChatText, Name};

use crate::Endpoint;

const SERVICE: &str = "_visavis._udp.local.";

/// Anybody on the network can announce any number of them.
const MAX_NEIGHBORS: usize = 50;

/// So many characters always fit the 255 bytes of a TXT string.
const NAME_LENGTH: usize = 60;

/// Nothing in it is proven: a host and a guest compare check words, and a relay's key is pinned on first use.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Neighbor {
    Game { host: Name, game: Kind, address: SocketAddr },
    Relay { name: Option<ChatText>, address: RelayAddress },
}

struct Daemon(ServiceDaemon);

impl Daemon {
    /// On `ip`, or on all addresses. None on loopback, where nothing may be sent.
    fn start(ip: Option<IpAddr>) -> Option<Self> {
        let ip = ip.filter(|ip| !ip.is_unspecified());
        if ip.is_some_and(|ip| ip.is_loopback() || ip.is_ipv6()) {
            return None;
        }
        let daemon = Self(ServiceDaemon::new().ok()?);
        daemon
            .0
            .disable_interface(if ip.is_some() { vec![IfKind::All] } else { vec![IfKind::IPv6, IfKind::LoopbackV4] })
            .ok()?;
        ip.into_iter().try_for_each(|ip| daemon.0.enable_interface(ip)).ok()?;
        Some(daemon)
    }
}

impl Drop for Daemon {
    fn drop(&mut self) {
        let _ = self.0.shutdown();
    }
}

/// A game or a relay is listed until this is dropped.
pub struct Advert {
    daemon: Daemon,
    name: String,
}

impl Advert {
    pub fn of_game(endpoint: &Endpoint, host: &Name, game: Kind) -> Option<Self> {
        Self::new(endpoint, &[("name", host.to_string()), ("game", game.to_string())])
    }

    pub fn of_relay(endpoint: &Endpoint, name: Option<&ChatText>) -> Option<Self> {
        let name = name.map_or("", ChatText::as_str).chars().take(NAME_LENGTH).collect();
        Self::new(endpoint, &[("relay", name)])
    }

    fn new(endpoint: &Endpoint, facts: &[(&str, String)]) -> Option<Self> {
        let addresses = endpoint.interface_addresses().into_iter();
        let ips: Vec<IpAddr> = addresses.map(|address| address.ip()).filter(IpAddr::is_ipv4).collect();
        if ips.is_empty() {
            return None;
        }
        let daemon = Daemon::start(endpoint.ip())?;
        let label = format!("visavis-{:016x}", rand::random::<u64>());
        let mut service =
            ServiceInfo::new(SERVICE, &label, &format!("{label}.local."), &ips[..], endpoint.port(), facts).ok()?;
        // A random name needs no second of probing for a clash.
        service.set_requires_probe(false);
        let name = service.get_fullname().to_owned();
        daemon.0.register(service).ok().map(|()| Self { daemon, name })
    }
}

impl Drop for Advert {
    /// Waits for the goodbye to go out, since the program may be about to end.
    fn drop(&mut self) {
        let _ = self.daemon.0.unregister(&self.name).map(|done| done.recv_timeout(Duration::from_millis(200)));
    }
}

/// Looks for neighbors until it is dropped.
pub struct Lookout {
    _daemon: Daemon,
}

impl Lookout {
    /// `sink` gets the whole list whenever it changes, on a thread of its own.
    pub fn start(ip: Option<IpAddr>, mut sink: impl FnMut(Vec<Neighbor>) + Send + 'static) -> Option<Self> {
        let daemon = Daemon::start(ip)?;
        let events = daemon.0.browse(SERVICE).ok()?;
        std::thread::spawn(move || {
            let mut neighbors = BTreeMap::new();
            for event in events {
                let before = neighbors.clone();
                match event {
                    ServiceEvent::ServiceResolved(service) if neighbors.len() < MAX_NEIGHBORS => {
                        neighbors.extend(read(&service).map(|neighbor| (service.get_fullname().to_owned(), neighbor)));
                    }
                    ServiceEvent::ServiceRemoved(_, name) => drop(neighbors.remove(&name)),
                    _ => {}
                }
                if neighbors != before {
                    sink(neighbors.values().cloned().collect());
                }
            }
        });
        Some(Self { _daemon: daemon })
    }
}

fn read(service: &ResolvedService) -> Option<Neighbor> {
    let (ip, port) = (service.get_addresses_v4().into_iter().min()?, service.get_port());
    if let Some(name) = service.get_property_val_str("relay") {
        let address = RelayAddress { host: ip.to_string(), port, key: None };
        return Some(Neighbor::Relay { name: name.parse().ok(), address });
    }
    Some(Neighbor::Game {
        host: service.get_property_val_str("name")?.parse().ok()?,
        game: service.get_property_val_str("game")?.parse().ok()?,
        address: (ip, port).into(),
    })
}
