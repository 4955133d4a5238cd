//! The questions that the player has brought up.

use bevy_egui::egui::{Align, Layout, ScrollArea, Ui, vec2};
use visavis_protocol::Purpose;
use visavis_view::game::{GameAction, GameContext, SpectatorList};

use super::{GameScreen, actions};
use crate::{
    live::Live,
    look::{
        Look, theme,
        widgets::{self, Button},
    },
    screens::links::copy_invite,
};

impl GameScreen {
    pub(super) fn show_dialog(&mut self, ui: &Ui, cx: GameContext<'_>, live: &Live) {
        let Some(dialog) = self.model.dialog(cx) else { return };
        let mut action = None;
        let is_dismissed = widgets::dialog(ui, "game-dialog", 400.0, |ui| {
            widgets::text(ui, dialog.title, theme::strong(20.0), ui.colors().text);
            widgets::body(ui, dialog.text);
            action = match dialog.spectators {
                Some(list) => show_spectators(ui, list, live),
                None => actions::row(ui, &dialog.controls),
            };
        });
        self.act(ui, action.or(is_dismissed.then_some(GameAction::Close)), cx);
    }
}

fn show_spectators(ui: &mut Ui, list: SpectatorList, live: &Live) -> Option<GameAction> {
    if let Some(invitation) = &live.situation.invitation {
        copy_invite(ui, invitation, Purpose::Watch, Button::primary);
    }
    widgets::heading(ui, list.heading);
    let mut action = None;
    ScrollArea::vertical().max_height(160.0).auto_shrink([false, true]).min_scrolled_height(0.0).show(ui, |ui| {
        for (name, remove) in list.names {
            ui.allocate_ui_with_layout(vec2(ui.available_width(), 26.0), Layout::left_to_right(Align::Center), |ui| {
                widgets::text(ui, name, theme::regular(theme::BODY), ui.colors().text);
                ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                    if let Some(remove) = remove
                        && Button::from(&remove).height(26.0).show(ui)
                    {
                        action = Some(remove.action);
                    }
                });
            });
        }
    });
    if let Some((switch, agreement)) = list.gallery {
        action = actions::row(ui, &[switch]).or(action);
        widgets::hint(ui, agreement);
    }
    widgets::button_row(ui, [(Button::new("close"), GameAction::Close)]).or(action)
}
