//! One whole search: the prover, then alpha-beta ever deeper, on as many threads as allowed.

use std::{
    cmp::Reverse,
    sync::atomic::{AtomicBool, Ordering},
    thread,
};

use rand::{RngExt, rngs::StdRng};
use visavis_rules::Move;

use super::{
    alpha_beta::{PLY, reduction},
    cell::{Cell, CellSet},
    effort::Effort,
    forcing::{Situation, Win},
    position::Position,
    score::{self, PROVED, Score},
    searcher::{Searched, Searcher},
    selective,
    table::Table,
    worth::Threat,
};
use crate::Limit;

/// Only to size the table.
const NODES_PER_MILLISECOND: u64 = 1_500;
/// The prover gets one part in this many of the time.
const PROVER_SHARE: u32 = 10;
/// How many moves are tried, as long as one of them holds.
const WIDTH: usize = 40;

#[derive(Clone, Copy, Debug)]
pub(super) struct Verdict {
    pub best: Move,
    pub score: Score,
}

impl Verdict {
    pub(super) fn place(cell: Cell, score: Score) -> Self {
        Self { best: Move::Place(cell.point()), score }
    }
}

#[derive(Clone, Copy)]
struct Candidate {
    cell: Cell,
    /// Added to its score, so that games vary.
    whim: Score,
    proved_loss: Option<Score>,
}

/// The best move when any may be played.
pub(super) fn think(mut position: Position, effort: Effort, limit: &Limit, rng: &mut StdRng) -> Verdict {
    let cells = match position.situation() {
        Situation::Won(Win { cell, score }) => return Verdict::place(cell, score),
        Situation::Lost(score) => return Verdict { best: last_stand(&mut position), score },
        Situation::MustBlock(_) => position.threats(!position.to_move(), Threat::Five),
        Situation::Open => match position.blocks() {
            Some(blocks) => blocks | position.fours(),
            None => position.empty(),
        },
    };
    if !cells.into_iter().any(|cell| position.allows(cell)) {
        let score = if position.blocks().is_some() { -score::win_in(4) } else { 0 };
        return Verdict { best: last_stand(&mut position), score };
    }
    think_among(position, cells, effort, limit, rng)
}

/// The best of `cells`, or a pass if none is allowed. The prover, if it has nodes, may choose any cell.
pub(super) fn think_among(
    mut position: Position,
    cells: CellSet,
    effort: Effort,
    limit: &Limit,
    rng: &mut StdRng,
) -> Verdict {
    let mut candidates: Vec<Candidate> = (cells.into_iter().filter(|cell| position.allows(*cell)))
        .map(|cell| Candidate { cell, whim: rng.random_range(0..=effort.whim), proved_loss: None })
        .collect();
    candidates.sort_by_key(|candidate| Reverse((position.appeal(candidate.cell), candidate.whim)));
    if effort.is_trained {
        candidates.sort_by_key(|candidate| !position.near().contains(candidate.cell));
    }
    let Some(first) = candidates.first() else { return Verdict { best: Move::Pass, score: 0 } };
    let mut verdict = Verdict::place(first.cell, position.estimate());
    if limit.is_reached() || (candidates.len() == 1 && !effort.wants_score) {
        return verdict;
    }

    let nodes_in_time = limit.time_left().map(|time| (time.as_millis() as u64).saturating_mul(NODES_PER_MILLISECOND));
    let table = Table::for_nodes(effort.nodes.or(nodes_in_time).unwrap_or(u64::MAX));
    let dismissed = AtomicBool::new(false);
    let searcher = |limit: Limit, nodes_left| Searcher {
        position: position.clone(),
        table: &table,
        limit,
        dismissed: &dismissed,
        nodes_left,
        four_depth: effort.four_depth,
        is_selective: effort.is_trained,
    };
    let nodes = effort.nodes.unwrap_or(u64::MAX);
    // A level that counts nodes must not depend on the clock or the cores.
    let (prover_limit, threads) = match effort.nodes {
        Some(_) => (limit.clone(), 1),
        None => (limit.time_left().map_or(limit.clone(), |time| limit.within(time / PROVER_SHARE)), limit.threads()),
    };
    thread::scope(|scope| {
        for helper in (1..threads.min(candidates.len())).take_while(|_| !limit.is_reached()) {
            // Helpers only fill the table. Each starts with another move, so that they do different work.
            let (mut searcher, mut candidates, mut verdict) =
                (searcher(limit.clone(), nodes), candidates.clone(), verdict);
            candidates[..=helper].rotate_right(1);
            let help = move || searcher.deepen(&mut candidates, effort, &mut verdict);
            if thread::Builder::new().spawn_scoped(scope, help).is_err() {
                break;
            }
        }
        if let Ok(Some(win)) = searcher(prover_limit, effort.prover_nodes).prove_win() {
            verdict = Verdict::place(win.cell, win.score);
        } else {
            // A stopped search has left the best that it found in the verdict.
            let _ = searcher(limit.clone(), nodes).deepen(&mut candidates, effort, &mut verdict);
        }
        dismissed.store(true, Ordering::Relaxed);
    });
    verdict
}

