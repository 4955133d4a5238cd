//! Playing or watching at the dialing end of a link: as a host's guest, or at a relay.

use std::net::SocketAddr;

use visavis_net::Link;
use visavis_protocol::{Answer, Carrier, Denial, Invite, Request, RoomCode, Secret, Target};
use visavis_session::{Command, Event, Holder, Machine, Problem, RecordName, RelayTask, Route, Saved, Session};
use visavis_table::{MatchId, PublicKey, Seat, Setup, Table};

use super::{
    Environment, EventLoop, Turn,
    call::CallProgress,
    dialing::Dialer,
    invitation::Room,
    spectating::{Watched, spectate},
    web_route::WebRoute,
};
use crate::now;

pub(super) struct GuestDriver {
    pub dialer: Dialer,
    /// What to ask for as long as there is no match.
    request: Option<Request>,
    room_announced: bool,
    /// How often another code may be tried for a room, if somebody else has it. Never once it has been handed out.
    codes_left: u8,
    env: Environment,
}

pub(super) async fn join(
    target: Target,
    web: WebRoute,
    env: Environment,
    event_loop: &mut EventLoop,
) -> Result<(), Problem> {
    let request = Request::Join { name: env.profile.name.clone(), secret: target.invite().map(|invite| invite.secret) };
    let dialer = match target.invite().filter(|invite| invite.reach.is_some() || env.network.internet) {
        Some(invite) => Dialer::to_distant(&env, invite)?,
        None => Dialer::to(&env, target),
    };
    let dialer = dialer.with_web(web).asking_first(env.network.shows_terms);
    GuestDriver::new(dialer, Some(request), env).begin(None, event_loop).await
}

/// Without an invite: the host knows the key.
pub(super) async fn join_again(
    host: PublicKey,
    addresses: Vec<SocketAddr>,
    own_port: Option<u16>,
    env: Environment,
    event_loop: &mut EventLoop,
) -> Result<(), Problem> {
    let request = Request::Join { name: env.profile.name.clone(), secret: None };
    let dialer = Dialer::to_known(&env, addresses, host, own_port)?;
    GuestDriver::new(dialer, Some(request), env).begin(None, event_loop).await
}

pub(super) async fn watch(
    target: Target,
    web: WebRoute,
    env: Environment,
    event_loop: &mut EventLoop,
) -> Result<(), Problem> {
    let request =
        Request::Watch { name: env.profile.name.clone(), secret: target.invite().map(|invite| invite.secret) };
    spectate(&mut Dialer::to(&env, target).with_web(web), request, None, &env, event_loop).await.map(drop)
}

pub(super) async fn at_relay(
    mut dialer: Dialer,
    mut task: RelayTask,
    env: Environment,
    event_loop: &mut EventLoop,
) -> Result<(), Problem> {
    if let Some(event) = task.add_missing_clock() {
        event_loop.emit(event);
    }
    let request = task.request(env.profile.name.clone(), rand::random());
    if matches!(request, Request::Watch { .. }) {
        spectate(&mut dialer, request, None, &env, event_loop).await.map(drop)
    } else {
        GuestDriver::new(dialer, Some(request), env).begin(task.setup(), event_loop).await
    }
}

pub(super) async fn resume(
    seat: Seat,
    saved: Saved,
    route: Option<Route>,
    env: Environment,
    event_loop: &mut EventLoop,
) -> Result<(), Problem> {
    let web = route.as_ref().map(WebRoute::of).unwrap_or_default();
    if web.has_worked() {
        event_loop.emit(Event::Carrier(Carrier::WebSocket));
    }
    let (addresses, own_port, room) = match route {
        Some(Route::Guest { addresses, own_port }) => (addresses, own_port, None),
        Some(Route::Relay { addresses, room } | Route::Web { addresses, room, .. }) => (addresses, None, room),
        _ => (Vec::new(), None, None),
    };
    if addresses.is_empty() {
        event_loop.emit(Event::Problem(Problem::NoRoute));
    }
    let name = env.profile.name.clone();
    let opened = room.map(|(code, watch)| Request::Open { name, setup: saved.table().terms().setup, code, watch });
    let dialer = Dialer::to_known(&env, addresses, remote_key(saved.table()), own_port)?.with_web(web).resuming();
    let driver = GuestDriver::new(dialer, opened, env);
    let session = driver.resume(seat, saved);
    driver.play(session, event_loop).await
}

