//! The one question before hosting: is the friend on the same network, or somewhere else?

use bevy_egui::egui::Ui;
use egui_phosphor::regular as icon;
use visavis_client::{Network, Plan, Scope};
use visavis_net::StunServer;
use visavis_protocol::{DEFAULT_PORT, InviteError, RelayAddress, Site};
use visavis_table::Setup;

use super::{Go, join::PASTE_LIMIT, page::Page};
use crate::{
    look::{
        Look, theme,
        widgets::{self, Button},
    },
    preferences::LivePreferences,
    words::Explain,
};

pub struct Distance {
    pub setup: Setup,
    pub relay: Option<RelayAddress>,
    pub near: Scope,
    /// What is in the field. None until that is first shown.
    pub public_url: Option<String>,
}

impl Distance {
    fn show_listing(&mut self, ui: &mut Ui) {
        let listings = [(Button::new("where-listed"), Scope::Nearby), (Button::new("where-unlisted"), Scope::Unlisted)];
        widgets::choices(ui, &t!(ui, "where-listing"), &mut self.near, listings);
        let hint = if self.near == Scope::Nearby { t!(ui, "where-listed-hint") } else { t!(ui, "where-unlisted-hint") };
        widgets::hint(ui, hint);
    }

    fn ask_for_public_url(&mut self, ui: &mut Ui, network: &Network) -> Result<Option<Site>, InviteError> {
        let saved = || ui.preferences().public_url.as_ref().map(Site::to_string).unwrap_or_default();
        let text = self.public_url.get_or_insert_with(saved);
        widgets::link_field(ui, "public-url-field", text, PASTE_LIMIT, ui.available_width());
        let site = if text.trim().is_empty() { Ok(None) } else { text.parse::<Site>().map(Some) };
        let port = network.bind.port.unwrap_or(DEFAULT_PORT).to_string();
        match &site {
            Ok(None) => {}
            Ok(Some(_)) => widgets::hint(ui, t!(ui, "public-url-hint", port = port)),
            Err(error) => widgets::warning(ui, &error.explain(ui.words())),
        }
        site
    }

    pub fn show(
        &mut self,
        ui: &mut Ui,
        page: Page<'_>,
        network: &Network,
        preferences: &mut LivePreferences,
    ) -> Option<Go> {
        page.show(ui, t!(ui, "where-title"), (560.0, 480.0), |ui| {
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
            // The command line's takes the field's place.
            if network.page.is_some() && network.public_url.is_none() {
                let site = self.ask_for_public_url(ui, network);
                if far {
                    preferences.edit().public_url = site.ok()?;
                }
            }
            let scope = near.then_some(self.near).or(far.then_some(Scope::Internet))?;
            Some(Go::Start(Plan::Host(self.setup, scope, self.relay.clone())))
        })
    }
}
