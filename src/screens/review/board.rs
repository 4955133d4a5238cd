//! The board of a review, on which any move can be tried.

use bevy_egui::egui::{Rect, Sense, Ui};
use visavis_rules::{Color, Move};

use super::{Review, Stage};
use crate::{
    boards::{self, Grid, Scene, dice::DiceScene},
    look::theme,
    preferences, probe,
};

impl Review {
    pub(super) fn show_board(&mut self, ui: &mut Ui, stage: &mut Stage<'_>, rect: Rect) {
        let game = self.game().clone();
        self.motion.follow(&game, stage.time);
        self.motion.is_moving().then(|| stage.pace.animate());
        let playable = game.to_move().is_some();
        if let Some(dice) = game.dice() {
            let names = Color::BOTH.map(|color| self.name(color));
            let names = names.iter().take(dice.sheets().len()).map(String::as_str).collect();
            let scene = DiceScene { dice, to_move: game.to_move(), names, throw: self.motion.throw(), playable };
            let tried = boards::dice::show(ui, stage.canvas, rect, &scene, &mut self.keep);
            return tried.into_iter().for_each(|mv| self.try_move(mv));
        }
        let grid = Grid::new(rect, game.variant(), true);
        let response = ui.interact(grid.cells, ui.id().with("board"), Sense::CLICK);
        probe::note(ui, "cells", grid.cells);
        let mut placed = self.study.stones_after(self.position);
        placed.extend(self.trials.iter().filter_map(|trial| trial.game.stone_placed_by(trial.mv)));
        let pointed = response.hover_pos().and_then(|at| grid.point_at(at));
        let scene = Scene {
            game: &game,
            motion: &self.motion,
            last: placed.last().copied(),
            playable,
            ghost: pointed.filter(|point| game.legal_moves().contains(&Move::Place(*point))),
            foul: None,
            numbered: if preferences::get().move_numbers { placed } else { Vec::new() },
        };
        boards::draw(ui, stage.canvas, &grid, &scene);
        if let Some(best) = self.analysis().and_then(|analysis| analysis.best.point()) {
            // Dark and light, so that it shows on every board.
            for stroke in [(6.0, theme::DARK_INK), (3.0, theme::CHALK)] {
                ui.painter().circle_stroke(grid.center(best), grid.step() * 0.36, stroke);
            }
        }
        if let Some(point) =
            response.interact_pointer_pos().and_then(|at| grid.point_at(at)).filter(|_| response.clicked())
        {
            self.try_move(Move::Place(point));
            stage.pace.animate();
        }
    }
}
