//! The analysis board itself, with what the computer has to point out on it.

use bevy_egui::egui::{Align2, Color32, Rect, Shape, Stroke, StrokeKind, Ui, vec2};
use visavis_analysis::{AnalysisAction, BoardSigns, PointLabel, Severity};
use visavis_rules::{Color, Kind, Move, Point};
use visavis_view::Scene;

use super::{AnalysisScreen, Stage};
use crate::{
    access,
    boards::{self, Drawing, Grid, dice::DiceTable},
    look::{Look, theme},
    probe,
};

const THREAT: Color32 = Color32::from_rgb(215, 35, 20);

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
        draw_signs(ui, &grid, game.variant().kind(), &self.model.signs(self.pointed_line));
        if let Some(point) = cursor {
            boards::draw_cursor(ui, &grid, point);
        }
        self.marks.show(ui, &grid, &game);
        for point in grid.pressed_points(ui, None).into_iter().chain(pressed_by_reader) {
            self.act(ui, Some(AnalysisAction::Try(Move::Place(point))));
        }
    }
}

fn draw_signs(ui: &Ui, grid: &Grid, kind: Kind, signs: &BoardSigns) {
    for ((point, color), number) in signs.expected.iter().zip(1..) {
        let fill = [Color32::from_black_alpha(205), Color32::from_white_alpha(215)][color.index()];
        ui.painter().circle(grid.center(*point), grid.step() * 0.4, fill, (2.0, theme::BLUE_INK));
        boards::draw_number(ui, grid, *point, Some(*color), number);
    }
    for point in &signs.evidence {
        draw_evidence(ui, grid, *point);
    }
    if let Some(point) = signs.best {
        // Dark and light, so that it shows on every board.
        for stroke in [(5.5, theme::DARK_INK), (3.0, theme::CHALK)] {
            ui.painter().circle_stroke(grid.center(point), grid.step() * 0.4, stroke);
        }
        probe::note(ui, "best", grid.cell(point));
    }
    for label in &signs.labels {
        draw_label(ui, grid, kind, label);
    }
    for (point, color) in &signs.threats {
        draw_threat(ui, grid, *point, *color);
    }
    if let Some((point, severity)) = signs.fault {
        draw_fault(ui, grid, point, severity);
    }
}

/// Four corners, which nobody takes for the ring.
fn draw_evidence(ui: &Ui, grid: &Grid, point: Point) {
    for corner in [vec2(-1.0, -1.0), vec2(1.0, -1.0), vec2(1.0, 1.0), vec2(-1.0, 1.0)] {
        let at = |right: f32, down: f32| grid.center(point) + corner * vec2(right, down) * grid.step();
        let bracket = vec![at(0.22, 0.45), at(0.45, 0.45), at(0.45, 0.22)];
        ui.painter().add(Shape::line(bracket.clone(), Stroke::new(5.0, theme::CHALK)));
        ui.painter().add(Shape::line(bracket, Stroke::new(2.5, THREAT)));
    }
    probe::note(ui, "evidence", grid.cell(point));
}

/// A score in Reversi is on blue once it is exact.
fn draw_label(ui: &Ui, grid: &Grid, kind: Kind, label: &PointLabel) {
    let center = grid.center(label.point);
    let (size, ink) = if kind == Kind::Reversi { (0.25, Color32::WHITE) } else { (0.5, theme::BLUE_INK) };
    if kind != Kind::Reversi {
        ui.painter().circle_filled(center, grid.step() * 0.36, theme::CHALK);
    } else if label.is_exact {
        ui.painter().circle_filled(center, grid.step() * 0.33, theme::BLUE_INK);
    }
    ui.painter().text(center, Align2::CENTER_CENTER, &label.text, theme::strong((grid.step() * size).round()), ink);
}

/// A small square of the threatening color, in the corner of the point.
fn draw_threat(ui: &Ui, grid: &Grid, point: Point, color: Color) {
    let corner = vec2([-0.3, 0.3][color.index()], -0.3) * grid.step();
    let square = Rect::from_center_size(grid.center(point) + corner, vec2(0.3, 0.3) * grid.step());
    let fill = [Color32::BLACK, Color32::WHITE][color.index()];
    ui.painter().rect(square, 2.0, fill, (2.0, THREAT), StrokeKind::Outside);
    probe::note(ui, "threat", square);
}

fn draw_fault(ui: &Ui, grid: &Grid, point: Point, severity: Severity) {
    let fill = [Color32::from_rgb(143, 193, 238), theme::GOLD, Color32::from_rgb(255, 120, 100)][severity as usize];
    let at = grid.center(point) + vec2(0.36, -0.36) * grid.step();
    ui.painter().circle(at, 10.0, fill, (1.5, theme::DARK_INK));
    ui.painter().text(at, Align2::CENTER_CENTER, severity.mark(), theme::strong(12.0), Color32::BLACK);
}
