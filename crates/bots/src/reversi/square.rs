//! Squares, and sets of them as bitboards: a1 is bit 0 and h1 is bit 7.

use visavis_rules::{Move, Point};

pub(super) const CORNERS: u64 = 0x8100_0000_0000_0081;
pub(super) const EDGES: u64 = 0xff81_8181_8181_81ff;
pub(super) const COLUMN_A: u64 = 0x0101_0101_0101_0101;
pub(super) const COLUMN_H: u64 = COLUMN_A << 7;

/// Steps in columns and rows. The first four lead to higher bits, and the others are their opposites.
const DIRECTIONS: [(i32, i32); 8] = [(1, 0), (0, 1), (1, 1), (-1, 1), (-1, 0), (0, -1), (-1, -1), (1, -1)];

/// One cache line for each square.
#[repr(align(64))]
struct Rays([[u64; 8]; 64]);

static RAYS: Rays = {
    let mut rays = [[0; 8]; 64];
    let mut index = 0;
    while index < 64 * 8 {
        let (square, direction) = (index / 8, index % 8);
        let (right, down) = DIRECTIONS[direction];
        let (mut column, mut row) = (square as i32 % 8 + right, square as i32 / 8 + down);
        while 0 <= column && column < 8 && 0 <= row && row < 8 {
            rays[square][direction] |= 1 << (row * 8 + column);
            (column, row) = (column + right, row + down);
        }
        index += 1;
    }
    Rays(rays)
};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Square(u8);

impl Square {
    /// From the low six bits of `index`.
    pub fn new(index: u32) -> Self {
        Self(index as u8 % 64)
    }

    pub fn at(point: Point) -> Self {
        Self(point.row * 8 + point.column)
    }

    pub fn first_of(set: u64) -> Self {
        Self::new(set.trailing_zeros())
    }

    /// The remainder spares the tables their bounds checks.
    pub fn index(self) -> usize {
        usize::from(self.0 % 64)
    }

    pub fn bit(self) -> u64 {
        1 << self.index()
    }

    /// The squares from here to the edge: four rays toward higher bits, then their opposites.
    pub fn rays(self) -> &'static [u64; 8] {
        &RAYS.0[self.index()]
    }

    pub fn quadrant(self) -> u64 {
        0x0f0f_0f0f << (self.0 & 0b100_100)
    }
}

impl From<Square> for Move {
    fn from(square: Square) -> Self {
        Self::Place(Point::new(square.0 % 8, square.0 / 8))
    }
}

pub(super) fn squares(mut set: u64) -> impl Iterator<Item = Square> {
    std::iter::from_fn(move || {
        (set != 0).then(|| {
            let square = Square::first_of(set);
            set &= set - 1;
            square
        })
    })
}

/// The set and every square that touches it.
pub(super) const fn around(set: u64) -> u64 {
    let wide = set | (set & !COLUMN_H) << 1 | (set & !COLUMN_A) >> 1;
    wide | wide << 8 | wide >> 8
}
