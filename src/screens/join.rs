//! Pasting an invite.

use bevy_egui::egui::Ui;
use egui_phosphor::regular as icon;
use visavis_client::Plan;
use visavis_net::Target;

use super::{Go, page::Page};
use crate::{
    look::widgets::{self, Button},
    words::Explain,
};

/// Room for a link with a whole message around it.
pub const PASTE_LIMIT: usize = 4000;

#[derive(Default)]
pub struct Join {
    text: String,
    refusal: Option<String>,
}

impl Join {
    pub fn show(&mut self, ui: &mut Ui, page: Page<'_>) -> Option<Go> {
        Page { banner: self.refusal.clone().as_deref().or(page.banner) }.show(
            ui,
            t!("home-join"),
            (560.0, 300.0),
            |ui| {
                widgets::body(ui, t!("join-explanation"));
                let width = ui.available_width();
                let submitted =
                    widgets::field(ui, "join-field", &mut self.text, PASTE_LIMIT, width).focus_if_free().submitted;
                let buttons = [
                    (Button::new("join-play").primary().height(44.0), Plan::Join as fn(Target) -> Plan),
                    (Button::new("join-watch").icon(icon::EYE).height(44.0), Plan::Watch),
                ];
                let plan = widgets::button_row(ui, buttons).or(submitted.then_some(Plan::Join));
                widgets::hint(ui, t!("join-address-hint"));
                let started = plan.map(|plan| self.text.parse().map(plan))?;
                self.refusal = started.as_ref().err().map(Explain::explain);
                started.ok().map(Go::Start)
            },
        )
    }
}
