//! In place of `router.rs` for the relay, which asks no router for a port and so need not carry the protocols.

use std::{net::SocketAddr, time::Duration};

use super::PortKind;
use crate::Endpoint;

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
