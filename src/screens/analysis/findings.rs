//! What is said about the players and the position: accuracy, the verdict on the last move, and the candidates.

use bevy_egui::egui::{Align2, Id, Sense, Ui, vec2};
use visavis_analysis::{Judgment, Severity, move_text};
use visavis_rules::{Color, Move, Score};

use super::{AnalysisScreen, board::rank_letter, thinker::CANDIDATES};
use crate::{
    access,
    boards::miniature,
    look::{
        Look, theme,
        widgets::{self, Button, paint_caption, paint_line},
    },
    probe,
    screens::move_cells::{ROW, severity_color},
    words::Words,
};

impl AnalysisScreen {
    /// Each with the discs on the board, and their accuracy over the game.
    pub(super) fn show_players(&self, ui: &mut Ui) {
        let game = self.tree.game();
        let kind = game.variant().kind();
        ui.spacing_mut().item_spacing.y = 0.0;
        for color in Color::BOTH.into_iter().take(if game.variant().is_solo() { 1 } else { 2 }) {
            let row = ui.allocate_space(vec2(ui.available_width(), 22.0)).1;
            miniature::draw_piece(ui, kind, color, row.left_center() + vec2(8.0, 0.0), 7.0);
            let accuracy = self
                .analyst
                .review
                .accuracy(color)
                .map_or(String::new(), |percent| t!(ui, "review-accuracy", percent = percent));
            let font = theme::regular(theme::SMALL);
            let used =
                paint_caption(ui, row.right_center(), Align2::RIGHT_CENTER, &accuracy, font, ui.colors().muted, 140.0);
            let mut left = row.left_center() + vec2(22.0, 0.0);
            if let Some(Score::Discs(count)) = game.score(color) {
                paint_line(
                    ui,
                    left,
                    Align2::LEFT_CENTER,
                    &count.to_string(),
                    theme::strong(15.0),
                    ui.colors().accent,
                    30.0,
                );
                left.x += 26.0;
            }
            let name = ui.words().player(self.subject.study.record(), color);
            paint_line(
                ui,
                left,
                Align2::LEFT_CENTER,
                &name,
                theme::strong(14.0),
                ui.colors().text,
                used.left() - left.x - 4.0,
            );
            access::label(ui, used, &accuracy);
        }
    }

    /// Which position this is.
    pub(super) fn heading(&self, words: Words) -> String {
        let index = self.tree.current();
        let node = self.tree.node(index);
        match node.origin {
            Some((parent, mv)) if !self.tree.is_played(index) => {
                t!(
                    words,
                    "review-trying",
                    number = node.number,
                    what = move_text(&self.tree.node(parent).game, mv, *words)
                )
            }
            None if self.subject.study.moves().is_empty() => t!(words, "review-set"),
            _ => {
                let total = self.tree.node(self.subject.study.moves().len()).number;
                t!(words, "review-after", number = node.number, total = total)
            }
        }
    }

    pub(super) fn show_position(&mut self, ui: &mut Ui) {
        let index = self.tree.current();
        let heading = self.heading(ui.words());
        access::announce(ui, "position", &heading);
        widgets::heading(ui, heading);
        if self.gives_advice()
            && let Some((judgment, severity)) = self.analyst.review.fault_before(index)
        {
            self.show_fault(ui, judgment, severity);
        }
        if let Some(comment) = &self.tree.node(index).comment {
            widgets::text(ui, comment, theme::regular(13.5), ui.colors().text);
        }
        if let Some(outcome) = self.tree.game().outcome() {
            widgets::hint(ui, ui.words().outcome(self.subject.study.record(), Some(&outcome)));
        }
        if let Some(remark) = &self.remark {
            widgets::warning(ui, remark);
        }
        self.typed.show(ui);
        let game = self.tree.game().clone();
        let others = game.legal_moves().into_iter().filter(|mv| matches!(mv, Move::Pass | Move::Choose(_)));
        let button =
            |mv| Button::labeled(&format!("try-{}", game.variant().move_name(mv)), move_text(&game, mv, *ui.words()));
        let others: Vec<_> = others.map(|mv| (button(mv).height(28.0), mv)).collect();
        if !others.is_empty()
            && let Some(mv) = widgets::button_row(ui, others)
        {
            self.try_move(ui, mv);
        }
    }

