//! Text, cards and rows, with the buttons and fields that go in them.

mod button;
mod field;

use bevy_egui::egui::{
    Align, Align2, Color32, FontId, Frame, Id, Label, Layout, Modal, Pos2, Rect, Response, RichText, Sense, Slider,
    Stroke, Ui, UiBuilder,
    emath::Numeric,
    text::{LayoutJob, TextWrapping},
    vec2,
};
pub use button::{Button, button_row, choice, choices, clicked, fit_in_row, switch};
pub use field::{Field, drop_sent, escape_goes_back, field, link_field, note_typing, secret_field};

use super::{
    Look,
    theme::{self, BODY, CONTROL_HEIGHT, GAP},
};
use crate::{access, probe};

pub const CAPTION_WIDTH: f32 = 116.0;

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
