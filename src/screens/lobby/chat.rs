//! The lobby's chat, in its column or in a dialog over a board.

use bevy_egui::egui::{Label, Rect, RichText, ScrollArea, Sense, Ui, vec2};
use egui_phosphor::regular as icon;
use visavis_view::lobby::{ChatRow, LobbyAction, LobbyContext, Voice};

use super::LobbyScreen;
use crate::{
    look::widgets::Button,
    look::{Look, strips, theme, widgets},
};

impl LobbyScreen {
    pub(super) fn show_chat(&mut self, ui: &mut Ui, mut rect: Rect, cx: LobbyContext<'_>) {
        // A board has a chat of its own.
        let is_over_board = cx.situation.view.is_some();
        let id = if is_over_board { "lobby-chat-field" } else { "chat-field" };
        let entry = strips::take_bottom(&mut rect, 36.0);
        let whisper = self.panels.whisper_control(cx);
        if let Some(control) = &whisper {
            let chip = Button::from(control).icon(icon::X).height(26.0).at_most(entry.width());
            if widgets::within(ui, "whisper", strips::take_bottom(&mut rect, 26.0), |ui| chip.show(ui)) {
                self.take(control.action.clone());
            }
        }
        let wants_keys = is_over_board || (whisper.is_some() && !self.panels.has_dialog() && self.account.is_none());
        let field = widgets::within(ui, "lobby-chat-entry", entry, |ui| self.fields.field(ui, id, entry.width()));
        let field = if wants_keys { field.focus_if_free() } else { field };
        if field.submitted {
            self.click = Some(self.fields.send(id, LobbyAction::Say));
        }
        let rows = self.panels.chat_rows(cx);
        if let Some(action) = widgets::within(ui, "lobby-chat-lines", rect, |ui| show_lines(ui, &rows)) {
            self.take(action);
        }
    }
}

fn show_lines(ui: &mut Ui, rows: &[ChatRow]) -> Option<LobbyAction> {
    let mut action = None;
    ui.spacing_mut().item_spacing = vec2(0.0, 2.0);
    ScrollArea::vertical().auto_shrink(false).min_scrolled_height(0.0).stick_to_bottom(true).show(ui, |ui| {
        if ui.preferences().mute_chat {
            widgets::hint(ui, t!(ui, "chat-muted"));
        }
        for row in rows {
            let ink = match row.voice {
                Voice::Mine => ui.colors().accent,
                Voice::Other => ui.colors().muted,
                Voice::Private => ui.colors().opponent,
                Voice::Announcement => ui.colors().warning,
            };
            ui.add_space(6.0);
            let label =
                RichText::new(format!("{} · {}", row.label, row.time)).font(theme::strong(theme::SMALL)).color(ink);
            let label = ui.add(Label::new(label).wrap().sense(if row.action.is_some() {
                Sense::CLICK
            } else {
                Sense::hover()
            }));
            if row.action.is_some() && widgets::clicked(ui, &row.id, label) {
                action.clone_from(&row.action);
            }
            ui.add(Label::new(RichText::new(&row.text).color(ui.colors().text)).wrap().selectable(true));
        }
    });
    action
}
