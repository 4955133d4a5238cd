//! The player's preferences, and what follows from them outside the window: the settings file and the overlay's server.

use std::{
    net::{Ipv4Addr, SocketAddr},
    path::{Path, PathBuf},
    sync::Arc,
};

use visavis_cli::{AppError, DataDir, Launch, Overlay, Preferences, Reporter, Serving, Settings};

use crate::clerk::Clerk;

pub struct LivePreferences {
    data: DataDir,
    reporter: Reporter,
    current: Arc<Preferences>,
    /// As they were last acted on. What the command line has asked for is in here, and so is never saved.
    applied: Arc<Preferences>,
    pub overlay: Overlay,
    /// From the command line, in place of the port in the settings.
    address: Option<SocketAddr>,
    /// With the address that was asked for.
    serving: Option<(SocketAddr, Result<Serving, AppError>)>,
    local_files: Option<PathBuf>,
}

impl LivePreferences {
    pub fn new(launch: &Launch, mut saved: Preferences) -> Self {
        saved.stream_window |= launch.stream;
        saved.overlay |= launch.overlay.is_some();
        let current = Arc::new(saved);
        let mut preferences = Self {
            data: launch.data.clone(),
            reporter: Reporter::new(launch.data.clone(), launch.json),
            applied: current.clone(),
            current,
            overlay: Overlay::default(),
            address: launch.overlay,
            serving: None,
            local_files: None,
        };
        preferences.update_overlay();
        preferences
    }

    pub fn get(&self) -> &Arc<Preferences> {
        &self.current
    }

    /// What is changed here shows in the next pass, and is saved by [`Self::apply_changes`].
    pub fn edit(&mut self) -> &mut Preferences {
        Arc::make_mut(&mut self.current)
    }

    pub fn serving(&self) -> Option<&Result<Serving, AppError>> {
        self.serving.as_ref().map(|(_, serving)| serving)
    }

    /// The folder of the files that lead to the overlay, while it is served.
    pub fn local_files(&self) -> Option<&Path> {
        if self.serving.is_some() { self.local_files.as_deref() } else { None }
    }

    pub fn has_changes(&self) -> bool {
        self.applied != self.current
    }

    /// A change that cannot be saved still holds until the program ends.
    pub fn apply_changes(&mut self, clerk: &Clerk) {
        let before = std::mem::replace(&mut self.applied, self.current.clone());
        if before.overlay_port != self.applied.overlay_port {
            self.address = None;
        }
        self.update_overlay();
        let data = self.data.clone();
        let after = self.applied.clone();
        clerk.save(move || Settings::save_preferences(&data, &before, &after));
    }

    fn update_overlay(&mut self) {
        self.overlay.set_preferences(&self.applied);
        let address = self.address.unwrap_or((Ipv4Addr::LOCALHOST, self.applied.overlay_port).into());
        self.serving.take_if(|(asked, _)| !self.applied.overlay || *asked != address);
        if self.applied.overlay && self.serving.is_none() {
            let serving = self.overlay.serve(address);
            self.local_files = serving.as_ref().ok().and_then(|serving| serving.write_local_files(&self.data).ok());
            if let Ok(serving) = &serving {
                self.reporter.report_overlay(serving);
            }
            self.serving = Some((address, serving));
        }
    }
}
