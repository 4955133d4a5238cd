//! A port on the home router, by PCP, NAT-PMP or UPnP.

use std::{
    net::{IpAddr, Ipv4Addr, SocketAddr},
    num::NonZeroU16,
    time::Duration,
};

use crab_nat::{InternetProtocol, PortMapping, PortMappingOptions, PortMappingType, TimeoutConfig};
use igd_next::{
    AddPortError, PortMappingProtocol, SearchOptions,
    aio::{
        Gateway,
        tokio::{Tokio, search_gateway},
    },
};
use tokio::time::{Instant, timeout};

use super::PortKind;
use crate::Endpoint;

/// In seconds. Short, since a crash leaves the port open for this long.
const LEASE: u32 = 600;

/// The search allows a router three seconds to answer, and then its description is fetched.
const SEARCH_TIME: Duration = Duration::from_millis(3500);
const SEARCH_PORT: u16 = 1900;
const REQUEST_TIME: Duration = Duration::from_secs(3);
const RETRIES: TimeoutConfig =
    TimeoutConfig { initial_timeout: Duration::from_millis(200), max_retries: 2, max_retry_timeout: None };

/// What the router's own pages call the mapping.
const DESCRIPTION: &str = "visavis";

pub(super) struct Mapping {
    outside: SocketAddr,
    renew_at: Instant,
    kind: PortKind,
    protocol: Protocol,
}

impl PortKind {
    fn for_upnp(self) -> PortMappingProtocol {
        match self {
            Self::Udp => PortMappingProtocol::UDP,
            Self::Tcp => PortMappingProtocol::TCP,
        }
    }

    fn for_pcp(self) -> InternetProtocol {
        match self {
            Self::Udp => InternetProtocol::Udp,
            Self::Tcp => InternetProtocol::Tcp,
        }
    }
}

enum Protocol {
    PcpOrPmp(PortMapping),
    Upnp { gateway: Box<Gateway<Tokio>>, inside: SocketAddr },
}

impl Mapping {
    pub(super) async fn open(endpoint: &Endpoint, kind: PortKind) -> Option<Self> {
        let (ip, router) = find_router(endpoint.ip())?;
        let inside = SocketAddr::from((ip, endpoint.port()));
        // The search only listens for an answer, so it can run meanwhile without making a second mapping.
        let search = tokio::spawn(search(ip, router));
        if let Ok(mapping @ Some(_)) = timeout(REQUEST_TIME, by_pcp_or_pmp(router, inside, kind)).await {
            search.abort();
            return mapping;
        }
        let gateway = search.await.ok()??;
        timeout(REQUEST_TIME, by_upnp(Box::new(gateway), inside, inside.port(), kind)).await.ok()?
    }

    fn new(outside: SocketAddr, lease: u32, kind: PortKind, protocol: Protocol) -> Self {
        Self {
            outside,
            renew_at: Instant::now() + Duration::from_secs((lease.clamp(2, LEASE) / 2).into()),
            kind,
            protocol,
        }
    }

    pub(super) fn outside(&self) -> SocketAddr {
        self.outside
    }

    pub(super) fn until_renewal(&self) -> Duration {
        self.renew_at.saturating_duration_since(Instant::now())
    }

    /// A router that has forgotten the mapping, as after a restart, is asked afresh.
    pub(super) async fn renew(self, endpoint: &Endpoint) -> Option<Self> {
        let kind = self.kind;
        let renewal = async {
            match self.protocol {
                Protocol::PcpOrPmp(mut mapping) => describe(mapping.renew().await.ok().map(|()| mapping)?, kind).await,
                Protocol::Upnp { gateway, inside } => by_upnp(gateway, inside, self.outside.port(), kind).await,
            }
        };
        match timeout(REQUEST_TIME, renewal).await {
            Ok(renewed @ Some(_)) => renewed,
            _ => Self::open(endpoint, kind).await,
        }
    }

