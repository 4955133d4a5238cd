//! A game's picture with its name, as a button.

use bevy_egui::egui::{Align2, Id, Rect, Sense, StrokeKind, Ui, vec2};
use visavis_rules::Kind;

use super::Stage;
use crate::{
    access,
    boards::{self, Picture},
    look::{Look, theme, widgets},
};

pub struct GameTile {
    pub kind: Kind,
    picture: Picture,
}

impl GameTile {
    pub fn all() -> Vec<Self> {
        Kind::ALL.iter().filter_map(|kind| Some(Self { kind: *kind, picture: boards::portrait(*kind)? })).collect()
    }

    /// The places of all of them in a row.
    pub fn places(row: Rect) -> impl Iterator<Item = Rect> {
        let step = (row.width() + theme::GAP) / Kind::ALL.len() as f32;
        let size = vec2(step - theme::GAP, row.height());
        (0u8..).map(move |index| Rect::from_min_size(row.min + vec2(f32::from(index) * step, 0.0), size))
    }

    /// A row to choose from, with the ids `PREFIX-GAME`. Gives the one clicked.
    pub fn choose(
        tiles: &[Self],
        ui: &mut Ui,
        stage: &mut Stage<'_>,
        prefix: &str,
        chosen: Kind,
        height: f32,
    ) -> Option<Kind> {
        let row = ui.allocate_space(vec2(ui.available_width(), height)).1;
        let clicked = tiles.iter().zip(Self::places(row)).filter(|(tile, rect)| {
            let (id, name) = (format!("{prefix}-{}", tile.kind), ui.words().game_name(tile.kind));
            tile.show(ui, stage, *rect, 0.0, (&id, name), tile.kind == chosen)
        });
        clicked.last().map(|(tile, _)| tile.kind)
    }

    /// Leaves `foot` free under the name. Tells whether it was clicked.
    pub fn show(
        &self,
        ui: &Ui,
        stage: &mut Stage<'_>,
        rect: Rect,
        foot: f32,
        (id, label): (&str, String),
        is_chosen: bool,
    ) -> bool {
        let response = ui.interact(rect, Id::new(id), Sense::click());
        let colors = ui.colors();
        stage.canvas.backdrop(
            rect,
            theme::RADIUS,
            if response.hovered() || is_chosen { colors.raised } else { colors.panel },
        );
        let side = (rect.width() - 16.0).min(rect.height() - foot - 40.0);
        let picture = Rect::from_min_size(rect.center_top() + vec2(-side / 2.0, 8.0), vec2(side, side));
        boards::draw_picture(&self.picture, ui, stage.canvas, picture);
        let ink = if is_chosen { colors.accent } else { colors.text };
        if is_chosen {
            ui.painter().rect_stroke(rect, theme::RADIUS, (2.0, ink), StrokeKind::Inside);
        }
        let (at, name) = (rect.center_bottom() - vec2(0.0, foot + 17.0), ui.words().game_name(self.kind));
        widgets::paint_caption(ui, at, Align2::CENTER_CENTER, &name, theme::strong(theme::BODY), ink, rect.width());
        access::name(&response, is_chosen, || label);
        widgets::clicked(ui, id, response)
    }
}
