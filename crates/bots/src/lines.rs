//! Several candidate moves, each with its score and what is expected to follow.

use std::cmp::Reverse;

use serde::{Deserialize, Serialize};
use visavis_rules::{Game, Kind, Move, Outcome};

use crate::{Analysis, Limit, analyze, dice, five, tictactoe};

/// How many moves a line has, unless its end is proved.
const USUAL_LENGTH: usize = 6;

/// Each move that follows gets one part in this many of a candidate's effort.
const FOLLOWING_SHARE: usize = 12;

/// A candidate move.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Variation {
    /// As if the candidate were the best move.
    pub analysis: Analysis,
    /// The candidate first. In dice it stands alone.
    pub moves: Vec<Move>,
}

impl Variation {
    /// Rates a move by the analysis of the position that it leads to, which is None if it ends the game.
    pub fn of(game: &Game, mv: Move, reply: Option<Analysis>) -> Option<Self> {
        let mover = game.role_of(game.to_move()?);
        let mut next = game.clone();
        next.play(mv).ok()?;
        let Some(reply) = reply else {
            let outcome = next.outcome()?;
            let sign = outcome.winner.map_or(0, |winner| if next.role_of(winner) == mover { 1 } else { -1 });
            let score = sign * final_score(game, &outcome);
            let analysis =
                Analysis { best: mv, score, chance: 0.5 + 0.5 * sign as f32, forced_win: sign > 0, is_exact: true };
            return Some(Self { analysis, moves: vec![mv] });
        };
        let is_own_turn = next.role_of(next.to_move()?) == mover;
        let (score, chance) =
            if is_own_turn { (reply.score, reply.chance) } else { (-reply.score, 1.0 - reply.chance) };
        // A proved end is one ply further away from here.
        let score = if game.five().is_some() && reply.is_exact { score - score.signum() } else { score };
        let forced_win = (reply.is_exact || reply.forced_win) && score > 0;
        let analysis = Analysis { best: mv, score, chance, forced_win, is_exact: reply.is_exact };
        Some(Self { analysis, moves: vec![mv, reply.best] })
    }
}

/// Up to `count` moves, the best first. They share the limit; without one, all are exact. Empty if the game is over.
pub fn lines(game: &Game, count: usize, limit: &Limit) -> Vec<Variation> {
    let candidates = match game.variant().kind() {
        Kind::Dice => {
            let each = dice::analyze_each(game).into_iter().take(count);
            return each.map(|analysis| Variation { analysis, moves: vec![analysis.best] }).collect();
        }
        Kind::Gomoku | Kind::Renju => five::shortlist(game, count, &limit.share(2)),
        Kind::TicTacToe | Kind::Reversi => game.legal_moves(),
    };
    // With a deadline, the last share is for the moves that follow.
    let mut rated = Vec::new();
    for (index, mv) in candidates.iter().enumerate() {
        let left = if limit.nodes().is_some() { candidates.len() } else { candidates.len() - index };
        rated.extend(rate(game, *mv, &limit.share(left + left.div_ceil(3))));
    }
    rated.sort_by_key(|line| Reverse(line.analysis.score));
    rated.truncate(count);
    let share = FOLLOWING_SHARE * rated.len();
    for line in &mut rated {
        follow(game, line, limit, share);
    }
    rated
}

fn rate(game: &Game, mv: Move, limit: &Limit) -> Option<Variation> {
    let mut next = game.clone();
    next.play(mv).ok()?;
    Variation::of(game, mv, analyze(&next, limit))
}

/// For the winner of a game that is over. In TicTacToe and five in a row, it is above any later win's.
fn final_score(game: &Game, outcome: &Outcome) -> i32 {
    match outcome.score[..] {
        [black, white] => black.abs_diff(white).into(),
        _ if game.five().is_some() => five::immediate_win(),
        _ => i32::from(tictactoe::CELLS) + 1,
    }
}

fn follow(game: &Game, line: &mut Variation, limit: &Limit, share: usize) {
    let mut game = game.clone();
    if line.moves.iter().any(|mv| game.play(*mv).is_err()) {
        return;
    }
    while line.analysis.is_exact || line.moves.len() < USUAL_LENGTH {
        // A proof is followed with the effort that has found it, which is soon enough.
        let limit = limit.share(if line.analysis.is_exact { share / FOLLOWING_SHARE } else { share });
        let Some(next) = analyze(&game, &limit).filter(|next| next.is_exact || !line.analysis.is_exact) else { return };
        if game.play(next.best).is_err() {
            return;
        }
        line.moves.push(next.best);
    }
}
