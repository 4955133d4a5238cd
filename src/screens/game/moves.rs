//! The move list, and looking back through it without disturbing the game.

use bevy_egui::egui::{Rect, ScrollArea, Slider, Ui};
use egui_phosphor::regular as icon;
use visavis_session::MatchView;
use visavis_view::match_rows;

use crate::{
    access,
    look::{
        strips,
        widgets::{self, Button},
    },
    probe,
    screens::move_cells::{self, Entry, ROW},
};

#[derive(Default)]
pub(super) struct MoveList {
    /// How many moves are shown while the player looks back; none for the present.
    looking_back: Option<usize>,
    /// The move, and the list's height at the time.
    scrolled_to: Option<(usize, f32)>,
}

impl MoveList {
    pub(super) fn plies_shown(&self, view: &MatchView) -> usize {
        self.looking_back.map_or(view.plies.len(), |shown| shown.min(view.plies.len()))
    }

    pub(super) fn is_looking_back(&self) -> bool {
        self.looking_back.is_some()
    }

    pub(super) fn return_to_present(&mut self) {
        self.looking_back = None;
    }

    pub(super) fn look_at(&mut self, plies: usize, view: &MatchView) {
        self.looking_back = Some(plies).filter(|plies| *plies < view.plies.len());
    }

    pub(super) fn show(&mut self, ui: &mut Ui, mut rect: Rect, view: &MatchView) {
        if rect.height() < 28.0 {
            return;
        }
        widgets::within(ui, "stepper", strips::take_bottom(&mut rect, 28.0), |ui| self.show_stepper(ui, view));
        if rect.height() < ROW {
            return;
        }
        let rows = match_rows(view);
        let current = self.plies_shown(view);
        let mut list = ScrollArea::vertical()
            .auto_shrink(false)
            .min_scrolled_height(0.0)
            .stick_to_bottom(self.looking_back.is_none());
        if self.scrolled_to.replace((current, rect.height())) != Some((current, rect.height())) {
            let row = rows
                .iter()
                .rposition(|row| row.iter().flatten().any(|cell| cell.ply.is_some_and(|ply| ply < current)))
                .unwrap_or(0);
            let furthest = (rows.len() as f32 * ROW - rect.height()).max(0.0);
            list = list.vertical_scroll_offset(((row as f32 + 0.5) * ROW - rect.height() / 2.0).clamp(0.0, furthest));
        }
        widgets::within(ui, "moves", rect, |ui| {
            ui.spacing_mut().item_spacing.y = 0.0;
            list.show_rows(ui, ROW, rows.len(), |ui, visible| {
                for row in &rows[visible] {
                    let (_, clicked) = move_cells::show_row(ui, row, |cell| Entry {
                        cell,
                        kind: view.start.variant().kind(),
                        name: view.name_in(cell.role).as_str(),
                        is_current: cell.ply.is_some_and(|ply| ply + 1 == current),
                        severity: None,
                    });
                    if let Some(ply) = clicked {
                        self.look_at(ply + 1, view);
                    }
                }
            });
        });
    }

    fn show_stepper(&mut self, ui: &mut Ui, view: &MatchView) {
        let mut plies = self.plies_shown(view);
        let last = view.plies.len();
        ui.spacing_mut().item_spacing.x = 2.0;
        ui.spacing_mut().slider_width = ui.available_width() - 4.0 * 30.0;
        ui.horizontal_centered(|ui| {
            let mut step = |ui: &mut Ui, id, icon, target: usize| {
                if Button::symbol(id, icon).enabled(target != plies).show(ui) {
                    self.look_at(target, view);
                }
            };
            step(ui, "step-first", icon::CARET_LINE_LEFT, 0);
            step(ui, "step-back", icon::CARET_LEFT, plies.saturating_sub(1));
            step(ui, "step-forward", icon::CARET_RIGHT, last.min(plies + 1));
            step(ui, "step-last", icon::CARET_LINE_RIGHT, last);
            let slider = ui.add_enabled(last > 0, Slider::new(&mut plies, 0..=last.max(1)).show_value(false));
            access::caption(&slider, &t!(ui, "moves"));
            probe::note(ui, "step-slider", slider.rect);
            if slider.changed() {
                self.look_at(plies, view);
            }
        });
    }
}
