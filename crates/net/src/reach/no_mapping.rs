//! In place of `router.rs` for the relay, which asks no router for a port and so need not carry the protocols, or read the
//! routing table.

use std::{
    net::{IpAddr, Ipv4Addr, SocketAddr},
    time::Duration,
};

use super::PortKind;
use crate::{Endpoint, route::source_for};

/// The address that the default route leaves from.
pub(crate) fn routed_ip() -> Option<IpAddr> {
    // Reserved for documentation, so no other route leads there.
    source_for((Ipv4Addr::new(203, 0, 113, 1), 9).into()).ok()
}

pub(super) enum Mapping {}

impl Mapping {
    pub(super) async fn open(_: &Endpoint, _: PortKind) -> Option<Self> {
        None
    }

    pub(super) fn outside(&self) -> SocketAddr {
        match *self {}
    }

    pub(super) fn until_renewal(&self) -> Duration {
        match *self {}
    }

    pub(super) async fn renew(self, _: &Endpoint) -> Option<Self> {
        match self {}
    }

    pub(super) async fn remove(self) {}
}
