//! What a client can be started for, and which driver each plan goes to.

use visavis_protocol::{Carrier, Purpose, RelayAddress, Target, WebLink};
use visavis_session::{
    Computer, Event, Holder, Local, Machine, Problem, RecordName, RelayTask, Route, Saved, StoreError,
};
use visavis_table::{Name, Seat, Setup};

use super::{
    Environment, EventLoop, Turn, again, dialing::Dialer, guest_driver, host_driver, lobby_driver, web_route::WebRoute,
};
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
            Self::Local(..) | Self::Versus(..) | Self::Resume(_) | Self::AtRelay(..) | Self::Lobby(_) => false,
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
    match plan {
        Plan::Again(opponent) => again::play(opponent, env, event_loop).await,
        Plan::Host(setup, _, Some(relay)) if env.network.has_queue => {
            guest_driver::at_relay(Dialer::to_relay(&env, relay), RelayTask::Host(setup), env, event_loop).await
        }
        Plan::Host(setup, scope, relay) => host_driver::host(setup, scope, relay, env, event_loop).await,
        Plan::Join(target) if target.invite().is_none_or(|invite| invite.purpose == Purpose::Join) => {
            guest_driver::join(target, WebRoute::None, env, event_loop).await
        }
        Plan::Join(target) | Plan::Watch(target) => guest_driver::watch(target, WebRoute::None, env, event_loop).await,
        Plan::Visit(WebLink { site, invite, .. }) => {
            let web = WebRoute::Known(site, Carrier::Quic);
            match invite.purpose {
                Purpose::Join => guest_driver::join(Target::Invite(invite), web, env, event_loop).await,
                Purpose::Watch => guest_driver::watch(Target::Invite(invite), web, env, event_loop).await,
            }
        }
        Plan::AtRelay(relay, task) => {
            guest_driver::at_relay(
                Dialer::to_relay(&env, relay).asking_first(env.network.shows_terms),
                task,
                env,
                event_loop,
            )
            .await
        }
        Plan::Lobby(relay) => lobby_driver::run(Dialer::to_relay(&env, relay), None, env, event_loop).await,
        Plan::Local(setup, names) => play_locally(new_local(&env, setup, names, None)?, event_loop).await,
        Plan::Versus(setup, computer, name) => versus(setup, computer, name, &env, event_loop).await,
        Plan::Resume(name) => resume(name, env, event_loop).await,
    }
}

pub(super) async fn versus(
    setup: Setup,
    computer: Computer,
    name: Name,
    env: &Environment,
    event_loop: &mut EventLoop,
) -> Result<(), Problem> {
    let names = [env.profile.name.clone(), name];
    play_locally(new_local(env, setup, names, Some(computer))?, event_loop).await
}

async fn resume(name: Option<RecordName>, env: Environment, event_loop: &mut EventLoop) -> Result<(), Problem> {
    let (name, saved) = match name {
        Some(name) => env.open_own(&name).map(|saved| (name, saved))?,
        None => open_latest(&env, event_loop)?,
    };
    let route = env.folder()?.side_file(&name).map(|side_file| side_file.route);
    let is_direct = saved.table().terms().timekeeper.is_none();
    let computer = match (name.holder(), route) {
        (Holder::Seat(_), _) if is_direct && env.network.relay_only => return Err(Problem::WouldRevealAddress),
        (Holder::Seat(Seat::Zero), route) if is_direct => {
            return host_driver::resume(saved, route, env, event_loop).await;
        }
        (Holder::Seat(seat), route) => return guest_driver::resume(seat, saved, route, env, event_loop).await,
        (Holder::Computer, Some(Route::Computer(computer))) => Some(computer),
        // Without its side file, the match goes on against a middling level.
        (Holder::Computer, _) => Some(Computer::Level(3)),
        (Holder::Local | Holder::Spectator, _) => None,
    };
    let local = Local::resume(env.profile.identity.clone(), env.store(), saved, computer, rand::random());
    play_locally(local, event_loop).await
}

fn new_local(env: &Environment, setup: Setup, names: [Name; 2], computer: Option<Computer>) -> Result<Local, Problem> {
    Local::new(env.profile.identity.clone(), env.store(), setup, names, computer, rand::random(), now())
}

async fn play_locally(mut local: Local, event_loop: &mut EventLoop) -> Result<(), Problem> {
    loop {
        match event_loop.turn(&mut local, std::future::pending::<()>()).await {
            Turn::Command(command) => local.handle_command(command, now()),
            Turn::Left => return Ok(()),
            Turn::Other(()) | Turn::Flush(_) | Turn::Done => {}
        }
    }
}

fn open_latest(env: &Environment, event_loop: &mut EventLoop) -> Result<(RecordName, Saved), Problem> {
    for listing in env.folder()?.unsettled() {
        match env.open_own(&listing.name) {
            Ok(saved) => return Ok((listing.name, saved)),
            Err(Problem::Store(StoreError::OpenElsewhere | StoreError::OtherKey)) => {}
            Err(problem) => event_loop.emit(Event::Problem(problem)),
        }
    }
    Err(Problem::NothingToResume)
}
