//! Flat pieces and boards for lists. egui paints them, since the canvas does not scroll.

use bevy_egui::egui::{Color32, Pos2, Rect, Ui, vec2};
use visavis_rules::{Color, Kind, Point, Variant};

use crate::look::{Look, theme};

const PAPER: Color32 = Color32::from_rgb(243, 235, 217);
const WOOD: Color32 = Color32::from_rgb(222, 178, 108);
const FELT: Color32 = Color32::from_rgb(36, 122, 82);

fn fill(color: Color) -> Color32 {
    [Color32::from_gray(12), Color32::from_gray(245)][color.index()]
}

fn draw_mark(ui: &Ui, color: Color, center: Pos2, radius: f32, ink: Color32) {
    if color == Color::White {
        ui.painter().circle_stroke(center, radius * 0.85, (1.6, ink));
        return;
    }
    for arm in [vec2(0.8, 0.8), vec2(0.8, -0.8)] {
        ui.painter().line_segment([center - arm * radius, center + arm * radius], (1.6, ink));
    }
}

/// On a panel.
pub fn draw_piece(ui: &Ui, kind: Kind, color: Color, center: Pos2, radius: f32) {
    match kind {
        Kind::TicTacToe => {
            draw_mark(ui, color, center, radius, [ui.colors().opponent, ui.colors().warning][color.index()])
        }
        Kind::Gomoku | Kind::Renju | Kind::Reversi => {
            ui.painter().circle(center, radius, fill(color), (1.0, Color32::from_gray(125)));
        }
        Kind::Dice => {}
    }
}

pub fn draw_board(ui: &Ui, rect: Rect, variant: Variant, stones: &[(Point, Color)]) {
    let kind = variant.kind();
    let ground = match kind {
        Kind::TicTacToe => PAPER,
        Kind::Gomoku | Kind::Renju => WOOD,
        Kind::Reversi | Kind::Dice => FELT,
    };
    ui.painter().rect_filled(rect, 5.0, ground);
    let cells = rect.shrink(2.0);
    let Some(size) = variant.size() else {
        ui.painter().rect_filled(rect.shrink(rect.width() / 4.0), 5.0, PAPER);
        for pip in [-1.0, 0.0, 1.0] {
            ui.painter().circle_filled(rect.center() + vec2(pip, pip) * rect.width() / 8.0, 2.4, theme::RED_INK);
        }
        return;
    };
    let step = cells.width() / f32::from(size);
    for (point, color) in stones {
        let center = cells.min + vec2(f32::from(point.column) + 0.5, f32::from(point.row) + 0.5) * step;
        if kind == Kind::TicTacToe {
            draw_mark(ui, *color, center, step * 0.35, [theme::BLUE_INK, theme::RED_INK][color.index()]);
        } else {
            ui.painter().circle_filled(center, step * 0.48, fill(*color));
        }
    }
}
