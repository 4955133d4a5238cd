//! The computer's help: hints in a game on this computer, and the way to a review.

use bevy_egui::egui::{Rect, Ui};
use egui_phosphor::regular as icon;
use visavis_app::{Analyst, HINT_TIME, Study};
use visavis_client::MatchView;
use visavis_rules::Move;

use super::{GameScreen, Go, Shown, Stage, layout};
use crate::{
    look::{
        theme,
        widgets::{self, Button},
    },
    words,
};

impl GameScreen {
    /// Takes a row off the bottom of `room`, except in a network game that is not over.
    pub(super) fn show_study_tools(
        &mut self,
        ui: &mut Ui,
        stage: &mut Stage<'_>,
        room: &mut Rect,
        shown: Shown<'_>,
    ) -> Option<Go> {
        let view = shown.view;
        (view.is_local || view.verdict.is_some()).then_some(())?;
        let rect = layout::take_bottom(room, theme::CONTROL_HEIGHT);
        let (width, study) = ((rect.width() - theme::GAP) / 2.0, || Box::new(Study::from(view)));
        let show = |ui: &mut Ui| {
            let mut go = None;
            if !shown.is_playing() {
                go = Button::new("review").icon(icon::CHART_LINE).width(width).show(ui).then(|| Go::Review(study()));
            } else if Button::new("hint").icon(icon::LIGHTBULB).enabled(view.my_turn()).width(width).show(ui) {
                let wake = stage.pace.waker();
                self.adviser = Some(Analyst::start(vec![view.game().clone()], HINT_TIME, move || wake()));
                self.remark(t!("thinking"), stage.time);
            }
            go.or(Button::new("save-go")
                .probed_as("save")
                .icon(icon::FLOPPY_DISK)
                .width(width)
                .show(ui)
                .then(|| Go::Save(study())))
        };
        widgets::within(ui, "study", rect, |ui| ui.horizontal(show).inner)
    }

    /// Puts the cursor on the advised point, so that Enter plays it.
    pub(super) fn follow_hint(&mut self, view: &MatchView, time: f64) {
        let Some(adviser) = self.adviser.take_if(|adviser| adviser.progress() >= 1.0) else { return };
        let Some(best) = adviser.get(0).map(|analysis| analysis.best).filter(|_| view.my_turn()) else { return };
        match best {
            Move::Place(point) => (self.cursor, self.looking_back) = (Some(point), None),
            Move::Roll(keep) => self.keep = keep,
            _ => {}
        }
        self.remark(t!("hint-given", what = words::advice(view.game(), best)), time);
    }

    pub(super) fn forget_hint(&mut self) {
        self.adviser.take().inspect(|_| self.remark = None);
    }
}
