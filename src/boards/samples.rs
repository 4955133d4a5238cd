//! Drawing the still pictures of menus and the rules.

use bevy_egui::egui::{Rect, Ui, vec2};
use visavis_view::{Picture, Scene};

use super::{Drawing, Grid, Motion, dice};
use crate::canvas::{Canvas, Pose, Surface};

pub fn draw_picture(picture: &Picture, ui: &Ui, canvas: &mut Canvas, rect: Rect) {
    match picture {
        Picture::Board { game, foul, hints } => {
            let Scene::Board(scene) = Scene::of_game(game, None) else { return };
            let still = Motion::default();
            let drawing = Drawing { playable: *hints, foul: foul.as_ref(), ..Drawing::new(scene, &still) };
            super::draw(ui, canvas, &Grid::new(rect, game.variant(), false), &drawing);
        }
        Picture::Dice(faces) => {
            canvas.surface(rect, (rect.width() * 0.05).min(10.0), Surface::Felt);
            let places =
                [(0.2, 0.33, -0.2), (0.5, 0.29, 0.1), (0.8, 0.35, 0.3), (0.34, 0.68, 0.2), (0.66, 0.69, -0.25)];
            for (face, (x, y, turn)) in faces.iter().zip(places) {
                let pose = Pose::resting(rect.min + vec2(x, y) * rect.width(), rect.width() * 0.118);
                dice::draw_die(ui, canvas, pose, turn, 1.0, *face);
            }
        }
    }
}
