//! Reaching a host or a relay, and reaching them again after a dropout.

use std::{net::SocketAddr, time::Duration};

use tokio::{sync::mpsc, task::JoinSet, time::sleep};
use visavis_net::{Answer, Denial, Detour, Invite, Link, NetError, RelayAddress, Request, Target};
use visavis_table::{Identity, Password, PublicKey};

use super::{
    Home, Wiring,
    call::{Call, Hatch, Progress, Whither},
    if_any,
    outpost::Outpost,
};
use crate::{Event, Problem};

/// Where the host is, and at most one call to them.
pub(super) struct Dialer {
    identity: Identity,
    whither: Whither,
    /// Until the player has been told that it has answered.
    untold_relay: Option<RelayAddress>,
    is_relay: bool,
    /// The second route of an invite, until a match has settled on one.
    detour: Option<Detour>,
    on_detour: bool,
    outpost: Option<Outpost>,
    has_answered: bool,
    /// The club's relay that has asked, and what the player has typed for it.
    password: Option<(PublicKey, Option<Password>)>,
    call: Option<(JoinSet<()>, mpsc::Receiver<Progress>)>,
    pause: Duration,
    problem_told: Option<Problem>,
}

impl Dialer {
    pub(super) fn to(home: &Home, target: Target) -> Self {
        let (key, detour) = target.invite().map_or((None, None), |invite| (Some(invite.key), invite.detour));
        Self { detour, ..Self::new(home.profile.identity.clone(), Whither::Target(target, key)) }
    }

    /// Keeps dialing a host who is somewhere else, and lets them dial back.
    pub(super) fn to_distant(home: &Home, invite: &Invite) -> Result<Self, NetError> {
        let mut outpost = Outpost::open(home, invite.key, None, are_local(&invite.addresses))?;
        outpost.take_invite(invite);
        let dialer = Self::new(home.profile.identity.clone(), Whither::Known(invite.addresses.clone(), invite.key));
        Ok(Self { detour: invite.detour, outpost: Some(outpost), ..dialer })
    }

    /// Keeps dialing where they were last. With `own_port`, they can dial back there.
    pub(super) fn to_known(
        home: &Home,
        addresses: Vec<SocketAddr>,
        key: PublicKey,
        own_port: Option<u16>,
    ) -> Result<Self, NetError> {
        let outpost = own_port.map(|port| Outpost::open(home, key, Some(port), are_local(&addresses))).transpose()?;
        Ok(Self { outpost, ..Self::new(home.profile.identity.clone(), Whither::Known(addresses, key)) })
    }

    pub(super) fn to_known_relay(home: &Home, address: SocketAddr, key: PublicKey) -> Self {
        let target = Target::Address { host: address.ip().to_string(), port: address.port() };
        Self { is_relay: true, ..Self::new(home.profile.identity.clone(), Whither::Target(target, Some(key))) }
    }

    pub(super) fn to_relay(home: &Home, relay: RelayAddress) -> Self {
        let whither = Whither::Target(relay.target(), relay.key);
        Self { untold_relay: Some(relay), is_relay: true, ..Self::new(home.profile.identity.clone(), whither) }
    }

    pub(super) fn through(home: &Home, hatch: Hatch) -> Self {
        Self { is_relay: true, ..Self::new(home.profile.identity.clone(), Whither::Inside(hatch)) }
    }

    /// For a match that has begun: no refusal is final then.
    pub(super) fn resuming(self) -> Self {
        Self { has_answered: true, ..self }
    }

    /// For a second link to a relay that has answered.
    pub(super) fn twin(&self) -> Option<Self> {
        self.has_answered.then(|| Self { is_relay: true, ..Self::new(self.identity.clone(), self.whither.clone()) })
    }

    fn new(identity: Identity, whither: Whither) -> Self {
        Self {
            identity,
            whither,
            untold_relay: None,
            is_relay: false,
            detour: None,
            on_detour: false,
            outpost: None,
            has_answered: false,
            password: None,
            call: None,
            pause: Duration::ZERO,
            problem_told: None,
        }
    }

    pub(super) fn call(&mut self, request: impl FnOnce() -> Request) {
        let has_nowhere_to_call = matches!(&self.whither, Whither::Known(addresses, _) if addresses.is_empty());
        if self.call.is_some() || has_nowhere_to_call || matches!(self.password, Some((_, None))) {
            return;
        }
        let (progress, receiver) = mpsc::channel(2);
        let password = self.password.clone().and_then(|(key, password)| Some((key, password?)));
        self.outpost.iter_mut().for_each(Outpost::note_dialing);
        let outpost = self.outpost.as_ref().map(|outpost| outpost.endpoint.clone());
        let call = Call { identity: self.identity.clone(), request: request(), password, outpost, progress };
        let (whither, detour, mut task) = (self.whither.clone(), self.detour, JoinSet::new());
        // A host that hangs up at once must not be called in a tight loop.
        let pause = std::mem::replace(&mut self.pause, Duration::from_millis(300));
        task.spawn(async move {
            sleep(pause).await;
            call.make(whither, detour).await;
        });
        self.call = Some((task, receiver));
    }

