//! The eight ways to turn and mirror a square board.

use visavis_rules::{Board, Point};

#[derive(Clone, Copy)]
pub(crate) struct Symmetry {
    /// Whether it mirrors the columns, mirrors the rows, and then swaps the two.
    bits: u8,
    size: u8,
}

impl Symmetry {
    pub(crate) fn all(size: u8) -> impl Iterator<Item = Self> {
        (0..8).map(move |bits| Self { bits, size })
    }

    pub(crate) fn apply(self, Point { column, row }: Point) -> Point {
        let mirror = |line: u8, bit: u8| if self.bits & bit == 0 { line } else { self.size - 1 - line };
        let (column, row) = (mirror(column, 1), mirror(row, 2));
        if self.bits & 4 == 0 { Point::new(column, row) } else { Point::new(row, column) }
    }

    /// Whether it turns the one board into the other. Both must have its size.
    pub(crate) fn maps(self, from: &Board, to: &Board) -> bool {
        from.points().all(|point| from.get(point) == to.get(self.apply(point)))
    }
}
