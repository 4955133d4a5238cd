//! The board of the game screen.

use bevy_egui::egui::{CursorIcon, Event, Key, PointerButton, Rect, Sense, StrokeKind, Ui};
use visavis_present::{BoardScene, Scene};
use visavis_rules::{Move, Point};

use super::{Shown, Stage, move_input::MoveInput, moves::MoveList};
use crate::{
    boards::{self, Drawing, Grid, Motion, dice::DiceTable, marks::Marks},
    look::{Look, theme},
    probe,
};

#[derive(Default)]
pub(super) struct Board {
    motion: Motion,
    pub(super) marks: Marks,
}

impl Board {
    /// Gives the point that has been pressed. A dialog covers the board, and keeps clicks and keys from it.
    pub(super) fn show(
        &mut self,
        ui: &mut Ui,
        stage: &mut Stage<'_>,
        rect: Rect,
        shown: Shown<'_>,
        moves: &MoveList,
        input: &mut MoveInput,
        is_covered: bool,
    ) -> Option<Point> {
        let view = shown.view;
        let plies = moves.plies_shown(view);
        let playable = shown.live.is_some() && view.my_turn() && !moves.is_looking_back();
        self.motion.follow(view.game_after(plies), stage.time, ui.preferences().animation);
        if self.motion.is_moving() {
            stage.pace.animate();
        }
        match Scene::of_match(view, plies) {
            Scene::Dice(scene) => {
                let table = DiceTable { playable, ..DiceTable::new(scene, &self.motion) };
                let by_key = if is_covered { None } else { take_dice_keys(ui, &table, input) };
                if let Some(mv) = boards::dice::show(ui, stage.canvas, rect, &table, &mut input.keep).or(by_key) {
                    input.choose(ui, mv, shown);
                }
                None
            }
            Scene::Board(scene) => {
                let foul = input.refused_foul().filter(|_| !moves.is_looking_back());
                let grid = Grid::new(rect, scene.game.variant(), true);
                let ghost = pointed_move(ui, &grid, &scene, input).filter(|_| playable);
                if ghost.is_some() {
                    ui.set_cursor_icon(CursorIcon::PointingHand);
                }
                boards::draw(ui, stage.canvas, &grid, &Drawing { scene, motion: &self.motion, playable, ghost, foul });
                if !shown.is_playing() && !is_covered {
                    self.marks.show(ui, &grid, view.game_after(plies));
                }
                if let Some(point) = input.marked_point() {
                    draw_cursor(ui, &grid, point);
                }
                pressed_point(ui, &grid).filter(|_| !is_covered)
            }
        }
    }
}

/// Where the keyboard or the mouse points, if a piece may go there.
fn pointed_move(ui: &Ui, grid: &Grid, scene: &BoardScene<'_>, input: &MoveInput) -> Option<Point> {
    let response = ui.interact(grid.cells, ui.id().with("board"), Sense::CLICK);
    probe::note(ui, "cells", grid.cells);
    let pointed = input.marked_point().or(response.hover_pos().and_then(|at| grid.point_at(at)));
    pointed.filter(|point| scene.game.legal_moves().contains(&Move::Place(*point)))
}

/// On the press, as on lichess: it is quicker, and a hand that slips does not lose the move.
fn pressed_point(ui: &Ui, grid: &Grid) -> Option<Point> {
    let pressed = |event: &Event| match event {
        Event::PointerButton { pos, button: PointerButton::Primary, pressed: true, .. } => grid.point_at(*pos),
        _ => None,
    };
    ui.input(|input| input.events.iter().find_map(pressed))
}

/// Dark and light, so that it shows on every board and piece.
fn draw_cursor(ui: &Ui, grid: &Grid, point: Point) {
    let cell = Rect::from_center_size(grid.center(point), [grid.step(); 2].into());
    for stroke in [(5.0, theme::DARK_INK), (2.5, theme::CHALK)] {
        ui.painter().rect_stroke(cell, 6.0, stroke, StrokeKind::Middle);
    }
    probe::note(ui, "cursor", cell);
}

/// The digits keep dice, and Space throws the rest.
fn take_dice_keys(ui: &Ui, table: &DiceTable<'_>, input: &mut MoveInput) -> Option<Move> {
    let dice = table.scene.dice;
    if !table.playable || dice.throws_left() == 0 || ui.text_edit_focused() {
        return None;
    }
    let pressed = |key| ui.input(|input| input.key_pressed(key));
    for (die, key) in [Key::Num1, Key::Num2, Key::Num3, Key::Num4, Key::Num5].into_iter().enumerate() {
        if dice.faces().is_some() && pressed(key) {
            input.keep = input.keep.toggled(die);
        }
    }
    let is_free = ui.memory(|memory| memory.focused().is_none());
    (is_free && pressed(Key::Space)).then_some(Move::Roll(input.keep))
}
