//! Offers, in a strip by the buttons that make them.

use bevy_egui::egui::{Align, Layout, Rect, Sense, StrokeKind, Ui, UiBuilder, vec2};
use egui_phosphor::regular as icon;
use visavis_view::game::{GameAction, GameContext, OfferStrip};

use crate::{
    look::{
        Look, strips, theme,
        widgets::{self, Button},
    },
    probe,
};

pub(super) const HEIGHT: f32 = 44.0;

/// None of them may be left out, so they are stacked.
pub(super) fn show_all(ui: &mut Ui, offers: Vec<OfferStrip>) -> Option<GameAction> {
    offers.into_iter().filter_map(|offer| show(ui, offer)).last()
}

fn show(ui: &mut Ui, offer: OfferStrip) -> Option<GameAction> {
    let id = format!("notice-{}", if offer.is_mine { "asked" } else { offer.kind });
    let rect = ui.allocate_exact_size(vec2(ui.available_width(), HEIGHT), Sense::hover()).0;
    let outline = if offer.is_mine { ui.colors().border } else { ui.colors().accent };
    ui.painter().rect(rect, theme::RADIUS, ui.colors().panel, (1.0, outline), StrokeKind::Inside);
    probe::note(ui, &id, rect);
    // The id keeps a button from being pressed for an offer that has just taken another's place.
    let end = UiBuilder::new().id_salt(id).max_rect(rect.shrink2(vec2(5.0, 0.0)));
    let end = &mut ui.new_child(end.layout(Layout::right_to_left(Align::Center)));
    end.spacing_mut().item_spacing.x = 2.0;
    let mut action = None;
    for control in offer.controls.iter().rev() {
        let button = match control.action {
            GameAction::Answer(_, true) => Button::symbol(&control.id, icon::CHECK).primary().width(34.0),
            _ => Button::symbol(&control.id, icon::X),
        };
        if button.height(34.0).show(end) {
            action = Some(control.action);
        }
    }
    let room = rect.with_min_x(rect.left() + 9.0).with_max_x(end.min_rect().left() - 3.0);
    let mut text = ui.new_child(UiBuilder::new().max_rect(room).layout(Layout::left_to_right(Align::Center)));
    widgets::text(&mut text, offer.heading, theme::strong(12.0), ui.colors().text);
    if let Some(terms) = offer.terms {
        widgets::hint(ui, terms);
    }
    action
}

/// Above the buttons of a running game. It keeps its room, so that nothing moves, and else tells the series.
pub(super) fn show_in_place(
    ui: &mut Ui,
    column: &mut Rect,
    cx: GameContext<'_>,
    answer: Option<String>,
) -> Option<GameAction> {
    let mut offers = cx.offers();
    // The room grows upward, and the first offer stays where it was.
    offers.reverse();
    let strip = HEIGHT + ui.spacing().item_spacing.y;
    let rect = strips::take_bottom(column, HEIGHT + strip * offers.len().saturating_sub(1) as f32);
    if !offers.is_empty() {
        return widgets::within(ui, "offers", rect, |ui| show_all(ui, offers));
    }
    let ui = &mut ui.new_child(UiBuilder::new().max_rect(rect).layout(Layout::left_to_right(Align::Center)));
    widgets::hint(ui, answer.unwrap_or_else(|| cx.standing()));
    None
}
