//! What the computer makes of each position of a game under review.
//!
//! A finding depends on nothing but its position and the move made there. So a review is the same on any number of
//! threads, and a move that is tried alone is judged as it would be in its game.

use std::{ops::RangeInclusive, sync::OnceLock};

use serde::{Deserialize, Serialize};
use visavis_bots::{Analysis, Limit, Variation, moves_to_win};
use visavis_rules::{Game, Kind, Move};

use crate::Study;

/// Reversi is solved with this many empty squares or fewer.
const SOLVED_FROM: usize = 22;
/// Before that it is searched to a fixed depth, which is smaller while a ply costs more and tells less.
const OPENING_DEPTH: u32 = 14;
const MIDGAME_DEPTH: u32 = 16;
const MIDGAME_FROM: usize = 36;

/// A loss of so many discs is enough for a verdict, yet may be the search's own error. Both moves are searched again,
/// this much deeper.
const DOUBTFUL_DISCS: RangeInclusive<i32> = 3..=5;
const EXTRA_DEPTH: u32 = 4;

/// For a position of five in a row. A crowded board gets half, so that a long game is reviewed in time.
const FIVE_NODES: u64 = 60_000;
const CROWDED_FROM: usize = 60;

/// Where only one of two moves has a proof, the other is searched this many times as long for one.
const PROOF_EFFORT: u64 = 4;

/// How many moves are tried before a position counts as lost.
const DEFENSES: usize = 4;

#[derive(Clone, Copy, PartialEq)]
enum Care {
    Usual,
    /// Before a move is blamed.
    Extra,
}

/// The best move of a position beside the played one. Both are rated alike, by the position that they lead to.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Finding {
    pub(crate) best: Variation,
    /// None at the end of an unfinished game.
    pub(crate) played: Option<Variation>,
    /// How much there was to get right, from 0 to 1. The move counts so much in its player's accuracy.
    pub(crate) stake: f32,
    /// The number of the look that has revised it.
    pub(crate) revised_by: Option<u32>,
}

impl Finding {
    /// Goes up whenever the searches change, so that kept findings are made again.
    pub const EDITION: u32 = 2;
}

/// The searches of one review, which threads may share. Going backward, each position's search also rates the move
/// that has led to it.
pub struct Examiner {
    study: Study,
    limit: Limit,
    /// By position.
    searches: Vec<OnceLock<Option<Analysis>>>,
}

impl Examiner {
    /// `limit` is only for stopping. The searches count depth or positions, and never time.
    pub fn new(study: &Study, limit: &Limit) -> Self {
        let searches = vec![OnceLock::new(); study.positions().len()];
        Self { study: study.clone(), limit: limit.clone().with_threads(1), searches }
    }

    /// None for a finished game. Once the limit is reached, the answer is worthless.
    pub fn finding(&self, position: usize) -> Option<Finding> {
        let game = self.study.position(position);
        let analysis = self.search_of(position)?;
        let mut played = match self.study.moves().get(position) {
            // What the dice then did is nobody's merit or fault.
            Some(&mv) if game.dice().is_some() => Some(unanswered(Analysis { best: mv, ..analysis })),
            Some(&mv) => Some(Variation::of(game, mv, self.search_of(position + 1))?),
            None => None,
        };
        let mut best = match &played {
            _ if analysis.is_exact => unanswered(analysis),
            Some(played) if played.analysis.best == analysis.best => played.clone(),
            _ => self.rate(game, analysis.best, Care::Usual)?,
        };
        if game.five().is_some() {
            if is_lost(&best) && !analysis.is_exact {
                best = self.defense(game, Care::Usual).unwrap_or(best);
            }
            if let Some(played) = &mut played {
                self.complete_proofs(game, &mut best, played);
            }
        } else if game.variant().kind() == Kind::Reversi && !analysis.is_exact {
            if let Some(played) = &mut played
                && !played.analysis.is_exact
                && DOUBTFUL_DISCS.contains(&(best.analysis.score - played.analysis.score))
            {
                best = self.rate(game, best.analysis.best, Care::Extra)?;
                *played = self.rate(game, played.analysis.best, Care::Extra)?;
            }
            // What follows the move may be solved, but not that no other move is better.
            best.analysis.is_exact = false;
        }
        let stake = self.stake(game, &best);
        Some(Finding { best, played, stake, revised_by: None })
    }

