//! Reaching a host or a relay, and reaching them again after a dropout.

use std::{net::SocketAddr, time::Duration};

use tokio::{sync::mpsc, task::JoinSet, time::sleep};
use visavis_net::{Link, spread};
use visavis_protocol::{
    Answer, Carrier, Denial, Detour, GuestSeat, Invite, NetError, RelayAddress, Request, Site, Target,
};
use visavis_session::{Event, Problem};
use visavis_table::{Identity, Password, PublicKey};

use super::{
    Environment, EventLoop,
    call::{Call, CallProgress, DialTarget, PipeOpener},
    hole_punch::HolePunch,
    if_any,
    web_route::WebRoute,
};

/// Whether the player has agreed to the terms behind an invite.
#[derive(Clone, Copy, PartialEq)]
enum Consent {
    ToBeAsked,
    Awaited,
    Given,
}

/// Where the host is, and at most one call to them.
pub(super) struct Dialer {
    identity: Identity,
    target: DialTarget,
    pub(super) web: WebRoute,
    consent: Consent,
    /// Until the player has been told that it has answered.
    untold_relay: Option<RelayAddress>,
    is_relay: bool,
    /// The second route of an invite, until a match has settled on one.
    detour: Option<Detour>,
    on_detour: bool,
    hole_punch: Option<HolePunch>,
    has_answered: bool,
    is_in_line: bool,
    /// The club's relay that has asked, and what the player has typed for it.
    password: Option<(PublicKey, Option<Password>)>,
    call: Option<(JoinSet<()>, mpsc::Receiver<CallProgress>)>,
    pause: Duration,
    problem_told: Option<Problem>,
}

impl Dialer {
    pub(super) fn to(env: &Environment, target: Target) -> Self {
        let key = target.invite().map(|invite| invite.key);
        let detour = target.invite().and_then(|invite| invite.detour);
        let web = if key.is_some() { WebRoute::guess(&target) } else { WebRoute::None };
        Self { detour, web, ..Self::new(env.profile.identity.clone(), DialTarget::Target(target, key)) }
    }

    /// Keeps dialing a host who is somewhere else, and lets them dial back.
    pub(super) fn to_distant(env: &Environment, invite: &Invite) -> Result<Self, NetError> {
        let mut hole_punch = HolePunch::open(env, invite.key, None, are_local(&invite.addresses))?;
        hole_punch.take_invite(invite);
        let dialer = Self::new(env.profile.identity.clone(), DialTarget::Known(invite.addresses.clone(), invite.key));
        Ok(Self { detour: invite.detour, hole_punch: Some(hole_punch), ..dialer })
    }

    /// Keeps dialing where they were last. With `own_port`, they can dial back there.
    pub(super) fn to_known(
        env: &Environment,
        addresses: Vec<SocketAddr>,
        key: PublicKey,
        own_port: Option<u16>,
    ) -> Result<Self, NetError> {
        let hole_punch =
            own_port.map(|port| HolePunch::open(env, key, Some(port), are_local(&addresses))).transpose()?;
        Ok(Self { hole_punch, ..Self::new(env.profile.identity.clone(), DialTarget::Known(addresses, key)) })
    }

    pub(super) fn to_known_relay(env: &Environment, address: SocketAddr, key: PublicKey) -> Self {
        let target = Target::Address { host: address.ip().to_string(), port: address.port() };
        Self { is_relay: true, ..Self::new(env.profile.identity.clone(), DialTarget::Target(target, Some(key))) }
    }

    pub(super) fn to_relay(env: &Environment, relay: RelayAddress) -> Self {
        let (target, web) = match relay.site() {
            Some(site) => (DialTarget::Site(relay.key), WebRoute::Known(site, Carrier::WebSocket)),
            None => (DialTarget::Target(relay.target(), relay.key), WebRoute::to_relay(&relay, &env.network)),
        };
        Self { web, untold_relay: Some(relay), is_relay: true, ..Self::new(env.profile.identity.clone(), target) }
    }

    pub(super) fn through(env: &Environment, open_pipe: PipeOpener) -> Self {
        Self { is_relay: true, ..Self::new(env.profile.identity.clone(), DialTarget::Inside(open_pipe)) }
    }

    pub(super) fn with_web(self, web: WebRoute) -> Self {
        if web.is_empty() { self } else { Self { web, ..self } }
    }

    /// Shows the terms behind an invite, and waits for [`Self::consent`] before it takes the seat.
    pub(super) fn asking_first(self, asks: bool) -> Self {
        Self { consent: if asks { Consent::ToBeAsked } else { Consent::Given }, ..self }
    }

    /// For a match that has begun: no refusal is final then.
    pub(super) fn resuming(self) -> Self {
        Self { has_answered: true, ..self }
    }

    /// For a second link to a relay that has answered.
    pub(super) fn twin(&self) -> Self {
        Self { is_relay: true, web: self.web.clone(), ..Self::new(self.identity.clone(), self.target.clone()) }
    }

