//! Another game with a past opponent, by the route of the last. Whoever hosted then hosts now.

use visavis_protocol::{NetError, Purpose, ToLobby};
use visavis_session::{Goal, Problem, Route};

use super::{Dialing, Directions, Environment, EventLoop, host_driver, rematch_listener, web_route::WebRoute};
use crate::PastOpponent;

pub(super) async fn play(opponent: PastOpponent, env: Environment, event_loop: &mut EventLoop) -> Result<(), Problem> {
    let name = env.profile.name.clone();
    let last = match (&opponent.route, opponent.relay) {
        (Route::Relay { addresses, .. } | Route::Web { addresses, .. }, Some(key)) => {
            let directions = Directions::to_known_relay(*addresses.first().ok_or(Problem::NoRoute)?, key)
                .with_web(WebRoute::of(&opponent.route));
            let mut dialing = Dialing::new(Some(directions), env);
            dialing.first_request = Some(ToLobby::Challenge(opponent.name, opponent.setup));
            return dialing.run(Goal::Lobby(name, None), event_loop).await;
        }
        (Route::Host { guest: addresses, .. } | Route::Guest { addresses, .. }, None) => addresses.clone(),
        _ => return Err(Problem::NoRoute),
    };
    let identity = env.profile.identity.clone();
    let (key, setup) = (opponent.key, opponent.setup);
    let match_begins = event_loop.match_begins();
    let refusal = async {
        tokio::select! {
            answer = rematch_listener::ask(&identity, key, setup, &last) => match answer {
                Ok(false) => Some(Problem::NotNow),
                Err(error @ NetError::Version(_)) => Some(error.into()),
                Ok(true) | Err(_) => None,
            },
            () = match_begins => None,
        }
    };
    let meeting = async {
        match opponent.route {
            // No invite is needed, since the host knows the key.
            Route::Guest { addresses, own_port } => {
                let directions = Directions::to_known(&env, addresses, key, own_port)?;
                Dialing::new(Some(directions), env).run(Goal::Guest(name, Purpose::Join, None), event_loop).await
            }
            route => host_driver::host_again(setup, key, route, env, event_loop).await,
        }
    };
    tokio::select! {
        outcome = meeting => outcome,
        Some(problem) = refusal => Err(problem),
    }
}
