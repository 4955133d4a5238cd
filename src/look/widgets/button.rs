//! Buttons, alone and in rows.

use bevy_egui::egui::{Align2, Color32, CursorIcon, Response, Sense, StrokeKind, Ui, WidgetInfo, WidgetType, vec2};
use egui_phosphor::regular as icon;
use visavis_view::{Control, Emphasis};

use super::{captioned, one_line, paint_caption, paint_line};
use crate::{
    access,
    look::{
        Look,
        theme::{self, CONTROL_HEIGHT, GAP},
    },
    probe,
};

#[derive(Clone, Copy, PartialEq)]
enum ButtonStyle {
    Primary,
    Plain,
    /// No outline until the pointer is over it.
    Quiet,
    Selected,
}

enum Caption {
    Message(String),
    Text(String),
}

pub struct Button {
    /// Its message's id, which is also its name in the probe.
    id: String,
    label: Caption,
    icon: Option<&'static str>,
    icon_only: bool,
    style: ButtonStyle,
    enabled: bool,
    width: Option<f32>,
    widest: f32,
    height: f32,
}

impl Button {
    pub fn new(id: &str) -> Self {
        Self::with_label(id, Caption::Message(id.to_owned()))
    }

    pub fn labeled(id: &str, label: String) -> Self {
        Self::with_label(id, Caption::Text(label))
    }

    fn with_label(id: &str, label: Caption) -> Self {
        Self {
            id: id.to_owned(),
            label,
            icon: None,
            icon_only: false,
            style: ButtonStyle::Plain,
            enabled: true,
            width: None,
            widest: f32::INFINITY,
            height: CONTROL_HEIGHT,
        }
    }

    /// The label becomes a tooltip.
    pub fn symbol(id: &str, icon: &'static str) -> Self {
        Self { icon_only: true, width: Some(28.0), height: 28.0, ..Self::new(id).icon(icon).quiet() }
    }

    pub fn icon(self, icon: &'static str) -> Self {
        Self { icon: Some(icon), ..self }
    }

    pub fn primary(self) -> Self {
        Self { style: ButtonStyle::Primary, ..self }
    }

    pub fn quiet(self) -> Self {
        Self { style: ButtonStyle::Quiet, ..self }
    }

    pub fn selected(self, selected: bool) -> Self {
        if selected { Self { style: ButtonStyle::Selected, ..self } } else { self }
    }

    pub fn enabled(self, enabled: bool) -> Self {
        Self { enabled, ..self }
    }

    pub fn width(self, width: f32) -> Self {
        Self { width: Some(width), ..self }
    }

    /// As wide as its label, up to this.
    pub fn at_most(self, widest: f32) -> Self {
        Self { widest, ..self }
    }

    /// For one of several with the same message.
    pub fn probed_as(self, id: &str) -> Self {
        Self { id: id.to_owned(), ..self }
    }

    pub fn height(self, height: f32) -> Self {
        Self { height, ..self }
    }

    fn label(&self, ui: &Ui) -> String {
        match &self.label {
            Caption::Message(id) => ui.words().get(id),
            Caption::Text(text) => text.clone(),
        }
    }

    /// What its symbol and its whole label need.
    pub fn least_width(&self, ui: &Ui) -> f32 {
        let label = ui.painter().layout_no_wrap(self.label(ui), theme::strong(13.5), ui.colors().text);
        label.size().x + self.icon.map_or(10.0, |_| 34.0)
    }

    /// Tells whether it was clicked.
    pub fn show(self, ui: &mut Ui) -> bool {
        let size = if self.height > 40.0 { 16.0 } else { 13.5 };
        let label = self.label(ui);
        let written = if self.icon_only { String::new() } else { label.clone() };
        let icon_width = self.icon.map_or(0.0, |_| size + if self.icon_only { 3.0 } else { 9.0 });
        let room = self.width.map_or(self.widest - 24.0, |width| width - 6.0) - icon_width;
        let galley = ui.painter().layout_job(one_line(written, theme::strong(size), Color32::PLACEHOLDER, room));
        let content = icon_width + galley.size().x;
        let sense = if self.enabled { Sense::click() } else { Sense::hover() };
        let (rect, mut response) =
            ui.allocate_exact_size(vec2(self.width.unwrap_or(content + 24.0), self.height), sense);
        let selected = (self.style == ButtonStyle::Selected).then_some(true);
        response
            .widget_info(|| WidgetInfo { selected, ..WidgetInfo::labeled(WidgetType::Button, self.enabled, &label) });
        let hovered = self.enabled && response.hovered();
        let colors = ui.colors();
        let (fill, outline, ink) = match self.style {
            ButtonStyle::Quiet if !self.enabled => (Color32::TRANSPARENT, Color32::TRANSPARENT, colors.border),
            _ if !self.enabled => (Color32::TRANSPARENT, colors.raised, colors.muted.gamma_multiply(0.6)),
            ButtonStyle::Primary => {
                (if hovered { colors.accent_bright } else { colors.accent }, Color32::TRANSPARENT, colors.background)
            }
            ButtonStyle::Selected => (colors.accent.gamma_multiply(0.16), colors.accent, colors.accent),
            ButtonStyle::Plain => (if hovered { colors.raised } else { colors.panel }, colors.border, colors.text),
            ButtonStyle::Quiet if hovered => (colors.raised, Color32::TRANSPARENT, colors.text),
            ButtonStyle::Quiet => (Color32::TRANSPARENT, Color32::TRANSPARENT, colors.muted),
        };
        let weight = if self.style == ButtonStyle::Selected { 2.0 } else { 1.0 };
        ui.painter().rect(rect, 8.0, fill, (weight, outline), StrokeKind::Inside);
        let left = rect.left_center() + vec2((rect.width() - content) / 2.0, 0.0);
        if let Some(icon) = self.icon {
            ui.painter().text(left, Align2::LEFT_CENTER, icon, theme::icons(size + 3.0), ink);
        }
        if self.icon_only || galley.elided {
            response = response.on_hover_text(&label);
        }
        ui.painter().galley(left + vec2(icon_width, -galley.size().y / 2.0), galley, ink);
        self.enabled && clicked(ui, &self.id, response)
    }
}

