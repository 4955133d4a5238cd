//! The cards of the analysis board, of lessons and of puzzles.

use bevy_egui::egui::Ui;
use visavis_analysis::{AnalysisCard, CardTone};
use visavis_view::Control;

use super::move_cells::severity_color;
use crate::look::{
    Look, theme,
    widgets::{self, Button},
};

/// `scale` is 1 beside other cards, and more for one that stands alone.
pub fn show<Action: Copy>(ui: &mut Ui, card: AnalysisCard<Action>, scale: f32) -> Option<Action> {
    let outline = match card.tone {
        CardTone::Plain => ui.colors().border,
        CardTone::Task => ui.colors().accent,
        CardTone::Success => ui.colors().success,
        CardTone::Fault(severity) => severity_color(ui, severity),
    };
    widgets::notice(ui, &format!("notice-{}", card.id), outline, |ui| {
        widgets::text(ui, card.heading, theme::strong(14.5 * scale), ui.colors().text);
        for line in card.lines {
            widgets::text(ui, line, theme::regular(13.5 * scale), ui.colors().text);
        }
        card.controls.iter().filter_map(|row| show_row(ui, row, scale)).last()
    })
}

pub fn show_row<Action: Copy>(ui: &mut Ui, controls: &[Control<Action>], scale: f32) -> Option<Action> {
    if controls.is_empty() {
        return None;
    }
    widgets::button_row(
        ui,
        controls.iter().map(|control| (Button::from(control).height((28.0 * scale).round()), control.action)),
    )
}