    pub(super) async fn remove(self) {
        let removal = async {
            match self.protocol {
                Protocol::PcpOrPmp(mapping) => drop(mapping.try_drop().await),
                Protocol::Upnp { gateway, .. } => {
                    drop(gateway.remove_port(self.kind.for_upnp(), self.outside.port()).await)
                }
            }
        };
        let _ = timeout(REQUEST_TIME, removal).await;
    }
}

/// Any device may answer a search of the network, and the first ends it. So only the router's answer counts, and it
/// is asked alone too, which older ones ignore.
async fn search(ip: Ipv4Addr, router: Ipv4Addr) -> Option<Gateway<Tokio>> {
    let ask = |address| async move {
        let mut options = SearchOptions::default();
        (options.bind_addr, options.broadcast_address, options.timeout) = ((ip, 0).into(), address, Some(SEARCH_TIME));
        search_gateway(options).await.ok().filter(|gateway| gateway.addr.ip() == router)
    };
    tokio::select! {
        Some(gateway) = ask(SearchOptions::default().broadcast_address) => Some(gateway),
        Some(gateway) = ask((router, SEARCH_PORT).into()) => Some(gateway),
        else => None,
    }
}

async fn by_pcp_or_pmp(router: Ipv4Addr, inside: SocketAddr, kind: PortKind) -> Option<Mapping> {
    let port = NonZeroU16::new(inside.port())?;
    let options =
        PortMappingOptions { external_port: Some(port), lifetime_seconds: Some(LEASE), timeout_config: Some(RETRIES) };
    let mapping = match PortMapping::new(router.into(), inside.ip(), kind.for_pcp(), port, options).await {
        Ok(mapping) => mapping,
        // That turns to NAT-PMP only if the router says so, and some just ignore PCP.
        Err(_) => crab_nat::natpmp::port_mapping(router.into(), kind.for_pcp(), port, options).await.ok()?,
    };
    describe(mapping, kind).await
}

async fn describe(mapping: PortMapping, kind: PortKind) -> Option<Mapping> {
    let ip = match mapping.mapping_type() {
        PortMappingType::Pcp { external_ip, .. } => external_ip.to_canonical(),
        PortMappingType::NatPmp => {
            crab_nat::natpmp::external_address(mapping.gateway(), Some(RETRIES)).await.ok()?.into()
        }
    };
    Some(Mapping::new(
        (ip, mapping.external_port().get()).into(),
        mapping.lifetime(),
        kind,
        Protocol::PcpOrPmp(mapping),
    ))
}

async fn by_upnp(gateway: Box<Gateway<Tokio>>, inside: SocketAddr, wanted: u16, kind: PortKind) -> Option<Mapping> {
    let ip = gateway.get_external_ip().await.ok()?;
    let port = match gateway.add_port(kind.for_upnp(), wanted, inside, LEASE, DESCRIPTION).await {
        Ok(()) => wanted,
        Err(AddPortError::OnlyPermanentLeasesSupported) => {
            gateway.add_port(kind.for_upnp(), wanted, inside, 0, DESCRIPTION).await.ok().map(|()| wanted)?
        }
        Err(_) => gateway.add_any_port(kind.for_upnp(), inside, LEASE, DESCRIPTION).await.ok()?,
    };
    Some(Mapping::new((ip, port).into(), LEASE, kind, Protocol::Upnp { gateway, inside }))
}

/// This computer's address on the network that has a router. A VPN's has none.
pub(crate) fn routed_ip() -> Option<IpAddr> {
    find_router(None).map(|(ip, _)| ip.into())
}

/// This computer's address and its router's, from the routing table.
fn find_router(bound: Option<IpAddr>) -> Option<(Ipv4Addr, Ipv4Addr)> {
    let mut interfaces = netdev::get_interfaces();
    interfaces.sort_by_key(|interface| !interface.default);
    interfaces.iter().filter(|interface| interface.is_running()).find_map(|interface| {
        let router = *interface.gateway.as_ref()?.ipv4.first()?;
        let mut usable = interface.ipv4.iter().filter(|net| bound.is_none_or(|bound| bound == net.addr()));
        Some((usable.find(|net| net.contains(&router))?.addr(), router))
    })
}
