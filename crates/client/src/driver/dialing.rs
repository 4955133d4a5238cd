//! Reaching a host or a relay, and reaching them again after a dropout.

use std::{net::SocketAddr, time::Duration};

use tokio::{
    sync::mpsc,
    task::JoinSet,
    time::{interval, sleep, timeout},
};
use visavis_net::{
    Answer, CheckWords, Denial, Endpoint, HANDSHAKE_TIME, Invite, Link, NetError, RelayAddress, Request, Target,
    Versions,
};
use visavis_table::{Identity, PublicKey};

use super::Wiring;
use crate::{Event, Problem, Profile};

/// A new attempt starts this often, because QUIC backs off quickly when nobody answers.
const REDIAL_INTERVAL: Duration = Duration::from_millis(1500);

pub(super) enum Progress {
    Knocking(CheckWords),
    Answered(Result<(Link, Answer), NetError>),
}

/// Where the host is, and at most one call to them.
pub(super) struct Dialer {
    identity: Identity,
    target: Option<Target>,
    relay: Option<RelayAddress>,
    /// Where the host has answered before, and with which key. From then on, calls do not give up.
    known: Option<(Vec<SocketAddr>, PublicKey)>,
    call: Option<(JoinSet<()>, mpsc::Receiver<Progress>)>,
    calls_made: u32,
    problem_told: Option<Problem>,
}

impl Dialer {
    pub(super) fn to(profile: &Profile, target: Target) -> Self {
        Self { target: Some(target), ..Self::new(profile) }
    }

    pub(super) fn to_relay(profile: &Profile, relay: RelayAddress) -> Self {
        Self { target: Some(relay.target()), relay: Some(relay), ..Self::new(profile) }
    }

    pub(super) fn again(profile: &Profile, addresses: Vec<SocketAddr>, key: PublicKey) -> Self {
        Self { known: Some((addresses, key)), ..Self::new(profile) }
    }

    fn new(profile: &Profile) -> Self {
        let identity = profile.identity.clone();
        Self { identity, target: None, relay: None, known: None, call: None, calls_made: 0, problem_told: None }
    }

    pub(super) fn call(&mut self, request: impl FnOnce() -> Request) {
        if self.call.is_some() || self.known.as_ref().is_some_and(|(addresses, _)| addresses.is_empty()) {
            return;
        }
        let (identity, target, known, request) =
            (self.identity.clone(), self.target.clone(), self.known.clone(), request());
        let pinned = self.relay.as_ref().and_then(|relay| relay.key);
        // A host that hangs up at once must not be called in a tight loop.
        let pause = Duration::from_millis(match (self.calls_made, &self.problem_told) {
            (0, _) => 0,
            // Any faster would use up the guesses that a relay allows this address.
            (_, Some(Problem::Denied(_))) => 6000,
            _ => 300,
        });
        self.calls_made += 1;
        let (progress, receiver) = mpsc::channel(2);
        let mut task = JoinSet::new();
        task.spawn(async move {
            sleep(pause).await;
            let answered = async {
                let link = match (known, target) {
                    (Some((addresses, key)), _) => redial(&identity, addresses, key).await?,
                    (None, Some(target)) => {
                        let addresses = target.resolve().await?;
                        let key = target.invite().map(|invite| invite.key).or(pinned);
                        Endpoint::for_dialing(&identity, &addresses)?.dial(&addresses, key).await?
                    }
                    (None, None) => return Err(NetError::NoAnswer),
                };
                ask(link, &request, &progress).await
            };
            let _ = progress.send(Progress::Answered(answered.await)).await;
        });
        self.call = Some((task, receiver));
    }

    pub(super) async fn progress(&mut self) -> Progress {
        match &mut self.call {
            Some((_, progress)) => progress.recv().await.unwrap_or(Progress::Answered(Err(NetError::Lost))),
            None => std::future::pending().await,
        }
    }

