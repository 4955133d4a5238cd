//! Deciding who gets in to a hosted game.

use std::{net::SocketAddr, time::Duration};

use tokio::{
    sync::{mpsc, oneshot},
    time::timeout,
};
use visavis_net::{Answer, Caller, Denial, Link, NetError, Purpose, Request, Secret};
use visavis_table::PublicKey;

use super::Wiring;
use crate::{Event, Knock, Problem, Session, now};

/// How long the host has to admit a stranger.
const KNOCK_TIME: Duration = Duration::from_secs(120);

/// The stranger whom the host has admitted; none if the host has refused, or they have given up.
type KnockOver = Option<(Link, Request)>;

pub(super) enum Arrival {
    Caller(Option<Result<Caller, NetError>>),
    KnockOver(KnockOver),
}

pub(super) struct Door {
    pub join: Secret,
    pub watch: Secret,
    /// A past opponent who is expected, and needs no secret.
    pub friend: Option<PublicKey>,
    /// The guest who has just been let in.
    pub newcomer: Option<(PublicKey, SocketAddr)>,
    callers: mpsc::Receiver<Result<Caller, NetError>>,
    knocks: (mpsc::Sender<KnockOver>, mpsc::Receiver<KnockOver>),
    /// The stranger who is waiting, and where the host's decision goes.
    knock: Option<Option<oneshot::Sender<bool>>>,
    /// Spectators who were admitted without a secret, and need not knock again after a dropout.
    admitted: Vec<PublicKey>,
    version_told: bool,
}

impl Door {
    pub(super) fn new(join: Secret, watch: Secret, callers: mpsc::Receiver<Result<Caller, NetError>>) -> Self {
        Self {
            join,
            watch,
            friend: None,
            newcomer: None,
            callers,
            knocks: mpsc::channel(1),
            knock: None,
            admitted: Vec::new(),
            version_told: false,
        }
    }

    /// Cancel-safe.
    pub(super) async fn next(&mut self) -> Arrival {
        tokio::select! {
            caller = self.callers.recv() => Arrival::Caller(caller),
            Some(admitted) = self.knocks.1.recv() => Arrival::KnockOver(admitted),
        }
    }

    pub(super) fn receive(
        &mut self,
        arrival: Arrival,
        session: &mut Session,
        wiring: &mut Wiring,
    ) -> Result<(), Problem> {
        match arrival {
            Arrival::Caller(None) => return Err(NetError::Lost.into()),
            Arrival::Caller(Some(Ok(caller))) => self.decide(caller.link, caller.request, false, session, wiring),
            Arrival::Caller(Some(Err(error))) => {
                if !std::mem::replace(&mut self.version_told, true) {
                    wiring.emit(Event::Problem(error.into()));
                }
            }
            Arrival::KnockOver(admitted) => {
                self.knock = None;
                wiring.emit(Event::Knock(None));
                admitted.into_iter().for_each(|(link, request)| self.decide(link, request, true, session, wiring));
            }
        }
        Ok(())
    }

    pub(super) fn has_knock(&self) -> bool {
        self.knock.is_some()
    }

    pub(super) fn admit(&mut self, admit: bool) {
        let _ = self.knock.as_mut().and_then(Option::take).map(|decision| decision.send(admit));
    }

    fn decide(&mut self, link: Link, request: Request, admitted: bool, session: &mut Session, wiring: &mut Wiring) {
        let key = link.peer();
        match (self.answer(key, &request, admitted, session), request) {
            (Answer::Welcome, Request::Watch { name, .. }) => {
                self.admitted.extend(admitted.then_some(key));
                session.handle_watcher(wiring.attach(link, Some(Answer::Welcome), false), key, name, now());
            }
            (Answer::Welcome, _) => {
                self.newcomer = Some((key, link.address()));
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
            Request::Join { secret: Some(secret), .. } if *secret != self.join => Answer::Denied(Denial::WrongSecret),
            Request::Join { secret, .. } => match seated {
                Some(table) => Answer::AlreadySeated(table.id()),
                None if session.table().is_none() && !session.is_linked() => {
                    let_in(secret.is_some() || self.friend == Some(key))
                }
                None => Answer::Denied(if secret.is_some() { Denial::InviteUsed } else { Denial::Full }),
            },
            Request::Watch { secret: Some(secret), .. } if ![self.join, self.watch].contains(secret) => {
                Answer::Denied(Denial::WrongSecret)
            }
            Request::Watch { secret, .. } => session
                .may_watch(key)
                .map_or_else(Answer::Denied, |()| let_in(secret.is_some() || self.admitted.contains(&key))),
            _ => Answer::Denied(Denial::NotARelay),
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
