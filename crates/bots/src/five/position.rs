//! A board that knows, for each empty point and color, what a stone there would make.

use visavis_rules::{Board, Color, Variant};

use super::{
    cell::{Cell, CellSet, Direction},
    evaluation::{Evaluation, GRAIN},
    fouls,
    lines::Lines,
    score::{self, Score},
    shape::Shape,
    side::Side,
    worth::{Threat, Worth},
};

#[derive(Clone)]
pub(super) struct Position {
    lines: Lines,
    sides: [Side; 2],
    empty: CellSet,
    /// The cells near a stone, and the same before each stone played since the start.
    near: CellSet,
    near_earlier: Vec<CellSet>,
    to_move: Color,
    is_renju: bool,
    key: u64,
}

/// A fixed, random-looking number for each stone.
fn stone_key(cell: Cell, color: Color) -> u64 {
    let mix = |bits: u64| (bits ^ bits >> 31).wrapping_mul(0x9e37_79b9_7f4a_7c15);
    let bits = mix(mix(mix((2 * cell.index() + color.index() + 1) as u64)));
    bits ^ bits >> 32
}

const TURN_KEY: u64 = 0x6a09_e667_f3bc_c909;

impl Position {
    pub(super) fn new(variant: Variant, board: &Board, to_move: Color, evaluation: &Evaluation) -> Self {
        let lines = Lines::new(board);
        let mut empty = CellSet::default();
        board.points().filter(|point| board.get(*point).is_none()).for_each(|point| empty.insert(point.into()));
        let sides = Color::BOTH.map(|color| Side::new(variant, color, &lines, empty, evaluation));
        let near = board.stones().fold(CellSet::default(), |near, (point, _)| near | Cell::from(point).surroundings());
        Self {
            lines,
            sides,
            empty,
            near,
            near_earlier: Vec::new(),
            to_move,
            is_renju: variant.fouls().is_some(),
            key: 1,
        }
    }

    pub(super) fn to_move(&self) -> Color {
        self.to_move
    }

    pub(super) fn is_renju(&self) -> bool {
        self.is_renju
    }

    /// Tells apart the positions that are reached from the same start.
    pub(super) fn key(&self) -> u64 {
        self.key
    }

    pub(super) fn empty(&self) -> CellSet {
        self.empty
    }

    /// The empty cells in the surroundings of a stone.
    pub(super) fn near(&self) -> CellSet {
        self.near & self.empty
    }

    pub(super) fn shapes(&self, cell: Cell, color: Color) -> [Shape; 4] {
        self.sides[color.index()].prospects[cell.index()].crossing.shapes()
    }

    pub(super) fn class(&self, cell: Cell, color: Color) -> u16 {
        self.sides[color.index()].prospects[cell.index()].class
    }

    pub(super) fn worth(&self, cell: Cell, color: Color) -> &Worth {
        self.sides[color.index()].worth(cell)
    }

    /// Where `color` would make that threat, which must not be `None`. Includes double threes that are forbidden.
    pub(super) fn threats(&self, color: Color, threat: Threat) -> CellSet {
        self.sides[color.index()].totals.threats[threat as usize]
    }

    /// The cells on which `color` could make five after a stone on `cell`, through that stone.
    pub(super) fn fives_after(&self, cell: Cell, color: Color) -> CellSet {
        let side = &self.sides[color.index()];
        let mut fives = CellSet::default();
        for (direction, shape) in Direction::ALL.into_iter().zip(self.shapes(cell, color)) {
            if shape >= Shape::Four {
                let offsets = side.shapes.completions(self.lines.window(cell, direction, color), Shape::Five);
                offsets.for_each(|offset| fives.insert(cell.step(direction, offset)));
            }
        }
        fives
    }

    /// Whether the mover may play the empty `cell`.
    pub(super) fn allows(&mut self, cell: Cell) -> bool {
        !(self.worth(cell, self.to_move).suspect && fouls::is_foul(&mut self.lines, cell))
    }

    /// How much the mover should want `cell`, for what it builds and for what it spoils.
    pub(super) fn appeal(&self, cell: Cell) -> Score {
        Score::from(self.worth(cell, self.to_move).values.building)
            + Score::from(self.worth(cell, !self.to_move).values.spoiling)
    }

    /// Which threats each color could make, as a number below `OUTLOOKS`.
    pub(super) fn outlook(&self) -> usize {
        self.sides[self.to_move.index()].outlook() << 4 | self.sides[(!self.to_move).index()].outlook()
    }

    pub(super) fn estimate(&self) -> Score {
        let (mover, other) = (&self.sides[self.to_move.index()], &self.sides[(!self.to_move).index()]);
        let bonus = Score::from(mover.tables.bonuses[self.outlook()]);
        score::unproved((mover.totals.moving + bonus) / GRAIN - other.totals.waiting / GRAIN)
    }

    pub(super) fn place(&mut self, cell: Cell) {
        self.lines.toggle(cell, self.to_move);
        self.empty.remove(cell);
        self.near_earlier.push(self.near);
        self.near = self.near | cell.surroundings();
        self.key ^= stone_key(cell, self.to_move);
        for side in &mut self.sides {
            side.update(&self.lines, cell);
        }
        self.pass();
    }

    /// `cell` must hold the last stone placed.
    pub(super) fn take_back(&mut self, cell: Cell) {
        self.pass();
        for side in &mut self.sides {
            side.restore();
        }
        self.key ^= stone_key(cell, self.to_move);
        self.empty.insert(cell);
        self.near = self.near_earlier.pop().unwrap_or(self.near);
        self.lines.toggle(cell, self.to_move);
    }

    /// A second pass takes it back.
    pub(super) fn pass(&mut self) {
        self.to_move = !self.to_move;
        self.key ^= TURN_KEY;
    }
}
