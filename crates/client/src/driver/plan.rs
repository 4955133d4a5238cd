//! What a client can be started for, and whom each plan calls.

use visavis_protocol::{Carrier, Purpose, RelayAddress, Target, WebLink};
use visavis_session::{
    Computer, Event, Goal, Holder, Problem, RecordName, RelayTask, Route, Saved, SavedLine, StoreError,
};
use visavis_table::{Name, Seat, Setup};

use super::{Dialing, Directions, Environment, EventLoop, again, host_driver, line, web_route::WebRoute};
use crate::{PastOpponent, now};

/// Whom a hosted game is for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Scope {
    /// The same network, whose Join screens list it.
    Nearby,
    Unlisted,
    /// Somewhere else. The router and the STUN servers are asked.
    Internet,
}

/// What a client is started for.
#[derive(Clone, Debug)]
pub enum Plan {
    /// With a relay, the host waits there too, and the invite holds both routes.
    Host(Setup, Scope, Option<RelayAddress>),
    /// With a link for spectators, this watches.
    Join(Target),
    Watch(Target),
    Local(Setup, [Name; 2]),
    /// With the computer's name. It moves by [`Command::Computer`](visavis_session::Command::Computer).
    Versus(Setup, Computer, Name),
    /// The match named, or else the latest unfinished one.
    Resume(Option<RecordName>),
    /// Brings a saved match in step with its relay, unseen, and closes.
    Deliver(RecordName),
    /// A new game, by the route of the last.
    Again(PastOpponent),
    AtRelay(RelayAddress, RelayTask),
    Lobby(RelayAddress),
    /// As `Join`, and through the link's site where UDP is blocked.
    Visit(WebLink),
}

impl Plan {
    /// Whether it is sure to contact an address that the other player has chosen, or to hand out this one.
    fn is_direct(&self) -> bool {
        match self {
            Self::Host(..) | Self::Join(_) | Self::Watch(_) | Self::Visit(_) => true,
            Self::Again(opponent) => opponent.relay.is_none(),
            Self::Local(..)
            | Self::Versus(..)
            | Self::Resume(_)
            | Self::Deliver(_)
            | Self::AtRelay(..)
            | Self::Lobby(_) => false,
        }
    }

    /// The relay that the player has named for it.
    pub fn relay_mut(&mut self) -> Option<&mut RelayAddress> {
        match self {
            Self::Host(_, _, relay) => relay.as_mut(),
            Self::AtRelay(relay, _) | Self::Lobby(relay) => Some(relay),
            _ => None,
        }
    }
}

pub(super) async fn run(plan: Plan, env: Environment, event_loop: &mut EventLoop) -> Result<(), Problem> {
    if env.network.relay_only && plan.is_direct() {
        return Err(Problem::WouldRevealAddress);
    }
    let name = env.profile.name.clone();
    let (directions, goal) = match plan {
        Plan::Again(opponent) => return again::play(opponent, env, event_loop).await,
        Plan::Resume(record) => return resume(record, env, event_loop).await,
        Plan::Deliver(record) => {
            let (saved, route) = env.open_own(&record)?;
            if saved.table().terms().timekeeper.is_none() {
                return Err(Problem::Unavailable);
            }
            (Some(back_to(&saved, route, &env, event_loop)?), Goal::Deliver(record))
        }
        Plan::Host(setup, scope, relay) if env.network.has_queue => {
            return line::host(setup, scope, relay, env, event_loop).await;
        }
        Plan::AtRelay(relay, RelayTask::Host(setup)) if env.network.has_queue => {
            return line::host(setup, Scope::Unlisted, Some(relay), env, event_loop).await;
        }
        Plan::Host(setup, scope, relay) => return host_driver::host(setup, scope, relay, env, event_loop).await,
        Plan::Join(target) => as_guest(target, Purpose::Join, WebRoute::None, &env)?,
        Plan::Watch(target) => as_guest(target, Purpose::Watch, WebRoute::None, &env)?,
        Plan::Visit(WebLink { site, invite, .. }) => {
            as_guest(Target::Invite(invite), Purpose::Join, WebRoute::Known(site, Carrier::Quic), &env)?
        }
        Plan::AtRelay(relay, mut task) => {
            if let Some(event) = task.add_missing_clock() {
                event_loop.emit(event);
            }
            (Some(Directions::to_relay(&env, relay)), Goal::AtRelay(name, task))
        }
        Plan::Lobby(relay) => (Some(Directions::to_relay(&env, relay)), Goal::Lobby(name, None)),
        Plan::Local(setup, names) => (None, Goal::Local(setup, names, None)),
        Plan::Versus(setup, computer, other) => (None, Goal::Local(setup, [name, other], Some(computer))),
    };
    Dialing::new(directions, env).run(goal, event_loop).await
}

