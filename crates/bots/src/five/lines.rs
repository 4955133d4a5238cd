//! The stones, as one bit mask for each row, column and diagonal.

use visavis_rules::{Board, Color};

use super::{
    cell::{Cell, Direction, MAX_SIZE},
    shape::{REACH, Window},
};

/// Shifted up by `REACH`, so that a window at the edge sees blocked points beyond it.
#[derive(Clone, Copy, Default)]
pub(super) struct StoneRow {
    stones: [u32; 2],
    empty: u32,
}

impl StoneRow {
    pub(super) fn window(self, place: i16, color: Color) -> Window {
        Window { own: self.stones[color.index()] >> place, empty: self.empty >> place }
    }
}

#[derive(Clone)]
pub(super) struct Lines([[StoneRow; 2 * MAX_SIZE]; 4]);

/// The number of the line through `cell`, and the cell's place on it.
fn locate(cell: Cell, direction: Direction) -> (usize, i16) {
    let (column, row) = (usize::from(cell.point().column), usize::from(cell.point().row));
    let (line, place) = match direction {
        Direction::Across => (row, column),
        Direction::Down => (column, row),
        Direction::Falling => (MAX_SIZE + column - row, column),
        Direction::Rising => (column + row, column),
    };
    (line, place as i16)
}

impl Lines {
    pub(super) fn new(board: &Board) -> Self {
        let mut lines = Self([[StoneRow::default(); 2 * MAX_SIZE]; 4]);
        for point in board.points() {
            for direction in Direction::ALL {
                let (line, place) = locate(point.into(), direction);
                lines.0[direction as usize][line].empty |= 1 << (place + REACH);
            }
        }
        board.stones().for_each(|(point, color)| lines.toggle(point.into(), color));
        lines
    }

    /// Puts a stone on an empty cell, or takes it off again.
    pub(super) fn toggle(&mut self, cell: Cell, color: Color) {
        for direction in Direction::ALL {
            let (line, place) = locate(cell, direction);
            let line = &mut self.0[direction as usize][line];
            line.stones[color.index()] ^= 1 << (place + REACH);
            line.empty ^= 1 << (place + REACH);
        }
    }

    /// The line through `cell`, and the cell's place on it.
    pub(super) fn through(&self, cell: Cell, direction: Direction) -> (StoneRow, i16) {
        let (line, place) = locate(cell, direction);
        (self.0[direction as usize][line], place)
    }

    pub(super) fn window(&self, cell: Cell, direction: Direction, color: Color) -> Window {
        let (line, place) = self.through(cell, direction);
        line.window(place, color)
    }
}
