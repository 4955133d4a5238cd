//! What the computer makes of one position of a game under review.

use serde::{Deserialize, Serialize};
use visavis_bots::{Analysis, Limit};
use visavis_rules::{Game, Kind, Move};

use crate::Study;

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Finding {
    pub(crate) analysis: Analysis,
    /// The mover's chance after the best move, if another was played. It is searched as deeply as the played move is.
    pub(crate) missed: Option<f32>,
}

impl Finding {
    /// None for a finished game. `limit` is only for stopping: the search counts positions instead of time, so that
    /// the same game always gets the same review.
    pub fn search(study: &Study, position: usize, limit: &Limit) -> Option<Self> {
        let game = study.position(position);
        let limit = limit.clone().with_nodes(match game.variant().kind() {
            Kind::Reversi => 150_000,
            Kind::TicTacToe | Kind::Gomoku | Kind::Renju | Kind::Dice => 80_000,
        });
        let analysis = visavis_bots::analyze(game, &limit)?;
        let is_open = study.moves().get(position).is_some_and(|played| *played != analysis.best) && !analysis.is_exact;
        let missed = if is_open { chance_after(game, analysis.best, &limit) } else { None };
        Some(Self { analysis, missed })
    }
}

/// The whole review on this thread, from the end of the game. It ends early if `limit` is reached.
pub fn findings(study: &Study, limit: &Limit) -> impl Iterator<Item = (usize, Option<Finding>)> + use<> {
    let (study, limit) = (study.clone(), limit.clone());
    (0..study.positions().len()).rev().map_while(move |position| {
        let finding = Finding::search(&study, position, &limit);
        (!limit.is_reached()).then_some((position, finding))
    })
}

/// For the player who makes the move.
fn chance_after(game: &Game, mv: Move, limit: &Limit) -> Option<f32> {
    let mut next = game.clone();
    next.play(mv).ok()?;
    let chance = visavis_bots::analyze(&next, limit)?.chance;
    Some(if next.role_of(next.to_move()?) == game.role_of(game.to_move()?) { chance } else { 1.0 - chance })
}
