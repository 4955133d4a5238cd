//! Reversi: two-sided discs on felt.

use std::f32::consts::PI;

use bevy_egui::egui::{Color32, Ui, vec2};
use visavis_view::BoardLook;

use super::{Drawing, Grid, five::dropping, motion::Piece};
use crate::{
    canvas::{Canvas, Pen, Pose, Surface},
    look::theme,
};

const LINES: Color32 = Color32::from_rgb(13, 58, 38);

pub fn draw(ui: &Ui, canvas: &mut Canvas, grid: &Grid, drawing: &Drawing<'_>) {
    let step = grid.step();
    let radius = grid.step() * 0.41;
    canvas.surface(grid.frame, grid.corner_radius(), Surface::DarkWood);
    canvas.surface(grid.cells, 3.0, Surface::Felt);
    for line in (0..=8u8).map(f32::from) {
        canvas.rule(grid.at(line, 0.0), grid.at(line, 8.0), step / 48.0, canvas.ink(LINES));
        canvas.rule(grid.at(0.0, line), grid.at(8.0, line), step / 48.0, canvas.ink(LINES));
    }
    grid.draw_coordinates(ui, canvas.letter_ink(Color32::from_rgb(222, 200, 166)));

    if drawing.playable && drawing.has_dots {
        let dot =
            if canvas.look() == BoardLook::Night { canvas.letter_ink(LINES) } else { Color32::from_black_alpha(195) };
        for point in drawing.scene.possible_moves() {
            canvas.dot(grid.center(point), step * 0.125, dot);
        }
    }
    for (point, color) in drawing.all_ghosts() {
        canvas.disc(
            Pose { opacity: [0.7, 0.35][color.index()], ..Pose::resting(grid.center(point), radius) },
            color,
            0.0,
        );
    }
    for (point, piece) in drawing.motion.pieces(drawing.scene.game) {
        let center = grid.center(point);
        match piece {
            Piece::Arriving(color, progress) => canvas.disc(dropping(center, radius, progress), color, 0.0),
            Piece::Leaving(color, progress) => canvas.disc(dropping(center, radius, 1.0 - progress), color, 0.0),
            Piece::Turning(color, progress) => {
                let lift = (progress * PI).sin();
                let (up, tilt) = if progress < 0.5 { (!color, progress * PI) } else { (color, (progress - 1.0) * PI) };
                let center = center - vec2(0.12, 0.36) * radius * lift;
                canvas.disc(Pose { center, radius: radius * (1.0 + 0.22 * lift), lift, opacity: 1.0 }, up, tilt);
            }
        }
    }
    drawing.draw_numbers(ui, grid);
    if let Some(point) = drawing.scene.last {
        let color =
            drawing.scene.board.get(point).map_or(theme::GOLD, |disc| [theme::GOLD, theme::RED_INK][disc.index()]);
        canvas.ring(
            grid.center(point),
            step * drawing.last_ring(ui, 0.11).min(0.28),
            Pen { color, width: step * 0.045, wobble: 0.0 },
            1.0,
        );
    }
    if let Some((point, color)) = drawing.pointed.zip(drawing.scene.game.to_move()) {
        // A ring this thick is a dot that lies above the discs.
        let pen = Pen { color: [Color32::BLACK, Color32::WHITE][color.index()], width: step * 0.17, wobble: 0.0 };
        for flipped in drawing.scene.flipped_by(point) {
            canvas.ring(grid.center(flipped), step * 0.08, pen, 1.0);
        }
    }
}