/// From the lobby of the relay that keeps this match.
pub(super) async fn return_to(
    dialer: Dialer,
    record: &RecordName,
    env: Environment,
    event_loop: &mut EventLoop,
) -> Result<(), Problem> {
    let saved = env.open_own(record)?;
    let seat = record.holder().seat().ok_or(Problem::NothingToResume)?;
    let driver = GuestDriver::new(dialer.resuming(), None, env);
    let session = driver.resume(seat, saved);
    driver.play(session, event_loop).await
}

/// Whose key is at the other end of this match's link.
fn remote_key(table: &Table) -> PublicKey {
    table.terms().timekeeper.unwrap_or(table.terms().players[0].key)
}

impl GuestDriver {
    fn new(dialer: Dialer, request: Option<Request>, env: Environment) -> Self {
        Self { dialer, request, room_announced: false, codes_left: 3, env }
    }

    /// For a host who waits at a relay too, and tells the player about both routes at once.
    pub(super) fn for_host(dialer: Dialer, setup: Setup, env: Environment) -> Self {
        let request = RelayTask::Host(setup).request(env.profile.name.clone(), rand::random());
        Self { room_announced: true, ..Self::new(dialer, Some(request), env) }
    }

    /// The room that this player has opened over this link, if any.
    pub(super) fn room_at(&self, link: &Link) -> Option<Room> {
        let (code, watch) = self.room_secrets()?;
        Some(Room { relay: link.peer(), address: link.quic_address(), site: link.site(), code, watch })
    }

    fn room_secrets(&self) -> Option<(RoomCode, Secret)> {
        match self.request {
            Some(Request::Open { code, watch, .. }) => Some((code, watch)),
            _ => None,
        }
    }

    fn route(&self, is_relayed: bool) -> Route {
        let addresses = self.dialer.addresses();
        let room = self.room_secrets();
        match self.dialer.site() {
            Some((site, carrier)) if is_relayed || carrier == Carrier::WebSocket => {
                Route::Web { site, carrier, addresses, room }
            }
            _ if is_relayed => Route::Relay { addresses, room },
            _ => Route::Guest { addresses, own_port: self.dialer.own_port() },
        }
    }

    async fn begin(self, wanted: Option<Setup>, event_loop: &mut EventLoop) -> Result<(), Problem> {
        let profile = self.env.profile.clone();
        let mut session = match wanted {
            Some(setup) => Session::host(profile, self.env.store(), self.route(false), rand::random(), setup),
            None => Session::guest(profile, self.env.store(), self.route(false), rand::random()),
        };
        if self.env.network.has_queue && self.room_secrets().is_some() {
            session.open_queue();
        }
        self.play(session, event_loop).await
    }

    fn resume(&self, seat: Seat, saved: Saved) -> Session {
        let route = self.route(saved.table().terms().timekeeper.is_some());
        Session::resume(seat, self.env.profile.clone(), self.env.store(), route, rand::random(), saved)
    }

    pub(super) fn call_if_wanted(&mut self, session: &Session) {
        if session.wants_link()
            && let Some(request) = session.return_request().or_else(|| self.request.clone())
        {
            self.dialer.call(request);
        }
    }

