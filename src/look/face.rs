//! The faces of the computer's levels.

use bevy_egui::egui::{Color32, Pos2, Shape, Stroke, Ui, vec2};
use visavis_view::{Patch, Persona};

use super::{Look, theme};

/// One that is not `is_lit` fades into the panel.
pub fn draw(ui: &Ui, persona: Persona, center: Pos2, radius: f32, is_lit: bool) {
    let size = |x: u8, y: u8| vec2(x.into(), y.into()) * radius / 50.0;
    let at = |x: u8, y: u8| center - vec2(radius, radius) + size(x, y);
    let panel = ui.colors().panel;
    let fill = |hex: u32| if is_lit { theme::rgb(hex) } else { faded(theme::rgb(hex), panel) };
    ui.painter().extend(persona.face().map(|patch| match patch {
        Patch::Oval([x, y, width, height], color) => Shape::ellipse_filled(at(x, y), size(width, height), fill(color)),
        Patch::Triangle([ax, ay, bx, by, cx, cy], color) => {
            Shape::convex_polygon(vec![at(ax, ay), at(bx, by), at(cx, cy)], fill(color), Stroke::NONE)
        }
    }));
}

fn faded(color: Color32, ground: Color32) -> Color32 {
    Color32::from_gray((color.intensity() * 255.0) as u8).lerp_to_gamma(ground, 0.6)
}
