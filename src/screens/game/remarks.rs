//! One line beside the board: why a click did nothing, what became of an offer, or what has gone wrong.

use bevy_egui::egui::Ui;
use visavis_app::Preferences;
use visavis_client::{AskState, Change, Event, Problem};
use visavis_net::FromLobby;

use super::Stage;
use crate::{
    look::{Look, theme, widgets},
    words::{Explain, Words},
};

/// How long a passing remark stays, in seconds.
const REMARK_TIME: f64 = 6.0;

struct Remark {
    text: String,
    /// None for trouble, which stays until the match moves on.
    until: Option<f64>,
}

#[derive(Default)]
pub(super) struct Remarks(Option<Remark>);

impl Remarks {
    pub(super) fn text(&self) -> Option<&str> {
        self.0.as_ref().map(|remark| remark.text.as_str())
    }

    pub(super) fn say(&mut self, text: String, time: f64) {
        self.0 = Some(Remark { text, until: Some(time + REMARK_TIME) });
    }

    pub(super) fn warn(&mut self, text: String) {
        self.0 = Some(Remark { text, until: None });
    }

    /// Trouble stays.
    pub(super) fn clear_passing(&mut self) {
        self.0.take_if(|remark| remark.until.is_some());
    }

    pub(super) fn notice(&mut self, event: &Event, preferences: &Preferences, time: f64) {
        let words = Words::new(preferences);
        match event {
            Event::Match(Change::Moved | Change::TakenBack, _) => {
                self.0.take_if(|remark| remark.until.is_none());
            }
            Event::Offer { ask, mine: true, state } if *state != AskState::Pending => {
                self.say(words.offer_outcome(*ask, *state), time);
            }
            Event::Lobby(FromLobby::Told { line, .. }) if !preferences.mute_chat => {
                self.say(format!("{}: {}", t!(words, "whisper-from", name = line.from.as_str()), line.text), time);
            }
            Event::ClockAdded(clock) => self.say(t!(words, "clock-added", clock = words.time_control(*clock)), time),
            Event::Announcement(text) => self.warn(format!("{}: {text}", t!(words, "operator"))),
            Event::Problem(problem) if is_lasting(problem) => self.warn(problem.explain(words)),
            Event::Problem(problem) => self.say(problem.explain(words), time),
            _ => {}
        }
    }

    pub(super) fn show(&mut self, ui: &mut Ui, time: f64) {
        self.0.take_if(|remark| remark.until.is_some_and(|until| until <= time));
        let Some(remark) = &self.0 else { return };
        let colors = ui.colors();
        let (outline, ink) = match remark.until {
            Some(_) => (colors.border, colors.text),
            None => (colors.warning, colors.warning),
        };
        widgets::notice(ui, "notice-remark", outline, |ui| widgets::text(ui, &remark.text, theme::regular(13.5), ink));
    }

    /// Asks for the frame in which a passing remark goes.
    pub(super) fn wake_for_end(&self, stage: &mut Stage<'_>) {
        if let Some(Remark { until: Some(until), .. }) = self.0 {
            stage.pace.wake_in(((until - stage.time) * 1000.0) as u32 + 20);
        }
    }
}

fn is_lasting(problem: &Problem) -> bool {
    matches!(
        problem,
        Problem::Mismatch(_)
            | Problem::RefusedByPeer
            | Problem::Store(_)
            | Problem::Net(_)
            | Problem::NoRoute
            | Problem::Engine(_)
            | Problem::Denied(_)
    )
}
