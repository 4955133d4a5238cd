//! Offers, in a strip by the buttons that make them.

use bevy_egui::egui::{Align, Layout, Rect, Sense, StrokeKind, Ui, UiBuilder, vec2};
use egui_phosphor::regular as icon;
use visavis_session::{Ask, Command, MatchView, OpenOffer};

use crate::{
    live::Live,
    look::{
        Look, theme,
        widgets::{self, Button},
    },
    probe,
};

pub(super) const HEIGHT: f32 = 44.0;

/// The foremost offer. Tells whether there is one.
pub(super) fn show(ui: &mut Ui, live: &Live, view: &MatchView) -> bool {
    let Some(offer) = live.situation.foremost_offer() else { return false };
    let (heading, terms) = ui.words().offer(offer, view.peer_name().as_str(), view);
    let id = match offer.ask {
        _ if offer.mine => "notice-asked",
        Ask::Draw => "notice-draw",
        Ask::Takeback => "notice-takeback",
        Ask::Next(_) => "notice-rematch",
    };
    let rect = ui.allocate_exact_size(vec2(ui.available_width(), HEIGHT), Sense::hover()).0;
    let outline = if offer.mine { ui.colors().border } else { ui.colors().accent };
    ui.painter().rect(rect, theme::RADIUS, ui.colors().panel, (1.0, outline), StrokeKind::Inside);
    probe::note(ui, id, rect);
    let (command, taken) = show_buttons(ui, id, rect.shrink2(vec2(5.0, 0.0)), offer);
    if let Some(command) = command {
        live.send(command);
    }
    let room = rect.with_min_x(rect.left() + 9.0).with_max_x(taken.left() - 3.0);
    let mut text = ui.new_child(UiBuilder::new().max_rect(room).layout(Layout::left_to_right(Align::Center)));
    widgets::text(&mut text, heading, theme::strong(12.0), ui.colors().text);
    if let Some(terms) = terms {
        widgets::hint(ui, terms);
    }
    true
}

/// `id` keeps a button from being pressed for an offer that has just taken another's place. Also gives their room.
fn show_buttons(ui: &mut Ui, id: &str, rect: Rect, OpenOffer { ask, mine }: OpenOffer) -> (Option<Command>, Rect) {
    let ui =
        &mut ui.new_child(UiBuilder::new().id_salt(id).max_rect(rect).layout(Layout::right_to_left(Align::Center)));
    ui.spacing_mut().item_spacing.x = 2.0;
    let answer = |accept| Command::Answer { ask: Some(ask), accept };
    let buttons = if mine {
        vec![(Button::symbol("withdraw", icon::X), Command::Withdraw(Some(ask)))]
    } else {
        vec![
            (Button::symbol("decline", icon::X), answer(false)),
            (Button::symbol("accept", icon::CHECK).primary().width(34.0), answer(true)),
        ]
    };
    let pressed = buttons.into_iter().filter_map(|(button, command)| button.height(34.0).show(ui).then_some(command));
    (pressed.last(), ui.min_rect())
}

/// What has become of the last offer, until the game moves on.
pub(super) fn answer(ui: &Ui, live: &Live) -> Option<String> {
    live.chat.answer().map(|(ask, state)| ui.words().offer_answer(ask, state))
}

/// Above the buttons of a running game. It keeps its room, so that nothing moves, and else tells the series.
pub(super) fn show_in_place(ui: &mut Ui, rect: Rect, live: &Live, view: &MatchView) {
    if !widgets::within(ui, "offers", rect, |ui| show(ui, live, view)) {
        let ui = &mut ui.new_child(UiBuilder::new().max_rect(rect).layout(Layout::left_to_right(Align::Center)));
        widgets::hint(ui, answer(ui, live).unwrap_or_else(|| visavis_view::series_text(view, ui.words())));
    }
}
