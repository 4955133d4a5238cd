//! Where a host or a relay is, and what each answer has taught about that.

use std::{net::SocketAddr, time::Duration};

use tokio::{sync::mpsc, time::timeout};
use visavis_net::Link;
use visavis_protocol::{Answer, Carrier, Detour, Invite, NetError, RelayAddress, Target, WebLink};
use visavis_session::{Callee, Event, LinkId, OutgoingCall, Problem, ReturnPath};
use visavis_table::PublicKey;

use super::{
    Environment, EventLoop,
    call::{Call, CallProgress, DialTarget, PipeOpener},
    hole_punch::HolePunch,
    web_route::WebRoute,
};

/// For finding out whether a program of another version serves its page.
const PROBE_TIME: Duration = Duration::from_millis(1500);

pub(super) struct Directions {
    target: DialTarget,
    web: WebRoute,
    /// The one that the player has followed.
    invite: Option<Invite>,
    /// Until the player has been told that it has answered.
    untold_relay: Option<RelayAddress>,
    is_relay: bool,
    /// The second route of an invite, until a match has settled on one.
    detour: Option<Detour>,
    on_detour: bool,
    pub(super) hole_punch: Option<HolePunch>,
}

impl Directions {
    pub(super) fn to(target: Target) -> Self {
        let Some(invite) = target.invite().cloned() else {
            return Self::new(DialTarget::Target(target, None));
        };
        let web = WebRoute::guess(&target);
        let target = DialTarget::Target(target, Some(invite.key));
        Self { web, detour: invite.detour, invite: Some(invite), ..Self::new(target) }
    }

    /// Keeps dialing a host who is somewhere else, and lets them dial back.
    pub(super) fn to_distant(env: &Environment, invite: &Invite) -> Result<Self, NetError> {
        let mut hole_punch = HolePunch::open(env, invite.key, None, are_local(&invite.addresses))?;
        hole_punch.take_invite(invite);
        let known = Self::new(DialTarget::Known(invite.addresses.clone(), invite.key));
        Ok(Self { detour: invite.detour, invite: Some(invite.clone()), hole_punch: Some(hole_punch), ..known })
    }

    /// Keeps dialing where they were last. With `own_port`, they can dial back there.
    pub(super) fn to_known(
        env: &Environment,
        addresses: Vec<SocketAddr>,
        key: PublicKey,
        own_port: Option<u16>,
    ) -> Result<Self, NetError> {
        let hole_punch =
            own_port.map(|port| HolePunch::open(env, key, Some(port), are_local(&addresses))).transpose()?;
        Ok(Self { hole_punch, ..Self::new(DialTarget::Known(addresses, key)) })
    }

    pub(super) fn to_known_relay(address: SocketAddr, key: PublicKey) -> Self {
        let target = Target::Address { host: address.ip().to_string(), port: address.port() };
        Self { is_relay: true, ..Self::new(DialTarget::Target(target, Some(key))) }
    }

    pub(super) fn to_relay(env: &Environment, relay: RelayAddress) -> Self {
        let (target, web) = match relay.site() {
            Some(site) => (DialTarget::Site(relay.key), WebRoute::Known(site, Carrier::WebSocket)),
            None => (DialTarget::Target(relay.target(), relay.key), WebRoute::to_relay(&relay, &env.network)),
        };
        Self { web, untold_relay: Some(relay), is_relay: true, ..Self::new(target) }
    }

    pub(super) fn through(open_pipe: PipeOpener) -> Self {
        Self { is_relay: true, ..Self::new(DialTarget::Inside(open_pipe)) }
    }

    pub(super) fn with_web(self, web: WebRoute) -> Self {
        if web.is_empty() { self } else { Self { web, ..self } }
    }

    fn new(target: DialTarget) -> Self {
        Self {
            target,
            web: WebRoute::None,
            invite: None,
            untold_relay: None,
            is_relay: false,
            detour: None,
            on_detour: false,
            hole_punch: None,
        }
    }

    /// Whether the callee is expected at a known place, however long that takes.
    pub(super) fn are_known(&self) -> bool {
        matches!(self.target, DialTarget::Known(..))
    }

    /// False for a match whose side file is lost, until the player pastes a fresh invite.
    pub(super) fn lead_anywhere(&self) -> bool {
        !self.are_known() || self.target.has_address() || !self.web.is_empty()
    }

    pub(super) fn call(
        &mut self,
        link: LinkId,
        outgoing: OutgoingCall,
        env: &Environment,
        progress: mpsc::Sender<(LinkId, CallProgress)>,
    ) -> impl Future<Output = ()> + use<> {
        if let Some(key) = outgoing.key {
            self.settle_on(key);
        }
        if let Some(hole_punch) = &mut self.hole_punch {
            hole_punch.note_dialing();
        }
        let hole_punch = self.hole_punch.as_ref().map(|hole_punch| hole_punch.endpoint.clone());
        let identity = env.profile.identity.clone();
        Call { link, identity, outgoing, hole_punch, web: self.web.clone(), progress }
            .make(self.target.clone(), self.detour)
    }

