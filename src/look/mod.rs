//! Type, color and the controls that every screen is made of.

mod fonts;
mod system_fonts;
pub mod theme;
pub mod widgets;

pub use fonts::Fonts;
