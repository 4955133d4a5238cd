//! Listening, and deciding who gets in.

use std::{sync::Arc, time::Duration};

use tokio::{
    sync::{Semaphore, mpsc, oneshot},
    time::timeout,
};
use visavis_net::{
    Answer, DEFAULT_PORT, Denial, Endpoint, HANDSHAKE_TIME, Invite, Link, NetError, Purpose, Request, Secret, Versions,
};
use visavis_table::{PublicKey, Seat, Setup};

use super::{Bind, Turn, Wiring};
use crate::{Command, Event, Folder, Invitation, Knock, Machine, Problem, Profile, Route, Saved, Session, now};

/// Handshakes that may be under way at once.
const MAX_HANDSHAKES: usize = 32;

/// How long the host has to admit a stranger.
const KNOCK_TIME: Duration = Duration::from_secs(120);

enum Caller {
    Arrived(Link, Request),
    /// The host has answered the knock, or the stranger has given up.
    KnockOver(Option<(Link, Request)>),
    OtherVersion(NetError),
}

struct Door {
    join: Secret,
    watch: Secret,
    callers: (mpsc::Sender<Caller>, mpsc::Receiver<Caller>),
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
        }));
        let route = Route::Host { ip, port: endpoint.port(), join, watch };
        let callers = mpsc::channel(MAX_HANDSHAKES);
        tokio::spawn(greet_callers(endpoint, callers.0.clone()));
        Ok((Self { join, watch, callers, knock: None, admitted: Vec::new(), version_told: false }, route))
    }

    async fn serve(mut self, mut session: Session, wiring: &mut Wiring) -> Result<(), Problem> {
        loop {
            match wiring.turn(&mut session, self.callers.1.recv()).await {
                Turn::Left => return Ok(()),
                Turn::Command(Command::Admit(admit)) if self.knock.is_some() => {
                    let _ = self.knock.as_mut().and_then(Option::take).map(|decision| decision.send(admit));
                }
                Turn::Command(command) => session.handle_command(command, now()),
                Turn::Other(Some(Caller::Arrived(link, request))) => {
                    self.decide(link, request, false, &mut session, wiring)
                }
                Turn::Other(Some(Caller::KnockOver(admitted))) => {
                    self.knock = None;
                    wiring.emit(Event::Knock(None));
                    if let Some((link, request)) = admitted {
                        self.decide(link, request, true, &mut session, wiring);
                    }
                }
                Turn::Other(Some(Caller::OtherVersion(error))) if !self.version_told => {
                    self.version_told = true;
                    wiring.emit(Event::Problem(error.into()));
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
            (refusal, _) => drop(tokio::spawn(turn_away(link, refusal))),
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
            Request::Resume { .. } => return,
        };
        let Ok(words) = link.check_words() else {
            return;
        };
        let (decide, decision) = oneshot::channel();
        self.knock = Some(Some(decide));
        wiring.emit(Event::Knock(Some(Knock { name, purpose, words })));
        let callers = self.callers.0.clone();
        tokio::spawn(async move {
            let admitted = timeout(KNOCK_TIME, async {
                link.send(&Answer::Wait).await.ok()?;
                tokio::select! {
                    decision = decision => decision.ok(),
                    () = link.closed() => None,
                }
            });
            if admitted.await == Ok(Some(true)) {
                let _ = callers.send(Caller::KnockOver(Some((link, request)))).await;
            } else {
                let _ = callers.send(Caller::KnockOver(None)).await;
                turn_away(link, Answer::Denied(Denial::Declined)).await;
            }
        });
    }
}

async fn turn_away(mut link: Link, answer: Answer) {
    let _ = timeout(HANDSHAKE_TIME, link.send(&answer)).await;
    link.finish().await;
}

/// Takes each dialer through the handshake and the hello. A stranger's garbage ends their link quietly.
async fn greet_callers(endpoint: Endpoint, callers: mpsc::Sender<Caller>) {
    let handshakes = Arc::new(Semaphore::new(MAX_HANDSHAKES));
    while let Some(arrival) = endpoint.accept().await {
        let (Ok(permit), callers) = (handshakes.clone().try_acquire_owned(), callers.clone()) else {
            continue;
        };
        tokio::spawn(async move {
            let greeted = timeout(HANDSHAKE_TIME, async {
                let mut link = arrival.establish().await?;
                link.greet(Versions::OURS).await?;
                link.receive().await.map(|request| Caller::Arrived(link, request))
            });
            let _ = match greeted.await {
                Ok(Ok(caller)) => callers.send(caller).await,
                Ok(Err(error @ NetError::Version(_))) => callers.send(Caller::OtherVersion(error)).await,
                _ => Ok(()),
            };
            drop(permit);
        });
    }
}
