//! Where the points of a board are on the screen.

use bevy_egui::egui::{Align2, Color32, Event, PointerButton, Pos2, Rect, Sense, Ui, pos2, vec2};
use visavis_rules::{Kind, Point, Variant};

use crate::{look::theme, probe};

pub struct Grid {
    /// The whole board.
    pub frame: Rect,
    /// The part that is divided into cells. A stone's intersection is the middle of its cell.
    pub cells: Rect,
    pub size: u8,
    variant: Variant,
    coordinates: bool,
}

impl Grid {
    pub fn new(frame: Rect, variant: Variant, coordinates: bool) -> Self {
        let border = match (variant.kind(), coordinates) {
            (Kind::TicTacToe, _) => 0.075,
            (Kind::Reversi, true) => 0.045,
            (Kind::Reversi, false) => 0.035,
            (Kind::Gomoku | Kind::Renju | Kind::Dice, true) => 0.038,
            (Kind::Gomoku | Kind::Renju | Kind::Dice, false) => 0.02,
        };
        Self {
            frame,
            cells: frame.shrink(frame.width() * border),
            size: variant.size().unwrap_or(1),
            variant,
            coordinates,
        }
    }

    /// The side of one cell.
    pub fn step(&self) -> f32 {
        self.cells.width() / f32::from(self.size)
    }

    /// A place measured in cells from the top left corner.
    pub fn at(&self, right: f32, down: f32) -> Pos2 {
        self.cells.min + vec2(right, down) * self.step()
    }

    pub fn center(&self, point: Point) -> Pos2 {
        self.at(f32::from(point.column) + 0.5, f32::from(point.row) + 0.5)
    }

    pub fn cell(&self, point: Point) -> Rect {
        Rect::from_center_size(self.center(point), [self.step(); 2].into())
    }

    pub fn point_at(&self, at: Pos2) -> Option<Point> {
        let cell = (at - self.cells.min) / self.step();
        let point = Point::new(cell.x as u8, cell.y as u8);
        (cell.min_elem() >= 0.0 && point.column < self.size && point.row < self.size).then_some(point)
    }

    /// The points that the mouse has gone down on in this frame, unless a dialog covers them. On the
    /// press, as on lichess: it is quicker, and a hand that slips does not lose the move.
    pub fn pressed_points(&self, ui: &Ui) -> Vec<Point> {
        let pressed = |event: &Event| match event {
            Event::PointerButton { pos, button: PointerButton::Primary, pressed: true, .. } => self.point_at(*pos),
            _ => None,
        };
        let is_covered = ui.memory(|memory| memory.top_modal_layer().is_some());
        if is_covered { Vec::new() } else { ui.input(|input| input.events.iter().filter_map(pressed).collect()) }
    }

    /// The point under the mouse.
    pub fn hovered_point(&self, ui: &Ui) -> Option<Point> {
        probe::note(ui, "cells", self.cells);
        self.point_at(ui.interact(self.cells, ui.id().with("board"), Sense::hover()).hover_pos()?)
    }

    pub fn corner_radius(&self) -> f32 {
        (self.frame.width() * 0.05).min(theme::RADIUS)
    }

    /// Numbers to the left, and letters on the side where row 1 is.
    pub fn draw_coordinates(&self, ui: &Ui, color: Color32) {
        if !self.coordinates {
            return;
        }
        let font = theme::strong((self.frame.width() / 54.0).round().max(11.0));
        let inset = (self.cells.left() - self.frame.left()) * if self.variant.opening().is_some() { 0.62 } else { 0.5 };
        let letters_y =
            if self.variant.row_number(0) == 1 { self.frame.top() + inset } else { self.frame.bottom() - inset };
        for index in 0..self.size {
            let center = self.center(Point::new(index, index));
            let letter = Variant::column_letter(index).to_ascii_uppercase();
            ui.painter().text(pos2(center.x, letters_y), Align2::CENTER_CENTER, letter, font.clone(), color);
            let number = self.variant.row_number(index);
            ui.painter().text(
                pos2(self.frame.left() + inset, center.y),
                Align2::CENTER_CENTER,
                number,
                font.clone(),
                color,
            );
        }
    }
}
