//! Type, color and the controls that every screen is made of.

pub mod clock;
mod fonts;
pub mod strips;
mod system_fonts;
pub mod theme;
pub mod veil;
pub mod widgets;

use bevy_egui::egui::{Context, Shape, layers::ShapeIdx};
pub use fonts::Fonts;

/// Visits every shape that this pass has drawn, for the text among them, so that no screen can forget to ask.
pub fn each_text(ctx: &Context, mut visit: impl FnMut(&mut Shape)) {
    let layers: Vec<_> = ctx.memory(|memory| memory.layer_ids().collect());
    ctx.graphics_mut(|graphics| {
        for layer in layers {
            let list = graphics.entry(layer);
            for index in 0..list.next_idx().0 {
                list.mutate_shape(ShapeIdx(index), |clipped| match &mut clipped.shape {
                    Shape::Vec(shapes) => shapes.iter_mut().for_each(&mut visit),
                    shape => visit(shape),
                });
            }
        }
    });
}
