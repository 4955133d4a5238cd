//! The lobby's events as JSON.

use serde_json::{Map, Value, json};
use visavis_client::{Event, Outing};
use visavis_net::{ChallengeState, Confirmation, FromLobby, List, Member, Page, Rating, Sitter, TableCard};
use visavis_table::{Name, Setup};
use visavis_text::describe_setup;

use super::{merged, word};

/// Knows the player's name, so that their own lines are not repeated.
#[derive(Default)]
pub(crate) struct LobbyLines {
    me: Option<Name>,
}

impl LobbyLines {
    pub(crate) fn lines(&mut self, event: &Event) -> Vec<Value> {
        let is_mine = |name: &Name| self.me.as_ref() == Some(name);
        vec![match event {
            Event::Lobby(FromLobby::You(me)) => {
                self.me = Some(me.name.clone());
                member(me)
            }
            Event::Lobby(FromLobby::Lines(lines)) => {
                let theirs = lines.iter().filter(|line| !is_mine(&line.from));
                return theirs
                    .map(|it| json!({ "event": "chat", "from": it.from, "text": it.text, "lobby": true }))
                    .collect();
            }
            Event::Lobby(FromLobby::Told { line, .. }) if !is_mine(&line.from) => {
                json!({ "event": "chat", "from": line.from, "text": line.text, "private": true })
            }
            Event::Lobby(FromLobby::Confirmed(confirmation)) => confirmed(confirmation),
            Event::Lobby(FromLobby::Seat(seat)) => {
                json!({ "event": "seat", "table": seat.as_ref().map(|it| table(&it.0)), "seat": seat.as_ref().map(|it| it.1.index()) })
            }
            Event::Lobby(FromLobby::Listed(listed)) => list(listed),
            Event::Lobby(FromLobby::Challenge(challenge, state)) => {
                let answer = |answer: &str| json!({ "event": "answer", "kind": "challenge", "answer": answer, "yours": challenge.mine });
                match (state, challenge.mine) {
                    (ChallengeState::Pending, false) => merged(
                        json!({ "event": "offer", "kind": "challenge", "from": challenge.other }),
                        setup(&challenge.setup),
                    ),
                    (ChallengeState::Accepted, true) => answer("accepted"),
                    (ChallengeState::Declined, true) => answer("declined"),
                    (ChallengeState::Lapsed, _) => answer("lapsed"),
                    _ => return Vec::new(),
                }
            }
            Event::Lobby(FromLobby::Rated { game, before, after }) => merged(
                json!({ "event": "rating", "game": game.to_string(), "before": before.points }),
                rating(Some(*after)),
            ),
            Event::Outing(outing) => {
                let state = outing.map_or("lobby", |outing| match outing {
                    Outing::Seeking(_) => "seeking",
                    Outing::Hosting(_) => "hosting",
                    Outing::Joining => "joining",
                    Outing::Watching => "watching",
                });
                json!({ "event": "place", "state": state })
            }
            _ => return Vec::new(),
        }]
    }
}

fn rating(rating: Option<Rating>) -> Value {
    json!({ "rating": rating.map(|it| it.points), "provisional": rating.map(|it| it.provisional) })
}

fn setup(setup: &Setup) -> Value {
    json!({ "game": setup.variant.kind().to_string(), "rated": setup.rated, "setup": describe_setup(setup) })
}

fn member(me: &Member) -> Value {
    let ratings: Map<_, _> =
        me.ratings.iter().map(|(game, points)| (game.to_string(), rating(Some(*points)))).collect();
    json!({ "event": "lobby", "name": me.name, "wanted": me.wanted, "registered": me.registered, "ratings": ratings, "blocked": me.blocked })
}

fn confirmed(confirmation: &Confirmation) -> Value {
    let (what, name) = match confirmation {
        Confirmation::Renamed(name) => ("name", Some(name)),
        Confirmation::Registered(name) => ("register", Some(name)),
        Confirmation::LoggedIn(name) => ("login", Some(name)),
        Confirmation::LoggedOut => ("logout", None),
        Confirmation::PasswordChanged => ("password", None),
        Confirmation::Blocked(name) => ("block", Some(name)),
        Confirmation::Unblocked(name) => ("unblock", Some(name)),
    };
    json!({ "event": "done", "what": what, "name": name })
}

fn table(table: &TableCard) -> Value {
    let sitter = |it: &Sitter| merged(json!({ "name": it.name, "ready": it.ready }), rating(it.rating));
    let seats = table.seats.each_ref().map(|seat| seat.as_ref().map(sitter));
    merged(
        json!({ "number": table.number.0, "seats": seats, "playing": table.playing, "spectators": table.spectators }),
        setup(&table.setup),
    )
}

fn page<T>(event: &str, field: &str, page: &Page<T>, item: impl Fn(&T) -> Value) -> Value {
    json!({ "event": event, "page": page.number, "total": page.total, field: page.items.iter().map(item).collect::<Vec<_>>() })
}

fn list(list: &List) -> Value {
    match list {
        List::People(people) => page(
            "who",
            "players",
            people,
            |it| json!({ "name": it.name, "registered": it.registered, "activity": it.activity.to_string() }),
        ),
        List::Tables(tables) => page("tables", "tables", tables, table),
        List::Ranking(game, players) => {
            let top = page("top", "players", players, |it| {
                merged(json!({ "name": it.name, "games": it.games }), rating(Some(it.rating)))
            });
            merged(top, json!({ "game": game.to_string() }))
        }
        List::History(games) => page("history", "games", games, |game| {
            let winner = word(game.winner.map(|seat| &game.names[seat.index()]));
            let result = json!({ "match": game.id.to_string(), "players": game.names, "winner": winner, "reason": game.reason.to_string(), "ended_ms": game.ended.0 });
            merged(result, setup(&game.setup))
        }),
    }
}
