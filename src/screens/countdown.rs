//! The deadline that runs while no clock does.

use bevy_egui::egui::Ui;
use visavis_client::now;
use visavis_session::{MatchView, Situation};
use visavis_view::Deadline;

use super::Stage;
use crate::look::{Look, widgets};

/// `view` is the match as it is shown, which may disguise the names.
pub fn show(ui: &mut Ui, stage: &mut Stage<'_>, situation: &Situation, view: Option<&MatchView>) {
    let Some(countdown) = situation.countdown else {
        return;
    };
    if now() < countdown.until {
        stage.pace.wake_in(countdown.until.since(now()) % 1000 + 2);
    }
    let deadline = Deadline::new(countdown, view);
    let is_yours = matches!(deadline, Deadline::YourFirstMove | Deadline::YourMove);
    let outline = if is_yours { ui.colors().accent } else { ui.colors().border };
    let (heading, hint) = visavis_view::countdown_text(countdown, view, now(), ui.words());
    widgets::notice(ui, "notice-countdown", outline, |ui| {
        widgets::heading(ui, heading);
        widgets::hint(ui, hint);
    });
}
