//! Black's forbidden points in Renju, after sections 9.2 and 9.3 of the RIF rules.

use strum::Display;

use crate::{
    Board, Color, Line, Point,
    board::{DIRECTIONS, Direction},
};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Display)]
#[strum(serialize_all = "kebab-case")]
pub enum FoulKind {
    DoubleThree,
    DoubleFour,
    Overline,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Foul {
    pub point: Point,
    pub kind: FoulKind,
    /// The rows that make it a foul, each from its first stone to its last.
    pub lines: Vec<Line>,
}

/// Far enough to see whether a five through the middle is really an overline.
const REACH: i8 = 5;

/// One line through a black stone, as bit masks with that stone in the middle.
#[derive(Clone, Copy)]
struct Strip {
    direction: Direction,
    black: u16,
    empty: u16,
}

fn bit(offset: i8) -> u16 {
    1 << (offset + REACH)
}

fn offsets(mask: u16) -> impl Iterator<Item = i8> {
    (-REACH..=REACH).filter(move |offset| mask & bit(*offset) != 0)
}

impl Strip {
    /// The four lines through `point`, as if a black stone stood there.
    fn all_through(board: &Board, point: Point) -> [Self; 4] {
        DIRECTIONS.map(|direction| {
            let mut strip = Self { direction, black: 0, empty: 0 };
            for offset in -REACH..=REACH {
                match board.step(point, direction, offset).map(|at| board.get(at)) {
                    Some(Some(Color::Black)) => strip.black |= bit(offset),
                    Some(None) => strip.empty |= bit(offset),
                    _ => {}
                }
            }
            strip.with(0)
        })
    }

    fn with(self, offset: i8) -> Self {
        Self { black: self.black | bit(offset), empty: self.empty & !bit(offset), ..self }
    }

    /// The first and last offset of the unbroken row through the middle.
    fn row(self) -> (i8, i8) {
        let before = (self.black << (16 - REACH)).leading_ones() as i8;
        let after = (self.black >> (REACH + 1)).trailing_ones() as i8;
        (-before, after)
    }

    fn row_length(self) -> i8 {
        let (first, last) = self.row();
        last - first + 1
    }

    /// The empty points at which one more stone gives an unbroken row of exactly `length`.
    fn extensions(self, length: i8) -> impl Iterator<Item = i8> {
        let (first, last) = self.row();
        [first - 1, last + 1].into_iter().filter(move |&offset| {
            offset.abs() <= REACH && self.empty & bit(offset) != 0 && self.with(offset).row_length() == length
        })
    }

    fn is_straight_four(self) -> bool {
        self.row_length() == 4 && self.extensions(5).count() == 2
    }

    /// For each four, a point that completes it. A straight four is one four.
    fn fours(self) -> impl Iterator<Item = i8> {
        self.extensions(5).skip(usize::from(self.is_straight_four()))
    }

    /// The points that give a straight four, whether or not Black may play them.
    fn straight_four_points(self) -> impl Iterator<Item = i8> {
        self.extensions(4).filter(move |offset| self.with(*offset).is_straight_four())
    }

    /// A point that shows this line to be a true three. The middle stone must be on the board.
    fn three(self, board: &mut Board, middle: Point) -> Option<i8> {
        self.straight_four_points().find(|offset| {
            board.step(middle, self.direction, *offset).is_some_and(|next| {
                let makes_five = Self::all_through(board, next).iter().any(|strip| strip.row_length() == 5);
                !makes_five && judge(board, next).is_none()
            })
        })
    }

    /// The span of the stones in the row that a stone at `offset` would make unbroken.
    fn line(self, board: &Board, middle: Point, offset: i8) -> Option<Line> {
        let (first, last) = self.with(offset).row();
        let mut stones = offsets(self.black).filter(|at| (first..=last).contains(at));
        let from = board.step(middle, self.direction, stones.next()?)?;
        Some(Line { from, to: board.step(middle, self.direction, stones.last()?)? })
    }
}

/// The empty points with enough black stones in reach for a foul: four on one line, or two on each
/// of two. Counting outward from the stones is much quicker than judging every point.
pub(super) fn suspects(board: &Board) -> impl Iterator<Item = Point> + '_ {
    let index = |point: Point| usize::from(point.row) * usize::from(board.size()) + usize::from(point.column);
    let mut in_reach = vec![[0u8; 4]; usize::from(board.size()).pow(2)];
    for (stone, _) in board.stones().filter(|(_, color)| *color == Color::Black) {
        for (line, direction) in DIRECTIONS.into_iter().enumerate() {
            for point in (-4..=4).filter_map(|offset| board.step(stone, direction, offset)) {
                in_reach[index(point)][line] += 1;
            }
        }
    }
    board.empty_points().filter(move |point| in_reach[index(*point)].iter().map(|stones| stones / 2).sum::<u8>() >= 2)
}

/// Why Black may not play the empty `point`. Tries stones on `board`, and takes them off again.
pub(super) fn judge(board: &mut Board, point: Point) -> Option<FoulKind> {
    let strips = Strip::all_through(board, point);
    if strips.iter().any(|strip| strip.row_length() == 5) {
        return None;
    }
    if strips.iter().any(|strip| strip.row_length() > 5) {
        return Some(FoulKind::Overline);
    }
    if strips.iter().flat_map(|strip| strip.fours()).count() > 1 {
        return Some(FoulKind::DoubleFour);
    }
    if strips.iter().filter(|strip| strip.straight_four_points().next().is_some()).count() < 2 {
        return None;
    }
    // The recursion ends because each level adds a stone.
    board.set(point, Some(Color::Black));
    let threes = strips.iter().filter_map(|strip| strip.three(board, point)).count();
    board.set(point, None);
    (threes > 1).then_some(FoulKind::DoubleThree)
}

/// Like `judge`, and also finds the rows to blame.
pub(super) fn explain(board: &mut Board, point: Point) -> Option<Foul> {
    let kind = judge(board, point)?;
    board.set(point, Some(Color::Black));
    let mut lines = Vec::new();
    for strip in Strip::all_through(board, point) {
        let witnesses: Vec<i8> = match kind {
            FoulKind::Overline => (strip.row_length() > 5).then_some(0).into_iter().collect(),
            FoulKind::DoubleFour => strip.fours().collect(),
            FoulKind::DoubleThree => strip.three(board, point).into_iter().collect(),
        };
        lines.extend(witnesses.into_iter().filter_map(|offset| strip.line(board, point, offset)));
    }
    board.set(point, None);
    Some(Foul { point, kind, lines })
}
