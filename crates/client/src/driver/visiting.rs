//! Playing or watching at the dialing end of a link: as a host's guest, or at a relay.

use visavis_net::{Answer, Denial, Invite, Link, NetError, Purpose, RelayAddress, Request, RoomCode, Secret, Target};
use visavis_table::{PublicKey, Seat, Setup, Starter, Table};

use super::{Errand, Turn, Wiring, dialing::Dialer, open_own};
use crate::{
    Command, Event, Folder, Holder, Invitation, Machine, Problem, Profile, RecordName, Route, Saved, Session,
    Spectator, now,
};

struct Visit {
    dialer: Dialer,
    /// What to ask for as long as there is no match.
    request: Request,
    /// The code of a room that this player has opened, and its secret for spectators.
    room: Option<(RoomCode, Secret)>,
    room_announced: bool,
    profile: Profile,
    folder: Folder,
}

pub(super) async fn join(target: Target, profile: Profile, folder: Folder, wiring: &mut Wiring) -> Result<(), Problem> {
    let request = Request::Join { name: profile.name.clone(), secret: target.invite().map(|invite| invite.secret) };
    Visit::new(Dialer::to(&profile, target), request, profile, folder).begin(None, wiring).await
}

pub(super) async fn watch(
    target: Target,
    profile: Profile,
    folder: Folder,
    wiring: &mut Wiring,
) -> Result<(), Problem> {
    let request = Request::Watch { name: profile.name.clone(), secret: target.invite().map(|invite| invite.secret) };
    Visit::new(Dialer::to(&profile, target), request, profile, folder).watch(wiring).await
}

pub(super) async fn at_relay(
    relay: RelayAddress,
    errand: Errand,
    profile: Profile,
    folder: Folder,
    wiring: &mut Wiring,
) -> Result<(), Problem> {
    let (name, room) = (profile.name.clone(), (RoomCode::random(), Secret::random()));
    let visit = |request| Visit::new(Dialer::to_relay(&profile, relay), request, profile.clone(), folder);
    match errand {
        Errand::Join(code) => visit(Request::Join { name, secret: Some(code.into()) }).begin(None, wiring).await,
        Errand::Watch(code) => visit(Request::Watch { name, secret: Some(code.into()) }).watch(wiring).await,
        Errand::Seek(setup) => {
            // Strangers cannot both have their way.
            let setup = Setup { starter: Starter::Random, ..setup };
            visit(Request::Seek(setup)).begin(Some(setup), wiring).await
        }
        Errand::Host(setup) => {
            let request = Request::Open { setup, code: room.0, watch: room.1 };
            Visit { room: Some(room), ..visit(request) }.begin(Some(setup), wiring).await
        }
    }
}

pub(super) async fn resume(
    seat: Seat,
    saved: Saved,
    route: Option<Route>,
    profile: Profile,
    folder: Folder,
    wiring: &mut Wiring,
) -> Result<(), Problem> {
    let (addresses, room) = match route {
        Some(Route::Guest { addresses }) => (addresses, None),
        Some(Route::Relay { addresses, room }) => (addresses, room),
        _ => (Vec::new(), None),
    };
    if addresses.is_empty() {
        wiring.emit(Event::Problem(Problem::NoRoute));
    }
    let (dialer, request) =
        (Dialer::again(&profile, addresses, listener(saved.table())), come_back(seat, saved.table()));
    let visit = Visit { room, ..Visit::new(dialer, request, profile, folder) };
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
    fn new(dialer: Dialer, request: Request, profile: Profile, folder: Folder) -> Self {
        Self { dialer, request, room: None, room_announced: false, profile, folder }
    }

    fn route(&self, relayed: bool) -> Route {
        let addresses = self.dialer.addresses();
        if relayed { Route::Relay { addresses, room: self.room } } else { Route::Guest { addresses } }
    }

    async fn begin(self, wanted: Option<Setup>, wiring: &mut Wiring) -> Result<(), Problem> {
        let (profile, store, route) = (self.profile.clone(), Box::new(self.folder.clone()), self.route(false));
        let session = match wanted {
            Some(setup) => Session::host(profile, store, route, rand::random(), setup),
            None => Session::guest(profile, store, route, rand::random()),
        };
        self.play(session, wiring).await
    }

    fn resume(&self, seat: Seat, saved: Saved) -> Session {
        let route = self.route(saved.table().terms().timekeeper.is_some());
        Session::resume(seat, self.profile.clone(), Box::new(self.folder.clone()), route, rand::random(), saved)
    }

    async fn play(mut self, mut session: Session, wiring: &mut Wiring) -> Result<(), Problem> {
        loop {
            if session.wants_link() {
                self.dialer.call(|| {
                    session.table().map_or_else(|| self.request.clone(), |table| come_back(session.seat(), table))
                });
            }
            match wiring.turn(&mut session, self.dialer.progress()).await {
                Turn::Left => return Ok(()),
                Turn::Done if session.table().is_none() && session.is_disputed() => return Err(NetError::Lost.into()),
                Turn::Done => {}
                Turn::Command(Command::Redirect(invite)) => match self.dialer.redirect(invite) {
                    Ok(()) => session
                        .set_route(self.route(session.table().is_some_and(|table| table.terms().timekeeper.is_some()))),
                    Err(problem) => wiring.emit(Event::Problem(problem)),
                },
                Turn::Command(command) => session.handle_command(command, now()),
                Turn::Other(progress) => {
                    if let Some((link, answer)) = self.dialer.conclude(progress, session.table().is_some(), wiring)? {
                        self.take_link(link, answer, &mut session, wiring)?;
                    }
                }
            }
        }
    }

    fn take_link(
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
                let saved = open_own(&self.folder, &RecordName::new(id, Holder::Seat(Seat::One)), &self.profile).ok();
                let taken = if matches!(self.request, Request::Join { secret: None, .. }) {
                    Denial::Full
                } else {
                    Denial::InviteUsed
                };
                *session = self.resume(Seat::One, saved.filter(|saved| listener(saved.table()) == key).ok_or(taken)?);
            }
            Answer::Relayed => {
                if let Some((code, watch)) = self.room.filter(|_| !std::mem::replace(&mut self.room_announced, true)) {
                    let invite = |purpose, secret| Invite { purpose, key, secret, addresses: vec![address] };
                    let (join, watch) = (invite(Purpose::Join, code.into()), invite(Purpose::Watch, watch));
                    wiring.emit(Event::Hosting(Invitation { join, watch, address, code: Some(code) }));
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
        let mut spectator = Spectator::new(self.profile, Box::new(self.folder), rand::random());
        loop {
            if let Some(failure) = spectator.failure() {
                return Err(failure.clone());
            } else if spectator.wants_link() {
                self.dialer.call(|| self.request.clone());
            }
            match wiring.turn(&mut spectator, self.dialer.progress()).await {
                Turn::Left => return Ok(()),
                Turn::Done => {}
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
