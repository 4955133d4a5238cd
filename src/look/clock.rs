//! A clock's face.

use bevy_egui::egui::{Align2, Color32, Pos2, Rect, Ui, vec2};
use visavis_i18n::clock_text;
use visavis_table::{LOW_TIME, Millis};
use visavis_view::ClockFace;

use super::{Look, theme};
use crate::{access, pace::Pace};

/// Tabular figures: each digit has a cell of the same width, so that the clock does not jitter.
fn advance(character: char, size: f32) -> f32 {
    size * if character.is_ascii_alphanumeric() { 0.63 } else { 0.3 }
}

pub fn width(left: Millis, size: f32) -> f32 {
    clock_text(left).chars().map(|character| advance(character, size)).sum()
}

/// `at` is the middle of its left edge. One that is low stands on [`theme::ALARM`].
pub fn show(ui: &Ui, pace: &mut Pace, mut at: Pos2, face: ClockFace, to_move: bool, size: f32) {
    let left = face.left;
    if face.running {
        wake_for(pace, left);
    }
    let ink = if face.is_low() {
        Color32::WHITE
    } else if to_move {
        ui.colors().text
    } else {
        ui.colors().muted
    };
    access::label(
        ui,
        Rect::from_min_size(at - vec2(0.0, size / 2.0), vec2(width(left, size), size)),
        &clock_text(left),
    );
    for character in clock_text(left).chars() {
        let width = advance(character, size);
        ui.painter().text(at + vec2(width / 2.0, 0.0), Align2::CENTER_CENTER, character, theme::strong(size), ink);
        at.x += width;
    }
}

/// Asks for a frame when a running clock's last digit changes.
fn wake_for(pace: &mut Pace, left: Millis) {
    if left > 0 {
        pace.wake_in(left % if left <= LOW_TIME { 100 } else { 1000 } + 2);
    }
}
