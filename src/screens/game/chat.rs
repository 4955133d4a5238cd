//! The chat panel.

use bevy_egui::egui::{Align2, Label, Rect, RichText, ScrollArea, Ui, vec2};
use visavis_client::{Command, Speaker};
use visavis_table::{ChatText, TextError};

use super::GameScreen;
use crate::{
    live::Live,
    look::{strips, theme, widgets},
    preferences,
    words::Explain,
};

impl GameScreen {
    pub(super) fn show_chat(&mut self, ui: &mut Ui, rect: Rect, live: &Live, time: f64) {
        let mut inner = rect.shrink(if rect.height() > 100.0 { 12.0 } else { 0.0 });
        if inner != rect {
            ui.painter().rect_filled(rect, theme::RADIUS, theme::panel());
        }
        if rect.height() > 300.0 {
            let head = strips::take_top(&mut inner, 22.0);
            ui.painter().text(head.left_center(), Align2::LEFT_CENTER, t!("chat"), theme::strong(15.0), theme::text());
            if let count @ 1.. = live.situation.spectators() {
                ui.painter().text(
                    head.right_center(),
                    Align2::RIGHT_CENTER,
                    t!("watching", count = count),
                    theme::regular(theme::SMALL),
                    theme::muted(),
                );
            }
        }
        let entry = strips::take_bottom(&mut inner, 36.0);
        // The limit is checked on sending, so that a long paste is refused and not silently cut.
        let field = widgets::within(ui, "chat-entry", entry, |ui| {
            widgets::field(ui, "chat-field", &mut self.chat_draft, 4 * ChatText::LIMIT, entry.width())
        });
        if field.submitted {
            match self.chat_draft.parse() {
                Ok(text) => {
                    live.send(Command::Say(text));
                    self.chat_draft.clear();
                }
                Err(TextError::Empty) => {}
                Err(error) => self.remark(error.explain(), time),
            }
        }
        if inner.height() > 16.0 {
            widgets::within(ui, "chat-lines", inner, |ui| show_lines(ui, live));
        }
    }
}

fn show_lines(ui: &mut Ui, live: &Live) {
    ui.spacing_mut().item_spacing = vec2(0.0, 2.0);
    ScrollArea::vertical().auto_shrink(false).min_scrolled_height(0.0).stick_to_bottom(true).show(ui, |ui| {
        let mut previous = None;
        let preferences = preferences::get();
        preferences.mute_chat.then(|| widgets::hint(ui, t!("chat-muted")));
        for (name, line) in live.chat.iter().filter_map(|line| Some((preferences.speaker(line)?, line))) {
            if previous.replace((line.speaker, &line.name)) != Some((line.speaker, &line.name)) {
                let (name, ink) = match line.speaker {
                    Speaker::Me => (line.name.to_string(), theme::accent()),
                    Speaker::Opponent => (name.to_string(), theme::opponent()),
                    Speaker::Spectator => (t!("chat-spectator", name = line.name.as_str()), theme::muted()),
                };
                ui.add_space(6.0);
                widgets::text(ui, name, theme::strong(theme::SMALL), ink);
            }
            ui.add(Label::new(RichText::new(line.text.as_str()).color(theme::text())).wrap().selectable(true));
        }
    });
}
