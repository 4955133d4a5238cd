//! What the computer, a lesson or a puzzle points out on a board.

use bevy_egui::egui::{Align2, Color32, Rect, Shape, Stroke, StrokeKind, Ui, vec2};
use visavis_analysis::{BoardSigns, PointLabel, Severity};
use visavis_rules::{Color, Kind, Point};

use super::{Grid, draw_number};
use crate::{look::theme, probe};

const THREAT: Color32 = Color32::from_rgb(215, 35, 20);

pub fn draw(ui: &Ui, grid: &Grid, kind: Kind, signs: &BoardSigns) {
    for ((point, color), number) in signs.expected.iter().zip(1..) {
        let fill = [Color32::from_black_alpha(205), Color32::from_white_alpha(215)][color.index()];
        ui.painter().circle(grid.center(*point), grid.step() * 0.4, fill, (2.0, theme::BLUE_INK));
        draw_number(ui, grid, *point, Some(*color), number);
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
