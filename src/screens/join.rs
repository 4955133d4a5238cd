//! Pasting an invite.

use bevy_egui::egui::Ui;
use egui_phosphor::regular as icon;
use visavis_app::plan_visit;
use visavis_net::RelayAddress;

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
    pub fn show(&mut self, ui: &mut Ui, page: Page<'_>, relay: Option<&RelayAddress>) -> Option<Go> {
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
                    (Button::new("join-play").primary().height(44.0), false),
                    (Button::new("join-watch").icon(icon::EYE).height(44.0), true),
                ];
                let watch = widgets::button_row(ui, buttons).or(submitted.then_some(false));
                widgets::hint(ui, t!("join-address-hint"));
                relay.iter().for_each(|relay| widgets::hint(ui, t!("join-code-hint", relay = relay.place())));
                let started = plan_visit(&self.text, watch?, relay);
                self.refusal = started.as_ref().err().map(Explain::explain);
                started.ok().map(Go::Start)
            },
        )
    }
}
