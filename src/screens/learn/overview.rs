//! One game's lessons, puzzles and opponents.

use bevy_egui::egui::{Align, Align2, Layout, ScrollArea, Sense, Ui, vec2};
use egui_phosphor::regular as icon;
use visavis_analysis::learn::{LearnAction, LearnPlace, Overview};

use super::{GameTile, LearnScreen, Page, Stage};
use crate::{
    access,
    look::{
        Look, face, theme,
        widgets::{self, Button},
    },
    screens::Go,
};

impl LearnScreen {
    pub(super) fn show_overview(&self, ui: &mut Ui, stage: &mut Stage<'_>, page: Page<'_>) -> Option<LearnAction> {
        let overview = self.trainer.overview(*ui.words());
        let mut action = None;
        let back: Option<Go> = page.show(ui, t!(ui, "home-learn"), (780.0, 640.0), |ui| {
            let game = GameTile::choose(&self.tiles, ui, stage, "learn", overview.kind, 124.0);
            ui.add_space(4.0);
            let columns = |ui: &mut Ui| {
                ui.columns_const(|[left, right]| {
                    let lesson = left.with_layout(Layout::top_down(Align::Min), |ui| show_lessons(ui, &overview)).inner;
                    let others = |ui: &mut Ui| show_puzzles(ui, &overview).or(show_opponents(ui, &overview));
                    right.with_layout(Layout::top_down(Align::Min), others).inner.or(lesson)
                })
            };
            let chosen = ScrollArea::vertical().auto_shrink([false, true]).show(ui, columns).inner;
            action = chosen.or(game.map(|kind| LearnAction::Open(LearnPlace::Overview(kind))));
            None
        });
        action.or(back.map(|_| LearnAction::Back))
    }
}

fn show_lessons(ui: &mut Ui, overview: &Overview) -> Option<LearnAction> {
    widgets::card(ui, ui.colors().panel, 12, |ui| {
        widgets::heading(ui, t!(ui, "learn-lessons"));
        let clicked = overview.lessons.iter().filter(|(control, is_done)| {
            let button = Button::from(control).width(ui.available_width());
            if *is_done { button.icon(icon::CHECK_CIRCLE) } else { button }.show(ui)
        });
        clicked.last().map(|(control, _)| control.action)
    })
}

fn show_puzzles(ui: &mut Ui, overview: &Overview) -> Option<LearnAction> {
    widgets::card(ui, ui.colors().panel, 12, |ui| {
        widgets::heading(ui, t!(ui, "learn-puzzles"));
        widgets::body(ui, overview.puzzle_text.clone());
        widgets::button_row(ui, overview.puzzles.iter().map(|control| (Button::from(control), control.action)))
    })
}

fn show_opponents(ui: &mut Ui, overview: &Overview) -> Option<LearnAction> {
    widgets::card(ui, ui.colors().panel, 12, |ui| {
        widgets::heading(ui, t!(ui, "learn-opponents"));
        let (words, mut described, mut action) = (*ui.words(), overview.next_opponent, None);
        let width = (ui.available_width() + theme::GAP) / overview.opponents.len() as f32 - theme::GAP;
        ui.horizontal(|ui| {
            for &(persona, is_beaten, play) in &overview.opponents {
                let (rect, response) = ui.allocate_exact_size(vec2(width, 76.0), Sense::click());
                let (center, is_next) = (rect.center_top() + vec2(0.0, 28.0), persona == overview.next_opponent);
                face::draw(ui, persona, center, 26.0, is_beaten || is_next || response.hovered());
                if is_beaten {
                    let corner = center + vec2(19.0, 19.0);
                    ui.painter().circle_filled(corner, 9.0, ui.colors().success);
                    ui.painter().text(
                        corner,
                        Align2::CENTER_CENTER,
                        icon::CHECK,
                        theme::icons(13.0),
                        ui.colors().panel,
                    );
                }
                let (name, ink) = (persona.name(words), if is_next { ui.colors().accent } else { ui.colors().text });
                widgets::paint_caption(
                    ui,
                    rect.center_bottom(),
                    Align2::CENTER_BOTTOM,
                    &name,
                    theme::strong(13.0),
                    ink,
                    width,
                );
                if response.hovered() || response.has_focus() {
                    described = persona;
                }
                access::name(&response, false, || if is_beaten { t!(ui, "learn-done", title = name) } else { name });
                if widgets::clicked(ui, &format!("opponent-{}", persona.level()), response) {
                    action = Some(play);
                }
            }
        });
        widgets::body(ui, described.line(words));
        widgets::button_row(ui, [(Button::from(&overview.play), overview.play.action)]).or(action)
    })
}
