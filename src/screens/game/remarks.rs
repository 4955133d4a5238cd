//! One line beside the board: why a click did nothing, a hint, or what has gone wrong.

use bevy_egui::egui::Ui;
use visavis_cli::Preferences;
use visavis_protocol::FromLobby;
use visavis_session::{Change, Event};

use super::Stage;
use crate::{
    access,
    look::{Look, theme, widgets},
    words::Words,
};

/// How long a passing remark stays, in seconds.
const REMARK_TIME: f64 = 6.0;

struct Remark {
    text: String,
    /// None for trouble, which stays until the match moves on.
    until: Option<f64>,
    /// Whether it may stay when the position changes.
    is_news: bool,
}

#[derive(Default)]
pub(super) struct Remarks(Option<Remark>);

impl Remarks {
    pub(super) fn text(&self) -> Option<&str> {
        self.0.as_ref().map(|remark| remark.text.as_str())
    }

    pub(super) fn say(&mut self, text: String, time: f64) {
        self.0 = Some(Remark { text, until: Some(time + REMARK_TIME), is_news: false });
    }

    pub(super) fn warn(&mut self, text: String) {
        self.0 = Some(Remark { text, until: None, is_news: false });
    }

    /// Trouble stays.
    pub(super) fn clear_passing(&mut self) {
        self.0.take_if(|remark| remark.until.is_some());
    }

    pub(super) fn notice(&mut self, event: &Event, preferences: &Preferences, time: f64) {
        match (event, Words::new(preferences).remark(event)) {
            (Event::Match(Change::Moved | Change::TakenBack, _), _) => {
                self.0.take_if(|remark| !remark.is_news);
            }
            (Event::Match(Change::Ended, _), _) => {
                self.0.take_if(|remark| !remark.is_news && remark.until.is_some());
            }
            (Event::Lobby(FromLobby::Told { .. }), _) if preferences.mute_chat => {}
            (_, Some(remark)) if remark.is_trouble => self.warn(remark.text),
            (Event::Problem(_), Some(remark)) => self.say(remark.text, time),
            (_, Some(remark)) => {
                self.0 = Some(Remark { text: remark.text, until: Some(time + REMARK_TIME), is_news: true })
            }
            (_, None) => {}
        }
    }

    pub(super) fn show(&mut self, ui: &mut Ui, time: f64) {
        self.0.take_if(|remark| remark.until.is_some_and(|until| until <= time));
        let Some(remark) = &self.0 else { return };
        access::announce(ui, "remark", &remark.text);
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
