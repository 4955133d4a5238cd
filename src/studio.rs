//! What follows from the preferences outside the window: the settings file, and the overlay's server.

use std::{
    net::{Ipv4Addr, SocketAddr},
    sync::Arc,
};

use visavis_app::{AppError, DataDir, Launch, Overlay, Preferences, Reporter, Serving, Settings};

use crate::preferences;

pub struct Studio {
    data: DataDir,
    /// As they were last acted on. What the command line has asked for is in here, and so is never saved.
    applied: Arc<Preferences>,
    pub overlay: Overlay,
    /// From the command line, in place of the port in the settings.
    address: Option<SocketAddr>,
    /// With the address that was asked for.
    serving: Option<(SocketAddr, Result<Serving, AppError>)>,
}

impl Studio {
    pub fn new(launch: &Launch, saved: Preferences, reporter: &Reporter) -> Self {
        preferences::change(|preferences| {
            *preferences = saved;
            preferences.stream_window |= launch.stream;
            preferences.overlay |= launch.overlay.is_some();
        });
        let (data, address) = (launch.data.clone(), launch.overlay);
        let mut studio =
            Self { data, applied: preferences::get(), overlay: Overlay::default(), address, serving: None };
        studio.update_overlay(reporter);
        studio
    }

    pub fn serving(&self) -> Option<&Result<Serving, AppError>> {
        self.serving.as_ref().map(|(_, serving)| serving)
    }

    pub fn has_changes(&self) -> bool {
        self.applied != preferences::get()
    }

    /// A change that cannot be saved still holds until the program ends.
    pub fn apply_changes(&mut self, reporter: &Reporter) -> Result<(), AppError> {
        let before = std::mem::replace(&mut self.applied, preferences::get());
        self.address.take_if(|_| before.overlay_port != self.applied.overlay_port);
        self.update_overlay(reporter);
        Settings::save_preferences(&self.data, &before, &self.applied)
    }

    fn update_overlay(&mut self, reporter: &Reporter) {
        self.overlay.set_preferences(&self.applied);
        let address = self.address.unwrap_or((Ipv4Addr::LOCALHOST, self.applied.overlay_port).into());
        self.serving.take_if(|(asked, _)| !self.applied.overlay || *asked != address);
        if self.applied.overlay && self.serving.is_none() {
            let serving = self.overlay.serve(address).inspect(|serving| reporter.report_overlay(serving));
            self.serving = Some((address, serving));
        }
    }
}
