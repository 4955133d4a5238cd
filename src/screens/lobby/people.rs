//! Who is in the lobby.

use bevy_egui::egui::{Align2, Id, Rect, ScrollArea, Sense, Ui, vec2};
use egui_phosphor::regular as icon;
use visavis_view::lobby::{Block, LobbyContext, PersonRow};

use super::LobbyScreen;
use crate::{
    access,
    look::{
        Look, strips, theme,
        widgets::{self, paint_line},
    },
};

const ROW: f32 = 28.0;

/// Gives the room inside.
pub(super) fn panel(ui: &Ui, rect: Rect, title: &str) -> Rect {
    ui.painter().rect_filled(rect, theme::RADIUS, ui.colors().panel);
    let mut inner = rect.shrink(12.0);
    let head = strips::take_top(&mut inner, 18.0);
    paint_line(ui, head.left_center(), Align2::LEFT_CENTER, title, theme::strong(15.0), ui.colors().text, head.width());
    inner
}

impl LobbyScreen {
    pub(super) fn show_people(&mut self, ui: &mut Ui, rect: Rect, cx: LobbyContext<'_>) {
        let (heading, people, pager) = self.panels.people(cx);
        let mut inner = panel(ui, rect, &heading).expand2(vec2(6.0, 0.0));
        if let Some(pager) = pager {
            let rows = if matches!(pager, Block::Chips(Some(_), _)) { 2.0 } else { 1.0 };
            widgets::within(ui, "people-pager", strips::take_bottom(&mut inner, rows * ROW), |ui| {
                self.show_blocks(ui, &[pager], cx)
            });
        }
        widgets::within(ui, "people", inner, |ui| {
            ui.spacing_mut().item_spacing.y = 0.0;
            ScrollArea::vertical().auto_shrink(false).min_scrolled_height(0.0).show(ui, |ui| {
                for person in people {
                    if show_person(ui, &person) {
                        self.take(person.action);
                    }
                }
            });
        });
    }
}

/// Tells whether it was clicked.
fn show_person(ui: &mut Ui, person: &PersonRow) -> bool {
    let colors = ui.colors();
    let rect = ui.allocate_exact_size(vec2(ui.available_width(), ROW), Sense::hover()).0;
    let response = ui.interact(rect, Id::new(("person", &person.name)), Sense::click());
    access::name(&response, false, || person.name.clone());
    if response.hovered() {
        ui.painter().rect_filled(rect, 6.0, colors.raised);
    }
    let rect = rect.shrink2(vec2(6.0, 0.0));
    let (mark, mark_ink) =
        if person.is_registered { (icon::SEAL_CHECK, colors.opponent) } else { (icon::USER, colors.muted) };
    ui.painter().text(rect.left_center(), Align2::LEFT_CENTER, mark, theme::icons(15.0), mark_ink);
    let used = ui.painter().text(
        rect.right_center(),
        Align2::RIGHT_CENTER,
        &person.details,
        theme::regular(theme::SMALL),
        colors.muted,
    );
    let ink = if person.is_me { colors.accent } else { colors.text };
    let at = rect.left_center() + vec2(22.0, 0.0);
    paint_line(
        ui,
        at,
        Align2::LEFT_CENTER,
        &person.name,
        theme::regular(theme::BODY),
        ink,
        rect.width() - 28.0 - used.width(),
    );
    widgets::clicked(ui, &person.id, response)
}
