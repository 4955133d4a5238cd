//! What is proved of each move in a position, alike for the three games.

use visavis_bots::{Limit, Referee, Ruling, solve};
use visavis_rules::{Color, Game, Kind, Move};

use super::after;

/// For one move of Gomoku or Renju. An answer needs a few such searches.
const REFEREE_NODES: u64 = 30_000;
/// For one position of Reversi.
const SOLVER_NODES: u64 = 2_000_000;
/// A longer endgame would keep the player waiting for an answer.
const MOST_EMPTIES: usize = 18;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Verdict {
    /// A win with a lower rank is quicker or, in Reversi, larger.
    Wins {
        rank: i32,
    },
    Draws,
    Loses,
    Unknown,
}

pub(super) enum Judge {
    Endgame(Game),
    Rows(Box<Referee>),
}

impl Judge {
    /// None for a position that cannot be a puzzle's.
    pub(super) fn new(game: &Game) -> Option<Self> {
        if game.variant().kind() != Kind::Reversi {
            return Some(Self::Rows(Box::new(Referee::new(game, REFEREE_NODES)?)));
        }
        let empties = game.board()?.points().count() - game.board()?.stones().count();
        (empties <= MOST_EMPTIES && game.to_move().is_some()).then(|| Self::Endgame(game.clone()))
    }

    /// The legal moves, the likeliest first.
    pub(super) fn moves(&mut self) -> Vec<Move> {
        match self {
            Self::Endgame(game) => game.legal_moves(),
            Self::Rows(referee) => referee.moves(),
        }
    }

    /// Reversi counts none, since `MOST_EMPTIES` bounds its work.
    pub(super) fn nodes_used(&self) -> u64 {
        match self {
            Self::Endgame(_) => 0,
            Self::Rows(referee) => referee.nodes_used(),
        }
    }

    pub(super) fn verdict(&mut self, mv: Move) -> Verdict {
        match self {
            Self::Endgame(game) => match margin(game, mv) {
                Some(0) => Verdict::Draws,
                Some(margin) if margin > 0 => Verdict::Wins { rank: -margin },
                Some(_) => Verdict::Loses,
                None => Verdict::Unknown,
            },
            Self::Rows(referee) => match referee.rule(mv) {
                Ruling::Wins(stones) => Verdict::Wins { rank: stones as i32 },
                Ruling::Loses => Verdict::Loses,
                Ruling::Unknown => Verdict::Unknown,
            },
        }
    }

    /// The move, and the play that bears out its verdict.
    pub(super) fn line(&mut self, mv: Move) -> Vec<Move> {
        match self {
            Self::Endgame(game) => perfect_play(game.clone(), mv),
            Self::Rows(referee) => referee.line(mv),
        }
    }

    /// The moves that win, the best first. None unless all the others are proved not to, within so many nodes.
    pub(super) fn winning_moves(&mut self, nodes: u64) -> Option<Vec<Move>> {
        let mut wins = Vec::new();
        for mv in self.moves() {
            if self.nodes_used() > nodes {
                return None;
            }
            match self.verdict(mv) {
                Verdict::Wins { rank } => wins.insert(wins.partition_point(|(other, _)| *other <= rank), (rank, mv)),
                Verdict::Draws | Verdict::Loses => {}
                Verdict::Unknown => return None,
            }
        }
        Some(wins.into_iter().map(|(_, mv)| mv).collect())
    }

    /// Whether the mover wins, and every move can be called right or wrong.
    pub(super) fn can_ask(game: &Game, nodes: u64) -> bool {
        Self::new(game).and_then(|mut judge| judge.winning_moves(nodes)).is_some_and(|wins| !wins.is_empty())
    }
}

/// The mover's final lead in discs, after this move and perfect play.
fn margin(game: &Game, mv: Move) -> Option<i32> {
    let next = after(game, &[mv])?;
    let (side, lead) = match next.outcome() {
        Some(outcome) => (Color::Black, i32::from(*outcome.score.first()?) - i32::from(*outcome.score.get(1)?)),
        None => (next.to_move()?, solve(&next, &Limit::none().with_nodes(SOLVER_NODES))?.score),
    };
    Some(if game.to_move() == Some(side) { lead } else { -lead })
}

fn perfect_play(mut game: Game, first: Move) -> Vec<Move> {
    let (mut line, mut next) = (Vec::new(), Some(first));
    while let Some(mv) = next
        && game.play(mv).is_ok()
    {
        line.push(mv);
        next = solve(&game, &Limit::none().with_nodes(SOLVER_NODES)).map(|analysis| analysis.best);
    }
    line
}
