//! What the lobby's lines list: people, tables, seeks, games, ratings and reports.

use serde::Serialize;
use visavis_protocol::{
    GameRecord, KeptOffer, OwnGame, PastGame, PenaltyCard, Person, Rating, Report, Seek, Sitter, Standing, TableCard,
    Tally, Wish,
};
use visavis_table::{ChatText, Name, Setup};

use crate::wording::describe_setup;

#[derive(Clone, Debug, Serialize)]
pub(super) struct RatingFields {
    rating: Option<u16>,
    provisional: Option<bool>,
}

impl From<Option<Rating>> for RatingFields {
    fn from(rating: Option<Rating>) -> Self {
        Self { rating: rating.map(|it| it.points), provisional: rating.map(|it| it.provisional) }
    }
}

#[derive(Clone, Debug, Serialize)]
pub(super) struct SetupFields {
    game: String,
    rated: bool,
    setup: String,
}

impl From<&Setup> for SetupFields {
    fn from(setup: &Setup) -> Self {
        Self { game: setup.variant.kind().to_string(), rated: setup.rated, setup: describe_setup(setup) }
    }
}

#[derive(Clone, Debug, Serialize)]
pub(super) struct PersonFields {
    name: Name,
    registered: bool,
    activity: String,
}

impl From<&Person> for PersonFields {
    fn from(person: &Person) -> Self {
        Self { name: person.name.clone(), registered: person.registered, activity: person.activity.to_string() }
    }
}

#[derive(Clone, Debug, Serialize)]
struct SitterFields {
    name: Name,
    ready: bool,
    #[serde(flatten)]
    rating: RatingFields,
}

impl From<&Sitter> for SitterFields {
    fn from(sitter: &Sitter) -> Self {
        Self { name: sitter.name.clone(), ready: sitter.ready, rating: sitter.rating.into() }
    }
}

#[derive(Clone, Debug, Serialize)]
pub(super) struct TableFields {
    number: u32,
    seats: [Option<SitterFields>; 2],
    playing: bool,
    spectators: u16,
    #[serde(flatten)]
    setup: SetupFields,
}

impl From<&TableCard> for TableFields {
    fn from(table: &TableCard) -> Self {
        Self {
            number: table.number.0,
            seats: table.seats.each_ref().map(|seat| seat.as_ref().map(SitterFields::from)),
            playing: table.playing,
            spectators: table.spectators,
            setup: (&table.setup).into(),
        }
    }
}

#[derive(Clone, Debug, Serialize)]
pub(super) struct StandingFields {
    name: Name,
    games: u32,
    #[serde(flatten)]
    rating: RatingFields,
}

impl From<&Standing> for StandingFields {
    fn from(standing: &Standing) -> Self {
        Self { name: standing.name.clone(), games: standing.games, rating: Some(standing.rating).into() }
    }
}

#[derive(Clone, Debug, Serialize)]
pub(super) struct PastGameFields {
    #[serde(rename = "match")]
    id: String,
    players: [Name; 2],
    winner: Option<Name>,
    reason: String,
    ended_ms: u64,
    #[serde(skip_serializing_if = "Option::is_none")]
    score: Option<[u16; 2]>,
    #[serde(flatten)]
    setup: SetupFields,
}

impl From<&PastGame> for PastGameFields {
    fn from(game: &PastGame) -> Self {
        Self {
            id: game.id.to_string(),
            players: game.names.clone(),
            winner: game.winner.map(|seat| game.names[seat.index()].clone()),
            reason: game.reason.to_string(),
            ended_ms: game.ended.0,
            score: game.score,
            setup: (&game.setup).into(),
        }
    }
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
    over: bool,
    offer: Option<&'static str>,
    unread: u8,
    #[serde(flatten)]
    setup: SetupFields,
}

pub(super) fn game((game, number): (&OwnGame, usize)) -> GameFields {
    GameFields {
        number,
        id: game.id.to_string(),
        opponent: game.opponent.clone(),
        your_turn: game.your_turn,
        time_left_ms: game.time_left,
        over: game.is_over,
        offer: game.offer.map(|offer| match offer {
            KeptOffer::Draw => "draw",
            KeptOffer::Takeback => "undo",
            KeptOffer::Rematch => "rematch",
        }),
        unread: game.unread,
        setup: (&game.setup).into(),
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

pub(super) fn record(record: &GameRecord) -> RecordFields {
    let graph = record.graph.iter().map(|(_, rating)| *rating).collect();
    RecordFields { game: record.game.to_string(), rating: record.rating.into(), results: record.results, graph }
}

#[derive(Clone, Debug, Serialize)]
pub(super) struct ReportFields {
    from: Name,
    text: ChatText,
    reporter: Name,
}

pub(super) fn report(report: &Report) -> ReportFields {
    ReportFields { from: report.author.clone(), text: report.text.clone(), reporter: report.reporter.clone() }
}

#[derive(Clone, Debug, Serialize)]
pub(super) struct PenaltyFields {
    name: Name,
    kind: &'static str,
    reason: Option<ChatText>,
    until_ms: Option<u64>,
}

impl From<&PenaltyCard> for PenaltyFields {
    fn from(PenaltyCard { name, is_ban, term }: &PenaltyCard) -> Self {
        Self {
            name: name.clone(),
            kind: if *is_ban { "ban" } else { "mute" },
            reason: term.as_ref().map(|term| term.reason.clone()),
            until_ms: term.as_ref().map(|term| term.until.0),
        }
    }
}
