//! The lobby's news.

use serde::Serialize;
use visavis_protocol::{Challenge, ChallengeState, Club, Confirmation, FromLobby, GameEnd, List, Member, Page, Tally};
use visavis_rules::Color;
use visavis_session::BoardPurpose;
use visavis_table::{ChatText, Name};

use super::{
    Object,
    line::Fields,
    lobby_items::{
        GameFields, PastGameFields, PenaltyFields, PersonFields, RatingFields, RecordFields, ReportFields, SeekFields,
        SetupFields, StandingFields, TableFields, WishFields, game, record, report,
    },
    tournament_items::{BoardFields, PlacingFields, TournamentFields},
};

#[derive(Clone, Debug, Serialize)]
#[serde(tag = "event", rename_all = "lowercase")]
pub(super) enum LobbyFields {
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
    Ended {
        #[serde(rename = "match")]
        id: String,
        opponent: Name,
        game: String,
        /// A color, as at the board.
        winner: Option<String>,
        won: Option<bool>,
        reason: String,
        #[serde(skip_serializing_if = "Option::is_none")]
        score: Option<[u16; 2]>,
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
    Club {
        name: Option<ChatText>,
        welcome: Option<ChatText>,
        moderator: bool,
    },
    Seeks {
        page: u16,
        total: u32,
        seeks: Vec<SeekFields>,
    },
    Seeking {
        games: Vec<WishFields>,
    },
    Games {
        games: Vec<GameFields>,
    },
    Tournament(TournamentFields),
    Tournaments {
        page: u16,
        total: u32,
        tournaments: Vec<TournamentFields>,
    },
    Standings {
        number: u32,
        page: u16,
        total: u32,
        players: Vec<PlacingFields>,
    },
    Boards {
        number: u32,
        page: u16,
        total: u32,
        boards: Vec<BoardFields>,
    },
    Decided(BoardFields),
    Exported {
        number: u32,
        records: Vec<String>,
    },
    Profile {
        name: Name,
        registered: bool,
        games: Vec<RecordFields>,
        head_to_head: Tally,
    },
    Reports {
        total: u32,
        reports: Vec<ReportFields>,
    },
    Penalties {
        page: u16,
        total: u32,
        penalties: Vec<PenaltyFields>,
    },
    Muted {
        minutes: u32,
        reason: ChatText,
    },
    Cleared,
    Following {
        name: Option<Name>,
    },
}

/// `me` is the player's name, whose own chat is left out.
pub(super) fn lines(news: &FromLobby, me: Option<&Name>) -> Vec<Fields> {
    let line = match news {
        FromLobby::You(you) => member(you),
        FromLobby::Lines(lines) => {
            let theirs = lines.iter().filter(|line| Some(&line.from) != me);
            let chat =
                theirs.map(|line| LobbyFields::Chat { from: line.from.clone(), text: line.text.clone(), lobby: true });
            return chat.map(Fields::Lobby).collect();
        }
        FromLobby::Told { line, .. } if Some(&line.from) != me => {
            LobbyFields::Told { from: line.from.clone(), text: line.text.clone(), private: true }
        }
        FromLobby::Confirmed(confirmation) => confirmed(confirmation),
        FromLobby::Seat(Some((table, seat))) => {
            LobbyFields::Seat { table: Some(table.into()), seat: Some(seat.index()) }
        }
        FromLobby::Seat(None) => LobbyFields::Seat { table: None, seat: None },
        FromLobby::Listed(listed) => list(listed),
        FromLobby::Challenge(challenge, state) => return Vec::from_iter(challenged(challenge, *state)),
        FromLobby::Rated { game, before, after } => {
            LobbyFields::Rating { game: game.to_string(), before: before.points, after: Some(*after).into() }
        }
        FromLobby::Ended(end) => return ended(end),
        FromLobby::Club(Club { name: None, welcome: None, may_moderate: false, .. }) => return Vec::new(),
        FromLobby::Club(club) => {
            LobbyFields::Club { name: club.name.clone(), welcome: club.welcome.clone(), moderator: club.may_moderate }
        }
        FromLobby::Seeking(wishes) => LobbyFields::Seeking { games: wishes.iter().map(WishFields::from).collect() },
        FromLobby::Accompanying(name) => LobbyFields::Following { name: name.clone() },
        FromLobby::SeatCleared => LobbyFields::Cleared,
        FromLobby::Tournament(card, _) => LobbyFields::Tournament(card.into()),
        FromLobby::Decided(board) => LobbyFields::Decided(board.into()),
        FromLobby::Muted(penalty) => LobbyFields::Muted { minutes: penalty.minutes, reason: penalty.reason.clone() },
        _ => return Vec::new(),
    };
    vec![Fields::Lobby(line)]
}

pub(super) fn place(purpose: Option<BoardPurpose>) -> LobbyFields {
    let state = match purpose {
        None => "lobby",
        Some(BoardPurpose::Seeking(_)) => "seeking",
        Some(BoardPurpose::Hosting(_)) => "hosting",
        Some(BoardPurpose::Joining) => "joining",
        Some(BoardPurpose::Watching) => "watching",
    };
    LobbyFields::Place { state }
}

fn ended(end: &GameEnd) -> Vec<Fields> {
    let GameEnd { game, seat, black, rating } = end;
    let kind = game.setup.variant.kind().to_string();
    let ended = LobbyFields::Ended {
        id: game.id.to_string(),
        opponent: end.opponent().clone(),
        game: kind.clone(),
        winner: game.winner.map(|winner| if winner == *black { Color::Black } else { Color::White }.to_string()),
        won: game.winner.map(|winner| winner == *seat),
        reason: game.reason.to_string(),
        score: game.score.map(|score| [score[black.index()], score[black.other().index()]]),
    };
    let rating = rating.map(|(before, after)| LobbyFields::Rating {
        game: kind,
        before: before.points,
        after: Some(after).into(),
    });
    [Some(ended), rating].into_iter().flatten().map(Fields::Lobby).collect()
}

fn member(me: &Member) -> LobbyFields {
    LobbyFields::Lobby {
        name: me.name.clone(),
        wanted: me.wanted.clone(),
        registered: me.registered,
        ratings: me.ratings.iter().map(|(game, rating)| (game, Some(*rating).into())).collect(),
        blocked: me.blocked.clone(),
    }
}

fn confirmed(confirmation: &Confirmation) -> LobbyFields {
    let (what, name) = match confirmation {
        Confirmation::Renamed(name) => ("name", Some(name)),
        Confirmation::Registered(name) => ("register", Some(name)),
        Confirmation::LoggedIn(name) => ("login", Some(name)),
        Confirmation::LoggedOut => ("logout", None),
        Confirmation::PasswordChanged => ("password", None),
        Confirmation::Blocked(name) => ("block", Some(name)),
        Confirmation::Unblocked(name) => ("unblock", Some(name)),
        Confirmation::Kept => ("kept", None),
        Confirmation::Reported => ("report", None),
        Confirmation::Moderated => ("moderate", None),
        Confirmation::Entered => ("enter", None),
        Confirmation::Withdrawn => ("withdraw", None),
        Confirmation::Begun => ("begin", None),
        Confirmation::Stopped => ("stop", None),
        Confirmation::Decided => ("decide", None),
    };
    LobbyFields::Done { what, name: name.cloned() }
}

fn challenged(challenge: &Challenge, state: ChallengeState) -> Option<Fields> {
    let kind = "challenge";
    let answer = match (state, challenge.mine) {
        (ChallengeState::Pending, false) => {
            let offer = LobbyFields::Offer { kind, from: challenge.other.clone(), setup: (&challenge.setup).into() };
            return Some(Fields::Lobby(offer));
        }
        (ChallengeState::Accepted, true) => "accepted",
        (ChallengeState::Declined, true) => "declined",
        (ChallengeState::Lapsed, _) => "lapsed",
        _ => return None,
    };
    Some(Fields::Answer { kind, answer, yours: challenge.mine })
}

fn list(list: &List) -> LobbyFields {
    match list {
        List::People(page) => LobbyFields::Who { page: page.number, total: page.total, players: items(page) },
        List::Tables(page) => LobbyFields::Tables { page: page.number, total: page.total, tables: items(page) },
        List::Ranking(game, page) => {
            LobbyFields::Top { page: page.number, total: page.total, players: items(page), game: game.to_string() }
        }
        List::History(page) => LobbyFields::History { page: page.number, total: page.total, games: items(page) },
        List::Seeks(page) => LobbyFields::Seeks { page: page.number, total: page.total, seeks: items(page) },
        List::Games(games) => LobbyFields::Games { games: games.iter().zip(1..).map(game).collect() },
        List::Tournaments(page) => {
            LobbyFields::Tournaments { page: page.number, total: page.total, tournaments: items(page) }
        }
        List::Standings(card, page) => {
            LobbyFields::Standings { number: card.number.0, page: page.number, total: page.total, players: items(page) }
        }
        List::Boards(card, page) => {
            LobbyFields::Boards { number: card.number.0, page: page.number, total: page.total, boards: items(page) }
        }
        List::Profile(profile) => LobbyFields::Profile {
            name: profile.name.clone(),
            registered: profile.registered,
            games: profile.records.iter().map(record).collect(),
            head_to_head: profile.head_to_head,
        },
        List::Penalties(page) => {
            LobbyFields::Penalties { page: page.number, total: page.total, penalties: items(page) }
        }
        List::Reports(reports, total) => {
            LobbyFields::Reports { total: *total, reports: reports.iter().map(report).collect() }
        }
    }
}

fn items<'a, T, F: From<&'a T>>(page: &'a Page<T>) -> Vec<F> {
    page.items.iter().map(F::from).collect()
}
