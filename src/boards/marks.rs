//! Circles and arrows, drawn with the right mouse button.

use bevy_egui::egui::{Color32, Event, PointerButton, Shape, Stroke, Ui};
use visavis_protocol::ReviewLine;
use visavis_rules::{Game, Point};
use visavis_view::broadcast::Mark;

use super::Grid;
use crate::probe;

/// Shows on wood, felt and paper.
const INK: Color32 = Color32::from_rgba_premultiplied(9, 112, 217, 217);

/// They last as long as their position.
#[derive(Default)]
pub struct Marks {
    position: Option<Game>,
    drawn: Vec<Mark>,
    dragged_from: Option<Point>,
}

impl Marks {
    pub fn on(&self, game: &Game) -> Vec<Mark> {
        if self.position.as_ref() == Some(game) { self.drawn.clone() } else { Vec::new() }
    }

    /// With what a partner has drawn.
    pub fn replace(&mut self, game: &Game, drawn: Vec<Mark>) {
        (self.position, self.drawn) = (Some(game.clone()), drawn);
    }

    /// The same mark again takes it away, and a left click takes all.
    pub fn show(&mut self, ui: &Ui, grid: &Grid, game: &Game) {
        if self.position.as_ref() != Some(game) {
            *self = Self { position: Some(game.clone()), ..Self::default() };
        }
        for event in ui.input(|input| input.events.clone()) {
            let Event::PointerButton { pos, button, pressed, .. } = event else { continue };
            match (button, pressed, grid.point_at(pos)) {
                (PointerButton::Primary, true, Some(_)) => self.drawn.clear(),
                (PointerButton::Secondary, true, point) => self.dragged_from = point,
                (PointerButton::Secondary, false, point) => {
                    if let Some((from, to)) = self.dragged_from.take().zip(point) {
                        self.toggle(Mark { from, to });
                    }
                }
                _ => {}
            }
        }
        let pointed = ui.input(|input| input.pointer.latest_pos()).and_then(|at| grid.point_at(at));
        draw(ui, grid, &self.drawn);
        draw(ui, grid, self.dragged_from.zip(pointed).map(|(from, to)| Mark { from, to }).as_slice());
    }

    fn toggle(&mut self, mark: Mark) {
        if self.drawn.contains(&mark) {
            self.drawn.retain(|drawn| *drawn != mark);
        } else if self.drawn.len() < ReviewLine::MOST_MARKS {
            self.drawn.push(mark);
        }
    }
}

pub fn draw(ui: &Ui, grid: &Grid, marks: &[Mark]) {
    let stroke = Stroke::new(grid.step() * 0.12, INK);
    let at = |[right, down]: [f32; 2]| grid.at(right, down);
    for mark in marks {
        probe::note(ui, "mark", grid.cell(mark.to));
        if let Some((shaft, head)) = mark.arrow() {
            ui.painter().line_segment(shaft.map(at), stroke);
            ui.painter().add(Shape::convex_polygon(head.map(at).into(), INK, Stroke::NONE));
        } else {
            ui.painter().circle_stroke(grid.center(mark.to), grid.step() * 0.36, stroke);
        }
    }
}
