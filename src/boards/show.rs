//! A game's beginning and its end: the two names meeting, and confetti.

use std::f32::consts::TAU;

use bevy_egui::egui::{Align2, Color32, Mesh, Rect, Ui, UiBuilder, Vec2, vec2};
use visavis_rules::Kind;
use visavis_table::Millis;
use visavis_view::{CELEBRATION_TIME, Meeting};

use super::{miniature, motion::ease_out};
use crate::{
    look::{theme, widgets::paint_caption},
    probe,
};

const CONFETTI: [Color32; 4] =
    [theme::GOLD, Color32::from_rgb(143, 214, 148), Color32::from_rgb(143, 193, 238), Color32::from_rgb(255, 143, 120)];

/// The names slide in from both sides on a band across the board, and it fades. It takes no click.
pub fn meeting(ui: &mut Ui, board: Rect, kind: Kind, meeting: &Meeting, shown: Millis) {
    let arrived = ease_out((shown as f32 / 450.0).min(1.0));
    let unit = board.width() / 100.0;
    let mut ui = ui.new_child(UiBuilder::new().max_rect(board));
    ui.set_clip_rect(board);
    ui.set_opacity((Meeting::TIME.saturating_sub(shown) as f32 / 300.0).min(1.0));
    let band = Rect::from_center_size(board.center(), vec2(board.width(), 36.0 * unit * (arrived * 2.0).min(1.0)));
    ui.painter().rect_filled(band, 0.0, Color32::from_rgb(23, 21, 17));
    probe::note(&ui, "meeting", band);
    for ((name, color), side) in meeting.players.iter().zip([-1.0, 1.0]) {
        let at = board.center() + vec2(side * (4.0 + 90.0 * (1.0 - arrived)), side * 10.0) * unit;
        let font = theme::strong((8.0 * unit).round());
        let written = paint_caption(&ui, at, Align2::CENTER_CENTER, name, font, theme::CHALK, 70.0 * unit);
        if let Some(color) = color {
            let beside = written.center() + vec2(side * (written.width() / 2.0 + 5.0 * unit), 0.0);
            miniature::draw_piece(&ui, kind, *color, beside, 2.8 * unit);
        }
    }
    let (font, ink) = (theme::strong((4.5 * unit).round()), theme::GOLD.gamma_multiply(arrived));
    ui.painter().text(board.center(), Align2::CENTER_CENTER, t!(ui, "versus"), font, ink);
}

/// It bursts from the top of the result's card, and none of it covers the board.
pub fn confetti(ui: &Ui, card: Rect, shown: Millis, board: Rect) {
    let seconds = shown as f32 / 1000.0;
    let opacity = (CELEBRATION_TIME.saturating_sub(shown) as f32 / 500.0).min(1.0);
    let mut mesh = Mesh::default();
    for index in 0..90u8 {
        // Steps of irrational size spread evenly.
        let [across, speed, spin] = [0.618_034, 0.414_214, 0.732_051].map(|step| (f32::from(index) * step).fract());
        let flown = 1.0 - (-3.5 * seconds).exp();
        let rise = (70.0 + 230.0 * speed) * flown - (50.0 + 40.0 * spin) * seconds * seconds;
        let sway = 6.0 * (seconds * 5.0 + spin * TAU).sin();
        let center = card.center_top() + vec2((across - 0.5) * (card.width() - 24.0) * flown + sway, 24.0 - rise);
        if board.contains(center) {
            continue;
        }
        let along = Vec2::angled(spin * TAU + seconds * (4.0 + 6.0 * speed));
        let aside = along.rot90() * 3.0 * (seconds * 9.0 + across * TAU).cos();
        let (first, color) = (mesh.vertices.len() as u32, CONFETTI[usize::from(index) % 4].gamma_multiply(opacity));
        for corner in [along * 5.5 + aside, along * 5.5 - aside, -along * 5.5 - aside, -along * 5.5 + aside] {
            mesh.colored_vertex(center + corner, color);
        }
        mesh.add_triangle(first, first + 1, first + 2);
        mesh.add_triangle(first, first + 2, first + 3);
    }
    ui.painter().add(mesh);
    probe::note(ui, "confetti", card);
}
