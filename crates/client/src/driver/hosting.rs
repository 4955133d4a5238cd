//! Hosting: listening for a guest and, with a relay, waiting there too until a game has begun.

use std::{net::SocketAddr, time::Duration};

use tokio::time::{Instant, sleep_until};
use visavis_net::{DEFAULT_PORT, Detour, Endpoint, Invite, NetError, Purpose, RelayAddress, Secret};
use visavis_table::{PublicKey, Seat, Setup};

use super::{
    Bind, Home, Turn, Wiring,
    call::Progress,
    dialing::Dialer,
    door::{Arrival, Door},
    visiting::{Visit, open_room},
};
use crate::{Command, Event, Invitation, Machine, Problem, Route, Saved, Session, now};

/// Handshakes that may be under way at once.
const MAX_HANDSHAKES: usize = 32;

/// How long the invite is held back for the relay to answer. If it does so later, a better invite follows.
const RELAY_TIME: Duration = Duration::from_secs(3);

enum News {
    Door(Arrival),
    Relay(Progress),
    RelayIsSlow,
}

struct Host {
    door: Door,
    key: PublicKey,
    addresses: Vec<SocketAddr>,
    route: Route,
    relay: Option<Visit>,
    /// The relay's address and key, once it has a room.
    room: Option<(SocketAddr, PublicKey)>,
    invitation_told: Option<Invitation>,
}

pub(super) async fn host(
    setup: Setup,
    bind: Bind,
    relay: Option<RelayAddress>,
    home: Home,
    wiring: &mut Wiring,
) -> Result<(), Problem> {
    setup.check()?;
    if setup.variant.is_solo() || setup.rated {
        return Err(Problem::Unavailable);
    }
    let relay = relay.map(|relay| Visit::silent(Dialer::to_relay(&home, relay), open_room(&home, setup), home.clone()));
    let host = Host { relay, ..Host::listen(bind, None, &home)? };
    let session = Session::host(home.profile.clone(), home.store(), host.route.clone(), rand::random(), setup);
    host.serve(session, wiring).await
}

pub(super) async fn resume(
    saved: Saved,
    route: Option<Route>,
    bind: Bind,
    home: Home,
    wiring: &mut Wiring,
) -> Result<(), Problem> {
    let host = Host::listen(bind, route, &home)?;
    let session =
        Session::resume(Seat::Zero, home.profile.clone(), home.store(), host.route.clone(), rand::random(), saved);
    host.serve(session, wiring).await
}

impl Host {
    /// Listens where `bind` says, or else where this match was hosted before.
    fn listen(bind: Bind, before: Option<Route>, home: &Home) -> Result<Self, Problem> {
        let (ip, port, join, watch) = match before {
            Some(Route::Host { ip, port, join, watch }) => (bind.ip.or(ip), port, join, watch),
            _ => (bind.ip, DEFAULT_PORT, Secret::random(), Secret::random()),
        };
        let identity = &home.profile.identity;
        let endpoint = match Endpoint::listen(identity, ip, bind.port.unwrap_or(port)) {
            Err(NetError::PortInUse(_)) if bind.port.is_none() => Endpoint::listen(identity, ip, 0),
            listening => listening,
        }?;
        Ok(Self {
            key: identity.public(),
            addresses: endpoint.addresses(),
            route: Route::Host { ip, port: endpoint.port(), join, watch },
            door: Door::new(join, watch, endpoint.callers(MAX_HANDSHAKES)),
            relay: None,
            room: None,
            invitation_told: None,
        })
    }

    async fn serve(mut self, mut session: Session, wiring: &mut Wiring) -> Result<(), Problem> {
        let deadline = Instant::now() + RELAY_TIME;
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
            if self.relay.is_none() || self.room.is_some() {
                self.tell_invitation(wiring);
            }
            if let Some(visit) = self.relay.as_mut().filter(|_| session.wants_link()) {
                visit.dialer.call(|| visit.request.clone());
            }
            let relay = async {
                match &mut self.relay {
                    Some(visit) => visit.dialer.progress().await,
                    None => std::future::pending().await,
                }
            };
            let news = async {
                tokio::select! {
                    arrival = self.door.next() => News::Door(arrival),
                    progress = relay => News::Relay(progress),
                    () = sleep_until(deadline), if self.invitation_told.is_none() => News::RelayIsSlow,
                }
            };
            match wiring.turn(&mut session, news).await {
                Turn::Left => return Ok(()),
                Turn::Command(Command::Admit(admit)) if self.door.has_knock() => self.door.admit(admit),
                Turn::Command(Command::Password(password)) => {
                    self.relay.iter_mut().for_each(|visit| visit.dialer.give_password(password.clone(), wiring));
                }
                Turn::Command(command) => session.handle_command(command, now()),
                Turn::Other(News::Door(arrival)) => {
                    let was_linked = session.is_linked();
                    self.door.receive(arrival, &mut session, wiring)?;
                    if session.is_linked() && !was_linked && session.table().is_none() {
                        session.set_route(self.route.clone());
                    }
                }
                Turn::Other(News::Relay(progress)) => {
                    if let Err(problem) = self.hear_relay(progress, &mut session, wiring) {
                        (self.relay, self.room) = (None, None);
                        wiring.emit(Event::Problem(problem));
                    }
                }
                Turn::Other(News::RelayIsSlow) => self.tell_invitation(wiring),
                Turn::Done => {}
            }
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

    fn tell_invitation(&mut self, wiring: &mut Wiring) {
        let room = self.room.zip(self.relay.as_ref().and_then(Visit::room));
        let invite = |purpose, secret| {
            let detour = room.map(|((address, key), (code, watch))| Detour {
                key,
                address,
                secret: if purpose == Purpose::Join { code.into() } else { watch },
            });
            Invite { purpose, key: self.key, secret, addresses: self.addresses.clone(), detour }
        };
        let invitation = Invitation {
            join: invite(Purpose::Join, self.door.join),
            watch: invite(Purpose::Watch, self.door.watch),
            address: self.addresses[0],
            code: room.map(|(_, (code, _))| code),
        };
        // Once the game is under way, a poorer link is no news.
        let is_news = self.invitation_told.as_ref().is_none_or(|told| *told != invitation && room.is_some());
        if is_news {
            self.invitation_told = Some(invitation.clone());
            wiring.emit(Event::Hosting(invitation.into()));
        }
    }
}
