//! What the lobby's lines say of tournaments.

use serde::Serialize;
use visavis_protocol::{BoardCard, Placing, TournamentCard};
use visavis_table::Name;

use super::{lobby_items::SetupFields, word};

#[derive(Clone, Debug, Serialize)]
pub(super) struct TournamentFields {
    number: u32,
    title: Option<String>,
    state: String,
    round: u16,
    rounds: Option<u16>,
    system: String,
    tie_breaks: [String; 2],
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
            title: card.title.as_ref().map(|title| title.as_str().to_owned()),
            state: card.state.to_string(),
            round: card.round,
            rounds: card.rounds,
            system: card.system.to_string(),
            tie_breaks: card.tie_breaks.map(|tie_break| tie_break.to_string()),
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
