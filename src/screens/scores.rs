//! The high scores of dice poker.

use bevy_egui::egui::{Align2, ScrollArea, Sense, Ui, vec2};
use visavis_cli::HighScores;

use super::{Go, page::Page};
use crate::{
    look::{
        Look, theme,
        widgets::{self, paint_line},
    },
    words::Explain,
};

const ROW: f32 = 40.0;

pub fn show(ui: &mut Ui, page: Page<'_>, scores: &HighScores) -> Option<Go> {
    let trouble = scores.trouble.as_ref().map(|error| error.explain(ui.words()));
    Page { banner: trouble.as_deref().or(page.banner) }.show(ui, t!(ui, "high-scores"), (560.0, 560.0), |ui| {
        widgets::body(
            ui,
            if scores.list.is_empty() { t!(ui, "high-scores-empty") } else { t!(ui, "high-scores-explanation") },
        );
        ScrollArea::vertical().auto_shrink([false, true]).show_rows(ui, ROW, scores.list.len(), |ui, rows| {
            for (index, score) in scores.list.iter().enumerate().take(rows.end).skip(rows.start) {
                let rect = ui.allocate_exact_size(vec2(ui.available_width(), ROW), Sense::hover()).0;
                let ink = if index == 0 { ui.colors().accent } else { ui.colors().text };
                let name = if score.hints {
                    t!(ui, "score-with-hints", name = score.name.as_str())
                } else {
                    score.name.to_string()
                };
                let left = rect.left_center();
                let right = rect.right_center();
                ui.painter().rect_filled(rect, 8.0, ui.colors().panel);
                paint_line(
                    ui,
                    left + vec2(36.0, 0.0),
                    Align2::RIGHT_CENTER,
                    &(index + 1).to_string(),
                    theme::regular(theme::BODY),
                    ui.colors().muted,
                    36.0,
                );
                paint_line(
                    ui,
                    left + vec2(56.0, 0.0),
                    Align2::LEFT_CENTER,
                    &name,
                    theme::strong(theme::BODY),
                    ink,
                    rect.width() - 250.0,
                );
                paint_line(
                    ui,
                    right - vec2(84.0, 0.0),
                    Align2::RIGHT_CENTER,
                    &score.date,
                    theme::regular(theme::SMALL),
                    ui.colors().muted,
                    100.0,
                );
                paint_line(
                    ui,
                    right - vec2(16.0, 0.0),
                    Align2::RIGHT_CENTER,
                    &score.points.to_string(),
                    theme::strong(theme::HEADING),
                    ink,
                    60.0,
                );
            }
        });
        None
    })
}
