//! Reaching a host, as a guest or a spectator, and reaching them again after a dropout.

use std::{net::SocketAddr, time::Duration};

use tokio::{
    sync::mpsc,
    task::JoinSet,
    time::{interval, sleep, timeout},
};
use visavis_net::{Answer, CheckWords, Denial, Endpoint, HANDSHAKE_TIME, Link, NetError, Request, Target, Versions};
use visavis_table::{Identity, PublicKey, Seat};

use super::{Turn, Wiring, open_own};
use crate::{
    Command, Event, Folder, Holder, Machine, Problem, Profile, RecordName, Route, Saved, Session, Spectator, now,
};

/// A new attempt starts this often, because QUIC backs off quickly when nobody answers.
const REDIAL_INTERVAL: Duration = Duration::from_millis(1500);

enum Progress {
    Knocking(CheckWords),
    Answered(Result<(Link, Answer), NetError>),
}

/// Where the host is, and at most one call to them.
struct Dialer {
    identity: Identity,
    target: Option<Target>,
    /// Where the host has answered before, and with which key. From then on, calls do not give up.
    known: Option<(Vec<SocketAddr>, PublicKey)>,
    call: Option<(JoinSet<()>, mpsc::Receiver<Progress>)>,
    calls_made: u32,
    problem_told: Option<Problem>,
}

impl Dialer {
    fn new(profile: &Profile, target: Option<Target>, known: Option<(Vec<SocketAddr>, PublicKey)>) -> Self {
        Self { identity: profile.identity.clone(), target, known, call: None, calls_made: 0, problem_told: None }
    }

    fn call(&mut self, request: impl FnOnce() -> Request) {
        if self.call.is_some() || self.known.as_ref().is_some_and(|(addresses, _)| addresses.is_empty()) {
            return;
        }
        let (identity, target, known, request) =
            (self.identity.clone(), self.target.clone(), self.known.clone(), request());
        // A host that hangs up at once must not be called in a tight loop.
        let pause = Duration::from_millis(if self.calls_made == 0 { 0 } else { 300 });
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
                        let key = target.invite().map(|invite| invite.key);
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

    async fn progress(&mut self) -> Progress {
        match &mut self.call {
            Some((_, progress)) => progress.recv().await.unwrap_or(Progress::Answered(Err(NetError::Lost))),
            None => std::future::pending().await,
        }
    }

    /// Gives the link if the host has welcomed or recognized us. A failure is final on first contact;
    /// later it is told once, and the calls go on.
    fn conclude(&mut self, progress: Progress, wiring: &mut Wiring) -> Result<Option<(Link, Answer)>, Problem> {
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
                return Ok(Some((link, answer)));
            }
            Err(error) => error.into(),
        };
        if self.known.is_none() || problem == Denial::Removed.into() {
            return Err(problem);
        }
        let passing = matches!(problem, Problem::Net(NetError::Lost | NetError::NoAnswer));
        if !passing && self.problem_told.replace(problem.clone()).as_ref() != Some(&problem) {
            wiring.emit(Event::Problem(problem));
        }
        Ok(None)
    }

    fn route(&self) -> Route {
        Route::Guest { addresses: self.known.as_ref().map(|(addresses, _)| addresses.clone()).unwrap_or_default() }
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

pub(super) async fn join(target: Target, profile: Profile, folder: Folder, wiring: &mut Wiring) -> Result<(), Problem> {
    let dialer = Dialer::new(&profile, Some(target), None);
    let session = Session::guest(profile.clone(), Box::new(folder.clone()), dialer.route(), rand::random());
    play(session, dialer, profile, folder, wiring).await
}

pub(super) async fn resume(
    saved: Saved,
    route: Option<Route>,
    profile: Profile,
    folder: Folder,
    wiring: &mut Wiring,
) -> Result<(), Problem> {
    let addresses = match route {
        Some(Route::Guest { addresses }) => addresses,
        _ => Vec::new(),
    };
    if addresses.is_empty() {
        wiring.emit(Event::Problem(Problem::NoRoute));
    }
    let dialer = Dialer::new(&profile, None, Some((addresses, saved.table().terms().players[0].key)));
    let session =
        Session::resume(Seat::One, profile.clone(), Box::new(folder.clone()), dialer.route(), rand::random(), saved);
    play(session, dialer, profile, folder, wiring).await
}

async fn play(
    mut session: Session,
    mut dialer: Dialer,
    profile: Profile,
    folder: Folder,
    wiring: &mut Wiring,
) -> Result<(), Problem> {
    let secret = dialer.target.as_ref().and_then(Target::invite).map(|invite| invite.secret);
    loop {
        if session.wants_link() {
            dialer.call(|| match session.table() {
                Some(table) => Request::Resume { id: table.id(), previous: table.terms().series.previous },
                None => Request::Join { name: profile.name.clone(), secret },
            });
        }
        let progress = match wiring.turn(&mut session, dialer.progress()).await {
            Turn::Left => return Ok(()),
            Turn::Done if session.table().is_none() && !session.is_linked() && !session.wants_link() => {
                return Err(NetError::Lost.into());
            }
            Turn::Done => continue,
            Turn::Command(Command::Redirect(invite)) => {
                match dialer.known.as_mut().filter(|(_, key)| *key == invite.key) {
                    Some((addresses, _)) => {
                        *addresses = invite.addresses;
                        dialer.call = None;
                        session.set_route(dialer.route());
                    }
                    None => wiring.emit(Event::Problem(Problem::OtherHost)),
                }
                continue;
            }
            Turn::Command(command) => {
                session.handle_command(command, now());
                continue;
            }
            Turn::Other(progress) => progress,
        };
        match dialer.conclude(progress, wiring)? {
            Some((link, Answer::AlreadySeated(id))) if session.table().is_none() => {
                // Failing this, the seat belongs to another copy of the program that shares our key.
                let saved = open_own(&folder, &RecordName::new(id, Holder::Seat(Seat::One)), &profile).ok();
                let saved = saved.filter(|saved| saved.table().terms().players[0].key == link.peer());
                let saved = saved.ok_or(if secret.is_some() { Denial::InviteUsed } else { Denial::Full })?;
                session = Session::resume(
                    Seat::One,
                    profile.clone(),
                    Box::new(folder.clone()),
                    dialer.route(),
                    rand::random(),
                    saved,
                );
            }
            Some((link, _)) => {
                let key = link.peer();
                session.set_route(dialer.route());
                session.handle_link_up(wiring.attach(link, None, true), key, now());
            }
            None => {}
        }
    }
}

pub(super) async fn watch(
    target: Target,
    profile: Profile,
    folder: Folder,
    wiring: &mut Wiring,
) -> Result<(), Problem> {
    let request = Request::Watch { name: profile.name.clone(), secret: target.invite().map(|invite| invite.secret) };
    let mut dialer = Dialer::new(&profile, Some(target), None);
    let mut spectator = Spectator::new(profile, Box::new(folder), rand::random());
    loop {
        if let Some(failure) = spectator.failure() {
            return Err(failure.clone());
        } else if spectator.wants_link() {
            dialer.call(|| request.clone());
        }
        match wiring.turn(&mut spectator, dialer.progress()).await {
            Turn::Left => return Ok(()),
            Turn::Done => {}
            Turn::Command(command) => spectator.handle_command(command, now()),
            Turn::Other(progress) => {
                if let Some((link, _)) = dialer.conclude(progress, wiring)? {
                    spectator.handle_link_up(wiring.attach(link, None, true), now());
                }
            }
        }
    }
}
