//! What a stream shows of a review.

use bevy_egui::egui::Ui;
use visavis_panels::broadcast::{Analysis, Mark, Position};
use visavis_rules::{Color, Point};

use super::{Go, Review};
use crate::{
    look::{
        Look,
        widgets::{self, Button},
    },
    words::Words,
};

impl Review {
    pub(super) fn show_commentary(&mut self, ui: &mut Ui) -> Option<Go> {
        let goes_back =
            self.is_beside_live_game && Button::new("review-live").primary().width(ui.available_width()).show(ui);
        let preferences = ui.preferences();
        if preferences.stream_window || preferences.overlay {
            widgets::switch(ui, "stream-evaluation", &mut self.streams_evaluation);
            widgets::hint(ui, t!(ui, "marks-hint"));
        }
        goes_back.then_some(Go::Back)
    }

    /// The pieces on the board, in the order of play.
    pub(super) fn placed(&self) -> Vec<Point> {
        let tried = self.trials.iter().filter_map(|trial| trial.game.stone_placed_by(trial.mv));
        self.study.stones_after(self.position).into_iter().chain(tried).collect()
    }

    /// Which position this is.
    pub(super) fn heading(&self, words: Words) -> String {
        if self.trials.is_empty() {
            return t!(
                words,
                "review-after",
                number = self.position.to_string(),
                total = self.study.moves().len().to_string()
            );
        }
        let tried: Vec<String> = self.trials.iter().map(|trial| words.advice(self.game(), trial.mv)).collect();
        t!(words, "review-trying", moves = tried.join(", "))
    }

    pub fn for_stream(&self, words: Words) -> Analysis {
        let game = self.game();
        let finding = game.to_move().zip(self.analysis()).filter(|_| self.streams_evaluation);
        let best = finding.and_then(|(_, analysis)| analysis.best.point()).map(|point| Mark { from: point, to: point });
        let moves = self.study.moves()[..self.position].iter().copied().chain(self.trials.iter().map(|trial| trial.mv));
        Analysis {
            position: Position {
                game: game.clone(),
                moves: moves.collect(),
                placed: self.placed(),
                names: Color::BOTH.map(|color| words.player(self.study.record(), color)),
                is_over: false,
                marks: self.marks.on(game).into_iter().chain(best).collect(),
            },
            near: self.near,
            details: finding
                .map_or_else(|| self.heading(words), |(color, analysis)| words.finding(game, color, &analysis)),
            chance: finding
                .map(|(color, analysis)| if color == Color::Black { analysis.chance } else { 1.0 - analysis.chance }),
        }
    }
}
