//! A board that knows, for each empty point and color, what a stone there would make.

use visavis_rules::{Board, Color, Variant};

use super::{
    cell::{CELLS, Cell, CellSet, Direction},
    fouls,
    lines::Lines,
    score::{self, Score},
    shape::{Shape, Shapes},
    worth::{Threat, Worth, Worths},
};

/// What a stone of one color would make on one cell. A taken cell has the default.
#[derive(Clone, Copy, Default)]
struct Prospect {
    shapes: [Shape; 4],
    worth: Worth,
}

/// One color's view of the board.
#[derive(Clone)]
struct Side {
    shapes: &'static Shapes,
    worths: &'static Worths,
    prospects: [Prospect; CELLS],
    threats: [CellSet; Threat::COUNT],
    total_value: Score,
    /// The prospects that the stones played since the start have replaced.
    replaced: Vec<(Cell, Prospect)>,
}

impl Side {
    fn new(variant: Variant, color: Color) -> Self {
        let has_fouls = variant.fouls().is_some() && color == Color::Black;
        Self {
            shapes: Shapes::for_rule(has_fouls || matches!(variant, Variant::Gomoku { exact_five: true, .. })),
            worths: Worths::for_rule(has_fouls),
            prospects: [Prospect::default(); CELLS],
            threats: Default::default(),
            total_value: 0,
            replaced: Vec::new(),
        }
    }

    #[inline]
    fn set(&mut self, cell: Cell, new: Prospect) -> Prospect {
        let old = std::mem::replace(&mut self.prospects[cell.index()], new);
        self.total_value += Score::from(new.worth.value - old.worth.value);
        if old.worth.threat != new.worth.threat {
            self.threats[old.worth.threat as usize].remove(cell);
            self.threats[new.worth.threat as usize].insert(cell);
        }
        old
    }

    /// Looks again at the lines through a stone that was just placed.
    fn update(&mut self, lines: &Lines, stone: Cell, color: Color) {
        let old = self.set(stone, Prospect::default());
        self.replaced.push((stone, old));
        for direction in Direction::ALL {
            let (line, place) = lines.through(stone, direction);
            for offset in line.window(place, color).gaps() {
                let cell = stone.step(direction, offset);
                let shape = self.shapes.of(line.window(place + offset, color));
                let mut shapes = self.prospects[cell.index()].shapes;
                if shapes[direction as usize] != shape {
                    shapes[direction as usize] = shape;
                    let old = self.set(cell, Prospect { shapes, worth: self.worths.of(shapes) });
                    self.replaced.push((cell, old));
                }
            }
        }
    }

    fn restore(&mut self, stone: Cell) {
        while let Some((cell, prospect)) = self.replaced.pop() {
            self.set(cell, prospect);
            if cell == stone {
                break;
            }
        }
    }
}

#[derive(Clone)]
pub(super) struct Position {
    lines: Lines,
    sides: [Side; 2],
    empty: CellSet,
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
    pub(super) fn new(variant: Variant, board: &Board, to_move: Color) -> Self {
        let lines = Lines::new(board);
        let mut empty = CellSet::default();
        board.points().filter(|point| board.get(*point).is_none()).for_each(|point| empty.insert(point.into()));
        let sides = Color::BOTH.map(|color| {
            let mut side = Side::new(variant, color);
            for cell in empty {
                let shapes = Direction::ALL.map(|direction| side.shapes.of(lines.window(cell, direction, color)));
                side.set(cell, Prospect { shapes, worth: side.worths.of(shapes) });
            }
            side
        });
        Self { lines, sides, empty, to_move, is_renju: variant.fouls().is_some(), key: 1 }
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

    pub(super) fn shapes(&self, cell: Cell, color: Color) -> [Shape; 4] {
        self.sides[color.index()].prospects[cell.index()].shapes
    }

    pub(super) fn worth(&self, cell: Cell, color: Color) -> Worth {
        self.sides[color.index()].prospects[cell.index()].worth
    }

    /// Where `color` would make that threat, which must not be `None`. Includes double threes that are forbidden.
    pub(super) fn threats(&self, color: Color, threat: Threat) -> CellSet {
        self.sides[color.index()].threats[threat as usize]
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

    /// How much the mover should want `cell`: for what it builds, and a little less for what it spoils.
    pub(super) fn appeal(&self, cell: Cell) -> Score {
        let value = |color| Score::from(self.worth(cell, color).value);
        3 * value(self.to_move) + 2 * value(!self.to_move)
    }

    /// The mover's prospects count for more, since they come first.
    pub(super) fn estimate(&self) -> Score {
        const TEMPO: Score = 20;
        let total = |color: Color| self.sides[color.index()].total_value;
        score::unproved(total(self.to_move) * 5 / 4 - total(!self.to_move) + TEMPO)
    }

    pub(super) fn place(&mut self, cell: Cell) {
        self.lines.toggle(cell, self.to_move);
        self.empty.remove(cell);
        self.key ^= stone_key(cell, self.to_move);
        for color in Color::BOTH {
            self.sides[color.index()].update(&self.lines, cell, color);
        }
        self.pass();
    }

    /// `cell` must hold the last stone placed.
    pub(super) fn take_back(&mut self, cell: Cell) {
        self.pass();
        self.sides.iter_mut().for_each(|side| side.restore(cell));
        self.key ^= stone_key(cell, self.to_move);
        self.empty.insert(cell);
        self.lines.toggle(cell, self.to_move);
    }

    /// A second pass takes it back.
    pub(super) fn pass(&mut self) {
        self.to_move = !self.to_move;
        self.key ^= TURN_KEY;
    }
}
