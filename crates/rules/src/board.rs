//! Colors, points and the square grid that the board games share.

use std::{ops::Not, str::FromStr};

use serde::{Deserialize, Serialize};
use strum::Display;

use crate::UnknownWord;

/// The side that moves first is Black in every game (X in TicTacToe).
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize, Display)]
#[strum(serialize_all = "lowercase")]
pub enum Color {
    Black,
    White,
}

impl Color {
    pub const BOTH: [Self; 2] = [Self::Black, Self::White];

    pub fn index(self) -> usize {
        self as usize
    }

    /// The color's byte in the state hash; 0 stands for none.
    pub(crate) fn code(color: Option<Self>) -> u8 {
        color.map_or(0, |color| color as u8 + 1)
    }
}

impl Not for Color {
    type Output = Self;

    fn not(self) -> Self {
        match self {
            Self::Black => Self::White,
            Self::White => Self::Black,
        }
    }
}

impl FromStr for Color {
    type Err = UnknownWord;

    fn from_str(word: &str) -> Result<Self, UnknownWord> {
        UnknownWord::find(word, &Self::BOTH)
    }
}

/// A cell or intersection, counted from the top left in every game.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Point {
    pub column: u8,
    pub row: u8,
}

impl Point {
    pub const fn new(column: u8, row: u8) -> Self {
        Self { column, row }
    }

    /// The number of king's moves to `other`.
    pub fn distance(self, other: Self) -> u8 {
        self.column.abs_diff(other.column).max(self.row.abs_diff(other.row))
    }
}

/// A straight row of points, both ends included.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Line {
    pub from: Point,
    pub to: Point,
}

impl Line {
    pub(crate) fn length(self) -> u8 {
        self.from.distance(self.to) + 1
    }
}

/// A step in columns and rows.
pub(crate) type Direction = (i8, i8);

pub(crate) const DIRECTIONS: [Direction; 4] = [(1, 0), (0, 1), (1, 1), (1, -1)];

/// A square grid of stones.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Board {
    size: u8,
    cells: Vec<Option<Color>>,
}

impl Board {
    pub(crate) fn new(size: u8) -> Self {
        Self { size, cells: vec![None; usize::from(size).pow(2)] }
    }

    pub fn size(&self) -> u8 {
        self.size
    }

    pub fn contains(&self, point: Point) -> bool {
        point.column < self.size && point.row < self.size
    }

    /// The stone on `point`; none if it is empty or off the board.
    pub fn get(&self, point: Point) -> Option<Color> {
        self.contains(point).then(|| self.cells[self.index(point)]).flatten()
    }

    /// Every point, row by row from the top.
    pub fn points(&self) -> impl Iterator<Item = Point> + use<> {
        let size = self.size;
        (0..size).flat_map(move |row| (0..size).map(move |column| Point::new(column, row)))
    }

    pub fn stones(&self) -> impl Iterator<Item = (Point, Color)> + '_ {
        self.points().zip(&self.cells).filter_map(|(point, cell)| Some((point, (*cell)?)))
    }

    pub fn count(&self, color: Color) -> usize {
        self.cells.iter().filter(|cell| **cell == Some(color)).count()
    }

    pub(crate) fn empty_points(&self) -> impl Iterator<Item = Point> + '_ {
        self.points().filter(|point| self.get(*point).is_none())
    }

    pub(crate) fn is_full(&self) -> bool {
        self.cells.iter().all(Option::is_some)
    }

    pub(crate) fn set(&mut self, point: Point, stone: Option<Color>) {
        let index = self.index(point);
        self.cells[index] = stone;
    }

    pub(crate) fn check_free(&self, point: Point) -> Result<(), crate::IllegalMove> {
        if !self.contains(point) {
            Err(crate::IllegalMove::OffBoard)
        } else if self.get(point).is_some() {
            Err(crate::IllegalMove::Occupied)
        } else {
            Ok(())
        }
    }

    /// The point `steps` away, if that is on the board.
    pub(crate) fn step(&self, from: Point, (right, down): Direction, steps: i8) -> Option<Point> {
        let point =
            Point::new(from.column.checked_add_signed(right * steps)?, from.row.checked_add_signed(down * steps)?);
        self.contains(point).then_some(point)
    }

    /// The unbroken rows through the stone on `point`, one for each direction.
    pub(crate) fn rows_through(&self, point: Point) -> [Line; 4] {
        let end = |direction, sign: i8| {
            (1..)
                .map_while(|steps| self.step(point, direction, steps * sign))
                .take_while(|next| self.get(*next) == self.get(point))
                .last()
                .unwrap_or(point)
        };
        DIRECTIONS.map(|direction| Line { from: end(direction, -1), to: end(direction, 1) })
    }

    pub(crate) fn write_state(&self, state: &mut Vec<u8>) {
        state.extend(self.cells.iter().map(|cell| Color::code(*cell)));
    }

    fn index(&self, point: Point) -> usize {
        usize::from(point.row) * usize::from(self.size) + usize::from(point.column)
    }
}
