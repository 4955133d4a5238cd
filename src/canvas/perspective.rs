//! A board seen as a table, from a camera that can lean in over it.

use bevy_egui::egui::{Pos2, Rect, lerp, vec2};

/// From the table's middle, in halves of its side.
const CAMERA_DISTANCE: f32 = 4.2;

#[derive(Clone, Copy, PartialEq)]
pub struct Perspective {
    center: Pos2,
    half: f32,
    /// From looking straight down, in radians.
    tilt: f32,
}

impl Perspective {
    /// `lean` goes from 0, sitting back, to 1, over the board. Either way the table stays within `board`.
    pub fn new(board: Rect, lean: f32) -> Self {
        Self { center: board.center(), half: board.width() / 2.0, tilt: lerp(0.72..=0.26, lean) }
    }

    /// Of the table's middle. The near edge is as wide as the board.
    pub fn scale(self) -> f32 {
        1.0 - 1.05 * self.tilt.sin() / CAMERA_DISTANCE
    }

    /// Where a point of the flat board is seen, and how far away it is, with the middle at 1.
    pub fn project(self, point: Pos2) -> (Pos2, f32) {
        let offset = point - self.center;
        let distance = 1.0 - offset.y / self.half * self.tilt.sin() / CAMERA_DISTANCE;
        let raised = vec2(0.0, -0.12 * self.half * self.tilt.sin());
        (self.center + raised + vec2(offset.x, offset.y * self.tilt.cos()) * self.scale() / distance, distance)
    }
}

#[test]
fn the_table_stays_within_the_board_and_grows_as_the_camera_leans_in() {
    let board = Rect::from_min_size(Pos2::new(24.0, 24.0), vec2(672.0, 672.0));
    let corners = [board.left_top(), board.right_top(), board.left_bottom(), board.right_bottom()];
    let seen =
        [0.0, 0.5, 1.0].map(|lean| Rect::from_points(&corners.map(|it| Perspective::new(board, lean).project(it).0)));
    assert!(seen.iter().all(|table| board.contains_rect(*table)));
    assert!(seen.is_sorted_by_key(|table| table.area()));
}
