//! Says of one move at a time whether it is proved to win or to lose, for puzzles.

use std::{cmp::Reverse, sync::atomic::AtomicBool};

use visavis_rules::{Game, Move, Step};

use super::{
    cell::Cell,
    evaluation::REASONED,
    position::Position,
    root::last_stand,
    score::{self, Score},
    searcher::{Searched, Searcher},
    settling::Plan,
    table::Table,
    worth::Threat,
};
use crate::Limit;

const FOUR_DEPTH: i16 = 10;
/// How many of the loser's threats the winner may stop to parry.
const PARRIES: u8 = 2;

/// What is proved of a move, for the player who makes it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ruling {
    /// With at most this many stones of both colors, its own included.
    Wins(u32),
    Loses,
    Unknown,
}

/// For one position of Gomoku or Renju. Each search starts afresh and counts nodes, so a ruling depends neither on the
/// computer nor on what was asked before.
#[derive(Clone)]
pub struct Referee {
    position: Position,
    threat: Option<Plan>,
    nodes_per_search: u64,
    nodes_used: u64,
}

impl Referee {
    /// None for another game, during an opening, and when the game is over.
    pub fn new(game: &Game, nodes_per_search: u64) -> Option<Self> {
        if game.five()?.step() != Step::Play {
            return None;
        }
        let position = Position::new(game.variant(), game.board()?, game.to_move()?, &REASONED);
        let mut referee = Self { position, threat: None, nodes_per_search, nodes_used: 0 };
        referee.threat = referee.search(|searcher| searcher.threat()).flatten();
        Some(referee)
    }

    /// By all searches so far.
    pub fn nodes_used(&self) -> u64 {
        self.nodes_used
    }

    /// Whether the opponent would win by fours and threes if the mover passed.
    pub fn is_threatened(&self) -> bool {
        self.threat.is_some()
    }

    /// The first move of a win by fours and threes.
    pub fn attack(&mut self) -> Option<Move> {
        let plan = self.search(|searcher| searcher.plan())??;
        Some(Move::Place(plan.win.cell.point()))
    }

    /// Every move but a foul, the likeliest first.
    pub fn moves(&mut self) -> Vec<Move> {
        let position = &mut self.position;
        let mut cells: Vec<Cell> = position.empty().into_iter().filter(|cell| position.allows(*cell)).collect();
        cells.sort_by_key(|cell| Reverse(position.appeal(*cell)));
        let pass = position.is_renju().then_some(Move::Pass);
        cells.into_iter().map(|cell| Move::Place(cell.point())).chain(pass).collect()
    }

    /// Nothing is proved of a move that is not among the [`moves`](Self::moves).
    pub fn rule(&mut self, mv: Move) -> Ruling {
        match self.settle(mv) {
            Some((score, _)) if score::is_win(score) => Ruling::Wins((score::win_in(0) - score).unsigned_abs()),
            Some(_) => Ruling::Loses,
            None => Ruling::Unknown,
        }
    }

    /// The move and what its ruling rests on, up to the five unless the nodes run out.
    pub fn line(&mut self, mv: Move) -> Vec<Move> {
        let mut line = vec![mv];
        let Some((score, Some(reply))) = self.settle(mv) else { return line };
        let mover = self.position.to_move();
        let winner = if score::is_win(score) { mover } else { !mover };
        self.search(|searcher| {
            play(&mut searcher.position, mv);
            let mut next = Some(reply);
            while let Some(mv) = next {
                line.push(mv);
                if makes_five(&searcher.position, mv) {
                    break;
                }
                play(&mut searcher.position, mv);
                next = if searcher.position.to_move() == winner {
                    searcher.win(None, PARRIES)?.map(|win| Move::Place(win.cell.point()))
                } else {
                    resist(searcher, PARRIES - 1)?.map(|(_, defense)| defense)
                };
            }
            Ok(())
        });
        line
    }

    /// The move's proved score, and the reply unless it ends the game.
    fn settle(&mut self, mv: Move) -> Option<(Score, Option<Move>)> {
        if !self.allows(mv) {
            return None;
        }
        if makes_five(&self.position, mv) {
            return Some((score::win_in(1), None));
        }
        let threat = self.threat;
        let (score, reply) = self.search(|searcher| {
            play(&mut searcher.position, mv);
            best_reply(searcher, threat)
        })??;
        Some((score::before_move(score), Some(reply)))
    }

    fn allows(&mut self, mv: Move) -> bool {
        match mv {
            Move::Place(point) => {
                let cell = self.position.empty().into_iter().find(|cell| cell.point() == point);
                cell.is_some_and(|cell| self.position.allows(cell))
            }
            Move::Pass => self.position.is_renju(),
            _ => false,
        }
    }

    /// None if the nodes run out.
    fn search<T>(&mut self, look: impl FnOnce(&mut Searcher<'_>) -> Searched<T>) -> Option<T> {
        let mut searcher = Searcher {
            position: self.position.clone(),
            table: &Table::for_nodes(self.nodes_per_search / 4),
            limit: Limit::none(),
            dismissed: &AtomicBool::new(false),
            nodes_left: self.nodes_per_search,
            four_depth: FOUR_DEPTH,
            is_selective: false,
        };
        let found = look(&mut searcher);
        self.nodes_used += self.nodes_per_search - searcher.nodes_left;
        found.ok()
    }
}

/// The mover's proved score and move. The cheaper and likelier proofs are tried first.
fn best_reply(searcher: &mut Searcher<'_>, plan: Option<Plan>) -> Searched<Option<(Score, Move)>> {
    let mut win = searcher.obvious_win(plan)?;
    if win.is_none() {
        let is_attacked = searcher.position.parries().is_some();
        if is_attacked && let Some(loss) = resist(searcher, 0)? {
            return Ok(Some(loss));
        }
        win = searcher.win(None, PARRIES)?;
        if win.is_none() && !is_attacked {
            return resist(searcher, 0);
        }
    }
    Ok(win.map(|win| (win.score, Move::Place(win.cell.point()))))
}

/// The score and the best defense of a mover who is proved to lose.
fn resist(searcher: &mut Searcher<'_>, parries: u8) -> Searched<Option<(Score, Move)>> {
    let Some(loss) = searcher.loss(parries)? else { return Ok(None) };
    let defense = loss.defense.map_or_else(|| last_stand(&mut searcher.position), |cell| Move::Place(cell.point()));
    Ok(Some((loss.score, defense)))
}

fn makes_five(position: &Position, mv: Move) -> bool {
    mv.point().is_some_and(|point| position.threats(position.to_move(), Threat::Five).contains(point.into()))
}

fn play(position: &mut Position, mv: Move) {
    match mv.point() {
        Some(point) => position.place(point.into()),
        None => position.pass(),
    }
}
