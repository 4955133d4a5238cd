//! What a move is for, where a few words can say it.

use serde::{Deserialize, Serialize};
use visavis_rules::{Game, Kind, Move, Point};

use crate::{Analysis, five};

/// Why the best move is good.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Motive {
    Wins,
    ForcesWin,
    /// In Reversi, by so many discs with the best play.
    WinsBy(i32),
    /// The opponent would complete a line there.
    Blocks,
    /// The opponent would make a four that one stone cannot stop.
    StopsFour,
    MakesFour,
    MakesThree,
    TakesCorner,
    ForcesPass,
    /// No other move leaves the opponent as few.
    LimitsReplies,
    /// In dice, so many points in the end, on average.
    Expects(i32),
}

impl Motive {
    /// Of the best move of `analysis`, which must be of `game`. None if only the search can tell.
    pub fn of(game: &Game, analysis: &Analysis) -> Option<Self> {
        let next = after(game, analysis.best)?;
        match game.variant().kind() {
            Kind::Dice => Some(Self::Expects(analysis.score)),
            _ if next.outcome().is_some_and(|outcome| outcome.winner == game.to_move()) => Some(Self::Wins),
            Kind::Reversi if analysis.forced_win && analysis.is_exact => Some(Self::WinsBy(analysis.score)),
            _ if analysis.forced_win => Some(Self::ForcesWin),
            Kind::Reversi => in_reversi(game, analysis.best.point()?, &next),
            Kind::Gomoku | Kind::Renju => five::motive(game, analysis.best.point()?),
            Kind::TicTacToe => {
                let stones: Vec<_> = game.board()?.stones().collect();
                let theirs = Game::with_stones(game.variant(), &stones, !game.to_move()?).ok()?;
                after(&theirs, analysis.best)?.outcome()?.winner.map(|_| Self::Blocks)
            }
        }
    }
}

fn after(game: &Game, mv: Move) -> Option<Game> {
    let mut next = game.clone();
    next.play(mv).ok()?;
    Some(next)
}

fn in_reversi(game: &Game, point: Point, next: &Game) -> Option<Motive> {
    let mut others = game.legal_moves();
    others.retain(|mv| mv.point() != Some(point));
    let leaves_more = |mv: &Move| {
        after(game, *mv)
            .is_some_and(|other| other.forced_pass().is_none() && other.legal_moves().len() > next.legal_moves().len())
    };
    if [point.column, point.row].iter().all(|line| [0, 7].contains(line)) {
        Some(Motive::TakesCorner)
    } else if next.forced_pass().is_some() {
        Some(Motive::ForcesPass)
    } else {
        (!others.is_empty() && others.iter().all(leaves_more)).then_some(Motive::LimitsReplies)
    }
}
