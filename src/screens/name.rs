//! The first start asks for a name, and nothing else.

use bevy_egui::egui::{Sense, Ui, vec2};
use visavis_rules::Kind;
use visavis_table::Name;

use super::{Go, Stage, page::Page};
use crate::{
    boards::{self, Picture},
    look::{
        Look, theme,
        widgets::{self, Button},
    },
    words::Explain,
};

pub struct NameScreen {
    text: String,
    refusal: Option<String>,
    pictures: Vec<Picture>,
}

impl NameScreen {
    pub fn new(name: Option<&Name>) -> Self {
        let pictures = [Kind::TicTacToe, Kind::Gomoku, Kind::Reversi, Kind::Dice]
            .into_iter()
            .filter_map(boards::portrait)
            .collect();
        Self { text: name.map(Name::to_string).unwrap_or_default(), refusal: None, pictures }
    }

    pub fn show(&mut self, ui: &mut Ui, stage: &mut Stage<'_>, page: Page<'_>, can_go_back: bool) -> Option<Go> {
        widgets::within(ui, "name", Page::column(ui, 504.0, 380.0), |ui| {
            ui.horizontal(|ui| {
                for picture in &self.pictures {
                    let rect = ui.allocate_exact_size(vec2(120.0, 120.0), Sense::hover()).0;
                    boards::draw_picture(picture, ui, stage.canvas, rect);
                }
            });
            ui.add_space(2.0 * theme::GAP);
            widgets::title(ui, if can_go_back { t!(ui, "name-change") } else { t!(ui, "name-welcome") });
            widgets::body(ui, t!(ui, "name-question"));
            page.show_banner(ui);
            let width = ui.available_width();
            let submitted =
                widgets::field(ui, "name-field", &mut self.text, 4 * Name::LIMIT, width).focus_if_free().submitted;
            if let Some(refusal) = &self.refusal {
                widgets::warning(ui, refusal);
            }
            if Button::new("name-continue").primary().width(width).height(44.0).show(ui) || submitted {
                match self.text.parse::<Name>() {
                    Ok(name) => return Some(Go::Named(name)),
                    Err(error) => self.refusal = Some(error.explain(ui.words())),
                }
            }
            (can_go_back && Button::new("back").quiet().width(width).show(ui)).then_some(Go::Back)
        })
    }
}
