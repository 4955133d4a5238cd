//! What a stream shows of the analysis board.

use bevy_egui::egui::Ui;
use visavis_rules::Color;
use visavis_view::broadcast::{Analysis, Mark, Position};

use super::{AnalysisScreen, Go};
use crate::{
    look::{
        Look,
        widgets::{self, Button},
    },
    words::Words,
};

impl AnalysisScreen {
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

    pub fn for_stream(&self, words: Words) -> Analysis {
        let game = self.model.tree.game();
        let analysis = self.model.lines().first().map(|line| line.analysis);
        let finding = if self.streams_evaluation { game.to_move().zip(analysis) } else { None };
        let best = finding.and_then(|(_, analysis)| analysis.best.point()).map(|point| Mark { from: point, to: point });
        Analysis {
            position: Position {
                game: game.clone(),
                moves: self.model.tree.path().into_iter().map(|(mv, _)| mv).collect(),
                placed: self.model.tree.placed(),
                names: Color::BOTH.map(|color| self.model.player(color, *words)),
                is_over: false,
                counted: Vec::new(),
                marks: self.marks.on(game).into_iter().chain(best).collect(),
            },
            near: self.subject.near,
            details: finding.map_or_else(
                || self.model.heading(*words),
                |(color, analysis)| visavis_analysis::finding_text(game, color, &analysis, *words),
            ),
            chance: finding
                .map(|(color, analysis)| if color == Color::Black { analysis.chance } else { 1.0 - analysis.chance }),
        }
    }
}
