//! Choosing a relay. None is built in.

use bevy_egui::egui::Ui;
use visavis_protocol::RelayAddress;

use super::{Go, join::PASTE_LIMIT, page::Page, setup::Purpose};
use crate::{
    look::{
        Look, theme,
        widgets::{self, Button},
    },
    words::Explain,
};

/// More would not fit the smallest window.
const LISTED: usize = 4;

pub struct RelayScreen {
    known: Vec<RelayAddress>,
    then_enter: bool,
    text: String,
    refusal: Option<String>,
}

impl RelayScreen {
    pub fn new(known: Vec<RelayAddress>, then_enter: bool) -> Self {
        Self { known, then_enter, text: String::new(), refusal: None }
    }

    pub fn show(&mut self, ui: &mut Ui, page: Page<'_>) -> Option<Go> {
        Page { banner: self.refusal.clone().as_deref().or(page.banner) }.show(
            ui,
            t!(ui, "relay-title"),
            (560.0, 520.0),
            |ui| {
                widgets::body(ui, t!(ui, "relay-explanation"));
                let width = ui.available_width();
                let submitted = widgets::link_field(ui, "relay-field", &mut self.text, PASTE_LIMIT, width)
                    .focus_if_free()
                    .submitted;
                let mut chosen = None;
                if Button::new("relay-use").primary().width(width).height(44.0).show(ui) || submitted {
                    let parsed = self.text.parse::<RelayAddress>();
                    self.refusal = parsed.as_ref().err().map(|error| error.explain(ui.words()));
                    chosen = parsed.ok();
                }
                widgets::hint(ui, t!(ui, "relay-trust"));
                if self.known.is_empty() && self.then_enter {
                    ui.add_space(theme::GAP);
                    widgets::body(ui, t!(ui, "relay-meanwhile"));
                    let others =
                        [(Button::new("home-host"), Purpose::Host), (Button::new("home-computer"), Purpose::Computer)];
                    if let Some(purpose) = widgets::button_row(ui, others) {
                        return Some(Go::Setup(purpose));
                    }
                } else if !self.known.is_empty() {
                    widgets::body(ui, t!(ui, "relay-known"));
                }
                for (relay, number) in self.known.iter().zip(1..=LISTED) {
                    let label = if ui.preferences().streamer_mode {
                        t!(ui, "relay-numbered", number = number)
                    } else {
                        relay.place()
                    };
                    if Button::labeled("relay-known", label).width(width).show(ui) {
                        chosen = Some(relay.clone());
                    }
                }
                chosen.map(|relay| Go::RelayChosen { relay, then_enter: self.then_enter })
            },
        )
    }
}