    fn new(identity: Identity, target: DialTarget) -> Self {
        Self {
            identity,
            target,
            web: WebRoute::None,
            consent: Consent::Given,
            untold_relay: None,
            is_relay: false,
            detour: None,
            on_detour: false,
            hole_punch: None,
            has_answered: false,
            is_in_line: false,
            password: None,
            call: None,
            pause: Duration::ZERO,
            problem_told: None,
        }
    }

    /// Does nothing while a call is under way, or the player's password or consent is awaited.
    pub(super) fn call(&mut self, request: Request) {
        let has_nowhere_to_call =
            matches!(self.target, DialTarget::Known(..)) && !self.target.has_address() && self.web.is_empty();
        let awaits_player = matches!(self.password, Some((_, None))) || self.awaits_consent();
        if self.call.is_some() || has_nowhere_to_call || awaits_player {
            return;
        }
        let (progress, receiver) = mpsc::channel(2);
        let password = self.password.clone().and_then(|(key, password)| Some((key, password?)));
        if let Some(hole_punch) = &mut self.hole_punch {
            hole_punch.note_dialing();
        }
        let hole_punch = self.hole_punch.as_ref().map(|hole_punch| hole_punch.endpoint.clone());
        let call = Call {
            identity: self.identity.clone(),
            request,
            password,
            hole_punch,
            web: self.web.clone(),
            looks_first: self.consent == Consent::ToBeAsked,
            progress,
        };
        let target = self.target.clone();
        let detour = self.detour;
        let mut task = JoinSet::new();
        // A host that hangs up at once must not be called in a tight loop.
        let pause = std::mem::replace(&mut self.pause, spread(Duration::from_millis(300)));
        task.spawn(async move {
            sleep(pause).await;
            call.make(target, detour).await;
        });
        self.call = Some((task, receiver));
    }

    pub(super) async fn progress(&mut self) -> CallProgress {
        let Some((_, progress)) = &mut self.call else {
            return std::future::pending().await;
        };
        tokio::select! {
            progress = progress.recv() => progress.unwrap_or(CallProgress::Answered(Err(NetError::Lost))),
            () = if_any(self.hole_punch.as_mut().map(HolePunch::due)) => CallProgress::Slow,
        }
    }

    /// Gives the link if the host has welcomed or recognized us. A failure is final on first contact;
    /// later it is told once, and the calls go on.
    pub(super) fn conclude(
        &mut self,
        progress: CallProgress,
        has_match: bool,
        event_loop: &mut EventLoop,
    ) -> Result<Option<(Link, Answer)>, Problem> {
        let answered = match progress {
            CallProgress::Slow => {
                if let Some(hole_punch) = &mut self.hole_punch {
                    hole_punch.advance(event_loop);
                }
                return Ok(None);
            }
            CallProgress::Knocking(words) => {
                if let Some(hole_punch) = &mut self.hole_punch {
                    hole_punch.note_answer();
                }
                event_loop.emit(Event::Knocking(words));
                return Ok(None);
            }
            CallProgress::Preview(preview) => {
                if let Some(hole_punch) = &mut self.hole_punch {
                    hole_punch.note_answer();
                }
                self.hang_up();
                // Asking for any other seat brings the player back to their game, or says why not.
                self.consent = if matches!(preview.seat, GuestSeat::Free | GuestSeat::Queue) {
                    Consent::Awaited
                } else {
                    Consent::Given
                };
                if self.awaits_consent() {
                    event_loop.emit(Event::Preview(Some(preview.into())));
                }
                return Ok(None);
            }
            CallProgress::Answered(answered) => answered,
        };
        self.call = None;
        let problem: Problem = match answered {
            Ok((link, Answer::Denied(denial @ (Denial::PasswordNeeded | Denial::WrongPassword)))) => {
                self.note_relay(&link, event_loop);
                self.password = Some((link.peer(), None));
                if denial == Denial::WrongPassword {
                    event_loop.emit(Event::Problem(denial.into()));
                }
                event_loop.emit(Event::PasswordWanted(true));
                return Ok(None);
            }
            Ok((_, Answer::Denied(denial))) => denial.into(),
            Ok((link, answer)) => {
                self.note_answer(&link, answer);
                self.note_relay(&link, event_loop);
                return Ok(Some((link, answer)));
            }
            Err(NetError::WrongKey) if self.is_relay => Problem::RelayKeyChanged,
            Err(NetError::NoAnswer) if self.is_relay && !self.has_answered => Problem::RelaySilent,
            Err(error) => error.into(),
        };
        let is_final = match problem {
            Problem::Denied(Denial::Removed | Denial::Banned | Denial::HasPlayed | Denial::LineClosed) => true,
            Problem::Denied(Denial::NoSuchRoom) => !has_match,
            _ => false,
        };
        let passing = matches!(problem, Problem::Net(NetError::Lost | NetError::NoAnswer));
        let waits_on = self.has_answered || (passing && matches!(self.target, DialTarget::Known(..)));
        if is_final || !waits_on {
            return Err(problem);
        } else if matches!(problem, Problem::Denied(_)) {
            // Any faster would use up the guesses that a relay allows this address.
            self.pause = Duration::from_secs(6) + spread(Duration::from_secs(1));
        }
        // A relay that has restarted has no line until the host is back.
        let is_early = self.is_in_line && matches!(problem, Problem::Denied(Denial::Full | Denial::InviteUsed));
        if !passing && !is_early && self.problem_told.replace(problem.clone()).as_ref() != Some(&problem) {
            event_loop.emit(Event::Problem(problem));
        }
        Ok(None)
    }

