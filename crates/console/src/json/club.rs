//! The club's news.

use serde::Serialize;
use visavis_protocol::{
    BoardCard, Club, ClubList, FromClub, GameRecord, OwnGame, Placing, Report, Seek, Tally, TournamentCard, Wish,
};
use visavis_table::{ChatText, Name};

use super::{
    line::Fields,
    lobby::{LobbyLine, items},
    lobby_items::{RatingFields, SetupFields},
    word,
};

#[derive(Clone, Debug, Serialize)]
#[serde(tag = "event", rename_all = "lowercase")]
pub(super) enum ClubLine {
    Club { name: Option<ChatText>, welcome: Option<ChatText>, moderator: bool },
    Seeks { page: u16, total: u32, seeks: Vec<SeekFields> },
    Seeking { games: Vec<WishFields> },
    Games { games: Vec<GameFields> },
    Tournament(TournamentFields),
    Tournaments { page: u16, total: u32, tournaments: Vec<TournamentFields> },
    Standings { number: u32, page: u16, total: u32, players: Vec<PlacingFields> },
    Boards { number: u32, page: u16, total: u32, boards: Vec<BoardFields> },
    Decided(BoardFields),
    Exported { number: u32, records: Vec<String> },
    Profile { name: Name, registered: bool, games: Vec<RecordFields>, head_to_head: Tally },
    Reports { total: u32, reports: Vec<ReportFields> },
    Muted { minutes: u32, reason: ChatText },
    Cleared,
    Following { name: Option<Name> },
}

#[derive(Clone, Debug, Serialize)]
pub(super) struct WishFields {
    #[serde(flatten)]
    setup: SetupFields,
    any_clock: bool,
}

impl From<&Wish> for WishFields {
    fn from(wish: &Wish) -> Self {
        Self { setup: (&wish.setup).into(), any_clock: wish.any_clock }
    }
}

#[derive(Clone, Debug, Serialize)]
pub(super) struct SeekFields {
    number: u32,
    name: Name,
    #[serde(flatten)]
    rating: RatingFields,
    #[serde(flatten)]
    wish: WishFields,
    table: bool,
    ready: bool,
}

impl From<&Seek> for SeekFields {
    fn from(Seek { number, name, rating, wish, is_table, is_ready }: &Seek) -> Self {
        Self {
            number: number.0,
            name: name.clone(),
            rating: (*rating).into(),
            wish: wish.into(),
            table: *is_table,
            ready: *is_ready,
        }
    }
}

#[derive(Clone, Debug, Serialize)]
pub(super) struct GameFields {
    number: usize,
    #[serde(rename = "match")]
    id: String,
    opponent: Name,
    your_turn: bool,
    time_left_ms: Option<u32>,
    #[serde(flatten)]
    setup: SetupFields,
}

fn game((game, number): (&OwnGame, usize)) -> GameFields {
    GameFields {
        number,
        id: game.id.to_string(),
        opponent: game.opponent.clone(),
        your_turn: game.your_turn,
        time_left_ms: game.time_left,
        setup: (&game.setup).into(),
    }
}

#[derive(Clone, Debug, Serialize)]
pub(super) struct TournamentFields {
    number: u32,
    state: String,
    round: u16,
    rounds: Option<u16>,
    system: String,
    organizer: Name,
    players: u16,
    starts_ms: Option<u64>,
    winner: Option<Name>,
    #[serde(flatten)]
    setup: SetupFields,
}

impl From<&TournamentCard> for TournamentFields {
    fn from(card: &TournamentCard) -> Self {
        Self {
            number: card.number.0,
            state: card.state.to_string(),
            round: card.round,
            rounds: card.rounds,
            system: card.system.to_string(),
            organizer: card.organizer.clone(),
            players: card.players,
            starts_ms: card.starts_at.map(|at| at.0),
            winner: card.winner.clone().map(|(name, _)| name),
            setup: (&card.setup).into(),
        }
    }
}

#[derive(Clone, Debug, Serialize)]
pub(super) struct PlacingFields {
    place: u16,
    name: Name,
    points: f32,
    tie_breaks: [f64; 2],
    withdrawn: bool,
    rounds: Vec<String>,
}

