//! The people whom one has played, as the saved matches know them.

use visavis_protocol::Secret;
use visavis_session::Route;
use visavis_table::{Name, PublicKey, Seat, Setup, Starter, Timestamp};

use super::Folder;

/// How many matches are looked through. Each has all its signatures checked.
const RECENT: usize = 60;

#[derive(Clone, Debug)]
pub struct PastOpponent {
    pub name: Name,
    pub key: PublicKey,
    /// What to play. At first it is the last game, with lots drawn for the start.
    pub setup: Setup,
    pub played: Timestamp,
    /// The key of the relay at which it was played.
    pub relay: Option<PublicKey>,
    pub(crate) route: Route,
}

impl PastOpponent {
    /// Whether the last game was direct, between two homes.
    pub fn is_far(&self) -> bool {
        matches!(self.route, Route::Host { internet: true, .. } | Route::Guest { own_port: Some(_), .. })
    }
}

impl Folder {
    /// The latest first. A streamer and their viewers are none to each other.
    pub fn past_opponents(&self, own: PublicKey) -> Vec<PastOpponent> {
        let seated = self.names().into_iter().filter_map(|name| Some((name.holder().seat()?, name)));
        let mut opponents: Vec<PastOpponent> = Vec::new();
        // Release 2 did not mark a line's matches, but only a line seats several guests by one invite.
        let mut guests: Vec<(Secret, PublicKey)> = Vec::new();
        for (seat, name) in seated.filter(|(_, name)| !self.is_from_line(name)).take(RECENT) {
            let (Some(side_file), Ok(record)) = (self.side_file(&name), self.listing(name).record) else {
                continue;
            };
            let (route, _) = side_file.route.without_proxy();
            let terms = record.table.terms();
            let player = |seat: Seat| terms.players.get(seat.index());
            guests.extend(own_invite(&route).zip(player(seat.other()).map(|other| other.key)));
            if let Some((me, other)) = player(seat).zip(player(seat.other()))
                && me.key == own
                && other.key != own
                // Nothing calls a browser, or a program behind a network that blocks UDP.
                && (terms.timekeeper.is_some() || !matches!(route, Route::WebHost { .. } | Route::Web { .. }))
                && opponents.iter().all(|known| known.key != other.key)
            {
                opponents.push(PastOpponent {
                    name: other.name.clone(),
                    key: other.key,
                    setup: Setup { starter: Starter::Random, ..terms.setup },
                    played: record.created,
                    relay: terms.timekeeper,
                    route,
                });
            }
        }
        opponents.retain(|opponent| {
            let invite = own_invite(&opponent.route);
            !guests.iter().any(|(shared, key)| Some(*shared) == invite && *key != opponent.key)
        });
        opponents
    }
}

fn own_invite(route: &Route) -> Option<Secret> {
    match route {
        Route::Host { watch, .. } | Route::WebHost { watch, .. } => Some(*watch),
        Route::Relay { room, .. } | Route::Web { room, .. } => room.map(|(_, watch)| watch),
        _ => None,
    }
}