    /// A match stays on the route where it has begun.
    fn settle_on(&mut self, key: PublicKey) {
        self.on_detour = false;
        if let Some(detour) = self.detour.take().filter(|detour| detour.key == key) {
            *self = Self { is_relay: true, ..Self::new(DialTarget::Known(vec![detour.address], key)) };
        }
    }

    pub(super) fn explain(&self, error: NetError) -> Problem {
        match (error, &self.target) {
            (NetError::WrongKey, _) if self.is_relay => Problem::RelayKeyChanged,
            (NetError::NoAnswer, DialTarget::Target(..) | DialTarget::Site(_)) if self.is_relay => Problem::RelaySilent,
            (error, _) => error.into(),
        }
    }

    /// The host can be reached, so no reply link is needed.
    pub(super) fn note_contact(&mut self) {
        if let Some(hole_punch) = &mut self.hole_punch {
            hole_punch.note_answer();
        }
    }

    pub(super) fn note_answer(&mut self, link: &Link, answer: Answer, event_loop: &mut EventLoop) -> Callee {
        match answer {
            Answer::Denied(denial) if !denial.asks_for_password() => {}
            Answer::Denied(_) => self.note_relay(link, event_loop),
            _ => {
                self.note_route(link, answer);
                self.note_relay(link, event_loop);
            }
        }
        Callee { key: link.peer(), address: link.quic_address(), site: link.site(), path: self.return_path() }
    }

    /// Of the route that was used last.
    fn return_path(&self) -> ReturnPath {
        let own_port = self.hole_punch.as_ref().map(|hole_punch| hole_punch.endpoint.port());
        if self.on_detour {
            return ReturnPath { addresses: Vec::from_iter(self.detour.map(|it| it.address)), own_port, site: None };
        }
        let addresses = if let DialTarget::Known(addresses, _) = &self.target { addresses.clone() } else { Vec::new() };
        let site = if let WebRoute::Known(site, carrier) = &self.web { Some((site.clone(), *carrier)) } else { None };
        ReturnPath { addresses, own_port, site }
    }

    /// Leads to the same key at the addresses of a fresh invite.
    pub(super) fn redirect(&mut self, env: &Environment, invite: &Invite) -> Result<ReturnPath, Problem> {
        match &mut self.target {
            DialTarget::Known(addresses, key) if *key == invite.key => addresses.clone_from(&invite.addresses),
            _ => return Err(Problem::OtherHost),
        }
        if self.hole_punch.is_none() && invite.reach.is_some() {
            self.hole_punch = Some(HolePunch::open(env, invite.key, None, are_local(&invite.addresses))?);
        }
        if let Some(hole_punch) = &mut self.hole_punch {
            hole_punch.take_invite(invite);
        }
        Ok(self.return_path())
    }

    /// The same invite, or the same relay, for a browser. A site that is only a guess must prove the key first.
    pub(super) async fn web_link(&self, env: &Environment) -> Option<String> {
        let key = self.target.key();
        let guesses = match &self.invite {
            Some(invite) => WebRoute::guess(&Target::Invite(invite.clone())),
            None if self.is_relay => self.web.clone(),
            None => return None,
        };
        let site = match (&self.web, env.network.pages_of(key).next()) {
            (WebRoute::Known(site, _), _) => site.clone(),
            (_, Some(site)) => site,
            _ => timeout(PROBE_TIME, guesses.dial(&env.profile.identity, key, false)).await.ok()?.ok()?.site()?,
        };
        Some(match &self.invite {
            Some(invite) => WebLink::new(site, invite.clone()).to_string(),
            None => site.to_string(),
        })
    }

    fn note_route(&mut self, link: &Link, answer: Answer) {
        self.on_detour = answer != Answer::Welcome && self.detour.is_some_and(|detour| detour.key == link.peer());
        self.note_contact();
        if !self.on_detour {
            self.web.learn(link);
        }
        self.target = match &self.target {
            DialTarget::Target(Target::Invite(invite), _) if self.on_detour || !invite.addresses.is_empty() => {
                DialTarget::Known(invite.addresses.clone(), invite.key)
            }
            DialTarget::Target(..) | DialTarget::Site(_) => DialTarget::Known(vec![link.quic_address()], link.peer()),
            DialTarget::Known(..) | DialTarget::Inside(_) => return,
        };
    }

    fn note_relay(&mut self, link: &Link, event_loop: &mut EventLoop) {
        let Some(relay) = self.untold_relay.take() else { return };
        if let DialTarget::Target(_, key) | DialTarget::Site(key) = &mut self.target {
            *key = Some(link.peer());
        }
        let is_named_by_site = relay.site().is_some();
        event_loop.emit(Event::Relay(RelayAddress { key: Some(link.peer()), ..relay }));
        if !is_named_by_site && let Some(site) = link.site() {
            event_loop.emit(Event::RelayPage(RelayAddress::of_site(&site, Some(link.peer()))));
        }
    }
}

fn are_local(addresses: &[SocketAddr]) -> bool {
    addresses.iter().all(|address| address.ip().is_loopback())
}
