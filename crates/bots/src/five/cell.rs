//! Points as small numbers, and sets of them.

use std::{
    ops::{BitAnd, BitOr},
    sync::LazyLock,
};

use visavis_rules::{Point, Variant};

pub(super) const MAX_SIZE: usize = *Variant::GOMOKU_SIZES.end() as usize;
pub(super) const CELLS: usize = MAX_SIZE * MAX_SIZE;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Direction {
    Across,
    Down,
    Falling,
    Rising,
}

impl Direction {
    pub(super) const ALL: [Self; 4] = [Self::Across, Self::Down, Self::Falling, Self::Rising];

    pub(super) fn is_diagonal(self) -> bool {
        matches!(self, Self::Falling | Self::Rising)
    }
}

/// A point, numbered as on the largest board.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Cell(u16);

impl Cell {
    pub(super) fn from_index(index: usize) -> Self {
        Self(index as u16)
    }

    pub(super) fn index(self) -> usize {
        usize::from(self.0)
    }

    pub(super) fn point(self) -> Point {
        Point::new((self.index() % MAX_SIZE) as u8, (self.index() / MAX_SIZE) as u8)
    }

    /// The result must be on the board.
    pub(super) fn step(self, direction: Direction, steps: i16) -> Self {
        const ROW: i16 = MAX_SIZE as i16;
        Self(self.0.wrapping_add_signed(steps * [1, ROW, ROW + 1, 1 - ROW][direction as usize]))
    }

    /// Whether one row of five could hold both.
    pub(super) fn is_in_line_with(self, other: Self) -> bool {
        let (here, there) = (self.point(), other.point());
        let (columns, rows) = (here.column.abs_diff(there.column), here.row.abs_diff(there.row));
        here.distance(there) < 5 && (columns == 0 || rows == 0 || columns == rows)
    }

    /// The cells at most two steps away.
    pub(super) fn surroundings(self) -> CellSet {
        static SETS: LazyLock<Vec<CellSet>> = LazyLock::new(|| {
            let within_two = |place: u8| place.saturating_sub(2)..(place + 3).min(MAX_SIZE as u8);
            let mut sets = vec![CellSet::default(); CELLS];
            for (index, set) in sets.iter_mut().enumerate() {
                let middle = Cell::from_index(index).point();
                for row in within_two(middle.row) {
                    for column in within_two(middle.column) {
                        set.insert(Point::new(column, row).into());
                    }
                }
            }
            sets
        });
        SETS[self.index()]
    }
}

impl From<Point> for Cell {
    fn from(point: Point) -> Self {
        Self::from_index(usize::from(point.row) * MAX_SIZE + usize::from(point.column))
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct CellSet([u64; CELLS.div_ceil(64)]);

impl CellSet {
    pub(super) fn insert(&mut self, cell: Cell) {
        self.0[cell.index() / 64] |= 1 << (cell.index() % 64);
    }

    pub(super) fn remove(&mut self, cell: Cell) {
        self.0[cell.index() / 64] &= !(1 << (cell.index() % 64));
    }

    pub(super) fn toggle(&mut self, cell: Cell) {
        self.0[cell.index() / 64] ^= 1 << (cell.index() % 64);
    }

    pub(super) fn without(self, other: Self) -> Self {
        Self(std::array::from_fn(|word| self.0[word] & !other.0[word]))
    }

    pub(super) fn contains(&self, cell: Cell) -> bool {
        self.0[cell.index() / 64] >> (cell.index() % 64) & 1 == 1
    }

    pub(super) fn is_empty(&self) -> bool {
        self.0.iter().fold(0, |all, word| all | word) == 0
    }
}

impl BitOr for CellSet {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        Self(std::array::from_fn(|word| self.0[word] | other.0[word]))
    }
}

impl BitAnd for CellSet {
    type Output = Self;

    fn bitand(self, other: Self) -> Self {
        Self(std::array::from_fn(|word| self.0[word] & other.0[word]))
    }
}

impl IntoIterator for CellSet {
    type Item = Cell;
    type IntoIter = Cells;

    fn into_iter(self) -> Cells {
        Cells { rest: self, word: 0 }
    }
}

pub(super) struct Cells {
    rest: CellSet,
    word: usize,
}

impl Iterator for Cells {
    type Item = Cell;

    fn next(&mut self) -> Option<Cell> {
        loop {
            let bits = self.rest.0.get_mut(self.word)?;
            if *bits != 0 {
                let cell = Cell::from_index(self.word * 64 + bits.trailing_zeros() as usize);
                *bits &= *bits - 1;
                return Some(cell);
            }
            self.word += 1;
        }
    }
}