    pub(super) fn hang_up(&mut self) {
        self.call = None;
    }

    pub(super) fn awaits_consent(&self) -> bool {
        self.consent == Consent::Awaited
    }

    pub(super) fn consent(&mut self, event_loop: &mut EventLoop) {
        self.consent = Consent::Given;
        self.pause = Duration::ZERO;
        event_loop.emit(Event::Preview(None));
    }

    pub(super) fn give_password(&mut self, password: Password, event_loop: &mut EventLoop) {
        if let Some((_, wanted @ None)) = &mut self.password {
            *wanted = Some(password);
            self.pause = Duration::ZERO;
            event_loop.emit(Event::PasswordWanted(false));
        }
    }

    /// A match has begun on the route that was used last, and stays there.
    pub(super) fn settle(&mut self) {
        if let Some(detour) = self.detour.take().filter(|_| self.on_detour) {
            self.target = DialTarget::Known(vec![detour.address], detour.key);
            self.is_relay = true;
            self.hole_punch = None;
            self.web = WebRoute::None;
        }
    }

    /// Of the route that was used last.
    pub(super) fn addresses(&self) -> Vec<SocketAddr> {
        match (&self.target, self.detour) {
            (_, Some(detour)) if self.on_detour => vec![detour.address],
            (DialTarget::Known(addresses, _), _) => addresses.clone(),
            (DialTarget::Target(..) | DialTarget::Site(_) | DialTarget::Inside(_), _) => Vec::new(),
        }
    }

    /// The site of the route that was used last, and whether that went through it.
    pub(super) fn site(&self) -> Option<(Site, Carrier)> {
        match &self.web {
            WebRoute::Known(site, carrier) if !self.on_detour => Some((site.clone(), *carrier)),
            _ => None,
        }
    }

    pub(super) fn own_port(&self) -> Option<u16> {
        self.hole_punch.as_ref().map(|hole_punch| hole_punch.endpoint.port())
    }

    /// Calls the same key at the addresses of a fresh invite.
    pub(super) fn redirect(&mut self, env: &Environment, invite: Invite) -> Result<(), Problem> {
        match &mut self.target {
            DialTarget::Known(addresses, key) if *key == invite.key => addresses.clone_from(&invite.addresses),
            _ => return Err(Problem::OtherHost),
        }
        if self.hole_punch.is_none() && invite.reach.is_some() {
            self.hole_punch = Some(HolePunch::open(env, invite.key, None, are_local(&invite.addresses))?);
        }
        if let Some(hole_punch) = &mut self.hole_punch {
            hole_punch.take_invite(&invite);
        }
        self.call = None;
        Ok(())
    }

    fn note_answer(&mut self, link: &Link, answer: Answer) {
        self.on_detour = answer != Answer::Welcome && self.detour.is_some_and(|detour| detour.key == link.peer());
        self.has_answered = true;
        self.is_in_line = answer == Answer::Queued;
        self.problem_told = None;
        if let Some(hole_punch) = &mut self.hole_punch {
            hole_punch.note_answer();
        }
        self.consent = Consent::Given;
        if !self.on_detour {
            self.web.learn(link);
        }
        self.target = match &self.target {
            DialTarget::Target(Target::Invite(invite), _) if self.on_detour || !invite.addresses.is_empty() => {
                DialTarget::Known(invite.addresses.clone(), invite.key)
            }
            DialTarget::Target(..) | DialTarget::Site(_) => DialTarget::Known(vec![link.quic_address()], link.peer()),
            DialTarget::Known(..) | DialTarget::Inside(_) => return,
        };
    }

    fn note_relay(&mut self, link: &Link, event_loop: &mut EventLoop) {
        if let Some(relay) = self.untold_relay.take() {
            if let DialTarget::Target(_, key) | DialTarget::Site(key) = &mut self.target {
                *key = Some(link.peer());
            }
            let page = link.site().filter(|_| relay.site().is_none());
            event_loop.emit(Event::Relay(RelayAddress { key: Some(link.peer()), ..relay }));
            if let Some(site) = page {
                event_loop.emit(Event::RelayPage(RelayAddress::of_site(&site, Some(link.peer()))));
            }
        }
    }
}

fn are_local(addresses: &[SocketAddr]) -> bool {
    addresses.iter().all(|address| address.ip().is_loopback())
}
