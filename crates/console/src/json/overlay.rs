//! The scenes at the overlay's `/events`, for pages that others write: everything to draw, so that they need no rules.

use serde::Serialize;
use visavis_rules::{Point, Score};
use visavis_session::{ChatLine, MatchView, Speaker};
use visavis_table::{Millis, Name, Timestamp};
use visavis_view::{PlayerCard, Scene};

use super::Position;

/// Column and row, from the top left.
type Cell = [u8; 2];

fn cell(point: Point) -> Cell {
    [point.column, point.row]
}

/// A whole picture of a match, with its latest chat.
#[derive(Clone, Debug, Serialize)]
pub struct OverlayScene {
    #[serde(rename = "match")]
    id: String,
    position: Position,
    players: Vec<Player>,
    last: Option<Cell>,
    lines: Vec<[Cell; 2]>,
    offered: Vec<Cell>,
    kept: Option<[bool; 5]>,
    chat: Vec<Chat>,
}

#[derive(Clone, Debug, Serialize)]
struct Player {
    name: String,
    series: f32,
    discs: Option<u16>,
    total: Option<u16>,
    clock: Option<Millis>,
    running: bool,
}

#[derive(Clone, Debug, Serialize)]
struct Chat {
    from: String,
    text: String,
    speaker: &'static str,
}

impl OverlayScene {
    /// Every name and line of chat goes through `redact`.
    pub fn new(view: &MatchView, chat: &[(&Name, &ChatLine)], now: Timestamp, redact: impl Fn(&str) -> String) -> Self {
        let cards = PlayerCard::by_color(view, Some(now));
        let chat = chat.iter().map(|(from, line)| Chat {
            from: redact(from.as_str()),
            text: redact(line.text.as_str()),
            speaker: match line.speaker {
                Speaker::Me => "me",
                Speaker::Opponent => "opponent",
                Speaker::Spectator => "spectator",
            },
        });
        let mut scene = Self {
            id: view.id.to_string(),
            position: Position::of_match(view),
            players: cards.iter().map(|card| Player::new(card, redact(card.name.as_str()))).collect(),
            last: None,
            lines: view.game().winning_lines().iter().map(|line| [cell(line.from), cell(line.to)]).collect(),
            offered: Vec::new(),
            kept: None,
            chat: chat.collect(),
        };
        match Scene::of_match(view, view.plies.len()) {
            Scene::Board(board) => {
                scene.last = board.last.map(cell);
                scene.offered = board.offered().iter().copied().map(cell).collect();
            }
            Scene::Dice(table) => scene.kept = Some(std::array::from_fn(|die| table.dice.kept().contains(die))),
        }
        scene
    }
}

impl Player {
    fn new(card: &PlayerCard<'_>, name: String) -> Self {
        let (discs, total) = match card.score {
            Some(Score::Discs(discs)) => (Some(discs), None),
            Some(Score::Points(points)) => (None, Some(points)),
            None => (None, None),
        };
        Self {
            name,
            series: card.points(),
            discs,
            total,
            clock: card.clock.map(|clock| clock.left),
            running: card.clock.is_some_and(|clock| clock.running),
        }
    }
}
