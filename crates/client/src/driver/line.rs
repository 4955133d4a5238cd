//! Hosting a line of viewers: behind the same link as last time and, after a crash, from where it stood.

use std::time::Duration;

use visavis_protocol::{Denial, RELAY_PORT, RelayAddress};
use visavis_session::{Event, Goal, Holder, Problem, RecordName, RelayTask, Route, Saved, SavedLine, StoreError};
use visavis_table::{Seat, Setup};

use super::{Dialing, Directions, Environment, EventLoop, Scope, host_driver, plan};
use crate::{now, store::LineClaim};

/// The last line of this same program may still be saying goodbye.
const CLAIM_ATTEMPTS: u32 = 30;
const CLAIM_PAUSE: Duration = Duration::from_millis(100);

pub(super) async fn host(
    setup: Setup,
    scope: Scope,
    relay: Option<RelayAddress>,
    env: Environment,
    event_loop: &mut EventLoop,
) -> Result<(), Problem> {
    let place = relay.as_ref().map(RelayAddress::place);
    let _claim = claim(place.as_deref(), &env).await?;
    let line = match env.folder()?.line(place.as_deref()) {
        Some(line) if !env.network.wants_new_link => line.reopened(setup),
        _ => SavedLine::new(place, setup),
    };
    run(line, scope, relay, env, event_loop).await
}

/// Carries on with a line that a crash has left open.
pub(super) async fn resume(line: SavedLine, mut env: Environment, event_loop: &mut EventLoop) -> Result<(), Problem> {
    let _claim = claim(line.relay.as_deref(), &env).await?;
    let relay = line.relay.as_ref().map(|place| {
        let unknown = RelayAddress { host: place.clone(), port: RELAY_PORT, key: None };
        RelayAddress { key: line.relay_key, ..place.parse().unwrap_or(unknown) }
    });
    let (route, site) = line.route.clone().without_proxy();
    let mut scope = Scope::Unlisted;
    if let Route::Host { ip, internet, .. } | Route::WebHost { ip, internet, .. } = route {
        env.network.bind.ip = env.network.bind.ip.or(ip);
        env.network.serves_page |= matches!(route, Route::WebHost { .. });
        env.network.public_url = env.network.public_url.or(site);
        scope = if internet { Scope::Internet } else { scope };
    }
    run(line, scope, relay, env, event_loop).await
}

/// The open line in which this match is being played.
pub(super) fn of_match(saved: &Saved, route: Option<&Route>, env: &Environment) -> Option<SavedLine> {
    let table = saved.table();
    let is_its = |line: &SavedLine| {
        line.playing == Some(table.id()) || (table.due().is_some() && route.is_some_and(|route| line.has_led_to(route)))
    };
    env.folder.as_ref()?.open_lines().into_iter().find(is_its)
}

pub(super) async fn claim(relay: Option<&str>, env: &Environment) -> Result<LineClaim, Problem> {
    for _ in 1..CLAIM_ATTEMPTS {
        match env.folder()?.claim_line(relay) {
            Err(StoreError::OpenElsewhere) => tokio::time::sleep(CLAIM_PAUSE).await,
            claimed => return Ok(claimed?),
        }
    }
    Ok(env.folder()?.claim_line(relay)?)
}

async fn run(
    line: SavedLine,
    scope: Scope,
    relay: Option<RelayAddress>,
    mut env: Environment,
    event_loop: &mut EventLoop,
) -> Result<(), Problem> {
    if line.route != Route::Local {
        // Whoever takes any port gets the one in their link.
        env.network.bind.port.take_if(|port| *port == 0);
    }
    if let Some(id) = line.playing {
        let name = RecordName::new(id, Holder::Seat(Seat::Zero));
        if let Ok(opened) = env.open_own(&name) {
            return plan::carry_on(name, opened, Some(line), env, event_loop).await;
        }
    }
    let Some(relay) = relay else {
        return host_driver::host_line(line, scope, env, event_loop).await;
    };
    match at_relay(line.clone(), relay.clone(), env.clone(), event_loop).await {
        // The relay has let go of the code, and somebody else has it now.
        Err(problem) if problem == Denial::CannotOpen.into() && line.room().is_some() => {
            event_loop.emit(Event::Problem(Problem::LinkChanged));
            at_relay(SavedLine::new(line.relay, line.queue.setup), relay, env, event_loop).await
        }
        outcome => outcome,
    }
}

async fn at_relay(
    line: SavedLine,
    relay: RelayAddress,
    env: Environment,
    event_loop: &mut EventLoop,
) -> Result<(), Problem> {
    let (name, setup) = (env.profile.name.clone(), line.queue.setup);
    let goal = match line.room() {
        Some((code, watch)) => Goal::Reopen(name, setup, code, watch),
        None => Goal::AtRelay(name, RelayTask::Host(setup)),
    };
    let mut dialing = Dialing::new(Some(Directions::to_relay(&env, relay)), env);
    dialing.dialer.begin(goal, now());
    dialing.dialer.with_session(now(), |session| session.open_queue(line, now()));
    dialing.finish(event_loop).await
}
