//! Boards that are only looked at: a stream's, an animation's, and the pictures of menus and the rules.

use bevy_egui::egui::{Rect, Ui, vec2};
use visavis_rules::Keep;
use visavis_view::{Picture, Scene, broadcast::Position};

use super::{Drawing, Grid, Motion, cube::Cube, dice, marks};
use crate::{
    canvas::{Canvas, Pose, Surface},
    probe,
};

/// As an onlooker sees it. Gives the grid, if the game has one.
pub fn draw_position(
    ui: &mut Ui,
    canvas: &mut Canvas,
    rect: Rect,
    position: &Position,
    motion: &Motion,
) -> Option<Grid> {
    let scene = match position.scene() {
        Scene::Board(scene) => scene,
        Scene::Dice(scene) => {
            dice::show(ui, canvas, rect, &dice::DiceTable::new(scene, motion), &mut { Keep::NONE });
            return None;
        }
    };
    let (grid, board) = (Grid::new(rect, scene.game.variant(), true), scene.board);
    probe::note(ui, "cells", grid.cells);
    super::draw(ui, canvas, &grid, &Drawing::new(scene, motion));
    for &(point, number) in &position.counted {
        super::draw_number(ui, &grid, point, board.get(point), number);
    }
    marks::draw(ui, &grid, &position.marks);
    Some(grid)
}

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
                Cube::resting(pose, turn, *face).draw(ui, canvas);
            }
        }
    }
}
