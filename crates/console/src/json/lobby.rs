//! The lobby's news.

use serde::Serialize;
use visavis_protocol::{Challenge, ChallengeState, Confirmation, FromLobby, List, Member, Page};
use visavis_session::LobbyTrip;
use visavis_table::{ChatText, Name};

use super::{
    Object,
    line::Fields,
    lobby_items::{PastGameFields, PersonFields, RatingFields, SetupFields, StandingFields, TableFields},
};

#[derive(Clone, Debug, Serialize)]
#[serde(tag = "event", rename_all = "lowercase")]
pub(super) enum LobbyLine {
    Lobby {
        name: Name,
        wanted: Option<Name>,
        registered: bool,
        ratings: Object<RatingFields>,
        blocked: Vec<Name>,
    },
    Chat {
        from: Name,
        text: ChatText,
        lobby: bool,
    },
    #[serde(rename = "chat")]
    Told {
        from: Name,
        text: ChatText,
        private: bool,
    },
    Done {
        what: &'static str,
        name: Option<Name>,
    },
    Seat {
        table: Option<TableFields>,
        seat: Option<usize>,
    },
    Offer {
        kind: &'static str,
        from: Name,
        #[serde(flatten)]
        setup: SetupFields,
    },
    Rating {
        game: String,
        before: u16,
        #[serde(flatten)]
        after: RatingFields,
    },
    Place {
        state: &'static str,
    },
    Who {
        page: u16,
        total: u32,
        players: Vec<PersonFields>,
    },
    Tables {
        page: u16,
        total: u32,
        tables: Vec<TableFields>,
    },
    Top {
        page: u16,
        total: u32,
        players: Vec<StandingFields>,
        game: String,
    },
    History {
        page: u16,
        total: u32,
        games: Vec<PastGameFields>,
    },
}

/// `me` is the player's name, whose own chat is left out.
pub(super) fn lines(news: &FromLobby, me: Option<&Name>) -> Vec<Fields> {
    let line = match news {
        FromLobby::You(you) => member(you),
        FromLobby::Lines(lines) => {
            let theirs = lines.iter().filter(|line| Some(&line.from) != me);
            let chat =
                theirs.map(|line| LobbyLine::Chat { from: line.from.clone(), text: line.text.clone(), lobby: true });
            return chat.map(Fields::Lobby).collect();
        }
        FromLobby::Told { line, .. } if Some(&line.from) != me => {
            LobbyLine::Told { from: line.from.clone(), text: line.text.clone(), private: true }
        }
        FromLobby::Confirmed(confirmation) => confirmed(confirmation),
        FromLobby::Seat(Some((table, seat))) => LobbyLine::Seat { table: Some(table.into()), seat: Some(seat.index()) },
        FromLobby::Seat(None) => LobbyLine::Seat { table: None, seat: None },
        FromLobby::Listed(listed) => list(listed),
        FromLobby::Challenge(challenge, state) => return Vec::from_iter(challenged(challenge, *state)),
        FromLobby::Rated { game, before, after } => {
            LobbyLine::Rating { game: game.to_string(), before: before.points, after: Some(*after).into() }
        }
        _ => return Vec::new(),
    };
    vec![Fields::Lobby(line)]
}

pub(super) fn place(trip: Option<LobbyTrip>) -> LobbyLine {
    let state = match trip {
        None => "lobby",
        Some(LobbyTrip::Seeking(_)) => "seeking",
        Some(LobbyTrip::Hosting(_)) => "hosting",
        Some(LobbyTrip::Joining) => "joining",
        Some(LobbyTrip::Watching) => "watching",
    };
    LobbyLine::Place { state }
}

fn member(me: &Member) -> LobbyLine {
    LobbyLine::Lobby {
        name: me.name.clone(),
        wanted: me.wanted.clone(),
        registered: me.registered,
        ratings: me.ratings.iter().map(|(game, rating)| (game, Some(*rating).into())).collect(),
        blocked: me.blocked.clone(),
    }
}

fn confirmed(confirmation: &Confirmation) -> LobbyLine {
    let (what, name) = match confirmation {
        Confirmation::Renamed(name) => ("name", Some(name)),
        Confirmation::Registered(name) => ("register", Some(name)),
        Confirmation::LoggedIn(name) => ("login", Some(name)),
        Confirmation::LoggedOut => ("logout", None),
        Confirmation::PasswordChanged => ("password", None),
        Confirmation::Blocked(name) => ("block", Some(name)),
        Confirmation::Unblocked(name) => ("unblock", Some(name)),
    };
    LobbyLine::Done { what, name: name.cloned() }
}

fn challenged(challenge: &Challenge, state: ChallengeState) -> Option<Fields> {
    let kind = "challenge";
    let answer = match (state, challenge.mine) {
        (ChallengeState::Pending, false) => {
            let offer = LobbyLine::Offer { kind, from: challenge.other.clone(), setup: (&challenge.setup).into() };
            return Some(Fields::Lobby(offer));
        }
        (ChallengeState::Accepted, true) => "accepted",
        (ChallengeState::Declined, true) => "declined",
        (ChallengeState::Lapsed, _) => "lapsed",
        _ => return None,
    };
    Some(Fields::Answer { kind, answer, yours: challenge.mine })
}

fn list(list: &List) -> LobbyLine {
    match list {
        List::People(page) => LobbyLine::Who { page: page.number, total: page.total, players: items(page) },
        List::Tables(page) => LobbyLine::Tables { page: page.number, total: page.total, tables: items(page) },
        List::Ranking(game, page) => {
            LobbyLine::Top { page: page.number, total: page.total, players: items(page), game: game.to_string() }
        }
        List::History(page) => LobbyLine::History { page: page.number, total: page.total, games: items(page) },
    }
}

pub(super) fn items<'a, T, F: From<&'a T>>(page: &'a Page<T>) -> Vec<F> {
    page.items.iter().map(F::from).collect()
}
