//! Choosing the computer's level, or another program in its place.

use bevy_egui::egui::Ui;
use visavis_app::engine_name;
use visavis_client::Computer;
use visavis_rules::Kind;
use visavis_table::Name;

use crate::look::widgets::{self, Button};

pub struct Rival {
    /// None for another program.
    level: Option<u8>,
    command: String,
}

impl Default for Rival {
    fn default() -> Self {
        Self { level: Some(2), command: String::new() }
    }
}

impl Rival {
    pub fn show(&mut self, ui: &mut Ui, kind: Kind) {
        let has_engines = matches!(kind, Kind::Gomoku | Kind::Renju | Kind::Reversi);
        self.level = self.level.or(Self::default().level.filter(|_| !has_engines));
        let levels = (1..=5).map(|level: u8| {
            (Button::labeled(&format!("level-{level}"), t!("rival-level", level = level)), Some(level))
        });
        let engine = has_engines.then(|| (Button::new("rival-engine"), None));
        widgets::choices(ui, &t!("rival"), &mut self.level, levels.chain(engine));
        if self.level.is_none() {
            widgets::captioned(ui, "", |ui| {
                widgets::field(ui, "rival-command", &mut self.command, 4096, 320.0);
                widgets::hint(
                    ui,
                    t!("rival-protocol", protocol = if kind == Kind::Reversi { "GTP" } else { "Gomocup" }),
                );
            });
        }
    }

    /// None until a program has been named.
    pub fn chosen(&self) -> Option<(Computer, Name)> {
        Some(match self.level {
            Some(level) => (Computer::Level(level), t!("rival-name", level = level).parse().ok()?),
            None => (Computer::Engine(self.command.clone()), engine_name(&self.command)?),
        })
    }
}
