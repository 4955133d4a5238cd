//! Hosting: listening for a guest and, with a relay, waiting there too until a game has begun.

use std::{
    net::{IpAddr, SocketAddr},
    time::Duration,
};

use tokio::time::{Instant, sleep_until};
use visavis_net::{Advert, Endpoint, WebServer};
use visavis_protocol::{Carrier, DEFAULT_PORT, Obstacle, Reach, RelayAddress, Reply, Secret, Site};
use visavis_session::{Admission, Command, Event, Invitation, OpenedRoom, Problem, Route, Saved, SavedLine, Session};
use visavis_table::{PublicKey, Seat, Setup};

use super::{
    Bind, Dialing, Directions, Environment, EventLoop, Scope, Turn,
    callback::{Callback, Outcome},
    host_page::{self, HostPage},
    if_any,
    invitation::{self, HostAddresses},
    listener::{Arrival, Listener, Newcomer},
    network::Exploration,
};
use crate::now;

/// Handshakes that may be under way at once.
const MAX_HANDSHAKES: usize = 32;

/// How many of the guest's addresses are remembered.
const GUEST_ADDRESSES: usize = 6;

/// How long the invite is held back for the relay to answer. If it does so later, a better invite follows.
const RELAY_TIME: Duration = Duration::from_secs(3);

enum Input {
    Listener(Box<Arrival>),
    RelayIsSlow,
    Callback(Outcome),
    Findings,
}

struct HostDriver {
    listener: Listener,
    key: PublicKey,
    ip: Option<IpAddr>,
    endpoint: Endpoint,
    /// For a guest who is somewhere else.
    exploration: Option<Exploration>,
    callback: Callback,
    /// Where the guest was last.
    guest: Vec<SocketAddr>,
    /// Whether they came through the page.
    has_web_guest: bool,
    page: Option<HostPage>,
    /// Kept for the next run even if the page cannot be served in this one.
    public_url: Option<Site>,
    advert: Option<Advert>,
    /// Until when the invite is held back for the relay.
    relay_awaited: Option<Instant>,
    invitation_told: Option<Invitation>,
}

pub(super) async fn host(
    setup: Setup,
    scope: Scope,
    relay: Option<RelayAddress>,
    env: Environment,
    event_loop: &mut EventLoop,
) -> Result<(), Problem> {
    check(setup)?;
    let mut host = HostDriver::listen(None, &env, event_loop)?;
    match scope {
        Scope::Nearby => host.advert = Advert::of_game(&host.endpoint, &env.profile.name, setup.variant.kind()),
        Scope::Internet => host.explore(&env, event_loop),
        Scope::Unlisted => {}
    }
    let relay = relay.map(|relay| Directions::to_relay(&env, relay));
    host.begin(setup, relay, env, event_loop).await
}

/// Nobody can knock on a line, so it is never listed.
pub(super) async fn host_line(
    line: SavedLine,
    scope: Scope,
    env: Environment,
    event_loop: &mut EventLoop,
) -> Result<(), Problem> {
    let setup = line.queue.setup;
    check(setup)?;
    let mut link = None;
    if let Route::Host { port, join, watch, .. } | Route::WebHost { port, join, watch, .. } =
        line.route.clone().without_proxy().0
    {
        link = Some((Route::Host { ip: None, port, join, watch, internet: false, guest: Vec::new() }, None));
    }
    let mut host = HostDriver::listen(link, &env, event_loop)?;
    if scope == Scope::Internet {
        host.explore(&env, event_loop);
    }
    let mut session = Session::host(env.profile.clone(), env.store(), host.route(), rand::random(), setup);
    session.open_queue(line, now());
    host.serve(session, None, env, event_loop).await
}

fn check(setup: Setup) -> Result<(), Problem> {
    setup.check()?;
    if setup.variant.is_solo() || setup.rated { Err(Problem::Unavailable) } else { Ok(()) }
}

pub(super) async fn host_again(
    setup: Setup,
    friend: PublicKey,
    route: Route,
    env: Environment,
    event_loop: &mut EventLoop,
) -> Result<(), Problem> {
    let mut host = HostDriver::listen(Some((route, Some(friend))), &env, event_loop)?;
    // The last game's links must not open this one.
    host.listener.admission = Admission::new(Secret::random(), Secret::random());
    host.listener.admission.friend = Some(friend);
    host.begin(setup, None, env, event_loop).await
}

pub(super) async fn resume(
    saved: Saved,
    route: Option<Route>,
    line: Option<SavedLine>,
    env: Environment,
    event_loop: &mut EventLoop,
) -> Result<(), Problem> {
    let guest = saved.table().terms().players[1].key;
    let host = HostDriver::listen(route.map(|route| (route, Some(guest))), &env, event_loop)?;
    let mut session =
        Session::resume(Seat::Zero, env.profile.clone(), env.store(), host.route(), rand::random(), saved);
    if let Some(line) = line {
        session.open_queue(line, now());
    }
    host.serve(session, None, env, event_loop).await
}

