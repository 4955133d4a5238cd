//! The jobs that only read.

use rusqlite::Connection;
use visavis_protocol::{FromLobby, List, LobbyRefusal, Message, Query};
use visavis_table::Name;

use super::{finish_request, history, if_readable, matches, results, seats, unseen_results};
use crate::{
    mail::{ForLobby, ForRooms, Lookup, Mail},
    wall_time::WallTime,
};

pub(super) fn answer(connection: &Connection, lookup: Lookup, wall: WallTime) -> Vec<Mail> {
    match lookup {
        Lookup::Recall { claim, id, previous } => {
            let stored = if_readable(matches::recall(connection, claim, id, previous), id).flatten();
            vec![Mail::Rooms(ForRooms::Recalled { claim, id, previous, stored: stored.map(Box::new) })]
        }
        Lookup::Arrival(link, player) => {
            let unfinished = if_readable(seats::unfinished(connection, &player, wall), &player).unwrap_or_default();
            let stored = unfinished.into_iter().filter_map(|id| matches::load(connection, id));
            let mut mail: Vec<Mail> = stored.map(|stored| Mail::Rooms(ForRooms::Restore(Box::new(stored)))).collect();
            let results = if_readable(unseen_results::of(connection, &player), &player).unwrap_or_default();
            mail.push(Mail::Lobby(ForLobby::Arrived(link, player, results)));
            mail
        }
        Lookup::List(link, asker, query) => {
            let answer = if_readable(list(connection, &asker, &query, wall), &query).flatten();
            finish_request(link, answer.map(Message::from)).collect()
        }
        Lookup::Fetch(link, ids) => {
            let refusal = || vec![FromLobby::Refused(LobbyRefusal::NoSuchGame).into()];
            let parts = |id| if_readable(matches::fetch(connection, id), id).unwrap_or_else(refusal);
            finish_request(link, ids.into_iter().flat_map(parts)).collect()
        }
    }
}

/// None for the lists that the lobby holds in memory.
fn list(connection: &Connection, asker: &Name, query: &Query, wall: WallTime) -> rusqlite::Result<Option<FromLobby>> {
    Ok(Some(match query {
        Query::Ranking { game, page } => {
            FromLobby::Listed(List::Ranking(*game, results::ranking(connection, *game, *page, wall)?))
        }
        Query::History { filter, page } => FromLobby::Listed(List::History(history::past(connection, filter, *page)?)),
        Query::Profile(name) => match history::profile(connection, name, Some(asker), wall)? {
            Some(profile) => FromLobby::Listed(List::Profile(profile)),
            None => FromLobby::Refused(LobbyRefusal::NoSuchPlayer(name.clone())),
        },
        _ => return Ok(None),
    }))
}
