//! Pasting an invite, or picking a game on the same network.

use bevy_egui::egui::{ScrollArea, Ui};
use egui_phosphor::regular as icon;
use visavis_cli::plan_visit;
use visavis_client::Plan;
use visavis_net::Neighbor;
use visavis_protocol::{RelayAddress, Target};

use super::{Go, neighbors::Neighbors, page::Page};
use crate::{
    look::{
        Look, theme,
        widgets::{self, Button, ListRow},
    },
    words::Explain,
};

/// Room for a link with a whole message around it.
pub const PASTE_LIMIT: usize = 4000;

pub struct Join {
    text: String,
    refusal: Option<String>,
    neighbors: Neighbors,
}

impl Join {
    pub fn new(neighbors: Neighbors) -> Self {
        Self { text: String::new(), refusal: None, neighbors }
    }

    pub fn show(&mut self, ui: &mut Ui, page: Page<'_>, relay: Option<&RelayAddress>) -> Option<Go> {
        let banner = self.refusal.clone();
        let go =
            Page { banner: banner.as_deref().or(page.banner) }.show(ui, t!(ui, "home-join"), (560.0, 480.0), |ui| {
                let pasted = self.show_field(ui, relay);
                self.show_nearby(ui).or(pasted)
            });
        if go.is_some() {
            self.neighbors.stop();
        }
        go
    }

    fn show_field(&mut self, ui: &mut Ui, relay: Option<&RelayAddress>) -> Option<Go> {
        widgets::body(ui, t!(ui, "join-explanation"));
        let width = ui.available_width();
        let submitted =
            widgets::link_field(ui, "join-field", &mut self.text, PASTE_LIMIT, width).focus_if_free().submitted;
        let buttons = [
            (Button::new("join-play").primary().height(44.0), false),
            (Button::new("join-watch").icon(icon::EYE).height(44.0), true),
        ];
        let watch = widgets::button_row(ui, buttons).or(submitted.then_some(false));
        if !ui.preferences().streamer_mode {
            widgets::hint(ui, t!(ui, "join-address-hint"));
        }
        if let Some(relay) = &relay {
            widgets::hint(ui, t!(ui, "join-code-hint", relay = ui.words().relay(relay)));
        }
        let started = plan_visit(&self.text, watch?, relay);
        self.refusal = started.as_ref().err().map(|error| error.explain(ui.words()));
        started.ok().map(Go::Visit)
    }

    fn show_nearby(&mut self, ui: &mut Ui) -> Option<Go> {
        let found = self.neighbors.look()?;
        ui.add_space(theme::MARGIN);
        widgets::heading(ui, t!(ui, "nearby-title"));
        if !found.iter().any(|it| matches!(it, Neighbor::Game { .. })) {
            widgets::body(ui, t!(ui, "nearby-empty"));
        }
        let show_row = |ui: &mut Ui, neighbor: &Neighbor| {
            let Neighbor::Game { host, game, address } = neighbor else { return None };
            let row = ListRow::new(ui, 56.0, (address, host.as_str()), false);
            let target = Target::Address { host: address.ip().to_string(), port: address.port() };
            row.finish(ui, host.as_str(), &ui.words().game_name(*game), |ui| {
                Button::new("nearby-join").primary().show(ui)
            })
            .then_some(Go::Start(Plan::Join(target)))
        };
        let list = ScrollArea::vertical().auto_shrink([false, true]);
        list.show(ui, |ui| found.iter().filter_map(|game| show_row(ui, game)).last()).inner
    }
}