    fn search_of(&self, position: usize) -> Option<Analysis> {
        *self.searches.get(position)?.get_or_init(|| self.search(self.study.position(position), Care::Usual))
    }

    fn search(&self, game: &Game, care: Care) -> Option<Analysis> {
        match game.variant().kind() {
            Kind::Reversi if 64 - stones(game) <= SOLVED_FROM => visavis_bots::solve(game, &self.limit),
            Kind::Reversi => {
                let usual = if 64 - stones(game) <= MIDGAME_FROM { MIDGAME_DEPTH } else { OPENING_DEPTH };
                let depth = if care == Care::Extra { usual + EXTRA_DEPTH } else { usual };
                visavis_bots::analyze_to_depth(game, depth, &self.limit)
            }
            _ => visavis_bots::analyze(game, &self.by_nodes(game, if care == Care::Extra { PROOF_EFFORT } else { 1 })),
        }
    }

    fn by_nodes(&self, game: &Game, effort: u64) -> Limit {
        let nodes = if stones(game) < CROWDED_FROM { FIVE_NODES } else { FIVE_NODES / 2 };
        self.limit.clone().with_nodes(effort * nodes)
    }

    fn rate(&self, game: &Game, mv: Move, care: Care) -> Option<Variation> {
        let mut next = game.clone();
        next.play(mv).ok()?;
        Variation::of(game, mv, self.search(&next, care))
    }

    fn stake(&self, game: &Game, best: &Variation) -> f32 {
        let moves = game.legal_moves();
        match game.variant().kind() {
            _ if moves.len() == 1 => 0.0,
            _ if !visavis_bots::blocks(game).is_empty() => 1.0,
            Kind::TicTacToe => {
                let mut rated = moves.into_iter().filter_map(|mv| self.rate(game, mv, Care::Usual));
                rated.any(|line| line.analysis.chance < best.analysis.chance).into()
            }
            Kind::Gomoku | Kind::Renju => (!is_lost(best)).into(),
            // A player who is far behind has few discs left to lose.
            Kind::Reversi => (1.0 + best.analysis.score as f32 / 64.0).min(1.0),
            Kind::Dice => 1.0,
        }
    }

    /// A move against which no forced win is found.
    fn defense(&self, game: &Game, care: Care) -> Option<Variation> {
        let hopes = visavis_bots::lines(game, DEFENSES, &self.by_nodes(game, 2));
        let rated =
            hopes.iter().filter(|line| !is_lost(line)).filter_map(|line| self.rate(game, line.analysis.best, care));
        rated.into_iter().find(|line| !is_lost(line))
    }

    /// A move is not blamed for missing a win if it wins too, nor for allowing one that nothing stops.
    fn complete_proofs(&self, game: &Game, best: &mut Variation, played: &mut Variation) {
        let proof = |line: &Variation| {
            self.rate(game, line.analysis.best, Care::Extra).filter(|deeper| deeper.analysis.is_exact)
        };
        if best.analysis.forced_win && !played.analysis.is_exact {
            if let Some(proved) = proof(played) {
                *played = proved;
            }
        } else if is_lost(played)
            && !best.analysis.is_exact
            // A four or a three that is left alone is a fault in any case.
            && moves_to_win(game, &played.analysis) > Some(2)
            && let Some(proved) = proof(best)
        {
            *best = if is_lost(&proved) { self.defense(game, Care::Extra).unwrap_or(proved) } else { proved };
        }
    }
}

/// The whole review on this thread, from the end of the game. It ends early if `limit` is reached.
pub fn findings(study: &Study, limit: &Limit) -> impl Iterator<Item = (usize, Option<Finding>)> + use<> {
    let examiner = Examiner::new(study, limit);
    (0..study.positions().len()).rev().map_while(move |position| {
        let finding = examiner.finding(position);
        (!examiner.limit.is_reached()).then_some((position, finding))
    })
}

/// Whether the move is proved to lose.
pub(crate) fn is_lost(line: &Variation) -> bool {
    line.analysis.is_exact && line.analysis.score < 0
}

fn unanswered(analysis: Analysis) -> Variation {
    Variation { analysis, moves: vec![analysis.best] }
}

fn stones(game: &Game) -> usize {
    game.board().map_or(0, |board| board.stones().count())
}
