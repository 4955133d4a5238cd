//! What the lobby's lines list: people, tables, ratings and past games.

use serde::Serialize;
use visavis_protocol::{PastGame, Person, Rating, ScoredGame, Sitter, Standing, TableCard};
use visavis_table::{Name, Setup};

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
            score: None,
            setup: (&game.setup).into(),
        }
    }
}

impl From<&ScoredGame> for PastGameFields {
    fn from(ScoredGame { game, score }: &ScoredGame) -> Self {
        Self { score: *score, ..game.into() }
    }
}
