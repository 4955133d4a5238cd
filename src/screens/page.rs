//! The frame around every screen but the game: a column with a title and a way back.

use bevy_egui::egui::{Align, Layout, Rect, Ui, emath::GuiRounding, pos2, vec2};
use egui_phosphor::regular as icon;

use super::Go;
use crate::look::{
    Look, theme,
    widgets::{self, Button},
};

#[derive(Clone, Copy)]
pub struct Page<'a> {
    /// Something that has gone wrong, or cannot wait.
    pub banner: Option<&'a str>,
}

impl Page<'_> {
    /// A column of at most `size` in the middle of the window, or a little above it.
    pub fn column(ui: &Ui, width: f32, height: f32) -> Rect {
        let room = ui.max_rect().shrink2(vec2(1.5 * theme::MARGIN, theme::MARGIN));
        let width = width.min(room.width());
        let top = room.top() + (room.height() - height).max(0.0) * 0.42;
        Rect::from_min_max(pos2(room.center().x - width / 2.0, top), pos2(room.center().x + width / 2.0, room.bottom()))
            .round_ui()
    }

    pub fn show_banner(self, ui: &mut Ui) {
        if let Some(banner) = self.banner {
            widgets::card(ui, ui.colors().warning, 12, |ui| widgets::warning(ui, banner));
        }
    }

    pub fn show(
        self,
        ui: &mut Ui,
        title: String,
        (width, height): (f32, f32),
        content: impl FnOnce(&mut Ui) -> Option<Go>,
    ) -> Option<Go> {
        widgets::within(ui, "page", Self::column(ui, width, height), |ui| {
            let header = ui.allocate_ui_with_layout(
                vec2(ui.available_width(), 40.0),
                Layout::left_to_right(Align::Center),
                |ui| {
                    let back = Button::new("back").icon(icon::ARROW_LEFT).show(ui);
                    ui.add_space(theme::GAP);
                    widgets::title(ui, title);
                    back || widgets::escape_goes_back(ui)
                },
            );
            ui.add_space(4.0);
            self.show_banner(ui);
            content(ui).or(header.inner.then_some(Go::Back))
        })
    }
}
