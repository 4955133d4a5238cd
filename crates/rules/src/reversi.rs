//! Reversi. Moves are found on bitboards, with a1 as bit 0 and h1 as bit 7.

use crate::{Board, Color, IllegalMove, Move, Outcome, Pieces, Point, Score, game::Rules};

const NOT_COLUMN_A: u64 = 0xfefe_fefe_fefe_fefe;
const NOT_COLUMN_H: u64 = 0x7f7f_7f7f_7f7f_7f7f;

/// For each direction, the shift and the squares on which it can land without wrapping around.
const SHIFTS: [(i8, u64); 8] = [
    (1, NOT_COLUMN_A),
    (9, NOT_COLUMN_A),
    (-7, NOT_COLUMN_A),
    (-1, NOT_COLUMN_H),
    (-9, NOT_COLUMN_H),
    (7, NOT_COLUMN_H),
    (8, u64::MAX),
    (-8, u64::MAX),
];

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Reversi {
    board: Board,
    /// The same discs as `board`, by color.
    discs: [u64; 2],
    to_move: Color,
    /// Where `to_move` can play; empty only when the game is over.
    moves: u64,
    passed: bool,
}

impl Reversi {
    pub(crate) fn start() -> Self {
        let mut board = Board::new(8);
        for (column, row) in [(3, 3), (4, 4), (3, 4), (4, 3)] {
            board.set(Point::new(column, row), Some(if column == row { Color::White } else { Color::Black }));
        }
        Self::new(board, Color::Black)
    }

    pub(crate) fn new(board: Board, to_move: Color) -> Self {
        let mut discs = [0; 2];
        for (point, color) in board.stones() {
            discs[color.index()] |= bit(point);
        }
        let mut reversi = Self { board, discs, to_move, moves: 0, passed: false };
        reversi.give_turn(to_move);
        reversi
    }

    fn give_turn(&mut self, color: Color) {
        self.to_move = color;
        self.moves = self.moves_of(color);
        self.passed = self.moves == 0;
        if self.passed {
            self.to_move = !color;
            self.moves = self.moves_of(!color);
        }
    }

    fn moves_of(&self, color: Color) -> u64 {
        let (own, other) = (self.discs[color.index()], self.discs[(!color).index()]);
        let ends = SHIFTS.iter().fold(0, |ends, &way| ends | shift(run(own, other, way), way));
        ends & !(own | other)
    }

    fn flips(&self, from: u64) -> u64 {
        let (own, other) = (self.discs[self.to_move.index()], self.discs[(!self.to_move).index()]);
        SHIFTS.iter().fold(0, |flips, &way| {
            let run = run(from, other, way);
            if shift(run, way) & own == 0 { flips } else { flips | run }
        })
    }
}

fn bit(point: Point) -> u64 {
    1 << (point.row * 8 + point.column)
}

fn points(mut bits: u64) -> impl Iterator<Item = Point> {
    std::iter::from_fn(move || {
        let index = bits.trailing_zeros() as u8;
        bits &= bits.checked_sub(1)?;
        Some(Point::new(index % 8, index / 8))
    })
}

fn shift(bits: u64, (by, landing): (i8, u64)) -> u64 {
    landing & if by > 0 { bits << by } else { bits >> -by }
}

/// The unbroken runs of `other` that start next to `from` in one direction.
fn run(from: u64, other: u64, way: (i8, u64)) -> u64 {
    (0..6).fold(0, |run, _| shift(from | run, way) & other)
}

impl Rules for Reversi {
    fn to_move(&self) -> Color {
        self.to_move
    }

    fn outcome(&self) -> Option<Outcome> {
        (self.moves == 0).then(|| {
            // The empty squares go to the winner, and are split in a draw.
            let [black, white] = self.discs.map(|discs| discs.count_ones() as u16);
            Outcome::by_score(match black.cmp(&white) {
                std::cmp::Ordering::Greater => vec![64 - white, white],
                std::cmp::Ordering::Less => vec![black, 64 - black],
                std::cmp::Ordering::Equal => vec![32, 32],
            })
        })
    }

    fn score(&self, color: Color) -> Option<Score> {
        Some(Score::Discs(self.discs[color.index()].count_ones() as u16))
    }

    fn forced_pass(&self) -> Option<Color> {
        (self.passed && self.moves != 0).then_some(!self.to_move)
    }

    fn legal_moves(&self) -> Vec<Move> {
        let mut moves = Vec::with_capacity(self.moves.count_ones() as usize);
        moves.extend(points(self.moves).map(Move::Place));
        moves
    }

    fn play(&mut self, mv: Move) -> Result<(), IllegalMove> {
        let point = match mv {
            Move::Place(point) => point,
            Move::Pass => return Err(IllegalMove::CannotPass),
            _ => return Err(IllegalMove::NotInThisGame),
        };
        self.board.check_free(point)?;
        if self.moves & bit(point) == 0 {
            return Err(IllegalMove::NoFlips);
        }
        let gained = self.flips(bit(point)) | bit(point);
        self.discs[self.to_move.index()] |= gained;
        self.discs[(!self.to_move).index()] &= !gained;
        for point in points(gained) {
            self.board.set(point, Some(self.to_move));
        }
        self.give_turn(!self.to_move);
        Ok(())
    }

    fn write_state(&self, state: &mut Vec<u8>) {
        self.board.write_state(state);
    }

    fn pieces(&self) -> Pieces<'_> {
        Pieces::Board(&self.board)
    }
}
