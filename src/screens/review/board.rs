//! The board of a review, on which any move can be tried.

use bevy_egui::egui::{Rect, Sense, Ui};
use visavis_present::Scene;
use visavis_rules::{Color, Move};

use super::{Review, Stage};
use crate::{
    boards::{self, Drawing, Grid, dice::DiceTable},
    look::{Look, theme},
    probe,
};

impl Review {
    pub(super) fn show_board(&mut self, ui: &mut Ui, stage: &mut Stage<'_>, rect: Rect) {
        let game = self.game().clone();
        self.motion.follow(&game, stage.time, ui.preferences().animation);
        if self.motion.is_moving() {
            stage.pace.animate();
        }
        let playable = game.to_move().is_some();
        let names = Color::BOTH.map(|color| self.name(ui, color));
        let mut scene = match Scene::of_game(&game, None) {
            Scene::Board(scene) => scene,
            Scene::Dice(mut scene) => {
                scene.names = scene.colors().iter().map(|color| names[color.index()].as_str()).collect();
                let table = DiceTable { playable, ..DiceTable::new(scene, &self.motion) };
                if let Some(mv) = boards::dice::show(ui, stage.canvas, rect, &table, &mut self.keep) {
                    self.try_move(ui, mv);
                }
                return;
            }
        };
        let grid = Grid::new(rect, game.variant(), true);
        let response = ui.interact(grid.cells, ui.id().with("board"), Sense::CLICK);
        probe::note(ui, "cells", grid.cells);
        scene.placed = self.placed();
        scene.last = scene.placed.last().copied();
        let pointed = response.hover_pos().and_then(|at| grid.point_at(at));
        let ghost = pointed.filter(|point| game.legal_moves().contains(&Move::Place(*point)));
        boards::draw(ui, stage.canvas, &grid, &Drawing { playable, ghost, ..Drawing::new(scene, &self.motion) });
        if let Some(best) = self.analysis().and_then(|analysis| analysis.best.point()) {
            // Dark and light, so that it shows on every board.
            for stroke in [(6.0, theme::DARK_INK), (3.0, theme::CHALK)] {
                ui.painter().circle_stroke(grid.center(best), grid.step() * 0.36, stroke);
            }
        }
        self.marks.show(ui, &grid, &game);
        if let Some(point) =
            response.interact_pointer_pos().and_then(|at| grid.point_at(at)).filter(|_| response.clicked())
        {
            self.try_move(ui, Move::Place(point));
            stage.pace.animate();
        }
    }
}
