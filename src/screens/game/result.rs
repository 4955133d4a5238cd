//! The result's card.

use bevy_egui::egui::{Align2, Rect, Ui, vec2};
use egui_phosphor::regular as icon;
use visavis_view::{
    Headline,
    game::{GameAction, GameContext, ResultCard, ResultPlace},
};

use super::{GameScreen, Stage, actions, offers};
use crate::{
    look::{
        Look, strips, theme,
        widgets::{self, Button},
    },
    probe,
};

const WIDTH_ON_BOARD: f32 = 340.0;

impl GameScreen {
    /// Takes its room off the foot of `column` once it has left the board.
    pub(super) fn show_result(
        &mut self,
        ui: &mut Ui,
        stage: &mut Stage<'_>,
        board: Rect,
        column: &mut Rect,
        cx: GameContext<'_>,
    ) {
        if self.model.is_ending(cx) {
            stage.pace.animate();
        }
        let Some(card) = self.model.result(cx) else { return };
        let height = self.result_rect.map_or(160.0, |drawn| drawn.height());
        let on_board = |side: Align2| {
            side.align_size_within_rect(vec2(WIDTH_ON_BOARD, height), board.shrink(board.width() * 0.07))
        };
        let rect = match card.place {
            ResultPlace::Top => on_board(Align2::CENTER_TOP),
            ResultPlace::Bottom => on_board(Align2::CENTER_BOTTOM),
            ResultPlace::Beside => strips::take_bottom(column, height),
        };
        let answer = self.model.last_answer(cx);
        let (action, drawn) =
            widgets::within(ui, "result", rect, |ui| (show_card(ui, &card, answer, cx), ui.min_rect()));
        probe::note(ui, "notice-result", drawn);
        if self.result_rect.replace(drawn).is_none_or(|before| (before.height() - drawn.height()).abs() > 0.5) {
            stage.pace.animate();
        }
        self.act(ui, action, cx);
    }
}

fn show_card(ui: &mut Ui, card: &ResultCard<'_>, answer: Option<String>, cx: GameContext<'_>) -> Option<GameAction> {
    let is_on_board = card.place != ResultPlace::Beside;
    let ink = match card.headline {
        Headline::YouWin => ui.colors().success,
        Headline::YouLose => ui.colors().warning,
        _ => ui.colors().accent,
    };
    let (outline, padding, size) = if is_on_board { (ink, 16, 30.0) } else { (ui.colors().border, 8, 19.0) };
    widgets::card(ui, outline, padding, |ui| {
        ui.spacing_mut().item_spacing.y = if is_on_board { theme::GAP } else { 4.0 };
        let corner = Align2::RIGHT_TOP.align_size_within_rect(vec2(28.0, 28.0), ui.max_rect());
        let is_closed =
            is_on_board && widgets::within(ui, "close", corner, |ui| Button::symbol("result-close", icon::X).show(ui));
        ui.scope(|ui| {
            ui.set_max_width(ui.available_width() - if is_on_board { 30.0 } else { 0.0 });
            widgets::text(ui, &card.title, theme::strong(size), ink);
        });
        widgets::text(ui, &card.reason, theme::regular(13.5), ui.colors().text);
        if let Some(note) = &card.note {
            widgets::hint(ui, note.clone());
        }
        let first = actions::row(ui, &Vec::from_iter(card.again.iter().chain(&card.review).cloned()));
        let offers = cx.offers();
        let second = if offers.is_empty() { show_second_row(ui, card, answer) } else { offers::show_all(ui, offers) };
        let third = if card.ways_out.is_empty() { None } else { actions::row(ui, &card.ways_out) };
        first.or(second).or(third).or(is_closed.then_some(GameAction::ShowBoard))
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
