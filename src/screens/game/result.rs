//! The result's card.

use bevy_egui::egui::{Rect, Ui, vec2};
use egui_phosphor::regular as icon;
use visavis_view::{
    Headline,
    game::{GameAction, GameContext, ResultCard},
};

use super::{GameScreen, Stage, actions, layout::Layout, offers};
use crate::{
    boards::show,
    look::{
        Look, strips, theme,
        widgets::{self, Button},
    },
    probe,
};

impl GameScreen {
    /// Takes its room off the foot of `column`.
    pub(super) fn show_result(&mut self, ui: &mut Ui, stage: &mut Stage<'_>, column: &mut Rect, cx: GameContext<'_>) {
        if self.model.is_ending(cx) {
            stage.pace.animate();
        }
        let Some(card) = self.model.result(cx) else { return };
        let height = self.result_rect.map_or(160.0, |drawn| drawn.height());
        let rect = strips::take_bottom(column, height);
        let answer = self.model.last_answer(cx);
        let (action, drawn) =
            widgets::within(ui, "result", rect, |ui| (show_card(ui, &card, answer, cx), ui.min_rect()));
        probe::note(ui, "notice-result", drawn);
        if let Some(shown) = card.celebration {
            show::confetti(ui, drawn, shown, Layout::last_board(ui));
            stage.pace.animate();
        }
        if self.result_rect.replace(drawn).is_none_or(|before| (before.height() - drawn.height()).abs() > 0.5) {
            stage.pace.animate();
        }
        self.act(ui, action, cx);
    }
}

fn show_card(ui: &mut Ui, card: &ResultCard<'_>, answer: Option<String>, cx: GameContext<'_>) -> Option<GameAction> {
    let ink = match card.headline {
        Headline::YouWin => ui.colors().success,
        Headline::YouLose => ui.colors().text,
        _ => ui.colors().accent,
    };
    let is_large = card.is_fresh && card.headline != Headline::YouLose;
    let (outline, size) = if is_large { (ink, 32.0) } else { (ui.colors().border, 19.0) };
    widgets::card(ui, outline, 8, |ui| {
        ui.spacing_mut().item_spacing.y = 4.0;
        widgets::text(ui, &card.title, theme::strong(size), ink);
        widgets::text(ui, &card.reason, theme::regular(13.5), ui.colors().text);
        if let Some(note) = &card.note {
            widgets::hint(ui, note.clone());
        }
        let first = actions::row(ui, &Vec::from_iter(card.again.iter().chain(&card.review).cloned()));
        let offers = cx.offers();
        let second = if offers.is_empty() { show_second_row(ui, card, answer) } else { offers::show_all(ui, offers) };
        let third = if card.ways_out.is_empty() { None } else { actions::row(ui, &card.ways_out) };
        first.or(second).or(third)
    })
}

/// As high as an offer, which takes its place.
fn show_second_row(ui: &mut Ui, card: &ResultCard<'_>, answer: Option<String>) -> Option<GameAction> {
    let save = card.save.as_ref()?;
    let row = |ui: &mut Ui| {
        let Some(other) = &card.other else {
            return actions::button(save).width(ui.available_width()).show(ui).then_some(save.action);
        };
        let is_other = Button::from(other).width(ui.available_width() - 28.0 - theme::GAP).show(ui);
        let is_saved = Button::symbol("save-go", icon::FLOPPY_DISK).probed_as(&save.id).show(ui);
        is_other.then_some(other.action).or(is_saved.then_some(save.action))
    };
    let action =
        ui.allocate_ui(vec2(ui.available_width(), offers::HEIGHT), |ui| ui.horizontal_centered(row).inner).inner;
    if let Some(answer) = answer {
        widgets::hint(ui, answer);
    }
    action
}
