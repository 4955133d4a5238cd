//! `visavis nearby`: the games that are waiting on this network.

use std::{
    net::IpAddr,
    sync::mpsc,
    time::{Duration, Instant},
};

use visavis_net::{Lookout, NearbyGame};

use crate::{
    json::Notice,
    report::{print, print_json},
};

/// Long enough for a query that was lost to be sent again.
const SEARCH_TIME: Duration = Duration::from_millis(2500);

/// Prints each game as soon as it is found.
pub(crate) fn list(ip: Option<IpAddr>, as_json: bool) {
    let (sender, lists) = mpsc::channel();
    let deadline = Instant::now() + SEARCH_TIME;
    let _lookout = Lookout::start(ip, move |games| drop(sender.send(games)));
    let mut shown: Vec<NearbyGame> = Vec::new();
    while let Ok(games) = lists.recv_timeout(deadline.saturating_duration_since(Instant::now())) {
        for found in games {
            if shown.contains(&found) {
                continue;
            }
            let NearbyGame { host, game, address } = &found;
            if as_json {
                print_json(&Notice::Nearby { host, game: game.to_string(), address: *address });
            } else {
                print(format!("{host} hosts {game}: visavis join {address}"));
            }
            shown.push(found);
        }
    }
    if shown.is_empty() && !as_json {
        print("No game is waiting on this network.");
    }
}
