//! Tables of figures, and a rating's graph.

use bevy_egui::egui::{Align2, ScrollArea, Sense, Shape, Ui, lerp, pos2, vec2};

use crate::{
    look::{
        Look, theme,
        widgets::{self, paint_line},
    },
    probe,
};

const ROW: f32 = 28.0;
const PADDING: f32 = 10.0;

/// The column at `names` takes the spare room. A table that is too wide scrolls sideways.
pub(super) fn show(ui: &mut Ui, id: &str, head: &[String], names: usize, rows: &[(bool, Vec<String>)]) {
    let colors = ui.colors();
    let lines = || {
        [(colors.muted, head)]
            .into_iter()
            .chain(rows.iter().map(|(is_mine, cells)| (if *is_mine { colors.accent } else { colors.text }, &cells[..])))
    };
    let font = theme::regular(theme::BODY);
    let mut widths = vec![0.0_f32; head.len()];
    for (_, cells) in lines() {
        for (width, cell) in widths.iter_mut().zip(cells) {
            let needed = ui.painter().layout_no_wrap(cell.clone(), font.clone(), colors.text).size().x;
            *width = width.max(needed + 2.0 * PADDING);
        }
    }
    let spare = (ui.available_width() - widths.iter().sum::<f32>()).max(0.0);
    widths[names] += spare;
    ScrollArea::horizontal().id_salt(id).show(ui, |ui| {
        let table = ui.allocate_exact_size(vec2(widths.iter().sum(), ROW * (rows.len() + 1) as f32), Sense::hover()).0;
        probe::note(ui, id, table);
        ui.painter().rect_filled(table, theme::RADIUS, colors.panel);
        for (line, (ink, cells)) in lines().enumerate() {
            let mut left = table.min + vec2(0.0, ROW * (line as f32 + 0.5));
            if line > 0 {
                ui.painter().hline(table.x_range().shrink(PADDING), left.y - ROW / 2.0, (1.0, colors.raised));
            }
            for (column, (cell, width)) in cells.iter().zip(&widths).enumerate() {
                let (indent, anchor) = if column == names {
                    (PADDING, Align2::LEFT_CENTER)
                } else {
                    (width - PADDING, Align2::RIGHT_CENTER)
                };
                paint_line(ui, left + vec2(indent, 0.0), anchor, cell, font.clone(), ink, *width);
                left.x += width;
            }
        }
    });
}

pub(super) fn show_graph(ui: &mut Ui, points: &[u16], caption: &str) {
    let frame = ui.allocate_exact_size(vec2(ui.available_width(), 96.0), Sense::hover()).0;
    probe::note(ui, "rating-graph", frame);
    ui.painter().rect_filled(frame, theme::RADIUS, ui.colors().background);
    let plot = frame.shrink(PADDING);
    let curve = visavis_view::lobby::curve(points).map(|[x, y]| pos2(lerp(plot.x_range(), x), lerp(plot.y_range(), y)));
    ui.painter().add(Shape::line(curve.collect(), (2.0, ui.colors().accent)));
    widgets::hint(ui, caption.to_owned());
}
