//! The boards. They decide nothing: they are handed a position and draw it.

mod cube;
pub mod dice;
mod five;
mod grid;
pub mod marks;
pub mod miniature;
mod motion;
mod reversi;
mod samples;
pub mod sheet;
pub mod show;
pub mod signs;
mod tictactoe;
pub mod votes;

use bevy::math::Quat;
use bevy_egui::egui::{Align2, Pos2, Rect, StrokeKind, Ui, vec2};
pub use grid::Grid;
pub use motion::Motion;
pub use samples::{draw_picture, draw_position};
use visavis_rules::{Color, Foul, Kind, Point};
use visavis_view::BoardScene;
pub use visavis_view::{Picture, illustrations, portrait};

use crate::{
    canvas::{Canvas, Pen, Pose, Surface},
    look::{Look, theme},
    probe,
};

/// A board's scene, and what the window adds to it.
pub struct Drawing<'a> {
    pub scene: BoardScene<'a>,
    pub motion: &'a Motion,
    /// Whether the player may move here now, and so is shown where.
    pub playable: bool,
    /// Whether Reversi's legal squares get dots then.
    pub has_dots: bool,
    /// Under the pointer, if a piece may go there.
    pub pointed: Option<Point>,
    /// Other pieces that are not really there: a premove, or a move on its way.
    pub ghosts: Vec<(Point, Color)>,
    /// A foul to point out.
    pub foul: Option<&'a Foul>,
}

impl<'a> Drawing<'a> {
    /// As an onlooker sees it.
    pub fn new(scene: BoardScene<'a>, motion: &'a Motion) -> Self {
        Self { scene, motion, playable: false, has_dots: true, pointed: None, ghosts: Vec::new(), foul: None }
    }

    fn all_ghosts(&self) -> impl Iterator<Item = (Point, Color)> {
        let pointed = self.pointed.filter(|point| self.ghosts.iter().all(|(ghost, _)| ghost != point));
        self.ghosts.iter().copied().chain(pointed.zip(self.scene.game.next_piece()))
    }

    /// The pieces to number, in the order in which they were placed.
    fn numbered(&self, ui: &Ui) -> &[Point] {
        if ui.preferences().move_numbers { &self.scene.placed } else { &[] }
    }

    /// How wide the ring on the last piece is, as a share of a cell. A number needs room inside it.
    fn last_ring(&self, ui: &Ui, usual: f32) -> f32 {
        if self.numbered(ui).is_empty() { usual } else { 0.36 }
    }

    fn draw_numbers(&self, ui: &Ui, grid: &Grid) {
        for (point, number) in self.numbered(ui).iter().zip(1..) {
            draw_number(ui, grid, *point, self.scene.board.get(*point), number);
        }
    }
}

/// On a piece of that color.
pub fn draw_number(ui: &Ui, grid: &Grid, point: Point, piece: Option<Color>, number: usize) {
    let font = theme::strong((grid.step() * if number < 100 { 0.38 } else { 0.32 }).round().min(22.0));
    let ink = if piece == Some(Color::Black) { theme::CHALK } else { theme::DARK_INK };
    ui.painter().text(grid.center(point), Align2::CENTER_CENTER, number, font, ink);
}

/// The keyboard's place. Dark and light, so that it shows on every board and piece.
pub fn draw_cursor(ui: &Ui, grid: &Grid, point: Point) {
    for stroke in [(5.0, theme::DARK_INK), (2.5, theme::CHALK)] {
        ui.painter().rect_stroke(grid.cell(point), 6.0, stroke, StrokeKind::Middle);
    }
    probe::note(ui, "cursor", grid.cell(point));
}

/// Draws a game that has a board.
pub fn draw(ui: &Ui, canvas: &mut Canvas, grid: &Grid, drawing: &Drawing<'_>) {
    match drawing.scene.game.variant().kind() {
        Kind::TicTacToe => tictactoe::draw(ui, canvas, grid, drawing),
        Kind::Gomoku | Kind::Renju => five::draw(ui, canvas, grid, drawing),
        Kind::Reversi => reversi::draw(ui, canvas, grid, drawing),
        Kind::Dice => {}
    }
}

/// A player's piece, for their card. Until they have a color, it is a small one of each.
pub fn draw_token(canvas: &mut Canvas, kind: Kind, color: Option<Color>, center: Pos2, radius: f32) {
    let Some(color) = color else {
        for (color, side) in Color::BOTH.into_iter().zip([-0.4, 0.4]) {
            draw_token(canvas, kind, Some(color), center + vec2(side, side) * radius, 0.55 * radius);
        }
        return;
    };
    let pose = Pose::resting(center, radius);
    match kind {
        Kind::TicTacToe => {
            canvas.surface(Rect::from_center_size(center, [2.0 * radius; 2].into()), 6.0, Surface::Paper);
            tictactoe::mark(canvas, center, 2.0 * radius, color, 1.0, 1.0);
        }
        Kind::Dice => {
            canvas
                .die(Pose { radius: radius * 0.85, ..pose }, Quat::from_rotation_x(0.1) * Quat::from_rotation_y(-0.1));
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
