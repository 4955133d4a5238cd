//! The move list, and looking back through it without disturbing the game.

use bevy_egui::egui::{Rect, ScrollArea, Slider, Ui};
use egui_phosphor::regular as icon;
use visavis_analysis::NamedOpening;
use visavis_view::{
    game::{GameAction, GameContext},
    match_rows,
};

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
    /// The move, and the list's height at the time.
    scrolled_to: Option<(usize, f32)>,
}

impl MoveList {
    /// `current` moves are on the board.
    pub(super) fn show(
        &mut self,
        ui: &mut Ui,
        mut rect: Rect,
        cx: GameContext<'_>,
        current: usize,
    ) -> Option<GameAction> {
        if rect.height() < 28.0 {
            return None;
        }
        let mut action =
            widgets::within(ui, "stepper", strips::take_bottom(&mut rect, 28.0), |ui| show_stepper(ui, cx, current));
        if rect.height() < ROW {
            return action;
        }
        let view = cx.view;
        if let Some(opening) = NamedOpening::of((0..=current).map(|plies| view.game_after(plies)))
            && rect.height() >= 3.0 * ROW
        {
            let name = opening.text(cx.words).to_owned();
            widgets::within(ui, "opening", strips::take_top(&mut rect, 14.0), |ui| widgets::hint(ui, name));
        }
        let rows = match_rows(view);
        let mut list = ScrollArea::vertical()
            .auto_shrink(false)
            .min_scrolled_height(0.0)
            .stick_to_bottom(current == view.plies.len());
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
                        action = Some(GameAction::LookAt(ply as u32 + 1));
                    }
                }
            });
        });
        action
    }
}

fn show_stepper(ui: &mut Ui, cx: GameContext<'_>, mut plies: usize) -> Option<GameAction> {
    let last = cx.view.plies.len();
    let icons = [icon::CARET_LINE_LEFT, icon::CARET_LEFT, icon::CARET_RIGHT, icon::CARET_LINE_RIGHT];
    ui.spacing_mut().item_spacing.x = 2.0;
    ui.spacing_mut().slider_width = ui.available_width() - 4.0 * 30.0;
    let mut action = None;
    ui.horizontal_centered(|ui| {
        for (step, icon) in cx.steps(plies).iter().zip(icons) {
            if Button::symbol(&step.id, icon).enabled(step.is_enabled).show(ui) {
                action = Some(step.action);
            }
        }
        let slider = ui.add_enabled(last > 0, Slider::new(&mut plies, 0..=last.max(1)).show_value(false));
        access::caption(&slider, &t!(ui, "moves"));
        probe::note(ui, "step-slider", slider.rect);
        if slider.changed() {
            action = Some(GameAction::LookAt(plies as u32));
        }
    });
    action
}
