//! A link as a QR code.

use qrcode::{Color, EcLevel, QrCode};

/// The light border that a scanner needs, in modules.
const QUIET_ZONE: usize = 4;

/// A square of modules, with its border.
pub struct Qr {
    pub side: usize,
    /// The dark ones, by column and row.
    pub dark: Vec<[usize; 2]>,
}

impl Qr {
    /// None if the text is too long. A screen is not smudged, so the least error correction gives the largest modules.
    pub fn new(text: &str) -> Option<Self> {
        let code = QrCode::with_error_correction_level(text, EcLevel::L).ok()?;
        let width = code.width();
        let dark = code.into_colors().into_iter().enumerate().filter(|(_, color)| *color == Color::Dark);
        let dark = dark.map(|(index, _)| [index % width + QUIET_ZONE, index / width + QUIET_ZONE]).collect();
        Some(Self { side: width + 2 * QUIET_ZONE, dark })
    }
}
