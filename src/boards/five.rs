//! Gomoku and Renju: slate and shell on wood.

use bevy_egui::egui::{Align2, Color32, Pos2, Rect, Ui, vec2};
use visavis_rules::{Color, Point};
use visavis_view::BoardLook;

use super::{
    Drawing, Grid,
    motion::{Piece, ease_out},
};
use crate::{
    canvas::{Canvas, Pen, Pose, Surface},
    look::theme,
};

const LINES: Color32 = Color32::from_rgb(74, 52, 24);
const FOUL: Color32 = Color32::from_rgb(190, 30, 20);

pub fn draw(ui: &Ui, canvas: &mut Canvas, grid: &Grid, drawing: &Drawing<'_>) {
    let Some(five) = drawing.scene.game.five() else {
        return;
    };
    draw_wood(canvas, grid, drawing.scene.star_points());
    grid.draw_coordinates(ui, canvas.letter_ink(Color32::from_rgb(66, 45, 18)));
    draw_guides(ui, canvas, grid, drawing);

    let step = grid.step();
    let radius = grid.step() * 0.475;
    for (point, color) in drawing.all_ghosts() {
        canvas.stone(Pose { opacity: 0.55, ..Pose::resting(grid.center(point), radius) }, color, 0.0);
    }
    for (point, piece) in drawing.motion.pieces(drawing.scene.game) {
        let (color, landed) = match piece {
            Piece::Arriving(color, progress) | Piece::Turning(color, progress) => (color, progress),
            Piece::Leaving(color, progress) => (color, 1.0 - progress),
        };
        canvas.stone(
            dropping(grid.center(point), radius, landed),
            color,
            f32::from(point.column) * 2.4 + f32::from(point.row) * 1.1,
        );
        if drawing.scene.last == Some(point) && landed > 0.7 {
            let color = if color == Color::Black { theme::CHALK } else { theme::DARK_INK };
            canvas.ring(
                grid.center(point),
                step * drawing.last_ring(ui, 0.19),
                Pen { color, width: step * 0.06, wobble: 0.0 },
                1.0,
            );
        }
    }
    drawing.draw_numbers(ui, grid);

    // Gold would hardly show on the flat board's yellow.
    let is_flat = canvas.look() == BoardLook::Flat;
    let color = if is_flat { Color32::from_rgb(255, 77, 61) } else { Color32::from_rgb(255, 176, 32) };
    for line in drawing.scene.game.winning_lines() {
        for (width, opacity) in [(0.42, 0.3), (0.13, 1.0)] {
            let pen = Pen { color: color.gamma_multiply(opacity), width: step * width, wobble: 0.0 };
            canvas.stroke(grid.center(line.from), grid.center(line.to), pen, drawing.motion.line());
        }
    }
    if let Some(foul) = drawing.foul.or(five.losing_foul()) {
        let pen = Pen { color: Color32::from_rgb(235, 60, 40), width: step * 0.12, wobble: 0.0 };
        for line in &foul.lines {
            canvas.stroke(grid.center(line.from), grid.center(line.to), pen, drawing.motion.line());
        }
        canvas.ring(grid.center(foul.point), radius, Pen { width: step * 0.09, ..pen }, 1.0);
    }
}

/// A piece falls for most of the time, and then settles with one small bounce.
pub fn dropping(center: Pos2, radius: f32, progress: f32) -> Pose {
    let lift = if progress < 0.7 { 1.0 - (progress / 0.7).powi(2) } else { (progress - 0.7) * (1.0 - progress) * 5.0 };
    Pose {
        center: center - vec2(0.1, 0.3) * radius * lift,
        radius: radius * (1.0 + 0.25 * lift),
        lift,
        opacity: ease_out((progress * 2.0).min(1.0)),
    }
}

fn draw_wood(canvas: &mut Canvas, grid: &Grid, stars: Vec<Point>) {
    canvas.surface(grid.frame, grid.corner_radius(), Surface::Wood);
    let last = grid.size - 1;
    let thin = (grid.step() / 44.0).max(0.8);
    for index in 0..grid.size {
        let (width, color) =
            if index == 0 || index == last { (thin * 1.8, LINES) } else { (thin, LINES.gamma_multiply(0.82)) };
        let color = canvas.ink(color);
        canvas.rule(grid.center(Point::new(index, 0)), grid.center(Point::new(index, last)), width, color);
        canvas.rule(grid.center(Point::new(0, index)), grid.center(Point::new(last, index)), width, color);
    }
    for star in stars {
        canvas.dot(grid.center(star), grid.step() * 0.095, canvas.ink(LINES));
    }
}

/// Where an opening allows a stone, which are offered, and where Black may not play.
fn draw_guides(ui: &Ui, canvas: &mut Canvas, grid: &Grid, drawing: &Drawing<'_>) {
    let step = grid.step();
    if let Some(side) = drawing.scene.zone()
        && drawing.playable
    {
        let zone = Rect::from_center_size(grid.cells.center(), [f32::from(side) * step; 2].into());
        canvas.fill(zone, step * 0.3, Color32::from_white_alpha(28));
        canvas.outline(zone, step * 0.3, 2.0, theme::BLUE_INK);
    }
    for (point, number) in drawing.scene.offered().iter().zip(1..) {
        canvas.stone(Pose::resting(grid.center(*point), step * 0.34), Color::Black, 0.0);
        canvas.ring(
            grid.center(*point),
            step * 0.45,
            Pen { color: theme::BLUE_INK, width: step * 0.06, wobble: 0.0 },
            1.0,
        );
        ui.painter().text(
            grid.center(*point),
            Align2::CENTER_CENTER,
            number,
            theme::strong((step * 0.38).round()),
            theme::CHALK,
        );
    }
    for point in drawing.scene.forbidden() {
        for arm in [vec2(0.2, 0.2) * step, vec2(0.2, -0.2) * step] {
            let center = grid.center(point);
            canvas.stroke(center - arm, center + arm, Pen { color: FOUL, width: step * 0.11, wobble: 0.0 }, 1.0);
        }
    }
}
