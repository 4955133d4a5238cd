//! Hosting: listening for a guest and, with a relay, waiting there too until a game has begun.

use std::{
    net::{IpAddr, SocketAddr},
    time::Duration,
};

use tokio::time::{Instant, sleep_until};
use visavis_net::{
    Advert, DEFAULT_PORT, Detour, Endpoint, Findings, Invite, Obstacle, Purpose, Reach, RelayAddress, Reply, Secret,
};
use visavis_table::{PublicKey, Seat, Setup};

use super::{
    Bind, Home, Scope, Turn, Wiring,
    call::Progress,
    callback::{Callback, Outcome},
    dialing::Dialer,
    door::{Arrival, Door},
    if_any,
    network::Exploration,
    visiting::{Visit, open_room},
};
use crate::{Command, Event, Invitation, Machine, Problem, Route, Saved, Session, now};

/// Handshakes that may be under way at once.
const MAX_HANDSHAKES: usize = 32;

/// How many of the guest's addresses are remembered.
const GUEST_ADDRESSES: usize = 6;

/// How long the invite is held back for the relay to answer. If it does so later, a better invite follows.
const RELAY_TIME: Duration = Duration::from_secs(3);

enum News {
    Door(Arrival),
    Relay(Progress),
    RelayIsSlow,
    Callback(Outcome),
    Findings,
}

struct Host {
    door: Door,
    key: PublicKey,
    ip: Option<IpAddr>,
    endpoint: Endpoint,
    /// For a guest who is somewhere else.
    exploration: Option<Exploration>,
    callback: Callback,
    /// Where the guest was last.
    guest: Vec<SocketAddr>,
    advert: Option<Advert>,
    relay: Option<Visit>,
    /// The relay's address and key, once it has a room.
    room: Option<(SocketAddr, PublicKey)>,
    invitation_told: Option<Invitation>,
}

pub(super) async fn host(
    setup: Setup,
    scope: Scope,
    relay: Option<RelayAddress>,
    home: Home,
    wiring: &mut Wiring,
) -> Result<(), Problem> {
    setup.check()?;
    if setup.variant.is_solo() || setup.rated {
        return Err(Problem::Unavailable);
    }
    let mut host = Host::listen(None, &home, wiring)?;
    host.relay =
        relay.map(|relay| Visit::silent(Dialer::to_relay(&home, relay), open_room(&home, setup), home.clone()));
    match scope {
        Scope::Nearby => host.advert = Advert::new(&host.endpoint, &home.profile.name, setup.variant.kind()),
        Scope::Internet => host.exploration = Some(Exploration::start(&host.endpoint, &home.network, wiring)),
        Scope::Unlisted => {}
    }
    host.begin(setup, home, wiring).await
}

pub(super) async fn host_again(
    setup: Setup,
    friend: PublicKey,
    route: Route,
    home: Home,
    wiring: &mut Wiring,
) -> Result<(), Problem> {
    let mut host = Host::listen(Some((route, friend)), &home, wiring)?;
    // The last game's links must not open this one.
    (host.door.join, host.door.watch, host.door.friend) = (Secret::random(), Secret::random(), Some(friend));
    host.begin(setup, home, wiring).await
}

pub(super) async fn resume(saved: Saved, route: Option<Route>, home: Home, wiring: &mut Wiring) -> Result<(), Problem> {
    let host = Host::listen(route.map(|route| (route, saved.table().terms().players[1].key)), &home, wiring)?;
    let session = Session::resume(Seat::Zero, home.profile.clone(), home.store(), host.route(), rand::random(), saved);
    host.serve(session, wiring).await
}

