//! Listening, and deciding who gets in.

use std::time::Duration;

use tokio::{
    sync::{mpsc, oneshot},
    time::timeout,
};
use visavis_net::{Answer, Caller, DEFAULT_PORT, Denial, Endpoint, Invite, Link, NetError, Purpose, Request, Secret};
use visavis_table::{PublicKey, Seat, Setup};

use super::{Bind, Turn, Wiring};
use crate::{Command, Event, Folder, Invitation, Knock, Machine, Problem, Profile, Route, Saved, Session, now};

/// Handshakes that may be under way at once.
const MAX_HANDSHAKES: usize = 32;

/// How long the host has to admit a stranger.
const KNOCK_TIME: Duration = Duration::from_secs(120);

/// The stranger whom the host has admitted; none if the host has refused, or they have given up.
type KnockOver = Option<(Link, Request)>;

enum News {
    Caller(Option<Caller>),
    KnockOver(KnockOver),
}

struct Door {
    join: Secret,
    watch: Secret,
    callers: mpsc::Receiver<Caller>,
    knocks: (mpsc::Sender<KnockOver>, mpsc::Receiver<KnockOver>),
    /// The stranger who is waiting, and where the host's decision goes.
    knock: Option<Option<oneshot::Sender<bool>>>,
    /// Spectators who were admitted without a secret, and need not knock again after a dropout.
    admitted: Vec<PublicKey>,
    version_told: bool,
}

pub(super) async fn host(
    setup: Setup,
    bind: Bind,
    profile: Profile,
    folder: Folder,
    wiring: &mut Wiring,
) -> Result<(), Problem> {
    if setup.variant.is_solo() {
        return Err(Problem::Unavailable);
    }
    let (door, route) = Door::open(bind, None, &profile, wiring)?;
    door.serve(Session::host(profile, Box::new(folder), route, rand::random(), setup), wiring).await
}

pub(super) async fn resume(
    saved: Saved,
    route: Option<Route>,
    bind: Bind,
    profile: Profile,
    folder: Folder,
    wiring: &mut Wiring,
) -> Result<(), Problem> {
    let (door, route) = Door::open(bind, route, &profile, wiring)?;
    door.serve(Session::resume(Seat::Zero, profile, Box::new(folder), route, rand::random(), saved), wiring).await
}

impl Door {
    /// Listens where `bind` says, or else where this match was hosted before.
    fn open(
        bind: Bind,
        before: Option<Route>,
        profile: &Profile,
        wiring: &mut Wiring,
    ) -> Result<(Self, Route), Problem> {
        let (ip, port, join, watch) = match before {
            Some(Route::Host { ip, port, join, watch }) => (bind.ip.or(ip), port, join, watch),
            _ => (bind.ip, DEFAULT_PORT, Secret::random(), Secret::random()),
        };
        let endpoint = match Endpoint::listen(&profile.identity, ip, bind.port.unwrap_or(port)) {
            Err(NetError::PortInUse(_)) if bind.port.is_none() => Endpoint::listen(&profile.identity, ip, 0),
            listening => listening,
        }?;
        let (key, addresses) = (profile.identity.public(), endpoint.addresses());
        let invite = |purpose, secret| Invite { purpose, key, secret, addresses: addresses.clone() };
        wiring.emit(Event::Hosting(Invitation {
            join: invite(Purpose::Join, join),
            watch: invite(Purpose::Watch, watch),
            address: addresses[0],
            code: None,
        }));
        let route = Route::Host { ip, port: endpoint.port(), join, watch };
        let (callers, knocks) = (endpoint.callers(MAX_HANDSHAKES), mpsc::channel(1));
        Ok((Self { join, watch, callers, knocks, knock: None, admitted: Vec::new(), version_told: false }, route))
    }