impl<A> From<&Control<A>> for Button {
    fn from(control: &Control<A>) -> Self {
        let button = Self::labeled(&control.id, control.label.clone()).enabled(control.is_enabled);
        match control.emphasis {
            Emphasis::Primary => button.primary(),
            Emphasis::Plain => button,
            Emphasis::Quiet => button.quiet(),
            Emphasis::Choice(is_chosen) => button.selected(is_chosen),
        }
    }
}

/// Finishes anything that can be clicked.
pub fn clicked(ui: &Ui, id: &str, response: Response) -> bool {
    probe::note(ui, id, response.rect);
    if response.has_focus() {
        // Outside and in a color of its own, so that it is not taken for a selection.
        ui.painter().rect_stroke(response.rect.expand(1.0), 9.0, (2.0, ui.colors().opponent), StrokeKind::Outside);
        probe::note(ui, &format!("focused-{id}"), response.rect);
    }
    if response.gained_focus() {
        response.scroll_to_me(None);
    }
    response.on_hover_cursor(CursorIcon::PointingHand).clicked()
}

/// Buttons of equal width that fill a row, or a row each where they would be cramped. Gives the one clicked.
pub fn button_row<T>(ui: &mut Ui, buttons: impl IntoIterator<Item = (Button, T)>) -> Option<T> {
    let buttons: Vec<_> = buttons.into_iter().collect();
    let fits = fit_in_row(ui, &buttons);
    let width = if fits { share(ui, buttons.len()) } else { ui.available_width() };
    let show = |ui: &mut Ui| {
        buttons.into_iter().filter_map(|(button, value)| button.width(width).show(ui).then_some(value)).last()
    };
    if fits { ui.horizontal(show).inner } else { show(ui) }
}

fn share(ui: &Ui, count: usize) -> f32 {
    (ui.available_width() + GAP) / count as f32 - GAP
}

pub fn fit_in_row<T>(ui: &Ui, buttons: &[(Button, T)]) -> bool {
    buttons.iter().all(|(button, _)| button.least_width(ui) <= share(ui, buttons.len()))
}

/// A row of choices with a caption to their left.
pub fn choices<T: PartialEq>(
    ui: &mut Ui,
    caption: &str,
    value: &mut T,
    options: impl IntoIterator<Item = (Button, T)>,
) {
    captioned(ui, caption, |ui| {
        for (button, option) in options {
            if button.selected(*value == option).show(ui) {
                *value = option;
            }
        }
    });
}

/// A button that is on or off.
pub fn switch(ui: &mut Ui, id: &str, value: &mut bool) {
    *value ^= Button::new(id).icon(if *value { icon::CHECK_SQUARE } else { icon::SQUARE }).selected(*value).show(ui);
}

/// A large button with a second line.
pub fn choice(ui: &mut Ui, id: &str, icon: &str, detail: &str, foremost: bool) -> bool {
    let (rect, response) = ui.allocate_exact_size(vec2(ui.available_width(), 54.0), Sense::click());
    let (fill, ink, detail_ink, icon_ink) = match (foremost, response.hovered()) {
        (true, hovered) => (
            if hovered { ui.colors().accent_bright } else { ui.colors().accent },
            ui.colors().background,
            ui.colors().raised,
            ui.colors().background,
        ),
        (false, hovered) => (
            if hovered { ui.colors().raised } else { ui.colors().panel },
            ui.colors().text,
            ui.colors().muted,
            ui.colors().accent,
        ),
    };
    access::name(&response, false, || ui.words().get(id));
    ui.painter().rect_filled(rect, theme::RADIUS, fill);
    ui.painter().text(rect.left_center() + vec2(32.0, 0.0), Align2::CENTER_CENTER, icon, theme::icons(26.0), icon_ink);
    let left = rect.left_center() + vec2(62.0, 0.0);
    let width = rect.width() - 72.0;
    paint_caption(ui, left, Align2::LEFT_BOTTOM, &ui.words().get(id), theme::strong(theme::HEADING), ink, width);
    paint_line(ui, left + vec2(0.0, 3.0), Align2::LEFT_TOP, detail, theme::regular(13.0), detail_ink, width);
    clicked(ui, id, response)
}
