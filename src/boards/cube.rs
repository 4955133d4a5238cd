//! One die: a cube on the canvas, with a letter on each face that can be seen.

use std::sync::Arc;

use bevy::math::{Quat, Vec3};
use bevy_egui::egui::{Rect, Ui, Vec2, epaint::TextShape, vec2};
use visavis_rules::Face;

use crate::{
    canvas::{Canvas, Pose},
    look::{Look, theme},
};

/// Each face's outward direction, and where the right of its letter points. The first is the one that counts.
const SIDES: [(Vec3, Vec3); 6] = [
    (Vec3::Z, Vec3::X),
    (Vec3::X, Vec3::NEG_Z),
    (Vec3::Y, Vec3::X),
    (Vec3::NEG_X, Vec3::Z),
    (Vec3::NEG_Y, Vec3::X),
    (Vec3::NEG_Z, Vec3::NEG_X),
];

/// A face that is turned further away has no letter, so that a die at rest shows only one.
const LEAST_FACING: f32 = 0.42;

pub struct Cube {
    pose: Pose,
    turn: Quat,
    top: Face,
}

impl Cube {
    /// Seen from a little in front and to the right, and turned on the cloth by `spin`.
    pub fn resting(pose: Pose, spin: f32, top: Face) -> Self {
        Self {
            pose,
            turn: Quat::from_rotation_x(0.3) * Quat::from_rotation_y(-0.13) * Quat::from_rotation_z(spin),
            top,
        }
    }

    /// With this far still to roll over its edges, about an axis that lies on the cloth at that angle.
    pub fn rolling(self, angle: f32, axis: f32) -> Self {
        Self { turn: Quat::from_axis_angle(Vec3::new(axis.cos(), axis.sin(), 0.0), angle) * self.turn, ..self }
    }

    pub fn draw(&self, ui: &Ui, canvas: &mut Canvas) {
        canvas.die(self.pose, self.turn);
        let on_screen = |direction: Vec3| Vec2::from((self.turn * direction).truncate().to_array());
        // The size leaves out the bounce, or each frame would add glyphs to the atlas.
        let size = (self.pose.radius / (1.0 + 0.2 * self.pose.lift) * 1.1).round();
        let zoom = self.pose.radius * 1.1 / size;
        for (index, (outward, right)) in SIDES.into_iter().enumerate() {
            let facing = (self.turn * outward).z;
            if facing < LEAST_FACING {
                continue;
            }
            let face = Face::ALL[(self.top as usize + index) % 6];
            let ink = [theme::DARK_INK, theme::RED_INK, theme::BLUE_INK][[0, 1, 2, 1, 2, 0][face as usize]];
            let ink = ink.gamma_multiply(((facing - LEAST_FACING) * 6.0).min(1.0));
            let mut galley = ui.painter().layout_no_wrap(ui.words().face(face), theme::strong(size), ink);
            let (middle, right, down) = (galley.size() / 2.0, on_screen(right), on_screen(outward.cross(right)));
            for placed in &mut Arc::make_mut(&mut galley).rows {
                let visuals = &mut Arc::make_mut(&mut placed.row).visuals;
                for vertex in &mut visuals.mesh.vertices {
                    let flat = (vertex.pos.to_vec2() - middle) * zoom;
                    vertex.pos = (middle + right * flat.x + down * flat.y).to_pos2();
                }
                visuals.mesh_bounds = Rect::from_center_size(middle.to_pos2(), vec2(2.0, 2.0) * size);
            }
            let center = self.pose.center + on_screen(outward) * self.pose.radius;
            ui.painter().add(TextShape::new(center - middle, galley, ink));
        }
    }
}
