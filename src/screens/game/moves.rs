//! The move list, and looking back through it without disturbing the game.

use bevy_egui::egui::{Align2, Rect, ScrollArea, Sense, Slider, Ui, vec2};
use egui_phosphor::regular as icon;
use visavis_client::MatchView;
use visavis_rules::Move;

use super::{GameScreen, Shown};
use crate::{
    look::{
        strips, theme,
        widgets::{self, Button, paint_line},
    },
    probe, words,
};

const ROW: f32 = 25.0;

/// The plies in two columns, the starter's on the left. A player who moves twice leaves a gap.
fn rows(view: &MatchView) -> Vec<[Option<usize>; 2]> {
    let mut rows: Vec<[Option<usize>; 2]> = Vec::new();
    // A turn of dice is listed once, by what it scored.
    for (index, ply) in view.plies.iter().enumerate().filter(|(_, ply)| !matches!(ply.mv, Move::Roll(_))) {
        match rows.last_mut() {
            Some([_, second @ None]) if ply.seat != view.starter => *second = Some(index),
            _ if ply.seat != view.starter => rows.push([None, Some(index)]),
            _ => rows.push([Some(index), None]),
        }
    }
    rows
}

impl GameScreen {
    pub(super) fn look_at(&mut self, plies: usize, view: &MatchView) {
        self.looking_back = Some(plies).filter(|plies| *plies < view.plies.len());
    }

    pub(super) fn show_moves(&mut self, ui: &mut Ui, mut rect: Rect, shown: Shown<'_>) {
        let view = shown.view;
        if rect.height() < 28.0 {
            return;
        }
        widgets::within(ui, "stepper", strips::take_bottom(&mut rect, 28.0), |ui| self.show_stepper(ui, view));
        if rect.height() < ROW {
            return;
        }
        let (rows, current) = (rows(view), self.plies_shown(view));
        let mut list = ScrollArea::vertical()
            .auto_shrink(false)
            .min_scrolled_height(0.0)
            .stick_to_bottom(self.looking_back.is_none());
        if self.moves_scrolled_to.replace((current, rect.height())) != Some((current, rect.height())) {
            let row = rows.iter().rposition(|row| row.iter().flatten().any(|ply| *ply < current)).unwrap_or(0);
            let furthest = (rows.len() as f32 * ROW - rect.height()).max(0.0);
            list = list.vertical_scroll_offset(((row as f32 + 0.5) * ROW - rect.height() / 2.0).clamp(0.0, furthest));
        }
        widgets::within(ui, "moves", rect, |ui| {
            ui.spacing_mut().item_spacing.y = 0.0;
            list.show_rows(ui, ROW, rows.len(), |ui, visible| {
                for number in visible {
                    let line = ui.allocate_exact_size(vec2(ui.available_width(), ROW), Sense::hover()).0;
                    paint_line(
                        ui,
                        line.left_center() + vec2(22.0, 0.0),
                        Align2::RIGHT_CENTER,
                        &(number + 1).to_string(),
                        theme::regular(theme::SMALL),
                        theme::muted(),
                        30.0,
                    );
                    let cells: [Rect; 2] = line
                        .with_min_x(line.left() + 32.0)
                        .split_left_right_at_fraction(if view.terms.setup.variant.is_solo() { 1.0 } else { 0.5 })
                        .into();
                    for (cell, ply) in cells.into_iter().zip(rows[number]).filter_map(|(cell, ply)| Some((cell, ply?)))
                    {
                        let response = ui.interact(cell, ui.id().with(ply), Sense::CLICK);
                        if ply + 1 == current || response.hovered() {
                            ui.painter().rect_filled(
                                cell.shrink(1.0),
                                6.0,
                                if ply + 1 == current { theme::raised() } else { theme::panel() },
                            );
                        }
                        let text = words::ply(view, ply);
                        paint_line(
                            ui,
                            cell.left_center() + vec2(10.0, 0.0),
                            Align2::LEFT_CENTER,
                            &text,
                            theme::regular(13.5),
                            theme::text(),
                            cell.width() - 12.0,
                        );
                        if widgets::clicked(ui, &format!("ply-{ply}"), response) {
                            self.look_at(ply + 1, view);
                        }
                    }
                }
            });
        });
    }

    fn show_stepper(&mut self, ui: &mut Ui, view: &MatchView) {
        let (mut plies, last) = (self.plies_shown(view), view.plies.len());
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
            probe::note(ui, "step-slider", slider.rect);
            if slider.changed() {
                self.look_at(plies, view);
            }
        });
    }
}
