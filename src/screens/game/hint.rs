//! Hints, in a game on this computer.

use visavis_app::{Analyst, HINT_TIME};
use visavis_client::MatchView;
use visavis_rules::Move;

use super::{GameScreen, Stage};
use crate::words;

impl GameScreen {
    pub(super) fn ask_for_hint(&mut self, view: &MatchView, stage: &Stage<'_>) {
        let wake = stage.pace.waker();
        self.adviser = Some(Analyst::start(vec![view.game().clone()], HINT_TIME, move || wake()));
        self.remark(t!("thinking"), stage.time);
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
