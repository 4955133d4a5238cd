//! Draws the lobby's blocks.

use std::collections::HashMap;

use bevy_egui::egui::{Align, Layout, Ui, vec2};
use egui_phosphor::regular as icon;
use visavis_table::ChatText;
use visavis_view::lobby::{Block, LobbyAction, LobbyControl, Tone};

use super::grid;
use crate::{
    look::{
        Look, theme,
        widgets::{self, Button, Field, ListRow, notice},
    },
    probe,
};

const ROW: f32 = 52.0;
const CHIP: f32 = 28.0;

pub struct Click {
    pub action: LobbyAction,
    /// The text of the control's field, if it has one.
    pub typed: String,
}

impl From<LobbyAction> for Click {
    fn from(action: LobbyAction) -> Self {
        Self { action, typed: String::new() }
    }
}

/// What is being typed, by the fields' ids.
#[derive(Default)]
pub(super) struct Fields {
    texts: HashMap<&'static str, String>,
    /// The field that was sent last, which keeps its text if that is refused.
    sent: Option<(&'static str, String)>,
    forms_sent: u32,
}

impl Fields {
    pub(super) fn field(&mut self, ui: &mut Ui, id: &'static str, width: f32) -> Field {
        // The limit is checked on sending, so that a long paste is refused and not silently cut.
        widgets::field(ui, id, self.texts.entry(id).or_default(), 4 * ChatText::LIMIT, width)
    }

    pub(super) fn send(&mut self, id: &'static str, action: LobbyAction) -> Click {
        let typed = self.texts.get(id).cloned().unwrap_or_default();
        self.sent = Some((id, typed.clone()));
        Click { action, typed }
    }

    pub(super) fn show(&mut self, ui: &mut Ui, id: &'static str, submit: &LobbyControl) -> Option<Click> {
        let row = |ui: &mut Ui| {
            Button::from(submit).width(110.0).show(ui) | self.field(ui, id, ui.available_width()).submitted
        };
        let is_sent = ui
            .allocate_ui_with_layout(vec2(ui.available_width(), 36.0), Layout::right_to_left(Align::Center), row)
            .inner;
        is_sent.then(|| self.send(id, submit.action.clone()))
    }

    pub(super) fn follow(&mut self, forms_sent: u32) {
        if std::mem::replace(&mut self.forms_sent, forms_sent) != forms_sent
            && let Some((id, typed)) = self.sent.take()
        {
            widgets::drop_sent(self.texts.entry(id).or_default(), &typed);
        }
    }
}

fn show_each<'a>(
    ui: &mut Ui,
    controls: impl Iterator<Item = &'a LobbyControl>,
    style: impl Fn(Button) -> Button,
) -> Option<Click> {
    controls
        .filter(|control| style(Button::from(*control)).show(ui))
        .last()
        .map(|control| control.action.clone().into())
}

fn show_wrapped(ui: &mut Ui, height: f32, content: impl FnOnce(&mut Ui) -> Option<Click>) -> Option<Click> {
    let wrapping = Layout::left_to_right(Align::Center).with_main_wrap(true);
    ui.allocate_ui_with_layout(vec2(ui.available_width(), height), wrapping, content).inner
}

/// As wide as each other where they fit, and else as wide as their labels.
pub(super) fn show_tabs(ui: &mut Ui, tabs: &[LobbyControl]) -> Option<Click> {
    let buttons: Vec<(Button, Click)> = tabs.iter().map(|tab| (Button::from(tab), tab.action.clone().into())).collect();
    if widgets::fit_in_row(ui, &buttons) {
        return widgets::button_row(ui, buttons);
    }
    show_wrapped(ui, theme::CONTROL_HEIGHT, |ui| show_each(ui, tabs.iter(), |button| button))
}

/// All but those with a field.
pub fn show(ui: &mut Ui, block: &Block) -> Option<Click> {
    match block {
        Block::Heading(text) => widgets::heading(ui, text.clone()),
        Block::Hint(text) => widgets::hint(ui, text.clone()),
        Block::Banner(winner, about) => show_banner(ui, winner, about),
        Block::Chips(caption, chips) => return show_chips(ui, caption.as_ref(), chips),
        Block::Buttons(controls) => return show_tabs(ui, controls),
        Block::Row { id, title, details, is_marked, controls } => {
            let row = ListRow::new(ui, ROW, id, *is_marked);
            probe::note(ui, id, row.rect);
            return row.finish(ui, title, details, |ui| show_each(ui, controls.iter().rev(), |button| button));
        }
        Block::Card { id, tone, heading, text, controls } => {
            return show_card(ui, id, *tone, heading, text.as_ref(), controls);
        }
        Block::Grid { id, head, names, rows } => grid::show(ui, id, head, *names, rows),
        Block::Graph(points, caption) => grid::show_graph(ui, points, caption),
        Block::Form { .. } | Block::Chat => {}
    }
    None
}

fn show_chips(ui: &mut Ui, caption: Option<&String>, chips: &[LobbyControl]) -> Option<Click> {
    show_wrapped(ui, CHIP, |ui| {
        ui.spacing_mut().item_spacing = vec2(4.0, 4.0);
        if let Some(caption) = caption {
            widgets::hint(ui, caption.clone());
            ui.add_space(theme::GAP);
        }
        show_each(ui, chips.iter(), |button| button.height(CHIP).at_most(180.0))
    })
}

fn show_card(
    ui: &mut Ui,
    id: &str,
    tone: Tone,
    heading: &str,
    text: Option<&String>,
    controls: &[LobbyControl],
) -> Option<Click> {
    let (outline, ink) = match tone {
        Tone::Plain => (ui.colors().border, ui.colors().text),
        Tone::Accent => (ui.colors().accent, ui.colors().text),
        Tone::Warning => (ui.colors().warning, ui.colors().warning),
    };
    let words = |ui: &mut Ui| {
        widgets::text(ui, heading, theme::strong(15.0), ink);
        if let Some(text) = text {
            widgets::hint(ui, text.clone());
        }
    };
    notice(ui, &format!("card-{id}"), outline, |ui| {
        if controls.len() > 1 || ui.available_width() < 400.0 {
            words(ui);
            return if controls.is_empty() { None } else { show_tabs(ui, controls) };
        }
        let row = |ui: &mut Ui| {
            let click = show_each(ui, controls.iter(), |button| button);
            ui.with_layout(Layout::top_down(Align::Min), words);
            click
        };
        ui.with_layout(Layout::right_to_left(Align::Min), row).inner
    })
}

fn show_banner(ui: &mut Ui, winner: &str, about: &str) {
    notice(ui, "winner", ui.colors().accent, |ui| {
        ui.vertical_centered(|ui| {
            widgets::text(ui, icon::TROPHY, theme::icons(44.0), ui.colors().accent);
            widgets::text(ui, winner, theme::strong(theme::TITLE), ui.colors().accent);
            widgets::hint(ui, about.to_owned());
        });
    });
}
