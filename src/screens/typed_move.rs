//! A move that is being typed.

use bevy_egui::egui::Ui;
use visavis_rules::{Move, Point, Variant};

use crate::look::{Look, widgets};

/// As in `20-20`.
const LONGEST: usize = 5;

#[derive(Default)]
pub struct TypedMove(String);

impl TypedMove {
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// A letter or a digit takes the keyboard from whichever button has it.
    pub fn take_text(&mut self, ui: &Ui, text: &str) {
        let letters = text.to_ascii_lowercase().replace(|it: char| !it.is_ascii_alphanumeric() && it != '-', "");
        self.0 += &letters;
        self.0.truncate(LONGEST);
        if let Some(id) = ui.memory(|memory| memory.focused())
            && !letters.is_empty()
        {
            ui.memory_mut(|memory| memory.surrender_focus(id));
        }
    }

    pub fn erase_letter(&mut self) {
        self.0.pop();
    }

    pub fn point(&self, variant: Variant) -> Option<Point> {
        variant.parse_move(&self.0).ok()?.point()
    }

    /// Gives the move, or else what to say.
    pub fn finish(&mut self, ui: &Ui, variant: Variant) -> Result<Move, String> {
        let text = std::mem::take(&mut self.0);
        variant.parse_move(&text).map_err(|_| t!(ui, "typed-unknown", text = text))
    }

    pub fn show(&self, ui: &mut Ui) {
        if !self.is_empty() {
            widgets::notice(ui, "notice-typed", ui.colors().accent, |ui| {
                widgets::heading(ui, t!(ui, "typed-move", text = self.0.as_str()))
            });
        }
    }
}
