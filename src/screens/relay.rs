//! Choosing a relay. None is built in.

use bevy_egui::egui::{ScrollArea, Ui};
use visavis_net::Neighbor;
use visavis_protocol::RelayAddress;

use super::{Go, join::PASTE_LIMIT, neighbors::Neighbors, page::Page, setup::Purpose};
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
    neighbors: Neighbors,
    then_enter: bool,
    text: String,
    refusal: Option<String>,
}

impl RelayScreen {
    pub fn new(known: Vec<RelayAddress>, neighbors: Neighbors, then_enter: bool) -> Self {
        Self { known, neighbors, then_enter, text: String::new(), refusal: None }
    }

    pub fn show(&mut self, ui: &mut Ui, page: Page<'_>) -> Option<Go> {
        let banner = self.refusal.clone();
        let page = Page { banner: banner.as_deref().or(page.banner) };
        let go = page.show(ui, t!(ui, "relay-title"), (560.0, 560.0), |ui| {
            ScrollArea::vertical().auto_shrink([false, true]).show(ui, |ui| self.show_choices(ui)).inner
        });
        if go.is_some() {
            self.neighbors.stop();
        }
        go
    }

    fn show_choices(&mut self, ui: &mut Ui) -> Option<Go> {
        let mut nearby = Vec::new();
        for neighbor in self.neighbors.look().unwrap_or_default() {
            if let Neighbor::Relay { name, address } = neighbor {
                nearby.push((name.as_ref().map(ToString::to_string), address.clone()));
            }
        }
        let known: Vec<_> = self.known.iter().map(|relay| (None, relay.clone())).collect();
        widgets::body(ui, t!(ui, "relay-explanation"));
        let typed = self.show_field(ui);
        let chosen = typed.or(show_list(ui, "relay-known", &known)).or(show_list(ui, "relay-nearby", &nearby));
        if known.is_empty() && nearby.is_empty() && self.then_enter {
            ui.add_space(theme::GAP);
            widgets::body(ui, t!(ui, "relay-meanwhile"));
            let others = [(Button::new("home-host"), Purpose::Host), (Button::new("home-computer"), Purpose::Computer)];
            if let Some(purpose) = widgets::button_row(ui, others) {
                return Some(Go::Setup(purpose));
            }
        }
        chosen.map(|relay| Go::RelayChosen { relay, then_enter: self.then_enter })
    }

    fn show_field(&mut self, ui: &mut Ui) -> Option<RelayAddress> {
        let width = ui.available_width();
        let submitted =
            widgets::link_field(ui, "relay-field", &mut self.text, PASTE_LIMIT, width).focus_if_free().submitted;
        let is_chosen = Button::new("relay-use").primary().width(width).height(44.0).show(ui) || submitted;
        widgets::hint(ui, t!(ui, "relay-trust"));
        if !is_chosen {
            return None;
        }
        let parsed = self.text.parse::<RelayAddress>();
        self.refusal = parsed.as_ref().err().map(|error| error.explain(ui.words()));
        parsed.ok()
    }
}

/// Under the message `id`. Each relay comes with its name, if that is known.
fn show_list(ui: &mut Ui, id: &str, relays: &[(Option<String>, RelayAddress)]) -> Option<RelayAddress> {
    if !relays.is_empty() {
        widgets::body(ui, ui.words().get(id));
    }
    let mut chosen = None;
    for ((name, relay), number) in relays.iter().zip(1..=LISTED) {
        let label = match name {
            _ if ui.preferences().streamer_mode => t!(ui, "relay-numbered", number = number),
            Some(name) => format!("{name} · {}", relay.place()),
            None => relay.place(),
        };
        if Button::labeled(id, label).width(ui.available_width()).show(ui) {
            chosen = Some(relay.clone());
        }
    }
    chosen
}
