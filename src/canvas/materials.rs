//! What the boards are made of, in each look.

use bevy_egui::egui::Color32;
use visavis_view::BoardLook;

use crate::look::theme::rgb;

#[derive(Clone, Copy, PartialEq)]
pub enum Surface {
    Wood,
    DarkWood,
    Felt,
    Paper,
    /// A score sheet, which is light in every look.
    Sheet,
}

/// A color, how strong the grain is, and how fast the lamp's light falls off.
pub(super) type Material = (Color32, f32, f32);

impl Surface {
    pub(super) fn material(self, look: BoardLook) -> Material {
        match (look, self) {
            (BoardLook::Classic, Self::Wood) => (rgb(0xde_b26c), 0.2, 0.028),
            (BoardLook::Classic, Self::DarkWood) => (rgb(0x42_2918), 0.6, 0.06),
            (BoardLook::Classic, Self::Felt) => (rgb(0x24_7a52), 0.1, 0.075),
            (BoardLook::Classic, Self::Paper) | (BoardLook::Classic | BoardLook::Night, Self::Sheet) => {
                (rgb(0xf3_ebd9), 0.035, 0.011)
            }
            (BoardLook::Flat, Self::Wood) => (rgb(0xff_d666), 0.0, 0.0),
            (BoardLook::Flat, Self::DarkWood) => (rgb(0x17_785a), 0.0, 0.0),
            (BoardLook::Flat, Self::Felt) => (rgb(0x2f_bf8f), 0.0, 0.0),
            (BoardLook::Flat, Self::Paper | Self::Sheet) => (Color32::WHITE, 0.0, 0.0),
            (BoardLook::Night, Self::DarkWood) => (rgb(0x0b_0f1d), 0.0, 0.0),
            (BoardLook::Night, _) => (rgb(0x14_1a2e), 0.0, 0.12),
        }
    }

    /// Black and white pieces both stand out from it.
    pub(super) fn in_high_contrast(self) -> Material {
        let color = match self {
            Self::Wood => Color32::from_rgb(196, 136, 36),
            Self::DarkWood => Color32::from_gray(30),
            Self::Felt => Color32::from_rgb(0, 135, 70),
            Self::Paper | Self::Sheet => Color32::WHITE,
        };
        (color, 0.0, 0.0)
    }
}
