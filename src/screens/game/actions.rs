//! The buttons that are always there.

use bevy_egui::egui::{Align, Layout, Rect, Ui, UiBuilder};
use egui_phosphor::regular as icon;
use visavis_rules::Kind;
use visavis_session::{Ask, Command, OpenOffer};
use visavis_view::lobby::Emphasis;

use super::{Dialog, Dialogs, Go, Shown};
use crate::{
    look::{
        Look, theme,
        widgets::{self, Button},
    },
    screens::settings::Tab,
};

/// The symbols beside the title. Also gives the width that they take.
pub(super) fn show_tools(ui: &mut Ui, rect: Rect, shown: Shown<'_>, dialogs: &mut Dialogs) -> (Option<Go>, f32) {
    let variant = shown.view.terms.setup.variant;
    let ui = &mut ui.new_child(UiBuilder::new().max_rect(rect).layout(Layout::right_to_left(Align::Center)));
    ui.spacing_mut().item_spacing.x = 2.0;
    let mut go = None;
    if Button::symbol("leave", icon::SIGN_OUT).show(ui) {
        match shown.live {
            None => go = Some(Go::Back),
            Some(_) if shown.is_playing() && !shown.view.is_slow() => dialogs.open(Dialog::Leave { exit: false }),
            Some(_) => go = Some(Go::Home),
        }
    }
    if Button::symbol("rules", icon::BOOK_OPEN).show(ui) {
        go = Some(Go::Rules(variant));
    }
    if Button::symbol("settings", icon::GEAR).show(ui) {
        go = Some(Go::Settings(Tab::General));
    }
    if variant.kind() == Kind::Dice && !shown.is_networked() && Button::symbol("high-scores", icon::TROPHY).show(ui) {
        go = Some(Go::Scores);
    }
    if shown.is_networked() && Button::symbol("spectators", icon::USERS).show(ui) {
        dialogs.open(Dialog::Spectators);
    }
    if let Some(chat) = &shown.lobby.chat {
        let symbol = Button::symbol("lobby-chat", icon::CHATS);
        if symbol.selected(chat.emphasis == Emphasis::Primary).show(ui) {
            go = Some(Go::Deed(chat.deed.clone()));
        }
    }
    (go, ui.min_rect().width())
}

pub(super) enum StudyTool {
    Review,
    Hint,
    Save,
}

pub(super) fn show_study_tools(ui: &mut Ui, rect: Rect, shown: Shown<'_>) -> Option<StudyTool> {
    let first = if shown.is_playing() {
        (Button::new("hint").icon(icon::LIGHTBULB).enabled(shown.view.my_turn()), StudyTool::Hint)
    } else {
        (Button::new("review").icon(icon::CHART_LINE), StudyTool::Review)
    };
    let save = (Button::new("save-go").probed_as("save").icon(icon::FLOPPY_DISK), StudyTool::Save);
    let width = (rect.width() - theme::GAP) / 2.0;
    let mut chosen = None;
    widgets::within(ui, "study", rect, |ui| {
        ui.horizontal(|ui| {
            for (button, tool) in [first, save] {
                if button.width(width).show(ui) {
                    chosen = Some(tool);
                }
            }
        })
    });
    chosen
}

pub(super) fn show_actions(ui: &mut Ui, rect: Rect, shown: Shown<'_>, dialogs: &mut Dialogs) {
    let view = shown.view;
    let unasked =
        |ask| shown.situation().is_some_and(|situation| !situation.offers.contains(&OpenOffer { ask, mine: true }));
    // Each button gets room by its label's length, which differs between the languages.
    let needs = [t!(ui, "take-back"), t!(ui, "draw"), t!(ui, "resign")]
        .map(|label| ui.painter().layout_no_wrap(label, theme::strong(13.5), ui.colors().text).size().x + 8.0);
    let [back, draw, resign] = needs.map(|need| (rect.width() - 2.0 * theme::GAP) * need / needs.iter().sum::<f32>());
    widgets::within(ui, "actions", rect, |ui| {
        ui.horizontal(|ui| {
            if Button::new("take-back").enabled(view.may_take_back && unasked(Ask::Takeback)).width(back).show(ui) {
                shown.send(Command::Offer(Ask::Takeback));
            }
            if view.terms.setup.variant.is_solo() {
                if Button::new("new-game").width(draw + resign + theme::GAP).show(ui) {
                    dialogs.open(Dialog::NewGame);
                }
                return;
            }
            if Button::new("draw").enabled(unasked(Ask::Draw) && !view.is_against_computer()).width(draw).show(ui) {
                if shown.is_networked() { shown.send(Command::Offer(Ask::Draw)) } else { dialogs.open(Dialog::Draw) }
            }
            if Button::new("resign").width(resign).show(ui) {
                dialogs.open(Dialog::Resign);
            }
        });
    });
}
