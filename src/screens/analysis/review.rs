//! The computer's verdicts on the game's own moves, and the graph of who was ahead.

use bevy_egui::egui::{Align2, Pos2, Rect, Sense, Shape, Ui, lerp, pos2, vec2};
use visavis_cli::{Analyst, Judgment, Severity, Study};
use visavis_rules::Color;

use crate::{
    look::{Look, theme, widgets},
    probe,
    screens::move_cells::severity_color,
};

pub struct Review {
    pub analyst: Analyst,
    pub progress: f32,
    /// By the position that each move was made in. Judging every move is too slow for each frame.
    judgments: Vec<Option<Judgment>>,
    pub accuracy: [Option<f32>; 2],
}

impl Review {
    pub fn new(analyst: Analyst) -> Self {
        Self { analyst, progress: 0.0, judgments: Vec::new(), accuracy: [None; 2] }
    }

    pub fn update(&mut self, study: &Study) {
        let progress = self.analyst.progress();
        if progress > self.progress {
            self.progress = progress;
            self.judgments = (0..study.moves().len()).map(|position| self.analyst.judge(study, position)).collect();
            if self.is_done() {
                self.accuracy = Color::BOTH.map(|color| self.analyst.accuracy(study, color));
            }
        }
    }

    pub fn is_done(&self) -> bool {
        self.progress >= 1.0
    }

    /// About the move that has led to this position, if that was played in the game and is no good one.
    pub fn fault_before(&self, position: usize) -> Option<(Judgment, Severity)> {
        let judgment = (*self.judgments.get(position.checked_sub(1)?)?)?;
        Some((judgment, judgment.severity?))
    }

    /// The positions in which this player, or else either, has gone wrong.
    pub fn faults(&self, by: Option<Color>) -> Vec<usize> {
        let is_theirs = |(judgment, _): (Judgment, _)| by.is_none_or(|by| by == judgment.by);
        (0..self.judgments.len()).filter(|position| self.fault_before(position + 1).is_some_and(is_theirs)).collect()
    }

    /// Gives the position that has been pointed at.
    pub fn show_graph(&self, ui: &Ui, frame: Rect, study: &Study, current: usize) -> Option<usize> {
        let plot = frame.shrink2(vec2(10.0, 18.0));
        let last = study.moves().len();
        let painter = ui.painter();
        painter.rect_filled(frame, theme::RADIUS, ui.colors().panel);
        let x = |position: usize| lerp(plot.x_range(), position as f32 / last.max(1) as f32);
        let at = |position| {
            Some(pos2(x(position), lerp(plot.bottom()..=plot.top(), self.analyst.blacks_chance(study, position)?)))
        };
        let curve: Vec<Pos2> = (0..=last).map_while(at).collect();
        let bar = (plot.width() / last.max(1) as f32 * 0.6).min(12.0);
        for point in &curve {
            painter
                .line_segment([pos2(point.x, plot.center().y), *point], (bar, ui.colors().muted.gamma_multiply(0.25)));
        }
        painter.hline(plot.x_range(), plot.center().y, (1.0, ui.colors().border));
        painter.vline(x(current), plot.y_range().expand(3.0), (1.5, ui.colors().accent));
        painter.add(Shape::line(curve, (1.5, ui.colors().text)));
        for (point, (_, severity)) in (1..=last).filter_map(|position| at(position).zip(self.fault_before(position))) {
            painter.circle(point, 3.5, severity_color(ui, severity), (1.0, ui.colors().panel));
        }
        let write = |at: Pos2, anchor, text: &str| {
            widgets::paint_line(ui, at, anchor, text, theme::regular(11.5), ui.colors().muted, plot.width());
        };
        if !self.is_done() {
            let text = t!(ui, "review-progress", percent = (100.0 * self.progress) as u8);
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
}