/// A link for spectators is watched, whatever the player has wanted.
fn as_guest(
    target: Target,
    wanted: Purpose,
    web: WebRoute,
    env: &Environment,
) -> Result<(Option<Directions>, Goal), Problem> {
    let invite = target.invite().cloned();
    let purpose = if invite.as_ref().is_some_and(|it| it.purpose == Purpose::Watch) { Purpose::Watch } else { wanted };
    let directions = match &invite {
        Some(invite) if purpose == Purpose::Join && (invite.reach.is_some() || env.network.internet) => {
            Directions::to_distant(env, invite)?
        }
        _ => Directions::to(target),
    };
    let goal = Goal::Guest(env.profile.name.clone(), purpose, invite.map(|invite| invite.secret));
    Ok((Some(directions.with_web(web)), goal))
}

async fn resume(name: Option<RecordName>, env: Environment, event_loop: &mut EventLoop) -> Result<(), Problem> {
    let (name, opened) = match name {
        Some(name) => env.open_own(&name).map(|opened| (name, opened))?,
        None => {
            let latest = open_latest(&env, event_loop);
            let is_running = latest.as_ref().is_ok_and(|(_, (saved, _))| saved.table().due().is_some());
            let may_host = |line: &SavedLine| line.relay.is_some() || !env.network.relay_only;
            if !is_running && let Some(line) = env.folder()?.open_lines().into_iter().find(may_host) {
                drop(latest);
                return line::resume(line, env, event_loop).await;
            }
            latest?
        }
    };
    let is_host = name.holder() == Holder::Seat(Seat::Zero);
    let line = if is_host { line::of_match(&opened.0, opened.1.as_ref(), &env) } else { None };
    let _claim = match &line {
        Some(line) => Some(line::claim(line.relay.as_deref(), &env).await?),
        None => None,
    };
    carry_on(name, opened, line, env, event_loop).await
}

/// With a match that has been opened, and the line of viewers that it belongs to.
pub(super) async fn carry_on(
    name: RecordName,
    (saved, route): (Saved, Option<Route>),
    line: Option<SavedLine>,
    env: Environment,
    event_loop: &mut EventLoop,
) -> Result<(), Problem> {
    let route = route.or(line.as_ref().map(|line| line.route.clone()));
    let is_direct = saved.table().terms().timekeeper.is_none();
    let directions = match name.holder() {
        Holder::Seat(_) if is_direct && env.network.relay_only => return Err(Problem::WouldRevealAddress),
        Holder::Seat(Seat::Zero) if is_direct => return host_driver::resume(saved, route, line, env, event_loop).await,
        Holder::Seat(_) => Some(back_to(&saved, route.clone(), &env, event_loop)?),
        Holder::Computer | Holder::Local | Holder::Spectator => None,
    };
    let mut dialing = Dialing::new(directions, env);
    dialing.dialer.begin(Goal::Resume(name.clone()), now());
    dialing.dialer.handle_record(&name, Ok((saved, route)), now());
    if let Some(line) = line {
        dialing.dialer.with_session(now(), |session| session.open_queue(line, now()));
    }
    dialing.finish(event_loop).await
}

fn back_to(
    saved: &Saved,
    route: Option<Route>,
    env: &Environment,
    event_loop: &mut EventLoop,
) -> Result<Directions, Problem> {
    let web = route.as_ref().map(WebRoute::of).unwrap_or_default();
    if web.has_worked() {
        event_loop.emit(Event::Carrier(Carrier::WebSocket));
    }
    let (addresses, own_port) = match route {
        Some(Route::Guest { addresses, own_port }) => (addresses, own_port),
        Some(Route::Relay { addresses, .. } | Route::Web { addresses, .. }) => (addresses, None),
        _ => (Vec::new(), None),
    };
    if addresses.is_empty() {
        event_loop.emit(Event::Problem(Problem::NoRoute));
    }
    Ok(Directions::to_known(env, addresses, saved.table().terms().dialed_key(), own_port)?.with_web(web))
}

fn open_latest(env: &Environment, event_loop: &mut EventLoop) -> Result<(RecordName, (Saved, Option<Route>)), Problem> {
    for listing in env.folder()?.unsettled() {
        match env.open_own(&listing.name) {
            Ok(opened) => return Ok((listing.name, opened)),
            Err(Problem::Store(StoreError::OpenElsewhere | StoreError::OtherKey)) => {}
            Err(problem) => event_loop.emit(Event::Problem(problem)),
        }
    }
    Err(Problem::NothingToResume)
}
