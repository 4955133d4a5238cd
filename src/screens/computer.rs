//! Choosing the computer's level, or in its place another program or a stream's chat.

use bevy_egui::egui::{Ui, vec2};
use visavis_cli::{LastSetups, Preferences, engine_name};
use visavis_rules::Kind;
use visavis_session::Computer;
use visavis_table::Name;
use visavis_view::Persona;

use super::chat_choice::ChatChoice;
use crate::{
    look::{
        Look, face,
        widgets::{self, Button},
    },
    words::Words,
};

const USUAL: Opponent = Opponent::Level(2);

#[derive(Clone, Copy, PartialEq)]
pub enum Opponent {
    Level(u8),
    Engine,
    Chat,
}

pub struct ComputerChoice {
    pub opponent: Opponent,
    command: String,
    pub chat: ChatChoice,
}

impl ComputerChoice {
    /// At the level that was played last.
    pub fn last(setups: &LastSetups, preferences: &Preferences) -> Self {
        let level = setups.0.get("computer").and_then(|(_, level)| *level).filter(|level| (1..=5).contains(level));
        Self {
            opponent: level.map_or(USUAL, Opponent::Level),
            command: String::new(),
            chat: ChatChoice::last(preferences),
        }
    }

    pub fn choose(&mut self, computer: &Computer) {
        match computer {
            Computer::Level(level) => self.opponent = Opponent::Level(*level),
            Computer::Engine(command) => (self.opponent, self.command) = (Opponent::Engine, command.clone()),
            Computer::Chat(seat) => (self.opponent, self.chat) = (Opponent::Chat, seat.into()),
        }
    }

    pub fn level(&self) -> Option<u8> {
        if let Opponent::Level(level) = self.opponent { Some(level) } else { None }
    }

    pub fn show(&mut self, ui: &mut Ui, kind: Kind) {
        let words = ui.words();
        let protocol = kind.facts().engine_protocol;
        let levels = Persona::ALL.map(|persona| {
            let button = Button::labeled(&format!("level-{}", persona.level()), persona.label(*words));
            (button, Opponent::Level(persona.level()))
        });
        let engine = protocol.map(|_| (Button::new("computer-engine"), Opponent::Engine));
        let opponents = levels.into_iter().chain(engine).chain([(Button::new("computer-chat"), Opponent::Chat)]);
        widgets::choices(ui, &t!(ui, "computer-choice"), &mut self.opponent, opponents);
        match (self.opponent, protocol) {
            (Opponent::Level(level), _) => widgets::captioned(ui, "", |ui| {
                let persona = Persona::at(level);
                face::draw(ui, persona, ui.cursor().left_top() + vec2(17.0, 17.0), 17.0, true);
                ui.allocate_space(vec2(34.0, 34.0));
                widgets::body(ui, persona.line(*words));
            }),
            (Opponent::Engine, Some(protocol)) => widgets::captioned(ui, "", |ui| {
                widgets::field(ui, "computer-command", &mut self.command, 4096, 320.0);
                widgets::hint(ui, t!(ui, "computer-protocol", protocol = protocol.to_string()));
            }),
            (Opponent::Engine, None) => {
                self.opponent = USUAL;
                ui.request_repaint();
            }
            (Opponent::Chat, _) => self.chat.show(ui),
        }
    }

    /// Or else what has yet to be typed.
    pub fn chosen(&self, words: Words) -> Result<(Computer, Name), String> {
        let chosen = match self.opponent {
            Opponent::Level(level) => Some(Computer::Level(level)).zip(Persona::at(level).player_name(*words)),
            Opponent::Engine => Some(Computer::Engine(self.command.clone())).zip(engine_name(&self.command)),
            Opponent::Chat => self.chat.chosen().map(Computer::Chat).zip(t!(words, "chat-player").parse().ok()),
        };
        chosen.ok_or_else(|| match self.opponent {
            Opponent::Chat => t!(words, "chat-no-channel"),
            _ => t!(words, "computer-no-command"),
        })
    }
}
