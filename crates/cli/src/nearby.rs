//! `visavis nearby`: the waiting games and the relays on this network.

use std::{
    net::IpAddr,
    sync::mpsc,
    time::{Duration, Instant},
};

use visavis_net::{Lookout, Neighbor};
use visavis_table::ChatText;

use crate::{
    json::Notice,
    report::{print, print_json},
};

/// Long enough for a query that was lost to be sent again.
const SEARCH_TIME: Duration = Duration::from_millis(2500);

/// Prints each as soon as it is found.
pub(crate) fn list(ip: Option<IpAddr>, as_json: bool) {
    let (sender, lists) = mpsc::channel();
    let deadline = Instant::now() + SEARCH_TIME;
    let _lookout = Lookout::start(ip, move |games| drop(sender.send(games)));
    let mut shown: Vec<Neighbor> = Vec::new();
    while let Ok(games) = lists.recv_timeout(deadline.saturating_duration_since(Instant::now())) {
        for found in games {
            if shown.contains(&found) {
                continue;
            }
            show(&found, as_json);
            shown.push(found);
        }
    }
    if shown.is_empty() && !as_json {
        print("No game is waiting on this network.");
    }
}

fn show(found: &Neighbor, as_json: bool) {
    match found {
        Neighbor::Game { host, game, address } if as_json => {
            print_json(&Notice::Nearby { host, game: game.to_string(), address: *address });
        }
        Neighbor::Game { host, game, address } => print(format!("{host} hosts {game}: visavis join {address}")),
        Neighbor::Relay { name, address } if as_json => {
            print_json(&Notice::NearbyRelay { name: name.as_ref(), address: address.place() });
        }
        Neighbor::Relay { name, address } => {
            let name = name.as_ref().map_or("A relay", ChatText::as_str);
            print(format!("{name}: visavis lobby --relay {}", address.place()));
        }
    }
}
