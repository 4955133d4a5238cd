//! Who was ahead, move by move.

use bevy_egui::egui::{Align2, Pos2, Rect, Sense, Shape, Ui, lerp, pos2, vec2};
use visavis_app::Mistake;
use visavis_rules::Color;

use super::Review;
use crate::{
    look::{Look, theme, widgets},
    probe,
};

impl Review {
    pub(super) fn show_graph(&mut self, ui: &Ui, frame: Rect, mistakes: &[Mistake]) {
        let plot = frame.shrink2(vec2(10.0, 22.0));
        let last = self.study.moves().len();
        let painter = ui.painter();
        painter.rect_filled(frame, theme::RADIUS, ui.colors().panel);
        let x = |position: usize| lerp(plot.x_range(), position as f32 / last.max(1) as f32);
        let at = |position| {
            Some(pos2(
                x(position),
                lerp(plot.bottom()..=plot.top(), self.analyst.blacks_chance(&self.study, position)?),
            ))
        };
        let curve: Vec<Pos2> = (0..=last).map_while(at).collect();
        let bar = (plot.width() / last.max(1) as f32 * 0.6).min(12.0);
        for point in &curve {
            painter
                .line_segment([pos2(point.x, plot.center().y), *point], (bar, ui.colors().accent.gamma_multiply(0.25)));
        }
        painter.hline(plot.x_range(), plot.center().y, (1.0, ui.colors().border));
        painter.vline(x(self.position), plot.y_range().expand(4.0), (1.5, ui.colors().text));
        painter.add(Shape::line(curve, (2.0, ui.colors().accent)));
        for point in mistakes.iter().filter_map(|mistake| at(mistake.position + 1)) {
            painter.circle(point, 4.0, ui.colors().warning, (1.5, ui.colors().panel));
        }
        let corners = [
            (plot.left_top() - vec2(0.0, 4.0), Align2::LEFT_BOTTOM),
            (plot.left_bottom() + vec2(0.0, 4.0), Align2::LEFT_TOP),
        ];
        let sides = if self.game().variant().is_solo() { 0 } else { 2 };
        for (color, (corner, anchor)) in Color::BOTH.into_iter().zip(corners).take(sides) {
            let label = t!(ui, "review-ahead", name = self.name(ui, color));
            widgets::paint_line(
                ui,
                corner,
                anchor,
                &label,
                theme::regular(theme::SMALL),
                ui.colors().muted,
                plot.width(),
            );
        }
        probe::note(ui, "graph", plot);
        if let Some(pointer) =
            ui.interact(frame, ui.id().with("graph"), Sense::CLICK | Sense::DRAG).interact_pointer_pos()
        {
            self.look_at(((pointer.x - plot.left()) / plot.width() * last as f32).round() as usize);
        }
    }
}
