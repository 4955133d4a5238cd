//! Sharing a column out from its ends.

use bevy_egui::egui::Rect;

use super::theme::GAP;

/// Cuts a strip off the top of `rect`, and a gap after it.
pub fn take_top(rect: &mut Rect, height: f32) -> Rect {
    let strip = rect.with_max_y(rect.top() + height);
    rect.min.y = (strip.bottom() + GAP).min(rect.bottom());
    strip
}

pub fn take_bottom(rect: &mut Rect, height: f32) -> Rect {
    let strip = rect.with_min_y(rect.bottom() - height);
    rect.max.y = (strip.top() - GAP).max(rect.top());
    strip
}