    /// Gives the link if the host has welcomed or recognized us. A failure is final on first contact;
    /// later it is told once, and the calls go on.
    pub(super) fn conclude(
        &mut self,
        progress: Progress,
        has_match: bool,
        wiring: &mut Wiring,
    ) -> Result<Option<(Link, Answer)>, Problem> {
        let answered = match progress {
            Progress::Knocking(words) => {
                wiring.emit(Event::Knocking(words));
                return Ok(None);
            }
            Progress::Answered(answered) => answered,
        };
        self.call = None;
        let problem: Problem = match answered {
            Ok((_, Answer::Denied(denial))) => denial.into(),
            Ok((link, answer)) => {
                let invited = self.target.as_ref().and_then(Target::invite).map(|invite| invite.addresses.clone());
                self.known.get_or_insert_with(|| (invited.unwrap_or(vec![link.address()]), link.peer()));
                self.problem_told = None;
                if let Some(relay) = self.relay.as_ref().filter(|_| self.calls_made == 1) {
                    wiring.emit(Event::Relay(RelayAddress { key: Some(link.peer()), ..relay.clone() }));
                }
                return Ok(Some((link, answer)));
            }
            Err(NetError::WrongKey) if self.relay.is_some() => Problem::RelayKeyChanged,
            Err(NetError::NoAnswer) if self.relay.is_some() && self.known.is_none() => Problem::RelaySilent,
            Err(error) => error.into(),
        };
        let room_is_gone = !has_match && problem == Denial::NoSuchRoom.into();
        if self.known.is_none() || room_is_gone || problem == Denial::Removed.into() {
            return Err(problem);
        }
        let passing = matches!(problem, Problem::Net(NetError::Lost | NetError::NoAnswer));
        if !passing && self.problem_told.replace(problem.clone()).as_ref() != Some(&problem) {
            wiring.emit(Event::Problem(problem));
        }
        Ok(None)
    }

    pub(super) fn addresses(&self) -> Vec<SocketAddr> {
        self.known.as_ref().map(|(addresses, _)| addresses.clone()).unwrap_or_default()
    }

    /// Calls the same key at the addresses of a fresh invite.
    pub(super) fn redirect(&mut self, invite: Invite) -> Result<(), Problem> {
        let (addresses, _) = self.known.as_mut().filter(|(_, key)| *key == invite.key).ok_or(Problem::OtherHost)?;
        *addresses = invite.addresses;
        self.call = None;
        Ok(())
    }
}

async fn redial(identity: &Identity, addresses: Vec<SocketAddr>, key: PublicKey) -> Result<Link, NetError> {
    let endpoint = Endpoint::for_dialing(identity, &addresses)?;
    let (mut attempts, mut next_attempt) = (JoinSet::new(), interval(REDIAL_INTERVAL));
    next_attempt.set_missed_tick_behavior(tokio::time::MissedTickBehavior::Delay);
    loop {
        tokio::select! {
            _ = next_attempt.tick() => {
                let (endpoint, addresses) = (endpoint.clone(), addresses.clone());
                attempts.spawn(async move { endpoint.dial(&addresses, Some(key)).await });
            }
            Some(Ok(attempt)) = attempts.join_next() => if !matches!(attempt, Err(NetError::NoAnswer)) {
                return attempt;
            }
        }
    }
}

async fn ask(mut link: Link, request: &Request, progress: &mpsc::Sender<Progress>) -> Result<(Link, Answer), NetError> {
    let first = timeout(HANDSHAKE_TIME, async {
        link.greet(Versions::OURS).await?;
        link.send(request).await?;
        link.receive().await
    });
    let mut answer = first.await.map_err(|_| NetError::NoAnswer)??;
    if answer == Answer::Wait {
        let _ = progress.send(Progress::Knocking(link.check_words()?)).await;
        answer = link.receive().await?;
    }
    if answer == Answer::Wait { Err(NetError::Garbled) } else { Ok((link, answer)) }
}