impl Host {
    /// Listens where the player says, or else as it did for this guest before.
    fn listen(before: Option<(Route, PublicKey)>, home: &Home, wiring: &mut Wiring) -> Result<Self, Problem> {
        let (bind, identity) = (home.network.bind, &home.profile.identity);
        let (ip, port, join, watch, guest, distant) = match before {
            Some((Route::Host { ip, port, join, watch, internet, guest }, key)) => {
                (bind.ip.or(ip), port, join, watch, guest, (internet || home.network.internet).then_some(key))
            }
            _ => (bind.ip, DEFAULT_PORT, Secret::random(), Secret::random(), Vec::new(), None),
        };
        let endpoint = Bind { ip, ..bind }.listen(identity, port)?;
        let mut callback = Callback::new(endpoint.clone());
        distant.into_iter().for_each(|key| callback.aim(key, guest.clone(), None));
        Ok(Self {
            key: identity.public(),
            ip,
            exploration: distant.map(|_| Exploration::start(&endpoint, &home.network, wiring)),
            callback,
            guest,
            door: Door::new(join, watch, endpoint.clone().callers(MAX_HANDSHAKES)),
            endpoint,
            advert: None,
            relay: None,
            room: None,
            invitation_told: None,
        })
    }

    fn route(&self) -> Route {
        let (Door { join, watch, .. }, internet) = (&self.door, self.exploration.is_some());
        Route::Host {
            ip: self.ip,
            port: self.endpoint.port(),
            join: *join,
            watch: *watch,
            internet,
            guest: self.guest.clone(),
        }
    }

    async fn begin(self, setup: Setup, home: Home, wiring: &mut Wiring) -> Result<(), Problem> {
        let session = Session::host(home.profile.clone(), home.store(), self.route(), rand::random(), setup);
        self.serve(session, wiring).await
    }

    async fn serve(mut self, mut session: Session, wiring: &mut Wiring) -> Result<(), Problem> {
        let (deadline, mut waits_for_relay) = (Instant::now() + RELAY_TIME, true);
        loop {
            // The game stays on the route where it has begun, and the other closes.
            match session
                .table()
                .map(|table| table.terms().timekeeper)
                .zip(self.relay.take_if(|_| session.table().is_some()))
            {
                Some((Some(_), visit)) => return self.move_to_relay(visit, session, wiring).await,
                Some((None, _)) => self.room = None,
                None => {}
            }
            self.advert.take_if(|_| session.table().is_some());
            waits_for_relay &= self.relay.is_some() && self.room.is_none();
            if !waits_for_relay {
                self.tell_invitation(session.table().is_none(), wiring);
            }
            let is_missed = !session.is_linked() && (session.table().is_none() || session.wants_link());
            self.callback.set_calling(is_missed && !self.door.has_knock());
            if let Some(visit) = self.relay.as_mut().filter(|_| session.wants_link()) {
                visit.dialer.call(|| visit.request.clone());
            }
            let news = async {
                tokio::select! {
                    arrival = self.door.next() => News::Door(arrival),
                    progress = if_any(self.relay.as_mut().map(|visit| visit.dialer.progress())) => News::Relay(progress),
                    () = sleep_until(deadline), if waits_for_relay => News::RelayIsSlow,
                    outcome = self.callback.next() => News::Callback(outcome),
                    () = if_any(self.exploration.as_mut().map(Exploration::changed)) => News::Findings,
                }
            };
            match wiring.turn(&mut session, news).await {
                Turn::Left => return Ok(()),
                Turn::Command(Command::Admit(admit)) if self.door.has_knock() => self.door.admit(admit),
                Turn::Command(Command::Password(password)) => {
                    self.relay.iter_mut().for_each(|visit| visit.dialer.give_password(password.clone(), wiring));
                }
                Turn::Command(Command::CallBack(reply)) => self.take_reply(reply, &session, wiring),
                Turn::Command(command) => session.handle_command(command, now()),
                Turn::Other(News::Door(arrival)) => self.receive(arrival, &mut session, wiring)?,
                Turn::Other(News::Callback(Outcome::Answered(caller))) => {
                    self.receive(Arrival::Caller(Some(Ok(*caller))), &mut session, wiring)?;
                }
                Turn::Other(News::Callback(Outcome::Stuck(obstacle))) => wiring.emit(Event::Stuck(obstacle)),
                Turn::Other(News::Relay(progress)) => {
                    if let Err(problem) = self.hear_relay(progress, &mut session, wiring) {
                        (self.relay, self.room) = (None, None);
                        wiring.emit(Event::Problem(problem));
                    }
                }
                Turn::Other(News::RelayIsSlow) => waits_for_relay = false,
                Turn::Other(News::Findings) | Turn::Done => {}
            }
        }
    }

