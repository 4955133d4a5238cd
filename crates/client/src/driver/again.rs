//! Another game with a past opponent, by the route of the last. Whoever hosted then hosts now.

use visavis_net::ToLobby;

use super::{Home, Wiring, dialing::Dialer, doorbell, hosting, lounging, visiting};
use crate::{PastOpponent, Problem, Route};

pub(super) async fn play(opponent: PastOpponent, home: Home, wiring: &mut Wiring) -> Result<(), Problem> {
    let last = match (&opponent.route, opponent.relay) {
        (Route::Relay { addresses, .. }, Some(key)) => {
            let dialer = Dialer::to_known_relay(&home, *addresses.first().ok_or(Problem::NoRoute)?, key);
            return lounging::lounge(dialer, Some(ToLobby::Challenge(opponent.name, opponent.setup)), home, wiring)
                .await;
        }
        (Route::Host { guest: addresses, .. } | Route::Guest { addresses, .. }, None) => addresses.clone(),
        _ => return Err(Problem::NoRoute),
    };
    let (identity, key, match_begins) = (home.profile.identity.clone(), opponent.key, wiring.match_begins());
    let is_declined = async {
        tokio::select! {
            answer = doorbell::ring(&identity, key, &last) => answer == Ok(false),
            () = match_begins => false,
        }
    };
    let meeting = async {
        match opponent.route {
            Route::Guest { addresses, own_port } => visiting::join_again(key, addresses, own_port, home, wiring).await,
            route => hosting::host_again(opponent.setup, key, route, home, wiring).await,
        }
    };
    tokio::select! {
        outcome = meeting => outcome,
        true = is_declined => Err(Problem::NotNow),
    }
}
