//! Gomoku and Renju: stones, fives and fouls. The openings are in `opening`.

mod fouls;
mod opening;
mod symmetry;

pub use fouls::{Foul, FoulKind};
pub use opening::Step;

use crate::{
    Board, Color, Fouls, IllegalMove, Line, Move, Opening, Outcome, Pieces, Point, Reason, Score, Variant, game::Rules,
};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Five {
    variant: Variant,
    board: Board,
    /// The color held by the player who must act.
    to_move: Color,
    step: Step,
    /// Whether the starter now holds White.
    swapped: bool,
    offered: Vec<Point>,
    passes: u8,
    /// Made by the last stone.
    foul: Option<Foul>,
    lines: Vec<Line>,
    outcome: Option<Outcome>,
}

impl Five {
    pub(crate) fn new(variant: Variant) -> Self {
        let board = Board::new(variant.size().unwrap_or_default());
        let mut five = Self::with_board(variant, board, Color::Black);
        five.step = Step::first(five.opening());
        five
    }

    pub(crate) fn with_board(variant: Variant, board: Board, to_move: Color) -> Self {
        let mut five = Self {
            variant,
            board,
            to_move,
            step: Step::Play,
            swapped: false,
            offered: Vec::new(),
            passes: 0,
            foul: None,
            lines: Vec::new(),
            outcome: None,
        };
        let lines = five.board.stones().map(|(point, _)| five.fives(point)).find(|lines| !lines.is_empty());
        five.lines = lines.unwrap_or_default();
        five.judge();
        five
    }

    pub fn step(&self) -> Step {
        self.step
    }

    /// The color of the next stone to be placed.
    pub fn next_stone(&self) -> Color {
        match self.step {
            Step::Play => self.to_move,
            _ if self.stone_count().is_multiple_of(2) => Color::Black,
            _ => Color::White,
        }
    }

    /// The fifth stones offered so far.
    pub fn offered(&self) -> &[Point] {
        &self.offered
    }

    /// The foul that lost the game. One that could still be claimed is White's to notice.
    pub fn losing_foul(&self) -> Option<&Foul> {
        if self.outcome.is_some() { self.foul.as_ref() } else { None }
    }

    /// The foul that a black stone on `point` would be, in Renju.
    pub fn foul_at(&self, point: Point) -> Option<Foul> {
        self.variant.fouls()?;
        self.board.check_free(point).ok()?;
        fouls::explain(&mut self.board.clone(), point)
    }

    /// Black's forbidden points, when Black is to move in Renju.
    pub fn forbidden(&self) -> Vec<(Point, FoulKind)> {
        let black_plays = self.step == Step::Play && self.to_move == Color::Black && self.outcome.is_none();
        if !black_plays || self.variant.fouls().is_none() {
            return Vec::new();
        }
        let mut scratch = self.board.clone();
        fouls::suspects(&self.board).filter_map(|point| Some((point, fouls::judge(&mut scratch, point)?))).collect()
    }

    pub(crate) fn swapped(&self) -> bool {
        self.swapped
    }

    fn opening(&self) -> Opening {
        self.variant.opening().unwrap_or(Opening::Free)
    }

    fn stone_count(&self) -> usize {
        self.board.stones().count()
    }

    /// The winning rows through the stone on `point`.
    fn fives(&self, point: Point) -> Vec<Line> {
        let exactly = match self.variant {
            Variant::Gomoku { exact_five, .. } => exact_five,
            _ => self.board.get(point) == Some(Color::Black),
        };
        let wins = |line: &Line| line.length() == 5 || (line.length() > 5 && !exactly);
        self.board.rows_through(point).into_iter().filter(wins).collect()
    }

    fn place(&mut self, point: Point) -> Result<(), IllegalMove> {
        self.board.check_free(point)?;
        let foul = if self.to_move == Color::Black { self.foul_at(point) } else { None };
        if let (Some(foul), Some(Fouls::Blocked)) = (&foul, self.variant.fouls()) {
            return Err(IllegalMove::Forbidden(foul.kind));
        }
        self.board.set(point, Some(self.to_move));
        self.lines = self.fives(point);
        self.end_turn(0, foul);
        Ok(())
    }

    fn end_turn(&mut self, passes: u8, foul: Option<Foul>) {
        self.passes = passes;
        self.foul = foul;
        self.to_move = !self.to_move;
        self.judge();
    }

    fn judge(&mut self) {
        self.outcome = if let Some(line) = self.lines.first() {
            Some(Outcome::new(self.board.get(line.from), Reason::Line))
        } else if self.foul.is_some() {
            // A foul that fills the board can still be claimed.
            (self.variant.fouls() == Some(Fouls::Lose)).then(|| Outcome::new(Some(Color::White), Reason::Foul))
        } else if self.board.is_full() {
            Some(Outcome::new(None, Reason::Full))
        } else {
            (self.passes == 2).then(|| Outcome::new(None, Reason::Passes))
        };
    }
}

impl Rules for Five {
    fn to_move(&self) -> Color {
        self.to_move
    }

    fn outcome(&self) -> Option<Outcome> {
        self.outcome.clone()
    }

    fn score(&self, _: Color) -> Option<Score> {
        None
    }

    fn legal_moves(&self) -> Vec<Move> {
        if self.step != Step::Play {
            return self.opening_moves();
        }
        let blocked = if self.variant.fouls() == Some(Fouls::Blocked) { self.forbidden() } else { Vec::new() };
        let open = self.board.empty_points().filter(|point| blocked.iter().all(|(foul, _)| foul != point));
        open.map(Move::Place).chain(self.variant.fouls().map(|_| Move::Pass)).collect()
    }

    fn play(&mut self, mv: Move) -> Result<(), IllegalMove> {
        let renju = self.variant.fouls().is_some();
        match mv {
            Move::Place(point) if self.step == Step::Play => return self.place(point),
            Move::Place(point) => return self.place_in_opening(point),
            Move::Choose(color) => return self.choose(color),
            Move::Pass if renju && self.step == Step::Play => self.end_turn(self.passes + 1, None),
            Move::Pass if renju => return Err(IllegalMove::PassInOpening),
            Move::ClaimFoul if self.foul.is_some() => {
                self.outcome = Some(Outcome::new(Some(Color::White), Reason::Foul));
            }
            Move::ClaimFoul if renju => return Err(IllegalMove::NoFoul),
            _ => return Err(IllegalMove::NotInThisGame),
        }
        Ok(())
    }

    fn write_state(&self, state: &mut Vec<u8>) {
        self.board.write_state(state);
        state.extend([
            self.step.parameter(),
            u8::from(self.swapped),
            self.passes,
            u8::from(self.foul.is_some()),
            self.offered.len() as u8,
        ]);
        state.extend(self.offered.iter().flat_map(|point| [point.column, point.row]));
    }

    fn pieces(&self) -> Pieces<'_> {
        Pieces::Board(&self.board)
    }

    fn winning_lines(&self) -> &[Line] {
        &self.lines
    }
}