    fn receive(&mut self, arrival: Arrival, session: &mut Session, wiring: &mut Wiring) -> Result<(), Problem> {
        self.door.receive(arrival, session, wiring)?;
        if let Some((key, seen)) = self.door.newcomer.take() {
            // A reply's other addresses may work when this one has stopped working.
            let known = self.callback.guest.take().filter(|(known, _)| *known == key).map(|(_, addresses)| addresses);
            let others = known.iter().flatten().filter(|address| **address != seen);
            self.guest = [&seen].into_iter().chain(others).take(GUEST_ADDRESSES).copied().collect();
            if known.is_some() || self.exploration.is_some() {
                self.callback.aim(key, self.guest.clone(), None);
            }
            session.set_route(self.route());
        }
        Ok(())
    }

    fn take_reply(&mut self, reply: Reply, session: &Session, wiring: &mut Wiring) {
        let is_guest = session.table().is_none_or(|table| table.terms().players[1].key == reply.key);
        if !is_guest || !reply.is_for(self.key) {
            return wiring.emit(Event::Problem(Problem::OtherReply));
        }
        let own = self.exploration.as_ref().and_then(Exploration::findings).map_or(Reach::Unknown, |own| own.reach);
        // A guest who has got through meanwhile needs nothing more.
        if !session.is_linked() {
            self.callback.aim(reply.key, reply.addresses, Some(Obstacle::between(own, reply.reach)));
            wiring.emit(Event::CallingBack);
        }
    }

    fn hear_relay(&mut self, progress: Progress, session: &mut Session, wiring: &mut Wiring) -> Result<(), Problem> {
        if let Some(visit) = &mut self.relay
            && let Some((link, answer)) = visit.dialer.conclude(progress, false, wiring)?
            && session.wants_link()
        {
            self.room = Some((link.address(), link.peer()));
            visit.take_link(link, answer, session, wiring)?;
        }
        Ok(())
    }

    async fn move_to_relay(self, visit: Visit, mut session: Session, wiring: &mut Wiring) -> Result<(), Problem> {
        session.dismiss_watchers();
        self.door.has_knock().then(|| wiring.emit(Event::Knock(None)));
        drop(self);
        visit.play(session, wiring).await
    }

    fn tell_invitation(&mut self, is_waiting: bool, wiring: &mut Wiring) {
        let (addresses, reach) = match (self.exploration.as_ref().map(Exploration::findings), &self.invitation_told) {
            (Some(Some(Findings { addresses, reach })), _) => (addresses, Some(reach)),
            (Some(None), _) => return,
            (None, Some(told)) => (told.join.addresses.clone(), None),
            (None, None) => (self.endpoint.addresses(), None),
        };
        let room = self.room.zip(self.relay.as_ref().and_then(Visit::room));
        let invite = |purpose, secret| {
            let detour = room.map(|((address, key), (code, watch))| Detour {
                key,
                address,
                secret: if purpose == Purpose::Join { code.into() } else { watch },
            });
            Invite { purpose, key: self.key, secret, addresses: addresses.clone(), detour, reach }
        };
        let invitation = Invitation {
            join: invite(Purpose::Join, self.door.join),
            watch: invite(Purpose::Watch, self.door.watch),
            address: addresses[0],
            listed: self.advert.is_some(),
            code: room.map(|(_, (code, _))| code),
        };
        // A link that has only lost its relay is no news, and nor is any once the game is under way.
        let is_better = |told: &Invitation| told.join.addresses != addresses || (room.is_some() && *told != invitation);
        let is_news = self.invitation_told.as_ref().is_none_or(|told| is_waiting && is_better(told));
        if is_news {
            self.invitation_told = Some(invitation.clone());
            wiring.emit(Event::Hosting(invitation.into()));
        }
    }
}
