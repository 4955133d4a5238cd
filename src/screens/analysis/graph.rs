//! The graph of who was ahead.

use bevy_egui::egui::{Align2, Pos2, Rect, Sense, Shape, Ui, lerp, pos2, vec2};
use visavis_analysis::Review;
use visavis_rules::Color;

use crate::{
    look::{Look, theme, widgets},
    probe,
    screens::move_cells::severity_color,
};

/// Gives the position that has been pointed at.
pub fn show(ui: &Ui, frame: Rect, review: &Review, current: usize) -> Option<usize> {
    let study = review.study();
    let plot = frame.shrink2(vec2(10.0, 18.0));
    let last = study.moves().len();
    let painter = ui.painter();
    painter.rect_filled(frame, theme::RADIUS, ui.colors().panel);
    let x = |position: usize| lerp(plot.x_range(), position as f32 / last.max(1) as f32);
    let at = |position| Some(pos2(x(position), lerp(plot.bottom()..=plot.top(), review.blacks_chance(position)?)));
    let curve: Vec<Pos2> = (0..=last).map_while(at).collect();
    let bar = (plot.width() / last.max(1) as f32 * 0.6).min(12.0);
    for point in &curve {
        painter.line_segment([pos2(point.x, plot.center().y), *point], (bar, ui.colors().muted.gamma_multiply(0.25)));
    }
    painter.hline(plot.x_range(), plot.center().y, (1.0, ui.colors().border));
    painter.vline(x(current), plot.y_range().expand(3.0), (1.5, ui.colors().accent));
    painter.add(Shape::line(curve, (1.5, ui.colors().text)));
    for (point, (_, severity)) in (1..=last).filter_map(|position| at(position).zip(review.fault_before(position))) {
        painter.circle(point, 3.5, severity_color(ui, severity), (1.0, ui.colors().panel));
    }
    let write = |at: Pos2, anchor, text: &str| {
        widgets::paint_line(ui, at, anchor, text, theme::regular(11.5), ui.colors().muted, plot.width());
    };
    if !review.is_done() {
        let text = t!(ui, "review-progress", percent = (100.0 * review.progress()) as u8);
        write(plot.left_top() - vec2(0.0, 2.0), Align2::LEFT_BOTTOM, &text);
    } else if !study.position(0).variant().is_solo() {
        let ahead = |color| t!(ui, "review-ahead", name = ui.words().player(study.record(), color));
        write(plot.left_top() - vec2(0.0, 2.0), Align2::LEFT_BOTTOM, &ahead(Color::Black));
        write(plot.left_bottom() + vec2(0.0, 2.0), Align2::LEFT_TOP, &ahead(Color::White));
    }
    probe::note(ui, "graph", plot);
    let pointer = ui.interact(frame, ui.id().with("graph"), Sense::CLICK | Sense::DRAG).interact_pointer_pos()?;
    Some((((pointer.x - plot.left()) / plot.width() * last as f32).round() as usize).min(last))
}
