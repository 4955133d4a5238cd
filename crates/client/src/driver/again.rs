//! Another game with a past opponent, by the route of the last. Whoever hosted then hosts now.

use visavis_protocol::ToLobby;
use visavis_session::{Problem, Route};

use super::{
    Environment, EventLoop, dialing::Dialer, guest_driver, host_driver, lobby_driver, rematch_listener,
    web_route::WebRoute,
};
use crate::PastOpponent;

pub(super) async fn play(opponent: PastOpponent, env: Environment, event_loop: &mut EventLoop) -> Result<(), Problem> {
    let last = match (&opponent.route, opponent.relay) {
        (Route::Relay { addresses, .. } | Route::Web { addresses, .. }, Some(key)) => {
            let dialer = Dialer::to_known_relay(&env, *addresses.first().ok_or(Problem::NoRoute)?, key)
                .with_web(WebRoute::of(&opponent.route));
            let challenge = ToLobby::Challenge(opponent.name, opponent.setup);
            return lobby_driver::run(dialer, Some(challenge), env, event_loop).await;
        }
        (Route::Host { guest: addresses, .. } | Route::Guest { addresses, .. }, None) => addresses.clone(),
        _ => return Err(Problem::NoRoute),
    };
    let identity = env.profile.identity.clone();
    let key = opponent.key;
    let match_begins = event_loop.match_begins();
    let is_declined = async {
        tokio::select! {
            answer = rematch_listener::ask(&identity, key, &last) => answer == Ok(false),
            () = match_begins => false,
        }
    };
    let meeting = async {
        match opponent.route {
            Route::Guest { addresses, own_port } => {
                guest_driver::join_again(key, addresses, own_port, env, event_loop).await
            }
            route => host_driver::host_again(opponent.setup, key, route, env, event_loop).await,
        }
    };
    tokio::select! {
        outcome = meeting => outcome,
        true = is_declined => Err(Problem::NotNow),
    }
}
