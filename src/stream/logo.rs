//! The streamer's logo, as a texture.

use bevy_egui::egui::{Color32, ColorImage, Rect, TextureHandle, TextureOptions, Ui, pos2};
use image::{ImageFormat, imageops::FilterType};
use visavis_cli::Logo;

use crate::probe;

/// In pixels. It is drawn at most half as large.
const LARGEST: [u32; 2] = [640, 128];

/// With the number of the logo that it was made from. One that cannot be decoded has no texture.
#[derive(Default)]
pub(super) struct LogoTexture(Option<(u32, Option<TextureHandle>)>);

impl LogoTexture {
    pub(super) fn follow(&mut self, ui: &Ui, logo: Option<Logo>) {
        if self.0.as_ref().map(|(number, _)| *number) == logo.as_ref().map(|logo| logo.number) {
            return;
        }
        self.0 = logo.map(|logo| {
            let texture = image::load_from_memory_with_format(&logo.png, ImageFormat::Png).ok().map(|picture| {
                let pixels = picture.resize(LARGEST[0], LARGEST[1], FilterType::Triangle).to_rgba8();
                let size = [pixels.width() as usize, pixels.height() as usize];
                ui.load_texture("logo", ColorImage::from_rgba_unmultiplied(size, &pixels), TextureOptions::LINEAR)
            });
            (logo.number, texture)
        });
    }

    /// At the left of `room`. Gives where it is.
    pub(super) fn paint(&self, ui: &Ui, room: Rect) -> Option<Rect> {
        let texture = self.0.as_ref()?.1.as_ref()?;
        let size = texture.size_vec2() * (room.size() / texture.size_vec2()).min_elem();
        let rect = Rect::from_min_size(pos2(room.left(), room.center().y - size.y / 2.0), size);
        ui.painter().image(texture.id(), rect, Rect::from_min_max(pos2(0.0, 0.0), pos2(1.0, 1.0)), Color32::WHITE);
        probe::note(ui, "logo", rect);
        Some(rect)
    }
}
