//! How a stored game stands. It is noted beside the record, which takes long to check.

use serde::{Deserialize, Serialize};
use visavis_rules::{Game, Move, Variant};
use visavis_session::MatchView;
use visavis_view::{Headline, Picture, portrait};

/// Stored: new variants go at the end.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) enum GameState {
    Unfinished,
    Won,
    Lost,
    Drawn,
    /// Without a result that counts.
    Over,
}

/// Stored. One that cannot be read is made again from the record.
#[derive(Serialize, Deserialize)]
pub(crate) struct Glance {
    pub state: GameState,
    moves: Vec<Move>,
}

impl Glance {
    pub(crate) fn new(view: &MatchView) -> Self {
        let state = match view.verdict.as_ref().map(|verdict| Headline::new(view, verdict)) {
            None => GameState::Unfinished,
            Some(Headline::YouWin) => GameState::Won,
            Some(Headline::YouLose) => GameState::Lost,
            Some(Headline::Draw) => GameState::Drawn,
            Some(_) => GameState::Over,
        };
        let moves =
            if view.game().board().is_some() { view.plies.iter().map(|ply| ply.mv).collect() } else { Vec::new() };
        Self { state, moves }
    }

    /// Of the last position.
    pub(crate) fn picture(&self, variant: Variant) -> Option<Picture> {
        let mut game = Game::new(variant).ok()?;
        if game.board().is_none() || self.moves.iter().any(|mv| game.play(*mv).is_err()) {
            return portrait(variant.kind());
        }
        Some(Picture::Board { game: Box::new(game), foul: None, hints: false })
    }
}
