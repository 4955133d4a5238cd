//! Streamer mode's last line of defense. The screens leave their own secrets out; this catches those
//! that somebody has typed into the chat, a name or the wrong field.

use std::sync::Arc;

use bevy_egui::egui::{Context, Id, Pos2, Rect, Shape, vec2};
use visavis_cli::Secrets;

use super::Look;

/// What a hidden letter counts as afterward.
const HIDDEN: char = '*';

/// Hands a window the secrets in use, for its next pass.
pub fn set_secrets(ctx: &Context, secrets: Secrets) {
    ctx.data_mut(|data| data.insert_temp(Id::NULL, secrets));
}

pub fn hide_secrets(ctx: &Context) {
    let known: Secrets = ctx.data(|data| data.get_temp(Id::NULL)).unwrap_or_default();
    let (ink, preferences) = (ctx.colors().muted, ctx.preferences());
    super::each_text(ctx, |shape| {
        let Shape::Text(text) = shape else { return };
        let secrets = known.find_in(text.galley.text());
        // The stream's title is meant to be seen, with any link that the streamer has put there.
        if secrets.is_empty() || text.galley.text() == preferences.stream_title {
            return;
        }
        let mut index = 0;
        let mut bars = Vec::new();
        for placed in &mut Arc::make_mut(&mut text.galley).rows {
            let origin = text.pos + placed.pos.to_vec2();
            let row = Arc::make_mut(&mut placed.row);
            for glyph in &mut row.glyphs {
                if secrets.iter().any(|secret| secret.contains(&index)) && !glyph.uv_rect.is_nothing() {
                    let corners = row.visuals.mesh.vertices.iter_mut().skip(glyph.first_vertex as usize).take(4);
                    for corner in corners {
                        corner.pos = Pos2::ZERO;
                    }
                    glyph.chr = HIDDEN;
                    // One bar, since the letters' widths would give them away.
                    let cell = Rect::from_min_size(
                        origin + vec2(glyph.pos.x, row.size.y * 0.3),
                        vec2(glyph.advance_width, row.size.y * 0.4),
                    );
                    bars.push(Shape::rect_filled(cell.expand2(vec2(1.0, 0.0)), 0.0, ink));
                }
                index += 1;
            }
            index += usize::from(placed.ends_with_newline);
        }
        bars.push(shape.clone());
        *shape = Shape::Vec(bars);
    });
}
