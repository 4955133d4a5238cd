//! Type, color and the controls that every screen is made of.

pub mod clock;
pub mod face;
mod fonts;
pub mod redact;
pub mod strips;
mod system_fonts;
pub mod theme;
pub mod widgets;

use std::sync::Arc;

use bevy_egui::egui::{Context, Id, Shape, layers::ShapeIdx};
pub use fonts::Fonts;
use theme::Palette;
use visavis_cli::Preferences;

use crate::words::Words;

/// The preferences that a window's pass has been handed, which reach every control through its `Ui`.
pub trait Look {
    fn preferences(&self) -> Arc<Preferences>;

    fn words(&self) -> Words {
        Words::new(&self.preferences())
    }

    fn colors(&self) -> &'static Palette {
        Palette::of(self.preferences().theme)
    }
}

impl Look for Context {
    fn preferences(&self) -> Arc<Preferences> {
        self.data(|data| data.get_temp(Id::NULL)).unwrap_or_default()
    }
}

/// Hands a window the preferences for its next pass.
pub fn set_preferences(ctx: &Context, preferences: Arc<Preferences>) {
    theme::apply(ctx, preferences.theme);
    ctx.data_mut(|data| data.insert_temp(Id::NULL, preferences));
}

/// Visits every shape that this pass has drawn, for the text among them, so that no screen can forget to ask.
pub fn each_text(ctx: &Context, mut visit: impl FnMut(&mut Shape)) {
    let layers: Vec<_> = ctx.memory(|memory| memory.layer_ids().collect());
    ctx.graphics_mut(|graphics| {
        for layer in layers {
            let list = graphics.entry(layer);
            for index in 0..list.next_idx().0 {
                list.mutate_shape(ShapeIdx(index), |clipped| match &mut clipped.shape {
                    Shape::Vec(shapes) => {
                        for shape in shapes {
                            visit(shape);
                        }
                    }
                    shape => visit(shape),
                });
            }
        }
    });
}
