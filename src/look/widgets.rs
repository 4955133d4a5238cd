//! Buttons, fields, text and cards.

use bevy_egui::egui::{
    Align, Align2, Color32, CursorIcon, FontId, Frame, Id, Key, Label, Layout, Margin, Modal, Pos2, Rect, Response,
    RichText, Sense, Slider, Stroke, StrokeKind, TextEdit, Ui, UiBuilder, WidgetInfo, WidgetType,
    emath::Numeric,
    text::{LayoutJob, TextWrapping},
    vec2,
};
use egui_phosphor::regular as icon;
use visavis_table::Password;
use visavis_view::{Control, Emphasis};

use super::{
    Look,
    theme::{self, BODY, CONTROL_HEIGHT, GAP},
};
use crate::{access, probe};

pub const CAPTION_WIDTH: f32 = 116.0;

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

pub fn captioned(ui: &mut Ui, caption: &str, content: impl FnOnce(&mut Ui)) {
    ui.horizontal_top(|ui| {
        let (rect, _) = ui.allocate_exact_size(vec2(CAPTION_WIDTH, CONTROL_HEIGHT), Sense::hover());
        paint_line(
            ui,
            rect.left_center(),
            Align2::LEFT_CENTER,
            caption,
            theme::regular(BODY),
            ui.colors().muted,
            rect.width(),
        );
        let wrapping = Layout::left_to_right(Align::Center).with_main_wrap(true);
        ui.allocate_ui_with_layout(vec2(ui.available_width(), CONTROL_HEIGHT), wrapping, content);
    });
}

pub struct Field {
    pub response: Response,
    pub submitted: bool,
}

/// One line of text. `id` is the message shown while it is empty.
pub fn field(ui: &mut Ui, id: &str, text: &mut String, limit: usize, width: f32) -> Field {
    show_field(ui, id, TextEdit::singleline(text).char_limit(limit), width)
}

/// For a link, an address or a code, which shows as dots in streamer mode.
pub fn link_field(ui: &mut Ui, id: &str, text: &mut String, limit: usize, width: f32) -> Field {
    show_field(ui, id, TextEdit::singleline(text).char_limit(limit).password(ui.preferences().streamer_mode), width)
}

/// A password, shown as dots.
pub fn secret_field(ui: &mut Ui, id: &str, text: &mut String, width: f32) -> Field {
    show_field(ui, id, TextEdit::singleline(text).password(true).char_limit(4 * Password::LIMIT), width)
}

fn show_field(ui: &mut Ui, id: &str, edit: TextEdit<'_>, width: f32) -> Field {
    let focused = ui.memory(|memory| memory.has_focus(Id::new(id)));
    let frame = Frame::new()
        .fill(ui.colors().background)
        .stroke(Stroke::new(1.0, if focused { ui.colors().accent } else { ui.colors().border }))
        .corner_radius(8)
        .inner_margin(Margin::symmetric(10, 8));
    let edit = edit.id(Id::new(id)).hint_text(ui.words().get(id));
    // Enter is handled here, so that the field keeps the keyboard.
    let response = ui.add(edit.frame(frame).desired_width(width).return_key(None));
    access::caption(&response, &ui.words().get(id));
    probe::note(ui, id, response.rect);
    Field { submitted: response.has_focus() && ui.input(|input| input.key_pressed(Key::Enter)), response }
}

impl Field {
    /// For the one field of a screen.
    pub fn focus_if_free(self) -> Self {
        self.response.ctx.data_mut(|data| data.insert_temp(Id::new("sole-field"), true));
        if self.response.ctx.memory(|memory| memory.focused().is_none()) {
            self.response.request_focus();
        }
        self
    }
}

pub fn text(ui: &mut Ui, text: impl Into<String>, font: FontId, color: Color32) -> Response {
    ui.add(Label::new(RichText::new(text).font(font).color(color)).wrap())
}

