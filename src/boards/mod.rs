//! The boards. They know no rules: they are handed a position and draw it.

pub mod dice;
mod five;
mod grid;
mod motion;
mod reversi;
mod samples;
mod tictactoe;

use bevy_egui::egui::{Pos2, Rect, Ui};
pub use grid::Grid;
pub use motion::Motion;
pub use samples::{Picture, illustrations, portrait};
use visavis_rules::{Color, Foul, Game, Kind, Point};

use crate::{
    canvas::{Canvas, Pen, Pose, Surface},
    look::theme,
};

pub struct Scene<'a> {
    pub game: &'a Game,
    pub motion: &'a Motion,
    pub last: Option<Point>,
    /// Whether the player may move here now, and so is shown where.
    pub playable: bool,
    /// Under the pointer, if a piece may go there.
    pub ghost: Option<Point>,
    /// A foul to point out.
    pub foul: Option<&'a Foul>,
}

/// Draws a game that has a board.
pub fn draw(ui: &Ui, canvas: &mut Canvas, grid: &Grid, scene: &Scene<'_>) {
    match scene.game.variant().kind() {
        Kind::TicTacToe => tictactoe::draw(ui, canvas, grid, scene),
        Kind::Gomoku | Kind::Renju => five::draw(ui, canvas, grid, scene),
        Kind::Reversi => reversi::draw(ui, canvas, grid, scene),
        Kind::Dice => {}
    }
}

/// A player's piece, for their card.
pub fn draw_token(canvas: &mut Canvas, kind: Kind, color: Color, center: Pos2, radius: f32) {
    let pose = Pose::resting(center, radius);
    match kind {
        Kind::TicTacToe => {
            canvas.surface(Rect::from_center_size(center, [2.0 * radius; 2].into()), 6.0, Surface::Paper);
            tictactoe::mark(canvas, center, 2.0 * radius, color, 1.0, 1.0);
        }
        Kind::Dice => {
            canvas.die(Pose { radius: radius * 0.9, ..pose }, 0.0, 1.0);
            for pip in [&[0.0][..], &[-0.35, 0.35]][color.index()] {
                let pen = Pen { color: theme::RED_INK, width: radius * 0.2, wobble: 0.0 };
                canvas.ring(center + [pip * radius; 2].into(), radius * 0.09, pen, 1.0);
            }
        }
        Kind::Gomoku | Kind::Renju | Kind::Reversi => {
            // A black piece would vanish on the dark card.
            canvas.dot(center, radius + 1.5, theme::PENCIL);
            if kind == Kind::Reversi { canvas.disc(pose, color, 0.0) } else { canvas.stone(pose, color, 1.0) }
        }
    }
}
