//! The stream window's board: flat, or as a table in perspective.

use bevy_egui::egui::{Color32, Rect, Shape, Ui, emath::TSTransform, layers::ShapeIdx, vec2};
use visavis_view::broadcast::{Act, Broadcast, Position};

use super::easing::Easing;
use crate::{
    boards::{self, Motion},
    canvas::Perspective,
    look::{Look, theme},
    screens::Stage,
};

/// How long the camera takes to lean in, in seconds.
const LEANING_TIME: f64 = 1.4;

#[derive(Default)]
pub(super) struct StreamBoard {
    motion: Motion,
    lean: Easing,
}

impl StreamBoard {
    pub(super) fn show(
        &mut self,
        ui: &mut Ui,
        stage: &mut Stage<'_>,
        rect: Rect,
        position: &Position,
        broadcast: &Broadcast,
    ) {
        self.motion.follow(&position.game, stage.time, ui.preferences().animation);
        if self.motion.is_moving() {
            stage.pace.animate();
        }
        // A score sheet in perspective could not be read.
        let is_table = ui.preferences().stream_perspective && position.game.board().is_some();
        let perspective = is_table.then(|| {
            let has_ended = matches!(broadcast.act, Act::LastMove | Act::Result { .. });
            Perspective::new(rect, self.lean.follow(f32::from(has_ended), LEANING_TIME, ui, stage))
        });
        let first_shape = ui.graphics_mut(|graphics| graphics.entry(ui.layer_id()).next_idx());
        stage.canvas.set_perspective(perspective);
        if perspective.is_some() {
            // The table's near edge.
            stage.canvas.backdrop(
                rect.translate(vec2(0.0, rect.height() * 0.022)),
                theme::RADIUS,
                Color32::from_rgb(74, 50, 30),
            );
        }
        if let Some((grid, votes)) =
            boards::draw_position(ui, stage.canvas, rect, position, &self.motion).zip(broadcast.votes.as_ref())
        {
            boards::votes::draw(ui, &grid, votes);
        }
        stage.canvas.set_perspective(None);
        if let Some(perspective) = perspective {
            let layer = ui.layer_id();
            ui.graphics_mut(|graphics| {
                let list = graphics.entry(layer);
                for index in first_shape.0..list.next_idx().0 {
                    list.mutate_shape(ShapeIdx(index), |clipped| lay_on_table(&mut clipped.shape, perspective));
                }
            });
        }
        if let Act::Meeting(meeting, shown) = &broadcast.act {
            boards::show::meeting(ui, rect, position.game.variant().kind(), meeting, *shown);
            stage.pace.animate();
        }
    }
}

/// For what egui draws on the board. Text stays upright, and shrinks with the distance.
fn lay_on_table(shape: &mut Shape, perspective: Perspective) {
    match shape {
        Shape::Noop => {}
        Shape::LineSegment { points, .. } => points.iter_mut().for_each(|point| *point = perspective.project(*point).0),
        Shape::Path(path) => path.points.iter_mut().for_each(|point| *point = perspective.project(*point).0),
        _ => {
            let center = shape.visual_bounding_rect().center();
            let (seen, distance) = perspective.project(center);
            let scale = perspective.scale() / distance;
            shape.transform(TSTransform::new(seen.to_vec2() - center.to_vec2() * scale, scale));
        }
    }
}
