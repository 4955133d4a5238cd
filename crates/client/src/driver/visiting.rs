//! Playing or watching at the dialing end of a link: as a host's guest, or at a relay.

use std::net::SocketAddr;

use visavis_net::{Answer, Denial, Invite, Link, Purpose, Request, RoomCode, Secret, Target, Ticket};
use visavis_table::{PublicKey, Seat, Setup, Starter, Table};

use super::{Errand, Home, Turn, Wiring, dialing::Dialer};
use crate::{Command, Event, Holder, Invitation, Machine, Problem, RecordName, Route, Saved, Session, Spectator, now};

/// What somebody has come to a relay for.
pub(super) enum Mission {
    Errand(Errand),
    Ticket(Ticket),
}

pub(super) struct Visit {
    pub dialer: Dialer,
    /// What to ask for as long as there is no match.
    pub request: Request,
    room_announced: bool,
    home: Home,
}

pub(super) async fn join(target: Target, home: Home, wiring: &mut Wiring) -> Result<(), Problem> {
    let request =
        Request::Join { name: home.profile.name.clone(), secret: target.invite().map(|invite| invite.secret) };
    let dialer = match target.invite().filter(|invite| invite.reach.is_some() || home.network.internet) {
        Some(invite) => Dialer::to_distant(&home, invite)?,
        None => Dialer::to(&home, target),
    };
    Visit::new(dialer, request, home).begin(None, wiring).await
}

/// Without an invite: the host knows the key.
pub(super) async fn join_again(
    host: PublicKey,
    addresses: Vec<SocketAddr>,
    own_port: Option<u16>,
    home: Home,
    wiring: &mut Wiring,
) -> Result<(), Problem> {
    let request = Request::Join { name: home.profile.name.clone(), secret: None };
    Visit::new(Dialer::to_known(&home, addresses, host, own_port)?, request, home).begin(None, wiring).await
}

pub(super) async fn watch(target: Target, home: Home, wiring: &mut Wiring) -> Result<(), Problem> {
    let request =
        Request::Watch { name: home.profile.name.clone(), secret: target.invite().map(|invite| invite.secret) };
    Visit::new(Dialer::to(&home, target), request, home).watch(wiring).await
}

pub(super) async fn at_relay(dialer: Dialer, mission: Mission, home: Home, wiring: &mut Wiring) -> Result<(), Problem> {
    let name = home.profile.name.clone();
    let (request, wanted) = match mission {
        Mission::Errand(Errand::Join(code)) => (Request::Join { name, secret: Some(code.into()) }, None),
        Mission::Errand(Errand::Watch(code)) => (Request::Watch { name, secret: Some(code.into()) }, None),
        Mission::Errand(Errand::Seek(setup)) => {
            // Strangers cannot both have their way.
            let setup = Setup { starter: Starter::Random, ..setup };
            (Request::Seek { name, setup }, Some(setup))
        }
        Mission::Errand(Errand::Host(setup)) => (open_room(&home, setup), Some(setup)),
        Mission::Errand(Errand::Follow(Purpose::Join, secret)) => (Request::Join { name, secret: Some(secret) }, None),
        Mission::Errand(Errand::Follow(Purpose::Watch, room)) | Mission::Ticket(Ticket::Watch { room }) => {
            (Request::Watch { name, secret: Some(room) }, None)
        }
        Mission::Ticket(Ticket::Play { room, seat, setup }) => (Request::Sit { room, seat }, Some(setup)),
    };
    let visit = Visit::new(dialer, request, home);
    if matches!(visit.request, Request::Watch { .. }) {
        visit.watch(wiring).await
    } else {
        visit.begin(wanted, wiring).await
    }
}

pub(super) fn open_room(home: &Home, setup: Setup) -> Request {
    Request::Open { name: home.profile.name.clone(), setup, code: RoomCode::random(), watch: Secret::random() }
}

pub(super) async fn resume(
    seat: Seat,
    saved: Saved,
    route: Option<Route>,
    home: Home,
    wiring: &mut Wiring,
) -> Result<(), Problem> {
    let (addresses, own_port, room) = match route {
        Some(Route::Guest { addresses, own_port }) => (addresses, own_port, None),
        Some(Route::Relay { addresses, room }) => (addresses, None, room),
        _ => (Vec::new(), None, None),
    };
    if addresses.is_empty() {
        wiring.emit(Event::Problem(Problem::NoRoute));
    }
    let (table, name) = (saved.table(), home.profile.name.clone());
    let opened = room.map(|(code, watch)| Request::Open { name, setup: table.terms().setup, code, watch });
    let dialer = Dialer::to_known(&home, addresses, listener(table), own_port)?.resuming();
    let visit = Visit::new(dialer, opened.unwrap_or(come_back(seat, table)), home);
    let session = visit.resume(seat, saved);
    visit.play(session, wiring).await
}

/// Whose key is at the other end of this match's link.
fn listener(table: &Table) -> PublicKey {
    table.terms().timekeeper.unwrap_or(table.terms().players[0].key)
}

fn come_back(seat: Seat, table: &Table) -> Request {
    let (id, previous) = (table.id(), table.terms().series.previous);
    if table.terms().timekeeper.is_some() {
        Request::Return { id, previous, seat }
    } else {
        Request::Resume { id, previous }
    }
}