/// With nothing left to search for, it still gets in the opponent's way where it may.
pub(super) fn last_stand(position: &mut Position) -> Move {
    let fives = position.threats(!position.to_move(), Threat::Five);
    let allowed: Vec<Cell> = position.empty().into_iter().filter(|cell| position.allows(*cell)).collect();
    let best = allowed.into_iter().max_by_key(|cell| (fives.contains(*cell), position.appeal(*cell)));
    best.map_or(Move::Pass, |cell| Move::Place(cell.point()))
}

impl Searcher<'_> {
    fn deepen(&mut self, candidates: &mut [Candidate], effort: Effort, verdict: &mut Verdict) -> Searched<()> {
        for depth in (1..=effort.plies).map(|plies| plies * PLY) {
            self.search_candidates(candidates, depth, verdict)?;
            let holding = candidates.iter().filter(|candidate| candidate.proved_loss.is_none()).count();
            if holding == 0 {
                return self.resist(candidates, depth, verdict);
            }
            if score::is_win(verdict.score) || (holding == 1 && !effort.wants_score) {
                break;
            }
        }
        Ok(())
    }

    /// Moves each new best candidate to the front, and into the verdict.
    fn search_candidates(&mut self, candidates: &mut [Candidate], depth: i16, verdict: &mut Verdict) -> Searched<()> {
        let mut alpha = None;
        let mut tried = 0;
        for index in 0..candidates.len() {
            let Candidate { cell, whim, proved_loss: None } = candidates[index] else { continue };
            let score = match alpha {
                None => {
                    // Any earlier ones are proved to lose, so this is better even if there is no time to look at it.
                    verdict.best = Move::Place(cell.point());
                    self.search_move(cell, depth - PLY, -PROVED, PROVED)?
                }
                Some(_) if tried >= WIDTH => break,
                // The weights were trained on stones near the others, and overrate a distant one.
                Some(_) if self.is_selective && !self.position.near().contains(cell) => continue,
                Some(alpha) => {
                    let reduction =
                        if self.is_selective { selective::reduction(depth, tried, 0) } else { reduction(depth, tried) };
                    self.scout(cell, depth - PLY, reduction, alpha - whim, PROVED)?
                }
            };
            tried += 1;
            if score::is_loss(score) {
                candidates[index].proved_loss = Some(score);
            } else if alpha.is_none_or(|alpha| score + whim > alpha) {
                alpha = Some(score + whim);
                *verdict = Verdict::place(cell, score);
                candidates[..=index].rotate_right(1);
                if score::is_win(score) {
                    break;
                }
            }
        }
        Ok(())
    }

    /// Every stone loses: takes the slowest loss, unless passing holds.
    fn resist(&mut self, candidates: &[Candidate], depth: i16, verdict: &mut Verdict) -> Searched<()> {
        let losses = candidates.iter().filter_map(|candidate| Some((candidate.cell, candidate.proved_loss?)));
        let Some((cell, loss)) = losses.max_by_key(|(cell, loss)| (*loss, self.position.appeal(*cell))) else {
            return Ok(());
        };
        *verdict = Verdict::place(cell, score::unproved(loss));
        let passing = if self.position.is_renju() { self.search_pass(depth)? } else { score::WORST };
        *verdict = if score::is_loss(passing) {
            Verdict::place(cell, loss)
        } else {
            Verdict { best: Move::Pass, score: passing }
        };
        Ok(())
    }
}