impl HostDriver {
    /// Listens where the player says, or else as it did before, for this guest or for a line.
    fn listen(
        before: Option<(Route, Option<PublicKey>)>,
        env: &Environment,
        event_loop: &mut EventLoop,
    ) -> Result<Self, Problem> {
        let identity = &env.profile.identity;
        let mut bind = env.network.bind;
        let mut usual_port = DEFAULT_PORT;
        let mut admission = Admission::new(Secret::random(), Secret::random());
        let mut guest_addresses = Vec::new();
        let mut distant_guest = None;
        let mut has_web_guest = false;
        let mut public_url = env.network.public_url.clone();
        if let Some((route, key)) = before {
            let (route, site) = route.without_proxy();
            public_url = public_url.or(site);
            has_web_guest = matches!(route, Route::WebHost { .. });
            if let Route::Host { guest, .. } = &route {
                guest_addresses.clone_from(guest);
            }
            if let Route::Host { ip, port, join, watch, internet, .. }
            | Route::WebHost { ip, port, join, watch, internet } = route
            {
                bind = Bind { ip: bind.ip.or(ip), ..bind };
                usual_port = port;
                admission = Admission::new(join, watch);
                distant_guest = if internet || env.network.internet { key } else { None };
            }
        }
        if has_web_guest {
            event_loop.emit(Event::Carrier(Carrier::WebSocket));
        }
        if public_url.is_some() {
            // The proxy would not follow to another port.
            bind.port.get_or_insert(usual_port);
        }
        let (endpoint, server) = match env.network.page {
            Some(files) if env.network.serves_page || has_web_guest || public_url.is_some() => {
                let (endpoint, mut server) = host_page::listen_on_both(bind, identity, usual_port, files)?;
                if let Some(site) = &public_url {
                    server = server.map(|server| server.for_proxied_host(site.clone()));
                }
                (endpoint, server.map_err(|error| event_loop.emit(Event::Problem(error.into()))).ok())
            }
            _ => (bind.listen(identity, usual_port)?, None),
        };
        let mut host = Self {
            key: identity.public(),
            ip: bind.ip,
            exploration: None,
            callback: Callback::new(endpoint.clone()),
            guest: guest_addresses,
            has_web_guest,
            page: server.is_some().then(|| HostPage::new(&endpoint, public_url.clone())),
            public_url,
            listener: Listener::new(
                admission,
                endpoint.clone().callers(MAX_HANDSHAKES),
                server.map(WebServer::callers),
            ),
            endpoint,
            advert: None,
            relay_awaited: None,
            invitation_told: None,
        };
        if let Some(key) = distant_guest {
            if !has_web_guest {
                host.callback.aim(key, host.guest.clone(), None);
            }
            host.explore(env, event_loop);
        }
        Ok(host)
    }

    fn explore(&mut self, env: &Environment, event_loop: &mut EventLoop) {
        self.exploration = Some(Exploration::start(&self.endpoint, &env.network, event_loop));
        if let Some(page) = &mut self.page
            && !page.is_proxied()
        {
            page.ask_router(&self.endpoint, event_loop);
        }
    }

    fn route(&self) -> Route {
        let Admission { join, watch, .. } = self.listener.admission;
        let ip = self.ip;
        let port = self.endpoint.port();
        let internet = self.exploration.is_some();
        if let Some(site) = self.public_url.clone() {
            let guest = if self.has_web_guest { None } else { Some(self.guest.clone()) };
            Route::ProxiedHost { site, ip, port, join, watch, internet, guest }
        } else if self.has_web_guest {
            Route::WebHost { ip, port, join, watch, internet }
        } else {
            Route::Host { ip, port, join, watch, internet, guest: self.guest.clone() }
        }
    }

    async fn begin(
        self,
        setup: Setup,
        relay: Option<Directions>,
        env: Environment,
        event_loop: &mut EventLoop,
    ) -> Result<(), Problem> {
        let session = Session::host(env.profile.clone(), env.store(), self.route(), rand::random(), setup);
        self.serve(session, relay, env, event_loop).await
    }

    /// With a relay, the host waits there too. The game stays on the route where it has begun, and the other closes.
    async fn serve(
        mut self,
        session: Session,
        relay: Option<Directions>,
        env: Environment,
        event_loop: &mut EventLoop,
    ) -> Result<(), Problem> {
        let opens_room = relay.is_some();
        let mut dialing = Dialing::new(relay, env);
        dialing.dialer.listen(session, opens_room, now());
        self.relay_awaited = Some(Instant::now() + RELAY_TIME);
        while let Some(session) = dialing.dialer.session() {
            match session.table() {
                Some(table) if table.terms().timekeeper.is_some() => break,
                Some(_) => self.advert = None,
                None => {}
            }
            if !dialing.dialer.awaits_room() || session.table().is_some() {
                self.relay_awaited = None;
            }
            if self.relay_awaited.is_none() {
                self.tell_invitation(session, dialing.dialer.room(), event_loop);
            }
            let misses_guest = !session.is_linked() && (session.table().is_none() || session.wants_link());
            self.callback.set_calling(misses_guest && !self.listener.has_knock());
            match dialing.turn(event_loop, self.next_input()).await {
                Turn::Command(Command::Admit(admit)) if self.listener.has_knock() => self.listener.admit(admit),
                Turn::Command(Command::CallBack(reply)) => {
                    dialing.dialer.with_session(now(), |session| self.take_reply(reply, session, event_loop));
                }
                Turn::Command(command) => dialing.dialer.handle_command(command, now()),
                Turn::Other(input) => {
                    dialing.dialer.with_session(now(), |session| self.take(input, session, event_loop)).transpose()?;
                }
                Turn::Done => {}
            }
        }
        let has_moved_to_relay = dialing.dialer.with_session(now(), Session::dismiss_spectators).is_some();
        if has_moved_to_relay && self.listener.has_knock() {
            event_loop.emit(Event::Knock(None));
        }
        drop(self);
        dialing.finish(event_loop).await
    }

