//! The illustrated rules of every game.

use bevy_egui::egui::{Rect, ScrollArea, Sense, Ui, vec2};
use visavis_rules::{Kind, Options, Variant};

use super::{Go, Stage, page::Page};
use crate::{
    boards::{self, Picture},
    look::{
        Look, theme,
        widgets::{self, Button},
    },
};

pub struct RulesPage {
    /// Its options are explained first.
    variant: Variant,
    pictures: [Option<Picture>; 3],
}

impl RulesPage {
    pub fn new(variant: Variant) -> Self {
        Self { variant, pictures: boards::illustrations(variant.kind()) }
    }

    pub fn show(&mut self, ui: &mut Ui, stage: &mut Stage<'_>, page: Page<'_>) -> Option<Go> {
        page.show(ui, t!(ui, "rules"), (760.0, 720.0), |ui| {
            let kind = self.variant.kind();
            ui.horizontal(|ui| {
                for other in Kind::ALL.iter().copied() {
                    if Button::new(&format!("game-{other}")).selected(other == kind).show(ui) && other != kind {
                        *self = Self::new(Variant::new(other, Options::default()).unwrap_or(self.variant));
                    }
                }
            });
            ui.add_space(4.0);
            self.show_pictures(ui, stage);
            ScrollArea::vertical().id_salt(kind).auto_shrink([false, true]).show(ui, |ui| self.show_text(ui));
            None
        })
    }

    fn show_pictures(&self, ui: &mut Ui, stage: &mut Stage<'_>) {
        let side = ((ui.available_width() - 2.0 * theme::MARGIN) / 3.0).min(ui.available_height() * 0.42);
        let row = ui.allocate_exact_size(vec2(ui.available_width(), side + 42.0), Sense::hover()).0;
        for (picture, index) in self.pictures.iter().zip(0u8..) {
            let rect =
                Rect::from_min_size(row.min + vec2(f32::from(index) * (side + theme::MARGIN), 0.0), vec2(side, side));
            if let Some(picture) = &picture {
                boards::draw_picture(picture, ui, stage.canvas, rect);
            }
            let id = format!("rules-{}-{}", self.variant.kind(), index + 1);
            widgets::within(ui, &id, rect.translate(vec2(0.0, side + 6.0)), |ui| {
                widgets::hint(ui, ui.words().get(&id))
            });
        }
    }

    fn show_text(&self, ui: &mut Ui) {
        for (title, text) in ui.words().rules(self.variant) {
            widgets::heading(ui, title);
            widgets::body(ui, text);
            ui.add_space(4.0);
        }
    }
}
