//! TicTacToe: ink on paper.

use bevy_egui::egui::{Color32, Pos2, Ui, vec2};
use visavis_rules::Color;
use visavis_view::BoardLook;

use super::{Drawing, Grid, motion::Piece};
use crate::{
    canvas::{Canvas, Pen, Surface},
    look::theme,
};

const NIGHT_INKS: [Color32; 2] = [theme::rgb(0x7f_a6ff), theme::rgb(0xff_b347)];

pub fn draw(ui: &Ui, canvas: &mut Canvas, grid: &Grid, drawing: &Drawing<'_>) {
    let step = grid.step();
    canvas.surface(grid.frame, grid.corner_radius(), Surface::Paper);
    // No two lines of a grid drawn by hand are quite parallel.
    for (from, to, wobble) in [
        ((1.01, 0.04), (0.99, 2.96), -0.012),
        ((1.99, 0.03), (2.02, 2.97), 0.01),
        ((0.04, 1.0), (2.96, 1.01), -0.014),
        ((0.03, 2.01), (2.97, 1.98), 0.011),
    ] {
        let pen = Pen { color: canvas.ink(theme::DARK_INK), width: (step * 0.032).max(1.6), wobble };
        canvas.stroke(grid.at(from.0, from.1), grid.at(to.0, to.1), pen, 1.0);
    }
    grid.draw_coordinates(ui, canvas.letter_ink(theme::PENCIL));

    for line in drawing.scene.game.winning_lines() {
        let from = grid.center(line.from);
        let to = grid.center(line.to);
        let beyond = (to - from) * 0.16;
        let color = if canvas.look() == BoardLook::Night {
            Color32::from_white_alpha(50)
        } else {
            Color32::from_rgba_unmultiplied(255, 190, 40, 170)
        };
        let marker = Pen { color, width: step * 0.24, wobble: 0.012 };
        canvas.marker(from - beyond, to + beyond, marker, drawing.motion.line());
    }
    for (point, piece) in drawing.motion.pieces(drawing.scene.game) {
        let (color, drawn, opacity) = match piece {
            Piece::Arriving(color, progress) | Piece::Turning(color, progress) => (color, progress, 1.0),
            Piece::Leaving(color, progress) => (color, 1.0, 1.0 - progress),
        };
        mark(canvas, grid.center(point), step, color, drawn, opacity);
    }
    if let Some(point) = drawing.scene.last
        && drawing.scene.game.winning_lines().is_empty()
    {
        let under = grid.center(point) + vec2(0.0, step * 0.39);
        let pen = Pen { color: theme::PENCIL, width: step * 0.018, wobble: -0.08 };
        canvas.stroke(under - vec2(step * 0.16, 0.0), under + vec2(step * 0.16, 0.0), pen, 1.0);
    }
    for (point, color) in drawing.all_ghosts() {
        mark(canvas, grid.center(point), step, color, 1.0, 0.35);
    }
}

/// An X in two strokes or an O in one, in a cell of side `cell`.
pub fn mark(canvas: &mut Canvas, center: Pos2, cell: f32, color: Color, drawn: f32, opacity: f32) {
    let width = (cell * 0.085).max(3.0);
    let inks = if canvas.look() == BoardLook::Night { NIGHT_INKS } else { [theme::BLUE_INK, theme::RED_INK] };
    let ink = inks[color.index()].gamma_multiply(opacity);
    if color == Color::White {
        return canvas.ring(center, cell * 0.265, Pen { color: ink, width: width * 0.9, wobble: 0.03 }, drawn);
    }
    for (arm, wobble, share) in [(vec2(0.245, 0.26), 0.09, 2.0 * drawn), (vec2(-0.255, 0.25), 0.11, 2.0 * drawn - 1.0)]
    {
        let pen = Pen { color: ink, width, wobble };
        canvas.stroke(center - arm * cell, center + arm * cell, pen, share.min(1.0));
    }
}
