//! The board or the dice, with the pointer's and the keyboard's part in them.

use bevy_egui::egui::{Color32, CursorIcon, Key, Rect, StrokeKind, Ui};
use visavis_rules::{Color, Keep, Move, Point};
use visavis_session::MatchView;
use visavis_view::{
    BoardScene, Scene,
    game::{BoardState, GameAction, GameContext},
};

use super::{GameScreen, Stage};
use crate::{
    access,
    boards::{self, Drawing, Grid, Motion, dice::DiceTable, marks::Marks},
    look::{Look, theme},
    probe,
};

const PREMOVE: Color32 = Color32::from_rgba_premultiplied(15, 35, 110, 130);
const SHORT_OF_TIME: Color32 = Color32::from_rgb(240, 60, 30);

/// A piece that has been sent off. Its ghost stays until it has landed.
#[derive(Clone, Copy)]
pub(super) struct Landing {
    point: Point,
    color: Color,
    /// The log's length before it.
    entries: u32,
}

#[derive(Default)]
pub(super) struct Board {
    motion: Motion,
    pub(super) marks: Marks,
    pub(super) landing: Option<Landing>,
}

impl Board {
    pub(super) fn expect_landing(&mut self, mv: Move, view: &MatchView) {
        self.landing = None;
        if view.my_turn() && view.game().legal_moves().contains(&mv) {
            let piece = mv.point().zip(view.game().next_piece());
            self.landing = piece.map(|(point, color)| Landing { point, color, entries: view.entries });
        }
    }
}

impl GameScreen {
    /// Whether a dialog is in front of the screen, and keeps clicks and keys from it.
    pub(super) fn is_covered(&self, ui: &Ui) -> bool {
        self.model.question().is_some() || ui.memory(|memory| memory.top_modal_layer().is_some())
    }

    pub(super) fn show_board(&mut self, ui: &mut Ui, stage: &mut Stage<'_>, rect: Rect, cx: GameContext<'_>) {
        let motion = &mut self.board.motion;
        motion.follow(cx.view.game_after(self.model.plies_shown(cx)), stage.time, ui.preferences().animation);
        if motion.is_moving() {
            self.model.await_pieces(cx.now + 1);
            stage.pace.animate();
        }
        let state = self.model.board(cx);
        if state.is_short_of_time {
            ui.painter().rect_stroke(rect, theme::RADIUS, (6.0, SHORT_OF_TIME), StrokeKind::Outside);
            probe::note(ui, "short-of-time", rect);
        }
        let action = match state.scene(cx) {
            Scene::Board(scene) => self.show_grid(ui, stage, rect, scene, &state, cx),
            Scene::Dice(scene) => {
                let table = DiceTable { playable: state.is_playable, ..DiceTable::new(scene, &self.board.motion) };
                let by_key = if self.is_covered(ui) { None } else { take_dice_keys(ui, &table, &mut self.model.keep) };
                boards::dice::show(ui, stage.canvas, rect, &table, &mut self.model.keep)
                    .or(by_key)
                    .map(GameAction::Choose)
            }
        };
        if let Some((meeting, shown)) = self.model.meeting(cx) {
            boards::show::meeting(ui, rect, cx.view.game().variant().kind(), &meeting, shown);
            stage.pace.animate();
        }
        self.act(ui, action, cx);
    }

    fn show_grid(
        &mut self,
        ui: &mut Ui,
        stage: &mut Stage<'_>,
        rect: Rect,
        scene: BoardScene<'_>,
        state: &BoardState,
        cx: GameContext<'_>,
    ) -> Option<GameAction> {
        let (game, is_present) = (scene.game, !self.model.is_looking_back());
        let grid = Grid::new(rect, game.variant(), true);
        let cursor = if is_present { state.aimed.or(self.keyboard.cursor) } else { None };
        let pressed_by_reader = access::board(ui, &grid, &scene, cursor);
        let pointed = cursor.or(grid.hovered_point(ui));
        let pointed = pointed.filter(|point| state.is_playable && game.legal_moves().contains(&Move::Place(*point)));
        if pointed.is_some() {
            ui.set_cursor_icon(CursorIcon::PointingHand);
        }
        let Board { motion, landing, .. } = &mut self.board;
        landing.take_if(|landing| landing.entries != cx.view.entries && !motion.is_moving());
        let mut drawing = Drawing {
            playable: state.is_playable,
            pointed,
            has_dots: ui.preferences().move_dots,
            foul: state.refused_foul.as_ref(),
            ghosts: Vec::from_iter(state.premove.zip(state.premover)),
            ..Drawing::new(scene, motion)
        };
        if is_present {
            drawing.ghosts.extend(landing.map(|landing| (landing.point, landing.color)));
        }
        if !state.counted.is_empty() {
            drawing.scene.placed.clear();
            drawing.scene.last = None;
        }
        boards::draw(ui, stage.canvas, &grid, &drawing);
        for &(point, number) in &state.counted {
            boards::draw_number(ui, &grid, point, drawing.scene.board.get(point), number);
        }
        if is_present && let Some(poll) = cx.situation.and_then(|situation| situation.poll.as_ref()) {
            boards::votes::draw(ui, &grid, &poll.into());
        }
        if let Some(point) = state.premove {
            stage.canvas.fill(grid.cell(point), grid.step() * 0.2, PREMOVE);
            probe::note(ui, "premove", grid.cell(point));
        }
        if let Some(point) = cursor {
            boards::draw_cursor(ui, &grid, point);
        }
        let pressed = grid.pressed_points(ui).first().copied();
        if self.is_covered(ui) {
            return None;
        }
        if !cx.is_playing() {
            self.board.marks.show(ui, &grid, game);
        } else if ui.input(|input| input.pointer.secondary_pressed()) {
            return Some(GameAction::CancelMove);
        }
        let point = pressed.or(pressed_by_reader)?;
        self.keyboard.cursor = None;
        Some(GameAction::Press(point))
    }
}

/// The digits keep dice, and Space throws the rest.
fn take_dice_keys(ui: &Ui, table: &DiceTable<'_>, keep: &mut Keep) -> Option<Move> {
    let dice = table.scene.dice;
    if !table.playable || dice.throws_left() == 0 || ui.text_edit_focused() {
        return None;
    }
    let pressed = |key| ui.input(|input| input.key_pressed(key));
    for (die, key) in [Key::Num1, Key::Num2, Key::Num3, Key::Num4, Key::Num5].into_iter().enumerate() {
        if dice.faces().is_some() && pressed(key) {
            *keep = keep.toggled(die);
        }
    }
    let is_free = ui.memory(|memory| memory.focused().is_none());
    (is_free && pressed(Key::Space)).then_some(Move::Roll(*keep))
}
