//! What is heard: the sounds, and what a screen reader says.

use visavis_i18n::t;
use visavis_session::Event;
use visavis_table::{LOW_TIME, MatchId, Timestamp};
use visavis_view::Cue;

use super::App;
use crate::Effect;

#[derive(Default)]
pub(super) struct Signals {
    /// The match in which time is short, once the player has been warned.
    warned: Option<MatchId>,
    /// The remark that was read out last.
    remark: Option<(String, Timestamp)>,
}

impl App {
    pub(super) fn signal(&mut self, event: &Event, now: Timestamp) {
        for cue in Cue::of(event) {
            self.play(cue);
        }
        let spoken = visavis_view::spoken(event, &self.state.situation, now, self.words());
        self.effects.extend(spoken.map(Effect::Announce));
    }

    /// Warns once when time runs short, and reads out a new remark.
    pub(super) fn signal_changes(&mut self, now: Timestamp) {
        let view = self.state.situation.view.as_ref().filter(|view| view.my_turn());
        match view.and_then(|view| Some((view.id, view.clocks?.deadline()?.1.since(now)))) {
            Some((_, left)) if left > LOW_TIME => self.signals.warned = None,
            Some((id, _)) if self.signals.warned.replace(id) != Some(id) => {
                self.play(Cue::LowTime);
                self.effects.push_back(Effect::Announce(t!(self.words(), "time-is-short")));
            }
            _ => {}
        }
        let remark = self.state.remark.as_ref().map(|(remark, made)| (remark.text.clone(), *made));
        if self.signals.remark != remark {
            self.effects.extend(remark.clone().map(|(text, _)| Effect::Announce(text)));
            self.signals.remark = remark;
        }
    }

    pub(super) fn play(&mut self, cue: Cue) {
        if !self.settings.is_muted {
            self.effects.push_back(Effect::Sound(cue.samples(Effect::SAMPLE_RATE)));
        }
    }
}
