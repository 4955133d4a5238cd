//! Saving a part of the window as a PNG file.

use std::{
    io::{self, Cursor},
    path::PathBuf,
    sync::mpsc::Sender,
};

use bevy::{
    prelude::*,
    render::view::screenshot::{Screenshot, ScreenshotCaptured},
};
use bevy_egui::egui;
use image::ImageFormat;
use visavis_client::{Writing, write_atomically};

#[derive(Clone)]
pub struct Snapshot {
    /// In the window's pixels.
    pub area: egui::Rect,
    pub path: PathBuf,
    pub done: Sender<io::Result<()>>,
}

impl Snapshot {
    /// The picture arrives some frames later, so the window must stay awake until `done`.
    pub fn take(self, commands: &mut Commands) {
        commands.spawn(Screenshot::primary_window()).observe(move |captured: On<ScreenshotCaptured>| {
            let snapshot = self.clone();
            let window = captured.image.clone();
            std::thread::spawn(move || snapshot.done.send(snapshot.save(window)));
        });
    }

    fn save(&self, window: Image) -> io::Result<()> {
        let [left, top, width, height] =
            [self.area.left(), self.area.top(), self.area.width(), self.area.height()].map(|it| it.round() as u32);
        let part = window.try_into_dynamic().map_err(io::Error::other)?.crop_imm(left, top, width, height);
        let mut png = Cursor::new(Vec::new());
        part.to_rgb8().write_to(&mut png, ImageFormat::Png).map_err(io::Error::other)?;
        write_atomically(&self.path, png.get_ref(), Writing::Export)
    }
}