    pub(super) async fn play(mut self, mut session: Session, event_loop: &mut EventLoop) -> Result<(), Problem> {
        loop {
            if session.table().is_some() {
                self.dialer.settle();
            }
            self.call_if_wanted(&session);
            match event_loop.turn(&mut session, self.dialer.progress()).await {
                Turn::Left => return Ok(()),
                Turn::Flush(_) | Turn::Done => {
                    if let Some(failure) = session.failure() {
                        return Err(failure);
                    }
                }
                Turn::Command(Command::Answer { accept: false, .. }) if self.dialer.awaits_consent() => return Ok(()),
                Turn::Command(Command::Answer { .. }) if self.dialer.awaits_consent() => {
                    self.dialer.consent(event_loop)
                }
                Turn::Command(Command::Redirect(invite)) => self.redirect(invite, &mut session, event_loop),
                Turn::Command(Command::Password(password)) => self.dialer.give_password(password, event_loop),
                Turn::Command(command) => session.handle_command(command, now()),
                Turn::Other(progress) if self.deals_with_denial(&progress, &mut session) => {}
                Turn::Other(progress) => {
                    let has_match = session.table().is_some();
                    let mut answered = self.dialer.conclude(progress, has_match, event_loop)?;
                    if let Some(request) = self.request.clone().filter(|_| !has_match)
                        && let Some((link, _)) = answered.take_if(|(_, answer)| *answer == Answer::Queued)
                    {
                        match Box::pin(spectate(&mut self.dialer, request, Some(link), &self.env, event_loop)).await? {
                            Watched::Left => return Ok(()),
                            Watched::Called(seat) => answered = seat.map(|seat| *seat),
                        }
                    }
                    if let Some((link, answer)) = answered {
                        self.take_link(link, answer, &mut session, event_loop)?;
                    }
                }
            }
        }
    }

    /// Tells whether this is a denial that needs nothing more.
    pub(super) fn deals_with_denial(&mut self, progress: &CallProgress, session: &mut Session) -> bool {
        let &CallProgress::Answered(Ok((_, Answer::Denied(denial)))) = progress else {
            return false;
        };
        let is_dealt_with = match &mut self.request {
            Some(Request::Open { code, .. }) if denial == Denial::CannotOpen && self.codes_left > 0 => {
                *code = RoomCode::random();
                self.codes_left -= 1;
                true
            }
            _ => session.handle_denial(denial, now()),
        };
        if is_dealt_with {
            self.dialer.hang_up();
        }
        is_dealt_with
    }

    fn redirect(&mut self, invite: Invite, session: &mut Session, event_loop: &mut EventLoop) {
        let is_relayed = session.table().is_some_and(|table| table.terms().timekeeper.is_some());
        match self.dialer.redirect(&self.env, invite) {
            Ok(()) => session.set_route(self.route(is_relayed)),
            Err(problem) => event_loop.emit(Event::Problem(problem)),
        }
    }

    pub(super) fn take_link(
        &mut self,
        link: Link,
        answer: Answer,
        session: &mut Session,
        event_loop: &mut EventLoop,
    ) -> Result<(), Problem> {
        match answer {
            Answer::AlreadySeated(id) if session.table().is_none() => {
                *session = self.take_seat_again(id, link.peer())?
            }
            Answer::Relayed => {
                self.codes_left = 0;
                if !self.room_announced
                    && let Some(room) = self.room_at(&link)
                {
                    self.room_announced = true;
                    event_loop.emit(Event::Hosting(room.invitation().into()));
                }
                session.set_route(self.route(true));
                session.handle_relay(event_loop.attach(link, None, true), now());
            }
            _ => {
                session.set_route(self.route(false));
                session.handle_opponent(event_loop.attach(link, None, true), now());
            }
        }
        Ok(())
    }

    /// If the match is not on this disk, the seat belongs to another copy of the program that shares our key.
    fn take_seat_again(&self, id: MatchId, remote: PublicKey) -> Result<Session, Denial> {
        match self.env.open_own(&RecordName::new(id, Holder::Seat(Seat::One))) {
            Ok(saved) if remote_key(saved.table()) == remote => Ok(self.resume(Seat::One, saved)),
            _ if matches!(self.request, Some(Request::Join { secret: None, .. })) => Err(Denial::Full),
            _ => Err(Denial::InviteUsed),
        }
    }
}
