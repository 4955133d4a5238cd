//! One saved match in the list.

use bevy_egui::egui::{Id, Label, Rect, RichText, Sense, Ui, vec2};
use egui_phosphor::regular as icon;

use super::games::{Fortune, Listed, details};
use crate::{
    boards::miniature,
    look::{
        Look, theme,
        widgets::{Button, ListRow},
    },
    words::Explain,
};

pub const ROW: f32 = 64.0;

pub enum RowAction {
    Replay,
    Review,
    Continue,
    Delete,
}

pub fn show(ui: &mut Ui, listed: &Listed) -> Option<RowAction> {
    let name = &listed.game.name;
    let row = ListRow::new(ui, ROW, name, listed.awaits_player());
    let delete = |ui: &mut Ui| Button::symbol("history-delete", icon::TRASH).show(ui).then_some(RowAction::Delete);
    let summary = match &listed.game.summary {
        Ok(summary) => summary,
        Err(error) => {
            let cause = error.explain(ui.words());
            ui.interact(row.rect, Id::new(("damaged", name)), Sense::hover()).on_hover_text(&cause);
            return row.ink(ui.colors().warning).finish(ui, &t!(ui, "history-damaged"), &cause, delete);
        }
    };
    let picture = Rect::from_min_size(row.rect.min, vec2(ROW, ROW)).shrink(5.0);
    miniature::draw_board(ui, picture, summary.setup.variant, &summary.stones);
    let ink = match listed.fortune() {
        Some(Fortune::Won) => ui.colors().success,
        Some(Fortune::Lost) => ui.colors().warning,
        _ if listed.awaits_player() => ui.colors().accent,
        _ => ui.colors().muted,
    };
    let preferences = ui.preferences();
    let result = RichText::new(listed.result(summary, &preferences)).font(theme::strong(15.0)).color(ink);
    row.indent(ROW - 6.0).finish(ui, &listed.title(summary, &preferences), &details(summary, ui.words()), |ui| {
        let mut wish = delete(ui);
        if Button::new("history-replay").icon(icon::FILM_STRIP).show(ui) {
            wish = Some(RowAction::Replay);
        }
        if listed.fortune().is_some() && Button::new("review").probed_as("history-review").show(ui) {
            wish = Some(RowAction::Review);
        }
        if listed.can_be_continued() && Button::new("home-continue").primary().show(ui) {
            wish = Some(RowAction::Continue);
        }
        ui.add_space(4.0);
        ui.add(Label::new(result));
        wish
    })
}