impl Visit {
    fn new(dialer: Dialer, request: Request, home: Home) -> Self {
        Self { dialer, request, room_announced: false, home }
    }

    /// For a host who waits at a relay too, and tells the player about both routes at once.
    pub(super) fn silent(dialer: Dialer, request: Request, home: Home) -> Self {
        Self { room_announced: true, ..Self::new(dialer, request, home) }
    }

    /// The code of a room that this player has opened, and its secret for spectators.
    pub(super) fn room(&self) -> Option<(RoomCode, Secret)> {
        if let Request::Open { code, watch, .. } = self.request { Some((code, watch)) } else { None }
    }

    fn route(&self, relayed: bool) -> Route {
        let addresses = self.dialer.addresses();
        if relayed {
            Route::Relay { addresses, room: self.room() }
        } else {
            Route::Guest { addresses, own_port: self.dialer.own_port() }
        }
    }

    async fn begin(self, wanted: Option<Setup>, wiring: &mut Wiring) -> Result<(), Problem> {
        let (profile, store, route) = (self.home.profile.clone(), self.home.store(), self.route(false));
        let session = match wanted {
            Some(setup) => Session::host(profile, store, route, rand::random(), setup),
            None => Session::guest(profile, store, route, rand::random()),
        };
        self.play(session, wiring).await
    }

    fn resume(&self, seat: Seat, saved: Saved) -> Session {
        let route = self.route(saved.table().terms().timekeeper.is_some());
        Session::resume(seat, self.home.profile.clone(), self.home.store(), route, rand::random(), saved)
    }

    pub(super) async fn play(mut self, mut session: Session, wiring: &mut Wiring) -> Result<(), Problem> {
        loop {
            if session.table().is_some() {
                self.dialer.settle();
            }
            if session.wants_link() {
                self.dialer.call(|| {
                    session.table().map_or_else(|| self.request.clone(), |table| come_back(session.seat(), table))
                });
            }
            match wiring.turn(&mut session, self.dialer.progress()).await {
                Turn::Left => return Ok(()),
                Turn::Done => session.failure().map_or(Ok(()), Err)?,
                Turn::Command(Command::Redirect(invite)) => match self.dialer.redirect(&self.home, invite) {
                    Ok(()) => session
                        .set_route(self.route(session.table().is_some_and(|table| table.terms().timekeeper.is_some()))),
                    Err(problem) => wiring.emit(Event::Problem(problem)),
                },
                Turn::Command(Command::Password(password)) => self.dialer.give_password(password, wiring),
                Turn::Command(command) => session.handle_command(command, now()),
                Turn::Other(progress) => {
                    if let Some((link, answer)) = self.dialer.conclude(progress, session.table().is_some(), wiring)? {
                        self.take_link(link, answer, &mut session, wiring)?;
                    }
                }
            }
        }
    }

    pub(super) fn take_link(
        &mut self,
        link: Link,
        answer: Answer,
        session: &mut Session,
        wiring: &mut Wiring,
    ) -> Result<(), Problem> {
        let (key, address) = (link.peer(), link.address());
        match answer {
            Answer::AlreadySeated(id) if session.table().is_none() => {
                // Failing this, the seat belongs to another copy of the program that shares our key.
                let saved = self.home.open_own(&RecordName::new(id, Holder::Seat(Seat::One))).ok();
                let taken = if matches!(self.request, Request::Join { secret: None, .. }) {
                    Denial::Full
                } else {
                    Denial::InviteUsed
                };
                *session = self.resume(Seat::One, saved.filter(|saved| listener(saved.table()) == key).ok_or(taken)?);
            }
            Answer::Relayed => {
                if let Some((code, watch)) = self.room().filter(|_| !std::mem::replace(&mut self.room_announced, true))
                {
                    let invite = |purpose, secret| Invite {
                        purpose,
                        key,
                        secret,
                        addresses: vec![address],
                        detour: None,
                        reach: None,
                    };
                    let (join, watch) = (invite(Purpose::Join, code.into()), invite(Purpose::Watch, watch));
                    wiring.emit(Event::Hosting(
                        Invitation { join, watch, address, code: Some(code), listed: false }.into(),
                    ));
                }
                session.set_route(self.route(true));
                session.handle_relay_up(wiring.attach(link, None, true), key, now());
            }
            _ => {
                session.set_route(self.route(false));
                session.handle_link_up(wiring.attach(link, None, true), key, now());
            }
        }
        Ok(())
    }

    async fn watch(mut self, wiring: &mut Wiring) -> Result<(), Problem> {
        let mut spectator = Spectator::new(self.home.profile.clone(), self.home.store(), rand::random());
        loop {
            if let Some(failure) = spectator.failure() {
                return Err(failure.clone());
            } else if spectator.wants_link() {
                self.dialer.call(|| self.request.clone());
            }
            match wiring.turn(&mut spectator, self.dialer.progress()).await {
                Turn::Left => return Ok(()),
                Turn::Done => {}
                Turn::Command(Command::Password(password)) => self.dialer.give_password(password, wiring),
                Turn::Command(command) => spectator.handle_command(command, now()),
                Turn::Other(progress) => {
                    if let Some((link, _)) = self.dialer.conclude(progress, spectator.table().is_some(), wiring)? {
                        spectator.handle_link_up(wiring.attach(link, None, true), now());
                    }
                }
            }
        }
    }
}
