//! A position and its result.

use serde::Serialize;
use visavis_rules::{Face, Five, Game, Outcome, Pieces, Row, Sheet};
use visavis_session::{Holder, MatchView};
use visavis_table::{Digest, Millis, Seat, Timestamp};
use visavis_view::{PlayerCard, counts};

use super::{Object, word};
use crate::board_rows;

/// The winner, the reason and, in a game that counts, the score.
#[derive(Clone, Debug, Serialize)]
pub struct GameResult {
    winner: Option<String>,
    reason: String,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    score: Vec<u16>,
}

impl GameResult {
    /// A counting game that ended off the board gives its points as they stood.
    pub fn new(game: &Game, outcome: &Outcome) -> Self {
        Self {
            winner: word(outcome.winner),
            reason: outcome.reason.to_string(),
            score: if outcome.score.is_empty() { counts(game) } else { outcome.score.clone() },
        }
    }
}

/// The pieces, what may be done next, and the result if there is one.
#[derive(Clone, Debug, Serialize)]
pub struct Position {
    game: String,
    #[serde(flatten)]
    pieces: PieceFields,
    to_move: Option<String>,
    phase: String,
    legal: Vec<String>,
    forbidden: Object<String>,
    offered: Vec<String>,
    passed: Option<String>,
    result: Option<GameResult>,
    hash: String,
}

#[derive(Clone, Debug, Serialize)]
#[serde(untagged)]
enum PieceFields {
    Board { board: Vec<String> },
    Dice { dice: Vec<String>, throws_left: u8, sheets: Vec<Object<Option<u8>>> },
}

impl PieceFields {
    fn new(pieces: Pieces<'_>) -> Self {
        let rows = |sheet: &Sheet| Row::ALL.iter().map(|row| (row, sheet.get(*row))).collect();
        match pieces {
            Pieces::Board(board) => Self::Board { board: board_rows(board) },
            Pieces::Dice(dice) => Self::Dice {
                dice: dice.faces().iter().flatten().map(Face::to_string).collect(),
                throws_left: dice.throws_left(),
                sheets: dice.sheets().iter().map(rows).collect(),
            },
        }
    }
}

impl Position {
    /// `outcome` may come from off the board, such as a resignation.
    pub fn new(game: &Game, outcome: Option<&Outcome>) -> Self {
        let variant = game.variant();
        let running = if outcome.is_none() { Some(game) } else { None };
        let legal = running.map(Game::legal_moves).unwrap_or_default();
        let forbidden = running.and_then(Game::five).map(Five::forbidden).unwrap_or_default();
        let offered = game.five().map(Five::offered).unwrap_or_default();
        Self {
            game: variant.kind().to_string(),
            pieces: PieceFields::new(game.pieces()),
            to_move: word(running.and_then(Game::to_move)),
            phase: game.phase().to_string(),
            legal: legal.into_iter().map(|mv| variant.move_name(mv)).collect(),
            forbidden: forbidden.into_iter().map(|(at, foul)| (variant.point_name(at), foul.to_string())).collect(),
            offered: offered.iter().map(|point| variant.point_name(*point)).collect(),
            passed: word(game.forced_pass()),
            result: outcome.map(|outcome| GameResult::new(game, outcome)),
            hash: Digest(game.hash()).to_string(),
        }
    }

    pub(super) fn of_match(view: &MatchView) -> Self {
        Self::new(view.game(), view.verdict.as_ref().map(|verdict| &verdict.outcome))
    }
}

/// A position as one holder of the match sees it now.
#[derive(Clone, Debug, Serialize)]
pub(super) struct LivePosition {
    #[serde(flatten)]
    position: Position,
    you: Option<String>,
    your_turn: bool,
    clocks_ms: Option<[Millis; 2]>,
}

impl LivePosition {
    pub(super) fn new(view: &MatchView, now: Timestamp) -> Self {
        let you = match view.holder {
            Holder::Seat(seat) => Some(view.color_of(seat)),
            Holder::Local => Some(view.game().to_move().unwrap_or(view.color_of(Seat::Zero))),
            Holder::Spectator | Holder::Computer => None,
        };
        let clocks: Vec<Millis> =
            PlayerCard::by_color(view, Some(now)).iter().filter_map(|card| Some(card.clock?.left)).collect();
        Self {
            position: Position::of_match(view),
            you: word(you),
            your_turn: view.my_turn(),
            clocks_ms: clocks.try_into().ok(),
        }
    }
}

/// What five dice would score in each row.
#[derive(Clone, Debug, Serialize)]
pub struct ThrowScores {
    scores: Object<u8>,
}

impl ThrowScores {
    /// For a sheet on which every row is open.
    pub fn new(faces: [Face; 5]) -> Self {
        Self { scores: Row::ALL.iter().map(|row| (row, row.score(faces))).collect() }
    }
}