    pub(super) async fn progress(&mut self) -> Progress {
        let Some((_, progress)) = &mut self.call else {
            return std::future::pending().await;
        };
        tokio::select! {
            progress = progress.recv() => progress.unwrap_or(Progress::Answered(Err(NetError::Lost))),
            () = if_any(self.outpost.as_mut().map(Outpost::due)) => Progress::Slow,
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
            Progress::Slow => {
                self.outpost.iter_mut().for_each(|outpost| outpost.advance(wiring));
                return Ok(None);
            }
            Progress::Knocking(words) => {
                self.outpost.iter_mut().for_each(Outpost::note_answer);
                wiring.emit(Event::Knocking(words));
                return Ok(None);
            }
            Progress::Answered(answered) => answered,
        };
        self.call = None;
        let problem: Problem = match answered {
            Ok((link, Answer::Denied(denial @ (Denial::PasswordNeeded | Denial::WrongPassword)))) => {
                self.note_relay(&link, wiring);
                self.password = Some((link.peer(), None));
                (denial == Denial::WrongPassword).then(|| wiring.emit(Event::Problem(denial.into())));
                wiring.emit(Event::PasswordWanted(true));
                return Ok(None);
            }
            Ok((_, Answer::Denied(denial))) => denial.into(),
            Ok((link, answer)) => {
                self.note_answer(&link, answer);
                self.note_relay(&link, wiring);
                return Ok(Some((link, answer)));
            }
            Err(NetError::WrongKey) if self.is_relay => Problem::RelayKeyChanged,
            Err(NetError::NoAnswer) if self.is_relay && !self.has_answered => Problem::RelaySilent,
            Err(error) => error.into(),
        };
        let is_final = match problem {
            Problem::Denied(Denial::Removed | Denial::Banned) => true,
            Problem::Denied(Denial::NoSuchRoom) => !has_match,
            _ => false,
        };
        let passing = matches!(problem, Problem::Net(NetError::Lost | NetError::NoAnswer));
        let waits_on = self.has_answered || (passing && matches!(self.whither, Whither::Known(..)));
        if is_final || !waits_on {
            return Err(problem);
        } else if matches!(problem, Problem::Denied(_)) {
            // Any faster would use up the guesses that a relay allows this address.
            self.pause = Duration::from_secs(6);
        }
        if !passing && self.problem_told.replace(problem.clone()).as_ref() != Some(&problem) {
            wiring.emit(Event::Problem(problem));
        }
        Ok(None)
    }

    pub(super) fn give_password(&mut self, password: Password, wiring: &mut Wiring) {
        if let Some((_, wanted @ None)) = &mut self.password {
            (*wanted, self.pause) = (Some(password), Duration::ZERO);
            wiring.emit(Event::PasswordWanted(false));
        }
    }

    /// A match has begun on the route that was used last, and stays there.
    pub(super) fn settle(&mut self) {
        if let Some(detour) = self.detour.take().filter(|_| self.on_detour) {
            (self.whither, self.is_relay) = (Whither::Known(vec![detour.address], detour.key), true);
            self.outpost = None;
        }
    }

    /// Of the route that was used last.
    pub(super) fn addresses(&self) -> Vec<SocketAddr> {
        match (&self.whither, self.detour) {
            (_, Some(detour)) if self.on_detour => vec![detour.address],
            (Whither::Known(addresses, _), _) => addresses.clone(),
            (Whither::Target(..) | Whither::Inside(_), _) => Vec::new(),
        }
    }

    pub(super) fn own_port(&self) -> Option<u16> {
        self.outpost.as_ref().map(|outpost| outpost.endpoint.port())
    }

    /// Calls the same key at the addresses of a fresh invite.
    pub(super) fn redirect(&mut self, home: &Home, invite: Invite) -> Result<(), Problem> {
        match &mut self.whither {
            Whither::Known(addresses, key) if *key == invite.key => addresses.clone_from(&invite.addresses),
            _ => return Err(Problem::OtherHost),
        }
        if self.outpost.is_none() && invite.reach.is_some() {
            self.outpost = Some(Outpost::open(home, invite.key, None, are_local(&invite.addresses))?);
        }
        self.outpost.iter_mut().for_each(|outpost| outpost.take_invite(&invite));
        self.call = None;
        Ok(())
    }

    fn note_answer(&mut self, link: &Link, answer: Answer) {
        self.on_detour = answer != Answer::Welcome && self.detour.is_some_and(|detour| detour.key == link.peer());
        (self.has_answered, self.problem_told) = (true, None);
        self.outpost.iter_mut().for_each(Outpost::note_answer);
        if let Whither::Target(target, _) = &self.whither {
            self.whither = match target.invite() {
                Some(invite) => Whither::Known(invite.addresses.clone(), invite.key),
                None => Whither::Known(vec![link.address()], link.peer()),
            };
        }
    }

    fn note_relay(&mut self, link: &Link, wiring: &mut Wiring) {
        if let Some(relay) = self.untold_relay.take() {
            if let Whither::Target(_, key) = &mut self.whither {
                *key = Some(link.peer());
            }
            wiring.emit(Event::Relay(RelayAddress { key: Some(link.peer()), ..relay }));
        }
    }
}

fn are_local(addresses: &[SocketAddr]) -> bool {
    addresses.iter().all(|address| address.ip().is_loopback())
}