impl From<&Placing> for PlacingFields {
    fn from(placing: &Placing) -> Self {
        Self {
            place: placing.place,
            name: placing.name.clone(),
            points: f32::from(placing.half_points) / 2.0,
            tie_breaks: placing.tie_breaks.map(|quarters| f64::from(quarters) / 4.0),
            withdrawn: placing.has_withdrawn,
            rounds: placing.rounds.iter().copied().map(visavis_view::describe_cell).collect(),
        }
    }
}

#[derive(Clone, Debug, Serialize)]
pub(super) struct BoardFields {
    round: u16,
    board: u16,
    players: [Name; 2],
    points: Option<[f32; 2]>,
    basis: Option<String>,
    table: Option<u32>,
    #[serde(rename = "match")]
    id: Option<String>,
}

impl From<&BoardCard> for BoardFields {
    fn from(card: &BoardCard) -> Self {
        Self {
            round: card.number.round,
            board: card.number.board,
            players: card.players.clone(),
            points: card.result.map(|result| result.score.half_points().map(|half| f32::from(half) / 2.0)),
            basis: word(card.result.map(|result| result.basis)),
            table: card.table.map(|table| table.0),
            id: word(card.game),
        }
    }
}

#[derive(Clone, Debug, Serialize)]
pub(super) struct RecordFields {
    game: String,
    #[serde(flatten)]
    rating: RatingFields,
    #[serde(flatten)]
    results: Tally,
    graph: Vec<u16>,
}

fn record(record: &GameRecord) -> RecordFields {
    let graph = record.graph.iter().map(|(_, rating)| *rating).collect();
    RecordFields { game: record.game.to_string(), rating: record.rating.into(), results: record.results, graph }
}

#[derive(Clone, Debug, Serialize)]
pub(super) struct ReportFields {
    from: Name,
    text: ChatText,
    reporter: Name,
}

fn report(report: &Report) -> ReportFields {
    ReportFields { from: report.author.clone(), text: report.text.clone(), reporter: report.reporter.clone() }
}

pub(super) fn line(news: &FromClub) -> Option<Fields> {
    Some(Fields::Club(match news {
        FromClub::Club(Club { name: None, welcome: None, may_moderate: false, .. }) => return None,
        FromClub::Club(club) => {
            ClubLine::Club { name: club.name.clone(), welcome: club.welcome.clone(), moderator: club.may_moderate }
        }
        FromClub::Listed(listed) => return list(listed),
        FromClub::Confirmed(confirmation) => {
            return Some(Fields::Lobby(LobbyLine::Done { what: confirmation.into(), name: None }));
        }
        FromClub::Seeking(wishes) => ClubLine::Seeking { games: wishes.iter().map(WishFields::from).collect() },
        FromClub::Accompanying(name) => ClubLine::Following { name: name.clone() },
        FromClub::SeatCleared => ClubLine::Cleared,
        FromClub::Tournament(card, _) => ClubLine::Tournament(card.into()),
        FromClub::Decided(board) => ClubLine::Decided(board.into()),
        FromClub::Muted(penalty) => ClubLine::Muted { minutes: penalty.minutes, reason: penalty.reason.clone() },
        _ => return None,
    }))
}

fn list(list: &ClubList) -> Option<Fields> {
    Some(Fields::Club(match list {
        ClubList::Seeks(page) => ClubLine::Seeks { page: page.number, total: page.total, seeks: items(page) },
        ClubList::Games(games) => ClubLine::Games { games: games.iter().zip(1..).map(game).collect() },
        ClubList::Tournaments(page) => {
            ClubLine::Tournaments { page: page.number, total: page.total, tournaments: items(page) }
        }
        ClubList::Standings(card, page) => {
            ClubLine::Standings { number: card.number.0, page: page.number, total: page.total, players: items(page) }
        }
        ClubList::Boards(card, page) => {
            ClubLine::Boards { number: card.number.0, page: page.number, total: page.total, boards: items(page) }
        }
        ClubList::Past(page) => {
            return Some(Fields::Lobby(LobbyLine::History {
                page: page.number,
                total: page.total,
                games: items(page),
            }));
        }
        ClubList::Profile(profile) => ClubLine::Profile {
            name: profile.name.clone(),
            registered: profile.registered,
            games: profile.records.iter().map(record).collect(),
            head_to_head: profile.head_to_head,
        },
        ClubList::Reports(reports, total) => {
            ClubLine::Reports { total: *total, reports: reports.iter().map(report).collect() }
        }
    }))
}