pub fn title(ui: &mut Ui, title: String) {
    text(ui, title, theme::strong(theme::TITLE), ui.colors().text);
}

/// Ends in … if it is wider than `width`.
pub fn short_title(ui: &mut Ui, title: String, width: f32) {
    let galley = ui.painter().layout_job(one_line(title, theme::strong(22.0), ui.colors().text, width));
    ui.label(galley);
}

pub fn heading(ui: &mut Ui, heading: String) {
    text(ui, heading, theme::strong(15.0), ui.colors().text);
}

pub fn body(ui: &mut Ui, body: String) {
    ui.add(Label::new(RichText::new(body).color(ui.colors().muted).line_height(Some(20.0))).wrap());
}

pub fn hint(ui: &mut Ui, hint: String) {
    text(ui, hint, theme::regular(theme::SMALL), ui.colors().muted);
}

pub fn warning(ui: &mut Ui, warning: &str) {
    let response = text(ui, warning, theme::regular(BODY), ui.colors().warning);
    probe::note(ui, "warning", response.rect);
}

fn one_line(text: String, font: FontId, color: Color32, width: f32) -> LayoutJob {
    LayoutJob { wrap: TextWrapping::truncate_at_width(width), ..LayoutJob::simple_singleline(text, font, color) }
}

/// Paints text that ends in … if it is wider than `width`.
pub fn paint_line(ui: &Ui, at: Pos2, anchor: Align2, text: &str, font: FontId, color: Color32, width: f32) {
    access::label(ui, paint_caption(ui, at, anchor, text, font, color, width), text);
}

/// The same on a control, by whose name a screen reader knows it. Gives the room that it takes.
pub fn paint_caption(ui: &Ui, at: Pos2, anchor: Align2, text: &str, font: FontId, color: Color32, width: f32) -> Rect {
    let galley = ui.painter().layout_job(one_line(text.to_owned(), font, color, width));
    let rect = anchor.anchor_size(at, galley.size());
    ui.painter().galley(rect.min, galley, color);
    rect
}

pub fn card<T>(ui: &mut Ui, outline: Color32, padding: i8, content: impl FnOnce(&mut Ui) -> T) -> T {
    let frame = Frame::new()
        .fill(ui.colors().panel)
        .stroke(Stroke::new(1.0, outline))
        .corner_radius(theme::RADIUS)
        .inner_margin(padding);
    let filled = |ui: &mut Ui| {
        ui.set_width(ui.available_width());
        content(ui)
    };
    frame.show(ui, filled).inner
}

/// A card that comes and goes. The id keeps a button from being pressed for another that has just taken its place.
pub fn notice<T>(ui: &mut Ui, id: &str, outline: Color32, content: impl FnOnce(&mut Ui) -> T) -> T {
    let shown = ui.push_id(id, |ui| card(ui, outline, 12, content));
    probe::note(ui, id, shown.response.rect);
    shown.inner
}

/// A row of a list: two lines of text, and controls at its right end.
pub struct ListRow {
    pub rect: Rect,
    id: Id,
    ink: Color32,
}

impl ListRow {
    /// `id` keeps a click with its item when the list moves.
    pub fn new(ui: &mut Ui, height: f32, id: impl std::hash::Hash + std::fmt::Debug, is_marked: bool) -> Self {
        let rect = ui.allocate_exact_size(vec2(ui.available_width(), height), Sense::hover()).0;
        ui.painter().rect_filled(rect, theme::RADIUS, ui.colors().panel);
        Self { rect, id: Id::new(id), ink: if is_marked { ui.colors().accent } else { ui.colors().text } }
    }

    pub fn ink(self, ink: Color32) -> Self {
        Self { ink, ..self }
    }

    /// Leaves this much room before the text.
    pub fn indent(self, room: f32) -> Self {
        Self { rect: self.rect.with_min_x(self.rect.left() + room), ..self }
    }

