//! The move list.

use visavis_rules::{Color, Move, Row};
use visavis_session::MatchView;

/// The plies' indexes in two columns, the starter's on the left. A player who moves twice leaves a gap.
pub fn move_rows(view: &MatchView) -> Vec<[Option<usize>; 2]> {
    let mut rows: Vec<[Option<usize>; 2]> = Vec::new();
    for (index, ply) in view.plies.iter().enumerate() {
        // A turn of dice is listed once, by what it scored.
        if matches!(ply.mv, Move::Roll(_)) {
            continue;
        }
        match rows.last_mut() {
            _ if ply.seat == view.starter => rows.push([Some(index), None]),
            Some([_, second @ None]) => *second = Some(index),
            _ => rows.push([None, Some(index)]),
        }
    }
    rows
}

/// What the list says about a move. Only a new game adds to these.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum MoveLabel {
    /// A piece on the point of this name, in capitals.
    Place(String),
    /// A fifth stone that is only offered there.
    Offer(String),
    Pass,
    Choose(Color),
    ClaimFoul,
    Roll,
    /// A row of the sheet, with the points written into it.
    Score(Row, u8),
}

impl MoveLabel {
    /// None if the match has no ply of that index.
    pub fn new(view: &MatchView, index: usize) -> Option<Self> {
        let ply = view.plies.get(index)?;
        let before = view.game_after(index);
        Some(match ply.mv {
            Move::Place(point) => {
                let name = before.variant().point_name(point).to_uppercase();
                if ply.game.stone_placed_by(ply.mv).is_some() { Self::Place(name) } else { Self::Offer(name) }
            }
            Move::Pass => Self::Pass,
            Move::Choose(color) => Self::Choose(color),
            Move::ClaimFoul => Self::ClaimFoul,
            Move::Roll(_) => Self::Roll,
            Move::Score(row) => {
                let faces = before.dice().and_then(|dice| dice.faces());
                Self::Score(row, faces.map_or(0, |faces| row.score(faces)))
            }
        })
    }
}
