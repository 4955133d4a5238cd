//! TicTacToe.

use crate::{Board, Color, IllegalMove, Line, Move, Outcome, Pieces, Point, Reason, Score, game::Rules};

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct TicTacToe {
    board: Board,
    to_move: Color,
    lines: Vec<Line>,
}

impl TicTacToe {
    pub(crate) fn new(board: Board, to_move: Color) -> Self {
        let lines = board.stones().map(|(point, _)| threes(&board, point)).find(|lines| !lines.is_empty());
        Self { lines: lines.unwrap_or_default(), board, to_move }
    }
}

fn threes(board: &Board, point: Point) -> Vec<Line> {
    board.rows_through(point).into_iter().filter(|line| line.length() == 3).collect()
}

impl Rules for TicTacToe {
    fn to_move(&self) -> Color {
        self.to_move
    }

    fn outcome(&self) -> Option<Outcome> {
        match self.lines.first() {
            Some(line) => Some(Outcome::new(self.board.get(line.from), Reason::Line)),
            None => self.board.is_full().then(|| Outcome::new(None, Reason::Full)),
        }
    }

    fn score(&self, _: Color) -> Option<Score> {
        None
    }

    fn legal_moves(&self) -> Vec<Move> {
        self.board.empty_points().map(Move::Place).collect()
    }

    fn play(&mut self, mv: Move) -> Result<(), IllegalMove> {
        let Move::Place(point) = mv else {
            return Err(IllegalMove::NotInThisGame);
        };
        self.board.check_free(point)?;
        self.board.set(point, Some(self.to_move));
        self.lines = threes(&self.board, point);
        self.to_move = !self.to_move;
        Ok(())
    }

    fn write_state(&self, state: &mut Vec<u8>) {
        self.board.write_state(state);
    }

    fn pieces(&self) -> Pieces<'_> {
        Pieces::Board(&self.board)
    }

    fn winning_lines(&self) -> &[Line] {
        &self.lines
    }
}