    async fn serve(mut self, mut session: Session, wiring: &mut Wiring) -> Result<(), Problem> {
        loop {
            let news = async {
                tokio::select! {
                    caller = self.callers.recv() => News::Caller(caller),
                    Some(admitted) = self.knocks.1.recv() => News::KnockOver(admitted),
                }
            };
            match wiring.turn(&mut session, news).await {
                Turn::Left => return Ok(()),
                Turn::Command(Command::Admit(admit)) if self.knock.is_some() => {
                    let _ = self.knock.as_mut().and_then(Option::take).map(|decision| decision.send(admit));
                }
                Turn::Command(command) => session.handle_command(command, now()),
                Turn::Other(News::Caller(Some(Ok((link, request))))) => {
                    self.decide(link, request, false, &mut session, wiring)
                }
                Turn::Other(News::Caller(Some(Err(error)))) if !self.version_told => {
                    self.version_told = true;
                    wiring.emit(Event::Problem(error.into()));
                }
                Turn::Other(News::Caller(None)) => return Err(NetError::Lost.into()),
                Turn::Other(News::KnockOver(admitted)) => {
                    self.knock = None;
                    wiring.emit(Event::Knock(None));
                    if let Some((link, request)) = admitted {
                        self.decide(link, request, true, &mut session, wiring);
                    }
                }
                Turn::Other(_) | Turn::Done => {}
            }
        }
    }

    fn decide(&mut self, link: Link, request: Request, admitted: bool, session: &mut Session, wiring: &mut Wiring) {
        let key = link.peer();
        match (self.answer(key, &request, admitted, session), request) {
            (Answer::Welcome, Request::Watch { name, .. }) => {
                self.admitted.extend(admitted.then_some(key));
                session.handle_watcher(wiring.attach(link, Some(Answer::Welcome), false), key, name, now());
            }
            (Answer::Welcome, _) => {
                session.handle_link_up(wiring.attach(link, Some(Answer::Welcome), true), key, now())
            }
            (Answer::Wait, request) => self.ask_host(link, request, wiring),
            (refusal, _) => drop(tokio::spawn(link.turn_away(refusal))),
        }
    }

    fn answer(&self, key: PublicKey, request: &Request, admitted: bool, session: &Session) -> Answer {
        let seated = session.table().filter(|table| table.terms().players[1].key == key);
        let let_in = |invited: bool| match (invited || admitted, &self.knock) {
            (true, _) => Answer::Welcome,
            (false, None) => Answer::Wait,
            (false, Some(_)) => Answer::Denied(Denial::Busy),
        };
        match request {
            Request::Resume { id, previous }
                if session.expects(*id, *previous) && (seated.is_some() || session.table().is_none()) =>
            {
                Answer::Welcome
            }
            Request::Resume { .. } => Answer::Denied(Denial::OtherMatch),
            Request::Open { .. } | Request::Seek(_) | Request::Return { .. } => Answer::Denied(Denial::NotARelay),
            Request::Join { secret: Some(secret), .. } if *secret != self.join => Answer::Denied(Denial::WrongSecret),
            Request::Join { secret, .. } => match seated {
                Some(table) => Answer::AlreadySeated(table.id()),
                None if session.table().is_none() && !session.is_linked() => let_in(secret.is_some()),
                None => Answer::Denied(if secret.is_some() { Denial::InviteUsed } else { Denial::Full }),
            },
            Request::Watch { secret: Some(secret), .. } if ![self.join, self.watch].contains(secret) => {
                Answer::Denied(Denial::WrongSecret)
            }
            Request::Watch { secret, .. } => session
                .may_watch(key)
                .map_or_else(Answer::Denied, |()| let_in(secret.is_some() || self.admitted.contains(&key))),
        }
    }

    fn ask_host(&mut self, mut link: Link, request: Request, wiring: &mut Wiring) {
        let (name, purpose) = match &request {
            Request::Join { name, .. } => (name.clone(), Purpose::Join),
            Request::Watch { name, .. } => (name.clone(), Purpose::Watch),
            _ => return,
        };
        let Ok(words) = link.check_words() else {
            return;
        };
        let (decide, decision) = oneshot::channel();
        self.knock = Some(Some(decide));
        wiring.emit(Event::Knock(Some(Knock { name, purpose, words })));
        let knocks = self.knocks.0.clone();
        tokio::spawn(async move {
            let admitted = timeout(KNOCK_TIME, async {
                link.send(&Answer::Wait).await.ok()?;
                tokio::select! {
                    decision = decision => decision.ok(),
                    () = link.closed() => None,
                }
            });
            if admitted.await == Ok(Some(true)) {
                let _ = knocks.send(Some((link, request))).await;
            } else {
                let _ = knocks.send(None).await;
                link.turn_away(Answer::Denied(Denial::Declined)).await;
            }
        });
    }
}
