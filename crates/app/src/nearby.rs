//! `visavis nearby`: the games that are waiting on this network.

use std::{net::IpAddr, sync::mpsc, time::Duration};

use serde_json::json;
use visavis_net::{Lookout, NearbyGame};

use crate::report::print;

/// Long enough for a query that was lost to be sent again.
const SEARCH_TIME: Duration = Duration::from_millis(2500);

/// Prints each game as soon as it is found.
pub(crate) fn list(ip: Option<IpAddr>, as_json: bool) {
    let ((sender, lists), deadline) = (mpsc::channel(), std::time::Instant::now() + SEARCH_TIME);
    let _lookout = Lookout::start(ip, move |games| drop(sender.send(games)));
    let mut shown: Vec<NearbyGame> = Vec::new();
    while let Ok(games) = lists.recv_timeout(deadline.saturating_duration_since(std::time::Instant::now())) {
        for found in games {
            let NearbyGame { host, game, address } = &found;
            match (shown.contains(&found), as_json) {
                (true, _) => continue,
                (_, true) => {
                    print(json!({ "event": "nearby", "host": host, "game": game.to_string(), "address": address }))
                }
                (_, false) => print(format!("{host} hosts {game}: visavis join {address}")),
            }
            shown.push(found);
        }
    }
    if shown.is_empty() && !as_json {
        print("No game is waiting on this network.");
    }
}