    /// Cancel-safe.
    async fn next_input(&mut self) -> Input {
        tokio::select! {
            arrival = self.listener.next() => Input::Listener(Box::new(arrival)),
            () = if_any(self.relay_awaited.map(sleep_until)) => Input::RelayIsSlow,
            outcome = self.callback.next() => Input::Callback(outcome),
            () = if_any(self.exploration.as_mut().map(Exploration::changed)) => Input::Findings,
            () = if_any(self.page.as_mut().map(HostPage::changed)) => Input::Findings,
        }
    }

    fn take(&mut self, input: Input, session: &mut Session, event_loop: &mut EventLoop) -> Result<(), Problem> {
        match input {
            Input::Listener(arrival) => self.receive(*arrival, session, event_loop)?,
            Input::Callback(Outcome::Answered(caller)) => {
                self.receive(Arrival::Caller(Some(Ok(*caller))), session, event_loop)?;
            }
            Input::Callback(Outcome::Stuck(obstacle)) => event_loop.emit(Event::Stuck(obstacle)),
            Input::Callback(Outcome::Failed(error)) => event_loop.emit(Event::Problem(error.into())),
            Input::RelayIsSlow => self.relay_awaited = None,
            Input::Findings => {}
        }
        Ok(())
    }

    fn receive(&mut self, arrival: Arrival, session: &mut Session, event_loop: &mut EventLoop) -> Result<(), Problem> {
        self.listener.receive(arrival, session, event_loop)?;
        if let Some(Newcomer { key, address, carrier }) = self.listener.newcomer.take() {
            self.has_web_guest = carrier == Some(Carrier::WebSocket);
            if !self.has_web_guest {
                self.remember_guest(key, address);
            }
            session.set_route(self.route());
        }
        Ok(())
    }

    fn remember_guest(&mut self, key: PublicKey, seen: SocketAddr) {
        // A reply's other addresses may work when this one has stopped working.
        let known = self.callback.guest.take().filter(|(known, _)| *known == key).map(|(_, addresses)| addresses);
        let others = known.iter().flatten().filter(|address| **address != seen);
        self.guest = [&seen].into_iter().chain(others).take(GUEST_ADDRESSES).copied().collect();
        if known.is_some() || self.exploration.is_some() {
            self.callback.aim(key, self.guest.clone(), None);
        }
    }

    fn take_reply(&mut self, reply: Reply, session: &Session, event_loop: &mut EventLoop) {
        let is_guest = session.table().is_none_or(|table| table.terms().players[1].key == reply.key);
        if !is_guest || !reply.is_for(self.key) {
            return event_loop.emit(Event::Problem(Problem::OtherReply));
        }
        let own = self.exploration.as_ref().and_then(Exploration::findings).map_or(Reach::Unknown, |own| own.reach);
        // A guest who has got through meanwhile needs nothing more.
        if !session.is_linked() {
            self.callback.aim(reply.key, reply.addresses, Some(Obstacle::between(own, reply.reach)));
            event_loop.emit(Event::CallingBack);
        }
    }

    fn tell_invitation(&mut self, session: &Session, room: Option<&OpenedRoom>, event_loop: &mut EventLoop) {
        if self.page.as_ref().is_some_and(HostPage::awaits_router) {
            return;
        }
        let addresses = match (self.exploration.as_ref().map(Exploration::findings), &self.invitation_told) {
            (Some(Some(findings)), _) => HostAddresses::Far(findings),
            (Some(None), _) => return,
            (None, Some(told)) => HostAddresses::Near(told.join.addresses.clone()),
            (None, None) => HostAddresses::Near(self.endpoint.addresses()),
        };
        let mut invitation =
            invitation::direct(self.key, &self.listener.admission, addresses, room, self.page.as_ref());
        invitation.listed = self.advert.is_some();
        invitation.introduce(session);
        let is_waiting = session.table().is_none();
        if self.invitation_told.as_ref().is_none_or(|told| is_waiting && invitation::is_better(&invitation, told)) {
            self.invitation_told = Some(invitation.clone());
            event_loop.emit(Event::Hosting(invitation.into()));
        }
    }
}
