//! The one question before hosting: is the friend on the same network, or somewhere else?

use bevy_egui::egui::Ui;
use egui_phosphor::regular as icon;
use visavis_client::{Network, Plan, Scope};
use visavis_net::StunServer;
use visavis_protocol::RelayAddress;
use visavis_table::Setup;

use super::{Go, page::Page};
use crate::look::{
    theme,
    widgets::{self, Button},
};

pub struct Distance {
    pub setup: Setup,
    pub relay: Option<RelayAddress>,
    pub near: Scope,
}

impl Distance {
    fn show_listing(&mut self, ui: &mut Ui) {
        let listings = [(Button::new("where-listed"), Scope::Nearby), (Button::new("where-unlisted"), Scope::Unlisted)];
        widgets::choices(ui, &t!(ui, "where-listing"), &mut self.near, listings);
        let hint = if self.near == Scope::Nearby { t!(ui, "where-listed-hint") } else { t!(ui, "where-unlisted-hint") };
        widgets::hint(ui, hint);
    }

    pub fn show(&mut self, ui: &mut Ui, page: Page<'_>, network: &Network) -> Option<Go> {
        page.show(ui, t!(ui, "where-title"), (560.0, 400.0), |ui| {
            let near = widgets::choice(ui, "where-near", icon::HOUSE, &t!(ui, "where-near-detail"), false);
            // A line is for those who have its link.
            if !network.has_queue {
                self.show_listing(ui);
            }
            ui.add_space(theme::MARGIN);
            let far = widgets::choice(
                ui,
                "where-far",
                icon::GLOBE_HEMISPHERE_WEST,
                &t!(ui, "where-far-detail"),
                network.internet,
            );
            let servers = network.stun.iter().map(StunServer::host).collect::<Vec<_>>().join(", ");
            widgets::hint(
                ui,
                if servers.is_empty() {
                    t!(ui, "where-far-router")
                } else {
                    t!(ui, "where-far-hint", servers = servers)
                },
            );
            let scope = near.then_some(self.near).or(far.then_some(Scope::Internet))?;
            Some(Go::Start(Plan::Host(self.setup, scope, self.relay.clone())))
        })
    }
}
