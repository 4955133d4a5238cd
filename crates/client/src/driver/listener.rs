//! Taking a host's callers, and keeping a stranger waiting while the host decides.

use std::{net::SocketAddr, time::Duration};

use tokio::{
    sync::{mpsc, oneshot},
    time::timeout,
};
use visavis_net::{Caller, Link, WrongVersion};
use visavis_protocol::{Answer, Carrier, Denial, GuestSeat, NetError, Purpose, Request};
use visavis_session::{Admission, Event, Knock, Problem, Session};
use visavis_table::PublicKey;

use super::{EventLoop, if_any};
use crate::now;

/// How long the host has to admit a stranger.
const KNOCK_TIME: Duration = Duration::from_secs(120);

/// The stranger whom the host has admitted; none if the host has refused, or they have given up.
type KnockOver = Option<(Link, Request)>;

pub(super) enum Arrival {
    Caller(Option<Result<Caller, WrongVersion>>),
    KnockOver(KnockOver),
}

type Callers = mpsc::Receiver<Result<Caller, WrongVersion>>;

/// The guest who has just been let in.
pub(super) struct Newcomer {
    pub key: PublicKey,
    pub address: SocketAddr,
    pub carrier: Option<Carrier>,
}

pub(super) struct Listener {
    pub admission: Admission,
    pub newcomer: Option<Newcomer>,
    callers: Callers,
    web_callers: Option<Callers>,
    knocks: (mpsc::Sender<KnockOver>, mpsc::Receiver<KnockOver>),
    /// The stranger who is waiting, and where the host's decision goes.
    knock: Option<Option<oneshot::Sender<bool>>>,
    version_told: bool,
}

impl Listener {
    pub(super) fn new(admission: Admission, callers: Callers, web_callers: Option<Callers>) -> Self {
        Self {
            admission,
            newcomer: None,
            callers,
            web_callers,
            knocks: mpsc::channel(1),
            knock: None,
            version_told: false,
        }
    }

    /// Cancel-safe.
    pub(super) async fn next(&mut self) -> Arrival {
        tokio::select! {
            caller = self.callers.recv() => Arrival::Caller(caller),
            caller = if_any(self.web_callers.as_mut().map(Callers::recv)) => Arrival::Caller(caller),
            Some(admitted) = self.knocks.1.recv() => Arrival::KnockOver(admitted),
        }
    }

    pub(super) fn receive(
        &mut self,
        arrival: Arrival,
        session: &mut Session,
        event_loop: &mut EventLoop,
    ) -> Result<(), Problem> {
        match arrival {
            Arrival::Caller(None) => return Err(NetError::Lost.into()),
            Arrival::Caller(Some(Ok(Caller {
                link,
                request: request @ (Request::Look(secret) | Request::Learn(secret)),
                ..
            }))) => {
                match self.admission.preview(link.peer(), secret, session) {
                    Ok(preview) => {
                        if request == Request::Learn(secret) && preview.seat == GuestSeat::Free {
                            session.handle_learner(now());
                        }
                        tokio::spawn(link.show(preview))
                    }
                    Err(denial) => tokio::spawn(link.turn_away(denial.into())),
                };
            }
            // Without the secret, the web port tells nothing about the game, and nobody can knock there.
            Arrival::Caller(Some(Ok(Caller {
                link,
                request: Request::Join { secret: None, .. } | Request::Watch { secret: None, .. },
                ..
            }))) if link.carrier() == Some(Carrier::WebSocket) => {
                tokio::spawn(link.turn_away(Denial::WrongSecret.into()));
            }
            Arrival::Caller(Some(Ok(Caller { link, request, .. }))) => {
                let answer = self.admission.answer(link.peer(), &request, session);
                self.give(answer, link, request, session, event_loop);
            }
            Arrival::Caller(Some(Err(dialer))) => {
                if !std::mem::replace(&mut self.version_told, true) {
                    event_loop.emit(Event::Problem(NetError::from(dialer).into()));
                }
            }
            Arrival::KnockOver(admitted) => {
                self.knock = None;
                event_loop.emit(Event::Knock(None));
                if let Some((link, request)) = admitted {
                    let answer = self.admission.admit(link.peer(), &request, session);
                    self.give(answer, link, request, session, event_loop);
                }
            }
        }
        Ok(())
    }

    pub(super) fn has_knock(&self) -> bool {
        self.knock.is_some()
    }

    pub(super) fn admit(&mut self, admit: bool) {
        if let Some(decision) = self.knock.as_mut().and_then(Option::take) {
            let _ = decision.send(admit);
        }
    }

    fn give(
        &mut self,
        answer: Answer,
        link: Link,
        request: Request,
        session: &mut Session,
        event_loop: &mut EventLoop,
    ) {
        match (answer, request) {
            (Answer::Welcome, Request::Watch { name, .. }) => {
                session.handle_spectator(event_loop.attach(link, answer), name, now());
            }
            (Answer::Queued, Request::Join { name, .. }) => {
                session.handle_queued(event_loop.attach(link, answer), name, now());
            }
            (Answer::Welcome, _) => {
                self.newcomer = Some(Newcomer { key: link.peer(), address: link.address(), carrier: link.carrier() });
                event_loop.tell_carrier(&link);
                session.handle_opponent(event_loop.attach(link, answer), now());
            }
            (Answer::Wait, _) if self.has_knock() => drop(tokio::spawn(link.turn_away(Denial::Busy.into()))),
            (Answer::Wait, request) => self.ask_host(link, request, event_loop),
            (refusal, _) => drop(tokio::spawn(link.turn_away(refusal))),
        }
    }

    fn ask_host(&mut self, mut link: Link, request: Request, event_loop: &mut EventLoop) {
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
        event_loop.emit(Event::Knock(Some(Knock::new(name, purpose, words))));
        let knocks = self.knocks.0.clone();
        tokio::spawn(async move {
            let admitted = timeout(KNOCK_TIME, async {
                link.send_answer(Answer::Wait).await.ok()?;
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