    /// The played move beside the better one.
    fn show_fault(&mut self, ui: &mut Ui, judgment: Judgment, severity: Severity) {
        let position = self.tree.current() - 1;
        let before = self.subject.study.position(position);
        let played = move_text(before, self.subject.study.moves()[position], *ui.words());
        let loss = if before.dice().is_some() {
            format!("{:.1}", judgment.loss)
        } else {
            format!("{:.0}%", 100.0 * judgment.loss)
        };
        let text = t!(ui, "review-fault", what = played, severity = severity.to_string(), loss = loss);
        widgets::text(ui, text, theme::strong(13.5), severity_color(ui, severity));
        let better = t!(ui, "review-better", what = move_text(before, judgment.best, *ui.words()));
        if Button::labeled("review-better", better).width(ui.available_width()).height(28.0).show(ui) {
            self.tree.go_to(position);
            if before.dice().is_none() {
                self.try_move(ui, judgment.best);
            }
        }
    }

    /// Each is a button that plays its first move.
    pub(super) fn show_lines(&mut self, ui: &mut Ui) {
        self.pointed_line = None;
        let Some(thinker) = self.thinker.as_ref().filter(|thinker| thinker.game.to_move().is_some()) else { return };
        let game = &thinker.game;
        let is_solved = thinker.is_done && thinker.lines.first().is_some_and(|line| line.analysis.is_exact);
        let state = if is_solved {
            "solved"
        } else if thinker.is_done {
            "done"
        } else {
            "thinking"
        };
        let mut chosen = None;
        widgets::card(ui, ui.colors().panel, 6, |ui| {
            ui.spacing_mut().item_spacing.y = 0.0;
            widgets::hint(ui, t!(ui, "lines-heading", state = state, depth = thinker.depth));
            // The rows keep their room, so that what is below stays in place.
            for rank in 0..CANDIDATES {
                let rect = ui.allocate_space(vec2(ui.available_width(), ROW)).1;
                let Some(line) = thinker.lines.get(rank) else { continue };
                let id = format!("line-{}", rank + 1);
                let response = ui.interact(rect, Id::new(&id), Sense::click());
                if response.hovered() || response.has_focus() {
                    ui.painter().rect_filled(rect, 6.0, ui.colors().raised);
                    self.pointed_line = Some(rank);
                }
                let letter =
                    if game.five().is_some() { format!("{} ", rank_letter(rank as u8)) } else { String::new() };
                let score = letter + &visavis_analysis::score_text(game.variant().kind(), &line.analysis, *ui.words());
                let moves = line.moves.iter().map(|mv| move_text(game, *mv, *ui.words())).collect::<Vec<_>>().join(" ");
                let left = rect.left_center() + vec2(2.0, 0.0);
                let used =
                    paint_caption(ui, left, Align2::LEFT_CENTER, &score, theme::strong(13.0), ui.colors().accent, 90.0);
                let left = left + vec2(used.width().max(42.0) + 6.0, 0.0);
                paint_caption(
                    ui,
                    left,
                    Align2::LEFT_CENTER,
                    &moves,
                    theme::regular(13.0),
                    ui.colors().text,
                    rect.right() - left.x,
                );
                access::name(&response, false, || format!("{score}: {moves}"));
                if widgets::clicked(ui, &id, response) {
                    chosen = Some(line.analysis.best);
                }
            }
        });
        if let Some(mv) = chosen {
            self.try_move(ui, mv);
        }
        if is_solved {
            probe::note(ui, "solved", ui.clip_rect());
        }
    }
}
