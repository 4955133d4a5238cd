//! What is said about the players and the position: accuracy, the cards, the comment and the candidates.

use bevy_egui::egui::{Align2, Id, Sense, TextEdit, Ui, vec2};
use visavis_analysis::{CANDIDATES, CandidateRow};
use visavis_rules::Score;

use super::{AnalysisScreen, panels::Tab};
use crate::{
    access,
    boards::miniature,
    look::{
        Look, theme,
        widgets::{self, Button, paint_caption, paint_line},
    },
    probe,
    screens::{cards, move_cells::ROW},
};

const COMMENT_FIELD: &str = "comment-field";

impl AnalysisScreen {
    /// Each with the discs on the board, and their accuracy over the game.
    pub(super) fn show_players(&self, ui: &mut Ui) {
        let game = self.model.tree.game();
        let kind = game.variant().kind();
        ui.spacing_mut().item_spacing.y = 0.0;
        for color in self.model.colors().iter().copied() {
            let row = ui.allocate_space(vec2(ui.available_width(), 22.0)).1;
            miniature::draw_piece(ui, kind, color, row.left_center() + vec2(8.0, 0.0), 7.0);
            let accuracy = self
                .model
                .review()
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
            let name = self.model.player(color, *ui.words());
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

    pub(super) fn show_cards(&mut self, ui: &mut Ui) {
        for card in self.model.cards(*ui.words()) {
            let action = cards::show(ui, card, 1.0);
            self.act(ui, action);
        }
    }

    pub(super) fn show_position(&mut self, ui: &mut Ui) {
        let words = *ui.words();
        let heading = self.model.heading(words);
        access::announce(ui, "position", &heading);
        widgets::heading(ui, heading);
        if let Some(opening) = self.model.opening(words) {
            widgets::hint(ui, opening.to_owned());
        }
        if let Some(outcome) = self.model.tree.game().outcome() {
            widgets::hint(ui, ui.words().outcome(self.subject.study.record(), Some(&outcome)));
        }
        if let Some(remark) = &self.model.remark {
            widgets::warning(ui, remark);
        }
        self.typed.show(ui);
        self.show_comment(ui);
        let action = cards::show_row(ui, &self.model.other_moves(words), 1.0);
        self.act(ui, action);
    }

    fn show_comment(&mut self, ui: &mut Ui) {
        let tree = &mut self.model.tree;
        let mut comment = tree.node(tree.current()).comment.clone().unwrap_or_default();
        if self.commented != Some(tree.current()) {
            self.commented = None;
            if !comment.is_empty() {
                widgets::text(ui, comment, theme::regular(13.5), ui.colors().text);
            }
            return;
        }
        let field = TextEdit::multiline(&mut comment).id(Id::new(COMMENT_FIELD)).hint_text(t!(ui, "comment-field"));
        let response = ui.add(field.desired_rows(3).desired_width(ui.available_width()));
        probe::note(ui, COMMENT_FIELD, response.rect);
        if response.changed() {
            tree.set_comment(&comment);
            self.has_unsaved_comment = true;
        }
        if Button::new("comment-done").width(ui.available_width()).height(28.0).show(ui) {
            self.commented = None;
        }
    }

    pub(super) fn begin_comment(&mut self, ui: &Ui) {
        self.commented = Some(self.model.tree.current());
        self.tab = Tab::Findings;
        ui.memory_mut(|memory| memory.request_focus(Id::new(COMMENT_FIELD)));
    }

    /// Each is a button that plays its first move.
    pub(super) fn show_lines(&mut self, ui: &mut Ui) {
        self.pointed_line = None;
        let Some((heading, rows)) = self.model.candidate_rows(*ui.words()) else { return };
        let mut chosen = None;
        widgets::card(ui, ui.colors().panel, 6, |ui| {
            ui.spacing_mut().item_spacing.y = 0.0;
            widgets::hint(ui, heading);
            // The rows keep their room, so that what is below stays in place.
            for rank in 0..CANDIDATES {
                let rect = ui.allocate_space(vec2(ui.available_width(), ROW)).1;
                let Some(CandidateRow { score, moves, action }) = rows.get(rank) else { continue };
                let id = format!("line-{}", rank + 1);
                let response = ui.interact(rect, Id::new(&id), Sense::click());
                if response.hovered() || response.has_focus() {
                    ui.painter().rect_filled(rect, 6.0, ui.colors().raised);
                    self.pointed_line = Some(rank);
                }
                let (left, colors) = (rect.left_center() + vec2(2.0, 0.0), ui.colors());
                let used =
                    paint_caption(ui, left, Align2::LEFT_CENTER, score, theme::strong(13.0), colors.accent, 90.0);
                let left = left + vec2(used.width().max(42.0) + 6.0, 0.0);
                paint_caption(
                    ui,
                    left,
                    Align2::LEFT_CENTER,
                    moves,
                    theme::regular(13.0),
                    colors.text,
                    rect.right() - left.x,
                );
                access::name(&response, false, || format!("{score}: {moves}"));
                if widgets::clicked(ui, &id, response) {
                    chosen = Some(*action);
                }
            }
        });
        self.act(ui, chosen);
        if self.model.is_solved() {
            probe::note(ui, "solved", ui.clip_rect());
        }
    }
}
