//! The jobs that only read.

use rusqlite::Connection;
use visavis_protocol::{ClubList, ClubQuery, FromClub, FromLobby, LobbyRefusal, Message};
use visavis_table::{Name, Timestamp};

use super::{finish_request, history, if_readable, matches, results};
use crate::mail::{ForRooms, Lookup, Mail};

pub(super) fn answer(connection: &Connection, lookup: Lookup, now: Timestamp) -> Vec<Mail> {
    match lookup {
        Lookup::Recall { claim, id, previous } => {
            let stored = if_readable(matches::recall(connection, claim, id, previous, now), id).flatten();
            vec![Mail::Rooms(ForRooms::Recalled { claim, id, previous, stored: stored.map(Box::new) })]
        }
        Lookup::List(link, query) => {
            let list = if_readable(results::list(connection, &query, now), &query).flatten();
            finish_request(link, list.map(|list| FromLobby::Listed(list).into())).collect()
        }
        Lookup::ClubList(link, asker, query) => {
            let answer = if_readable(club_list(connection, &asker, &query, now), &query).flatten();
            finish_request(link, answer).collect()
        }
        Lookup::Fetch(link, ids) => {
            let refusal = || vec![FromLobby::Refused(LobbyRefusal::NoSuchGame).into()];
            let parts = |id| if_readable(matches::fetch(connection, id), id).unwrap_or_else(refusal);
            finish_request(link, ids.into_iter().flat_map(parts)).collect()
        }
    }
}

/// None for the lists that the lobby holds in memory.
fn club_list(
    connection: &Connection,
    asker: &Name,
    query: &ClubQuery,
    now: Timestamp,
) -> rusqlite::Result<Option<Message>> {
    let listed = |list| FromClub::Listed(list).into();
    Ok(Some(match query {
        ClubQuery::Past { filter, page } => listed(ClubList::Past(history::past(connection, filter, *page)?)),
        ClubQuery::Profile(name) => match history::profile(connection, name, Some(asker), now)? {
            Some(profile) => listed(ClubList::Profile(profile)),
            None => FromLobby::Refused(LobbyRefusal::NoSuchPlayer(name.clone())).into(),
        },
        _ => return Ok(None),
    }))
}
