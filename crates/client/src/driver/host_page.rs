//! A host's own page: its TCP port, and the address at which a friend's browser finds it.

use std::net::SocketAddr;

use tokio::sync::watch;
use visavis_net::{Endpoint, PageFile, WebServer, map_tcp_port};
use visavis_protocol::{Findings, NetError, Reach, Site, is_public};
use visavis_table::Identity;

use super::{Bind, EventLoop};

/// How many free UDP ports are tried for one whose TCP twin is free too.
const ATTEMPTS: usize = 8;

pub(super) struct HostPage {
    near: SocketAddr,
    public_url: Option<Site>,
    /// For a guest who is somewhere else: where the router has opened the port, once it has answered.
    outside: Option<watch::Receiver<Option<Option<SocketAddr>>>>,
}

/// Listens on the UDP port and on its TCP twin. Unless the player has named the port, another takes the place of
/// one whose twin is in use.
pub(super) fn listen_on_both(
    bind: Bind,
    identity: &Identity,
    usual_port: u16,
    files: &'static [PageFile],
) -> Result<(Endpoint, Result<WebServer, NetError>), NetError> {
    let mut endpoint = bind.listen(identity, usual_port)?;
    let mut attempts = if bind.port.is_some_and(|port| port != 0) { 1 } else { ATTEMPTS };
    loop {
        attempts -= 1;
        match WebServer::listen(identity, bind.ip, endpoint.port(), files) {
            Ok(server) => return Ok((endpoint, Ok(server))),
            Err(_) if attempts > 0 => endpoint = bind.listen(identity, 0)?,
            Err(error) => {
                let error = NetError::Listen { address: endpoint.addresses()[0], cause: format!("TCP, {error}") };
                return Ok((endpoint, Err(error)));
            }
        }
    }
}

impl HostPage {
    pub(super) fn new(endpoint: &Endpoint, public_url: Option<Site>) -> Self {
        Self { near: endpoint.addresses()[0], public_url, outside: None }
    }

    pub(super) fn is_proxied(&self) -> bool {
        self.public_url.is_some()
    }

    /// The router's port stays open until this is dropped.
    pub(super) fn ask_router(&mut self, endpoint: &Endpoint, event_loop: &mut EventLoop) {
        let (sender, outside) = watch::channel(None);
        event_loop.finish_before_closing(map_tcp_port(endpoint.clone(), sender));
        self.outside = Some(outside);
    }

    pub(super) fn awaits_router(&self) -> bool {
        self.outside.as_ref().is_some_and(|outside| outside.borrow().is_none())
    }

    /// Cancel-safe.
    pub(super) async fn changed(&mut self) {
        if let Some(outside) = &mut self.outside
            && outside.changed().await.is_ok()
        {
            return;
        }
        std::future::pending().await
    }

    /// A browser can punch no hole, so a public address is given only if it can be called from outside.
    pub(super) fn site(&self, findings: Option<&Findings>) -> Site {
        if let Some(site) = &self.public_url {
            return site.clone();
        }
        let mapped = self.outside.as_ref().and_then(|outside| *outside.borrow()).flatten();
        let public = findings.and_then(|findings| match findings.reach {
            Reach::Open => {
                findings.addresses.iter().copied().find(|address| address.is_ipv4() && is_public(address.ip()))
            }
            Reach::Carrier => None,
            _ => mapped.filter(|address| is_public(address.ip())),
        });
        Site::at(public.unwrap_or(self.near))
    }
}
