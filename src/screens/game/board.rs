//! The board or the dice, with the pointer's and the keyboard's part in them.

use bevy_egui::egui::{Color32, CursorIcon, Key, Rect, StrokeKind, Ui};
use visavis_client::now;
use visavis_rules::{Move, Point};
use visavis_table::LOW_TIME;
use visavis_view::{Premove, Scene};

use super::{Shown, Stage, move_input::MoveInput, moves::MoveList, result::ResultCard};
use crate::{
    access,
    boards::{self, Drawing, Grid, Motion, dice::DiceTable, marks::Marks},
    look::{Look, theme},
    probe,
};

const PREMOVE: Color32 = Color32::from_rgba_premultiplied(15, 35, 110, 130);
const SHORT_OF_TIME: Color32 = Color32::from_rgb(240, 60, 30);

#[derive(Default)]
pub(super) struct Board {
    pub(super) motion: Motion,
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
        result: &ResultCard,
        is_covered: bool,
    ) -> Option<Point> {
        let view = shown.view;
        let plies = moves.plies_shown(view);
        let is_present = !moves.is_looking_back();
        let is_due = shown.live.is_some() && view.my_turn();
        let playable = is_due && is_present;
        self.motion.follow(view.game_after(plies), stage.time, ui.preferences().animation);
        if self.motion.is_moving() {
            stage.pace.animate();
        }
        if is_due
            && view.clocks.and_then(|clocks| clocks.deadline()).is_some_and(|(_, end)| end.since(now()) < LOW_TIME)
        {
            ui.painter().rect_stroke(rect, theme::RADIUS, (6.0, SHORT_OF_TIME), StrokeKind::Outside);
            probe::note(ui, "short-of-time", rect);
        }
        let scene = match Scene::of_match(view, plies) {
            Scene::Board(scene) => scene,
            Scene::Dice(scene) => {
                let table = DiceTable { playable, ..DiceTable::new(scene, &self.motion) };
                let by_key = if is_covered { None } else { take_dice_keys(ui, &table, input) };
                if let Some(mv) = boards::dice::show(ui, stage.canvas, rect, &table, &mut input.keep).or(by_key) {
                    input.choose(ui, mv, shown);
                }
                return None;
            }
        };
        let grid = Grid::new(rect, scene.game.variant(), true);
        let cursor = input.marked_point().filter(|_| is_present);
        let pressed_by_reader = access::board(ui, &grid, &scene, cursor);
        let pointed = cursor.or(grid.hovered_point(ui));
        let pointed = pointed.filter(|point| playable && scene.game.legal_moves().contains(&Move::Place(*point)));
        if pointed.is_some() {
            ui.set_cursor_icon(CursorIcon::PointingHand);
        }
        if ui.input(|input| input.pointer.secondary_pressed()) {
            input.premove = Premove::default();
        }
        let mut drawing =
            Drawing { playable, pointed, has_dots: ui.preferences().move_dots, ..Drawing::new(scene, &self.motion) };
        if is_present {
            drawing.ghosts = input.ghosts(view, self.motion.is_moving());
            drawing.foul = input.refused_foul();
        }
        if !result.count.discs.is_empty() {
            drawing.scene.placed.clear();
            drawing.scene.last = None;
        }
        boards::draw(ui, stage.canvas, &grid, &drawing);
        for &(point, number) in &result.count.discs {
            boards::draw_number(ui, &grid, point, drawing.scene.board.get(point), number);
        }
        if let Some(point) = input.premove.point().filter(|_| is_present) {
            stage.canvas.fill(grid.cell(point), grid.step() * 0.2, PREMOVE);
            probe::note(ui, "premove", grid.cell(point));
        }
        if !shown.is_playing() && !is_covered {
            self.marks.show(ui, &grid, view.game_after(plies));
        }
        if let Some(point) = cursor {
            boards::draw_cursor(ui, &grid, point);
        }
        grid.pressed_points(ui, result.cover()).first().copied().or(pressed_by_reader).filter(|_| !is_covered)
    }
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
