//! The boards. They decide nothing: they are handed a position and draw it.

pub mod dice;
mod five;
mod grid;
mod motion;
mod reversi;
mod samples;
pub mod sheet;
mod tictactoe;

use bevy_egui::egui::{Align2, Pos2, Rect, Ui};
pub use grid::Grid;
pub use motion::Motion;
pub use samples::{Picture, illustrations, portrait};
use visavis_client::MatchView;
use visavis_rules::{Color, Foul, Game, Kind, Point};

use crate::{
    canvas::{Canvas, Pen, Pose, Surface},
    look::theme,
    preferences,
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
    /// The pieces to number, in the order in which they were placed.
    pub numbered: Vec<Point>,
}

impl<'a> Scene<'a> {
    /// A match after so many moves, as an onlooker sees it.
    pub fn of(view: &'a MatchView, plies: usize, motion: &'a Motion) -> Self {
        let (played, game) = (&view.plies[..plies.min(view.plies.len())], view.game_after(plies));
        let numbered = if preferences::get().move_numbers { view.stones_after(plies) } else { Vec::new() };
        Self {
            game,
            motion,
            last: played.last().and_then(|ply| ply.mv.point()),
            playable: false,
            ghost: None,
            foul: None,
            numbered,
        }
    }

    /// How wide the ring on the last piece is, as a share of a cell. A number needs room inside it.
    fn last_ring(&self, usual: f32) -> f32 {
        if self.numbered.is_empty() { usual } else { 0.36 }
    }

    fn draw_numbers(&self, ui: &Ui, grid: &Grid) {
        for (point, number) in self.numbered.iter().zip(1..) {
            let is_black = self.game.board().and_then(|board| board.get(*point)) == Some(Color::Black);
            let font = theme::strong((grid.step() * if number < 100 { 0.38 } else { 0.32 }).round().min(22.0));
            let ink = if is_black { theme::CHALK } else { theme::DARK_INK };
            ui.painter().text(grid.center(*point), Align2::CENTER_CENTER, number, font, ink);
        }
    }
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
