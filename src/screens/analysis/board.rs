//! The analysis board itself, with what the computer has to point out on it.

use bevy_egui::egui::{Rect, Ui};
use visavis_analysis::AnalysisAction;
use visavis_rules::{Color, Move};
use visavis_view::Scene;

use super::{AnalysisScreen, Stage};
use crate::{
    access,
    boards::{self, Drawing, Grid, dice::DiceTable},
    look::Look,
};

impl AnalysisScreen {
    pub(super) fn show_board(&mut self, ui: &mut Ui, stage: &mut Stage<'_>, rect: Rect) {
        let game = self.model.tree.game().clone();
        self.motion.follow(&game, stage.time, ui.preferences().animation);
        if self.motion.is_moving() {
            stage.pace.animate();
        }
        let playable = game.to_move().is_some();
        let names = Color::BOTH.map(|color| self.model.player(color, *ui.words()));
        let last = self.model.tree.node(self.model.tree.current()).origin.map(|(_, mv)| mv);
        let mut scene = match Scene::of_game(&game, last) {
            Scene::Board(scene) => scene,
            Scene::Dice(mut scene) => {
                scene.names = scene.colors().iter().map(|color| names[color.index()].as_str()).collect();
                let table = DiceTable { playable, ..DiceTable::new(scene, &self.motion) };
                let mv = boards::dice::show(ui, stage.canvas, rect, &table, &mut self.model.keep);
                return self.act(ui, mv.map(AnalysisAction::Try));
            }
        };
        let grid = Grid::new(rect, game.variant(), true);
        scene.placed = self.model.tree.placed();
        let cursor = self.typed.point(game.variant());
        let pressed_by_reader = access::board(ui, &grid, &scene, cursor);
        let pointed = cursor.or(grid.hovered_point(ui));
        let pointed = pointed.filter(|point| game.legal_moves().contains(&Move::Place(*point)));
        let has_dots = ui.preferences().move_dots && !self.model.gives_advice();
        let drawing = Drawing { playable, pointed, has_dots, ..Drawing::new(scene, &self.motion) };
        boards::draw(ui, stage.canvas, &grid, &drawing);
        boards::signs::draw(ui, &grid, game.variant().kind(), &self.model.signs(self.pointed_line));
        if let Some(point) = cursor {
            boards::draw_cursor(ui, &grid, point);
        }
        self.marks.show(ui, &grid, &game);
        for point in grid.pressed_points(ui).into_iter().chain(pressed_by_reader) {
            self.act(ui, Some(AnalysisAction::Try(Move::Place(point))));
        }
    }
}
