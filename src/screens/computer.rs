//! Choosing the computer's level, or another program in its place.

use bevy_egui::egui::{Ui, vec2};
use visavis_cli::{LastSetups, engine_name};
use visavis_rules::Kind;
use visavis_session::Computer;
use visavis_table::Name;
use visavis_view::Persona;

use crate::{
    look::{
        Look, face,
        widgets::{self, Button},
    },
    words::Words,
};

pub struct ComputerChoice {
    /// None for another program.
    pub level: Option<u8>,
    command: String,
}

impl Default for ComputerChoice {
    fn default() -> Self {
        Self { level: Some(2), command: String::new() }
    }
}

impl From<&Computer> for ComputerChoice {
    fn from(computer: &Computer) -> Self {
        match computer {
            Computer::Level(level) => Self { level: Some(*level), command: String::new() },
            Computer::Engine(command) => Self { level: None, command: command.clone() },
        }
    }
}

impl ComputerChoice {
    /// At the level that was played last.
    pub fn last(setups: &LastSetups) -> Self {
        let level = setups.0.get("computer").and_then(|(_, level)| *level).filter(|level| (1..=5).contains(level));
        Self { level: level.or(Self::default().level), command: String::new() }
    }

    pub fn show(&mut self, ui: &mut Ui, kind: Kind) {
        let words = ui.words();
        let protocol = kind.facts().engine_protocol;
        let has_engines = protocol.is_some();
        if !has_engines {
            self.level = self.level.or(Self::default().level);
        }
        let levels = Persona::ALL.map(|persona| {
            (Button::labeled(&format!("level-{}", persona.level()), persona.label(*words)), Some(persona.level()))
        });
        let engine = has_engines.then(|| (Button::new("computer-engine"), None));
        widgets::choices(ui, &t!(ui, "computer-choice"), &mut self.level, levels.into_iter().chain(engine));
        if let Some(persona) = self.level.map(Persona::at) {
            widgets::captioned(ui, "", |ui| {
                face::draw(ui, persona, ui.cursor().left_top() + vec2(17.0, 17.0), 17.0, true);
                ui.allocate_space(vec2(34.0, 34.0));
                widgets::body(ui, persona.line(*words));
            });
        }
        if let Some(protocol) = protocol
            && self.level.is_none()
        {
            widgets::captioned(ui, "", |ui| {
                widgets::field(ui, "computer-command", &mut self.command, 4096, 320.0);
                widgets::hint(ui, t!(ui, "computer-protocol", protocol = protocol.to_string()));
            });
        }
    }

    /// None until a program has been named.
    pub fn chosen(&self, words: Words) -> Option<(Computer, Name)> {
        Some(match self.level {
            Some(level) => (Computer::Level(level), Persona::at(level).player_name(*words)?),
            None => (Computer::Engine(self.command.clone()), engine_name(&self.command)?),
        })
    }
}