    pub fn finish<T>(self, ui: &mut Ui, title: &str, details: &str, controls: impl FnOnce(&mut Ui) -> T) -> T {
        let inner = self.rect.shrink2(vec2(12.0, 0.0));
        let mut end =
            ui.new_child(UiBuilder::new().id(self.id).max_rect(inner).layout(Layout::right_to_left(Align::Center)));
        let chosen = controls(&mut end);
        let left = inner.left_center();
        let width = inner.width() - end.min_rect().width() - GAP;
        paint_line(ui, left, Align2::LEFT_BOTTOM, title, theme::strong(15.0), self.ink, width);
        paint_line(
            ui,
            left + vec2(0.0, 3.0),
            Align2::LEFT_TOP,
            details,
            theme::regular(theme::SMALL),
            ui.colors().muted,
            width,
        );
        chosen
    }
}

/// Lays `content` out from the top of `rect`. `id` keeps its controls apart from all others.
pub fn within<T>(ui: &mut Ui, id: &str, rect: Rect, content: impl FnOnce(&mut Ui) -> T) -> T {
    content(&mut ui.new_child(UiBuilder::new().id(Id::new(id)).max_rect(rect).layout(Layout::top_down(Align::Min))))
}

/// A question in front of everything else. Tells whether Escape or a click outside has dismissed it.
pub fn dialog(ui: &Ui, id: &str, width: f32, content: impl FnOnce(&mut Ui)) -> bool {
    let frame = Frame::new()
        .fill(ui.colors().panel)
        .stroke(Stroke::new(1.0, ui.colors().border))
        .corner_radius(14)
        .inner_margin(22);
    let modal = Modal::new(Id::new(id)).frame(frame).backdrop_color(Color32::from_black_alpha(170));
    let shown = modal.show(ui.ctx(), |ui| {
        ui.set_width(width);
        ui.spacing_mut().item_spacing.y = 12.0;
        content(ui);
    });
    shown.should_close()
}

/// egui takes the focus from a field as soon as Escape arrives, so each frame ends by noting it for the next.
pub fn note_typing(ui: &Ui) {
    // A screen's one field cannot be left, so there Escape goes back at once.
    let is_sole = ui.data_mut(|data| data.remove_temp::<bool>(Id::new("sole-field"))).is_some();
    let is_typing = ui.text_edit_focused() && !is_sole;
    ui.data_mut(|data| data.insert_temp(Id::new("typing"), is_typing));
}

/// Whether Escape was pressed, and not to leave a field or a dialog.
pub fn escape_goes_back(ui: &Ui) -> bool {
    ui.input(|input| input.key_pressed(Key::Escape))
        && ui.memory(|memory| memory.top_modal_layer().is_none())
        && ui.data(|data| data.get_temp(Id::new("typing"))) != Some(true)
}

/// A large button with a second line.
pub fn choice(ui: &mut Ui, id: &str, icon: &str, detail: &str, foremost: bool) -> bool {
    let (rect, response) =
        ui.allocate_exact_size(vec2(ui.available_width(), ui.spacing().interact_size.y.max(54.0)), Sense::click());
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

/// Tells whether it was moved.
pub fn slider<T: Numeric>(
    ui: &mut Ui,
    caption: &str,
    value: &mut T,
    range: std::ops::RangeInclusive<T>,
    label: impl Fn(T) -> String,
) -> bool {
    let mut changed = false;
    captioned(ui, caption, |ui| {
        ui.spacing_mut().slider_width = 320.0;
        let slider = ui.add(Slider::new(value, range).show_value(false));
        access::caption(&slider, caption);
        changed = slider.changed();
        heading(ui, label(*value));
    });
    changed
}

/// Takes what has been accepted out of its field, and leaves what has been typed since.
pub fn drop_sent(text: &mut String, sent: &str) {
    if let Some(rest) = text.strip_prefix(sent) {
        *text = rest.to_owned();
    }
}
