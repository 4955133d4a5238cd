//! What is heard: the sounds, and what a screen reader says.

use visavis_i18n::t;
use visavis_protocol::FromLobby;
use visavis_session::Event;
use visavis_table::Timestamp;
use visavis_view::{Cue, LowTimeWarning, call_for_player, game::ShownRemark};

use super::App;
use crate::Effect;

#[derive(Default)]
pub(super) struct Signals {
    low_time: LowTimeWarning,
    /// The remark that was read out last.
    remark: Option<ShownRemark>,
}

impl App {
    pub(super) fn signal(&mut self, event: &Event, now: Timestamp) {
        for cue in Cue::of(event) {
            self.play(cue);
            if cue == Cue::Turn {
                self.effects.extend(call_for_player(&self.state.situation, self.words()).map(Effect::Notify));
            }
        }
        if matches!(event, Event::Lobby(FromLobby::OtherPlayer)) {
            self.effects.push_back(Effect::ForgetAnnounced);
        }
        let spoken = visavis_view::spoken(event, &self.state.situation, now, self.words());
        self.effects.extend(spoken.map(Effect::Announce));
    }

    /// Warns once when time runs short, and reads out a new remark.
    pub(super) fn signal_changes(&mut self, now: Timestamp) {
        if self.state.situation.view.as_ref().is_some_and(|view| self.signals.low_time.take(view, now)) {
            self.play(Cue::LowTime);
            self.effects.push_back(Effect::Announce(t!(self.words(), "time-is-short")));
        }
        let remark = self.state.game.remarks.get().cloned();
        if self.signals.remark != remark {
            self.effects.extend(remark.clone().map(|remark| Effect::Announce(remark.text)));
            self.signals.remark = remark;
        }
    }

    pub(super) fn play(&mut self, cue: Cue) {
        if !self.settings.is_muted {
            self.effects.push_back(Effect::Sound(cue.samples(Effect::SAMPLE_RATE)));
        }
    }
}
