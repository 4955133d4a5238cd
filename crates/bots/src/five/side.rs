//! One color's view of the board: what its stone would make on each empty cell, kept up to date move by move.

use std::sync::Arc;

use visavis_rules::{Color, Variant};

use super::{
    cell::{CELLS, Cell, CellSet, Direction},
    crossing::{Classes, Crossing},
    evaluation::{Evaluation, Player, Tables},
    lines::Lines,
    shape::Shapes,
    worth::{Threat, Worth},
};

/// A taken cell has the default.
#[derive(Clone, Copy, Default)]
pub(super) struct Prospect {
    pub crossing: Crossing,
    pub class: u16,
}

/// What all prospects add up to.
#[derive(Clone, Copy, Default)]
pub(super) struct Totals {
    /// The cells of each threat. The set for `Threat::None` means nothing.
    pub threats: [CellSet; Threat::COUNT],
    pub moving: i32,
    pub waiting: i32,
}

#[derive(Clone)]
pub(super) struct Side {
    pub shapes: &'static Shapes,
    pub tables: Arc<Tables>,
    pub prospects: [Prospect; CELLS],
    pub totals: Totals,
    color: Color,
    classes: &'static Classes,
    /// The prospects that the stones played since the start have replaced.
    replaced: Vec<(Cell, Prospect)>,
    /// Before each of those stones: the totals, and how many prospects were replaced.
    earlier: Vec<(Totals, usize)>,
}

impl Side {
    pub(super) fn new(variant: Variant, color: Color, lines: &Lines, empty: CellSet, evaluation: &Evaluation) -> Self {
        let player = Player::of(variant, color);
        let mut side = Self {
            shapes: Shapes::for_rule(player.has_fouls() || matches!(variant, Variant::Gomoku { exact_five: true, .. })),
            tables: evaluation.tables(player),
            prospects: [Prospect::default(); CELLS],
            totals: Totals::default(),
            color,
            classes: Classes::get(),
            replaced: Vec::new(),
            earlier: Vec::new(),
        };
        for cell in empty {
            let shapes = Direction::ALL.map(|direction| side.shapes.of(lines.window(cell, direction, color)));
            side.set(cell, Crossing::new(shapes));
        }
        side.replaced.clear();
        side
    }

    pub(super) fn worth(&self, cell: Cell) -> &Worth {
        &self.tables.worths[usize::from(self.prospects[cell.index()].class)]
    }

    /// One bit for each of the threats from a three to a winning four, if there is a cell for it.
    pub(super) fn outlook(&self) -> usize {
        let threats = &self.totals.threats[Threat::Three as usize..=Threat::WinningFour as usize];
        threats.iter().fold(0, |bits, cells| bits << 1 | usize::from(!cells.is_empty()))
    }

    /// Looks again at the lines through a stone that was just placed.
    pub(super) fn update(&mut self, lines: &Lines, stone: Cell) {
        self.earlier.push((self.totals, self.replaced.len()));
        self.set(stone, Crossing::default());
        for direction in Direction::ALL {
            let (line, place) = lines.through(stone, direction);
            for offset in line.window(place, self.color).unblocked().gaps() {
                let cell = stone.step(direction, offset);
                let old = self.prospects[cell.index()].crossing;
                let new = old.with(direction, self.shapes.of(line.window(place + offset, self.color)));
                if new != old {
                    self.set(cell, new);
                }
            }
        }
    }

    /// Undoes the last update.
    pub(super) fn restore(&mut self) {
        let Some((totals, kept)) = self.earlier.pop() else { return };
        self.totals = totals;
        // One update replaces no cell twice, so the order does not matter.
        for (cell, prospect) in self.replaced.drain(kept..) {
            self.prospects[cell.index()] = prospect;
        }
    }

    #[inline(always)]
    fn set(&mut self, cell: Cell, crossing: Crossing) {
        let class = self.classes.of(crossing);
        let replaced = std::mem::replace(&mut self.prospects[cell.index()], Prospect { crossing, class });
        self.replaced.push((cell, replaced));
        let (old, new) = (&self.tables.worths[usize::from(replaced.class)], &self.tables.worths[usize::from(class)]);
        self.totals.moving += i32::from(new.values.moving) - i32::from(old.values.moving);
        self.totals.waiting += i32::from(new.values.waiting) - i32::from(old.values.waiting);
        self.totals.threats[old.threat as usize].toggle(cell);
        self.totals.threats[new.threat as usize].toggle(cell);
    }
}
