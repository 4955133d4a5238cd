//! Asking the computer for a move.

use bevy_egui::egui::Ui;
use visavis_analysis::Hint;
use visavis_cli::HighScores;
use visavis_rules::Move;
use visavis_view::game::{GameAction, GameContext};

use super::{GameScreen, Stage};
use crate::{
    background::{arrived, in_background},
    boards::sheet,
    words::{Explain, Words},
};

impl GameScreen {
    pub(super) fn ask_for_hint(&mut self, stage: &Stage<'_>, cx: GameContext<'_>) {
        let words = Words::from(cx.words);
        if let Err(error) = HighScores::note_hint(cx.view) {
            return self.model.remarks.warn(error.explain(words));
        }
        let game = cx.view.game().clone();
        self.awaited_hint = Some(in_background(&stage.pace.waker(), move || Hint::search(&game)));
        self.model.remarks.say(t!(words, "thinking"), cx.now);
    }

    /// Gives the hint once it is ready, and sets it up so that Enter plays it.
    pub(super) fn follow_hint(&mut self, ui: &Ui, cx: GameContext<'_>) {
        let Some(hint) = arrived(&mut self.awaited_hint).flatten() else { return };
        if !cx.view.my_turn() {
            return;
        }
        match hint.best {
            Move::Place(point) => self.keyboard.advise(point),
            Move::Roll(keep) => self.model.keep = keep,
            Move::Score(row) => ui.memory_mut(|memory| memory.request_focus(sheet::row_id(row))),
            Move::Pass | Move::Choose(_) | Move::ClaimFoul => {}
        }
        self.act(ui, Some(GameAction::LookAt(u32::MAX)), cx);
        self.model.remarks.say(hint.text(cx.view.game(), cx.words), cx.now);
    }
}
