//! Taking a picture of a part of the window.

use std::{io, sync::mpsc::Sender};

use bevy::{
    prelude::*,
    render::view::screenshot::{Screenshot, ScreenshotCaptured},
};
use bevy_egui::egui;
use image::RgbaImage;

/// Of the frame that is about to be drawn.
pub struct Snapshot {
    /// In the window's pixels.
    pub area: egui::Rect,
    /// It comes back with the picture.
    pub number: usize,
    pub taken: Sender<Taken>,
}

pub struct Taken {
    pub number: usize,
    area: egui::Rect,
    window: Image,
}

impl Snapshot {
    /// The picture arrives some frames later, so the window must stay awake until then.
    pub fn take(self, commands: &mut Commands) {
        commands.spawn(Screenshot::primary_window()).observe(move |captured: On<ScreenshotCaptured>| {
            let _ = self.taken.send(Taken { number: self.number, area: self.area, window: captured.image.clone() });
        });
    }
}

impl Taken {
    /// Opaque. This takes a while, so it is for another thread.
    pub fn into_pixels(self) -> io::Result<RgbaImage> {
        let [left, top, width, height] =
            [self.area.left(), self.area.top(), self.area.width(), self.area.height()].map(|it| it.round() as u32);
        let mut part =
            self.window.try_into_dynamic().map_err(io::Error::other)?.crop_imm(left, top, width, height).into_rgba8();
        part.pixels_mut().for_each(|pixel| pixel[3] = u8::MAX);
        Ok(part)
    }
}
