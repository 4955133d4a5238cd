//! Fields to type in.

use bevy_egui::egui::{Frame, Id, Key, Margin, Response, Stroke, TextEdit, Ui};
use visavis_table::Password;

use crate::{access, look::Look, probe};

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

/// Takes what has been accepted out of its field, and leaves what has been typed since.
pub fn drop_sent(text: &mut String, sent: &str) {
    if let Some(rest) = text.strip_prefix(sent) {
        *text = rest.to_owned();
    }
}
