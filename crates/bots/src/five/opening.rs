//! The steps of the openings. Scores here are for the player who must act, whatever the color of the next stone.

use std::cmp::Reverse;

use rand::{
    RngExt,
    rngs::StdRng,
    seq::{IndexedRandom, SliceRandom},
};
use visavis_rules::{Board, Color, Five, Game, Move, Opening, Point, Step};

use super::{
    cell::{Cell, CellSet},
    effort::Effort,
    position::Position,
    root::{self, Verdict},
    score::{self, Score},
};
use crate::Limit;

/// How many stones are compared to find a balanced one.
const SAMPLE: usize = 24;
/// How far from the others a balancing stone may lie.
const SPREAD: u8 = 4;
/// A lead too small to choose a color by.
const EVEN: Score = 30;
const TARAGUCHI_OFFERS: usize = 10;
/// For each stone compared, when no deadline says how long the others may take.
const NODES_WITHOUT_DEADLINE: u64 = 200_000;

/// A stone for the center of an empty board, which has four such points if its size is even.
pub(super) fn center(board: &Board, rng: &mut StdRng) -> Point {
    let mut middle = || (board.size() - rng.random_range(0..=1)) / 2;
    Point::new(middle(), middle())
}

pub(super) struct Opener<'a> {
    pub game: &'a Game,
    pub five: &'a Five,
    pub board: &'a Board,
    pub effort: Effort,
    pub limit: &'a Limit,
    pub rng: &'a mut StdRng,
}

impl Opener<'_> {
    pub(super) fn decide(&mut self) -> Option<Verdict> {
        let stones = self.board.stones().count();
        let is_rif = self.game.variant().opening() == Some(Opening::Rif);
        let verdict = match self.five.step() {
            _ if stones == 0 => Verdict { best: Move::Place(center(self.board, self.rng)), score: 0 },
            Step::Choose => self.choose_color(),
            Step::ChooseOrAdd => self.choose_or_add()?,
            Step::ChooseOrOffer => self.choose_or_offer(),
            Step::Pick => {
                let offers = self.five.offered().iter().copied().map(Cell::from).collect();
                let (cell, score) = self.rate(offers).into_iter().min_by_key(|(_, score)| *score)?;
                Verdict::place(cell, -score)
            }
            Step::Offer { .. } => self.strongest_stone(),
            // No swap follows this one.
            Step::Place { .. } if is_rif && stones == 3 => self.strongest_stone(),
            Step::Place { .. } | Step::Play => self.balancing_stone()?,
        };
        // The search assumes plain alternation, so its proofs hold only if the opening ends here.
        let mut next = self.game.clone();
        next.play(verdict.best).ok()?;
        let ends_opening = next.five()?.step() == Step::Play;
        Some(if ends_opening { verdict } else { Verdict { score: score::unproved(verdict.score), ..verdict } })
    }

    fn position(&self) -> Position {
        Position::new(self.game.variant(), self.board, self.five.next_stone(), self.effort.evaluation())
    }

    fn legal_cells(&self) -> impl Iterator<Item = Cell> + use<> {
        self.game.legal_moves().into_iter().filter_map(|mv| match mv {
            Move::Place(point) => Some(point.into()),
            _ => None,
        })
    }

    fn choose_color(&mut self) -> Verdict {
        let score =
            root::think(self.position(), Effort { wants_score: true, ..self.effort }, self.limit, self.rng).score;
        let next = self.five.next_stone();
        Verdict { best: Move::Choose(if score >= 0 { next } else { !next }), score: score.abs() }
    }

    fn choose_or_add(&mut self) -> Option<Verdict> {
        let choice = self.choose_color();
        if choice.score < EVEN && self.rng.random_bool(0.5) { self.any_stone() } else { Some(choice) }
    }

    /// Choosing a color leads to an even game, as another swap follows. Offering is better if even the worst of
    /// ten stones favors Black.
    fn choose_or_offer(&mut self) -> Verdict {
        let position = self.position();
        let mut cells: Vec<Cell> = self.legal_cells().collect();
        cells.sort_by_key(|cell| Reverse(position.appeal(*cell)));
        cells.truncate(SAMPLE);
        let mut rated = self.rate(cells);
        rated.sort_by_key(|(_, score)| Reverse(*score));
        let mut trial = self.game.clone();
        rated.retain(|(cell, _)| trial.play(Move::Place(cell.point())).is_ok());
        match rated.get(TARAGUCHI_OFFERS - 1) {
            Some(&(_, worst)) if worst > EVEN => Verdict::place(rated[0].0, worst),
            // White gets the last choice.
            _ => Verdict { best: Move::Choose(Color::White), score: 0 },
        }
    }

    fn strongest_stone(&mut self) -> Verdict {
        let mut cells = CellSet::default();
        self.legal_cells().for_each(|cell| cells.insert(cell));
        let verdict =
            root::think_among(self.position(), cells, Effort { prover_nodes: 0, ..self.effort }, self.limit, self.rng);
        match (verdict.best, cells.into_iter().next()) {
            (Move::Pass, Some(cell)) => Verdict::place(cell, verdict.score),
            _ => verdict,
        }
    }

    /// The opponent will choose the better color, so the best stone leaves none.
    fn balancing_stone(&mut self) -> Option<Verdict> {
        let mut cells = self.cells_within(SPREAD);
        let mut next = self.game.clone();
        next.play(Move::Place(cells.first()?.point())).ok()?;
        if matches!(next.five()?.step(), Step::Place { .. }) {
            // The same player's next stone can restore the balance.
            return self.any_stone();
        }
        cells.shuffle(self.rng);
        cells.truncate(SAMPLE);
        // Any even stone will do, so that openings vary.
        let (cell, score) = self.rate(cells).into_iter().min_by_key(|(_, score)| score.abs().max(EVEN))?;
        Some(Verdict::place(cell, -score.abs()))
    }

    fn any_stone(&mut self) -> Option<Verdict> {
        Some(Verdict::place(*self.cells_within(2).choose(self.rng)?, 0))
    }

    /// The legal cells at most this far from a stone.
    fn cells_within(&self, distance: u8) -> Vec<Cell> {
        let stones: Vec<Point> = self.board.stones().map(|(point, _)| point).collect();
        self.legal_cells().filter(|cell| stones.iter().any(|stone| stone.distance(cell.point()) <= distance)).collect()
    }

    /// The score for the next stone's color after each of `cells`, with the time split between them.
    fn rate(&mut self, cells: Vec<Cell>) -> Vec<(Cell, Score)> {
        let start = self.position();
        let shares = (1..=cells.len() as u32).rev();
        let rate_one = |(cell, shares): (Cell, u32)| {
            let mut effort = Effort { wants_score: true, whim: 0, ..self.effort };
            let mut limit = self.limit.clone();
            match (effort.nodes, limit.time_left()) {
                (None, Some(time)) => limit = limit.within(time / shares),
                (None, None) => effort.nodes = Some(NODES_WITHOUT_DEADLINE),
                (Some(_), _) => {}
            }
            let mut position = start.clone();
            position.place(cell);
            (cell, score::before_move(root::think(position, effort, &limit, self.rng).score))
        };
        cells.into_iter().zip(shares).map(rate_one).collect()
    }
}
