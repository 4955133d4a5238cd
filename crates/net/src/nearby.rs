//! Games on the same network, announced and found by mDNS over IPv4.

use std::{
    collections::BTreeMap,
    net::{IpAddr, SocketAddr},
    time::Duration,
};

use mdns_sd::{IfKind, ResolvedService, ServiceDaemon, ServiceEvent, ServiceInfo};
use visavis_rules::Kind;
use visavis_table::Name;

use crate::Endpoint;

const SERVICE: &str = "_visavis._udp.local.";

/// Anybody on the network can announce any number of games.
const MAX_GAMES: usize = 50;

/// Nothing in it is proven: the host and the guest compare check words.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct NearbyGame {
    pub host: Name,
    pub game: Kind,
    pub address: SocketAddr,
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

/// A game is listed until this is dropped.
pub struct Advert {
    daemon: Daemon,
    name: String,
}

impl Advert {
    pub fn new(endpoint: &Endpoint, host: &Name, game: Kind) -> Option<Self> {
        let addresses = endpoint.interface_addresses().into_iter();
        let ips: Vec<IpAddr> = addresses.map(|address| address.ip()).filter(IpAddr::is_ipv4).collect();
        if ips.is_empty() {
            return None;
        }
        let daemon = Daemon::start(endpoint.ip())?;
        let label = format!("visavis-{:016x}", rand::random::<u64>());
        let facts = [("name", host.to_string()), ("game", game.to_string())];
        let mut service =
            ServiceInfo::new(SERVICE, &label, &format!("{label}.local."), &ips[..], endpoint.port(), &facts[..])
                .ok()?;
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

/// Looks for games until it is dropped.
pub struct Lookout {
    _daemon: Daemon,
}

impl Lookout {
    /// `sink` gets the whole list whenever it changes, on a thread of its own.
    pub fn start(ip: Option<IpAddr>, mut sink: impl FnMut(Vec<NearbyGame>) + Send + 'static) -> Option<Self> {
        let daemon = Daemon::start(ip)?;
        let events = daemon.0.browse(SERVICE).ok()?;
        std::thread::spawn(move || {
            let mut games = BTreeMap::new();
            for event in events {
                let before = games.clone();
                match event {
                    ServiceEvent::ServiceResolved(service) if games.len() < MAX_GAMES => {
                        games.extend(read(&service).map(|game| (service.get_fullname().to_owned(), game)));
                    }
                    ServiceEvent::ServiceRemoved(_, name) => drop(games.remove(&name)),
                    _ => {}
                }
                if games != before {
                    sink(games.values().cloned().collect());
                }
            }
        });
        Some(Self { _daemon: daemon })
    }
}

fn read(service: &ResolvedService) -> Option<NearbyGame> {
    Some(NearbyGame {
        host: service.get_property_val_str("name")?.parse().ok()?,
        game: service.get_property_val_str("game")?.parse().ok()?,
        address: (service.get_addresses_v4().into_iter().min()?, service.get_port()).into(),
    })
}
